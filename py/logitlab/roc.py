"""The ROC curve: what every possible threshold would catch, and at what price in false alarms."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array


@dataclass(frozen=True, eq=False)
class Roc:
    false_rate: Array  # the share of the negatives called positive, as the threshold falls
    true_rate: Array  # the share of the positives called positive

    @property
    def area(self) -> float:
        """The chance that a random positive scores above a random negative; a tie counts half."""
        return float(np.trapezoid(self.true_rate, self.false_rate))


def roc(scores: Array, positive: Array) -> Roc:
    """`positive` is True for some rows and False for others."""
    order = np.argsort(-scores)
    # No threshold can part equal scores, so each run of them is one step.
    ends = np.flatnonzero(np.append(np.diff(scores[order]) != 0, True))
    caught = np.cumsum(positive[order])[ends]
    alarms = ends + 1 - caught
    return Roc(np.append(0, alarms / alarms[-1]), np.append(0, caught / caught[-1]))
