"""What the command line shows of a run."""

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from .errors import Message
from .training import Run
from .work import Work

T = TypeVar("T")
BAR = 30


def with_progress(work: Work[T]) -> T:
    """Run work to its end. A terminal gets a bar on stderr; logs and pipes are spared it."""
    terminal, shown = sys.stderr.isatty(), -1
    try:
        while True:
            step = next(work)
            if terminal and step and int(100 * step.done) != shown:
                shown, bar = int(100 * step.done), "#" * int(BAR * step.done)
                line = f"[{bar:.<{BAR}}] {shown:3}%  cost {step.costs[-1]:<12.6g}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    except StopIteration as end:
        return end.value
    finally:
        if shown >= 0:
            print(f"\r{'':{len(line)}}\r", end="", file=sys.stderr, flush=True)


def summary(run: Run, notes: Iterable[Message]) -> dict[str, Any]:
    labels = [str(label) for label in run.model.classes.tolist()]
    test = run.test
    return {
        "rows": run.train.rows,
        "test_rows": test.rows if test else 0,
        "cost": run.last.costs[-1],
        "train_accuracy": run.train.accuracy,
        "test_accuracy": test.accuracy if test else None,
        "train_accuracy_by_class": dict(zip(labels, run.train.recall, strict=True)),
        "test_accuracy_by_class": dict(zip(labels, test.recall, strict=True)) if test else None,
        "classes": run.model.classes.tolist(),
        "theta": run.model.theta.tolist(),
        "settings": run.model.settings.as_dict(),
        "notes": [{"code": note.code, "text": str(note)} for note in notes],
    }


def summary_text(results: dict[str, Any]) -> str:
    parts = ["train", "test"] if results["test_rows"] else ["train"]
    rows = [["class", *parts]]
    for label in results["train_accuracy_by_class"]:
        rows.append([label, *(percent(results[f"{p}_accuracy_by_class"][label]) for p in parts)])
    rows.append(["all", *(percent(results[f"{part}_accuracy"]) for part in parts)])
    return f"{aligned(rows)}\n\ncost {results['cost']:.6f}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.2%}"


def aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
