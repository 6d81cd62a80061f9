"""Copies of a matrix, laid out once for a browser, that stand in for it in many products."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from .arrays import HAS_BLAS, Array, numkong, product, shortened, slices
from .work import Work

PIECE = 400_000  # numbers that are multiplied in one go: they stay in the processor's cache
MOST_SHORT = 30_000_000  # numbers in a bfloat16 copy, which takes 4 bytes for each
MOST_PAIRED = 8_000_000  # in a copy for `paired_dots`, which takes 8 and gains less
MOST_EXACT = 4_000_000  # in a float32 copy, which takes 8 and gains least
LANE = 2.0**20  # keeps the two products in `paired_dots` apart


@dataclass(frozen=True, eq=False)
class Packed:
    """X in `A @ X` and `A @ X.T`, kept as (X − mean) / unit in shorter numbers."""

    shape: tuple[int, ...]
    mean: Array
    unit: Array
    pieces: list[tuple[slice, Any, Any]]  # some rows: which, their numbers, and those on end
    dots: Callable[[Array, Any], Any]  # of each row of A with each row of a piece
    turned: bool = False

    __array_ufunc__ = None  # so that numpy leaves `A @ packed` to __rmatmul__

    @property
    def T(self) -> Packed:
        return replace(self, shape=self.shape[::-1], turned=not self.turned)

    def __getitem__(self, rows: slice) -> Packed:
        """Some of X's rows, from the start of one piece to the end of another."""
        start, stop, _ = rows.indices(self.shape[0])
        pieces = [
            (slice(own.start - start, own.stop - start), across, down)
            for own, across, down in self.pieces
            if start <= own.start < stop
        ]
        return replace(self, shape=(stop - start, self.shape[1]), pieces=pieces)

    def __rmatmul__(self, A: Array) -> Array:
        if self.turned:
            scaled = A * self.unit
            parts = [self.dots(scaled, across) for _, across, _ in self.pieces]
            result = np.hstack(parts, dtype=float)
            result += product(A, self.mean)[:, None]
            return result
        parts = [self.dots(A[:, rows], down) for rows, _, down in self.pieces]
        total = np.sum(parts, axis=0, dtype=float)
        return total * self.unit + A.sum(axis=1, keepdims=True) * self.mean


def exact_copy(X: Array) -> Work[Any]:
    """A stand-in that loses none of X's digits, or else X itself."""
    if not numkong() or X.dtype != np.float32 or X.size > MOST_EXACT:
        return X
    return (yield from pack(X, False, np.zeros(X.shape[1]), np.ones(X.shape[1])))


def rough_copy(X: Array, mean: Array, variance: Array, classifiers: int) -> Work[Any]:
    """A stand-in that is twice as fast and right to two digits, or None."""
    if numkong() and X.size <= MOST_SHORT:
        return (yield from pack(X, True, mean, np.sqrt(variance)))
    if not HAS_BLAS and classifiers > 3 and X.size <= MOST_PAIRED:
        # Whole 256ths of a deviation: fine enough, and even the furthest outlier fits a lane.
        return (yield from pack(X, True, mean, np.sqrt(variance) / 256))
    return None


def piece_rows(X: Array) -> int:
    """NumKong is a quarter slower on rows that are not in eights."""
    return 8 * max(1, PIECE // 8 // max(1, X.shape[1]))


def pack(X: Array, rough: bool, mean: Array, unit: Array) -> Work[Packed]:
    pieces, mean, nk = [], mean.astype(X.dtype), numkong()
    scale = (1 / np.where(unit > 0, unit, np.inf)).astype(X.dtype)
    for rows in slices(len(X), piece_rows(X)):
        numbers = (X[rows] - mean) * scale if rough else X[rows]
        if nk:
            across, down = (nk.dots_pack(shortened(M, rough)) for M in (numbers, numbers.T))
        else:
            across = numbers.round()
            down = across.T
        pieces.append((rows, across, down))
        yield None
    dots = partial(short_dots, rough=rough) if nk else paired_dots
    return Packed(X.shape, mean.astype(float), unit, pieces, dots)


def short_dots(A: Array, piece: Any, rough: bool) -> Any:
    return numkong().dots_packed(shortened(A, rough), piece)


def paired_dots(A: Array, piece: Array) -> Array:
    """Without NumKong. The piece holds whole numbers below LANE / 2, so one float can carry the
    products of two rows of A: one before its point, and one after.
    """
    size = np.abs(A).sum(axis=1, keepdims=True) + 1e-300
    after, before = np.split(A / size, [len(A) // 2])
    pairs = np.round(before * LANE)
    pairs[: len(after)] += after / LANE
    both = product(pairs, piece.T)
    whole = both.round()
    return np.vstack([(both - whole)[: len(after)] * LANE, whole / LANE]) * size
