"""Labelled examples, checked once on the way in."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array
from .errors import LabError


@dataclass(frozen=True)
class Column:
    """How one column of a user's table becomes numbers."""

    name: str
    fill: float = 0.0  # stands in for a missing number
    categories: tuple[str, ...] = ()  # for text: one 0/1 feature each
    named: bool = True  # by a header; otherwise `name` is made up from the position
    places: tuple[tuple[int, int], ...] = ()  # (width, position) in rows that have no header
    unit: str = ""  # such as % or kg, if the numbers were written with one

    @property
    def feature_names(self) -> list[str]:
        return [f"{self.name} = {category}" for category in self.categories] or [self.name]


@dataclass(frozen=True, eq=False)
class Examples:
    """Rows of numbers, or pictures of digits, and their labels."""

    X: Array
    y: Array

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Array) -> Examples:
        return Examples(self.X[rows], self.y[rows])


@dataclass(frozen=True, eq=False)
class Dataset:
    kind: str  # "digits" or "table"
    train: Examples
    test: Examples | None = None
    columns: tuple[Column, ...] = ()


def as_numbers(X: Any) -> Array:
    """X as a finite matrix of floats."""
    if hasattr(X, "toarray"):
        raise LabError("sparse")
    try:
        if np.iscomplexobj(X):
            raise TypeError
        X = np.asarray(X, dtype=float)
    except TypeError, ValueError:
        raise LabError("not_numbers") from None
    if X.ndim != 2 or X.size == 0:
        raise LabError("not_matrix", shape=str(X.shape))
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0].tolist()
        raise LabError("not_finite", row=row + 1, column=column + 1)
    return X


def as_examples(X: Any, y: Any) -> Examples:
    X, given, y = as_numbers(X), y, np.asarray(y)
    if y.ndim == 2 and y.shape[1] == 1:  # the course keeps y as a column
        y = y[:, 0]
    if y.shape != (len(X),):
        raise LabError("shapes_differ", rows=len(X), shape=str(y.shape))
    if y.dtype.kind in "OU":  # numpy turns a NaN among text into "nan"
        missing = np.array([is_gap(label) for label in np.asarray(given, dtype=object).flat])
    else:
        missing = y != y
    if missing.any():
        raise LabError("label_missing", row=int(missing.argmax()) + 1)
    if y.dtype == object and len({isinstance(label, str) for label in y}) > 1:
        raise LabError("labels_mixed")
    return Examples(X, y)


def is_gap(label: object) -> bool:
    """None, NaN, or pandas' NA and NaT."""
    return not isinstance(label, str) and str(label) in ("None", "nan", "<NA>", "NaT")


def stratified_order(y: Array, seed: int) -> Array:
    """The rows shuffled so that every leading part has each class in about its true share."""
    shuffled = np.random.default_rng(seed).permutation(len(y))
    place = np.empty(len(y))
    for label in np.unique(y):
        rows = shuffled[y[shuffled] == label]
        place[rows] = np.arange(len(rows)) / len(rows)
    return shuffled[np.argsort(place[shuffled], kind="stable")]


def split(y: Array, share: float, seed: int) -> tuple[Array, Array]:
    """The rows to keep and the rows to hold out. Every class keeps at least one."""
    order = stratified_order(y, seed)
    kept = max(len(y) - round(share * len(y)), len(np.unique(y)))
    held = np.zeros(len(y), bool)
    held[order[kept:]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)
