"""Why this answer: a score is its bias plus one term θⱼxⱼ for each feature, and each has a place.

Values come in one of two shapes. For pixels: (400,), in upright rows. For edges: (200, 4), a row
for each short line: x and y in the 20×20 picture (0 to 20, y downward), its angle in radians from
rightward towards downward, and its value.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .edges import layout, layout_on
from .model import Model
from .objectives import linear_scores


@dataclass(frozen=True, eq=False)
class Case:
    """One class's case: bias + evidence_for + evidence_against = score."""

    bias: float
    evidence_for: float
    evidence_against: float  # zero or less
    score: float
    probability: float
    evidence: Array  # every term, as pixels or as lines on the drawing


@dataclass(frozen=True, eq=False)
class WeightPictures:
    pictures: Array  # one for each class, as pixels or as lines
    limit: float  # a colour scale from −limit to limit holds them all


def class_weights(model: Model) -> Array:
    """A row of theta for each class. A lone classifier speaks for class two, against class one."""
    return np.vstack([-model.theta, model.theta]) if len(model.theta) == 1 else model.theta


def explain(model: Model, row: Array, position: int) -> Case:
    """The case for `model.classes[position]`, on a row of 400 pixels."""
    theta = class_weights(model)[position]
    features = model.features(row[None])
    terms = theta[1:] * features[0]
    bias, pro, contra = float(theta[0]), float(terms.clip(0).sum()), float(terms.clip(max=0).sum())
    probability = float(model.probabilities(linear_scores(features, model.theta))[0, position])
    if model.features.source == "edges":
        terms = np.column_stack([*layout_on(row), terms])
    return Case(bias, pro, contra, bias + pro + contra, probability, terms)


def weight_pictures(model: Model) -> WeightPictures:
    """The weights as trained: with `scale=standard`, those of the standardised features."""
    weights = class_weights(model)[:, 1:]
    limit = float(np.abs(weights).max()) or 1.0
    if model.features.source == "edges":
        lines = layout()
        weights = np.array([np.column_stack([*lines, values]) for values in weights])
    return WeightPictures(weights, limit)
