"""A model's answer to one drawing, and whether that answer deserves to be believed.

A classifier only ever compares digits with each other, so it may give a scribble 99%. Whether the
drawing is a digit at all is judged apart from the model, by its likeness to typical digits.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .arrays import Array, product
from .edges import LENGTH, edges
from .model import Model
from .strokes import Drawing

SHAPES = Path(__file__).with_name("data") / "shapes.json"  # edges, a hexadecimal byte each
TAP = 0.04  # of the pad's side
LEAST_SHARE = 0.45  # of all the probability, for the answer
# The further the pen went, the more like a digit the result must be. Few digits take over 3.5
# times their size, but one that was traced twice still looks the part.
TRAVEL, LEAST_LIKENESS = (0, 3.3, 4.3, 9), (0.89, 0.91, 0.955, 0.975)


@dataclass(frozen=True, eq=False)
class Reading:
    digit: int
    probabilities: Array  # one for each of the model's classes
    scores: Array
    sure: bool


def read(model: Model, drawing: Drawing, pad: float = 1, taught: Sequence[Array] = ()) -> Reading:
    """`pad` is the side of the surface drawn on, in the strokes' units: it tells a tap by size.

    `taught` are rows that the user has called digits, however unusual they look.
    """
    scores = model.scores(drawing.row[None])
    probabilities = model.probabilities(scores)[0]
    position = model.choose(scores)[0]
    sure = (
        drawing.size > TAP * pad
        and probabilities[position] > LEAST_SHARE * probabilities.sum()
        and likeness(drawing.row, taught) > np.interp(drawing.travel, TRAVEL, LEAST_LIKENESS)
    )
    return Reading(int(model.classes[position]), probabilities, scores[0], bool(sure))


def likeness(row: Array, taught: Sequence[Array] = ()) -> float:
    """From 0 to 1: the cosine between the row's edges and those of the nearest known shape."""
    measured = edges(np.array([row, *taught])) / LENGTH
    return float(product(np.vstack([typical_shapes(), measured[1:]]), measured[0]).max())


@cache
def typical_shapes() -> Array:
    lines = json.loads(SHAPES.read_bytes())
    shapes = np.array([np.frombuffer(bytes.fromhex(line), np.uint8) for line in lines], float)
    return shapes / np.linalg.norm(shapes, axis=1, keepdims=True)
