"""The exercises. All but `adopt` run in the student's own worker."""

import importlib
from pathlib import Path

import numpy as np

from logitlab.descent import divergence
from logitlab.errors import LabError
from logitlab.metrics import mark
from logitlab.objectives import linear_scores
from logitlab.settings import resolve
from logitlab.training import Run
from logitlab.work import Step, Work

from . import Data, digit_sets, digits, stand_ins
from .task import plain


def install(files: dict[str, str]) -> None:
    """Takes py/exercises from the page: a first visit does not download it."""
    folder = Path(__file__).parents[1] / "exercises"
    folder.mkdir(exist_ok=True)
    for name, source in files.items():
        (folder / name).write_text(source, encoding="utf-8")
    importlib.invalidate_caches()
    stand_ins.replace_all()
    check("sigmoid", "")  # so that a student's first check finds everything imported


def check(exercise: str, code: str) -> Data:
    from exercises import checking

    return {"verdict": checking.check(exercise, code)}


def train(codes: dict[str, str], named: Data) -> Data:
    from exercises import training

    # A student's loop does not yield, so its progress goes straight to web/runtime/worker.ts.
    send = importlib.import_module("worker").progress
    return training.train(codes, resolve(named, "digits"), lambda now: send(plain(now)))


def adopt(rows: list[list[float]], named: Data, seconds: float) -> Work[Data]:
    """Hands a student's all_theta to the pad. The lab works out every figure again by itself."""
    settings = resolve(named, "digits")
    prepared = yield from digit_sets.prepared(settings)
    objective, theta = prepared.objective(settings), np.array(rows, float)
    if theta.shape != (len(prepared.classes), 1 + prepared.X.shape[1]):
        raise LabError("student_shape", found=str(theta.shape))
    with np.errstate(all="ignore"):
        scores = linear_scores(prepared.X, theta)
        costs = [len(theta) * float(np.log(2)), objective.cost(theta, scores)]
    if not costs[1] < costs[0]:
        raise divergence(objective, settings.alpha, settings.steps)
    model = prepared.model(settings, theta)
    marks = mark(model, scores, prepared.dataset.train.y)
    run = Run(model, Step(theta, scores, costs, 1), marks, prepared.test_marks(model))
    return digits.adopt(run, seconds)
