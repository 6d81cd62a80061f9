"""The digits, made ready for training once and kept between requests."""

from dataclasses import replace

import numpy as np

from logitlab.arrays import Array
from logitlab.dataset import Examples
from logitlab.digits import load_digits
from logitlab.settings import Settings
from logitlab.teaching import with_corrections
from logitlab.training import Prepared, prepare
from logitlab.work import Work

kept: dict[tuple[object, ...], Prepared] = {}
begun: dict[tuple[object, ...], Work[None]] = {}  # the latest alone
corrected: dict[tuple[object, ...], Prepared] = {}  # the latest alone


def prepared(settings: Settings) -> Work[Prepared]:
    """The digits that the settings name. A request that is stopped leaves its work to the next."""
    key = settings.data, settings.features, settings.degree, settings.scale
    while key not in kept:
        if key not in begun:
            begun.clear()
            begun[key] = keep(key, settings)
        yield from (None for _ in begun[key])  # wrapped, or stopping would close it
        begun.pop(key, None)
    return kept[key]


def keep(key: tuple[object, ...], settings: Settings) -> Work[None]:
    dataset = load_digits(settings.data)
    while len(kept) > (0 if settings.data == "mnist" else 1):  # to make room
        del kept[next(iter(kept))]
    corrected.clear()
    kept[key] = yield from prepare(dataset, settings)


def with_taught(base: Prepared, taught: dict[str, tuple[Array, int]]) -> Work[Prepared]:
    """`base` plus the user's corrected drawings, which are known by their keys."""
    key = base, *taught
    if key not in corrected:
        extra = with_corrections(base.dataset, list(taught.values()))
        X = np.vstack([base.X, (yield from base.features.apply(extra.X, base.X.dtype))])
        train = Examples(X, np.concatenate([base.dataset.train.y, extra.y]))
        corrected.clear()
        corrected[key] = replace(base, dataset=replace(base.dataset, train=train), X=X, basis=None)
    return corrected[key]
