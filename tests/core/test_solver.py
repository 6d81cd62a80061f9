"""The fast solver must stop within 1e-4 of the best cost on tables of every awkward kind."""

from dataclasses import replace
from itertools import islice, product
from types import SimpleNamespace

import numpy as np
import pytest

from logitlab.newton import gap_left
from logitlab.objectives import Objective
from logitlab.packed import rough_copy
from logitlab.search import Line
from logitlab.settings import Settings
from logitlab.training import prepare, solve
from logitlab.work import finish
from support import noisy_classes, run_on, table

pytestmark = pytest.mark.filterwarnings("ignore")


def awkward(kind, seed):
    rng = np.random.default_rng(seed)
    shapes = {
        "few rows": (7, 5, 3),
        "wide": (60, 400, 3),
        "wide binary": (150, 700, 2),
        "tall": (20_000, 12, 4),
        "tall and wide": (21_000, 170, 3),
        "correlated and wide": (1200, 300, 3),
        "many classes": (1500, 20, 25),
    }
    X, y = noisy_classes(seed, *shapes.get(kind, (2500, 130, 5)), sharpness=rng.choice([1, 4, 12]))
    m, n = X.shape
    if kind == "constant and twin columns":
        X[:, :20], X[:, 20:70] = 0.1, X[:, 70:120]
    elif kind == "badly scaled":
        X = (X + rng.normal(size=n) * 20) * 10 ** rng.uniform(-4, 4, n)
    elif kind == "correlated":
        X = X @ (rng.normal(size=(n, n)) * 0.9 ** np.arange(n)[:, None]) * 10
    elif kind == "correlated and wide":  # much lies beyond the directions that are found
        X = X @ (rng.normal(size=(n, n)) * 0.98 ** np.arange(n)[:, None])
    elif kind == "rare classes":
        y[5:][y[5:] >= 3] = 0
        y[10:13] = 4
    elif kind == "sparse":
        X *= rng.random((m, n)) < 10 ** rng.uniform(-3, -0.5, n)
    elif kind == "heavy tails":
        X *= np.exp(rng.normal(size=(m, n)) * 2)
    elif kind == "near twins":  # what tells them apart is tiny, but it matters
        X[:, 65:] = X[:, :65] + X[:, 65:] * 10 ** rng.uniform(-4, -1)
        X *= 100
    elif kind == "one-hot":
        X = np.hstack([np.eye(40)[(6 * x + 20).astype(int).clip(0, 39)] for x in X.T[:5]])
    elif kind == "paired classes":  # each is like one other, and far from the rest
        X += 3 * rng.normal(size=(3, n))[y // 2]
    elif kind == "sorted":
        X, y = X[np.argsort(y)], np.sort(y)
    return X, y


def best_cost(X, y, model, lam):
    """By scikit-learn's exact Newton solver, and its own formula for the loss."""
    linear_model = pytest.importorskip("sklearn.linear_model")
    from scipy.special import logsumexp

    X = X - X.mean(axis=0)
    classes = np.unique(y)
    asked = classes[1:] if len(classes) == 2 else classes
    total = 0
    for labels in [y] if model == "softmax" else [y == c for c in asked]:
        fit = linear_model.LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-11)
        z = fit.fit(X, labels).decision_function(X)
        z = np.column_stack([0 * z, z]) if z.ndim == 1 else z
        loss = logsumexp(z, axis=1) - z[np.arange(len(y)), labels.astype(int)]
        total += loss.mean() + lam / (2 * len(y)) * np.sum(fit.coef_**2)
    return total


KINDS = ["few rows", "wide", "wide binary", "tall", "many classes", "constant and twin columns"]
KINDS += ["badly scaled", "correlated", "rare classes", "sparse", "heavy tails", "sorted"]
KINDS += ["near twins", "one-hot", "paired classes", "tall and wide", "correlated and wide"]


@pytest.mark.parametrize("model", ["softmax", "sigmoid"])
@pytest.mark.parametrize("kind", KINDS)
def test_reaches_the_optimum(kind, model, with_numkong):
    if kind == "wide binary":
        model = "sigmoid"  # scikit-learn has no two-class softmax
    cases = [(*awkward(kind, seed), lam) for seed, lam in enumerate([0.003, 1, 300])]
    bests = [best_cost(X, y, model, lam) for X, y, lam in cases]
    for where in ("library", "older browser", "recent browser"):
        if where != "library":
            with_numkong(where == "recent browser")
        for (X, y, lam), best in zip(cases, bests, strict=True):
            run = run_on(table(X, y), model=model, lam=lam, scale="none")
            np.testing.assert_allclose(run.last.scores, run.model.scores(X), rtol=1e-6, atol=1e-6)
            assert run.last.costs[-1] <= best * (1 + 1e-4)
            assert run.last.note is None


@pytest.mark.parametrize("kind", ["paired classes", "rare classes"])
def test_the_slow_biases_of_softmax_are_waited_for(kind):
    for seed in range(9, 27):
        X, y = awkward(kind, seed)
        run = run_on(table(X, y), model="softmax", lam=300, scale="none")
        assert run.last.costs[-1] <= best_cost(X, y, "softmax", 300) * (1 + 1e-4)


@pytest.mark.parametrize("shape", [(900, 250, 2), (900, 180, 3), (20_000, 8, 3), (600, 10, 4)])
def test_a_code_for_missing_values_does_not_hide_what_is_left_to_gain(shape):
    """Rows of −9999 make the cost look steeply curved, until the model is sure of them. These have
    the label that the best model of the other rows is sure of, so they add nothing to its cost.
    """
    X, y = noisy_classes(0, *shape, sharpness=2)
    model = "sigmoid" if shape[2] == 2 else "softmax"
    best, clean = best_cost(X, y, model, 10), run_on(table(X, y), lam=10, scale="none").model
    for code, columns, count in product([-9999, 9_999_999, 1e9], [1, 3, None], [1, 100]):
        coded = X[:count].copy()
        coded[:, :columns] = code
        rows, labels = np.vstack([X, coded]), np.concatenate([y, clean.predict(coded)])
        run = run_on(table(rows, labels), lam=10, scale="none")
        assert run.last.costs[-1] * len(rows) / len(X) <= best * (1 + 1e-4)


def test_a_curvature_that_rests_on_few_rows_is_checked_before_stopping():
    X, y = pytest.importorskip("sklearn.datasets").load_breast_cancer(return_X_y=True)
    rng = np.random.default_rng(0)
    for lam in np.geomspace(0.001, 0.5, 40):
        rows = rng.permutation(len(X))[:400]
        run = run_on(table(X[rows], y[rows]), lam=lam, degree=2)
        best = best_cost(run.model.features(X[rows]), y[rows], "sigmoid", lam)
        assert run.last.costs[-1] <= best * (1 + 1e-4)


@pytest.mark.parametrize("model", ["softmax", "sigmoid"])
def test_a_step_that_rough_numbers_turn_uphill_does_not_end_the_run(model, with_numkong):
    with_numkong(True)
    X, y = noisy_classes(2, 1500, 130, 5, sharpness=8)
    prepared = finish(prepare(table(X, y), Settings()))
    basis = finish(prepared.find_basis())
    prepared.basis = replace(basis, rough=finish(rough_copy(-X, -basis.mean, basis.variance, 5)))
    last = finish(solve(prepared, Settings(lam=1, model=model)))
    assert last.costs[-1] == pytest.approx(best_cost(X, y, model, 1), rel=1e-4)


def test_the_line_search_gets_past_a_steep_start():
    """One outlier's loss vanishes within a millionth of the way, after which the cost rises."""
    objective = Objective("sigmoid", np.array([[1e8], [1.0]]), np.array([[1.0], [0.0]]), 0)
    scores, way = np.array([[-10.0], [0.0]]), np.array([[0.0, 1.0]])
    line = Line(objective, 0 * way, scores, way, objective.X)
    first = line.slope(np.zeros((1, 1)), objective.probabilities(scores))
    length, _, _ = finish(line.search(first, np.ones((1, 1)), overshoot=0))
    assert objective.cost(way, scores + length * objective.X) < objective.cost(way, scores) / 2


@pytest.mark.parametrize("shape", [(80, 3, 3), (1500, 130, 5)])
def test_a_warm_start_ends_where_a_cold_one_does(shape):
    prepared = finish(prepare(table(*noisy_classes(1, *shape, sharpness=30)), Settings()))
    last = None
    for lam in [1000, 0.01, 0.011, 0, 5, 1e9, 1]:
        last = finish(solve(prepared, Settings(lam=lam), last))
        cold = finish(solve(prepared, Settings(lam=lam)))
        assert last.costs[-1] == pytest.approx(cold.costs[-1], rel=1e-4, abs=2e-7)
        np.testing.assert_allclose(
            last.scores, prepared.X @ last.theta[:, 1:].T + last.theta[:, 0], atol=1e-6
        )


def test_a_dragged_slider_leaves_no_rough_numbers_behind(with_numkong):
    with_numkong(True)
    X, y = noisy_classes(2, 1500, 130, 5, sharpness=8)
    prepared, last = finish(prepare(table(X, y), Settings())), None
    for lam in [100, 0.1, 30, 0.01, 3] * 4:
        *_, last = islice(filter(None, solve(prepared, Settings(lam=lam), last)), 5)
    assert np.abs(last.scores - X @ last.theta[:, 1:].T - last.theta[:, 0]).max() > 1e-3
    last = finish(solve(prepared, Settings(lam=1), last))
    np.testing.assert_allclose(last.scores, X @ last.theta[:, 1:].T + last.theta[:, 0], atol=1e-9)
    assert last.costs[-1] == pytest.approx(best_cost(X, y, "softmax", 1), rel=1e-4)


@pytest.mark.parametrize("model", ["softmax", "sigmoid"])
@pytest.mark.parametrize("shape", [(30, 2), (200, 400), (30_000, 8)])
def test_separable_data_has_no_finite_optimum(model, shape):
    X = np.random.default_rng(0).normal(size=shape)
    run = run_on(table(X, X[:, 0] > 0), model=model, lam=0)
    assert run.last.note.code == "no_optimum"
    assert run.train.accuracy == 1
    assert np.isfinite(run.model.theta).all()


@pytest.mark.parametrize("model", ["softmax", "sigmoid"])
def test_one_separable_class_is_noticed_and_overlap_is_not(model):
    X, y = noisy_classes(3)
    assert run_on(table(X, y), model=model, lam=0).last.note is None
    X[y == 0, 0] += 20
    assert run_on(table(X, y), model=model, lam=0).last.note.code == "no_optimum"


def test_constant_columns_get_no_weight_beside_rare_ones():
    X, y = noisy_classes(5, 1500, 200, 5)
    X[:, 1::4] = 3
    X[:, ::4] *= np.random.default_rng(0).random((1500, 50)) < 0.003
    weights = run_on(table(X, y), lam=0.01, scale="none").model.theta[:, 1:]
    assert not weights[:, 1::4].any()


def test_many_categories_need_few_more_steps_than_plain_lbfgs():
    """Plain steps never stray along the sum of a category's columns, which is all but flat."""
    linear_model = pytest.importorskip("sklearn.linear_model")
    rng = np.random.default_rng(0)
    X = np.hstack([np.eye(n)[rng.zipf(1.2, 5000) % n] for n in (100, 100, 50, 30, 20)])
    y = X @ rng.normal(size=300) + rng.logistic(size=5000) > 0
    run = run_on(table(X, y), lam=1, scale="standard")
    plain = linear_model.LogisticRegression(tol=1e-6).fit(run.model.features(X), y)
    assert len(run.last.costs) <= 1.5 * plain.n_iter_[0]


def test_gains_that_stop_shrinking_are_not_hidden_by_the_large_ones_before():
    run = SimpleNamespace(objective=SimpleNamespace(model="sigmoid"), most_to_gain=lambda: 0)
    run.basis = SimpleNamespace(rest=1)
    assert gap_left(run, [8e-2, 3e-3, 5e-4, 1e-4, 2e-5]) < 4e-5
    assert gap_left(run, [8e-2, 3e-3, 5e-4, 1e-4, 8e-5]) > 1e-4


def test_useless_columns_change_nothing_without_a_penalty():
    X, y = noisy_classes(4, 400)
    padded = np.column_stack([X, X[:, :2], np.full(len(X), 0.1), X[:, 0] + X[:, 1]])
    plain, run = (run_on(table(rows, y), lam=0, scale="none") for rows in (X, padded))
    assert run.last.costs[-1] == pytest.approx(plain.last.costs[-1], rel=1e-9)
    assert np.abs(run.model.theta).max() < 10
    assert run.last.note is None
