"""Long work is a generator: its caller may draw, pause, step or stop between any two yields."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from .arrays import Array
from .errors import Message


@dataclass(frozen=True)
class Step:
    """Where a solver stands."""

    theta: Array
    scores: Array  # of the training rows, under theta
    costs: list[float]  # the cost at the start and after each step so far
    done: float  # the share of the work behind it, from 0 to 1
    note: Message | None = None  # on the last step: what the user should know about the result


# A yield of None reports nothing; it only offers a moment to pause.
type Work[T] = Generator[Step | None, None, T]


def finish[T](work: Generator[Any, None, T]) -> T:
    """Run work to its end and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
