"""Columns, and the helpers that make small tables of them and learn from those."""

import numpy as np
import pytest

from logitlab import LabError
from logitlab.files.tables import understand
from logitlab.training import prepare, train
from logitlab.work import finish
from support import table_in

N = 60
RNG = np.random.default_rng(0)
REAL, OTHER = RNG.normal(size=(2, N)).round(4)
FLAG = (REAL > 0).astype(int)
COUNT = np.arange(N) % 12
COLOUR = np.array(["red", "green", "blue"] * 20)


def table(header=True, **columns):
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return table_in("\n".join(",".join(map(str, row)) for row in rows))


def fit(source, **named):
    given = understand(source, named)
    return finish(train(finish(prepare(given.dataset, given.settings)), given.settings))


def code(action, *args):
    with pytest.raises(LabError) as caught:
        action(*args)
    assert str(caught.value)
    return caught.value.code
