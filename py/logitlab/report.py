"""What the command line shows of a run."""

import re
import sys
from collections.abc import Iterable
from typing import Any

from .errors import Message
from .files.results import baseline, class_names, feature_names
from .files.tables import Understood
from .training import Run
from .work import Work

BAR = 30
MOST_WEIGHTS = 40  # more would bury the results; --json has them all


def with_progress[T](work: Work[T]) -> T:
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


def summary(run: Run, given: Understood, notes: Iterable[Message]) -> dict[str, Any]:
    labels = class_names(run.model)
    test, is_table = run.test, given.dataset.kind == "table"
    return {
        "rows": given.rows,
        "train_rows": run.train.rows,
        "test_rows": test.rows if test else 0,
        "cost": run.last.costs[-1],
        "train_accuracy": run.train.accuracy,
        "test_accuracy": test.accuracy if test else None,
        "train_accuracy_by_class": dict(zip(labels, run.train.recall, strict=True)),
        "test_accuracy_by_class": dict(zip(labels, test.recall, strict=True)) if test else None,
        "baseline": dict(zip(("train", "test"), baseline(given.dataset), strict=True)),
        "confusion": (test or run.train).confusion.tolist(),
        "features": feature_names(run.model) if is_table else None,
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
    rows.append(["baseline", *(percent(results["baseline"][part]) for part in parts)])
    rows.append(["rows", *(str(results[f"{part}_rows"]) for part in parts)])
    blocks = [aligned(rows), f"cost {results['cost']:.6f}"]
    if results["features"] and len(results["features"]) <= MOST_WEIGHTS:
        blocks.append(weights_text(results))
    return "\n\n".join(blocks)


def weights_text(results: dict[str, Any]) -> str:
    title = "weight (standardised)" if results["settings"]["scale"] == "standard" else "weight"
    rows = [[title, *list(results["train_accuracy_by_class"])[-len(results["theta"]) :]]]
    for name, *weights in zip(["bias", *results["features"]], *results["theta"], strict=True):
        rows.append([name, *(f"{weight:.6f}" for weight in weights)])
    return aligned(rows)


def printable(text: str) -> str:
    """One line, without the control characters that would let a file steer the terminal."""
    return re.sub(r"[\0-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.2%}"


def aligned(rows: list[list[str]]) -> str:
    rows = [list(map(printable, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths, strict=True)])
        for name, *cells in rows
    )
