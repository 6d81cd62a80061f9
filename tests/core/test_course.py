"""The course's own numbers, computed."""

import sys

import numpy as np
import pytest

from logitlab import load_course_digits, load_mnist_test
from logitlab.digits import load_digits
from support import course_table, reference, run_on, table


def test_the_digits_have_the_course_fingerprints():
    X, y = load_course_digits()
    assert X.sum() == pytest.approx(262678.2601597, abs=1e-6)
    assert [X.min(), X.max()] == pytest.approx([-0.1319632, 1.1276883], abs=1e-7)
    first = X[0].reshape(20, 20).T.ravel()
    assert first[67:70] == pytest.approx([8.56059680e-06, 1.94035948e-06, -7.37438725e-04])
    assert y.tolist() == np.repeat(range(10), 500).tolist()
    assert load_mnist_test()[0].shape == (10_000, 400)


def test_the_course_network_reads_the_digits_as_published():
    weights = pytest.importorskip("scipy.io").loadmat(reference("course/ex3weights.mat"))
    X, y = load_course_digits()
    layer = X.reshape(-1, 20, 20).transpose(0, 2, 1).reshape(-1, 400)
    for theta in (weights["Theta1"], weights["Theta2"]):
        layer = 1 / (1 + np.exp(-(layer @ theta[:, 1:].T + theta[:, 0])))
    Y = np.eye(10)[(y - 1) % 10]
    assert np.mean(layer.argmax(axis=1) == Y.argmax(axis=1)) == 0.9752
    assert -np.log(np.where(Y, layer, 1 - layer)).sum() / 5000 == pytest.approx(0.287629165)


def test_loaded_digits_are_the_callers_own():
    load_course_digits()[1][:] = 0
    assert load_course_digits()[1].max() == 9


@pytest.mark.skipif(sys.platform == "emscripten", reason="a minute; the benchmark checks it")
def test_course_ova():
    run = run_on(load_digits("course"), preset="course-ova")
    assert (run.train.accuracy, run.test.accuracy) == (0.9312, 0.9046)
    by_digit = [99.0, 97.8, 88.2, 90.0, 93.4, 89.4, 97.0, 93.8, 91.4, 91.2]
    assert [100 * share for share in run.train.recall] == pytest.approx(by_digit)
    assert len(run.last.costs) == 10_001


def test_course_softmax():
    run = run_on(load_digits("course"), preset="course-softmax")
    assert run.train.accuracy == 0.946
    assert run.last.costs[-1] == pytest.approx(0.206859, abs=1e-6)
    assert run.last.note is None


def test_course_binary():
    run = run_on(table(*course_table("ex2data1")), preset="course-binary")
    assert run.train.accuracy == 0.89
    assert run.model.theta[0] == pytest.approx([1.716713, 3.989081, 3.721550], abs=1e-6)


@pytest.mark.parametrize(
    ("lam", "softmax", "sigmoid"),
    [
        (0.01, (0.0381376872, 0.9998), (0.3083522619, 0.9744)),
        (0.1, (0.1072835332, 0.9882), (0.4161386846, 0.9646)),
        (1, (0.2136225633, 0.9624), (0.5797307471, 0.9446)),
        (10, (0.3911479405, 0.9336), (0.8636797295, 0.9186)),
        (100, (0.7924339944, 0.8936), (1.4763402004, 0.8822)),
    ],
)
@pytest.mark.parametrize("numkong", [False, True])
def test_optima_on_the_digits(lam, softmax, sigmoid, numkong, with_numkong):
    with_numkong(numkong)
    for model, (cost, accuracy) in {"softmax": softmax, "sigmoid": sigmoid}.items():
        run = run_on(load_digits("course"), features="pixels", model=model, lam=lam)
        assert cost - 1e-8 <= run.last.costs[-1] <= cost * (1 + 1e-4)
        assert run.train.accuracy == pytest.approx(accuracy, abs=0.001)


def test_standardised_digits_lose_nothing_to_float32(with_numkong):
    named = {"features": "pixels", "scale": "standard", "lam": 30}
    digits = load_digits("course")
    with_numkong(False)
    exact = run_on(digits, **named)
    with_numkong(True)
    short = run_on(digits, **named)
    assert short.last.costs[-1] == pytest.approx(exact.last.costs[-1], rel=1e-4)
    np.testing.assert_allclose(short.last.scores, short.model.scores(digits.train.X), atol=1e-4)


def test_the_digits_have_no_finite_optimum_without_a_penalty():
    run = run_on(load_digits("course"), features="pixels", lam=0)
    assert (run.last.note.code, run.train.accuracy) == ("no_optimum", 1)


def test_the_optimum_on_exam_scores():
    run = run_on(table(*course_table("ex2data1")), lam=0, scale="none")
    assert run.last.costs[-1] == pytest.approx(0.203498, abs=1e-6)
    assert run.model.theta[0] == pytest.approx([-25.161334, 0.206232, 0.201472], abs=1e-6)
    admitted = run.model.probabilities(run.model.scores(np.array([[45.0, 85.0]])))[0, 1]
    assert (run.train.accuracy, round(admitted, 4), run.last.note) == (0.89, 0.7763, None)
