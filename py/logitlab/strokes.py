"""From pen strokes to a picture, made as MNIST's were: in a 20-pixel box, centred by its mass."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .digits import STORED_SIDE, pixels
from .errors import LabError

Strokes = Sequence[Sequence[Sequence[float]] | Array]  # each is a list of (x, y), y downward
type Box = tuple[float, float, float]  # a square's left, top and side

DIGIT_SIZE = 20  # in pixels of the 28×28 picture, as are the next three
MIDDLE = 14.5  # where MNIST's digits have their centre of mass
PEN_WIDTH = 2.2
DAB_SPACING = 0.3
MAX_DABS = 5000  # a digit takes about 200
STRIDE = 0.1  # of the drawing's size; moves within it are a shaky hand, not travel
FEW_POINTS = range(6, 30)  # fewer are meant as corners, and more are a curve already
SPECK = 0.03  # a stroke this small beside the largest one is a slip of the hand


@dataclass(frozen=True, eq=False)
class Drawing:
    """One digit as the model sees it. `Drawing(row)` wraps a row from anywhere else."""

    row: Array  # 400 upright pixels
    box: Box = (0, 0, 1)  # what they cover, in the units of the strokes or the picture
    size: float = np.inf  # the longer side of the ink, in the same units as the box
    travel: float = 0  # how far the pen went, in multiples of `size`; 0 if unknown


def draw(strokes: Strokes, fit: bool = True) -> Drawing | None:
    """None if there is no point. Without `fit`, the picture is the square from 0 to 1."""
    lines = [np.asarray(stroke, dtype=float)[:, :2] for stroke in strokes if len(stroke)]
    if not lines:
        return None
    lines = [rounded(line) for line in lines]
    if fit:
        lines = without_specks(lines)
        picture, box = fitted(lines)
    else:
        picture, box = ink(dabs(lines, 1 / STORED_SIDE) * STORED_SIDE), (0, 0, 1)
    size = extent(np.concatenate(lines))
    travel = sum(distance(line, STRIDE * size) for line in lines) / size if size else 0
    return Drawing(pixels(picture[None])[0], box, size, travel)


def extent(points: Array) -> float:
    return float(np.ptp(points, axis=0).max())


def steps(line: Array) -> Array:
    """The distance from each point to the next."""
    return np.hypot(*(line[1:] - line[:-1]).T)


def distance(line: Array, stride: float) -> float:
    """The line's length, counting only moves of a stride or more."""
    here, *rest = line.tolist()
    total = 0.0
    for point in rest:
        if (move := math.dist(here, point)) >= stride:
            here, total = point, total + move
    return total


def rounded(line: Array) -> Array:
    """A quick mouse reports a curve as a few points: put new ones between them, on a cubic."""
    if len(line) not in FEW_POINTS or not extent(line):
        return line
    for _ in range(2):
        p = np.vstack([2 * line[0] - line[1], line, 2 * line[-1] - line[-2]])
        between = (9 * (p[1:-2] + p[2:-1]) - p[:-3] - p[3:]) / 16
        line = np.insert(line, np.arange(1, len(line)), between, axis=0)
    return line


def without_specks(lines: list[Array]) -> list[Array]:
    """One stray click far from the digit would otherwise shrink it."""
    sizes = [extent(line) for line in lines]
    least = SPECK * max(sizes)
    return [line for line, size in zip(lines, sizes, strict=True) if size >= least]


def fitted(lines: list[Array], pen: float = PEN_WIDTH) -> tuple[Array, Box]:
    return framed(dabs(lines, extent(np.concatenate(lines)) / DIGIT_SIZE or 1), pen)


def framed(spots: Array, pen: float) -> tuple[Array, Box]:
    """The 28×28 picture, with ink from 0 to 255, and the square of the drawing that it covers."""
    middle = (spots.min(axis=0) + spots.max(axis=0)) / 2
    pixel = (extent(spots) or 1) / (DIGIT_SIZE - pen)
    spots = (spots - middle) / pixel + MIDDLE
    off_centre = centre_of_mass(ink(spots, pen)) - MIDDLE
    left, top = (middle + (off_centre - MIDDLE) * pixel).tolist()
    return ink(spots - off_centre, pen), (left, top, STORED_SIDE * pixel)


def centre_of_mass(picture: Array) -> Array:
    """(x, y), where the first pixel reaches from 0 to 1."""
    profiles = picture.sum(axis=0), picture.sum(axis=1)
    return np.array([np.average(np.arange(len(p)) + 0.5, weights=p) for p in profiles])


def spread(line: Array, gap: float) -> Array:
    """Evenly spaced points from end to end, at most `gap` apart, whatever the pen's speed."""
    along = np.concatenate([[0], np.cumsum(steps(line))])
    stops = np.linspace(0, along[-1], int(along[-1] / gap) + 2)
    return np.column_stack([np.interp(stops, along, axis) for axis in line.T])


def dabs(lines: list[Array], pixel: float) -> Array:
    """Points so close along the lines that a pen dabbed on each leaves a stroke."""
    gap = max(DAB_SPACING * pixel, sum(steps(line).sum() for line in lines) / MAX_DABS)
    return np.concatenate([spread(line, gap) for line in lines])


def ink(spots: Array, pen: float = PEN_WIDTH) -> Array:
    """The 28×28 picture that a round pen leaves when it is dabbed on each spot."""
    reach = int(pen / 2 + 1)
    cells = np.floor(spots)[:, :, None] + np.arange(-reach, reach + 1)
    cells = cells.clip(0, STORED_SIDE - 1)
    squares = (cells + 0.5 - spots[:, :, None]) ** 2
    x, y = cells[:, 0, None, :].astype(np.intp), cells[:, 1, :, None].astype(np.intp)
    nearest = np.full(STORED_SIDE**2, np.inf)
    distances = squares[:, 0, None, :] + squares[:, 1, :, None]
    np.minimum.at(nearest, (y * STORED_SIDE + x).ravel(), distances.ravel())
    covered = (pen / 2 + 0.5 - np.sqrt(nearest)).clip(0, 1)
    return 255 * covered.reshape(STORED_SIDE, STORED_SIDE)


def read_strokes(content: bytes) -> list[Strokes]:
    """The drawings of a .jsonl file, one {"strokes": …} a line. Each has at least one point."""
    lines = content.decode(json.detect_encoding(content), errors="replace").split("\n")
    drawings = [parse_line(line, number) for number, line in enumerate(lines, 1) if line.strip()]
    if not drawings:
        raise LabError("strokes_none")
    return drawings


def parse_line(line: str, number: int) -> Strokes:
    try:
        record = json.loads(line)
    except ValueError, RecursionError:
        raise LabError("strokes_not_json", line=number) from None
    try:
        lines = [np.array(stroke, dtype=float) for stroke in record["strokes"] if stroke != []]
    except TypeError, ValueError, KeyError, OverflowError:
        raise LabError("strokes_shape", line=number) from None
    if not all(s.ndim == 2 and s.shape[1] >= 2 and (np.abs(s) < 1e100).all() for s in lines):
        raise LabError("strokes_shape", line=number)
    # A list of x and a list of y, as Quick, Draw! keeps a stroke, would pass for two points.
    if any(s.shape[1] > 4 for s in lines) and all(len(s) in (2, 3) for s in lines):
        raise LabError("strokes_shape", line=number)
    if not lines:
        raise LabError("strokes_empty", line=number)
    return [stroke[:, :2].tolist() for stroke in lines]
