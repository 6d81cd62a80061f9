"""Logistic regression, small enough to read. Start with `objectives` and `descent`."""

from importlib import import_module
from typing import TYPE_CHECKING

from .digits import load_course_digits, load_mnist_test
from .errors import LabError

__all__ = ["LabError", "LogisticRegression", "load_course_digits", "load_mnist_test"]

if TYPE_CHECKING:
    from .estimator import LogisticRegression
else:

    def __getattr__(name: str) -> type:
        """Imports the solvers on first use: the page reads its first drawing sooner without."""
        if name != "LogisticRegression":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(".estimator", __name__).LogisticRegression

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
