"""Every setting, declared once. Validation, flags, links and the page's controls come from here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from .errors import LabError

COURSE: dict[str, Any] = {"data": "course", "features": "pixels", "solver": "gd", "holdout": 0}
PRESETS: dict[str, dict[str, Any]] = {
    "best": {},
    "course-ova": COURSE | {"model": "sigmoid", "lambda": 1, "alpha": 0.1, "steps": 10_000},
    "course-softmax": COURSE | {"model": "softmax", "lambda": 0, "alpha": 1, "steps": 1000},
    "course-binary": COURSE | {"model": "sigmoid", "lambda": 0, "alpha": 1, "steps": 1000},
}
PRESETS["course-ova"]["scale"] = PRESETS["course-softmax"]["scale"] = "none"
PRESETS["course-binary"]["scale"] = "standard"

# What "best" means for each kind of data.
BEST: dict[str, dict[str, Any]] = {
    "digits": {"data": "course+pen", "features": "edges", "model": "softmax", "lambda": 1},
    "table": {"scale": "standard"},
}


def setting(default: Any, about: str, **rule: Any) -> Any:
    """`rule` has `choices`, or `low` and `high`; with neither, any text will do."""
    return field(default=default, metadata={"about": about, **rule})


@dataclass(frozen=True)
class Settings:
    preset: str = setting("best", "a named set of the other settings", choices=tuple(PRESETS))
    data: str = setting("course", "the digits to learn", choices=("course", "course+pen", "mnist"))
    features: str = setting("pixels", "what is measured on a digit", choices=("pixels", "edges"))
    model: str | None = setting(
        None, "default: sigmoid for two classes, else softmax", choices=("sigmoid", "softmax")
    )
    solver: str = setting("auto", "to the optimum, or gradient descent", choices=("auto", "gd"))
    lam: float = setting(1.0, "strength of the L2 penalty", key="lambda", low=0, high=1e12)
    alpha: float = setting(0.1, "learning rate of gradient descent", low=1e-12, high=1e6)
    steps: int = setting(1000, "steps of gradient descent", low=1, high=10_000_000, whole=True)
    threshold: float = setting(0.5, "probability from which the second class wins", low=0, high=1)
    degree: int = setting(1, "degree of the polynomial terms", low=1, high=8, whole=True)
    scale: str = setting("none", "standardise the features or not", choices=("standard", "none"))
    holdout: float = setting(0.2, "share of a table kept for testing", low=0, high=0.9)
    target: str | None = setting(None, "label column: its name, or its position from 1")
    seed: int = setting(0, "seed of every random choice", low=0, high=2**32 - 1, whole=True)

    def as_dict(self) -> dict[str, Any]:
        """The values under their names in links and flags."""
        return {key: getattr(self, rule["field"]) for key, rule in RULES.items()}


RULES: dict[str, dict[str, Any]] = {
    f.metadata.get("key", f.name): {"field": f.name, **f.metadata} for f in fields(Settings)
}


def check(key: str, value: Any) -> Any:
    """The value of one setting, from text or a number."""
    if key not in RULES:
        raise LabError("setting_unknown", key=key)
    rule = RULES[key]
    if "choices" in rule:
        # Links spell a space as "+", so "course+pen" may arrive as "course pen".
        choice = str(value).strip().lower().replace(" ", "+")
        if choice not in rule["choices"]:
            raise LabError("setting_choice", key=key, value=value, among=", ".join(rule["choices"]))
        return choice
    if "low" not in rule:
        return str(value)
    try:
        number = float(value)
    except TypeError, ValueError:
        number = math.nan
    if math.isnan(number):
        raise LabError("setting_number", key=key, value=str(value))
    if number < 0:
        raise LabError("setting_negative", key=key, value=number)
    if not rule["low"] <= number <= rule["high"]:
        raise LabError("setting_range", key=key, value=number, low=rule["low"], high=rule["high"])
    if rule.get("whole") and not number.is_integer():
        raise LabError("setting_whole", key=key, value=number)
    return int(number) if rule.get("whole") else number


def resolve(named: Mapping[str, Any], kind: str) -> Settings:
    """Settings for "digits" or a "table": those named, then the preset's, then the defaults."""
    named = {key: check(key, value) for key, value in named.items() if value is not None}
    preset = named.get("preset", "best")
    chosen = (BEST[kind] if preset == "best" else PRESETS[preset]) | named
    return Settings(**{RULES[key]["field"]: check(key, value) for key, value in chosen.items()})
