"""The fast solver. It minimises the same objective as gradient descent, in far fewer passes.

Newton's method steps to the bottom of the bowl that has the cost's slope and curvature, and needs
only a handful of steps. Three things make each step cheap. The first steps see only the few
directions in which the rows vary most (basis.py), and more are let in as the answer sharpens.
The curvature comes from the rows that the model is still unsure of (curvature.py), and conjugate
gradients find the bowl's bottom without ever writing that matrix down. And the scores move along
with θ, so choosing a step's length costs no pass over the data.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .basis import Basis
from .errors import Message
from .newton_step import Newton
from .objectives import Objective
from .work import Step, Work

GAP = 5e-5  # stop when the cost is judged this close to the best, relatively; we promise 1e-4
FINE_GAP = 1e-12  # for small problems, where more steps cost next to nothing
NEGLIGIBLE_COST = 1e-7
MAX_STEPS = 150
MAX_ROUNDS = 1200  # of conjugate gradients on a large problem: a few seconds in a browser
LEVEL_PLANS = (
    (1 / 3, 0.3),
    (7 / 9, 0.06),
)  # each level's share of the rows, and the gain that ends it


@dataclass
class Effort:
    gap: float
    rows: int  # that the curvature is estimated from
    accuracy: float = 0.15  # of conjugate gradients


def newton(objective: Objective, basis: Basis, start: Step | None = None) -> Work[Step]:
    run, effort = Newton(objective, basis, start), plan(objective, basis)
    for level, (share, enough) in zip(basis.levels, LEVEL_PLANS, strict=False):
        for _ in range(5):
            yield from run.step_within(level, round(share * effort.rows))
            yield Step(run.theta, run.scores, run.costs, 0.1)
            if run.gain < enough:
                break

    gains: list[float] = []
    left, done = math.inf, 0.1  # `left` is the gap, as judged
    while left > effort.gap and len(gains) < MAX_STEPS and not endless(run):
        damped = 1 + run.damping / objective.lam if objective.lam else 1
        slight = 0 if run.basis.rest is None else 40 * GAP * run.costs[-1]
        yield from run.step(effort.rows, effort.accuracy, slight)
        gains.append(max(run.gain, run.promise * damped, 1e-300))
        left = gains_to_come(gains)
        done = max(done, min(1, math.log(left) / math.log(effort.gap)))
        yield Step(run.theta, run.scores, run.costs, done)
        try_harder_if_slow(run, effort, gains)

    # Where only part of the data is separable, the cost settles while some scores keep growing.
    growing = left <= effort.gap == FINE_GAP and np.abs(run.moved).max() > 0.3
    note = Message("not_converged", steps=len(gains)) if left > GAP else None
    if objective.lam == 0 and (separated(run) or growing):
        note = Message("no_optimum")
    return Step(run.theta, run.scores, run.costs, 1, note)


def plan(objective: Objective, basis: Basis) -> Effort:
    """With few columns, steps are cheap and the effort can be generous."""
    m, k = objective.Y.shape
    if basis.rest is not None:
        return Effort(GAP, max(900, m // 13))
    # Without a penalty the cost may fall for ever, ever more slowly; only a fine gap can tell.
    if objective.X.size * k <= 300_000 or objective.lam == 0:
        return Effort(FINE_GAP, m, 0.01)
    return Effort(GAP / 50, max(2000, m // 10))


def gains_to_come(gains: list[float]) -> float:
    """Their sum, if they go on shrinking at a cautious guess of the rate so far."""
    rates = [later / earlier for earlier, later in pairwise(gains[-3:])]
    rate = min(max([(0.8, 0.3, 0.1)[len(rates)], *rates]), 0.95)
    return gains[-1] * rate / (1 - rate)


def try_harder_if_slow(run: Newton, effort: Effort, gains: list[float]) -> None:
    """Slow going means that the curvature is too rough. Sharpen it."""
    (m, n), k = run.objective.X.shape, len(run.theta)
    if len(gains) > 4:  # on a hard problem the guess at what is left is less sure too
        effort.gap = min(effort.gap, GAP / 10)
    if len(gains) > 1 and gains[-2] / 3 < gains[-1] and run.gain < 0.002:
        effort.rows = 2 * effort.rows if 4 * effort.rows < m else m
        effort.accuracy = max(effort.accuracy / 2, 0.005)
    if run.basis.rest is not None and run.rounds[-1] > 20 and k * n * n < 1e6 and m * n < 1e7:
        run.basis, run.inverse, run.damping = run.basis.whole(run.objective.X), None, 0


def endless(run: Newton) -> bool:
    """Whether a run without a penalty has gone as far as is worth going."""
    if run.objective.lam > 0:
        return False
    spent = sum(run.rounds) if run.basis.rest is not None else 0
    return run.costs[-1] < NEGLIGIBLE_COST or spent > MAX_ROUNDS / (4 if separated(run) else 1)


def separated(run: Newton) -> bool:
    """Whether a classifier gets every row right. Then larger weights always lower the loss."""
    scores, Y = run.scores, run.objective.Y
    if run.objective.model == "softmax":
        return bool(np.all(scores.argmax(axis=1) == Y.argmax(axis=1)))
    return bool(np.all((scores > 0) == (Y == 1), axis=0).any())
