"""Weights and evidence in the form that the page draws: pixels, or small oriented strokes."""

import numpy as np

from logitlab.model import Model

from . import Data


def weight_sketches(model: Model) -> Data:
    weights = model.theta[:, 1:]
    return {"limit": np.abs(weights).max(), "sketches": [{"values": row} for row in weights]}
