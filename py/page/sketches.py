"""Weights and evidence in the form that the page draws: pixels, or small oriented strokes."""

from logitlab.arrays import Array
from logitlab.explain import weight_pictures
from logitlab.model import Model

from . import Data


def sketch(values: Array) -> Data:
    if values.ndim == 1:
        return {"values": values}
    return dict(zip(("xs", "ys", "angles", "values"), values.T, strict=True))


def weight_sketches(model: Model) -> Data:
    weights = weight_pictures(model)
    return {"limit": weights.limit, "sketches": [sketch(values) for values in weights.pictures]}
