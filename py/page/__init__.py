"""The Python that faces the page: thin callers of the core, a module for each part of the page.

The page names a function as "module.function". One that takes long is a generator, and yields
None, or a function that describes its progress; that is called only when the page wants to know.
"""

from collections.abc import Callable, Generator
from typing import Any

type Data = dict[str, Any]
type Job = Generator[Callable[[], Data] | None, None, Data]
