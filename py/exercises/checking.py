"""Tries a student's functions, and says what is wrong with the first that fails."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logitlab.arrays import Array

from .catalogue import EXERCISES, Function
from .inputs import EXTREME, Case, cases
from .joining import before
from .running import Names, Printed, contained, execute, trace

MAX_SHOWN = 1500  # characters of one value


@dataclass
class Verdict:
    passed: bool = False
    function: str = ""
    hint: str = ""  # why it failed, or what could be better though it passed
    inputs: dict[str, str] = field(default_factory=dict)
    expected: str = ""
    actual: str = ""
    traceback: str = ""
    printed: str = ""
    cut: bool = False


@dataclass
class Attempt:
    """One call of a student's function."""

    arguments: Case
    returned: Any = None
    error: BaseException | None = None
    changed: bool = False


def check(exercise: str, code: str, seed: int | None = None) -> Verdict:
    functions, inputs, printed = EXERCISES[exercise], cases(seed), Printed()
    try:
        with contained(printed):
            names = execute(exercise, code, before(exercise))
            tried = [attempts(function, names, inputs) for function in functions]
            printed_so_far = printed.getvalue(), printed.cut
            extremes = [attempt(f, names, EXTREME) if f.extreme else None for f in functions]
    except BaseException as error:  # sys.exit() too
        verdict = Verdict(hint=error_hint(error), traceback=trace(error))
        printed_so_far = printed.getvalue(), printed.cut
    else:
        failures = (judge(*pair) for pair in zip(functions, tried, strict=True))
        verdict = next(filter(None, failures), None) or advise(functions, extremes)
    verdict.printed, verdict.cut = printed_so_far
    return verdict


def attempts(function: Function, names: Names, inputs: list[Case]) -> list[Attempt]:
    made: list[Attempt] = []
    if callable(names.get(function.name)):
        for case in (*inputs, *function.also):
            made.append(attempt(function, names, case))
            if made[-1].error:
                break
    return made


def attempt(function: Function, names: Names, case: Case) -> Attempt:
    arguments = function.arguments(case)
    copies = deepcopy(arguments)
    try:
        returned = names[function.name](*copies.values())
    except BaseException as error:
        return Attempt(arguments, error=error)
    kept = [name for name in arguments if name != function.may_change]
    changed = not all(np.array_equal(arguments[name], copies[name]) for name in kept)
    return Attempt(arguments, returned, changed=changed)


def numbers(value: Any) -> Array | None:
    """A number, list or array as an array. A column or a row counts as a vector."""
    try:
        array = np.asarray(value)
    except Exception:
        return None
    return array.astype(float).squeeze() if array.dtype.kind in "biuf" else None


def agree(actual: Any, expected: Any) -> bool:
    """Loosely enough for float32, or a small ε inside a logarithm."""
    a, b = numbers(actual), numbers(expected)
    return a is not None and b is not None and a.shape == b.shape and np.allclose(a, b, 1e-5, 1e-6)


def is_right(function: Function, tried: Attempt) -> bool:
    oracles = filter(None, [function.right, function.second_opinion])
    return all(agree(tried.returned, oracle(*tried.arguments.values())) for oracle in oracles)


def judge(function: Function, tried: list[Attempt]) -> Verdict | None:
    if not tried:
        return Verdict(function=function.name, hint="missing")
    failed = next((t for t in tried if t.error or t.changed or not is_right(function, t)), None)
    if failed is None:
        return None
    verdict = Verdict(
        function=function.name,
        inputs={name: shown(value) for name, value in failed.arguments.items()},
        expected=shown(function.right(*failed.arguments.values())),
    )
    if failed.error:
        verdict.hint, verdict.traceback = error_hint(failed.error), trace(failed.error)
    else:
        verdict.hint, verdict.actual = diagnose(function, tried, failed), shown(failed.returned)
    return verdict


def advise(functions: list[Function], extremes: list[Attempt | None]) -> Verdict:
    for function, tried in zip(functions, extremes, strict=True):
        found = numbers(tried.returned) if tried else np.zeros(1)
        if found is None or not np.isfinite(found).all():
            return Verdict(passed=True, function=function.name, hint=function.extreme)
    return Verdict(passed=True)


def diagnose(function: Function, tried: list[Attempt], failed: Attempt) -> str:
    actual, expected = (
        numbers(failed.returned),
        np.squeeze(function.right(*failed.arguments.values())),
    )
    if failed.changed:
        return "alias"
    if actual is None:
        return "no_return" if failed.returned is None or failed.returned is ... else "not_numbers"
    if failed.arguments.get("Z") is EXTREME["Z"]:
        return "softmax_overflow"
    if not np.isfinite(actual).all():
        return "not_finite"
    # A mistake is named only if it explains every answer, not just one by chance.
    answered = [t for t in tried if not t.error and t.arguments.get("Z") is not EXTREME["Z"]]
    with np.errstate(all="ignore"):
        explained = [
            {
                name
                for name, wrong in function.wrong(*t.arguments.values())
                if agree(t.returned, wrong)
            }
            for t in answered
        ]
    if known := set.intersection(*explained):
        return min(known)
    if len(answered) > 1 and all(agree(t.returned, actual) for t in answered):
        return "constant"
    if actual.shape == expected.shape:
        return "slope" if function.second_opinion else "differs"
    spread = expected.ndim == 1 and actual.shape == (len(expected), len(expected))
    return "broadcast" if spread else "shape"


def error_hint(error: BaseException) -> str:
    """What Python's own message means here, where that is known."""
    kinds = {
        SyntaxError: "syntax",
        MemoryError: "memory",
        RecursionError: "recursion",
        SystemExit: "exit",
        EOFError: "input",
        ModuleNotFoundError: "import",
    }
    phrases = {
        "broadcast": "broadcast_error",
        "matmul": "matmul",
        "not aligned": "matmul",
        "converted to Python scalars": "scalar_only",
        "truth value of an array": "scalar_only",
    }
    hints = [hint for kind, hint in kinds.items() if isinstance(error, kind)]
    hints += [hint for phrase, hint in phrases.items() if phrase in trace(error).splitlines()[-1]]
    return hints[0] if hints else "raised"


def shown(value: Any) -> str:
    if numbers(value) is None:
        return repr(value)[:MAX_SHOWN]
    array = np.asarray(value)
    text = np.array2string(array, 60, 6, suppress_small=True, separator=", ", threshold=60)
    return text[:MAX_SHOWN] + (f"\nshape {array.shape}" if array.ndim else "")
