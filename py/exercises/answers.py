"""The right answers: the core's own, in the course's layout."""

import numpy as np

from logitlab import descent
from logitlab.arrays import Array
from logitlab.objectives import Objective, linear_scores
from logitlab.work import finish


def binary(X: Array, y: Array, lam: float) -> Objective:
    return Objective("sigmoid", X[:, 1:], y[:, None], lam)


def scores(theta: Array, X: Array) -> Array:
    return linear_scores(X[:, 1:], np.atleast_2d(theta))


def cost(theta: Array, X: Array, y: Array, lam: float = 0) -> float:
    return binary(X, y, lam).cost(theta[None], scores(theta, X))


def gradient(theta: Array, X: Array, y: Array, lam: float = 0) -> Array:
    objective = binary(X, y, lam)
    return objective.gradient(theta[None], objective.probabilities(scores(theta, X)))[0]


def slopes(theta: Array, X: Array, y: Array, lam: float = 0) -> Array:
    """The gradient by finite differences: (J(θ + ε) − J(θ − ε)) / 2ε, one θⱼ at a time."""
    nudges = 1e-5 * np.eye(len(theta))
    return (
        np.array([cost(theta + e, X, y, lam) - cost(theta - e, X, y, lam) for e in nudges]) / 2e-5
    )


def gradient_descent(
    theta: Array, X: Array, y: Array, lam: float, alpha: float, steps: int
) -> Array:
    for _ in range(steps):
        theta = theta - alpha * gradient(theta, X, y, lam)
    return theta


def one_vs_all(X: Array, y: Array, k: int, lam: float, alpha: float, steps: int) -> Array:
    objective = Objective("sigmoid", X[:, 1:], np.eye(k)[y], lam)
    return finish(descent.gradient_descent(objective, alpha, steps)).theta


def predict(theta: Array, X: Array) -> Array:
    return (scores(theta, X)[:, 0] >= 0).astype(int)


def predict_class(all_theta: Array, X: Array) -> Array:
    return scores(all_theta, X).argmax(axis=1)


def accuracy(all_theta: Array, X: Array, y: Array) -> float:
    return float(np.mean(predict_class(all_theta, X) == y))


def softmax_cost(all_theta: Array, X: Array, y: Array) -> float:
    objective = Objective("softmax", X[:, 1:], np.eye(len(all_theta))[y], 0)
    return objective.cost(all_theta, scores(all_theta, X))
