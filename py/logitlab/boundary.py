"""What a model with two inputs says all over a rectangle, and where its answer changes."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from .arrays import Array
from .features import polynomial
from .model import Model
from .objectives import linear_scores

SIDE = 129  # grid nodes along each axis
type Box = tuple[float, float, float, float]  # left, right, bottom, top
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])  # of a cell, in order around it


@dataclass(frozen=True, eq=False)
class Survey:
    """The grid runs row by row from the bottom left."""

    favourite: Array  # at each node: the likeliest class, as a position in the model's classes
    lead: Array  # and how far its probability is ahead of the next one's
    boundary: Array  # (segments, 4): x and y of both ends, from 0 to 1 across the box


def survey(model: Model, box: Box) -> Survey:
    scores = linear_scores(grid_terms(box, model.features.degree), unscaled(model).theta)
    if len(model.classes) == 2:
        # p ≥ t just where the log-odds reach log(t / (1 − t)); unlike p, they never level off.
        t = np.float64(model.settings.threshold)
        with np.errstate(divide="ignore"):
            margins = [log_odds(scores) - np.log(t / (1 - t))]
    else:
        first, second = top_two(scores)
        margins = [z - np.where(z == first, second, first) for z in scores.T]
    boundary = np.concatenate([contour(margin.reshape(SIDE, SIDE)) for margin in margins])
    first, second = top_two(model.probabilities(scores))
    favourite = scores[:, 0] >= 0 if scores.shape[1] == 1 else scores.argmax(axis=1)
    return Survey(favourite.astype(int), first - second, boundary)


@lru_cache(maxsize=2)
def grid_terms(box: Box, degree: int) -> Array:
    """The polynomial terms of every node. Neither training nor a moved point changes them."""
    xs, ys = np.meshgrid(np.linspace(*box[:2], SIDE), np.linspace(*box[2:], SIDE))
    return polynomial(np.column_stack([xs.ravel(), ys.ravel()]), degree)


def unscaled(model: Model) -> Model:
    """The same model on plain terms: θ·(x − μ)/σ = (θ/σ)·x − (θ/σ)·μ."""
    features = model.features
    if features.mean is None:
        return model
    weights = model.theta[:, 1:] / features.deviation
    bias = model.theta[:, 0] - (weights * features.mean).sum(axis=1)
    plain = replace(features, mean=None, deviation=None)
    return replace(model, features=plain, theta=np.column_stack([bias, weights]))


def log_odds(scores: Array) -> Array:
    """log(p / (1 − p)) of the second of two classes, from sigmoid's one score or softmax's two."""
    return scores[:, 0] if scores.shape[1] == 1 else scores[:, 1] - scores[:, 0]


def top_two(values: Array) -> tuple[Array, Array]:
    """The largest and the next largest of each row."""
    first = second = np.full(len(values), -np.inf)
    for column in values.T:
        first, second = np.maximum(first, column), np.maximum(second, np.minimum(first, column))
    return first, second


def contour(heights: Array) -> Array:
    """Where a square grid of heights crosses 0, by marching squares."""
    cells = len(heights) - 1
    above = (heights >= 0).astype(np.uint8)
    count = above[:-1, :-1] + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    rows, columns = np.nonzero((count > 0) & (count < 4))
    corners = np.column_stack([columns, rows])[:, None] + CORNERS
    here = heights[corners[..., 1], corners[..., 0]]
    there = np.roll(here, -1, axis=1)
    # A walk around a cell crosses 0 an even number of times, so the crossings pair up in order.
    crosses = (here >= 0) != (there >= 0)
    share = here[crosses] / (here[crosses] - there[crosses])
    start, end = corners[crosses], np.roll(corners, -1, axis=1)[crosses]
    return (start + share[:, None] * (end - start)).reshape(-1, 4) / cells
