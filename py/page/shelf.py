"""The models that read the pad."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from logitlab.arrays import Array
from logitlab.files.model_file import load_model
from logitlab.model import Model

PRETRAINED = Path(__file__).parent


@dataclass
class Shelf:
    trained: Model | None = None
    training: Model | None = None  # a run's latest step, for as long as it runs
    taught: tuple[Array, ...] = ()  # the user's own drawings that `trained` has learnt


models = Shelf()


def current() -> Model:
    """The model that reads the pad."""
    return models.training or models.trained or pretrained("best")


@cache
def pretrained(name: str) -> Model:
    return load_model((PRETRAINED / f"{name}.npz").read_bytes())
