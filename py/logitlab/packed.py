"""Copies of a matrix, laid out once for NumKong, that stand in for it in many products."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .arrays import Array, numkong, product, shortened, slices
from .work import Work

PIECE = 400_000  # numbers that are multiplied in one go: they stay in the processor's cache
MOST_EXACT = 8_000_000  # numbers: such a copy takes 8 bytes for each, and gains little
MOST_ROUGH = 30_000_000  # 4 bytes for each


@dataclass(frozen=True, eq=False)
class Packed:
    """X in `A @ X` and `A @ X.T`, kept as (X − mean) / unit in shorter numbers."""

    shape: tuple[int, ...]
    rough: bool
    mean: Array
    unit: Array
    pieces: list[tuple[slice, Any, Any]]  # some rows: which, their numbers, and those on end
    turned: bool = False

    __array_ufunc__ = None  # so that numpy leaves `A @ packed` to __rmatmul__

    @property
    def T(self) -> "Packed":
        return replace(self, shape=self.shape[::-1], turned=not self.turned)

    def __rmatmul__(self, A: Array) -> Array:
        dots = numkong().dots_packed
        if self.turned:
            short = shortened(A * self.unit, self.rough)
            result = np.hstack([dots(short, across) for _, across, _ in self.pieces], dtype=float)
            result += product(A, self.mean)[:, None]
            return result
        parts = [dots(shortened(A[:, rows], self.rough), down) for rows, _, down in self.pieces]
        total = np.sum(parts, axis=0, dtype=float)
        return total * self.unit + A.sum(axis=1, keepdims=True) * self.mean


def exact_copy(X: Array) -> Work[Any]:
    """A stand-in that loses none of X's digits, or else X itself."""
    if not numkong() or X.dtype != np.float32 or X.size > MOST_EXACT:
        return X
    return (yield from pack(X, False, np.zeros(X.shape[1]), np.ones(X.shape[1])))


def rough_copy(X: Array, mean: Array, variance: Array) -> Work[Any]:
    """A stand-in that is twice as fast and right to two digits, or None."""
    if not numkong() or X.size > MOST_ROUGH:
        return None
    return (yield from pack(X, True, mean, np.sqrt(variance)))


def pack(X: Array, rough: bool, mean: Array, unit: Array) -> Work[Packed]:
    pieces, mean = [], mean.astype(X.dtype)
    scale = (1 / np.where(unit > 0, unit, np.inf)).astype(X.dtype)
    for rows in slices(len(X), 8 * max(1, PIECE // 8 // X.shape[1])):
        numbers = (X[rows] - mean) * scale if rough else X[rows]
        across, down = (numkong().dots_pack(shortened(M, rough)) for M in (numbers, numbers.T))
        pieces.append((rows, across, down))
        yield None
    return Packed(X.shape, rough, mean.astype(float), unit, pieces)
