"""Logistic regression, small enough to read. Start with `objectives` and `descent`."""

from .digits import load_course_digits, load_mnist_test
from .errors import LabError
from .estimator import LogisticRegression

__all__ = ["LabError", "LogisticRegression", "load_course_digits", "load_mnist_test"]
