"""The digit sets. They are stored as MNIST's 28×28 bytes and used as the course's 20×20 floats."""

import os
from functools import cache
from pathlib import Path

import numpy as np

from .arrays import Array
from .dataset import Dataset, Examples
from .errors import LabError

SIDE = 20
STORED_SIDE = 28


def resize_matrix() -> Array:
    """R (20, 28): each row averages source pixels with Keys' cubic kernel, stretched by 1.4."""
    stretch = STORED_SIDE / SIDE
    taps = np.arange(-4, STORED_SIDE + 4)
    centres = (np.arange(SIDE) + 0.5) * stretch - 0.5
    d = np.abs(taps - centres[:, None]) / stretch
    near, far = 1.5 * d**3 - 2.5 * d**2 + 1, -0.5 * d**3 + 2.5 * d**2 - 4 * d + 2
    weights = np.select([d <= 1, d < 2], [near, far])
    weights[np.abs(weights) < 1e-12] = 0  # rounding noise, which standardising would blow up
    weights /= weights.sum(axis=1, keepdims=True)
    return weights @ np.eye(STORED_SIDE)[taps.clip(0, STORED_SIDE - 1)]  # past an edge: the edge


RESIZE = resize_matrix()
TAPS = [slice(at[0], at[-1] + 1) for at in map(np.flatnonzero, RESIZE)]


def pixels(pictures: Array) -> Array:
    """Upright rows of 400, from (m, 28, 28) pictures with ink 0 to 255. Rows of 400 pass as is."""
    if pictures.ndim == 2:
        return pictures
    # With the pictures along the last axis, numpy's inner loops are long.
    lines = pictures.transpose(1, 2, 0).astype(float, order="C")
    shorter = shrink(lines, RESIZE / 255).transpose(1, 0, 2)
    return np.ascontiguousarray(shrink(shorter, RESIZE).T).reshape(-1, SIDE * SIDE)


def shrink(lines: Array, R: Array) -> Array:
    """R times the first axis. Each row of R has only a few taps that are not 0."""
    return np.array(
        [np.einsum("t,tij->ij", row[at], lines[at]) for row, at in zip(R, TAPS, strict=True)]
    )


def from_course_layout(X: Array, y: Array) -> Examples:
    """The course stores pictures column by column, and labels the digit 0 as 10."""
    upright = X.reshape(-1, SIDE, SIDE).transpose(0, 2, 1).reshape(-1, SIDE * SIDE)
    return Examples(upright, y.ravel().astype(int) % 10)


def stored(name: str) -> Examples:
    """One set: course, pen, validation, test or mnist. $LOGITLAB_DATA is searched first."""
    for folder in (os.environ.get("LOGITLAB_DATA"), Path(__file__).with_name("data")):
        if folder and (path := Path(folder, f"{name}.npz")).exists():
            return read_set(path)
    raise LabError("data_missing", file=f"{name}.npz")


@cache
def read_set(path: Path) -> Examples:
    with np.load(path) as file:
        return Examples(file["X"], file["y"].astype(int))


def join(*parts: Examples) -> Examples:
    if len(parts) == 1:
        return parts[0]
    alike = len({part.X.ndim for part in parts}) == 1
    X = np.concatenate([part.X if alike else pixels(part.X) for part in parts])
    return Examples(X, np.concatenate([part.y for part in parts]))


def load_digits(data: str) -> Dataset:
    """The data set that the `data` setting names, with MNIST's 10,000 test digits."""
    return Dataset("digits", join(*map(stored, data.split("+"))), stored("test"))


def load_course_digits() -> tuple[Array, Array]:
    """The course's 5,000 digits: X (5000, 400) in upright rows, and y from 0 to 9."""
    return copy_as_rows(stored("course"))


def load_mnist_test() -> tuple[Array, Array]:
    """MNIST's 10,000 test digits, resized as the course's were."""
    return copy_as_rows(stored("test"))


def copy_as_rows(examples: Examples) -> tuple[Array, Array]:
    return pixels(examples.X).copy(), examples.y.copy()
