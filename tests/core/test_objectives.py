import numpy as np
import pytest

from logitlab.features import polynomial
from logitlab.objectives import Objective, linear_scores
from logitlab.training import targets
from support import course_table, noisy_classes


def cost_and_gradient(model, X, y, lam, theta):
    objective = Objective(model, X, targets(y, np.unique(y), model), lam)
    theta = np.array(theta, dtype=float, ndmin=2)
    scores = linear_scores(X, theta)
    return objective.cost(theta, scores), objective.gradient(theta, objective.probabilities(scores))


def test_the_course_checkpoint_for_regularisation():
    X = np.arange(1, 16).reshape(3, 5).T / 10
    cost, gradient = cost_and_gradient("sigmoid", X, np.array([1, 0, 1, 0, 1]), 3, [-2, -1, 1, 2])
    assert cost == pytest.approx(2.534819, abs=1e-6)
    assert gradient[0] == pytest.approx([0.146561, -0.548558, 0.724722, 1.398003], abs=1e-6)


@pytest.mark.parametrize(
    ("theta", "cost", "gradient"),
    [
        ([0, 0, 0], 0.693147, [-0.1, -12.009217, -11.262842]),
        ([-24, 0.2, 0.2], 0.218330, [0.042903, 2.566234, 2.646797]),
    ],
)
def test_the_course_checkpoints_on_exam_scores(theta, cost, gradient):
    found = cost_and_gradient("sigmoid", *course_table("ex2data1"), 0, theta)
    assert [found[0], *found[1][0]] == pytest.approx([cost, *gradient], abs=1e-6)


def test_the_course_checkpoint_on_polynomial_terms():
    X, y = course_table("ex2data2")
    cost, _ = cost_and_gradient("sigmoid", polynomial(X, 6), y, 10, np.ones(28))
    assert cost == pytest.approx(3.164509, abs=1e-6)


@pytest.mark.parametrize("model", ["sigmoid", "softmax"])
@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences(model, seed):
    X, y = noisy_classes(seed, rows=15, classes=3 + seed)
    theta = np.random.default_rng(seed).normal(size=(3 + seed, 5))
    gradient = cost_and_gradient(model, X, y, seed, theta)[1]
    for place in np.ndindex(theta.shape):
        nudge = np.zeros_like(theta)
        nudge[place] = 1e-6
        up, down = (cost_and_gradient(model, X, y, seed, theta + s * nudge)[0] for s in (1, -1))
        assert gradient[place] == pytest.approx((up - down) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("model", ["sigmoid", "softmax"])
def test_the_cost_matches_scipy_even_for_huge_scores(model):
    special = pytest.importorskip("scipy.special")
    X, y = noisy_classes(0)
    for size in (0.1, 10, 1e6):
        theta = np.random.default_rng(0).normal(size=(3, 5)) * size
        z, right = X @ theta[:, 1:].T + theta[:, 0], np.eye(3, dtype=bool)[y]
        if model == "softmax":
            loss = -special.log_softmax(z, axis=1)[right].sum()
        else:
            loss = -special.log_expit(np.where(right, z, -z)).sum()
        cost, gradient = cost_and_gradient(model, X, y, 0, theta)
        assert cost == pytest.approx(loss / len(y), rel=1e-12)
        assert np.isfinite(gradient).all()


def test_the_bias_is_not_penalised_and_theta_is_left_alone():
    X, y = noisy_classes(0)
    theta = np.zeros((3, 5))
    theta[:, 0] = [3, -1, 2]
    theta.flags.writeable = False
    objectives = [Objective("softmax", X, np.eye(3)[y], lam) for lam in (0, 1000)]
    scores = linear_scores(X, theta)
    assert objectives[0].cost(theta, scores) == objectives[1].cost(theta, scores)
    np.testing.assert_array_equal(*(o.gradient(theta, o.probabilities(scores)) for o in objectives))
