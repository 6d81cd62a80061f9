"""A run as one Python file: the code of standalone.py, then the settings and the data."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np

from ..dataset import Dataset
from ..model import Model

SETTINGS = ("model", "solver", "lambda", "alpha", "steps", "threshold", "degree", "scale")


def standalone_script(model: Model, dataset: Dataset) -> str:
    """The rows travel inside as packed arrays: no dialect to parse, and no text to be run."""
    parts = [dataset.train, dataset.test] if dataset.test else [dataset.train]
    measure = replace(model.features, degree=1, mean=None, deviation=None)
    X = np.concatenate([measure(part.X) for part in parts])
    position = {label: i for i, label in enumerate(model.classes.tolist())}
    file = BytesIO()
    np.savez_compressed(
        file,
        X=X.astype(np.float32) if dataset.kind == "digits" else X,
        y=[position.get(label, -1) for part in parts for label in part.y.tolist()],
        classes=np.array(model.classes.tolist()),
        train_rows=len(dataset.train),
    )
    settings = {key: model.settings.as_dict()[key] for key in SETTINGS}
    code = Path(__file__).with_name("standalone.py").read_text(encoding="utf-8")
    packed = b64encode(file.getvalue()).decode()
    return f'{code}\n\nSETTINGS = {settings!r}\nDATA = "{packed}"\ntheta = run(SETTINGS, DATA)\n'
