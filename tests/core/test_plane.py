"""The 2-D view's geometry, its ROC curve and its built-in sets."""

import numpy as np
import pytest

from logitlab import point_sets
from logitlab.boundary import SIDE, contour, survey
from logitlab.dataset import Dataset
from logitlab.errors import LabError
from logitlab.roc import roc
from support import noisy_classes, run_on, table

BOX = (-3, 2, -2, 4)


def places(shares):
    return [BOX[0], BOX[2]] + shares.reshape(-1, 2) * [BOX[1] - BOX[0], BOX[3] - BOX[2]]


def test_the_contour_of_a_bowl_is_a_whole_circle():
    x, y = np.meshgrid(*[np.linspace(0, 1, 65)] * 2)
    segments = contour((x - 0.4) ** 2 + (y - 0.55) ** 2 - 0.3**2)
    assert np.hypot(*(segments.reshape(-1, 2) - [0.4, 0.55]).T) == pytest.approx(0.3, abs=2e-4)
    length = np.hypot(*(segments[:, :2] - segments[:, 2:]).T).sum()
    assert length == pytest.approx(2 * np.pi * 0.3, rel=1e-3)


@pytest.mark.parametrize("model", ["sigmoid", "softmax"])
@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize("threshold", [0.5, 0.8])
def test_the_boundary_lies_where_the_probability_is_the_threshold(model, scale, threshold):
    data = table(*noisy_classes(1, columns=2, classes=2, sharpness=4))
    fitted = run_on(data, degree=3, model=model, scale=scale, threshold=threshold).model
    ends = places(survey(fitted, BOX).boundary)
    assert len(ends) > 100
    assert fitted.probabilities(fitted.scores(ends))[:, 1] == pytest.approx(threshold, abs=1e-3)


@pytest.mark.parametrize("threshold", [0, 1])
def test_an_extreme_threshold_has_no_boundary(threshold):
    fitted = run_on(table(*noisy_classes(1, columns=2, classes=2)), threshold=threshold).model
    assert survey(fitted, BOX).boundary.shape == (0, 4)


@pytest.mark.parametrize("model", ["sigmoid", "softmax"])
@pytest.mark.parametrize("classes", [2, 4])
def test_the_shading_agrees_with_the_model(model, classes):
    data = table(*noisy_classes(2, columns=2, classes=classes, sharpness=4))
    fitted = run_on(data, degree=2, model=model).model
    found = survey(fitted, BOX)
    nodes = places(np.dstack(np.meshgrid(*[np.linspace(0, 1, SIDE)] * 2)))
    ranked = np.sort(fitted.probabilities(fitted.scores(nodes)))
    assert np.array_equal(found.favourite, fitted.predict(nodes))
    assert np.allclose(found.lead, ranked[:, -1] - ranked[:, -2])
    on_boundary = np.sort(fitted.probabilities(fitted.scores(places(found.boundary))))
    assert np.median(on_boundary[:, -1] - on_boundary[:, -2]) < 1e-3


@pytest.mark.parametrize("seed", range(5))
def test_roc_matches_counting_by_hand_with_ties(seed):
    rng = np.random.default_rng(seed)
    positive = np.arange(60) % 3 == 0
    scores = (rng.normal(size=60) + positive).round(1)
    found = roc(scores, positive)
    called = scores >= np.append(np.inf, np.unique(scores)[::-1])[:, None]
    assert found.true_rate == pytest.approx(called[:, positive].mean(axis=1))
    assert found.false_rate == pytest.approx(called[:, ~positive].mean(axis=1))
    wins = (np.sign(scores[positive, None] - scores[~positive]) + 1) / 2
    assert found.area == pytest.approx(wins.mean())


def accuracies(name, **named):
    made = point_sets.built_in(name, 0)
    run = run_on(Dataset("table", made.points.examples(), made.test.examples()), **named)
    return run.train.accuracy, run.test.accuracy


def test_the_built_in_sets_teach_their_lessons():
    assert min(accuracies("exams")) > 0.9
    with pytest.raises(LabError, match="α = 0.1 is too large"):
        accuracies("exams", solver="gd", scale="none")
    assert max(accuracies("ring")) < 0.67
    train, test = accuracies("ring", degree=6, lam=0)
    assert train == 1 and test < 0.75
    assert min(accuracies("ring", degree=6, lam=1)) > 0.87
    assert max(accuracies("ring", degree=6, lam=100)) < 0.75
    assert accuracies("moons", degree=3, lam=0.01)[1] > accuracies("moons")[1] + 0.08
    assert min(accuracies("blobs")) > 0.9


@pytest.mark.parametrize("name", point_sets.RECIPES)
def test_a_seed_fixes_a_set_and_its_box_holds_it(name):
    first, again, other = (point_sets.built_in(name, seed).points.xs for seed in (5, 5, 6))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    for seed in range(20):
        made = point_sets.built_in(name, seed)
        X = made.points.examples().X
        assert (made.box[::2] < X).all() and (made.box[1::2] > X).all()


def test_a_large_table_keeps_every_row_and_draws_a_fair_sample():
    y = np.repeat(["common", "rare"], [19_000, 1000])
    made = point_sets.from_table(table(np.column_stack([np.arange(20_000), y == "rare"]), y), "big")
    assert np.array_equal(np.sort(made.points.xs), np.arange(20_000))
    assert np.array_equal(made.points.labels, made.points.ys)
    assert np.bincount(made.points.labels[made.hidden :]).tolist() == [4750, 250]


@pytest.mark.parametrize("value", [0, -7, 1e30])
def test_a_constant_column_still_gets_a_box(value):
    X = np.array([[value, 1], [value, 2.0]])
    left, right, *_ = point_sets.from_table(table(X, np.arange(2)), "flat").box
    assert left < value < right


@pytest.mark.parametrize(
    ("rows", "columns", "classes", "code"),
    [(9, 3, 2, "plane_features"), (200_001, 2, 2, "plane_points"), (99, 2, 13, "plane_classes")],
)
def test_tables_that_do_not_suit_are_refused(rows, columns, classes, code):
    with pytest.raises(LabError) as error:
        point_sets.from_table(table(np.ones((rows, columns)), np.arange(rows) % classes), "")
    assert error.value.code == code and "Your data" in str(error.value)
