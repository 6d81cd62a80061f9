"""Mistakes that learners make, each as the answer that it gives. The page words their names."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from logitlab.arrays import Array
from logitlab.objectives import sigmoid, sigmoid_loss, softmax

from . import answers

Wrong = Iterator[tuple[str, Any]]
type Mistakes = Callable[..., Wrong]  # takes the function's own arguments


def of_sigmoid(z: Array) -> Wrong:
    yield "exponent", sigmoid(-z)
    yield "brackets", 1 + np.exp(-z)


def of_mean(right: Callable[..., Any], theta: Array, X: Array, y: Array) -> Wrong:
    """What goes wrong with any mean over the examples."""
    m = len(y)
    yield "sign", -right(theta, X, y)
    yield "mean", m * right(theta, X, y)
    yield "half", right(theta, X, y) / 2
    yield "first_row", right(theta, X[1:], y[1:])
    yield "first_row", right(theta, X[1:], y[1:]) * (m - 1) / m


def of_cost(theta: Array, X: Array, y: Array) -> Wrong:
    yield from of_mean(answers.cost, theta, X, y)
    m = len(y)
    every_pair = sum(answers.cost(theta, X, np.full(m, label)) for label in y)
    yield "broadcast", every_pair
    yield "broadcast", every_pair / m
    yield "log_base", answers.cost(theta, X, y) / np.log(10)
    yield "log_base", answers.cost(theta, X, y) / np.log(2)


def of_gradient(theta: Array, X: Array, y: Array) -> Wrong:
    yield from of_mean(answers.gradient, theta, X, y)
    yield "no_sigmoid", X.T @ (X @ theta - y) / len(y)
    every_pair = X.T @ (sigmoid(X @ theta)[:, None] - y) / len(y)
    for found in (every_pair, every_pair.sum(axis=1), every_pair.mean(axis=1)):
        yield "broadcast", found


def of_penalty(plain: Any, penalty: Any, bias: Any, m: int) -> Wrong:
    yield "bias", plain + penalty + bias
    yield "no_penalty", plain
    yield "sign", plain - penalty
    yield "mean", plain + penalty * m
    yield "penalty_half", plain + penalty * 2
    yield "penalty_half", plain + penalty / 2


def of_regularised_cost(theta: Array, X: Array, y: Array, lam: float) -> Wrong:
    plain, m = answers.cost(theta, X, y), len(y)
    penalty = answers.cost(theta, X, y, lam) - plain
    yield from of_penalty(plain, penalty, lam / (2 * m) * theta[0] ** 2, m)


def of_regularised_gradient(theta: Array, X: Array, y: Array, lam: float) -> Wrong:
    plain, m = answers.gradient(theta, X, y), len(y)
    penalty = answers.gradient(theta, X, y, lam) - plain
    yield from of_penalty(plain, penalty, lam / m * theta * np.eye(len(theta))[0], m)


def of_descent(theta: Array, X: Array, y: Array, lam: float, alpha: float, steps: int) -> Wrong:
    descend = answers.gradient_descent
    yield "uphill", descend(theta, X, y, lam, -alpha, steps)
    yield "no_alpha", descend(theta, X, y, lam, 1, steps)
    yield "twice_mean", descend(theta, X, y, lam, alpha / len(y), steps)
    yield "no_penalty", descend(theta, X, y, 0, alpha, steps)
    yield "from_zero", descend(0 * theta, X, y, lam, alpha, steps)
    yield "stale", theta - steps * alpha * answers.gradient(theta, X, y, lam)
    for count in (1, steps - 1, steps + 1):
        yield "steps", descend(theta, X, y, lam, alpha, count)


def of_one_vs_all(X: Array, y: Array, k: int, lam: float, alpha: float, steps: int) -> Wrong:
    def rows(targets: list[Array]) -> Array:
        zero = np.zeros(X.shape[1])
        return np.array([answers.gradient_descent(zero, X, t, lam, alpha, steps) for t in targets])

    right = answers.one_vs_all(X, y, k, lam, alpha, steps)
    yield "rows", right.T
    yield "label_ten", np.roll(right, -1, axis=0)
    yield "label_ten", rows([1.0 * (y == c + 1) for c in range(k)])
    yield "raw_labels", rows([1.0 * y]).repeat(k, axis=0)


def of_predict(theta: Array, X: Array) -> Wrong:
    yield "threshold", X @ theta >= 0.5
    yield "probability", sigmoid(X @ theta)
    yield "tie", X @ theta > 0


def of_predict_class(all_theta: Array, X: Array) -> Wrong:
    right = answers.predict_class(all_theta, X)
    yield "label_ten", right + 1
    yield "label_ten", (right + 1) % len(all_theta)
    yield "label_ten", np.where(right == 0, 10, right)
    yield "axis", (X @ all_theta.T).argmax(axis=0)
    yield "axis", (X @ all_theta.T).argmax()


def of_accuracy(all_theta: Array, X: Array, y: Array, X_test: Array, y_test: Array) -> Wrong:
    right = answers.accuracy(all_theta, X_test, y_test)
    yield "training_accuracy", answers.accuracy(all_theta, X, y)
    yield "percent", 100 * right
    yield "mean", len(y_test) * right


def of_picture(row: Array) -> Wrong:
    yield "transposed", row.reshape(round(len(row) ** 0.5), -1)


def of_softmax(Z: Array) -> Wrong:
    for shifted in (Z, Z - Z.max(axis=1, keepdims=True)):
        yield "axis", np.exp(shifted) / np.exp(shifted).sum(axis=0)
        yield "axis", np.exp(shifted) / np.exp(shifted).sum()


def of_softmax_cost(all_theta: Array, X: Array, y: Array) -> Wrong:
    yield from of_mean(answers.softmax_cost, all_theta, X, y)
    Z, Y = X @ all_theta.T, np.eye(len(all_theta))[y]
    p = softmax(Z)
    yield "binary_entropy", -np.sum(Y * np.log(p) + (1 - Y) * np.log(1 - p)) / len(y)
    yield "binary_entropy", sigmoid_loss(Z, Y, sigmoid(Z)) / len(y)
