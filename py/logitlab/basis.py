"""What the fast solver learns about the rows, once per data set and whatever λ is."""

from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array, product, slices
from .packed import exact_copy, rough_copy
from .work import Work

STRONG = 48  # directions along which the curvature is inverted exactly
STRONG_IF_TALL = 72  # with many rows a step is dear, so a better curvature pays
SAMPLE = 800  # rows enough to find the directions; they need not be exact


@dataclass(frozen=True, eq=False)
class Basis:
    X: Array  # (m, n), or a stand-in that multiplies faster
    mean: Array  # (n,)
    variance: Array  # (n,)
    leverage: Array  # (m,): at least 1; large for a row that lies far from the others
    directions: Array  # (r, n), orthonormal: those in which the rows vary most
    head: Array  # (m, r): each centred row, measured along the directions
    # These are None if the directions leave nothing out.
    rest: Array | None = None  # (n,): the share of each column's variance that they leave out
    within: "Basis | None" = None  # of the table that has `head` for its features
    rough: Array | None = None  # a stand-in for X that is faster still, where there is one

    def whole(self, X: Array) -> "Basis":
        """The basis in which every column that varies is a strong direction."""
        varying = np.flatnonzero(self.variance)
        axes = (varying[:, None] == np.arange(X.shape[1])).astype(float)
        head = X.take(varying, axis=1) - self.mean[varying]
        return Basis(self.X, self.mean, self.variance, self.leverage, axes, head)


def find_basis(X: Array, classifiers: int) -> Work[Basis]:
    m, n = X.shape
    chunks = slices(m, 1 + 200_000 // n)
    mean, variance, leverage = yield from describe(X, chunks)
    fast = yield from exact_copy(X)
    basis = Basis(fast, mean, variance, leverage, np.empty((0, n)), np.empty((m, 0)))
    if classifiers * np.count_nonzero(variance) ** 2 <= 80_000:
        return basis.whole(X)

    centre = mean.astype(X.dtype)
    sample = X[np.argsort(scattered(m))[:SAMPLE]] - centre
    directions = yield from strongest_directions(sample, STRONG_IF_TALL if m > 10_000 else STRONG)
    r = len(directions)
    head = np.empty((m, r), X.dtype)
    for rows in chunks:
        head[rows] = product(directions, (X[rows] - centre).T).T
        yield None
    strength = np.einsum("ij,ij->j", head, head) / m
    rest = np.maximum(1 - product(directions.T**2, strength) / (variance + 1e-300), 0.05)
    within = Basis((yield from exact_copy(head)), np.zeros(r), strength, leverage, np.eye(r), head)
    rough = yield from rough_copy(X, mean, variance, classifiers)
    return replace(basis, directions=directions, head=head, rest=rest, within=within, rough=rough)


def describe(X: Array, chunks: list[slice]) -> Work[tuple[Array, Array, Array]]:
    """The columns' means and variances, and the rows' leverage."""
    m, n = X.shape
    first = X[0].astype(float)
    total, squares, distance = np.zeros(n), np.zeros(n), np.empty(m)
    for rows in chunks:
        offsets = X[rows].astype(float)
        offsets -= first  # so that a constant column's variance is exactly 0
        total += offsets.sum(axis=0)
        squares += np.einsum("ij,ij->j", offsets, offsets)
        yield None
    mean, variance = first + total / m, squares / m - (total / m) ** 2
    unit = 1 / np.where(variance > 0, variance + np.median(variance), np.inf)
    for rows in chunks:
        offsets = X[rows] - mean.astype(X.dtype)
        distance[rows] = product(unit[None], (offsets * offsets).T)[0]
        yield None
    return mean, variance, np.maximum(1, distance / (2 * np.median(distance) + 1))


def strongest_directions(sample: Array, count: int) -> Work[Array]:
    """Principal components, roughly: the covariance turns any directions toward the strong ones."""
    along = product(sample[: count + 16], sample.T)  # some to spare, so the best are better
    yield None
    directions = np.linalg.qr(product(along, sample).T)[0].T.copy()
    yield None
    along = product(directions, sample.T)
    yield None
    strength, turn = np.linalg.eigh(product(along, along.T))
    real = strength > 1e-12 * strength.max()  # twin columns leave directions of rounding noise
    return product(turn.T[real][::-1][:count].copy(), directions)


def scattered(count: int) -> Array:
    """Numbers spread evenly over (0, 1) in no order: like random ones, but always the same."""
    steps = np.arange(1, count + 1) * 0.6180339887498949
    return steps - np.floor(steps)
