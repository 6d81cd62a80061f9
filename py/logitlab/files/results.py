"""What explains a model trained on a table: its weights by name, and the score to beat."""

import numpy as np

from ..dataset import Dataset
from ..features import term_names
from ..model import Model
from .spelling import number_text


def class_names(model: Model) -> list[str]:
    return [number_text(c) if isinstance(c, float) else str(c) for c in model.classes.tolist()]


def baseline(dataset: Dataset) -> tuple[float, float | None]:
    """Training and test accuracy of always answering the commonest training class."""
    classes, counts = np.unique(dataset.train.y, return_counts=True)
    test = float(np.mean(dataset.test.y == classes[counts.argmax()])) if dataset.test else None
    return float(counts.max() / counts.sum()), test


def coefficients(model: Model) -> list[tuple[str, list[float]]]:
    """Each feature's name and its weight in each row of θ. The bias, θ[:, 0], is not among them."""
    names = [name for column in model.columns for name in column.feature_names]
    names = names or [f"x{i + 1}" for i in range(model.features.inputs)]
    terms = term_names(names, model.features.degree)
    return list(zip(terms, model.theta[:, 1:].T.tolist(), strict=True))
