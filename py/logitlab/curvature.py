"""How the cost bends around one theta: its Hessian H, estimated cheaply, and a rough inverse."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, product
from .basis import Basis, scattered
from .objectives import Objective, without_bias
from .work import Work

MOST_COPIED = 10_000_000  # numbers; past this, the kept rows are picked anew at each use


class Curvature:
    """H = (Σ p(1 − p)·xxᵀ + λI) / m for each classifier; softmax also links the classifiers.

    Most examples are already sure about most classes, so their doubt p(1 − p) is nearly 0 and they
    add nearly nothing. Each classifier keeps about `budget` rows: all that are in doubt, and a
    fair sample of the others, weighted up to stand for those left out.
    """

    def __init__(self, objective: Objective, basis: Basis, p: Array, budget: int) -> None:
        self.objective, self.basis = objective, basis
        X, p, linked = objective.X, p.T, objective.model == "softmax"
        self.doubt = p * (1 - p) + 1e-16
        if budget >= len(X):
            self.rows, self.copies = [np.arange(len(X))] * len(p), [X] * len(p)
        else:
            chance = chances(self.doubt * basis.leverage, budget)
            if linked:  # a rival class counts only beside the favourite
                chance = np.where(p > 0.5, chance.max(axis=0), chance)
            kept = chance > scattered(len(X))
            weight = kept / np.where(chance < 1, chance, 1)
            self.rows = [np.flatnonzero(row) for row in kept]
            roomy = sum(map(len, self.rows)) * X.shape[1] <= MOST_COPIED
            self.copies = [X[rows] for rows in self.rows] if roomy else []
            self.doubt, p = self.doubt * weight, p * weight
        self.p = p
        self.shares = p / (p.sum(axis=0) + 1e-300) if linked else None

    def X(self, c: int) -> Array:
        """The rows that classifier `c` keeps."""
        return self.copies[c] if self.copies else self.objective.X[self.rows[c]]

    def times(self, direction: Array) -> Array:
        """H · direction: how the gradient changes along a direction."""
        moved = np.zeros_like(self.doubt)
        for c, rows in enumerate(self.rows):
            moved[c][rows] = product(self.X(c), direction[c, 1:]) + direction[c, 0]
        if self.shares is None:
            moved *= self.doubt
        else:
            moved -= np.einsum("ki,ki->i", self.shares, moved)
            moved *= self.p
        pull = [product(self.X(c).T, moved[c][rows]) for c, rows in enumerate(self.rows)]
        change = np.column_stack([moved.sum(axis=1), np.array(pull)])
        return (change + self.objective.lam * without_bias(direction)) / len(self.objective.Y)


def chances(importance: Array, budget: int) -> Array:
    """Each row's chance to be kept (certain from 1 up), such that about `budget` are."""
    m = importance.shape[1]
    some = importance[:, :: 1 + m // 600].copy()
    level = importance.mean(axis=1, keepdims=True) * m / budget
    for _ in range(4):
        level = np.minimum(some, level).mean(axis=1, keepdims=True) * m / budget
    return importance / level


@dataclass(frozen=True, eq=False)
class RoughInverse:
    """Nearly H⁻¹: exact along the basis's strong directions, one number a column elsewhere."""

    basis: Basis
    blocks: Array  # (k, 1 + strong, 1 + strong), inverted
    diagonal: Array | None  # (k, n)
    linked: bool

    def times(self, gradient: Array) -> Array:
        mean, strong = self.basis.mean, self.basis.directions[: self.basis.strong]
        centred = gradient[:, 1:] - gradient[:, :1] * mean
        along = product(centred, strong.T)
        head = np.einsum("kij,kj->ki", self.blocks, np.column_stack([gradient[:, 0], along]))
        if self.diagonal is None:
            weights = product(head[:, 1:], strong)
        else:
            rest = ratio(centred - product(along, strong), self.diagonal)
            weights = rest + product(head[:, 1:] - product(rest, strong.T), strong)
        step = np.column_stack([head[:, 0] - product(weights, mean), weights])
        # Adding one vector to every softmax row changes no probability, so keep their sum at 0.
        return step - step.mean(axis=0) if self.linked else step


def invert_blocks(H: Curvature) -> Work[Array]:
    """Each classifier's H along the bias and the strong directions, inverted."""
    basis, inverses = H.basis, []
    identity = np.eye(1 + basis.strong)
    for all_rows, doubt in zip(H.rows, H.doubt, strict=True):
        stride = 1 if basis.rest is None else 1 + len(all_rows) // 400
        rows = all_rows[::stride]
        Z = np.ones((1 + basis.strong, len(rows)))
        Z[1:] = basis.head[rows, : basis.strong].T
        block = stride * product(Z * doubt[rows], Z.T) + H.objective.lam * without_bias(identity)
        # A unit diagonal makes the columns' units irrelevant; 1e-12 lets twin columns through.
        size = np.sqrt(block.diagonal()) + (block.diagonal() == 0)
        sizes = size[:, None] * size
        inverses.append(np.linalg.inv(block / sizes + 1e-12 * identity) / sizes * len(doubt))
        yield None
    return np.array(inverses)


def diagonal_of_rest(H: Curvature) -> Array | None:
    """Each classifier's H along each column, outside the strong directions.

    It errs high, because a step that is too short costs the search less than one that is too long.
    """
    basis, spreads = H.basis, []
    if basis.rest is None:
        return None
    for c, (rows, doubt) in enumerate(zip(H.rows, H.doubt, strict=True)):
        stride = 1 + len(rows) // 300
        squares = H.X(c)[::stride] - basis.mean
        squares *= squares
        seen = stride * product(squares.T, doubt[rows[::stride]])
        spreads.append(seen + doubt.sum() * basis.variance / 10)
    return (2.5 * basis.rest * np.array(spreads) + H.objective.lam) / len(H.objective.Y)


def ratio(top: Array, bottom: Array) -> Array:
    """top / bottom, and 0 where the bottom has vanished."""
    return top / np.where(bottom > 1e-300, bottom, np.inf)
