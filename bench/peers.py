"""Times native scikit-learn, and the lab's library, on one thread. Answers bench/lab.mjs in JSON.

Each peer gets the loosest tolerance that still reaches a relative cost gap of 1e-4, found
beforehand and untimed, so it never does more work than it must.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median
from typing import Any

import numpy as np
import pandas
from scipy.special import logsumexp
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler

import logitlab
from logitlab.arrays import Array
from logitlab.digits import load_digits
from logitlab.settings import resolve
from logitlab.sweep import LAMBDAS
from logitlab.training import prepare
from logitlab.work import finish

GAP = 1e-4
TOLERANCES = 10 ** np.linspace(-2, -8, 48)
SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky", "newton-cd", "newton-cd-gram", "sag", "saga")

entrants: dict[str, Callable[[], object]] = {}


def seconds(work: Callable[[], object], times: int = 5) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(times))


class Problem:
    def __init__(self, named: dict[str, Any]) -> None:
        settings = resolve(named, "digits")
        prepared = finish(prepare(load_digits(settings.data), settings))
        self.X, self.y = prepared.X, prepared.dataset.train.y
        self.model, self.lam = settings.model, settings.lam
        self.optimum = self.cost(self.fit("newton-cg", 1e-9, self.X))

    def fit(self, solver: str, tolerance: float, X: Array, most: int = 10_000) -> Any:
        peer = LogisticRegression(alpha=self.lam, solver=solver, tol=tolerance, max_iter=most)
        return (OneVsRestClassifier(peer) if self.model == "sigmoid" else peer).fit(X, self.y)

    def cost(self, fitted: Any) -> float:
        z, Y = fitted.decision_function(self.X), np.eye(10)[self.y]
        total = logsumexp(z, axis=1).sum() if self.model == "softmax" else np.logaddexp(0, z).sum()
        parts = getattr(fitted, "estimators_", [fitted])
        squares = sum(np.sum(part.coef_.astype(float) ** 2) for part in parts)
        return float((total - np.sum(z * Y) + self.lam / 2 * squares) / len(z))

    def loosest(self, fit: Callable[[float], Any]) -> float | None:
        """The loosest tolerance that reaches the gap, if any does."""
        low, high = 0, len(TOLERANCES)
        while low < high:
            middle = (low + high) // 2
            reached = self.cost(fit(TOLERANCES[middle])) <= self.optimum * (1 + GAP)
            low, high = (low, middle) if reached else (middle + 1, high)
        return TOLERANCES[low] if low < len(TOLERANCES) else None


def retraining(named: dict[str, Any], fastest: bool) -> dict[str, Any]:
    """Finds the peers' settings, and leaves them in `entrants` for `turn` to time."""
    problem = Problem(named)
    default = partial(problem.fit, "lbfgs", X=problem.X)
    entrants["default"] = partial(default, problem.loosest(default) or 0)
    fits, times = {}, {"lbfgs float64": seconds(entrants["default"])}
    for solver, dtype in product(SOLVERS if fastest else (), ("float32", "float64")):
        fit = partial(problem.fit, solver, X=problem.X.astype(dtype))
        # None gets there in ten passes or five Newton steps: too slow for those, it is out.
        tolerance = TOLERANCES[0] if "-cd" in solver else 0  # their steps get dearer as it falls
        least = seconds(partial(fit, tolerance, most=5 if "newton" in solver else 10), 1)
        name = f"{solver} {dtype}"
        if name not in times and least < min(times.values()) and (tol := problem.loosest(fit)):
            fits[name] = partial(fit, tol)
            times[name] = seconds(fits[name])
    entrants.update(
        {name: fit for name, fit in fits.items() if times[name] < 1.5 * min(times.values())}
    )

    ours = logitlab.LogisticRegression(problem.model, problem.lam)
    entrants["library"] = partial(ours.fit, problem.X, problem.y)
    return {
        "optimum": problem.optimum,
        "libraryCost": ours.fit(problem.X, problem.y).cost_history_[-1],
    }


def optimum(named: dict[str, Any]) -> float:
    return Problem(named).optimum


def turn() -> dict[str, float]:
    return {name: seconds(fit, 1) for name, fit in entrants.items()}


def sweep(named: dict[str, Any]) -> dict[str, Any]:
    """The default solver's path, each λ starting from the solution before it."""
    problem = Problem(named | {"lambda": 1000})
    exact = LogisticRegression(solver="newton-cg", tol=1e-9, warm_start=True)
    last, total, optima = None, 0.0, []

    def fit(tolerance: float) -> Any:
        peer = clone(exact).set_params(solver="lbfgs", tol=tolerance, max_iter=10_000)
        if last:
            peer.coef_, peer.intercept_ = last.coef_, last.intercept_
        return peer.fit(problem.X, problem.y)

    for problem.lam in LAMBDAS:
        problem.optimum = problem.cost(
            exact.set_params(alpha=problem.lam).fit(problem.X, problem.y)
        )
        optima.append(problem.optimum)
        tolerance = problem.loosest(fit) or 0
        total += seconds(partial(fit, tolerance), 1)
        last = fit(tolerance)
    return {"seconds": total, "optima": optima}


def table(path: str) -> float:
    def read_and_train() -> None:
        frame = pandas.read_csv(path)
        kept = frame.sample(frac=0.8, random_state=0)
        scaler = StandardScaler().fit(kept.iloc[:, :-1])
        peer = LogisticRegression().fit(scaler.transform(kept.iloc[:, :-1]), kept.iloc[:, -1])
        peer.score(scaler.transform(frame.iloc[:, :-1]), frame.iloc[:, -1])

    return seconds(read_and_train)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)
