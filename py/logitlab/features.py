"""From an example to the numbers that the model weighs."""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import DTypeLike

from .arrays import Array, numkong, slices
from .digits import pixels
from .edges import edges
from .errors import LabError
from .passes import chunks, moments
from .settings import Settings
from .work import Work, finish

MAX_FEATURES = 5000
MAX_VALUES = 60_000_000  # rows × features: 480 MB of floats


def terms(count: int, degree: int) -> list[tuple[int, ...]]:
    """Which inputs each polynomial term multiplies, in the course's order: a, b, a², ab, b², …"""
    powers = range(1, degree + 1)
    return [term for p in powers for term in combinations_with_replacement(range(count), p)]


def polynomial(X: Array, degree: int) -> Array:
    made: dict[tuple[int, ...], Array] = {(): np.ones(len(X))}
    for term in terms(X.shape[1], degree):
        made[term] = made[term[:-1]] * X[:, term[-1]]
    return np.column_stack(list(made.values())[1:])


def term_names(names: list[str], degree: int) -> list[str]:
    raised = ["", "", *"²³⁴⁵⁶⁷⁸"]
    return [
        "·".join(names[i] + raised[term.count(i)] for i in dict.fromkeys(term))
        for term in terms(len(names), degree)
    ]


@dataclass(frozen=True, eq=False)
class Features:
    """The recipe, with what it learnt from the training rows."""

    source: str  # "pixels" or "edges" of a digit, or a table's "columns"
    inputs: int  # numbers in one example
    degree: int = 1
    mean: Array | None = None
    deviation: Array | None = None

    def __call__(self, X: Array) -> Array:
        return finish(self.apply(X))

    def apply(self, X: Array, dtype: DTypeLike = float) -> Work[Array]:
        if X.ndim == 2 and X.shape[1] != self.inputs:
            raise LabError("width_differs", found=X.shape[1], expected=self.inputs)
        if X.ndim == 2 and self.source != "edges" and self.degree == 1 and self.mean is None:
            return np.ascontiguousarray(X, dtype)
        made = np.empty((len(X), self.measure(X[:1]).shape[1]), dtype)
        for rows in slices(len(X), {"edges": 125, "pixels": 500}.get(self.source, 5000)):
            made[rows] = self.measure(X[rows])
            yield None
        return made

    def measure(self, X: Array) -> Array:
        X = edges(pixels(X)) if self.source == "edges" else pixels(X)
        if self.degree > 1:
            X = polynomial(X, self.degree)
        return X if self.mean is None else (X - self.mean) / self.deviation


def learn_features(X: Array, kind: str, settings: Settings) -> Work[tuple[Features, Array]]:
    """The recipe that the settings ask for, and the training rows made by it."""
    source = settings.features if kind == "digits" else "columns"
    features = Features(source, pixels(X[:1]).shape[1], settings.degree)
    measured = replace(features, degree=1).measure(X[:1]).shape[1]
    count = comb(measured + settings.degree, settings.degree) - 1
    if settings.degree > 1 and (count > MAX_FEATURES or count * len(X) > MAX_VALUES):
        most = min(MAX_FEATURES, MAX_VALUES // len(X))
        raise LabError("too_many_terms", degree=settings.degree, count=count, most=most)

    # NumKong is fast on float32, whose seven digits are more than ink has.
    short = kind == "digits" and settings.degree == 1 and numkong()
    made = yield from features.apply(X, np.float32 if short else float)
    for rows in chunks(made):
        if not float(np.abs(made[rows]).max()) < 1e100:
            raise LabError("too_large")
        yield None
    if settings.scale == "none":
        return features, made
    # The population deviation, as in the course. A constant column becomes zeros.
    mean, variance = yield from moments(made)
    deviation = np.sqrt(np.where(variance > 0, variance, 1))
    standard = np.empty_like(made)
    for rows in chunks(made):
        standard[rows] = (made[rows] - mean) / deviation
        yield None
    return replace(features, mean=mean, deviation=deviation), standard
