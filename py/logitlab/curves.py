"""Training on part of the data, and learning curves: the same model on ever more of it."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from .dataset import Dataset, Examples, stratified_order
from .digits import load_digits, stored
from .settings import Settings
from .sweep import Point, judge, measured, quietly
from .training import prepare, solve
from .work import Work

SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000)


def digits_apart_from_validation(data: str) -> Dataset:
    """The validation digits are some of MNIST's 60,000, so that set must give them up."""
    dataset = load_digits(data)
    if data != "mnist":
        return dataset
    held = {picture.tobytes() for picture in stored("validation").X}
    kept = np.flatnonzero([picture.tobytes() not in held for picture in dataset.train.X])
    return replace(dataset, train=dataset.train.take(kept))


def subset(dataset: Dataset, size: int, seed: int) -> Dataset:
    """`size` training rows, with each class in its share. A larger size only adds rows."""
    if size >= len(dataset.train):
        return dataset
    rows = np.sort(stratified_order(dataset.train.y, seed)[:size])
    return replace(dataset, train=dataset.train.take(rows))


def sizes_up_to(total: int) -> list[int]:
    return [size for size in SIZES if size < total] + [total]


def learning_curve(
    dataset: Dataset, settings: Settings, validation: Examples
) -> Generator[Point | None]:
    """The optimum on each of `sizes_up_to` the whole training set, yielded when ready."""
    dataset, settings = replace(dataset, test=None), replace(settings, solver="auto")
    for size in sizes_up_to(len(dataset.train)):
        yield (yield from quietly(fit(subset(dataset, size, settings.seed), settings, validation)))


def fit(dataset: Dataset, settings: Settings, validation: Examples) -> Work[Point]:
    # Prepared afresh, so that standardising learns nothing from the rows left out.
    prepared = yield from prepare(dataset, settings)
    last = yield from solve(prepared, settings)
    return judge(prepared, settings, last, (yield from measured(prepared, validation)))
