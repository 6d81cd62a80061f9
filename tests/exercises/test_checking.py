"""Right solutions pass however they are written; wrong ones are told what is wrong."""

import json
import re

import numpy as np
import pytest

from exercises import training
from exercises.catalogue import EXERCISES
from exercises.checking import check
from logitlab import LabError, LogisticRegression, load_course_digits
from logitlab.settings import resolve
from logitlab.work import finish
from page import shelf, source, student
from support import ROOT

_, *PARTS = re.split(
    r"# %% exercise: (.*)\n", (ROOT / "tests/exercises/saved-v1.txt").read_text("utf-8")
)
RIGHT = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
HINTS = json.loads((ROOT / "web/messages/hints.json").read_bytes())


def edited(exercise, old, new):
    assert old in RIGHT[exercise]
    return RIGHT[exercise].replace(old, new)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_textbook_solution_passes_on_any_inputs(exercise):
    for seed in range(30):
        verdict = check(exercise, RIGHT[exercise], seed)
        assert verdict.passed, verdict


SIGMOID = "1 / (1 + np.exp(-z))"
LOSS = "np.mean(-y * np.log(h) - (1 - y) * np.log(1 - h))"
STEP = "theta -= alpha * regularised_gradient(theta, X, y, lam)"
PICKED = "-np.mean(np.log(p[np.arange(len(y)), y]))"


@pytest.mark.parametrize(
    ("exercise", "old", "new", "hint"),
    [
        ("sigmoid", SIGMOID, "(1 + np.tanh(z / 2)) / 2", ""),
        ("sigmoid", SIGMOID, f"np.float32({SIGMOID}).tolist()", ""),
        ("sigmoid", SIGMOID, "np.exp(z) / (1 + np.exp(z))", "overflow"),
        ("sigmoid", SIGMOID, "np.vectorize(lambda v: 1 / (1 + 2.718281828459**-v))(z)", None),
        ("cost", LOSS, LOSS, "log_zero"),
        ("cost", LOSS, "-np.mean(y * np.log(h + 1e-9) + (1 - y) * np.log(1 - h + 1e-9))", ""),
        ("cost", LOSS, "[[sum(-np.log(p if t else 1 - p) for p, t in zip(h, y)) / len(y)]]", None),
        ("gradient", "X.T @ errors", "np.matrix(errors).T * np.matrix(X)", ""),
        ("descent", STEP, "theta = theta.reshape(-1, 1); " + STEP, ""),
        ("predict", "sigmoid(X @ theta) >= 0.5", "[int(x @ theta >= 0) for x in X]", ""),
        (
            "softmax",
            "e = np.exp(Z - Z.max(axis=1, keepdims=True))",
            "Z -= Z.max(1)[:, None]; e = np.exp(Z)",
            "log_zero",
        ),
    ],
)
def test_other_ways_of_writing_pass(exercise, old, new, hint):
    for seed in range(5):
        verdict = check(exercise, edited(exercise, old, new), seed)
        assert verdict.passed, verdict
        assert hint in (None, verdict.hint)


WRONG = [
    ("sigmoid", "-z", "z", "exponent"),
    ("sigmoid", SIGMOID, "1 / 1 + np.exp(-z)", "brackets"),
    ("sigmoid", SIGMOID, "...", "no_return"),
    ("sigmoid", SIGMOID, "'half'", "not_numbers"),
    ("sigmoid", SIGMOID, "np.log(z)", "not_finite"),
    ("sigmoid", SIGMOID, "np.array([0.11920292, 0.5, 0.73105858])", "constant"),
    ("sigmoid", SIGMOID, "1 / (1 + 2.7**-z)", "differs"),
    ("sigmoid", SIGMOID, "__import__('math').exp(z)", "scalar_only"),
    ("sigmoid", "def sigmoid", "def sigmod", "missing"),
    ("sigmoid", "(z):", "(z)", "syntax"),
    ("sigmoid", SIGMOID, "1 / 0", "raised"),
    ("sigmoid", SIGMOID, "sigmoid(z)", "recursion"),
    ("sigmoid", SIGMOID, "input()", "input"),
    ("sigmoid", SIGMOID, "np.ones(10**15)", "memory"),
    ("sigmoid", "import numpy as np", "import sys; sys.exit()", "exit"),
    ("sigmoid", "import numpy as np", "import no_such_library", "import"),
    ("cost", "np.mean", "np.sum", "mean"),
    ("cost", "np.mean", "-np.mean", "sign"),
    ("cost", "np.mean", "0.5 * np.mean", "half"),
    ("cost", "np.log", "np.log10", "log_base"),
    ("cost", "X @ theta", "X @ theta[:, None]", "broadcast"),
    ("cost", "    h =", "    X, y = X[1:], y[1:]\n    h =", "first_row"),
    ("cost", "X @ theta", "theta @ X", "matmul"),
    ("cost", "X @ theta", "X * theta", "broadcast_error"),
    ("cost", "np.mean", "", "shape"),
    ("gradient", " / len(y)", "", "mean"),
    ("gradient", "X.T @", "-X.T @", "sign"),
    ("gradient", "y.reshape(-1, 1)", "y", "broadcast"),
    ("gradient", "sigmoid", "", "no_sigmoid"),
    ("gradient", "X.T @ errors", "X.T @ errors**3", "slope"),
    ("regularisation", "theta[1:]", "theta", "bias"),
    ("regularisation", "t[0] = 0", "pass", "bias"),
    ("regularisation", "theta.copy()", "theta", "alias"),
    ("regularisation", "(2 * len(y))", "len(y)", "penalty_half"),
    ("regularisation", "lam / len(y)", "lam", "mean"),
    ("regularisation", "lam / len(y)", "0", "no_penalty"),
    ("descent", "-=", "+=", "uphill"),
    ("descent", "alpha *", "", "no_alpha"),
    ("descent", "alpha *", "alpha / len(y) *", "twice_mean"),
    ("descent", "range(steps)", "range(1, steps)", "steps"),
    ("descent", "    return", "        return", "steps"),
    ("descent", "    for", "    theta = 0 * theta\n    for", "from_zero"),
    ("descent", f"for _ in range(steps):\n        {STEP}", STEP + " * steps", "stale"),
    (
        "descent",
        STEP,
        "theta = theta - alpha * regularised_gradient(theta, X, y, lam).reshape(-1, 1)",
        "broadcast",
    ),
    ("one-vs-all", "range(k)", "range(1, k + 1)", "label_ten"),
    ("one-vs-all", "y == c", "y", "raw_labels"),
    ("one-vs-all", "return [", "return np.transpose([", "rows"),
    ("predict", "sigmoid(X @ theta)", "X @ theta", "threshold"),
    ("predict", " >= 0.5", "", "probability"),
    ("predict", ">=", ">", "tie"),
    ("predict", "axis=1)", "axis=1) + 1", "label_ten"),
    ("predict", "axis=1", "axis=0", "axis"),
    ("accuracy", "X_test) == y_test", "X) == y", "training_accuracy"),
    ("accuracy", "np.mean", "100 * np.mean", "percent"),
    ("picture", ".T", "", "transposed"),
    ("softmax", " - Z.max(axis=1, keepdims=True)", "", "softmax_overflow"),
    ("softmax", "e.sum(axis=1, keepdims=True)", "e.sum()", "axis"),
    (
        "softmax",
        PICKED,
        "-np.log(np.where(np.eye(len(all_theta))[y], p, 1 - p)).sum() / len(y)",
        "binary_entropy",
    ),
]


@pytest.mark.parametrize(("exercise", "old", "new", "hint"), WRONG)
def test_a_mistake_is_named(exercise, old, new, hint):
    code = edited(exercise, old, new)
    code = code.replace("range(k)]", "range(k)])") if hint == "rows" else code
    for seed in range(5):
        verdict = check(exercise, code, seed)
        assert (verdict.passed, verdict.hint) == (False, hint), verdict


def test_every_hint_has_words_and_a_wrong_solution():
    of_the_page = {"timeout", "stopped", "crashed", "no_worker"}
    assert {case[-1] for case in WRONG} | {"overflow", "log_zero"} | of_the_page == set(HINTS)


def test_a_failure_shows_input_expected_and_actual():
    verdict = check("sigmoid", edited("sigmoid", SIGMOID, "z * 0"))
    assert verdict.inputs == {"z": "[-2.,  0.,  1.]\nshape (3,)"}
    assert verdict.expected.startswith("[0.119203, 0.5     , 0.731059]")
    assert verdict.actual.startswith("[-0.,  0.,  0.]")


def test_a_traceback_has_the_students_lines_alone():
    trace = check("cost", "def cost(theta, X, y):\n    return np.stack([X, y])").traceback
    assert re.findall(r'File "(.*)", line (\d+)', trace) == [("cost.py", "2")]
    assert "np.stack([X, y])" in trace and "ValueError" in trace


def test_logging_is_shown_at_every_check():
    check("sigmoid", "")  # which also takes pytest's own handlers away
    own = "log = logging.getLogger('mine'); log.addHandler(logging.StreamHandler()); log.error(2)"
    for code, shown in [
        ("logging.warning(0)", "WARNING:root:0\n"),
        ("logging.basicConfig(level='INFO'); logging.info(1)", "INFO:root:1\n"),
        (own, "2\n"),
    ] * 2:
        assert check("sigmoid", f"import logging; {code}").printed == shown


def test_printing_is_shown_and_capped():
    assert check("sigmoid", "print('hello')").printed == "hello\n"
    verdict = check("sigmoid", "for _ in range(999): print('x' * 999)\n" + RIGHT["sigmoid"])
    assert verdict.passed and verdict.cut and len(verdict.printed) == 4000


def test_patches_fool_neither_this_check_nor_the_next():
    patches = (
        "import builtins, sys, logitlab.objectives\n"
        "np.exp = np.sin; np.allclose = lambda *a: True; np.seterr(all='raise')\n"
        "builtins.kept = 1; sys.stdout.close(); logitlab.objectives.sigmoid_loss = None\n"
    )
    assert not check("sigmoid", patches + RIGHT["sigmoid"]).passed
    assert "NameError" in check("sigmoid", "kept").traceback
    assert check("cost", RIGHT["cost"]).passed


NAMED = {"preset": "course-ova", "alpha": 1, "steps": 12}


def trained(codes):
    reports = []
    return training.train(codes, resolve(NAMED, "digits"), reports.append), reports


@pytest.mark.parametrize("written", [(), training.USED, ("gradient", "one-vs-all")])
def test_training_gives_the_cores_model(written, monkeypatch):
    monkeypatch.setattr(shelf, "models", shelf.Shelf())
    found, reports = trained({name: RIGHT[name] for name in written})
    core = LogisticRegression(model="sigmoid", lam=1, solver="gd", alpha=1, steps=12)
    core.fit(*load_course_digits())
    np.testing.assert_allclose(found["theta"], core.theta_, atol=1e-10)
    assert [report["step"] for report in reports[:3]] == [10, 12, 22]
    assert reports[-1]["done"] == 1

    report = finish(student.adopt(found["theta"].tolist(), NAMED, 1.0))
    assert report["cost"] == pytest.approx(core.cost_history_[-1])
    assert report["cost"] == pytest.approx(found["curve"]["costs"][-1])
    assert report["train"]["accuracy"] == found["right"] / 5000
    np.testing.assert_array_equal(shelf.current().theta, found["theta"])


@pytest.mark.parametrize("exercise", training.USED)
def test_training_runs_each_function_that_the_student_wrote(exercise):
    code = re.sub(r"(def .*\n)", r"\1    raise KeyError('mine')\n", RIGHT[exercise])
    assert f'"{exercise}.py"' in trained({exercise: code})[0]["verdict"].traceback


@pytest.mark.parametrize(
    "theta", [np.ones((10, 400)), np.full((10, 401), np.nan), np.ones((10, 401))]
)
def test_a_bad_theta_never_reaches_the_pad(theta):
    before = shelf.models.trained
    with pytest.raises(LabError):
        finish(student.adopt(theta.tolist(), NAMED, 1.0))
    assert shelf.models.trained is before


def test_show_the_code_names_real_source():
    for names in json.loads((ROOT / "web/code/sources.json").read_bytes()).values():
        for found in map(source.read, names):
            lines = (ROOT / found["file"]).read_text("utf-8").splitlines(keepends=True)
            assert found["code"] and "".join(lines[found["line"] - 1 :]).startswith(found["code"])
