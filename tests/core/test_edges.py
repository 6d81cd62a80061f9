"""Edge features measure what they say, where they say."""

import numpy as np
import pytest

from logitlab.digits import load_digits, pixels, stored
from logitlab.edges import edges, layout, layout_on, sample
from logitlab.errors import LabError
from logitlab.strokes import draw
from support import run_on

ELL = np.array([[0.0, 0], [0, 1], [0.6, 1]])


def test_sampling_matches_scipy():
    ndimage = pytest.importorskip("scipy.ndimage")
    rng = np.random.default_rng(0)
    ink, (x, y) = rng.random((400, 3)), rng.uniform(-4, 24, (2, 300, 3))
    for i in range(3):
        at = [y[:, i] - 0.5, x[:, i] - 0.5]
        exact = ndimage.map_coordinates(
            ink[:, i].reshape(20, 20), at, order=1, mode="grid-constant"
        )
        assert sample(ink, x, y)[:, i] == pytest.approx(exact)


def test_neither_company_nor_darkness_matters():
    rows = pixels(stored("validation").X[::100])
    assert edges(rows) == pytest.approx(np.vstack([edges(row[None] / 3) for row in rows]), abs=1e-6)


def test_a_blank_picture_has_no_edges():
    assert not edges(np.zeros((1, 400))).any()


def test_slant_is_removed():
    rows = np.array([draw([ELL @ [[1, 0], [slant, 1]]]).row for slant in (0, -0.4)])
    upright, slanted = edges(rows) / 10
    assert upright @ slanted > 0.98
    assert np.corrcoef(rows)[0, 1] < 0.7


@pytest.mark.parametrize("end, angle", [((1, 0), 0), ((0, 1), np.pi / 2)])
def test_the_strongest_feature_runs_along_the_stroke(end, angle):
    strongest = edges(draw([[(0, 0), end]]).row[None]).argmax()
    assert layout()[2][strongest] == pytest.approx(angle)


def test_lines_are_laid_along_a_slanted_stroke():
    drawing = draw([[(0, 0), (0.5, 1)]])
    strong = np.argsort(edges(drawing.row[None])[0])[-6:]
    x, y, angle = (values[strong] for values in layout_on(drawing.row))
    left, top, side = drawing.box
    assert left + x / 20 * side == pytest.approx((top + y / 20 * side) / 2, abs=0.13)
    assert angle == pytest.approx(np.arctan2(1, 0.5), abs=0.05)


def test_polynomial_terms_are_counted_from_the_edges():
    with pytest.raises(LabError) as caught:
        run_on(load_digits("course"), degree=2)
    assert caught.value.values["count"] == 200 + 200 * 201 // 2
