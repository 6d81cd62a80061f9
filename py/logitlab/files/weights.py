"""Weights as plain numbers: theta.txt going out, and a student's own coming in."""

import numpy as np

from ..arrays import Array
from ..model import Model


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
