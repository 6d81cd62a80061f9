"""The fast solver. It minimises the same objective as gradient descent, in far fewer passes.

Newton's method steps to the bottom of the bowl that has the cost's slope and curvature, and needs
only a handful of steps. Three things make each step cheap. The first steps see only the few
directions in which the rows vary most (basis.py), and more are let in as the answer sharpens.
The curvature comes from the rows that the model is still unsure of (curvature.py), and conjugate
gradients find the bowl's bottom without ever writing that matrix down. And the scores move along
with θ, so choosing a step's length costs no pass over the data.
"""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .arrays import product
from .basis import Basis
from .curvature import Curvature, RoughInverse, invert_roughly
from .errors import Message
from .objectives import Objective, linear_scores
from .search import conjugate_gradients, step_length
from .work import Step, Work

GAP = 5e-5  # stop when the cost is judged this close to the best, relatively; we promise 1e-4
FINE_GAP = 1e-12  # for small problems, where more steps cost next to nothing
NEGLIGIBLE_COST = 1e-7
MAX_STEPS = 150
MAX_ROUNDS = 1200  # of conjugate gradients on a large problem: a few seconds in a browser
LEVEL_PLANS = ((300, 0.3), (700, 0.06))  # each level's rows, and the gain that ends it


class Newton:
    """One run's state; `step` moves it downhill."""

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

    def step(self, level: int | None, rows: int, accuracy: float) -> Work[None]:
        """One Newton step: along the first `level` directions, or along all with None."""
        objective, basis, theta = self.objective, self.basis, self.theta
        if level:
            directions, basis = basis.directions[:level], basis.within(level)
            objective = replace(objective, X=basis.head)
            theta = np.column_stack([theta[:, 0], product(theta[:, 1:], directions.T)])

        gradient = objective.gradient(theta, self.p)
        yield None
        H = Curvature(replace(objective, lam=objective.lam + self.damping), basis, self.p, rows)
        if self.inverse is None:
            self.inverse = yield from invert_roughly(H)
        slight = 0 if level or basis.rest is None else 40 * GAP * self.costs[-1]
        way, rounds = yield from conjugate_gradients(H, self.inverse, gradient, accuracy, slight)
        moved = linear_scores(objective.X, way)
        yield None

        for overshoot in (0.3, 0):
            length, p = step_length(objective, theta, self.scores, gradient, way, moved, overshoot)
            change = length * way
            if level:
                weights = product(change[:, 1:], directions)
                bias = change[:, 0] - product(weights, self.basis.mean)
                change = np.column_stack([bias, weights])
            self.moved = length.T * moved
            cost = self.objective.cost(self.theta + change, self.scores + self.moved)
            if cost <= self.costs[-1]:
                break
        self.theta, self.scores, self.p = self.theta + change, self.scores + self.moved, p

        promised = -np.sum(gradient * way) / 2
        self.gain, self.promise = np.array([self.costs[-1] - cost, promised]) / max(cost, 1e-300)
        self.costs.append(cost)
        self.rounds.append(rounds)
        self.damping /= 1 if level else 4
        if basis.rest is not None and self.gain < self.promise / 3:
            # Add the curvature that was missing along this way.
            missing = 2 * promised * (1 / max(length.min(), 1e-3) - 1)
            missing *= len(p) / (np.sum(way[:, 1:] ** 2) + 1e-300)
            self.damping = 8 * self.damping + max(0, missing)
        if self.gain > 0.3 or rounds > 10 or rows >= len(p):
            self.inverse = None  # it has gone stale, or is cheap to make again

    def where(self, done: float, note: Message | None = None) -> Step:
        return Step(self.theta, self.scores, self.costs, done, note)


def newton(objective: Objective, basis: Basis, start: Step | None = None) -> Work[Step]:
    run = Newton(objective, basis, start)
    (m, n), k = objective.X.shape, len(run.theta)
    gap, rows, accuracy = GAP, 900, 0.15
    if basis.rest is None:  # few columns: steps are cheap, so be generous
        gap, rows = GAP / 50, max(2000, m // 10)
        # Without a penalty the cost may fall for ever, ever more slowly; only a fine gap can tell.
        if m * n * k <= 300_000 or objective.lam == 0:
            gap, rows, accuracy = FINE_GAP, m, 0.01
    floor = NEGLIGIBLE_COST if objective.lam == 0 else 0

    for level, (level_rows, enough) in zip(basis.levels, LEVEL_PLANS, strict=False):
        for _ in range(5):
            yield from run.step(level, level_rows, 0.25)
            yield run.where(0.1)
            if run.gain < enough:
                break
        run.inverse = None

    gains: list[float] = []
    left, done = math.inf, 0.1
    while left > gap and run.costs[-1] > floor and len(gains) < MAX_STEPS:
        damped = 1 + run.damping / objective.lam if objective.lam else 1
        yield from run.step(None, rows, accuracy)
        gains.append(max(run.gain, run.promise * damped, 1e-300))
        rate = shrink_rate(gains)
        left = gains[-1] * rate / (1 - rate)  # the sum of all gains to come, at that rate
        done = max(done, min(1, math.log(left) / math.log(gap)))
        yield run.where(done)

        if len(gains) > 1 and gains[-2] / 3 < gains[-1] and run.gain < 0.002:
            # Slow going: the curvature is too rough. Sharpen it, as far as memory allows.
            rows = 2 * rows if 2 * rows * k * n < 12_000_000 else m
            accuracy = max(accuracy / 2, 0.005)
        if run.basis.rest is not None:
            if run.rounds[-1] > 20 and k * n * n < 1e6 and m * n < 1e7:
                run.basis, run.inverse, run.damping = basis.whole(objective.X), None, 0
            elif objective.lam == 0 and sum(run.rounds) > MAX_ROUNDS / (4 if separated(run) else 1):
                break

    # Where only part of the data is separable, the cost settles while some scores keep growing.
    growing = left <= gap == FINE_GAP and np.abs(run.moved).max() > 0.3
    if objective.lam == 0 and (separated(run) or growing):
        return run.where(1, Message("no_optimum"))
    return run.where(1, Message("not_converged", steps=len(gains)) if left > GAP else None)


def shrink_rate(gains: list[float]) -> float:
    """A cautious guess at how each step's gain will compare with that of the step before."""
    rates = [later / earlier for earlier, later in pairwise(gains[-3:])]
    return min(max([(0.8, 0.3, 0.1)[len(rates)], *rates]), 0.95)


def separated(run: Newton) -> bool:
    """Whether a classifier gets every row right. Then larger weights always lower the loss."""
    scores, Y = run.scores, run.objective.Y
    if run.objective.model == "softmax":
        return bool(np.all(scores.argmax(axis=1) == Y.argmax(axis=1)))
    return bool(np.all((scores > 0) == (Y == 1), axis=0).any())
