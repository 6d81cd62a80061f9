"""Batch gradient descent, as the course does it."""

import numpy as np

from .errors import LabError, Message
from .objectives import Objective
from .passes import gradient_of, scores_of
from .work import Step, Work

# A good run may overshoot at first, so a cost above the starting one counts only from here on.
SETTLING_STEPS = 50


def gradient_descent(objective: Objective, alpha: float, steps: int) -> Work[Step]:
    """From θ = 0, repeat θ := θ − α · ∂J/∂θ."""
    theta = np.zeros((objective.Y.shape[1], 1 + objective.X.shape[1]))
    scores = np.zeros_like(objective.Y)
    p = objective.probabilities(scores)
    costs = [objective.cost(theta, scores, p)]

    for step in range(1, steps + 1):
        gradient = yield from gradient_of(objective, theta, p)
        theta = theta - alpha * gradient
        scores = yield from scores_of(objective.X, theta)
        with np.errstate(over="ignore", invalid="ignore"):  # divergence is reported below
            p = objective.probabilities(scores)
            costs.append(objective.cost(theta, scores, p))

        climbed = step >= min(steps, SETTLING_STEPS) and costs[-1] > costs[0] * (1 + 1e-9)
        if climbed or not np.isfinite(costs[-1]):
            raise divergence(objective, alpha, step)
        yield Step(theta, scores, costs, step / steps)

    return Step(theta, scores, costs, 1, warning(objective, alpha, costs))


def shrinkage(objective: Objective, alpha: float) -> tuple[float, float]:
    """Each step multiplies the weights by 1 − αλ/m. Below zero, that alone flips their sign.

    Gives that factor, and the α that would make it ½.
    """
    pull = objective.lam / len(objective.Y)
    return 1 - alpha * pull, 0.5 / pull if pull else alpha


def divergence(objective: Objective, alpha: float, step: int) -> LabError:
    factor, safe = shrinkage(objective, alpha)
    if factor < 0:
        return LabError("diverged_lambda", step=step, factor=round(factor, 2), alpha=safe)
    return LabError("diverged_alpha", step=step, alpha=alpha, smaller=alpha / 10)


def warning(objective: Objective, alpha: float, costs: list[float]) -> Message | None:
    """For a run that got to its end, but came close to diverging."""
    factor, safe = shrinkage(objective, alpha)
    if factor < -0.5:
        return Message("zigzag_lambda", factor=round(factor, 2), alpha=safe)
    bouncing = np.any(np.diff(costs[SETTLING_STEPS:][-10:]) > 1e-9 * costs[0])
    return Message("bouncing", alpha=alpha) if bouncing else None
