"""Model files, weights and digit files."""

import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from logitlab import LabError, LogisticRegression, load_course_digits
from logitlab.dataset import Dataset, Examples
from logitlab.files.model_file import load_model, save_model
from logitlab.files.opening import kind_of, open_file
from logitlab.files.predictions import predict_table
from logitlab.files.tables import understand
from logitlab.files.weights import fit_weights, theta_text
from logitlab.work import finish
from support import noisy_classes, reference, run_on, table, table_in


def text_of(matrix, separator=","):
    return "\n".join(separator.join(map(repr, row)) for row in matrix.tolist())


def sideways(X):
    return X.reshape(-1, 20, 20).transpose(0, 2, 1).reshape(-1, 400)


@pytest.fixture(scope="module")
def digits():
    X, y = load_course_digits()
    return Examples(X[::25], y[::25])


@pytest.fixture(scope="module")
def reader(digits):
    named = {"features": "pixels", "model": "sigmoid", "lam": 1}
    return run_on(Dataset("digits", digits), **named).model


@pytest.mark.parametrize("labels", [[3, 5, 9], [0.5, 1.5, 2], ["猫", "=b", "c"]])
def test_the_library_saves_and_loads(labels, tmp_path):
    X, y = noisy_classes(0)
    y = np.array(labels)[y]
    fitted = LogisticRegression(degree=2, scale="standard", lam=3).fit(X, y)
    fitted.save(tmp_path / "model.npz")
    loaded = LogisticRegression.load(tmp_path / "model.npz")
    assert (loaded.predict_proba(X) == fitted.predict_proba(X)).all()
    assert (loaded.lam, loaded.score(X, y)) == (3, fitted.score(X, y))
    rows = [f"{label},{line}" for label, line in zip(y, text_of(X).split(), strict=True)]
    (tmp_path / "rows.csv").write_text("\n".join(rows), encoding="utf-8")
    assert (loaded.predict_file(tmp_path / "rows.csv") == fitted.predict(X)).all()


def test_a_version_1_file_still_loads():
    model = finish(open_file(Path(__file__).with_name("model-v1.npz").read_bytes()))
    found = predict_table(model, table_in("size,colour\n1,red\n9,blue\n,pink\n"))
    assert (kind_of(model), found.labels[:2]) == ("model", ["small", "large"])
    assert found.probabilities[:, 0] == pytest.approx([0.095875, 0.933586, 0.505658], abs=1e-6)


def test_damaged_and_newer_files():
    model = run_on(table(*noisy_classes(0))).model
    content = save_model(model)
    for broken in (b"", content[:-30], save_model(replace(model, theta=model.theta[:, 1:]))):
        with pytest.raises(LabError, match="damaged"):
            load_model(broken)
    np.savez(
        file := io.BytesIO(), logitlab=np.frombuffer(json.dumps({"version": 2}).encode(), "u1")
    )
    with pytest.raises(LabError, match="version 2"):
        load_model(file.getvalue())


@pytest.mark.parametrize(
    "named", [{"features": "pixels", "scale": "standard"}, {"features": "edges"}]
)
def test_theta_text_gives_the_same_probabilities(digits, named):
    model = run_on(Dataset("digits", digits), model="softmax", **named).model
    again = finish(fit_weights(finish(open_file(theta_text(model))))).model
    assert np.allclose(*(m.probabilities(m.scores(digits.X)) for m in (model, again)))


@pytest.mark.parametrize("shift", [0, -1])
@pytest.mark.parametrize("way", ["upright", "columns"])
@pytest.mark.parametrize("transposed", [False, True])
def test_the_layout_of_weights_is_found(reader, shift, way, transposed):
    theta = np.roll(reader.theta, shift, axis=0)
    if way == "columns":
        theta = np.column_stack([theta[:, 0], sideways(theta[:, 1:])])
    fit = finish(fit_weights(finish(open_file(text_of(theta.T if transposed else theta, " ")))))
    assert (fit.model.theta == reader.theta).all()
    assert (fit.layout.code, fit.model.settings.model) == (f"weights_{way}", "sigmoid")


@pytest.mark.parametrize(("columns", "said"), [(785, "28×28"), (401, "No layout"), (400, "10×400")])
def test_weights_that_do_not_fit(columns, said):
    weights = finish(open_file(text_of(np.random.default_rng(0).normal(size=(10, columns)))))
    with pytest.raises(LabError, match=said):
        finish(fit_weights(weights))


def test_a_students_weights():
    weights = finish(open_file(reference("weights/octave-text-10x401.txt").read_bytes()))
    fit = finish(fit_weights(weights))
    assert (fit.marks.accuracy, fit.layout.code) == (0.9504, "weights_columns")


@pytest.mark.parametrize("turn", [sideways, np.array])
def test_the_courses_mat_file_opens_upright(digits, reader, turn):
    variables = {"X": turn(digits.X), "y": np.uint8(np.where(digits.y, digits.y, 10))[:, None]}
    pytest.importorskip("scipy.io").savemat(file := io.BytesIO(), variables, do_compression=True)
    opened = finish(open_file(file.getvalue()))
    found = understand(opened, {}).dataset
    assert (kind_of(opened), found.kind) == ("digits", "digits")
    assert (found.train.X == digits.X).all() and (found.train.y == digits.y).all()
    assert (predict_table(reader, opened).answers == reader.predict(digits.X)).all()


def test_digits_as_text(digits, reader):
    for rows in (digits.X[:1], digits.X[::20], np.column_stack([digits.y, digits.X])[::10]):
        found = predict_table(reader, table_in(text_of(rows)))
        assert (found.answers == reader.predict(rows[:, -400:])).all()


def test_any_other_table_of_400_columns_is_a_table():
    rows = np.column_stack([np.random.default_rng(0).random((20, 400)), np.arange(20) % 10])
    assert kind_of(finish(open_file(text_of(rows)))) == "table"
