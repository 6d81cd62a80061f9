"""One step of the fast solver: slope, curvature, the way to the bowl's bottom, and how far."""

import math
from dataclasses import replace

import numpy as np

from .arrays import Array, product
from .basis import Basis
from .curvature import Curvature, RoughInverse, diagonal_of_rest, invert_blocks
from .objectives import Objective, linear_scores
from .search import conjugate_gradients, step_length
from .work import Step, Work


class Newton:
    """A run's state, which `step` moves downhill."""

    def __init__(self, objective: Objective, basis: Basis, start: Step | None) -> None:
        self.objective, self.basis = objective, basis
        self.theta = np.zeros((objective.Y.shape[1], 1 + objective.X.shape[1]))
        self.scores = np.zeros_like(objective.Y)
        self.costs = [objective.cost(self.theta, self.scores)]
        if start and (cost := objective.cost(start.theta, start.scores)) < self.costs[0]:
            self.theta, self.scores, self.costs = start.theta, start.scores, [cost]
        self.p = objective.probabilities(self.scores)
        self.moved = self.scores  # what the last step added to the scores
        self.gain = math.inf  # how much it lowered the cost, relatively
        self.promise = math.inf  # how much the bowl said that it would
        self.rounds: list[int] = []  # of conjugate gradients, for each step
        # Extra λ in the bowl alone: it shortens the steps, fades, and returns if one goes too far.
        unbounded = objective.lam == 0 and basis.rest is not None
        self.damping = 100 * float(np.median(basis.variance)) if unbounded else 0.0
        self.inverse: RoughInverse | None = None
        self.cost_at_inverse = math.inf

    def step_within(self, level: int, rows: int) -> Work[None]:
        """A step along the first `level` directions alone, as if the table had no others."""
        directions, basis = self.basis.directions[:level], self.basis.within(level)
        objective = replace(self.objective, X=basis.head)
        theta = np.column_stack([self.theta[:, 0], product(self.theta[:, 1:], directions.T)])
        gradient = objective.gradient(theta, self.p)
        way = yield from self.find_way(objective, basis, gradient, rows, accuracy=0.25, slight=0)
        weights = product(way[:, 1:], directions)
        whole_way = np.column_stack([way[:, 0] - product(weights, self.basis.mean), weights])
        self.go(whole_way, linear_scores(objective.X, way), gradient * way)

    def step(self, rows: int, accuracy: float, slight: float) -> Work[None]:
        gradient = self.objective.gradient(self.theta, self.p)
        yield None
        way = yield from self.find_way(self.objective, self.basis, gradient, rows, accuracy, slight)
        moved = linear_scores(self.objective.X, way)
        yield None
        self.damping /= 4
        self.go(way, moved, gradient * way)

    def find_way(
        self,
        objective: Objective,
        basis: Basis,
        gradient: Array,
        rows: int,
        accuracy: float,
        slight: float,
    ) -> Work[Array]:
        H = Curvature(replace(objective, lam=objective.lam + self.damping), basis, self.p, rows)
        stale = self.costs[-1] * 1.3 < self.cost_at_inverse or self.rounds[-1] > 10
        if self.inverse is None or stale or rows >= len(self.p):
            blocks = yield from invert_blocks(H)
            self.inverse = RoughInverse(basis, blocks, diagonal_of_rest(H), H.shares is not None)
            self.cost_at_inverse = self.costs[-1]
        elif len(basis.mean) != len(self.inverse.basis.mean):  # more columns have been let in
            self.inverse = replace(self.inverse, basis=basis, diagonal=diagonal_of_rest(H))
        way, rounds = yield from conjugate_gradients(H, self.inverse, gradient, accuracy, slight)
        self.rounds.append(rounds)
        return way

    def go(self, way: Array, moved: Array, slopes: Array) -> None:
        """Along `way`, which adds `moved` to the scores; `slopes` are the gradient times it."""
        for overshoot in (0.3, 0):
            length, p = step_length(
                self.objective, self.theta, self.scores, way, moved, slopes, overshoot
            )
            self.moved = length.T * moved
            theta, scores = self.theta + length * way, self.scores + self.moved
            cost = self.objective.cost(theta, scores)
            if cost <= self.costs[-1]:
                break
        promised = -slopes.sum() / 2
        self.gain, self.promise = np.array([self.costs[-1] - cost, promised]) / max(cost, 1e-300)
        self.theta, self.scores, self.p = theta, scores, p
        self.costs.append(cost)
        if self.basis.rest is not None and self.gain < self.promise / 3:
            # Add the curvature that was missing along this way.
            missing = 2 * promised * (1 / max(length.min(), 1e-3) - 1)
            missing *= len(p) / (np.sum(way[:, 1:] ** 2) + 1e-300)
            self.damping = 8 * self.damping + max(0, missing)
