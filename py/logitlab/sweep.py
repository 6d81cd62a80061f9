"""Many fits of one problem, each marked on validation rows. The test rows are never looked at."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array
from .dataset import Examples
from .errors import Message
from .metrics import mark
from .model import Model
from .objectives import LOSSES, PROBABILITIES, Objective, linear_scores
from .settings import Settings
from .training import Prepared, solve, targets
from .work import Step, Work

# The strongest first: that problem is the easiest, and each answer shows the way to the next.
LAMBDAS = (1000, 300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001)
REMEMBERED = 4  # answers from which the next one is guessed


@dataclass(frozen=True)
class Score:
    accuracy: float
    loss: float  # the mean, without the penalty


@dataclass(frozen=True, eq=False)
class Point:
    """One fit. Its cost J is `train.loss + penalty`."""

    model: Model
    train: Score
    validation: Score
    penalty: float
    note: Message | None

    @property
    def lam(self) -> float:
        return self.model.settings.lam


def sweep(
    prepared: Prepared, settings: Settings, validation: Examples, lambdas: Sequence[float] = LAMBDAS
) -> Generator[Point | None, None, list[Point]]:
    """The optimum at each positive λ, whatever solver the settings name, yielded when ready."""
    validation = yield from quietly(measured(prepared, validation))
    points: list[Point] = []
    path: dict[float, Step] = {}
    for lam in lambdas:
        asked = replace(settings, lam=lam, solver="auto")
        start = guess(prepared.objective(asked), path)
        path[lam] = yield from quietly(solve(prepared, asked, start))
        points.append(judge(prepared, asked, path[lam], validation))
        path = dict(list(path.items())[-REMEMBERED:])
        yield points[-1]
    return points


def best(points: Sequence[Point]) -> Point:
    """The most accurate on the validation rows; among equals, the one with the least loss."""
    return max(points, key=lambda point: (point.validation.accuracy, -point.validation.loss))


def guess(objective: Objective, path: dict[float, Step]) -> Step | None:
    """Where to start. The optimum moves smoothly with log λ, so carry its path on.

    Scores are linear in θ, so they are carried on too, and a guess costs no pass over the data.
    """
    known = list(path.items())
    guesses = [extrapolate(dict(known[first:]), objective.lam) for first in range(len(known))]
    return min(guesses, key=lambda step: objective.cost(step.theta, step.scores), default=None)


def extrapolate(path: dict[float, Step], lam: float) -> Step:
    """The value at `lam` of Lagrange's polynomial in log λ through the path."""
    theta, scores = np.zeros(1), np.zeros(1)
    for at, step in path.items():
        share = math.prod(math.log(lam / x) / math.log(at / x) for x in path if x != at)
        theta, scores = theta + share * step.theta, scores + share * step.scores
    return Step(theta, scores, [], 0)


def measured(prepared: Prepared, examples: Examples) -> Work[Examples]:
    """The examples as rows of features, made by the training rows' recipe."""
    return Examples((yield from prepared.features.apply(examples.X)), examples.y)


def judge(prepared: Prepared, settings: Settings, last: Step, validation: Examples) -> Point:
    """`validation` is already measured."""
    model = prepared.model(settings, last.theta)
    return Point(
        model,
        score(model, last.scores, prepared.dataset.train.y),
        score(model, linear_scores(validation.X, model.theta), validation.y),
        prepared.objective(settings).penalty(model.theta),
        last.note,
    )


def score(model: Model, scores: Array, y: Array) -> Score:
    """A label that the model never met is a wrong answer, but it has no loss to count."""
    name, known = str(model.settings.model), np.isin(y, model.classes)
    Y = targets(y[known], model.classes, name)
    z = scores if known.all() else scores[known]
    loss = LOSSES[name](z, Y, PROBABILITIES[name](z)) / max(1, len(Y))
    return Score(mark(model, scores, y).accuracy, loss)


def quietly[T](work: Generator[object, None, T]) -> Generator[None, None, T]:
    """The same work with the same pauses, but reporting nothing."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
        yield None
