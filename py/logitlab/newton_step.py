"""One step of the fast solver: the way to the bowl's bottom, how far, and the slope there."""

import math
from dataclasses import replace

import numpy as np

from .arrays import Array, product
from .basis import Basis
from .curvature import rough_inverse
from .objectives import Objective
from .passes import gradient_of, scores_of
from .search import Lesson, Line, lesson, way_down
from .work import Step, Work

REMEMBERED = 6  # steps that correct the curvature
STALE_STEPS = 25  # it is measured anew after so many,
STALE_FALL = 2.2  # or when a classifier's doubt has fallen by this factor


class Newton:
    """A run's state, which `step` moves downhill."""

    def __init__(self, objective: Objective, basis: Basis, start: Step | None) -> None:
        self.objective, self.basis, self.rough = objective, basis, basis.rough
        zero = np.zeros((objective.Y.shape[1], 1 + objective.X.shape[1]))
        if start:
            self.theta = start.theta
            self.costs = [self.take(start.scores)]
        # At θ = 0 every row costs the same, so one will do.
        at_zero = replace(objective, Y=objective.Y[:1]).cost(zero, 0 * objective.Y[:1])
        if not (start and self.costs[0] < at_zero):
            self.theta = zero
            self.costs = [self.take(np.zeros_like(objective.Y))]
        self.moved = self.scores  # what the last step added to the scores
        self.gain = math.inf  # how much it lowered the cost, relatively
        self.promise = math.inf  # how much the bowl said that it would
        self.length = np.ones((1, 1))  # how long it should have been: the next starts with that
        self.lessons: list[Lesson] = []
        self.age = STALE_STEPS  # of the curvature
        self.drifted = False  # whether rough products have gone into the scores
        self.misled = False  # whether they have become too rough to steer by

    def take(self, scores: Array) -> float:
        """Takes these for θ's scores, and gives the cost."""
        self.scores, self.p = scores, self.objective.probabilities(scores)
        return self.objective.cost(self.theta, scores, self.p)

    def step_within(self, within: Basis, rows: int) -> Work[None]:
        """A step along the strong directions alone, as if the table had no others."""
        directions = self.basis.directions[: within.strong]
        objective = replace(self.objective, X=within.X)
        theta = np.column_stack([self.theta[:, 0], product(self.theta[:, 1:], directions.T)])
        yield None
        inverse = yield from rough_inverse(objective, within, self.p, rows)
        way = way_down(objective, inverse, [], (yield from gradient_of(objective, theta, self.p)))
        weights = product(way[:, 1:], directions)
        whole_way = np.column_stack([way[:, 0] - product(weights, self.basis.mean), weights])
        yield from self.go(whole_way, (yield from scores_of(within.X, way)))

    def doubt(self) -> Array:
        return np.einsum("ik,ik->k", self.p, 1 - self.p) + 1e-9

    def stale(self) -> bool:
        return self.age == STALE_STEPS or any(self.doubt() * STALE_FALL < self.measured_doubt)

    def aged(self) -> bool:
        """Whether the curvature is too old to stop by. It ages sooner if it rests on few rows."""
        return bool(self.age > min(len(self.p) / 400, self.doubt().min() / 2))

    def measure(self, rows: int) -> Work[None]:
        """The slope and the curvature, afresh."""
        yield from self.settle()
        self.inverse = yield from rough_inverse(self.objective, self.basis, self.p, rows)
        self.length, self.age, self.measured_doubt = np.ones((1, 1)), 0, self.doubt()
        if self.basis.rest is None and self.objective.model == "sigmoid":
            self.lessons = []  # this curvature leaves nothing out, so there is nothing to correct

    def settle(self) -> Work[None]:
        """The scores and the slope in full precision."""
        if self.drifted:
            scores = yield from scores_of(self.basis.X, self.theta)
            self.costs[-1], self.drifted = self.take(scores), False
            yield None
        exact = replace(self.objective, X=self.basis.X)
        self.gradient = yield from gradient_of(exact, self.theta, self.p)

    def step(self) -> Work[None]:
        """Only changes are multiplied out, so a rough X errs by a small part of a small change."""
        objective = replace(self.objective, X=self.rough or self.basis.X)
        way = way_down(objective, self.inverse, self.lessons, self.gradient)
        moved, p_before = (yield from scores_of(objective.X, way)), self.p
        move, slope = yield from self.go(way, moved)
        self.age += 1
        self.drifted |= self.rough is not None
        self.misled = not math.isclose(slope, np.sum(self.gradient * way), rel_tol=0.2)
        # The gradient is linear in p − y and in θ, so its own formula gives its change.
        change = yield from gradient_of(replace(objective, Y=p_before), move, self.p)
        self.gradient = self.gradient + change
        self.lessons = [*self.lessons, lesson(objective, move, change)][-REMEMBERED:]

    def go(self, way: Array, moved: Array) -> Work[tuple[Array, float]]:
        """Along `way`, which adds `moved` to the scores. Gives θ's move and the slope at first."""
        line = Line(self.objective, self.theta, self.scores, way, moved)
        first = line.slope(0 * self.length, self.p)
        for overshoot in (0.5, 0):
            length, p, best = yield from line.search(first, self.length, overshoot)
            move, self.moved = length * way, length.T * moved
            theta, scores = self.theta + move, self.scores + self.moved
            cost = self.objective.cost(theta, scores, p)
            if cost <= self.costs[-1]:
                break
        promised = np.sum(np.abs(first) * self.length) / 2  # a way uphill is no sign of the bottom
        self.gain, self.promise = np.array([self.costs[-1] - cost, promised]) / max(cost, 1e-300)
        self.theta, self.scores, self.p, self.length = theta, scores, p, best.clip(0.25, 2)
        self.costs.append(cost)
        yield None
        return move, float(first.sum())

    def most_to_gain(self) -> float:
        """About the bowl's relative depth, if only λ curved it where the curvature is in doubt:
        outside the strong directions, and where it comes from far rows, which soon become sure.
        """
        way = replace(self.inverse, weak=np.zeros(1), doubt=np.zeros(1)).times(self.gradient)
        slopes = product(self.gradient[:, 1:], self.basis.lopsided.T)
        depth = np.sum(way * self.gradient) + np.sum(slopes**2) / self.inverse.penalty
        return float(depth) / (2 * self.costs[-1])
