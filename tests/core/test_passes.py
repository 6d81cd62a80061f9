"""A pass in parts gives what one in a piece would, and offers a pause after each."""

import numpy as np
import pytest

from logitlab import packed, passes
from logitlab.errors import LabError
from logitlab.features import learn_features
from logitlab.objectives import Objective, linear_scores
from logitlab.settings import Settings
from logitlab.work import finish


@pytest.fixture(params=["array", "exact", "rough", "paired"])
def table(request, with_numkong, monkeypatch):
    """1,001 rows, which make parts of 96 and a last one of 41."""
    with_numkong(request.param != "paired")
    monkeypatch.setattr(packed, "PIECE", 16 * 30)
    X = np.random.default_rng(0).random((1001, 30), np.float32)
    if request.param == "array":
        return X.astype(float)
    if request.param == "exact":
        return finish(packed.exact_copy(X))
    return finish(packed.rough_copy(X, X.mean(axis=0), X.var(axis=0), 5))


def test_scores_in_parts_are_those_of_the_whole(table):
    theta = np.random.default_rng(1).normal(size=(5, 31))
    assert len(list(passes.scores_of(table, theta))) == 11
    found = finish(passes.scores_of(table, theta))
    np.testing.assert_allclose(found, linear_scores(table, theta), atol=1e-12)


def test_the_parts_gradients_add_up_with_the_penalty_counted_once(table):
    rng = np.random.default_rng(2)
    objective = Objective("sigmoid", table, np.eye(5)[rng.integers(5, size=1001)], 300)
    theta, p = rng.normal(size=(5, 31)), rng.random((1001, 5))
    assert len(list(passes.gradient_of(objective, theta, p))) == 11
    found = finish(passes.gradient_of(objective, theta, p))
    np.testing.assert_allclose(found, objective.gradient(theta, p), atol=1e-12)


def test_a_paused_pass_leaves_numpys_warnings_on():
    paused = passes.scores_of(np.ones((3, 2)), np.ones((1, 3)))
    next(paused)
    assert np.geterr()["over"] == "warn"


def test_standardising_in_parts_agrees_with_numpy_and_leaves_the_table_alone():
    X = np.random.default_rng(3).normal(size=(30_000, 20)) * np.logspace(-9, 9, 20) + 1e-3
    X[:, 0], X[0, 1] = 0.1, 9_999_999
    given = X.copy()
    _, made = finish(learn_features(X, "table", Settings(scale="standard")))
    np.testing.assert_array_equal(X, given)
    assert not made[:, 0].any()
    varying = X[:, 1:]
    expected = (varying - varying.mean(axis=0)) / varying.std(axis=0)
    np.testing.assert_allclose(made[:, 1:], expected, rtol=1e-8, atol=1e-7)


def test_a_vast_number_is_found_in_the_last_part():
    X = np.ones((30_000, 20))
    X[-1, -1] = -1e101
    with pytest.raises(LabError) as refusal:
        finish(learn_features(X, "table", Settings()))
    assert refusal.value.code == "too_large"
