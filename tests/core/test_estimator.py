import numpy as np
import pytest

from logitlab import LabError, LogisticRegression
from logitlab.settings import resolve
from support import noisy_classes

X, y = noisy_classes(0)


@pytest.mark.parametrize(("model", "classes"), [(None, 2), (None, 4), ("sigmoid", 4)])
def test_agrees_with_scikit_learn(model, classes):
    linear_model = pytest.importorskip("sklearn.linear_model")
    from sklearn.multiclass import OneVsRestClassifier

    X, y = noisy_classes(1, classes=classes)
    labels = np.array(["d", "b", "a", "c"])[y]
    theirs = linear_model.LogisticRegression(alpha=3, solver="newton-cholesky", tol=1e-12)
    theirs = (OneVsRestClassifier(theirs) if model else theirs).fit(X, labels)
    ours = LogisticRegression(model=model, lam=3).fit(X, labels)
    assert ours.classes_.tolist() == theirs.classes_.tolist()
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()
    assert ours.score(X, labels) == theirs.score(X, labels)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


def test_gradient_descent_takes_the_course_steps():
    ones, theta = np.column_stack([np.ones(len(X)), X]), np.zeros((3, 5))
    for digit in range(3):
        for _ in range(40):
            h = 1 / (1 + np.exp(-ones @ theta[digit]))
            theta[digit] -= (
                0.3 * (ones.T @ (h - (y == digit)) + 2 * np.r_[0, theta[digit, 1:]]) / 120
            )
    fitted = LogisticRegression("sigmoid", lam=2, solver="gd", alpha=0.3, steps=40).fit(X, y)
    np.testing.assert_allclose(fitted.theta_, theta, atol=1e-12)
    assert np.all(np.diff(fitted.cost_history_) < 0)


def test_the_threshold_applies_to_the_probability():
    fitted = LogisticRegression(threshold=0.8).fit(X, y == 0)
    assert fitted.predict(X).tolist() == (fitted.predict_proba(X)[:, 1] >= 0.8).tolist()
    assert 0 < fitted.predict(X).sum() < (fitted.predict_proba(X)[:, 1] >= 0.5).sum()


@pytest.mark.parametrize("solver", ["auto", "gd"])
@pytest.mark.parametrize("scale", ["none", "standard"])
def test_inputs_are_never_changed(solver, scale):
    frozen = X.copy(), y.copy()
    for array in frozen:
        array.flags.writeable = False
    assert LogisticRegression(solver=solver, scale=scale).fit(*frozen).score(*frozen) > 0.5


@pytest.mark.parametrize(
    ("options", "rows", "labels", "words"),
    [
        ({"lam": -1}, X, y, "lambda cannot be negative"),
        ({"lam": "much"}, X, y, "lambda must be a number"),
        ({"lam": float("nan")}, X, y, "lambda must be a number"),
        ({"lam": None}, X, y, "lambda must be a number"),
        ({"steps": 1.5}, X, y, "whole number"),
        ({"model": "tree"}, X, y, "sigmoid, softmax"),
        ({}, np.where(X[2, 1] == X, np.nan, X), y, "NaN or infinity in row 3, column 2"),
        ({}, X, np.where(y == 1, np.nan, y), "label of row 2 is missing"),
        ({}, X, y[:-1], "120 rows"),
        ({}, X[:, 0], y, "one row for each example"),
        ({}, [["a", "b"]], [1], "real numbers"),
        ({}, X * 1e200, y, "too large"),
        ({}, X, y * 0, "only one class"),
        ({"solver": "gd", "alpha": 1}, X * 100, y, "α = 1 is too large"),
        ({"solver": "gd", "alpha": 1, "lam": 1000}, X, y, "λ is too large"),
        ({"solver": "gd", "alpha": 1e6, "lam": 1e12}, X, y, "λ is too large"),
    ],
)
def test_bad_input_is_named_and_the_last_good_model_stays(options, rows, labels, words):
    fitted = LogisticRegression().fit(X, y)
    before = fitted.theta_.copy()
    vars(fitted).update(options)
    with pytest.raises(LabError, match=words):
        fitted.fit(rows, labels)
    np.testing.assert_array_equal(fitted.theta_, before)


def test_predicting_needs_a_fit_and_the_same_columns():
    with pytest.raises(LabError, match="not fitted"):
        LogisticRegression().predict(X)
    with pytest.raises(LabError, match="4 features, but these rows have 3"):
        LogisticRegression().fit(X, y).predict(X[:, :3])


def test_separable_data_warns():
    with pytest.warns(UserWarning, match="no finite optimum"):
        LogisticRegression(lam=0).fit(X, X[:, 0] > 0)


def test_a_named_setting_overrides_the_preset():
    settings = resolve({"preset": "Course-OVA", "lambda": "0.5", "data": "course pen"}, "digits")
    assert (settings.lam, settings.steps, settings.data) == (0.5, 10_000, "course+pen")


def test_a_data_frame_is_matched_by_name(tmp_path):
    frame = pytest.importorskip("pandas").DataFrame(X).add_prefix("x")
    turned = frame[frame.columns[::-1]]
    turned.to_csv(tmp_path / "turned.csv", index=False)
    model = LogisticRegression().fit(frame, y)
    assert np.allclose(model.predict_proba(turned), model.predict_proba(X))
    assert model.score(turned, y) == model.score(X, y)
    assert np.array_equal(model.predict_file(tmp_path / "turned.csv"), model.predict(X))
    with pytest.raises(LabError, match="lacks: “x0”"):
        model.predict(frame.rename(columns={"x0": "other"}))


def test_scikit_learn_can_search_for_lambda():
    selection = pytest.importorskip("sklearn.model_selection")
    search = selection.GridSearchCV(LogisticRegression(), {"lam": [1e6, 1]}, cv=2).fit(X, y)
    assert np.array_equal(search.best_estimator_.theta_, LogisticRegression(lam=1).fit(X, y).theta_)


def test_labels_that_would_mislead():
    with pytest.raises(LabError, match="row 2 is missing"):
        LogisticRegression().fit(X[:3], ["a", np.nan, "b"])
    with pytest.raises(LabError, match="one is text"):
        LogisticRegression().fit(X, y).score(X, y.astype(str))


def test_a_sparse_matrix_is_named():
    with pytest.raises(LabError, match="toarray"):
        LogisticRegression().fit(pytest.importorskip("scipy.sparse").csr_array(X), y)
