"""The λ sweep and the learning curves, on the digits. `size` None stands for all of them."""

from collections.abc import Generator
from functools import partial

from logitlab import curves, training
from logitlab.dataset import Dataset
from logitlab.digits import stored
from logitlab.settings import Settings
from logitlab.sweep import LAMBDAS, Point, best, quietly
from logitlab.sweep import sweep as sweep_lambdas

from . import Data, Job, digit_sets
from .common import marks
from .digits import digit_settings
from .points import describe_point
from .sketches import weight_sketches


def training_digits(settings: Settings) -> Dataset:
    if settings.data == "mnist":
        digit_sets.kept.clear()  # there is no room for two sets so large
        digit_sets.begun.clear()
    return curves.digits_apart_from_validation(settings.data)


def prepared_part(
    settings: Settings, size: int | None
) -> Generator[None, None, tuple[training.Prepared, int]]:
    """`size` of the training digits made ready, and how many there are to choose from."""
    dataset = training_digits(settings)
    total = len(dataset.train)
    if (size or total) >= total and settings.data != "mnist":
        return (yield from quietly(digit_sets.prepared(settings))), total
    part = curves.subset(dataset, size or total, settings.seed)
    return (yield from quietly(training.prepare(part, settings))), total


def sweep(named: Data, size: int | None) -> Job:
    settings = digit_settings(named)
    prepared, total = yield from prepared_part(settings, size)
    points: list[Point] = []
    described: list[Data] = []
    report: Data = {"total": total, "rows": len(prepared.X), "points": described}
    for point in sweep_lambdas(prepared, settings, stored("validation")):
        if point:
            points.append(point)
            described.append(describe_point(point) | {"weights": weight_sketches(point.model)})
        done = len(points) / len(LAMBDAS)
        yield partial(dict, report, done=done, step=len(points)) if point else None

    # Only now that λ is chosen do the test digits come out, and for that λ alone.
    chosen = best(points)
    test = marks(prepared.test_marks(chosen.model))
    return report | {"done": 1, "best": describe_point(chosen) | {"test": test}}


def learning_curve(named: Data) -> Job:
    settings = digit_settings(named)
    dataset = training_digits(settings)
    sizes = curves.sizes_up_to(len(dataset.train))
    points: list[Data] = []
    report: Data = {"total": sizes[-1], "points": points}
    for point in curves.learning_curve(dataset, settings, stored("validation")):
        if point:
            gap = point.train.accuracy - point.validation.accuracy
            points.append(describe_point(point) | {"size": sizes[len(points)], "gap": gap})
        done = sum(sizes[: len(points)]) / sum(sizes)
        yield partial(dict, report, done=done, step=len(points)) if point else None
    return report | {"done": 1}
