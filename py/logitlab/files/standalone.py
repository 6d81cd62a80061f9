"""A Logit Lab run, repeated with numpy alone. Its settings and its data are at the very end."""

from collections.abc import Callable
from io import BytesIO
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Objective = Callable[[Array], tuple[float, Array]]


def polynomial(X: Array, degree: int) -> Array:
    powers = range(1, degree + 1)
    terms = [t for p in powers for t in combinations_with_replacement(range(X.shape[1]), p)]
    return np.column_stack([X[:, term].prod(axis=1) for term in terms])


def objective(X: Array, Y: Array, model: str, lam: float) -> Objective:
    def cost_and_gradient(theta: Array) -> tuple[float, Array]:
        Z = X @ theta.T
        softmax = model == "softmax"
        log_total = np.logaddexp.reduce(Z, axis=1, keepdims=True) if softmax else np.logaddexp(0, Z)
        weights = theta * (np.arange(theta.shape[1]) > 0)  # the bias is not penalised
        cost = log_total.sum() - (Y * Z).sum() + lam / 2 * (weights**2).sum()
        return cost / len(X), ((np.exp(Z - log_total) - Y).T @ X + lam * weights) / len(X)

    return cost_and_gradient


def minimise(J: Objective, theta: Array, metric: Array) -> Array:
    """L-BFGS: the gradient, bent by `metric` and by what the last steps showed of the curvature."""
    cost, gradient = J(theta)
    history: list[tuple[Array, Array]] = []
    for _ in range(5000):
        step, shares = -gradient, []
        for s, y in reversed(history):
            shares.append(np.vdot(s, step) / np.vdot(s, y))
            step = step - shares[-1] * y
        step = step @ metric
        if history:
            s, y = history[-1]
            step *= np.vdot(s, y) / np.vdot(y, y @ metric)
        for s, y in history:
            step += (shares.pop() - np.vdot(y, step) / np.vdot(s, y)) * s
        while (new := J(theta + step))[0] > cost + 1e-4 * np.vdot(gradient, step):
            step /= 2
        if cost - new[0] < 1e-12:
            break
        history = [*history[-30:], (step, new[1] - gradient)]
        theta, (cost, gradient) = theta + step, new
    return theta


def run(settings: dict[str, Any], packed: bytes) -> Array:
    data = np.load(BytesIO(packed))  # categories are encoded and gaps filled already
    classes, y = data["classes"], data["y"]  # y holds positions in classes
    X = polynomial(data["X"].astype(float), settings["degree"])
    train = np.arange(len(X)) < data["train_rows"]  # the rest are for testing
    if settings["scale"] == "standard":
        deviation = np.where(np.ptp(X[train], axis=0) == 0, 1, X[train].std(axis=0))
        X = (X - X[train].mean(axis=0)) / deviation
    X = np.column_stack([np.ones(len(X)), X])
    Y = np.eye(len(classes))[y[train]]
    if settings["model"] == "sigmoid" and len(classes) == 2:
        Y = Y[:, 1:]

    J = objective(X[train], Y, settings["model"], settings["lambda"])
    theta = np.zeros((Y.shape[1], X.shape[1]))
    if settings["solver"] == "gd":
        for _ in range(settings["steps"]):
            theta -= settings["alpha"] * J(theta)[1]
    else:
        curvature = X[train].T @ X[train] / 10 + (settings["lambda"] + 1e-6) * np.eye(X.shape[1])
        theta = minimise(J, theta, np.linalg.inv(curvature / train.sum()))

    Z = X @ theta.T
    answers = Z.argmax(axis=1)
    if len(classes) == 2:
        margin = Z[:, 0] if len(theta) == 1 else Z[:, 1] - Z[:, 0]
        answers = np.exp(-np.logaddexp(0, -margin)) >= settings["threshold"]
    print("classes", ascii(classes.tolist()))
    print("cost", J(theta)[0])
    for name, rows in (("train", train), ("test", ~train)):
        if rows.any():
            print(name, "accuracy", np.mean(answers[rows] == y[rows]))
    return theta
