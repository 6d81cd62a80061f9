"""The exercises in their order: the functions that each asks for, and how they are judged."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitlab.arrays import Array
from logitlab.objectives import sigmoid, softmax

from . import answers, mistakes
from .inputs import EXTREME, FIXED, Case


@dataclass(frozen=True)
class Function:
    name: str
    parameters: str
    right: Callable[..., Any]
    wrong: mistakes.Mistakes
    classes: bool = False  # whether y holds classes, not just 0 and 1
    second_opinion: Callable[..., Any] | None = None
    also: tuple[Case, ...] = ()  # inputs that only this function needs
    extreme: str = ""  # the hint for going wrong on EXTREME, which does not fail the check
    may_change: str = ""  # a parameter that is commonly, and harmlessly, updated in place

    def arguments(self, case: Case) -> Case:
        case = case | {"y": case["labels"]} if self.classes else case
        return {name: case[name] for name in self.parameters.split()}


def picture(row: Array) -> Array:
    return row.reshape(round(len(row) ** 0.5), -1).T


def accuracy(all_theta: Array, X: Array, y: Array, X_test: Array, y_test: Array) -> float:
    return answers.accuracy(all_theta, X_test, y_test)


ON_THE_BOUNDARY = FIXED | {"theta": np.array([-1.0, 0.0, 1.0])}
HUGE_SCORES = FIXED | {"Z": EXTREME["Z"]}

EXERCISES: dict[str, list[Function]] = {
    "sigmoid": [Function("sigmoid", "z", sigmoid, mistakes.of_sigmoid, extreme="overflow")],
    "cost": [Function("cost", "theta X y", answers.cost, mistakes.of_cost, extreme="log_zero")],
    "gradient": [
        Function(
            "gradient",
            "theta X y",
            answers.gradient,
            mistakes.of_gradient,
            second_opinion=answers.slopes,
        ),
    ],
    "regularisation": [
        Function("regularised_cost", "theta X y lam", answers.cost, mistakes.of_regularised_cost),
        Function(
            "regularised_gradient",
            "theta X y lam",
            answers.gradient,
            mistakes.of_regularised_gradient,
            second_opinion=answers.slopes,
        ),
    ],
    "descent": [
        Function(
            "gradient_descent",
            "theta X y lam alpha steps",
            answers.gradient_descent,
            mistakes.of_descent,
            may_change="theta",
        ),
    ],
    "one-vs-all": [
        Function(
            "one_vs_all",
            "X y k lam alpha steps",
            answers.one_vs_all,
            mistakes.of_one_vs_all,
            classes=True,
        ),
    ],
    "predict": [
        Function(
            "predict", "theta X", answers.predict, mistakes.of_predict, also=(ON_THE_BOUNDARY,)
        ),
        Function("predict_class", "all_theta X", answers.predict_class, mistakes.of_predict_class),
    ],
    "accuracy": [
        Function(
            "accuracy", "all_theta X y X_test y_test", accuracy, mistakes.of_accuracy, classes=True
        ),
    ],
    "picture": [Function("picture", "row", picture, mistakes.of_picture)],
    "softmax": [
        Function("softmax", "Z", softmax, mistakes.of_softmax, also=(HUGE_SCORES,), may_change="Z"),
        Function(
            "softmax_cost",
            "all_theta X y",
            answers.softmax_cost,
            mistakes.of_softmax_cost,
            classes=True,
            extreme="log_zero",
        ),
    ],
}
