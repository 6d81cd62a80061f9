"""The core's source, as it runs."""

import inspect
import pkgutil

from . import Data


def read(name: str) -> Data:
    """`name` is a module of the core, such as "descent", or a part of one: "training:train"."""
    lines, first = inspect.getsourcelines(pkgutil.resolve_name(f"logitlab.{name}"))
    file = name.partition(":")[0].replace(".", "/")
    return {"file": f"py/logitlab/{file}.py", "line": max(first, 1), "code": "".join(lines)}
