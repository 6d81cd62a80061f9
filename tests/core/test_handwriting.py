"""The best preset on drawings and pictures: its answers, its doubts, its reasons, its lessons."""

import io
import json
import sys
from functools import cache

import numpy as np
import pytest

from assets.imitations import SCENES, SCRIBBLES, photograph, scribble, with_mouse
from logitlab.dataset import Dataset
from logitlab.digits import join, load_digits, pixels, stored
from logitlab.errors import LabError
from logitlab.explain import explain, weight_pictures
from logitlab.pictures import decode, from_picture
from logitlab.reading import read, typical_shapes
from logitlab.strokes import Drawing, draw
from logitlab.teaching import with_corrections
from support import reference, run_on

SEVEN = np.array([[0.2, 0.2], [0.7, 0.2], [0.4, 0.9]])
FOUR = [np.array([[0.3, 0.1], [0.2, 0.6], [0.8, 0.6]]), np.array([[0.6, 0.2], [0.6, 0.95]])]


@cache
def best():
    return run_on(load_digits("course+pen"))


def answer(drawing):
    return read(best().model, drawing)


def test_mnist_is_read_and_seldom_doubted():
    assert best().test.accuracy >= 0.987
    assert np.mean([answer(Drawing(row)).sure for row in pixels(stored("test").X[::10])]) >= 0.98


def test_real_pens_and_mice():
    lines = reference("strokes/pendigits-train.jsonl").read_text().splitlines()
    records, rng = [json.loads(line) for line in lines[::5]], np.random.default_rng(0)
    labels = np.array([record["label"] for record in records])
    by_pen = [answer(draw(record["strokes"])) for record in records]
    by_mouse = [answer(draw(with_mouse(record["strokes"], rng))) for record in records]
    assert np.mean(labels == [reading.digit for reading in by_pen]) >= 0.98
    assert np.mean(labels == [reading.digit for reading in by_mouse]) >= 0.97
    assert np.mean([reading.sure for reading in by_pen + by_mouse]) >= 0.98


def test_the_stored_pen_digits_and_shapes_are_what_the_code_makes():
    pytest.importorskip("scipy")
    from assets.pen import generate
    from assets.shapes import find_shapes

    made, kept = generate(), stored("pen")
    assert (made.y == kept.y).all()
    assert np.mean(made.X != kept.X) < 1e-5  # a grey on a boundary may round either way
    shapes = find_shapes()
    shapes = shapes / np.linalg.norm(shapes, axis=1, keepdims=True)
    assert np.sum(shapes * typical_shapes(), axis=1).min() > 0.999


@pytest.mark.parametrize("kind", SCRIBBLES)
def test_scribbles_are_doubted(kind):
    rng = np.random.default_rng(0)
    doubted = np.mean([not answer(draw(scribble(kind, rng))).sure for _ in range(30)])
    assert doubted >= {"tap": 1, "wander": 0.6}.get(kind, 0.9)


def test_a_shaky_or_retraced_digit_is_no_scribble():
    dense = np.vstack([np.linspace(*SEVEN[:2], 500), np.linspace(*SEVEN[1:], 500)])
    shaky = dense + np.random.default_rng(0).normal(0, 0.005, dense.shape)
    for strokes in ([shaky], [SEVEN, SEVEN + 0.01]):
        assert (answer(draw(strokes)).digit, answer(draw(strokes)).sure) == (7, True)


def test_without_centring_a_small_digit_in_a_corner_is_lost():
    strokes = [line * 0.3 for line in FOUR]
    assert answer(draw(strokes)).probabilities[4] > 0.9
    assert not answer(draw(strokes, fit=False)).sure


@pytest.mark.parametrize("features, shape", [("pixels", (400,)), ("edges", (200, 4))])
@pytest.mark.parametrize(
    "name, scale, classes", [("softmax", "none", 10), ("sigmoid", "standard", 2)]
)
def test_the_evidence_adds_up_to_the_score(features, shape, name, scale, classes):
    digits = stored("validation").take(np.arange(0, 200 * classes, 10))
    model = run_on(Dataset("digits", digits), features=features, model=name, scale=scale).model
    row = pixels(digits.X[:1])[0]
    reading, case = read(model, Drawing(row)), explain(model, row, 1)
    assert case.bias + case.evidence_for + case.evidence_against == case.score
    assert case.score == pytest.approx(reading.scores[1 if classes > 2 else 0])
    assert case.probability == reading.probabilities[1]
    terms = case.evidence.reshape(shape[0], -1)[:, -1]
    assert terms[terms > 0].sum() == pytest.approx(case.evidence_for)
    assert terms[terms < 0].sum() == pytest.approx(case.evidence_against)
    weights = weight_pictures(model)
    assert weights.pictures.shape == (classes, *shape)
    assert weights.limit == np.abs(model.theta[:, 1:]).max()


def test_corrections_change_their_answers_and_little_else():
    dataset, seven = load_digits("course+pen"), draw([SEVEN * [0.6, 1]])
    cross = draw([[(0, 0), (1, 1)], [(1, 0), (0, 1)], [(0, 0.5), (1, 0.5)]])
    assert answer(seven).digit == 7
    assert not answer(cross).sure
    extra = with_corrections(dataset, [(seven.row, 1), (cross.row, 0)])
    run = run_on(Dataset("digits", join(dataset.train, extra), dataset.test))
    assert read(run.model, seven).digit == 1
    taught = read(run.model, cross, taught=[seven.row, cross.row])
    assert (taught.digit, taught.sure) == (0, True)
    assert run.test.accuracy > best().test.accuracy - 0.005


@pytest.mark.parametrize("count, rows", [(0, 0), (1, 25), (250, 1250)])
def test_many_corrections_do_not_swamp_the_digits(count, rows):
    extra = with_corrections(load_digits("course"), [(np.zeros(400), 3)] * count)
    assert extra.X.shape == (rows, 400)


@pytest.mark.parametrize("scene", SCENES)
def test_a_photo_gives_the_digit(scene):
    pytest.importorskip("PIL")
    rng = np.random.default_rng(0)
    for strokes, digit in ((FOUR, 4), ([SEVEN], 7)):
        assert answer(from_picture(photograph(strokes, scene, rng))).digit == digit


def test_other_peoples_pictures():
    pytest.importorskip("PIL")
    files = list(reference("images").iterdir())
    digits = [answer(from_picture(decode(file.read_bytes()))).digit for file in files]
    assert sum(file.name[0] == str(digit) for file, digit in zip(files, digits, strict=True)) >= 16


def as_rgba(grey):
    return np.dstack([grey, grey, grey, np.full_like(grey, 255)])


def test_mnist_pictures_either_way_round():
    digits, model = stored("validation").take(np.arange(0, 2000, 4)), best().model
    direct = np.mean(model.predict(digits.X) == digits.y)
    for pictures in (digits.X, 255 - digits.X):
        rows = np.array([from_picture(as_rgba(picture)).row for picture in pictures])
        assert np.mean(model.predict(rows) == digits.y) >= direct - 0.005


def test_a_small_digit_is_found_in_twelve_megapixels():
    grey = np.full((3000, 4000), 200, np.uint8)
    grey[700:980, 2500:2780] -= stored("validation").X[600].repeat(10, 0).repeat(10, 1) // 2
    drawing = from_picture(as_rgba(grey))
    assert answer(drawing).digit == 3
    assert drawing.box == pytest.approx((2500, 700, 280), abs=25)


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def test_a_turned_camera_and_sixteen_bit_greys():
    Image = pytest.importorskip("PIL.Image")
    grey, exif = stored("validation").X[600], Image.Exif()
    exif[0x0112] = 6
    turned = saved(Image.fromarray(np.rot90(grey)), "JPEG", exif=exif, quality=100)
    assert np.abs(decode(turned).astype(int) - as_rgba(grey)).max() < 5
    deep = saved(Image.fromarray(grey.astype(np.uint16) * 257), "PNG")
    assert (decode(deep) == as_rgba(grey)).all()
    for content in (b"", b"1,2,3", deep[:-200]):
        with pytest.raises(LabError, match="not a picture"):
            decode(content)


def test_blank_pictures():
    noise = np.random.default_rng(0).normal(np.linspace(120, 200, 300), 5, (300, 300))
    clear, white = np.zeros((50, 50, 4), np.uint8), np.full((50, 50, 4), 255, np.uint8)
    for rgba in (clear, white, white[:1, :1], white[:0], as_rgba(noise.astype(np.uint8))):
        with pytest.raises(LabError, match="blank"):
            from_picture(rgba)


@pytest.mark.skipif(sys.platform == "emscripten", reason="sizes there have 32 bits")
def test_too_many_pixels():
    with pytest.raises(LabError, match="250 megapixels"):
        from_picture(np.broadcast_to(np.uint8(0), (16_000, 16_000, 4)))


def test_without_pillow(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(LabError, match="needs Pillow"):
        decode(b"")
