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


def feature_names(model: Model) -> list[str]:
    """A name for each column of θ after the bias."""
    names = [name for column in model.columns for name in column.feature_names]
    names = names or [f"x{i + 1}" for i in range(model.features.inputs)]
    return term_names(names, model.features.degree)
