"""Reading what is on the pad."""

import numpy as np

from logitlab import reading
from logitlab.strokes import Drawing, Strokes, draw

from . import Data, shelf


def read(strokes: Strokes, row: list[float] | None, fit: bool) -> Data | None:
    """The answer to strokes, or else to a ready picture. None for an empty pad."""
    drawing = draw(strokes, fit) if row is None else Drawing(np.array(row))
    if drawing is None:
        return None
    answer = reading.read(shelf.current(), drawing)
    course = reading.read(shelf.pretrained("course"), drawing)
    return {
        "row": drawing.row,
        "box": drawing.box,
        "digit": answer.digit,
        "sure": answer.sure,
        "probabilities": answer.probabilities,
        "course": {"digit": course.digit, "probability": course.probabilities[course.digit]},
    }
