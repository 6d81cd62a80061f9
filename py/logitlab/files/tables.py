"""From a table to a data set, with an account of everything that was done on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..dataset import Column, Dataset, Examples, split
from ..digits import stored
from ..errors import LabError, Message
from ..settings import Settings, resolve
from .cells import Cells, Table
from .digit_tables import digit_examples
from .encoding import about, encode, learn_column
from .roles import find_column, find_label, label_candidates, why_unused


@dataclass(frozen=True)
class ColumnPreview:
    name: str
    role: str  # "label", "feature" or "unused"
    kind: str  # "number", "text" or "empty"
    missing: int
    notes: list[Message]  # what was done with it


@dataclass(frozen=True)
class Preview:
    head: list[list[str]]  # the first rows
    columns: list[ColumnPreview]
    label: str
    candidates: list[str]


@dataclass(frozen=True, eq=False)
class Understood:
    dataset: Dataset
    settings: Settings  # `target` names the label column
    rows: int  # labelled rows, the holdout among them but not a separate test set
    notes: list[Message]  # about the file, and then about each column
    preview: Preview | None = None  # digits have none


def understand(
    table: Table, named: Mapping[str, Any], use: Mapping[str, bool] | None = None
) -> Understood:
    """`named` holds settings. `use` overrules, by name or position, which columns are features."""
    if digits := digit_examples(table):
        return understand_digits(table, digits, resolve(named, "digits"))
    settings = resolve(named, "table")
    label = find_label(table, settings.target)
    train, test = split_rows(table, label, settings)
    done = choose_features(table, label, train, use or {})
    sources = [cells for cells in table.columns if cells.name not in done]
    if not sources:
        raise LabError("no_features", label=label.name)

    columns = placed([learn_column(cells, train) for cells in sources], table, label)
    X, encoded = encode(columns, sources, table.lines)
    done |= encoded
    for column in columns:
        if count := len(column.categories):
            done[column.name].insert(0, Message("column_encoded", column=column.name, count=count))
    y = labels(label)
    held_out = Examples(X[test], y[test]) if len(test) else None
    dataset = Dataset("table", Examples(X[train], y[train]), held_out, columns)

    roles = dict.fromkeys(encoded, "feature") | {label.name: "label"}
    shown = [
        ColumnPreview(
            c.name, roles.get(c.name, "unused"), c.kind, int(c.missing.sum()), done[c.name]
        )
        for c in table.columns
    ]
    return Understood(
        dataset,
        replace(settings, target=label.name),
        len(train) + (0 if table.own_test_rows else len(test)),
        [*table.notes, *(note for column in shown for note in column.notes)],
        Preview(table.head(), shown, label.name, label_candidates(table)),
    )


def understand_digits(table: Table, digits: Examples, settings: Settings) -> Understood:
    """Like the built-in digits, these are tested on MNIST's, unless the file has its own."""
    own = np.arange(len(digits)) >= len(digits) - table.own_test_rows
    test = digits.take(own) if own.any() else stored("test")
    notes = [*table.notes, Message("digits_found", count=len(digits))]
    notes += [] if own.any() else [Message("digits_tested_on_mnist")]
    return Understood(
        Dataset("digits", digits.take(~own), test), settings, int((~own).sum()), notes
    )


def labels(cells: Cells) -> Array:
    """Whole numbers, other numbers or text. What stands in a row with no label is arbitrary."""
    if cells.words:
        values, codes = cells.levels
        return np.array(values)[codes]
    numbers = np.nan_to_num(cells.numbers)
    return numbers.astype(np.int64) if cells.whole and np.abs(numbers).max() < 2**53 else numbers


def split_rows(table: Table, label: Cells, settings: Settings) -> tuple[Array, Array]:
    rows = np.flatnonzero(~label.missing)
    if table.own_test_rows:
        own = rows >= len(table) - table.own_test_rows
        if own.all():
            raise LabError("label_empty", column=label.name)
        return rows[~own], rows[own]
    if not settings.holdout:
        return rows, rows[:0]
    kept, held = split(label.levels[1][rows], settings.holdout, settings.seed)
    return rows[kept], rows[held]


def choose_features(
    table: Table, label: Cells, train: Array, use: Mapping[str, bool]
) -> dict[str, list[Message]]:
    """The notes on each column that is not a feature."""
    wishes = {find_column(table, name).name: wanted for name, wanted in use.items()}
    done = {label.name: label_notes(label, table.lines)}
    for cells in table.columns:
        reason = why_unused(cells, table)
        if cells.name in wishes:
            reason = None if wishes[cells.name] else "column_ignored"
        if cells.missing[train].all():
            reason = "column_empty"
        if reason and cells is not label:
            done[cells.name] = [Message(reason, column=cells.name)]
    return done


def label_notes(label: Cells, lines: Array) -> list[Message]:
    values, codes = label.levels
    counts = np.bincount(codes + 1)
    counts[0] = 0  # the rows with no label
    lone = np.flatnonzero(counts[codes + 1] == 1)
    return [
        Message("column_label", column=label.name, count=len(values)),
        *(note for note in label.notes if note.code == "spellings_merged"),
        *about("rows_unlabelled", np.flatnonzero(label.missing), label, lines),
        *about("label_lone", lone, label, lines),
    ]


def placed(columns: list[Column], table: Table, label: Cells) -> tuple[Column, ...]:
    """Record where each column stands, with and without the label and the unused columns."""
    whole = [cells.name for cells in table.trimmed()]
    unused = set(whole) - {label.name, *(column.name for column in columns)}
    forms = [
        {name: i for i, name in enumerate(name for name in whole if name not in absent)}
        for absent in (set(), {label.name}, unused, unused | {label.name})
    ]
    places = (tuple((len(form), form[column.name]) for form in forms) for column in columns)
    pairs = zip(columns, places, strict=True)
    return tuple(replace(column, named=table.has_header, places=own) for column, own in pairs)
