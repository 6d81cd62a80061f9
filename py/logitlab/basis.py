"""What the fast solver learns about the rows, once per data set and whatever λ is."""

from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array, product, slices
from .work import Work

STRONG = 48  # directions along which the curvature is inverted exactly
LEVELS = (STRONG, 128)  # sizes of the small problems that are solved before the whole one
MOST_HEAD = 5_000_000  # numbers that a level may take in memory
SAMPLE = 800  # rows enough to find the directions; they need not be exact


@dataclass(frozen=True, eq=False)
class Basis:
    mean: Array  # (n,)
    variance: Array  # (n,)
    leverage: Array  # (m,): at least 1; large for a row that lies far from the others
    directions: Array  # (r, n), orthonormal, the strongest first
    head: Array  # (m, r): each centred row, measured along the directions
    strong: int  # how many of the directions count as strong
    rest: Array | None = None  # (n,): the share of each column's variance that they leave out
    levels: tuple[int, ...] = ()

    def within(self, size: int) -> "Basis":
        """The basis of the table that has the first `size` columns of `head` for its features."""
        head = self.head[:, :size]
        variance = np.mean(head[:: 1 + len(head) // 300] ** 2, axis=0)
        axes, rest = np.eye(self.strong, size), np.ones(size) if size > self.strong else None
        return Basis(np.zeros(size), variance, self.leverage, axes, head, self.strong, rest)

    def whole(self, X: Array) -> "Basis":
        """The basis in which every column that varies is a strong direction."""
        varying = np.flatnonzero(self.variance)
        axes = (varying[:, None] == np.arange(X.shape[1])).astype(float)
        head = X.take(varying, axis=1)
        head -= self.mean[varying]
        return Basis(self.mean, self.variance, self.leverage, axes, head, len(varying))


def find_basis(X: Array, classifiers: int) -> Work[Basis]:
    m, n = X.shape
    chunks = slices(m, 1 + 200_000 // n)
    total, squares, leverage = np.zeros(n), np.zeros(n), np.empty(m)
    for rows in chunks:
        offsets = X[rows] - X[0]  # so that a constant column's variance is exactly 0
        total += offsets.sum(axis=0)
        squares += np.einsum("ij,ij->j", offsets, offsets)
        yield None
    mean, variance = X[0] + total / m, squares / m - (total / m) ** 2
    unit = 1 / (variance + np.median(variance) + 1e-300)
    for rows in chunks:
        leverage[rows] = product((X[rows] - mean) ** 2, unit)
        yield None
    leverage = np.maximum(1, leverage / (2 * np.median(leverage) + 1))
    basis = Basis(mean, variance, leverage, np.empty((0, n)), np.empty((m, 0)), 0)
    if classifiers * np.count_nonzero(variance) ** 2 <= 80_000:
        return basis.whole(X)

    sizes = [size for size in LEVELS if size <= 0.4 * n and size * m <= MOST_HEAD]
    sample = X[np.argsort(scattered(m))[:SAMPLE]] - mean
    directions = yield from strongest_directions(sample, max(sizes, default=STRONG))
    head = np.empty((m, len(directions)))
    for rows in chunks:
        head[rows] = product(X[rows] - mean, directions.T)
        yield None
    strong = min(STRONG, len(directions))
    inside = product(directions[:strong].T ** 2, np.einsum("ij,ij->j", head, head)[:strong] / m)
    rest = np.maximum(1 - inside / (variance + 1e-300), 0.05)
    levels = tuple(size for size in sizes if size <= len(directions))
    return replace(basis, directions=directions, head=head, strong=strong, rest=rest, levels=levels)


def strongest_directions(sample: Array, count: int) -> Work[Array]:
    """Principal components, roughly: the covariance turns any directions toward the strong ones."""
    directions = sample[:count]
    along = product(directions, sample.T)
    yield None
    directions = product(along, sample)
    yield None
    directions = np.linalg.qr(directions.T)[0].T.copy()
    yield None
    along = product(directions, sample.T)
    yield None
    strength, turn = np.linalg.eigh(product(along, along.T))
    real = strength > 1e-12 * strength.max()  # twin columns leave directions of rounding noise
    return product(turn.T[real][::-1].copy(), directions)


def scattered(count: int) -> Array:
    """Numbers spread evenly over (0, 1) in no order: like random ones, but always the same."""
    steps = np.arange(1, count + 1) * 0.6180339887498949
    return steps - np.floor(steps)
