"""What can be done with the model on the desk: try other λs, predict, and save."""

from collections.abc import Generator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from logitlab import sweep, training
from logitlab.dataset import Dataset, split
from logitlab.errors import LabError
from logitlab.files.model_file import save_model
from logitlab.files.opening import open_table
from logitlab.files.predictions import predict_table
from logitlab.files.script import standalone_files
from logitlab.files.weights import theta_text
from logitlab.point_sets import PointSet, from_table

from .. import Data, Job
from ..points import describe_point
from .desk import Content, desk

VALIDATION = 0.25  # of the training rows
SHOWN_ANSWERS = 100


def try_lambdas() -> Job:
    """The holdout takes no part, so it can still judge the λ that is chosen."""
    given = desk.fitting().given
    rows, settings = given.dataset.train, given.settings
    kept, held = split(rows.y, VALIDATION, settings.seed)
    if not len(held):
        raise LabError("sweep_too_few")
    dataset = Dataset(given.dataset.kind, rows.take(kept))
    prepared = yield from sweep.quietly(training.prepare(dataset, settings))
    points: list[sweep.Point] = []

    def describe() -> Data:
        done = len(points) / len(sweep.LAMBDAS)
        return {"points": list(map(describe_point, points)), "done": done}

    for point in sweep.sweep(prepared, settings, rows.take(held)):
        points += [point] if point else []
        yield describe if point else None
    return describe() | {"best": sweep.best(points).lam, "kept": len(kept), "held": len(held)}


def predict(key: int, content: Content) -> Generator[Any, None, Data]:
    table = yield from sweep.quietly(desk.second.read(key, content, open_table))
    found = desk.predictions = predict_table(desk.current().model, table)
    shown = enumerate(found.answers[:SHOWN_ANSWERS].tolist())
    rows = [[found.lines[i], found.classes[at], found.probabilities[i, at]] for i, at in shown]
    return {"count": len(found.answers), "rows": rows, "notes": found.notes}


def predictions_csv() -> Data:
    if desk.predictions is None:
        raise LabError("file_closed")
    text = desk.predictions.as_csv()
    return {"name": "predictions.csv", "content": text.encode("utf-8-sig")}  # Excel needs the mark


def model_file() -> Data:
    return {"name": "model.npz", "content": save_model(desk.current().model)}


def theta() -> Data:
    return {"name": "theta.txt", "content": theta_text(desk.current().model)}


def script() -> Data:
    files = standalone_files(desk.current().model, desk.fitting().given.dataset, "repeat.py")
    if len(files) == 1:
        return {"name": "repeat.py", "content": files["repeat.py"]}
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return {"name": "repeat.zip", "content": packed.getvalue()}


def points(name: str) -> PointSet:
    return from_table(desk.fitting().given.dataset, name)
