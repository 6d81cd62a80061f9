"""The last step: the course's digits, learnt by the student's own functions."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab.arrays import Array
from logitlab.digits import load_course_digits
from logitlab.settings import Settings
from page.common import curve

from .checking import Verdict, error_hint
from .joining import fitted, offered
from .running import Names, Printed, contained, execute, trace

USED = ("sigmoid", "cost", "gradient", "regularisation", "descent", "one-vs-all", "predict")
DIGITS = 10
STRIDE = 10  # steps between two points of the curve

type Report = Callable[[dict[str, Any]], None]


class Watcher:
    """Runs the student's gradient descent a few steps at a time, and notes the cost in between."""

    def __init__(self, total: int, report: Report) -> None:
        self.total, self.report, self.began = total, report, time.perf_counter()
        # J is the sum of the ten classifiers' costs, and each of those starts at log 2.
        self.costs = [DIGITS * np.log(2)]

    def around(self, descend: Callable[..., Any], cost: Callable[..., Any]) -> Callable[..., Array]:
        def watched(theta: Array, X: Array, y: Array, lam: float, alpha: float, steps: int) -> Any:
            others = self.costs[-1] - np.log(2)
            for done in range(0, steps, STRIDE):
                stride = min(STRIDE, steps - done)
                theta = descend(theta, X, y, lam, alpha, stride)
                self.note(others + cost(theta, X, y, lam), stride)
            return theta

        return watched

    def note(self, cost: float, stride: int) -> None:
        # The textbook's cost is infinite once it takes log(0); the descent goes on regardless.
        cost = cost if np.isfinite(cost) else self.costs[-1]
        self.costs.extend(np.linspace(self.costs[-1], cost, stride + 1)[1:])
        step = len(self.costs) - 1
        done = min(step / self.total, 1)
        left = (time.perf_counter() - self.began) * (1 - done) / done
        self.report({"done": done, "step": step, "secondsLeft": left, "curve": curve(self.costs)})


def assemble(codes: dict[str, str], watcher: Watcher) -> Names:
    """Each function in turn, the student's or else the lab's, built on those before it."""
    given: Names = {}
    for exercise in USED:
        own = execute(exercise, codes[exercise], given) if exercise in codes else None
        given |= offered(exercise, given, own)
        if exercise == "descent":
            descend, cost = given["gradient_descent"], given["regularised_cost"]
            given["gradient_descent"] = fitted("gradient_descent", watcher.around(descend, cost))
    return given


def train(codes: dict[str, str], settings: Settings, report: Report) -> dict[str, Any]:
    """`codes` has the exercises that the student wrote, by name. Each has passed its check."""
    pixels, y = load_course_digits()
    X = np.column_stack([np.ones(len(y)), pixels])
    watcher, printed = Watcher(DIGITS * settings.steps, report), Printed()
    try:
        with contained(printed):
            given = assemble(codes, watcher)
            theta = given["one_vs_all"](X, y, DIGITS, settings.lam, settings.alpha, settings.steps)
            right = given["predict_class"](theta, X) == y
    except BaseException as error:
        verdict = Verdict(hint=error_hint(error), traceback=trace(error))
        verdict.printed, verdict.cut = printed.getvalue(), printed.cut
        return {"verdict": verdict}
    return {
        "verdict": Verdict(passed=True, printed=printed.getvalue(), cut=printed.cut),
        "theta": theta,
        "right": int(right.sum()),
        "curve": curve(watcher.costs),
        "seconds": time.perf_counter() - watcher.began,
    }
