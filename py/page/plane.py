"""The 2-D view. The page holds the points, and sends them with each request."""

import math
import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logitlab import point_sets, training
from logitlab.arrays import Array
from logitlab.boundary import SIDE, log_odds, survey, unscaled
from logitlab.dataset import Dataset
from logitlab.errors import LabError
from logitlab.features import Features, term_names, terms
from logitlab.metrics import Marks, mark
from logitlab.model import Model
from logitlab.objectives import linear_scores
from logitlab.point_sets import Cloud
from logitlab.roc import roc
from logitlab.settings import Settings, check, resolve
from logitlab.work import Step, Work

from . import Data, Job
from .common import CURVE_POINTS, Watched, curve, marks

SHOW_SECONDS = 4  # that a paced gradient descent lasts
STEP_SECONDS = 2e-5  # on top of that, so that a very long descent's progress is not overstated
COMPARED = (0, 1, 100)
MANY_POINTS = 1000  # from here on, following a drag needs a start near the answer


@dataclass
class Kept:
    """What one request leaves for the next, which mostly differs by one notch of a slider."""

    prepared: training.Prepared | None = None
    recipe: tuple[object, ...] = ()
    step: Step | None = None  # the newest one shown
    finished: Settings | None = None  # the settings under which that step is the answer


kept = Kept()


def built_in(seed: str) -> Data:
    return {name: point_sets.built_in(name, check("seed", seed)) for name in point_sets.RECIPES}


def open_points(name: str, content: memoryview, named: Data) -> Generator[Any, None, Data]:
    # The readers are loaded only for those who bring a file.
    from logitlab.files.opening import open_table
    from logitlab.files.tables import understand

    understood = understand((yield from open_table(bytes(content))), named | {"holdout": 0})
    return {"set": point_sets.from_table(understood.dataset, name), "notes": understood.notes}


def prepare(sheet: Data, settings: Settings) -> Work[training.Prepared]:
    recipe = sheet["version"], settings.degree, settings.scale
    if kept.prepared is None or kept.recipe != recipe:
        points = Cloud(**sheet["points"]).examples()
        if len(np.unique(points.y)) < 2:
            raise LabError("plane_one_class")
        test = Cloud(**sheet["test"]).examples() if sheet["test"] else None
        prepared = yield from training.prepare(Dataset("table", points, test), settings)
        kept.prepared, kept.recipe, kept.finished = prepared, recipe, None
    return kept.prepared


def train(sheet: Data, named: Data, live: bool, paced: bool) -> Job:
    """`live` is for a slider or a dragged point; `paced` slows gradient descent for the eye."""
    settings, watched = resolve(named, "table"), Watched()
    prepared = yield from watched.run(prepare(sheet, settings))
    problem = replace(settings, threshold=0.5)  # the threshold plays no part in training

    def describe(step: Step) -> Data:
        kept.step, kept.finished = step, None
        return picture(prepared, settings, step, sheet)

    if live and kept.step and kept.finished == problem:
        last = kept.step
    else:
        work = training.solve(prepared, settings, head_start(prepared, settings) if live else None)
        if paced and settings.solver == "gd":
            work = slowly(work, settings.steps)
        last = yield from watched.run(work, describe)
    frame = describe(last) | {"cost": last.costs[-1], "curve": curve(last.costs)}
    kept.finished = problem if kept.prepared is prepared else None
    return frame


def head_start(prepared: training.Prepared, settings: Settings) -> Step | None:
    shape = prepared.objective(settings).Y.shape[1], 1 + prepared.X.shape[1]
    if len(prepared.X) < MANY_POINTS or not kept.step or kept.step.theta.shape != shape:
        return None
    return replace(kept.step, scores=linear_scores(prepared.X, kept.step.theta))


def slowly(work: Work[Step], steps: int) -> Work[Step]:
    """The first steps change the most, so they get the most time."""

    def moment(count: int) -> float:
        shown = SHOW_SECONDS * math.log(1 + count / 4) / math.log(1 + steps / 4)
        return shown + count * STEP_SECONDS

    count = 0
    while True:
        count += 1
        due = time.perf_counter() + min(0.25, moment(count) - moment(count - 1))
        try:
            while not (step := next(work)):
                yield None
        except StopIteration as end:
            return end.value
        yield replace(step, done=moment(count) / moment(steps))
        while time.perf_counter() < due:  # a worker cannot sleep and still hear Pause
            yield None


def compare(sheet: Data, named: Data) -> Job:
    """The same problem under each λ of COMPARED. One that fails does not hold back the others."""
    settings, watched = resolve(named, "table"), Watched()
    prepared = yield from watched.run(prepare(sheet, settings))
    fits = []
    for lam in COMPARED:
        changed = replace(settings, lam=lam)
        try:
            last = yield from watched.run(training.solve(prepared, changed))
            fits.append({"lambda": lam, "fit": picture(prepared, changed, last, sheet)})
        except LabError as error:
            fits.append({"lambda": lam, "error": error})
    return {"fits": fits}


def picture(prepared: training.Prepared, settings: Settings, step: Step, sheet: Data) -> Data:
    model, y = prepared.model(settings, step.theta), prepared.dataset.train.y
    found, right = survey(model, tuple(sheet["box"])), mark(model, step.scores, y)
    # A descent that overshoots swaps the colours at every step. Shading it would be a strobe.
    steady = max(step.costs[-20:]) <= step.costs[0] * (1 + 1e-9) or step.done == 1
    penalty = prepared.objective(settings).penalty(step.theta)
    return {
        "source": sheet["source"],
        "side": SIDE,
        "favourite": model.classes[found.favourite].astype(np.uint8).tobytes(),
        "lead": (found.lead * 255 * steady).astype(np.uint8).tobytes(),
        "boundary": found.boundary.ravel(),
        "classes": model.classes.tolist(),
        "rule": {
            "model": model.settings.model,
            "degree": settings.degree,
            "theta": unscaled(model).theta,
        },
        "threshold": settings.threshold,
        "theta": model.theta,
        "norm": np.linalg.norm(model.theta[:, 1:]),
        "lambda": settings.lam,
        "loss": max(0, step.costs[-1] - penalty),
        "penalty": penalty,
        "terms": term_names(["x₁", "x₂"], settings.degree),
        "powers": [[term.count(0), term.count(1)] for term in terms(2, settings.degree)],
        "mean": model.features.mean,
        "deviation": model.features.deviation,
        "train": marks(right),
        "test": marks(prepared.test_marks(model)),
        "roc": roc_chart(step.scores, y == y.max(), right) if len(model.classes) == 2 else None,
        "note": step.note,
    }


def roc_chart(scores: Array, positive: Array, right: Marks) -> Data:
    found = roc(log_odds(scores), positive)
    count = len(found.true_rate)
    some = np.linspace(0, count - 1, min(count, CURVE_POINTS)).round().astype(int)
    false_rate, true_rate = right.confusion[:, 1] / right.confusion.sum(axis=1)
    return {
        "falseRate": found.false_rate[some],
        "trueRate": found.true_rate[some],
        "area": found.area,
        "mark": {"x": false_rate, "y": true_rate},
    }


def probe(rule: Data, x: float, y: float) -> Array:
    """Each class's probability at one place, under the `rule` of a picture."""
    features, theta = Features("columns", 2, rule["degree"]), np.array(rule["theta"])
    model = Model(Settings(model=rule["model"]), features, np.arange(max(2, len(theta))), theta)
    return model.probabilities(model.scores(np.array([[x, y]], dtype=float)))[0]
