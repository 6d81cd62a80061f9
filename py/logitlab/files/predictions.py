"""A model's answers to the rows of a second file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..dataset import Column
from ..errors import LabError, Message
from ..model import Model
from .cells import Cells, Table
from .digit_tables import pictures_in
from .encoding import encode, positions_among
from .export import csv_text
from .results import class_names
from .roles import is_id, listed
from .spelling import name_key


@dataclass(frozen=True, eq=False)
class Predictions:
    classes: list[str]
    answers: Array  # for each row, a position in `classes`
    probabilities: Array  # (rows, classes)
    lines: Array
    notes: list[Message]

    @property
    def labels(self) -> list[str]:
        return [self.classes[answer] for answer in self.answers.tolist()]

    def as_csv(self) -> str:
        header = ["line", "prediction", *(f"P({name})" for name in self.classes)]
        rows = zip(self.lines.tolist(), self.labels, self.probabilities.tolist(), strict=True)
        return csv_text(header, ([line, label, *p] for line, label, p in rows))


def predict_rows(model: Model, X: Array, lines: Array, notes: list[Message]) -> Predictions:
    with np.errstate(over="ignore", invalid="ignore"):
        scores = model.scores(X)
    if not np.isfinite(scores).all():
        raise LabError("too_large")
    answers, probabilities = model.choose(scores), model.probabilities(scores)
    return Predictions(class_names(model), answers, probabilities, lines, notes)


def predict_table(model: Model, table: Table) -> Predictions:
    """One answer for each row, whatever is missing from it."""
    notes = list(table.notes)
    if model.features.source != "columns":
        X, _ = pictures_in(table)
        if X is None:
            raise LabError("digits_expected", count=len(table.trimmed()))
    else:
        columns = model.columns or unnamed_columns(model, table)
        sources = match(columns, table)
        for column, cells in zip(columns, sources, strict=True):
            check_source(column, cells, table, can_fill=bool(model.columns))
        X, done = encode(columns, sources, table.lines)
        notes += [note for column_notes in done.values() for note in column_notes]
    return predict_rows(model, X, table.lines, notes)


def match(columns: Sequence[Column], table: Table) -> list[Cells]:
    """By name if both files have a header, else by position."""
    if table.has_header and columns[0].named:
        by_name = {name_key(cells.name): cells for cells in table.columns}
        absent = [column.name for column in columns if name_key(column.name) not in by_name]
        if absent:
            found = listed([cells.name for cells in table.columns])
            raise LabError("columns_absent", absent=listed(absent), found=found)
        return [by_name[name_key(column.name)] for column in columns]
    widths = [width for width, _ in columns[0].places]
    filled = table.trimmed()
    numbered = [filled[1:]] if filled and is_id(filled[0], table) else []
    for layouts in ([filled, *numbered], [table.columns]):
        options = [
            [cells[column.places[form][1]] for column in columns]
            for cells in layouts
            for form, width in enumerate(widths)
            if width == len(cells)
        ]
        if options:  # several, if an id may stand in for the missing label
            return min(
                options, key=lambda sources: sum(map(strangeness, columns, sources, strict=True))
            )
    expected = " / ".join(map(str, sorted(set(widths))))
    raise LabError("columns_count", found=len(filled), expected=expected)


def strangeness(column: Column, cells: Cells) -> float:
    """From 0 to 1, how unlike the training column these cells are."""
    if column.categories:
        return float(np.mean(positions_among(column.categories, cells) < 0))
    sizes = np.abs(cells.numbers) + abs(column.fill) + 1e-300
    return float(np.nan_to_num(np.abs(cells.numbers - column.fill) / sizes, nan=1).mean())


def check_source(column: Column, cells: Cells, table: Table, can_fill: bool) -> None:
    """Refuse what is the wrong column, or a row of data that was taken for the header."""
    if cells.name in column.categories and cells.name != column.name:
        raise LabError("header_doubtful", value=cells.name)
    units = {column.unit, cells.unit}  # a bare number is in the same unit, but 45% may be 0.45
    differ = len(units) == 2 and ("%" in units or "" not in units)
    if differ and not column.categories and cells.kind == "number":
        raise LabError("unit_differs", column=cells.name, unit=cells.unit or column.unit)
    wrong = cells.strays if can_fill else np.flatnonzero(np.isnan(cells.numbers))
    if not column.categories and len(wrong) > (max(1, len(table) / 2) if can_fill else 0):
        raise LabError("number_expected", column=cells.name, line=int(table.lines[wrong[0]]))


def unnamed_columns(model: Model, table: Table) -> list[Column]:
    """For a model fitted on an array: its inputs in order, and perhaps labels at one end."""
    count = model.features.inputs
    starts = {count: 0}
    for end, start in ((0, 1), (-1, 0)):
        if (positions_among(class_names(model), table.columns[end]) >= 0).all():
            starts[count + 1] = start
    places = (tuple((width, start + i) for width, start in starts.items()) for i in range(count))
    return [Column(str(i), named=False, places=place) for i, place in enumerate(places)]
