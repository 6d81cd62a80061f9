"""The model file: an .npz of plain arrays and one JSON description. It holds no pickle."""

import json
from dataclasses import asdict
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np

from ..arrays import Array
from ..dataset import Column
from ..errors import LabError
from ..features import Features
from ..model import Model
from ..settings import resolve
from .limits import check_archive

VERSION = 1


def save_model(model: Model) -> bytes:
    features = model.features
    description = {
        "version": VERSION,
        "settings": model.settings.as_dict(),
        "source": features.source,
        "inputs": features.inputs,
        "classes": model.classes.tolist(),
        "columns": [asdict(column) for column in model.columns],
    }
    arrays: dict[str, Any] = {
        "logitlab": np.frombuffer(json.dumps(description, default=str).encode(), np.uint8),
        "theta": model.theta,
    }
    if features.mean is not None:
        arrays |= {"mean": features.mean, "deviation": features.deviation}
    file = BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def load_model(content: bytes) -> Model:
    try:
        check_archive(ZipFile(BytesIO(content)))
        with np.load(BytesIO(content), allow_pickle=False) as file:
            return checked(assemble(dict(file)))
    except LabError:
        raise
    except Exception as error:  # zip, zlib, npy and JSON each have errors of their own
        raise LabError("model_damaged") from error


def assemble(arrays: dict[str, Array]) -> Model:
    described = json.loads(arrays["logitlab"].tobytes())
    if described["version"] > VERSION:
        raise LabError("model_newer", version=described["version"], known=VERSION)
    source = described["source"]
    settings = resolve(described["settings"], "table" if source == "columns" else "digits")
    scaling = arrays.get("mean"), arrays.get("deviation")
    features = Features(source, described["inputs"], settings.degree, *scaling)
    columns = tuple(read_column(**column) for column in described["columns"])
    return Model(settings, features, np.array(described["classes"]), arrays["theta"], columns)


def read_column(
    name: str, fill: float, categories: Any, named: bool, places: Any, unit: str = ""
) -> Column:
    pairs = tuple((int(width), int(position)) for width, position in places)
    return Column(str(name), float(fill), tuple(map(str, categories)), named, pairs, str(unit))


def checked(model: Model) -> Model:
    """The parts fit each other if the model gives a blank example a probability for each class."""
    p = model.probabilities(model.scores(np.zeros((1, model.features.inputs))))
    if p.shape != (1, len(model.classes)) or not np.isfinite(p).all():
        raise LabError("model_damaged")
    return model
