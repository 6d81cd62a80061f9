"""One request from the page, advanced in short slices so that the worker can listen in between."""

import importlib
import time
from collections.abc import Callable, Generator
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from logitlab.errors import LabError, Message

from . import Data

SLICE = 0.008  # seconds
READERS = ("charset_normalizer", "mat4py", "openpyxl")  # installed on first use


class Task:
    def __init__(self, name: str, arguments: Data) -> None:
        self.work = self.begin(name, arguments)
        self.describe: Callable[[], Data] | None = None  # the newest progress not yet reported

    @staticmethod
    def begin(name: str, arguments: Data) -> Generator[Any, None, Any]:
        module, function = name.rsplit(".", 1)
        result = getattr(importlib.import_module(f"page.{module}"), function)(**arguments)
        return (yield from result) if isinstance(result, Generator) else result

    def advance(self, report: bool, one_step: bool) -> Data:
        """Work for one slice. The answer has `result`, `error`, `needs`, `progress` or nothing."""
        end = time.perf_counter() + SLICE
        try:
            while time.perf_counter() < end:
                if describe := next(self.work):
                    self.describe = describe
                    if one_step:
                        return self.progress()
            return self.progress() if report else {}
        except StopIteration as finished:
            return {"result": plain(finished.value)}
        except LabError as error:
            if error.code == "data_missing":
                return {"needs": error.values["file"]}
            return {"error": plain(error)}
        except ModuleNotFoundError as error:
            if error.name in READERS:
                return {"needs": error.name}
            raise
        except MemoryError:
            return {"error": plain(LabError("out_of_memory"))}

    def progress(self) -> Data:
        describe, self.describe = self.describe, None
        return {"progress": plain(describe())} if describe else {}

    def close(self) -> None:
        self.work.close()


def plain(value: Any) -> Any:
    """Data that can cross to the page: number arrays become Float64Arrays, messages are worded."""
    if isinstance(value, Message):
        return {"code": value.code, "en": value.words("en"), "zh": value.words("zh")}
    if isinstance(value, np.ndarray) and value.dtype.kind in "fiub" and value.size:
        return np.ascontiguousarray(value, dtype=float)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return plain(vars(value)) if is_dataclass(value) else value
