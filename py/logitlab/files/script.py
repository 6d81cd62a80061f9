"""A run as a Python file: the code of standalone.py, then the settings and the data."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np

from ..dataset import Dataset
from ..model import Model

SETTINGS = ("model", "solver", "lambda", "alpha", "steps", "threshold", "degree", "scale")
MOST_INSIDE = 200_000  # bytes of data; more would make the script unfit for an editor


def standalone_files(model: Model, dataset: Dataset, name: str) -> dict[str, bytes]:
    """The script by its name and, if the rows are too many to go inside, their file beside it."""
    settings = {key: model.settings.as_dict()[key] for key in SETTINGS}
    code = Path(__file__).with_name("standalone.py").read_text(encoding="utf-8")
    packed, beside = packed_rows(model, dataset), {}
    if len(packed) <= MOST_INSIDE:
        data = f'from base64 import b64decode\n\nDATA = b64decode("{b64encode(packed).decode()}")'
    else:
        beside = {data_name(name): packed}
        path = f"Path(__file__).with_name({data_name(name)!a})"
        data = f"from pathlib import Path\n\nDATA = {path}.read_bytes()"
    script = f"{code}\n\n{data}\nSETTINGS = {settings!r}\ntheta = run(SETTINGS, DATA)\n"
    return beside | {name: script.encode()}


def data_name(script_name: str) -> str:
    return f"{Path(script_name).stem}-data.npz"


def packed_rows(model: Model, dataset: Dataset) -> bytes:
    """As arrays: no dialect to parse, and no text to be run."""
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
    return file.getvalue()
