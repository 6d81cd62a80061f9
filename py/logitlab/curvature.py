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
    """Nearly H⁻¹: exact along the basis's strong directions, one number a column elsewhere."""

    basis: Basis
    blocks: Array  # (k, 1 + r, 1 + r): H along the bias and the directions, inverted
    # These are None if the directions leave nothing out.
    links: Array | None = None  # (k, 1 + r, n): how a move along each changes each column's slope
    diagonal: Array | None = None  # (k, n): H along each column, beyond what the links explain

    def times(self, gradient: Array) -> Array:
        """Gaussian elimination by blocks: the strong part, the rest, then the strong part again."""
        mean, directions = self.basis.mean, self.basis.directions
        slopes = gradient[:, 1:] - gradient[:, :1] * mean  # as if the rows were centred
        along = np.column_stack([gradient[:, 0], product(slopes, directions.T)])
        weights = np.zeros_like(slopes)
        if self.links is not None:
            strong = np.einsum("kij,kj->ki", self.blocks, along)
            weights = (slopes - np.einsum("ki,kin->kn", strong, self.links)) / self.diagonal
            weights *= self.basis.variance > 0  # the bias does a constant column's work
            along -= np.einsum("kin,kn->ki", self.links, weights)
        strong = np.einsum("kij,kj->ki", self.blocks, along)
        weights += product(strong[:, 1:], directions)
        return np.column_stack([strong[:, 0] - product(weights, mean), weights])


def rough_inverse(objective: Objective, basis: Basis, p: Array, budget: int) -> Work[RoughInverse]:
    """From about `budget` rows for each classifier."""
    m, lam = len(p), objective.lam
    short = basis.head.dtype  # float32, where that multiplies faster
    penalty, parts = lam * without_bias(np.eye(1 + len(basis.directions))), []
    for rows, doubt in doubtful_rows(p, basis.leverage, budget):
        head = np.ones((len(penalty), len(rows)), short)
        head[1:] = basis.head[rows].T
        root = np.sqrt(doubt).astype(short)
        head *= root
        block = inverted(product(head, head.T) + penalty)
        if basis.rest is None:
            parts.append([block * m])
        else:
            X = objective.X[rows]  # a copy
            X -= basis.mean.astype(short)
            X *= root[:, None]
            links = product(head, X, rough=True)
            explained = np.einsum("in,in->n", product(block, links.astype(short)), links)
            spread = np.maximum(np.einsum("in,in->n", X, X) - explained, 0)
            unseen = 0.3 * doubt.sum() * basis.variance * basis.rest  # by so few rows
            links[1:] += lam * basis.directions
            # It errs high: a step that is too short is cheaper to mend than one that is too long.
            parts.append([block * m, links / m, (2.5 * (spread + unseen) + lam + 1e-150) / m])
        yield None
    return RoughInverse(basis, *map(np.array, zip(*parts, strict=True)))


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
