"""Runs side by side. The page holds each as a model file, so pins outlive this worker."""

from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from logitlab import reading, training
from logitlab.digits import stored
from logitlab.files.model_file import load_model, save_model
from logitlab.model import Model
from logitlab.objectives import linear_scores
from logitlab.strokes import Drawing, Strokes, draw
from logitlab.sweep import quietly, score

from . import Data, Job, shelf
from .common import Watched, curve, marks
from .digits import digit_settings
from .regularisation import prepared_part
from .sketches import weight_sketches

opened = lru_cache(maxsize=6)(load_model)  # as many as the page shows at once


def run(named: Data, size: int | None) -> Job:
    settings, watched = digit_settings(named), Watched()
    prepared, total = yield from prepared_part(settings, size)
    # With nothing kept from earlier runs, so that their times compare fairly.
    found = yield from watched.run(training.train(replace(prepared, basis=None), settings))
    return {
        "settings": found.model.settings.as_dict(),
        "cost": found.last.costs[-1],
        "curve": curve(found.last.costs),
        "train": marks(found.train),
        "validation": (yield from validation_accuracy(found.model)),
        "test": marks(found.test),
        "weights": weight_sketches(found.model),
        "note": found.last.note,
        "seconds": watched.seconds,
        "file": save_model(found.model),
        "total": total,
    }


def pad_run() -> Job:
    """What the digits view's report of its model lacks to stand beside other runs."""
    model = shelf.current()
    seen = model.settings.data == "mnist"  # that view trains on the validation digits too
    validation = None if seen else (yield from validation_accuracy(model))
    return {"file": save_model(model), "validation": validation}


def validation_accuracy(model: Model) -> Generator[None, None, float]:
    validation = stored("validation")
    X = yield from quietly(model.features.apply(validation.X))
    return score(model, linear_scores(X, model.theta), validation.y).accuracy


def read(
    files: list[memoryview], strokes: Strokes, row: list[float] | None, fit: bool
) -> list[Data]:
    """Each model's answer to what is on the pad."""
    drawing = draw(strokes, fit) if row is None else Drawing(np.array(row))
    if drawing is None:
        return []
    taught = shelf.models.taught
    answers = [reading.read(opened(bytes(file)), drawing, taught=taught) for file in files]
    return [
        {"digit": found.digit, "sure": found.sure, "probability": found.probabilities[found.digit]}
        for found in answers
    ]
