"""Batch gradient descent, as the course does it."""

import numpy as np

from .errors import LabError, Message
from .objectives import Objective, linear_scores
from .work import Step, Work

# A good run may overshoot at first, so a cost above the starting one counts only from here on.
SETTLING_STEPS = 50


def gradient_descent(objective: Objective, alpha: float, steps: int) -> Work[Step]:
    """From θ = 0, repeat θ := θ − α · ∂J/∂θ."""
    theta = np.zeros((objective.Y.shape[1], 1 + objective.X.shape[1]))
    scores = linear_scores(objective.X, theta)
    costs = [objective.cost(theta, scores)]

    for step in range(1, steps + 1):
        with np.errstate(over="ignore", invalid="ignore"):  # divergence is reported below
            theta = theta - alpha * objective.gradient(theta, objective.probabilities(scores))
            scores = linear_scores(objective.X, theta)
            costs.append(objective.cost(theta, scores))

        climbed = step >= min(steps, SETTLING_STEPS) and costs[-1] > costs[0] * (1 + 1e-9)
        if climbed or not np.isfinite(costs[-1]):
            raise divergence(objective, alpha, step)
        yield Step(theta, scores, costs, step / steps)

    bouncing = np.any(np.diff(costs[SETTLING_STEPS:][-10:]) > 1e-9 * costs[0])
    return Step(theta, scores, costs, 1, Message("bouncing", alpha=alpha) if bouncing else None)


def divergence(objective: Objective, alpha: float, step: int) -> LabError:
    """Each step multiplies the weights by 1 − αλ/m. Below zero, that alone flips their sign."""
    m = len(objective.Y)
    factor = 1 - alpha * objective.lam / m
    if factor < 0:
        safe = m / objective.lam / 2
        return LabError("diverged_lambda", step=step, factor=round(factor, 2), alpha=safe)
    return LabError("diverged_alpha", step=step, alpha=alpha, smaller=alpha / 10)
