"""What the functions are tried on: first inputs to follow by hand, then random ones.

Scores stay moderate, so that the textbook's formulas work as they are written.
"""

from typing import Any

import numpy as np
from numpy.random import Generator

from logitlab.arrays import Array

type Case = dict[str, Any]

FIXED: Case = {
    "z": np.array([-2.0, 0.0, 1.0]),
    "Z": np.array([[1.0, 2.0, 3.0], [0.0, 0.0, 1.0]]),
    "theta": np.array([0.5, -1.0, 0.25]),
    "all_theta": np.array([[1.0, -1.0, 0.0], [0.0, 0.5, -1.0], [-1.0, 0.0, 1.0]]),
    "X": np.array([[1.0, 0.5, 1.0], [1.0, 2.0, -1.0], [1.0, -1.0, 0.0], [1.0, 1.0, 3.0]]),
    "y": np.array([1.0, 0.0, 0.0, 1.0]),
    "labels": np.array([0, 1, 0, 2]),
    "X_test": np.array([[1.0, -2.0, 0.0], [1.0, 2.0, 0.0]]),
    "y_test": np.array([0, 2]),
    "row": np.arange(9.0),
    "k": 3,
    "lam": 3.0,
    "alpha": 0.5,
    "steps": 1,
}

# Inputs on which the textbook's formulas overflow, or take log(0).
EXTREME: Case = FIXED | {
    "z": np.array([-1000.0, 1000.0]),
    "Z": np.array([[1000.0, 1001.0, 999.0], [-1000.0, -1002.0, -1001.0]]),
    "theta": 200 * FIXED["theta"],
    "all_theta": -500 * FIXED["all_theta"],
}


def examples(rng: Generator, m: int, n: int) -> Array:
    return np.column_stack([np.ones(m), rng.uniform(-1.5, 1.5, (m, n)).round(2)])


def drawn(rng: Generator, m: int, n: int, k: int, shape: tuple[int, ...]) -> Case:
    return {
        "z": rng.uniform(-8, 8, shape)[()],  # with no axes, a number
        "Z": rng.uniform(-4, 4, (m, k)).round(2),
        "theta": rng.uniform(-1, 1, n + 1),
        "all_theta": rng.uniform(-1, 1, (k, n + 1)),
        "X": examples(rng, m, n),
        "y": rng.permutation(np.arange(m) % 2).astype(float),
        "labels": rng.permutation(np.arange(m) % k),
        "X_test": examples(rng, m + 4, n),
        "y_test": rng.integers(k, size=m + 4),
        "row": rng.random(m * m).round(2),
        "k": k,
        "lam": round(rng.uniform(0.5, 3), 2),
        "alpha": round(rng.uniform(0.1, 0.5), 2),
        "steps": int(rng.integers(2, 7)),
    }


def cases(seed: int | None) -> list[Case]:
    """Rows, columns and classes differ in number, so that a mixed-up axis shows."""
    rng = np.random.default_rng(seed)
    return [
        FIXED,
        drawn(rng, 5, 1, 3, ()),
        drawn(rng, 7, 2, 4, (2, 3)),
        drawn(rng, 9, 4, 3, (6,)) | {"lam": 0.0},
        drawn(rng, 20, 3, 10, (4, 1)),
    ]
