"""A user's own digit model, on the pad."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from logitlab.dataset import Examples, stratified_order
from logitlab.digits import stored
from logitlab.explain import class_weights
from logitlab.files.weights import DIGITS
from logitlab.metrics import mark
from logitlab.model import Model
from logitlab.objectives import linear_scores
from logitlab.sweep import quietly, score
from logitlab.training import Run
from logitlab.work import Step, Work

from .. import Data, digits
from .desk import Fitting

SAMPLES = 100
NEVER = -1e4  # the bias of a digit that the model has not met


def samples(examples: Examples) -> Data:
    chosen = examples.take(stratified_order(examples.y, 0)[:SAMPLES])
    return {"samples": {"pictures": list(chosen.X), "labels": chosen.y}}


def hand_over(model: Model, fitting: Fitting | None) -> Generator[None, None, Data]:
    """If the model reads digits, the pad takes it."""
    if model.features.source == "columns" or not set(model.classes.tolist()) <= set(range(10)):
        return {}
    if fitting and len(model.classes) == len(DIGITS):
        return {"pad": digits.adopt(fitting.run, 0)}
    return {"pad": digits.adopt((yield from quietly(examine(with_all_digits(model)))), 0)}


def with_all_digits(model: Model) -> Model:
    """The pad shows ten probabilities, even if the file held only zeros and ones."""
    theta = np.zeros((len(DIGITS), model.theta.shape[1]))
    theta[:, 0] = NEVER
    theta[model.classes.astype(int)] = class_weights(model)
    return replace(model, classes=DIGITS, theta=theta)


def examine(model: Model) -> Work[Run]:
    """The model's marks on the course's digits and on MNIST's test digits."""
    course, test = stored("course"), stored("test")
    scores = linear_scores((yield from model.features.apply(course.X)), model.theta)
    test_scores = linear_scores((yield from model.features.apply(test.X)), model.theta)
    last = Step(model.theta, scores, [score(model, scores, course.y).loss], 1)
    return Run(model, last, mark(model, scores, course.y), mark(model, test_scores, test.y))
