"""The two searches inside a Newton step: which way to go, and how far."""

import numpy as np

from .arrays import Array
from .curvature import Curvature, RoughInverse, ratio
from .objectives import Objective, without_bias
from .work import Work

MAX_ROUNDS = 100


def dot(objective: Objective, a: Array, b: Array) -> Array:
    """One number for softmax. Sigmoid's classifiers are separate problems, so each has its own."""
    dots = np.einsum("ij,ij->i", a, b)[:, None]
    return dots.sum(keepdims=True) if objective.model == "softmax" else dots


def most_to_gain(objective: Objective, gradient: Array, mean: Array) -> float:
    """The penalty alone curves the cost by λ/m, so the weights' slope g hides at most g²m/2λ."""
    slope = gradient[:, 1:] - gradient[:, :1] * mean
    return float(np.sum(slope**2)) * len(objective.Y) / (2 * objective.lam + 1e-200)


def conjugate_gradients(
    H: Curvature, inverse: RoughInverse, gradient: Array, accuracy: float, slight: float
) -> Work[tuple[Array, int]]:
    """Solve H · d = −gradient, until more rounds would add little. Returns d and the rounds.

    A gain below `slight` may end the whole run, so it must be borne out: by a bound on what
    the residual can still hide, or else by a far closer solution.
    """
    objective = H.objective
    solution, residual = np.zeros_like(gradient), -gradient
    direction = inverse.times(residual)
    size, gained = dot(objective, residual, direction), 0.0
    for rounds in range(1, MAX_ROUNDS + 1):
        bent = H.times(direction)
        length = ratio(size, dot(objective, direction, bent))
        solution, residual = solution + length * direction, residual - length * bent
        gained += np.sum(length * size) / 2
        guess = inverse.times(residual)
        last, size = size, dot(objective, residual, guess)
        yield None
        trusted = gained > slight or most_to_gain(objective, residual, H.basis.mean) <= slight
        to_come = rounds * np.sum(np.maximum(length, 0.5) * size) / 2
        if to_come <= gained * (accuracy if trusted else accuracy / 300):
            break
        direction = guess + ratio(size, last) * direction
    return solution, rounds


def step_length(
    objective: Objective,
    theta: Array,
    scores: Array,
    way: Array,
    moved: Array,
    slopes: Array,
    overshoot: float,
) -> tuple[Array, Array]:
    """How far to go along `way`, which adds `moved` to the scores, and the probabilities there.

    The cost is convex, so its slope only rises along the way: find where that is nearly flat.
    With no `overshoot` the slope there must still point down, so the cost is sure to have fallen.
    """
    first = dot(objective, slopes, np.ones_like(slopes))
    low, low_slope = np.zeros_like(first), first
    high, high_slope = np.full_like(first, np.inf), np.zeros_like(first)
    length = np.where(first < 0, 1.0, 0.0)
    for _ in range(60):
        p = objective.probabilities(scores + length.T * moved)
        from_penalty = objective.lam * dot(objective, theta + length * way, without_bias(way))
        slope = (dot(objective, (p - objective.Y).T, moved.T) + from_penalty) / len(p)
        flat = (0.3 * first <= slope) & (slope <= -overshoot * first)
        flat |= (first >= 0) | (np.abs(length * slope) < 1e-17)
        if flat.all():
            return length, p
        low, low_slope, high, high_slope = np.where(
            slope < 0, [length, slope, high, high_slope], [low, low_slope, length, slope]
        )
        between = low + (high - low) * ratio(-low_slope, high_slope - low_slope).clip(0.1, 0.9)
        length = np.where(flat, length, np.where(np.isinf(high), 2 * length, between))
    return low, objective.probabilities(scores + low.T * moved)
