"""Weights as plain numbers: theta.txt going out, and a student's own coming in."""

from dataclasses import dataclass, replace
from math import isqrt
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Array
from ..digits import SIDE, STORED_SIDE, stored
from ..errors import LabError, Message
from ..features import Features
from ..metrics import Marks, mark
from ..model import Model
from ..objectives import linear_scores
from ..settings import resolve
from ..work import Work

if TYPE_CHECKING:  # writing theta.txt should not load the readers
    from .cells import Table

DIGITS = np.arange(10)
LEAST_ACCURACY = 0.4  # a wrong layout gets a tenth or two right


@dataclass(frozen=True, eq=False)
class Fit:
    """Someone's weights as a model, the layout that they were in, and their marks."""

    model: Model
    layout: Message
    marks: Marks  # on the course's 5,000 digits


def theta_text(model: Model) -> str:
    """A line for each class: the bias, then the weights, comma-separated at full precision.

    A digit model's scaling is folded in, so that its lines always apply to a picture's plain
    pixels (or edges). A table's θ stays as it was learnt, which is how the course states it.
    """
    theta = model.theta if model.features.source == "columns" else unscaled_theta(model)
    return "".join(",".join(map(repr, row)) + "\n" for row in theta.tolist())


def unscaled_theta(model: Model) -> Array:
    """The same scores from unstandardised features: θ·(x − μ)/σ = (θ/σ)·x − (θ/σ)·μ."""
    mean, deviation = model.features.mean, model.features.deviation
    if mean is None or deviation is None:
        return model.theta
    weights = model.theta[:, 1:] / deviation
    return np.column_stack([model.theta[:, 0] - weights @ mean, weights])


def weights_in(table: Table) -> Array | None:
    """The table's numbers, if they are a row or a column for each digit and hold no labels."""
    columns = table.trimmed()
    by_row = len(table) == 10 and len(columns) > 50
    by_column = len(columns) == 10 and len(table) - 1 in (SIDE**2, STORED_SIDE**2)
    if table.label or not (by_row or by_column) or any(cells.words for cells in columns):
        return None
    # Whole numbers that vary are labels, unless they are too large to have a fraction.
    if any(cells.whole and 0 < np.ptp(cells.numbers) < 1e12 for cells in columns):
        return None
    return np.column_stack([cells.numbers for cells in columns])


def fit_weights(weights: Array) -> Work[Fit]:
    """Try each layout on the course's digits, and keep the one that reads them best."""
    theta = weights.T if weights.shape[1] == 10 else weights
    features = features_for(theta)
    if not np.isfinite(theta).all():
        raise LabError("weights_not_finite")
    # Softmax's weights add up to zero over the classes. One-vs-all's do not.
    is_softmax = np.abs(theta.sum(axis=0)).max() <= 1e-2 * np.abs(theta).max()
    name = "softmax" if is_softmax else "sigmoid"
    named = {"data": "course", "features": features.source, "model": name, "scale": "none"}
    model = Model(resolve(named, "digits"), features, DIGITS, theta)
    digits = stored("course")
    X = yield from features.apply(digits.X)

    pictures = {"upright": theta}
    if features.source == "pixels":
        turned = np.arange(SIDE**2).reshape(SIDE, SIDE).T.ravel()
        pictures["columns"] = theta[:, [0, *(1 + turned)]]
    fits = []
    for way, rows in pictures.items():
        scores = linear_scores(X, rows)
        for order, shift in (("0–9", 0), ("1–9, 0", 1)):
            marks = mark(model, np.roll(scores, shift, axis=1), digits.y)
            layout = Message(f"weights_{way}", order=order, percent=round(100 * marks.accuracy, 2))
            fits.append(Fit(replace(model, theta=np.roll(rows, shift, axis=0)), layout, marks))
        yield None
    best = max(fits, key=lambda fit: fit.marks.accuracy)
    if best.marks.accuracy < LEAST_ACCURACY:
        raise LabError("weights_no_fit", percent=best.layout.values["percent"])
    return best


def features_for(theta: Array) -> Features:
    count = theta.shape[1] - 1
    if len(theta) == 10 and theta.dtype.kind != "U":
        for source in ("pixels", "edges"):
            features = Features(source, SIDE**2)
            if features(np.zeros((1, SIDE**2))).shape[1] == count:
                return features
        if isqrt(count) ** 2 == count:
            raise LabError("weights_other_size", side=isqrt(count))
    raise LabError("weights_shape", rows=len(theta), columns=theta.shape[1])
