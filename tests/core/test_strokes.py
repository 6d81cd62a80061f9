"""Strokes become the picture that MNIST would have made of them."""

import numpy as np
import pytest

from logitlab.digits import pixels
from logitlab.errors import LabError
from logitlab.strokes import centre_of_mass, draw, fitted, read_strokes

SEVEN = [np.array([[0.2, 0.2], [0.7, 0.2], [0.4, 0.9]]), np.array([[0.35, 0.55], [0.75, 0.55]])]


def test_no_point_is_no_drawing():
    assert draw([]) is None
    assert draw([[], []]) is None


@pytest.mark.parametrize("zoom, shift", [(1e-4, 0.5), (0.25, 0.6), (900, -4000)])
def test_size_and_place_move_the_box_and_not_the_picture(zoom, shift):
    usual, moved = draw(SEVEN), draw([line * zoom + shift for line in SEVEN])
    assert moved.row == pytest.approx(usual.row, abs=0.01)
    expected = np.array(usual.box) * zoom + [shift, shift, 0]
    assert moved.box == pytest.approx(expected, abs=zoom / 1000)


def test_the_digit_is_framed_as_in_mnist():
    picture, _ = fitted(SEVEN)
    assert (picture > 127).any(axis=1).sum() == 20
    assert centre_of_mass(picture) == pytest.approx([14.5, 14.5], abs=0.05)


def test_the_box_is_what_the_picture_covers():
    left, top, side = draw(SEVEN).box
    unfitted = draw([(line - [left, top]) / side for line in SEVEN], fit=False)
    assert unfitted.row == pytest.approx(draw(SEVEN).row, abs=0.1)  # dabs fall differently


def test_a_line_matches_its_exact_distance_field():
    y, x = np.indices((28, 28)) + 0.5
    distance = np.hypot(x - x.clip(7, 21), y - 7)
    exact = pixels(255 * (1.6 - distance).clip(0, 1)[None])[0]
    assert draw([[[0.25, 0.25], [0.75, 0.25]]], fit=False).row == pytest.approx(exact, abs=0.02)


def test_speed_direction_and_a_stray_click_change_nothing():
    slow = np.linspace(*SEVEN[1], 20_000)
    assert draw([slow, SEVEN[0][::-1], [[5, 5]]]).row == pytest.approx(draw(SEVEN).row, abs=0.02)


def test_a_few_points_on_a_ring_give_the_ring():
    def ring(points):
        turn = np.linspace(0, 2 * np.pi, points)
        return [0.5 + 0.3 * np.column_stack([np.cos(turn), np.sin(turn)])]

    left_half = np.arange(400) % 20 < 10  # away from the loose ends
    few, many = (draw(ring(points), fit=False).row[left_half] for points in (9, 200))
    assert few == pytest.approx(many, abs=0.1)


def test_ink_off_the_pad_is_cut_off():
    assert not draw([[[2, 2], [3, -5]]], fit=False).row.any()


def test_a_file_as_windows_saves_it():
    line = b'{"label": 1, "strokes": [[[0, 0, 0.5], [0, 9, 0.7]], []]}\r\n'
    assert read_strokes(b"\xef\xbb\xbf" + line + b"\r\n" + line) == [[[[0, 0], [0, 9]]]] * 2
    assert read_strokes(line.decode().encode("utf-16")) == [[[[0, 0], [0, 9]]]]


@pytest.mark.parametrize(
    "line, code",
    [
        (b'{"strokes": [[[1, 2]', "strokes_not_json"),
        (b"\xff\xfe", "strokes_not_json"),
        (b"[1, 2]", "strokes_shape"),
        (b'{"label": 3}', "strokes_shape"),
        (b'{"strokes": [[1, 2]]}', "strokes_shape"),
        (b'{"strokes": [[[1, 2], [3]]]}', "strokes_shape"),
        (b'{"strokes": [[[1, NaN]]]}', "strokes_shape"),
        (b'{"strokes": [[[0, 1, 2, 3, 4], [9, 7, 5, 3, 1]]]}', "strokes_shape"),
        (b'{"strokes": [[]]}', "strokes_empty"),
    ],
)
def test_a_bad_line_is_named(line, code):
    with pytest.raises(LabError, match="ine 3") as caught:
        read_strokes(b'{"strokes": [[[1, 2]]]}\n\n' + line)
    assert caught.value.code == code


def test_an_empty_file():
    with pytest.raises(LabError, match="no drawings"):
        read_strokes(b"\n \n")


def test_a_held_press_is_one_dot():
    assert (draw([[[0.1, 0.1]] * 7]).row == draw([[[0.1, 0.1]]]).row).all()
