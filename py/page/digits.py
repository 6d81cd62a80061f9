"""Training on the digits, and looking at the result."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any
from weakref import ref

import numpy as np

from logitlab import training
from logitlab.digits import pixels, stored
from logitlab.errors import LabError
from logitlab.files.model_file import save_model
from logitlab.files.weights import theta_text
from logitlab.metrics import mark
from logitlab.model import Model
from logitlab.objectives import linear_scores
from logitlab.settings import Settings, resolve
from logitlab.work import Step

from . import Data, Job, digit_sets, shelf
from .common import Watched, curve, marks
from .sketches import weight_sketches

SHOWN_MISTAKES = 40


@dataclass
class Trail:
    """Where the last run got to, finished or not: the next one on that problem starts there."""

    problem: tuple[object, ...] = ()
    step: Step | None = None


trail = Trail()


def digit_settings(named: Data) -> Settings:
    settings = resolve(named, "digits")
    if settings.preset == "course-binary":
        raise LabError("binary_preset")
    return settings


def warm_up(named: Data) -> Generator[Any]:
    """Gets the digits ready while the user is still drawing."""
    settings = digit_settings(named)
    prepared = yield from digit_sets.prepared(settings)
    yield from prepared.find_basis()
    # A browser turns code into fast machine code only after it has run a while: so rehearse.
    if shelf.models.trained is None:
        yield from (None for _ in training.solve(prepared, settings))


def train(named: Data, taught: Data, live: bool = False) -> Job:
    """With `live`, progress has the test accuracy too, at the price of a pass over the test set."""
    settings, watched = digit_settings(named), Watched()
    prepared = yield from watched.run(digit_sets.prepared(settings))
    if settings.preset != "best":
        taught = {}  # a course preset gives the course's numbers, whatever the user has drawn
    lessons = {key: (np.array(kept["row"]), kept["label"]) for key, kept in taught.items()}
    if lessons:
        prepared = yield from watched.run(digit_sets.with_taught(prepared, lessons))
    problem = ref(prepared), settings.model

    def describe(step: Step) -> Data:
        model = shelf.models.training = prepared.model(settings, step.theta)
        trail.problem, trail.step = problem, step
        return {
            "train": marks(mark(model, step.scores, prepared.dataset.train.y)),
            "test": marks(prepared.test_marks(model)) if live else None,
            "weights": weight_sketches(model),
        }

    start = trail.step if trail.problem == problem else None
    try:
        run = yield from watched.run(training.train(prepared, settings, start), describe)
    finally:
        shelf.models.training = None
    trail.problem, trail.step = problem, run.last
    report = adopt(run, watched.seconds)
    shelf.models.taught = tuple(row for row, _ in lessons.values())
    return report | {"taught": list(lessons)}


def adopt(run: training.Run, seconds: float) -> Data:
    """Hands a run's model to the pad, and describes it for the digits view."""
    shelf.models.trained, shelf.models.taught = run.model, ()
    return {
        "settings": run.model.settings.as_dict(),
        "cost": run.last.costs[-1],
        "curve": curve(run.last.costs),
        "train": marks(run.train),
        "test": marks(run.test),
        "weights": weight_sketches(run.model),
        "note": run.last.note,
        "seconds": seconds,
    }


def theta() -> str:
    return theta_text(shelf.current())


def model_file() -> bytes:
    return save_model(shelf.current())


def samples(seed: int) -> Data:
    """A hundred of the course's digits, at random."""
    course = stored("course")
    chosen = course.take(np.random.default_rng(seed).permutation(len(course))[:100])
    return {"pictures": pixels(chosen.X), "labels": chosen.y}


def mistakes(truth: int, answer: int) -> Generator[Any, None, Data]:
    """The test digits in one cell of the confusion matrix, the most confident first."""
    model: Model = shelf.models.trained or shelf.current()
    test = stored("test")
    pictures = test.X[test.y == truth]
    scores = linear_scores((yield from model.features.apply(pictures)), model.theta)
    confidence = model.probabilities(scores)[:, answer]
    rows = np.flatnonzero(model.choose(scores) == answer)
    shown = rows[np.argsort(-confidence[rows], kind="stable")][:SHOWN_MISTAKES]
    return {
        "count": len(rows),
        "pictures": pixels(pictures[shown]),
        "confidence": confidence[shown],
    }
