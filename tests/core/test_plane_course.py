"""The course's binary exercise, by way of the functions that the 2-D view calls."""

from itertools import count

import numpy as np
import pytest

from logitlab.errors import LabError
from logitlab.features import polynomial
from logitlab.objectives import Objective, linear_scores
from logitlab.point_sets import built_in
from logitlab.work import finish
from page import plane
from support import reference

versions = count()
RING = {"scale": "none", "degree": 6}
DESCENT = RING | {"solver": "gd", "alpha": 1}


def opened(name):
    return finish(plane.open_points(name, memoryview(reference(name).read_bytes()), {}))["set"]


def sheet(points):
    about = {"source": 0, "version": next(versions), "box": points.box, "test": None}
    return about | {"points": vars(points.points)}


def fit(name, named):
    return finish(plane.train(sheet(opened(f"course/{name}.txt")), named, False, False))


@pytest.mark.parametrize(
    ("name", "degree", "lam", "theta", "cost", "gradient"),
    [
        ("ex2data1", 1, 0, [0, 0, 0], 0.693147, [-0.1, -12.009217, -11.262842]),
        ("ex2data1", 1, 0, [-24, 0.2, 0.2], 0.218330, [0.042903, 2.566234, 2.646797]),
        ("ex2data2", 6, 10, [1] * 28, 3.164509, []),
    ],
)
def test_costs_at_given_weights(name, degree, lam, theta, cost, gradient):
    points, theta = opened(f"course/{name}.txt").points.examples(), np.array([theta], float)
    objective = Objective("sigmoid", polynomial(points.X, degree), points.y[:, None], lam)
    scores = linear_scores(objective.X, theta)
    assert objective.cost(theta, scores) == pytest.approx(cost, abs=1e-6)
    found = objective.gradient(theta, objective.probabilities(scores))[0]
    assert found[: len(gradient)] == pytest.approx(gradient, abs=1e-6)


def test_the_exams_optimum():
    found = fit("ex2data1", {"scale": "none", "lambda": 0})
    assert found["cost"] == pytest.approx(0.203498, abs=1e-6)
    assert found["theta"][0] == pytest.approx([-25.161334, 0.206232, 0.201472], abs=1e-5)
    assert found["train"]["accuracy"] == 0.89


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_the_chance_of_admission_does_not_depend_on_scaling(scale):
    rule = fit("ex2data1", {"scale": scale, "lambda": 0})["rule"]
    assert plane.probe(rule, 45, 85) == pytest.approx([0.2237, 0.7763], abs=1e-4)


def test_the_course_preset():
    found = fit("ex2data1", {"preset": "course-binary"})
    assert found["theta"][0] == pytest.approx([1.716713, 3.989081, 3.721550], abs=1e-6)
    assert found["train"]["accuracy"] == 0.89


@pytest.mark.parametrize(("lam", "cost", "share"), [(1, 0.529003, 0.8305), (100, 0.686484, 0.6102)])
def test_the_microchip_optima(lam, cost, share):
    found = fit("ex2data2", RING | {"lambda": lam})
    assert found["cost"] == pytest.approx(cost, abs=1e-6)
    assert found["train"]["accuracy"] == pytest.approx(share, abs=1e-4)


def test_descent_hides_the_overfitting_that_the_optimum_shows():
    early, best = (fit("ex2data2", named | {"lambda": 0}) for named in (DESCENT, RING))
    assert early["train"]["accuracy"] == 99 / 118 and early["norm"] < 20
    assert best["train"]["accuracy"] == 105 / 118
    assert best["norm"] == pytest.approx(9800, rel=0.01)


def test_descent_says_why_a_large_lambda_upsets_it():
    assert fit("ex2data2", DESCENT | {"lambda": 100})["note"] is None
    note = fit("ex2data2", DESCENT | {"lambda": 200})["note"]
    assert "1 − αλ/m = -0.69" in str(note)
    assert fit("ex2data2", DESCENT | {"lambda": 200, "alpha": note.values["alpha"]})["note"] is None
    with pytest.raises(LabError, match="1 − αλ/m = -1.12"):
        fit("ex2data2", DESCENT | {"lambda": 250})


def test_following_a_slider_ends_where_a_fresh_run_does(monkeypatch):
    monkeypatch.setattr(plane, "MANY_POINTS", 0)
    points = built_in("moons", 0)
    same = sheet(points)
    changes = [{}, {"threshold": 0.9}, {"lambda": 0.01}, {"degree": 4}, {"model": "softmax"}]
    followed = [finish(plane.train(same, named, True, False)) for named in changes]
    for named, found in zip(changes, followed, strict=True):
        fresh = finish(plane.train(sheet(points), named, False, False))
        assert found["theta"] == pytest.approx(fresh["theta"], abs=1e-5)
        assert found["roc"]["mark"] == fresh["roc"]["mark"]
