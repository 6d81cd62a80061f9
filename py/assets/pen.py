"""Generated digits, in the styles that MNIST lacks. `python -m assets.pen` stores them."""

import numpy as np
from scipy.interpolate import CubicSpline

from logitlab.arrays import Array
from logitlab.dataset import Examples
from logitlab.strokes import fitted, steps

from .outlines import OUTLINES

PER_DIGIT = 400
GREY_STEP = 17  # sixteen greys read as well as 256, and halve the download
PEN_WIDTHS = (1.5, 2.7)


def control_points(outline: str, rng: np.random.Generator) -> list[Array]:
    parts = [part.strip() for part in outline.split(";")]
    kept = [part.lstrip("?") for part in parts if part[0] != "?" or rng.random() < 0.5]
    return [np.array([point.split(",") for point in part.split()], float) for part in kept]


def unsteady(strokes: list[Array], rng: np.random.Generator) -> list[Array]:
    """Every point missed by a little. A point that two strokes share moves as one."""
    points, which = np.unique(np.concatenate(strokes), axis=0, return_inverse=True)
    moved = (points + rng.normal(0, 3.3, points.shape))[which]
    return np.split(moved, np.cumsum([len(stroke) for stroke in strokes])[:-1])


def spline(points: Array) -> Array:
    """Knots spaced by the root of the distance keep a curve from overshooting at tight turns."""
    knots = np.concatenate([[0], np.cumsum(np.sqrt(steps(points)))])
    return CubicSpline(knots, points, bc_type="natural")(np.linspace(0, knots[-1], 6 * len(points)))


def in_one_hand(strokes: list[Array], rng: np.random.Generator) -> list[Array]:
    """A writer's habits: gentle waves across the page, then a width, a slant and a tilt."""
    waves, phases = rng.normal(0, 0.03, (2, 3)), rng.uniform(0, 2 * np.pi, 3)
    heights = rng.normal(0, 2.5, (3, 2))
    width, slant, tilt = np.exp(rng.normal(0, 0.24)), rng.normal(-0.08, 0.2), rng.normal(0, 0.12)
    lean = np.array([[width, width * tilt], [slant, 1]])
    return [(line + np.sin(line @ waves + phases) @ heights) @ lean for line in strokes]


def write(outline: str, rng: np.random.Generator) -> list[Array]:
    """The strokes of one more person writing this outline."""
    curves = [spline(points) for points in unsteady(control_points(outline, rng), rng)]
    return in_one_hand(curves, rng)


def generate(seed: int = 0, per_digit: int = PER_DIGIT) -> Examples:
    rng = np.random.default_rng(seed)
    pictures = []
    for styles in OUTLINES.values():
        outlines = list(styles.values())
        for turn in range(per_digit):
            strokes = write(outlines[turn % len(outlines)], rng)
            pictures.append(fitted(strokes, pen=rng.uniform(*PEN_WIDTHS))[0])
    greys = np.round(np.array(pictures) / GREY_STEP) * GREY_STEP
    return Examples(greys.astype(np.uint8), np.repeat(list(OUTLINES), per_digit))
