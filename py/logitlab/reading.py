"""A model's answer to one drawing, and whether that answer deserves to be believed."""

from dataclasses import dataclass

from .arrays import Array
from .model import Model
from .strokes import Drawing

TAP = 0.04  # of the pad's side
MAX_TRAVEL = 6


@dataclass(frozen=True, eq=False)
class Reading:
    digit: int
    probabilities: Array  # one for each of the model's classes
    scores: Array
    sure: bool


def read(model: Model, drawing: Drawing, pad: float = 1) -> Reading:
    """`pad` is the side of the surface drawn on, in the strokes' units: it tells a tap by size."""
    scores = model.scores(drawing.row[None])
    probabilities = model.probabilities(scores)[0]
    position = model.choose(scores)[0]
    sure = drawing.size > TAP * pad and drawing.travel < MAX_TRAVEL
    return Reading(int(model.classes[position]), probabilities, scores[0], sure)
