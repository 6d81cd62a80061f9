"""A trained model: everything needed to go from an example to an answer."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .dataset import Column
from .features import Features
from .objectives import PROBABILITIES, linear_scores
from .settings import Settings


@dataclass(frozen=True, eq=False)
class Model:
    settings: Settings
    features: Features
    classes: Array
    theta: Array  # (k, 1 + n), bias first; one row alone for sigmoid on two classes
    columns: tuple[Column, ...] = ()

    def scores(self, X: Array) -> Array:
        return linear_scores(self.features(X), self.theta)

    def probabilities(self, scores: Array) -> Array:
        """(m, classes). One-vs-all asks k separate questions, so its rows need not add up to 1."""
        p = PROBABILITIES[str(self.settings.model)](scores)
        return np.column_stack([1 - p, p]) if len(self.theta) == 1 else p

    def choose(self, scores: Array) -> Array:
        """Each row's answer, as a position in `classes`."""
        if len(self.classes) == 2:
            return (self.probabilities(scores)[:, 1] >= self.settings.threshold).astype(int)
        return scores.argmax(axis=1)

    def predict(self, X: Array) -> Array:
        return self.classes[self.choose(self.scores(X))]
