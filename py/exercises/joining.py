"""Lets each exercise build on those before it, whoever wrote them."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from . import provided
from .catalogue import EXERCISES
from .running import Names


def fitted(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, for any caller: one student's lists or columns are another's vectors."""
    signature = inspect.signature(getattr(provided, name))

    def call(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs).arguments
        shape = np.shape(next(iter(given.values())))
        for key in given.keys() & {"z", "X", "all_theta"}:
            given[key] = np.asarray(given[key], float)
        for key in given.keys() & {"theta", "y"}:
            given[key] = np.array(given[key], int if name == "one_vs_all" else float).ravel()
        answer = np.asarray(function(*given.values()))
        like_first = name == "sigmoid" or "gradient" in name
        return (answer.reshape(shape) if like_first else answer.squeeze())[()]

    return call


def lab_version(name: str, given: Names) -> Callable[..., Any]:
    """The lab's function of that name, made to call the `given` ones in place of its own."""
    function = getattr(provided, name)
    if function.__module__ != provided.__name__:
        return function
    return FunctionType(function.__code__, vars(provided) | given)


def offered(exercise: str, given: Names, own: Names | None = None) -> Names:
    """What an exercise gives to later ones: the student's `own` functions, or else the lab's."""
    names = [f.name for f in EXERCISES[exercise] if hasattr(provided, f.name)]
    return {name: fitted(name, own[name] if own else lab_version(name, given)) for name in names}


def before(exercise: str) -> Names:
    """The lab's versions of the functions that come before an exercise."""
    given: Names = {}
    for earlier in list(EXERCISES)[: list(EXERCISES).index(exercise)]:
        given |= offered(earlier, given)
    return given
