"""Runs a student's code, and tidies up after it. The walls around it are the worker's, not here."""

import io
import linecache
import logging
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType
from typing import Any

import numpy as np

from .catalogue import EXERCISES

MAX_PRINTED = 4000  # characters
MAX_FRAMES = 8
RESTORED = ("builtins", "exercises", "logitlab", "math", "numpy", "page", "sys", "time")

type Names = dict[str, Any]


class Printed(io.StringIO):
    """Keeps the beginning of what is printed."""

    cut = False

    def write(self, text: str) -> int:
        room = MAX_PRINTED - self.tell()
        self.cut = self.cut or len(text) > room
        super().write(text[:room])
        return len(text)

    def close(self) -> None:
        """Stays open: it is read afterwards."""


@contextmanager
def contained(printed: Printed) -> Iterator[None]:
    """Catches what is printed, and afterwards puts back whatever was patched."""
    modules = dict(sys.modules)
    saved = [(vars(m), dict(vars(m))) for n, m in modules.items() if n.split(".")[0] in RESTORED]
    limit = sys.getrecursionlimit()
    with (
        redirect_stdout(printed),
        redirect_stderr(printed),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        np.printoptions(),
    ):
        sys.stdin = io.StringIO()
        try:
            yield
        finally:
            for names, before in saved:
                names.update(before)
                for added in names.keys() - before.keys():
                    if not isinstance(names[added], ModuleType):  # numpy imports its parts lazily
                        del names[added]
            sys.modules.update(modules)
            sys.setrecursionlimit(limit)
            # Loggers would go on writing to this run's output, which no one reads any more.
            logging.basicConfig(handlers=[], level=logging.WARNING, force=True)
            logging.root.manager.loggerDict.clear()


def execute(exercise: str, code: str, given: Names) -> Names:
    """The names that the code defines, over those that it is given."""
    file = f"{exercise}.py"
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    names = {"__name__": "exercise", "np": np, **given}
    exec(compile(code, file, "exec", dont_inherit=True), names)
    return names


def trace(error: BaseException) -> str:
    """The traceback, with the student's own lines alone."""
    files = {f"{exercise}.py" for exercise in EXERCISES}
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
    lines = traceback.format_list(frames[-MAX_FRAMES:]) + traceback.format_exception_only(error)
    return "".join(line[:MAX_PRINTED] for line in lines)
