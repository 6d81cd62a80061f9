"""Problems that a user can cause. Each is a code and values, so any language can word it."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Every message by its code, then by language."""
    files = Path(__file__).with_name("messages").glob("*.json")
    return {code: text for file in files for code, text in json.loads(file.read_bytes()).items()}


class Message:
    """Something to tell the user: `code` names a template in messages/, `values` fill it in."""

    def __init__(self, code: str, /, **values: Any) -> None:
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return self.words("en")

    def words(self, language: str) -> str:
        shown = {k: f"{v:.6g}" if isinstance(v, float) else v for k, v in self.values.items()}
        return catalogue()[self.code][language].format(**shown)


class LabError(Message, ValueError):
    """A message that stops the work."""
