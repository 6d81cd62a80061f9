"""Products that skip zeros. Half of all pixels are blank, and similar digits share their blanks."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .arrays import HAS_BLAS, Array, product
from .work import Work

ROWS = 200  # fewer would share more blanks, but each tile costs a few calls


@dataclass(frozen=True, eq=False)
class Tiles:
    """A matrix as groups of rows, each without the columns in which it has only zeros.

    It stands in for X in `A @ X` and `A @ X.T`, with the same sums in another order.
    """

    shape: tuple[int, ...]
    tiles: list[tuple[Array, Array, Array]]  # rows, columns, and the values where they cross

    __array_ufunc__ = None  # so that numpy leaves `A @ tiles` to __rmatmul__

    @cached_property
    def T(self) -> "Tiles":
        turned = [(columns, rows, values.T) for rows, columns, values in self.tiles]
        return replace(self, shape=self.shape[::-1], tiles=turned)

    def __rmatmul__(self, A: Array) -> Array:
        # Turned on their side, because numpy picks whole rows far faster than columns.
        turned, result = A.T.copy(), np.zeros((self.shape[1], len(A)))
        for rows, columns, values in self.tiles:
            part = product(turned.take(rows, axis=0).T.copy(), values)
            result[columns] = result.take(columns, axis=0) + part.T
        return result.T.copy()


def tiled_if_faster(X: Array, passes: int) -> Work[Any]:
    """X as Tiles where that repays the grouping: without BLAS, for many passes over many zeros."""
    if HAS_BLAS or passes < 200 or not 1e5 < X.size < 5e6 or np.count_nonzero(X) > 0.6 * X.size:
        return X
    return (yield from tiled(X))


def tiled(X: Array) -> Work[Tiles]:
    """Each tile grows by taking in the row that adds the fewest new columns."""
    tiles, left = [], np.arange(len(X))
    inked = np.ascontiguousarray(X.T != 0)
    while len(left):
        used, missing = np.zeros(X.shape[1], bool), inked.sum(axis=0)
        while np.count_nonzero(missing == 0) < min(ROWS, len(left)):
            new = inked[:, np.where(missing, missing, len(used) + 1).argmin()] & ~used
            used |= new
            missing -= inked[new].sum(axis=0)
        rows, columns = left[missing == 0], np.flatnonzero(used)
        tiles.append((rows, columns, X[np.ix_(rows, columns)]))
        left, inked = left[missing > 0], inked.compress(missing > 0, axis=1)
        yield None
    return Tiles(X.shape, tiles)
