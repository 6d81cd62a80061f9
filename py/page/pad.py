"""Reading what is on the pad."""

import numpy as np

from logitlab import reading
from logitlab.arrays import Array
from logitlab.explain import explain
from logitlab.model import Model
from logitlab.pictures import from_picture
from logitlab.strokes import Drawing, Strokes, draw

from . import Data, shelf
from .sketches import sketch


def read(strokes: Strokes, row: list[float] | None, fit: bool, asked: int | None) -> Data | None:
    """The answer, with the case for the digit `asked` about, or else for the answer itself."""
    drawing = draw(strokes, fit) if row is None else Drawing(np.array(row))
    if drawing is None:
        return None
    model = shelf.current()
    answer = reading.read(model, drawing, taught=shelf.models.taught)
    course = shelf.pretrained("course")
    opinion = course.probabilities(course.scores(drawing.row[None]))[0]
    return {
        "row": drawing.row,
        "box": drawing.box,
        "digit": answer.digit,
        "sure": answer.sure,
        "probabilities": answer.probabilities,
        "course": {"digit": opinion.argmax(), "probability": opinion.max()},
        "case": case(model, drawing, answer.digit if asked is None else asked),
    }


def case(model: Model, drawing: Drawing, digit: int) -> Data:
    found = explain(model, drawing.row, digit)
    evidence = sketch(found.evidence)
    return vars(found) | {
        "digit": digit,
        "model": model.settings.model,
        "evidence": evidence,
        "limit": np.abs(evidence["values"]).max(),
    }


def picture(rgba: memoryview, width: int) -> Array:
    """The 20×20 picture of the digit in a photo or a scan."""
    return from_picture(np.frombuffer(rgba, np.uint8).reshape(-1, width, 4)).row
