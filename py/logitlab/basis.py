"""What the fast solver learns about the rows, once per data set and whatever λ is."""

from dataclasses import KW_ONLY, dataclass, field, replace

import numpy as np

from .arrays import Array, product
from .packed import exact_copy, rough_copy
from .passes import chunks, extremes, moments
from .work import Work

# How many directions are found, how many of them are strong, and from how many rows.
SIZES = 128, 48, 1600
SIZES_IF_TALL = 160, 96, 7500  # with many rows a step is dear, so a better curvature pays


def empty() -> Array:
    return field(default_factory=lambda: np.empty(0))


@dataclass(frozen=True, eq=False)
class Basis:
    X: Array  # (m, n), or a stand-in that multiplies faster
    mean: Array  # (n,)
    variance: Array  # (n,)
    leverage: Array  # (m,): at least 1; large for a row that lies far from the others
    _: KW_ONLY
    directions: Array = empty()  # (r, n), orthonormal: where the rows vary most, the strong first
    head: Array = empty()  # (m, r): each centred row, measured along the directions
    weak: Array = empty()  # the rows' variance along each direction that is not a strong one
    lopsided: Array = empty()  # the strong directions along which some rows lie far from a crowd
    # These are None if the strong directions leave nothing out.
    rest: Array | None = None  # (n,): what all the directions leave of each column's variance
    within: Basis | None = None  # of the table that has the strong ones for its features
    rough: Array | None = None  # a stand-in for X that is faster still, where there is one

    @property
    def strong(self) -> int:
        return len(self.directions) - len(self.weak)

    def whole(self, X: Array) -> Work[Basis]:
        """The basis in which every column that varies is a strong direction."""
        varying = np.flatnonzero(self.variance)
        axes = (varying[:, None] == np.arange(X.shape[1])).astype(float)
        head = X.take(varying, axis=1) - self.mean[varying]
        lopsided = axes[(yield from far_from_a_crowd(head))]
        bare = Basis(self.X, self.mean, self.variance, self.leverage)
        return replace(bare, directions=axes, head=head, lopsided=lopsided)


def find_basis(X: Array, classifiers: int) -> Work[Basis]:
    mean, variance = yield from moments(X)
    leverage = yield from leverages(X, mean, variance)
    bare = Basis((yield from exact_copy(X)), mean, variance, leverage)
    if classifiers * np.count_nonzero(variance) ** 2 <= 80_000:
        return (yield from bare.whole(X))

    centre = mean.astype(X.dtype)
    count, strong, rows = SIZES_IF_TALL if len(X) > 20_000 else SIZES
    sample = np.argsort(scattered(len(X)))[:rows]
    directions = yield from strongest_directions(X[sample] - centre, count, variance > 0)
    head = yield from measured(X, directions, centre)
    strength = np.einsum("ij,ij->j", head, head) / len(X)
    r = min(len(directions), strong)
    table = yield from exact_copy(head[:, :r])
    within = Basis(table, np.zeros(r), strength[:r], leverage)
    return replace(
        bare,
        directions=directions,
        head=head,
        weak=strength[r:],
        lopsided=directions[:r][(yield from far_from_a_crowd(head[:, :r]))],
        rest=left_over(variance, product(directions.T**2, strength)),
        within=replace(within, directions=np.eye(r), head=head[:, :r]),
        rough=(yield from rough_copy(X, mean, variance, classifiers)),
    )


def leverages(X: Array, mean: Array, variance: Array) -> Work[Array]:
    distance = np.empty(len(X))
    unit = 1 / np.where(variance > 0, variance + np.median(variance), np.inf)
    for rows in chunks(X):
        offsets = X[rows] - mean.astype(X.dtype)
        distance[rows] = product(unit[None], (offsets * offsets).T)[0]
        yield None
    return np.maximum(1, distance / (2 * np.median(distance) + 1))


def strongest_directions(sample: Array, count: int, varying: Array) -> Work[Array]:
    """Principal components, roughly: the covariance turns any directions toward the strong ones."""
    along = yield from measured(sample, sample[:count], rough=True)
    turned = yield from measured(sample.T, along.T.copy(), rough=True)
    directions = np.zeros((min(turned[varying].shape), len(varying)))
    directions[:, varying] = np.linalg.qr(turned[varying])[0].T  # or it may pick constant columns
    yield None
    along = yield from measured(sample, directions)
    covariance = product(along.T, along)
    yield None
    strength, turn = np.linalg.eigh(covariance)
    yield None
    real = strength > 1e-12 * strength.max()  # twin columns leave directions of rounding noise
    return product(turn.T[real][::-1].copy(), directions).astype(sample.dtype)


def left_over(variance: Array, explained: Array) -> Array:
    """Each column's variance beyond the directions, as the curvature should count it.

    Where they explain little, as with categories, the rows vary about evenly in all the others.
    A step there may be bolder, and should treat the columns alike: a category's columns add up to
    1, so an uneven step strays along their sum, from where only λ pulls it back.
    """
    share = 1 - explained.sum() / variance.sum()
    evened = np.maximum(variance - explained, max(0.05, 1.5 * share) * variance)
    return evened / np.clip(12 * share, 1, 5)


def far_from_a_crowd(X: Array) -> Work[Array]:
    """For each column, whether its range dwarfs its densest quarter, as with −9999 for a gap."""
    some = np.sort(X[:: 1 + len(X) // 100], axis=0)
    quarter = 1 + len(some) // 4
    crowd = (some[quarter:] - some[:-quarter]).min(axis=0, initial=np.inf)
    least, greatest = yield from extremes(X)
    return greatest - least > 200 * crowd


def measured(
    X: Array, directions: Array, centre: Array | int = 0, rough: bool = False
) -> Work[Array]:
    """How far each row lies from the centre along each direction."""
    along = np.empty((len(X), len(directions)), X.dtype)
    for rows in chunks(X):
        along[rows] = product(directions, (X[rows] - centre).T, rough).T
        yield None
    return along


def scattered(count: int) -> Array:
    """Numbers spread evenly over (0, 1) in no order: like random ones, but always the same."""
    steps = np.arange(1, count + 1) * 0.6180339887498949
    return steps - np.floor(steps)
