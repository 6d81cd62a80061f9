"""How the cost bends around one theta: a rough inverse of its Hessian H.

Each classifier has H = (Σ p(1 − p)·xxᵀ + λI) / m. Most examples are already sure about most
classes, so their doubt p(1 − p) is nearly 0 and they add nearly nothing. H is therefore estimated
from the rows that are in doubt and a fair sample of the others, weighted up to stand for the rest.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, product
from .basis import Basis, scattered
from .objectives import Objective, without_bias
from .work import Work


@dataclass(frozen=True, eq=False)
class RoughInverse:
    """Nearly H⁻¹: exact along the strong directions, and ever rougher where the rows vary less."""

    basis: Basis
    blocks: Array  # (k, 1 + strong, 1 + strong): H along the bias and those directions, inverted
    links: Array  # (k, 1 + strong, weak): the strong move that does most of a weak one's work
    weak: Array  # (k, weak): the loss's curvature along each weak direction, less that work
    doubt: Array  # (k, 1): beyond the directions, it is this times the variance that is left
    penalty: float  # λ / m, the curvature that the penalty adds to both

    def times(self, gradient: Array) -> Array:
        mean, directions = self.basis.mean, self.basis.directions
        slopes = gradient[:, 1:] - gradient[:, :1] * mean  # as if the rows were centred
        along = product(slopes, directions.T)
        move = self.along_directions(np.column_stack([gradient[:, 0], along]))
        weights = np.zeros_like(slopes)
        if self.basis.rest is not None:
            left_out = slopes - product(along, directions)
            weights = left_out / (self.doubt * self.basis.rest + self.penalty)
            weights *= self.basis.variance > 0  # the bias does a constant column's work
            move[:, 1:] -= product(weights, directions.T)  # or it would add to their move
        weights += product(move[:, 1:], directions)
        return np.column_stack([move[:, 0] - product(weights, mean), weights])

    def along_directions(self, slopes: Array) -> Array:
        """Gaussian elimination by blocks: the weak directions first, then the strong ones."""
        strong, weak = np.hsplit(slopes, [1 + self.basis.strong])
        weak = (weak - np.einsum("ki,kij->kj", strong, self.links)) / (self.weak + self.penalty)
        strong = np.einsum("kij,kj->ki", self.blocks, strong)
        return np.hstack([strong - np.einsum("kij,kj->ki", self.links, weak), weak])


def rough_inverse(objective: Objective, basis: Basis, p: Array, budget: int) -> Work[RoughInverse]:
    """From about `budget` rows for each classifier."""
    m, size, parts = len(p), 1 + basis.strong, []
    penalty = objective.lam / m * without_bias(np.eye(size))
    for rows, doubt in doubtful_rows(p, basis.leverage, budget):
        head = np.ones((1 + len(basis.directions), len(rows)), basis.head.dtype)
        head[1:] = basis.head[rows].T
        head *= np.sqrt(doubt / m).astype(head.dtype)
        H = product(head[:size], head.T, rough=True)
        block = inverted(H[:, :size] + penalty)
        links = product(block, H[:, size:])
        seen = np.einsum("ji,ji->j", head[size:], head[size:])
        weak = np.maximum(seen - np.einsum("ij,ij->j", links, H[:, size:]), 0)
        unseen = 0.2 * H[0, 0] * basis.weak  # by so few rows
        # H[0, 0] is the mean doubt. The factors err high, as a short step is the cheaper to mend.
        parts.append([block, links, 1.5 * (weak + unseen), 5 * H[0, :1]])
        yield None
    blocks, links, weak, doubt = map(np.array, zip(*parts, strict=True))
    return RoughInverse(basis, blocks, links, weak, doubt, objective.lam / m + 1e-150)


def doubtful_rows(p: Array, leverage: Array, budget: int) -> list[tuple[Array, Array]]:
    """For each classifier, the rows that it keeps and the doubt that each of them stands for."""
    m, doubt = len(p), p.T * (1 - p.T) + 1e-16
    if budget >= m:
        return [(np.arange(m), row) for row in doubt]
    importance = doubt * leverage
    some = importance[:, :: 1 + m // 600].copy()
    certain = importance.sum(axis=1, keepdims=True) / budget  # a row this important is always kept
    for _ in range(3):
        certain = np.minimum(some, certain).mean(axis=1, keepdims=True) * m / budget
    chances = importance / certain
    kept = map(np.flatnonzero, chances > scattered(m))
    return [(rows, doubt[c, rows] / np.minimum(chances[c, rows], 1)) for c, rows in enumerate(kept)]


def inverted(block: Array) -> Array:
    """A unit diagonal makes the columns' units irrelevant; 1e-12 lets twin columns through."""
    size = np.sqrt(block.diagonal()) + (block.diagonal() == 0)
    sizes = size[:, None] * size
    return np.linalg.inv(block / sizes + 1e-12 * np.eye(len(block))) / sizes


def weakest_link(p: Array) -> float:
    """Softmax links its classifiers, which H above leaves out. Moving a group of classes together
    bends the cost only by this share of what H says: nearly 0 if no row is between groups.
    """
    shared = product(p.T, p)
    np.fill_diagonal(shared, 0)
    size = np.sqrt(shared.sum(axis=1) + 1e-100)
    return 1 - float(np.linalg.eigvalsh(shared / size / size[:, None])[-2])
