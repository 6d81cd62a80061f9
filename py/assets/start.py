"""What the page has before it trains anything: the default model, and its figures to show."""

import json
import os
from typing import Any

import numpy as np

from logitlab.files.model_file import save_model
from logitlab.settings import BEST, PRESETS, RULES, resolve
from logitlab.work import finish
from page import digits, shelf
from page.task import plain

from . import ASSETS, BUILD

# The course's one-vs-all pixel model at its optimum, shown beside every answer for comparison.
COURSE_READER = {"preset": "course-ova", "solver": "auto"}


def pretrain() -> None:
    os.environ["LOGITLAB_DATA"] = str(ASSETS)
    (BUILD / "models").mkdir(exist_ok=True)
    for name, named in (("course", COURSE_READER), ("best", {})):
        report = finish(digits.train(named, taught={}))
        (BUILD / "models" / f"{name}.npz").write_bytes(save_model(shelf.current()))

    presets = {k: {p: resolve({"preset": p}, k).as_dict() for p in PRESETS} for k in BEST}
    written = {
        "settings": {"rules": RULES, "presets": presets},
        "report": report | {"seconds": None},
    }
    for name, content in written.items():
        (BUILD / f"{name}.json").write_text(json.dumps(plain(content), default=rounded))


def rounded(array: Any) -> Any:
    """Arrays here are only drawn, so four decimals do, and the first download stays small."""
    return np.round(array, 4).tolist()
