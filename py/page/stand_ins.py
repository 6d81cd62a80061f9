"""Pyodide and numpy import modules that reading the pad never uses, at a tenth of the start's time.

So Python starts with empty stand-ins for them. The real ones come with its other files.
"""

import importlib
import sys
from functools import cache

SOURCES = {
    "asyncio": "",
    "pyodide.webloop": "def _initialize_event_loop(): pass",
    "numpy._core._add_newdocs": "",
    "numpy.linalg._umath_linalg": "",
}


def files_arrived() -> None:
    sys.path_importer_cache.clear()  # or the new files stay unseen
    replace("numpy.linalg._umath_linalg")


@cache
def replace_all() -> None:
    """Brings the event loop, which micropip needs, and the docstrings for a student's help()."""
    for name in SOURCES:
        replace(name)
    sys.modules["pyodide.webloop"]._initialize_event_loop()


@cache
def replace(name: str) -> None:
    """Whoever has imported the stand-in finds the real contents in it."""
    stand_in = sys.modules.pop(name)
    vars(stand_in).update(vars(importlib.import_module(name)))
