"""What the page's Python keeps between requests: prepared digits, and the pad's model."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from logitlab.digits import load_digits
from logitlab.files.model_file import load_model
from logitlab.model import Model
from logitlab.settings import Settings
from logitlab.training import Prepared, prepare
from logitlab.work import Work


@dataclass
class Shelf:
    trained: Model | None = None
    training: Model | None = None  # a run's latest step, for as long as it runs


models = Shelf()
kept: dict[tuple[object, ...], Prepared] = {}


def current() -> Model:
    """The model that reads the pad."""
    return models.training or models.trained or pretrained("best")


@cache
def pretrained(name: str) -> Model:
    return load_model(Path(__file__).with_name(f"{name}.npz").read_bytes())


def prepared(settings: Settings) -> Work[Prepared]:
    """The digits that the settings name, made ready once and then reused."""
    key = settings.data, settings.features, settings.degree, settings.scale
    if key not in kept:
        dataset = load_digits(settings.data)
        while len(kept) > (0 if settings.data == "mnist" else 1):  # to make room
            del kept[next(iter(kept))]
        kept[key] = yield from prepare(dataset, settings)
    return kept[key]
