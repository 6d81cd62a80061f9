"""The two searches inside a step of the fast solver: which way to go, and how far."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .curvature import RoughInverse
from .objectives import Objective, without_bias
from .work import Work

# A move of θ, the gradient's change, and 1 / their product.
type Lesson = tuple[Array, Array, Array]


def dot(objective: Objective, a: Array, b: Array) -> Array:
    """One number for softmax. Sigmoid's classifiers are separate problems, so each has its own."""
    dots = np.einsum("ij,ij->i", a, b)[:, None]
    return dots.sum(keepdims=True) if objective.model == "softmax" else dots


def ratio(top: Array | float, bottom: Array) -> Array:
    """top / bottom, and 0 where the bottom has vanished."""
    return top / np.where(bottom > 1e-300, bottom, np.inf)


def lesson(objective: Objective, move: Array, change: Array) -> Lesson:
    return move, change, ratio(1, dot(objective, move, change))


def way_down(
    objective: Objective, inverse: RoughInverse, lessons: list[Lesson], gradient: Array
) -> Array:
    """−H⁻¹ · gradient, with the rough inverse corrected to agree with the lessons (L-BFGS)."""
    way, shares = -gradient, []
    for move, change, scale in reversed(lessons):
        shares.append(scale * dot(objective, move, way))
        way -= shares[-1] * change
    way = inverse.times(way)
    for move, change, scale in lessons:
        way += (shares.pop() - scale * dot(objective, change, way)) * move
    # Adding one vector to every softmax row changes no probability, so keep their sum at 0.
    return way - way.mean(axis=0) if objective.model == "softmax" else way


@dataclass(frozen=True, eq=False)
class Line:
    """The points θ + length · way, whose scores are scores + length · moved."""

    objective: Objective
    theta: Array
    scores: Array
    way: Array
    moved: Array

    def probabilities(self, length: Array) -> Array:
        return self.objective.probabilities(self.scores + length.T * self.moved)

    def slope(self, length: Array, p: Array) -> Array:
        objective, theta = self.objective, self.theta + length * self.way
        from_penalty = objective.lam * dot(objective, theta, without_bias(self.way))
        return (dot(objective, (p - objective.Y).T, self.moved.T) + from_penalty) / len(p)

    def search(
        self, first: Array, length: Array, overshoot: float
    ) -> Work[tuple[Array, Array, Array]]:
        """A good length, the probabilities there, and a guess at the best length.

        The cost is convex, so its slope only rises from `first`: find where that is nearly flat.
        With no `overshoot` the slope there must still point down, so the cost is sure to fall.
        """
        low, low_slope = np.zeros_like(first), first
        high, high_slope = np.full_like(first, np.inf), np.zeros_like(first)
        length = np.where(first < 0, length, 0.0)
        for _ in range(60):
            p = self.probabilities(length)
            slope = self.slope(length, p)
            yield None
            flat = (0.5 * first <= slope) & (slope <= -overshoot * first)
            flat |= (first >= 0) | (np.abs(length * slope) < 1e-17)
            if flat.all():
                return length, p, length * ratio(-first, slope - first)
            low, low_slope, high, high_slope = np.where(
                slope < 0, [length, slope, high, high_slope], [low, low_slope, length, slope]
            )
            # At most half way: an outlier can make the slope steep at first and level for long.
            between = low + (high - low) * ratio(-low_slope, high_slope - low_slope).clip(0.1, 0.5)
            length = np.where(flat, length, np.where(np.isinf(high), 2 * length, between))
        return low, self.probabilities(low), low
