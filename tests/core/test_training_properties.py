import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from logitlab.dataset import split
from support import noisy_classes, run_on, table

seeds = st.integers(0, 10_000)
problems = st.builds(noisy_classes, seeds, st.integers(6, 60), st.integers(1, 8), st.integers(2, 5))
models = st.sampled_from(["sigmoid", "softmax"])
lams = st.floats(1e-3, 1e3)


@given(problems, models, lams, seeds)
def test_row_order_and_column_offsets_change_no_score(problem, model, lam, seed):
    X, y = problem
    order = np.random.default_rng(seed).permutation(len(y))
    plain = run_on(table(X, y), model=model, lam=lam, scale="none")
    moved = run_on(table(X[order] + seed, y[order]), model=model, lam=lam, scale="none")
    p, q = (run.model.probabilities(run.last.scores) for run in (plain, moved))
    np.testing.assert_allclose(q, p[order], atol=1e-5)


@given(problems, models, lams)
def test_more_lambda_means_smaller_weights_and_descent_never_beats_the_optimum(problem, model, lam):
    weak, strong = (run_on(table(*problem), model=model, lam=lam * k) for k in (1, 3))
    assert np.sum(strong.model.theta[:, 1:] ** 2) <= np.sum(weak.model.theta[:, 1:] ** 2) + 1e-12
    descent = run_on(table(*problem), model=model, lam=lam, solver="gd", alpha=1e-3, steps=20)
    assert descent.last.costs[-1] >= weak.last.costs[-1] - 1e-12


@given(problems, models)
def test_the_marks_count_the_answers(problem, model):
    X, y = problem
    run = run_on(table(X, y), model=model)
    counted = np.zeros_like(run.train.confusion)
    np.add.at(counted, (y, run.model.predict(X)), 1)
    assert run.train.confusion.tolist() == counted.tolist()


@given(problems, st.floats(0, 0.9), seeds)
def test_a_split_loses_no_row_and_no_class(problem, share, seed):
    y = problem[1]
    kept, held = split(y, share, seed)
    assert sorted([*kept, *held]) == list(range(len(y)))
    assert set(y[kept]) == set(y)
