from dataclasses import replace

import numpy as np
import pytest

from logitlab import newton
from logitlab.dataset import Dataset, Examples
from logitlab.digits import stored
from logitlab.settings import resolve
from logitlab.sweep import LAMBDAS, Score, best, sweep
from logitlab.training import prepare, solve
from logitlab.work import finish
from support import noisy_classes, table

# J at λ = 100, 10, 1, 0.1 and 0.01 on the course's digits, as scikit-learn finds it.
OPTIMA = {
    "softmax": [0.7924339944, 0.3911479405, 0.2136225633, 0.1072835332, 0.0381376872],
    "sigmoid": [1.4763402004, 0.8636797295, 0.5797307471, 0.4161386846, 0.3083522619],
}


def ready(dataset, **named):
    settings = resolve(named, dataset.kind)
    return finish(prepare(dataset, settings)), settings


def small_problem(classes=3, **named):
    X, y = noisy_classes(1, rows=160, columns=12, classes=classes)
    return *ready(table(X[:60], y[:60]), **named), Examples(X[60:], y[60:])


@pytest.mark.parametrize("model", OPTIMA)
def test_the_sweep_reaches_the_known_optima(model):
    course = ready(Dataset("digits", stored("course")), features="pixels", model=model)
    points = finish(sweep(*course, stored("validation"), LAMBDAS[:11]))
    costs = [point.train.loss + point.penalty for point in points[2::2]]
    assert costs == pytest.approx(OPTIMA[model], rel=1e-4)
    assert 0.1 <= best(points).lam <= 10
    assert not any(point.note for point in points)


@pytest.mark.parametrize("classes", [2, 3])
def test_every_figure_agrees_with_scikit_learn(classes):
    linear, metrics = (pytest.importorskip(f"sklearn.{m}") for m in ("linear_model", "metrics"))
    prepared, settings, validation = small_problem(classes, solver="gd")
    train = Examples(prepared.X, prepared.dataset.train.y)
    held = Examples(prepared.features(validation.X), validation.y)
    for point in finish(sweep(prepared, settings, validation)):
        oracle = linear.LogisticRegression(alpha=point.lam, solver="newton-cg", tol=1e-12)
        oracle.fit(train.X, train.y)
        assert point.penalty == pytest.approx(point.lam * np.sum(oracle.coef_**2) / 120, rel=1e-3)
        for found, rows in [(point.train, train), (point.validation, held)]:
            loss = metrics.log_loss(rows.y, oracle.predict_proba(rows.X))
            assert found.loss == pytest.approx(loss, rel=1e-3)
            assert found.accuracy == pytest.approx(oracle.score(rows.X, rows.y))


def test_points_arrive_one_by_one():
    arrived = [point.lam for point in sweep(*small_problem()) if point]
    assert arrived == list(LAMBDAS)
    assert (len(arrived), arrived[0], arrived[-1]) == (13, 1000, 0.001)


def test_a_tie_in_accuracy_goes_to_the_lower_loss():
    point = next(filter(None, sweep(*small_problem())))
    scores = [Score(0.8, 0.1), Score(0.9, 0.5), Score(0.9, 0.4), Score(0.9, 0.6)]
    assert best([replace(point, validation=score) for score in scores]).validation == scores[2]


def test_a_label_found_only_in_validation_is_a_wrong_answer():
    prepared, settings, known = small_problem()
    more = Examples(np.vstack([known.X, known.X]), np.append(known.y, [9] * len(known)))
    plain, mixed = (finish(sweep(prepared, settings, v, [1]))[0].validation for v in (known, more))
    assert (mixed.accuracy, mixed.loss) == pytest.approx((plain.accuracy / 2, plain.loss))


def test_following_the_path_takes_far_fewer_steps_than_starting_afresh(monkeypatch):
    steps, step = [], newton.Newton.step
    monkeypatch.setattr(newton.Newton, "step", lambda *given: steps.append(1) or step(*given))
    prepared, settings, validation = small_problem()
    finish(sweep(prepared, settings, validation))
    following = len(steps)
    for lam in LAMBDAS:
        finish(solve(prepared, replace(settings, lam=lam)))
    assert following < 0.7 * (len(steps) - following)
