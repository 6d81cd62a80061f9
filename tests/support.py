"""What several test files need."""

import os
from pathlib import Path

import numpy as np
import pytest

from logitlab import LabError
from logitlab.dataset import Dataset, Examples
from logitlab.files.opening import open_file, open_table
from logitlab.settings import resolve
from logitlab.training import prepare, train
from logitlab.work import finish

ROOT = Path(__file__).parents[1]


def reference(name):
    """A file of other people's data, which the project may not ship."""
    folder = os.environ.get("LOGITLAB_REFERENCE_DATA")
    if not folder:
        pytest.skip("LOGITLAB_REFERENCE_DATA is not set")
    return Path(folder, name)


def course_table(name):
    rows = np.loadtxt(reference(f"course/{name}.txt"), delimiter=",")
    return rows[:, :2], rows[:, 2].astype(int)


def run_on(dataset, **named):
    named = {"lambda" if key == "lam" else key: value for key, value in named.items()}
    settings = resolve(named, dataset.kind)
    return finish(train(finish(prepare(dataset, settings)), settings))


def table(X, y):
    return Dataset("table", Examples(X, y))


def noisy_classes(seed, rows=120, columns=4, classes=3, sharpness=1.5):
    """Labels drawn from a true softmax model, with every class present."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    scores = X @ rng.normal(size=(columns, classes)) * sharpness / np.sqrt(columns)
    y = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    y[:classes] = np.arange(classes)
    return X, y


def table_in(content):
    return finish(open_table(content))


def refusal_of(content):
    with pytest.raises(LabError) as caught:
        finish(open_file(content))
    assert str(caught.value)
    return caught.value


def column_names(table):
    return [cells.name for cells in table.columns]
