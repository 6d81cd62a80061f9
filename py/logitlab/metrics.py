"""How well a model's answers match the labels."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .model import Model


@dataclass(frozen=True, eq=False)
class Marks:
    rows: int
    confusion: Array  # [true class, answered class] -> count

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.rows)

    @property
    def recall(self) -> list[float | None]:
        """The accuracy on each class: of its examples, the share answered right."""
        return self.right_among(self.confusion.sum(axis=1))

    @property
    def precision(self) -> list[float | None]:
        """Of the examples given each class as the answer, the share that belong to it."""
        return self.right_among(self.confusion.sum(axis=0))

    def right_among(self, totals: Array) -> list[float | None]:
        pairs = zip(self.confusion.diagonal().tolist(), totals.tolist(), strict=True)
        return [right / total if total else None for right, total in pairs]


def mark(model: Model, scores: Array, y: Array) -> Marks:
    """A label that the model never met counts as a wrong answer, outside the matrix."""
    k = len(model.classes)
    truth = np.searchsorted(model.classes, y).clip(max=k - 1)
    known = model.classes[truth] == y
    cells = (truth * k + model.choose(scores))[known]
    return Marks(len(y), np.bincount(cells, minlength=k * k).reshape(k, k))
