"""The fast solver. It minimises the same objective as gradient descent, in far fewer passes.

Newton's method steps to the bottom of the bowl that has the cost's slope and curvature. The whole
curvature is too dear to work out, so this solver takes it exactly along the few strong directions
in which the rows vary most (basis.py), roughly along weaker ones, and only from rows that the model
is still unsure of (curvature.py). What each step then meets corrects that guess (search.py). The
first steps see the strong directions alone, and need no pass over the data. Nor does choosing a
step's length, as the scores move along with θ.
"""

import math

import numpy as np

from .basis import Basis
from .curvature import weakest_link
from .errors import Message
from .newton_step import Newton
from .objectives import Objective
from .work import Step, Work

GAP = 4e-5  # stop when the cost is judged this close to the best, relatively; we promise 1e-4
CLOSE_GAP = GAP / 500  # with the whole curvature, which gets there in a step or two more
FINE_GAP = 1e-12  # for small problems, where more steps cost next to nothing
NEGLIGIBLE_COST = 1e-7
MAX_STEPS = 2000


def newton(objective: Objective, basis: Basis, start: Step | None = None) -> Work[Step]:
    run, (gap, rows) = Newton(objective, basis, start), plan(objective, basis)
    while basis.within and run.gain > 0.2 and len(run.costs) <= 5:
        yield from run.step_within(basis.within, rows)
        yield Step(run.theta, run.scores, run.costs, 0.1)

    gains: list[float] = []
    left, done = math.inf, 0.1  # `left` is the gap, as judged
    while left > gap and len(gains) < MAX_STEPS and not endless(run):
        eager = gap == FINE_GAP and (run.gain > 0.01 or objective.lam == 0)
        if eager or run.stale():
            yield from remeasure(run, rows)
        yield from run.step()
        gains.append(max(run.gain, run.promise, 1e-300))
        left = gap_left(run, gains)
        # Neither rough numbers nor an old curvature have the last word.
        old = left <= gap and run.basis.rest is not None and run.aged()
        if old or (run.rough and (left <= gap or run.misled)):
            run.rough = None
            yield from remeasure(run, rows) if old else run.settle()
            left = gap_left(run, gains)
        if run.basis is not basis:  # slow going is a sign of long valleys
            gap = CLOSE_GAP
        done = max(done, min(1, math.log(left) / math.log(gap)))
        yield Step(run.theta, run.scores, run.costs, done)
    if run.drifted:
        yield from run.settle()

    # Where only part of the data is separable, the cost settles while some scores keep growing.
    growing = left <= gap == FINE_GAP and np.abs(run.moved).max() > 0.3
    note = Message("not_converged", steps=len(run.costs) - 1) if left > GAP else None
    if objective.lam == 0 and (separated(run) or growing):
        note = Message("no_optimum")
    return Step(run.theta, run.scores, run.costs, 1, note)


def plan(objective: Objective, basis: Basis) -> tuple[float, int]:
    """The gap to reach, and the rows to measure the curvature on. Few columns make both cheap."""
    m, k = objective.Y.shape
    if basis.rest is not None:
        # Among few rows one outlier can fool the judgement, and a wider margin costs little.
        return GAP * min(1, m / 4000), max(500, m // 30)
    # Without a penalty the cost may fall for ever, ever more slowly; only a fine gap can tell.
    if objective.X.size * k <= 300_000 or objective.lam == 0:
        return FINE_GAP, m
    return CLOSE_GAP, max(2000, m // 10)


def remeasure(run: Newton, rows: int) -> Work[None]:
    """The curvature. Slow going calls for more rows and, if affordable, every direction."""
    (m, n), k, steps = run.objective.X.shape, len(run.theta), len(run.costs)
    # By then the steps so far have cost about as much as the whole curvature would.
    if run.basis.rest is not None and steps > 60 + k * n * n / 3000 and m * n < 1e7:
        run.basis = yield from run.basis.whole(run.objective.X)
        run.rough, run.lessons = None, []
    more = max(rows, 10 * n) if run.basis.rest is None else rows * min(1 + steps // 40, 4)
    yield from run.measure(more)


def gap_left(run: Newton, gains: list[float]) -> float:
    """The gains still to come, if they go on shrinking as they have, or else what may be hiding."""
    to_come = max(extrapolated(gains, span) for span in (1, 1 + len(gains) // 5))
    if run.objective.model == "softmax" and FINE_GAP < to_come <= GAP:
        to_come *= (1 + len(gains) / 20) / max(weakest_link(run.p), 1e-4)
    whole = run.basis.rest is None
    if to_come > GAP or (whole and run.objective.lam == 0):
        return to_come
    # Gains also pause before a step finds a long, flat valley, so they must shrink to rounding
    # noise unless the penalty rules one out.
    hidden = min(1e14 * to_come, run.most_to_gain())
    return to_come if whole and hidden < GAP else max(to_come, hidden)


def extrapolated(gains: list[float], span: int) -> float:
    """The sum of a geometric series that goes on from the last two spans of steps."""
    last, before = sum(gains[-span:]), sum(gains[-2 * span : -span])
    rate = min(max(0.35**span, last / before), 0.95) if before else 0.8
    return last * rate / (1 - rate)


def endless(run: Newton) -> bool:
    """Whether a run without a penalty has gone as far as is worth going."""
    if run.objective.lam > 0:
        return False
    spent = len(run.costs) if run.basis.rest is not None else 0
    return run.costs[-1] < NEGLIGIBLE_COST or spent > (150 if separated(run) else 600)


def separated(run: Newton) -> bool:
    """Whether a classifier gets every row right. Then larger weights always lower the loss."""
    scores, Y = run.scores, run.objective.Y
    if run.objective.model == "softmax":
        return bool(np.all(scores.argmax(axis=1) == Y.argmax(axis=1)))
    return bool(np.all((scores > 0) == (Y == 1), axis=0).any())
