from dataclasses import replace

import numpy as np
import pytest

from logitlab import curves
from logitlab.dataset import Dataset, Examples
from logitlab.digits import join, load_digits, stored
from logitlab.settings import resolve
from logitlab.sweep import sweep
from logitlab.training import prepare
from logitlab.work import finish


def pictures(examples):
    return {picture.tobytes() for picture in examples.X}


def test_subsets_are_balanced_nested_and_seeded():
    course = load_digits("course")
    few, more = (curves.subset(course, size, 3).train for size in (50, 200))
    assert np.bincount(few.y).tolist() == [5] * 10
    assert pictures(few) < pictures(more)
    assert pictures(few) == pictures(curves.subset(course, 50, 3).train)
    assert pictures(few) != pictures(curves.subset(course, 50, 4).train)
    assert len(curves.subset(course, 10**9, 0).train) == 5000


def test_no_validation_digit_is_trained_on(monkeypatch):
    course, validation = stored("course"), stored("validation")
    assert not pictures(curves.digits_apart_from_validation("course").train) & pictures(validation)
    mixed = Dataset("digits", join(validation, course))
    monkeypatch.setattr(curves, "load_digits", lambda _: mixed)
    kept = curves.digits_apart_from_validation("mnist").train
    assert np.array_equal(kept.X, course.X) and np.array_equal(kept.y, course.y)


def test_a_learning_curve_is_scikit_learn_on_each_subset():
    linear = pytest.importorskip("sklearn.linear_model")
    settings = resolve({"features": "pixels", "lambda": 1, "seed": 5, "solver": "gd"}, "digits")
    dataset, validation = curves.subset(load_digits("course"), 300, 0), stored("validation")
    points = list(filter(None, curves.learning_curve(dataset, settings, validation)))
    for size, point in zip([50, 100, 200, 300], points, strict=True):
        part, rows = curves.subset(dataset, size, 5).train, point.model.features
        oracle = linear.LogisticRegression(solver="newton-cg", tol=1e-8).fit(rows(part.X), part.y)
        expected = oracle.score(rows(validation.X), validation.y)
        assert point.validation.accuracy == pytest.approx(expected, abs=0.002)
    assert points[0].train.accuracy == 1
    assert points[-1].validation.accuracy > points[0].validation.accuracy + 0.1


@pytest.mark.parametrize("model", ["softmax", "sigmoid"])
def test_a_sweep_on_fewer_digits_than_features_still_finds_each_optimum(model):
    settings = resolve({"features": "pixels", "model": model}, "digits")
    few = curves.subset(Dataset("digits", stored("course")), 50, 0)
    prepared = finish(prepare(few, settings))
    for point in finish(sweep(prepared, settings, Examples(few.train.X, few.train.y))):
        objective, theta = prepared.objective(replace(settings, lam=point.lam)), point.model.theta
        slope = objective.gradient(
            theta, point.model.probabilities(point.model.scores(few.train.X))
        )
        # The penalty bends the cost by at least λ/m, which bounds what a slope can still gain.
        assert np.sum(slope**2) * 50 / (2 * point.lam) < 1e-3 * (point.train.loss + point.penalty)
