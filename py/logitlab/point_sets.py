"""Labelled points in the plane: four sets made from a seed, and any table with two features."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .arrays import Array
from .boundary import Box
from .dataset import Dataset, Examples, stratified_order
from .errors import LabError, Message

if TYPE_CHECKING:
    from numpy.random import Generator as Random

MAX_POINTS = 200_000
MAX_DRAWN = 5000
MAX_CLASSES = 12
TEST_POINTS = 1000

type Name = str | Message  # a user's own word, or one of ours in every language


@dataclass(frozen=True, eq=False)
class Cloud:
    xs: Array
    ys: Array
    labels: Array  # positions in the set's classes

    def examples(self) -> Examples:
        X = np.column_stack([self.xs, self.ys]).astype(float)
        return Examples(X, np.asarray(self.labels).astype(int))


@dataclass(frozen=True, eq=False)
class PointSet:
    name: Name
    axes: list[Name]
    classes: list[Name]
    box: Box  # the part of the plane to show
    points: Cloud
    test: Cloud | None = None
    hidden: int = 0  # so many of the first points are trained on, but not drawn


def exams(random: Random, count: int) -> Cloud:
    """Two marks out of 100. Their sum decides admission, give or take some luck."""
    first, second = random.uniform(30, 100, (2, count))
    admitted = 1.1 * first + 0.9 * second + random.logistic(0, 5, count) > 126
    return Cloud(first.round(1), second.round(1), admitted.astype(int))


def ring(random: Random, count: int) -> Cloud:
    """A ring around a core, blurred so that the two overlap. The core has fewer points."""
    inside = np.arange(count) % 11 < 4
    radius = np.where(inside, 0.5 * np.sqrt(random.random(count)), 0.8)
    angle = random.uniform(0, 2 * np.pi, count)
    return blurred(random, radius * np.cos(angle), radius * np.sin(angle), inside, 0.17)


def moons(random: Random, count: int) -> Cloud:
    """Two half circles that reach into each other."""
    lower = np.arange(count) % 2
    angle, side = random.uniform(0, np.pi, count), 1 - 2 * lower
    return blurred(random, side * (np.cos(angle) - 0.5), side * (np.sin(angle) - 0.25), lower, 0.22)


def blobs(random: Random, count: int) -> Cloud:
    labels = np.arange(count) % 3
    xs, ys = np.array([[-1.3, -0.7], [1.3, -0.6], [0, 1]])[labels].T
    return blurred(random, xs, ys, labels, 0.6)


def blurred(random: Random, xs: Array, ys: Array, labels: Array, noise: float) -> Cloud:
    xs, ys = random.normal([xs, ys], noise).round(3)
    return Cloud(xs, ys, labels.astype(int))


# Each set's recipe, its size, and the box that it is shown in.
RECIPES: dict[str, tuple[Callable[[Random, int], Cloud], int, Box]] = {
    "exams": (exams, 100, (25, 105, 25, 105)),
    "ring": (ring, 100, (-1.6, 1.6, -1.3, 1.3)),
    "moons": (moons, 120, (-2.2, 2.2, -1.6, 1.6)),
    "blobs": (blobs, 120, (-3.5, 3.5, -2.7, 2.9)),
}


def built_in(name: str, seed: int) -> PointSet:
    """The test points are fresh ones from the same recipe."""
    recipe, count, box = RECIPES[name]
    random = np.random.default_rng(seed)
    points, test = recipe(random, count), recipe(random, TEST_POINTS)
    axes: list[Name] = ["x₁", "x₂"]
    classes: list[Name] = [str(label) for label in np.unique(test.labels)]
    if name == "exams":
        axes = [Message("plane_exam", number=number) for number in (1, 2)]
        classes = [Message("plane_rejected"), Message("plane_admitted")]
    left, right, bottom, top = box
    box = (*reach(points.xs, left, right), *reach(points.ys, bottom, top))
    return PointSet(Message(f"plane_{name}"), axes, classes, box, points, test)


def reach(values: Array, low: float, high: float) -> tuple[float, float]:
    """From low to high, and further if that leaves a value out or on the edge."""
    low, high = min(low, values.min()), max(high, values.max())
    margin = (high - low or abs(high) or 25) / 25
    return float(min(low, values.min() - margin)), float(max(high, values.max() + margin))


def from_table(dataset: Dataset, name: str) -> PointSet:
    """The rows of a table with two features. Its test rows, if any, stay test rows."""
    train, test = dataset.train, dataset.test
    if (count := train.X[0].size) != 2:
        raise LabError("plane_features", count=count)
    if len(train) > MAX_POINTS:
        raise LabError("plane_points", count=len(train), most=MAX_POINTS)
    classes = np.unique(np.concatenate([train.y, test.y]) if test else train.y)
    if len(classes) > MAX_CLASSES:
        raise LabError("plane_classes", count=len(classes), most=MAX_CLASSES)

    def cloud(rows: Examples) -> Cloud:
        return Cloud(rows.X[:, 0], rows.X[:, 1], np.searchsorted(classes, rows.y))

    if hidden := max(0, len(train) - MAX_DRAWN):
        train = train.take(stratified_order(train.y, 0)[::-1])  # a fair sample comes last
    across, up = (reach(values, values[0], values[0]) for values in train.X.T)
    axes: list[Name] = [word for column in dataset.columns for word in column.feature_names]
    names: list[Name] = [str(label) for label in classes]
    held_out = cloud(test) if test else None
    return PointSet(name, axes or ["x₁", "x₂"], names, across + up, cloud(train), held_out, hidden)
