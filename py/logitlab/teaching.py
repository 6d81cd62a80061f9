"""A user's corrections as training rows. One row among thousands would change nothing."""

from collections.abc import Sequence

import numpy as np

from .arrays import Array
from .dataset import Dataset, Examples
from .digits import SIDE
from .edges import X, Y, sample

WEIGHT = 1 / 200  # of the training set, for one correction
MOST_WEIGHT = 1 / 4  # for all of them together
WOBBLE = 0.04  # how far a copy is stretched, slanted and turned


def with_corrections(dataset: Dataset, corrections: Sequence[tuple[Array, int]]) -> Examples:
    """The rows of 400 to add to `dataset.train`: slightly distorted copies of each (row, digit)."""
    share = min(WEIGHT, MOST_WEIGHT / max(len(corrections), 1))
    copies = max(round(share * len(dataset.train)), 1)
    bends = np.random.default_rng(0).normal(0, WOBBLE, (4, copies))
    bends[:, 0] = 0  # the first copy is the drawing itself
    x = (X[:, None] * (1 + bends[0]) + Y[:, None] * bends[1]) + SIDE / 2
    y = (Y[:, None] * (1 + bends[2]) + X[:, None] * bends[3]) + SIDE / 2
    rows = np.empty((len(corrections), copies, SIDE * SIDE))
    for made, (row, _) in zip(rows, corrections, strict=True):
        made[:] = sample(np.tile(row, (copies, 1)).T, x, y).T
    labels = np.array([digit for _, digit in corrections], dtype=int)
    return Examples(rows.reshape(-1, SIDE * SIDE), labels.repeat(copies))
