"""What every view needs."""

import time
from collections.abc import Callable, Generator, Sequence
from functools import partial

import numpy as np

from logitlab.errors import LabError
from logitlab.metrics import Marks
from logitlab.settings import check
from logitlab.work import Step, Work

from . import Data

CURVE_POINTS = 300


def check_link(named: Data) -> Data:
    """A link's settings: the good ones in their proper spelling, and why the others are not."""
    good, problems = {}, []
    for key, value in named.items():
        try:
            checked = check(key, value)
            good[key] = checked if isinstance(checked, str) else value
        except LabError as error:
            problems.append(error)
    return {"good": good, "problems": problems}


def marks(found: Marks | None) -> Data | None:
    if found is None:
        return None
    names = ("rows", "accuracy", "recall", "precision", "confusion")
    return {name: getattr(found, name) for name in names}


def curve(costs: Sequence[float]) -> Data:
    """The cost history, thinned for drawing."""
    count = min(len(costs), CURVE_POINTS)
    steps = np.linspace(0, len(costs) - 1, count).round().astype(int)
    return {"steps": steps, "costs": np.array([costs[step] for step in steps.tolist()])}


class Watched:
    """Turns a solver's steps into progress for the page, and keeps the time that they take."""

    def __init__(self) -> None:
        self.seconds = 0.0  # of work: pauses don't count

    def run[T](
        self, work: Work[T], describe: Callable[[Step], Data] = lambda _: {}
    ) -> Generator[Callable[[], Data] | None, None, T]:
        before = self.seconds

        def progress(step: Step) -> Data:
            left = (self.seconds - before) * (1 - step.done) / step.done
            where = {"done": step.done, "step": len(step.costs) - 1, "secondsLeft": left}
            return where | {"cost": step.costs[-1], "curve": curve(step.costs)} | describe(step)

        while True:
            start = time.perf_counter()
            try:
                step = next(work)
            except StopIteration as end:
                return end.value
            finally:
                self.seconds += time.perf_counter() - start
            yield partial(progress, step) if step else None
