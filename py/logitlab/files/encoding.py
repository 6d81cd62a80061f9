"""From a table's cells to the numbers that a model takes, the same way in training and after."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..dataset import Column
from ..errors import LabError, Message
from ..features import MAX_FEATURES, MAX_VALUES
from .cells import Cells
from .spelling import key


def learn_column(cells: Cells, rows: Array) -> Column:
    """The fill, or the categories, from these rows alone."""
    if cells.kind == "text":
        values, codes = cells.levels
        seen = sorted(values[code] for code in np.unique(codes[rows]).tolist() if code >= 0)
        return Column(cells.name, categories=tuple(seen))
    numbers = cells.numbers[rows]
    known = numbers[~np.isnan(numbers)]
    with np.errstate(over="ignore"):  # training refuses numbers of that size
        return Column(cells.name, fill=float(known.mean()) if len(known) else 0.0, unit=cells.unit)


def encode(
    columns: Sequence[Column], sources: Sequence[Cells], lines: Array
) -> tuple[Array, dict[str, list[Message]]]:
    """X, and for each column what had to be done about its cells."""
    widths = [len(column.feature_names) for column in columns]
    most = min(MAX_FEATURES, MAX_VALUES // len(lines))
    if sum(widths) > most:
        widest = columns[int(np.argmax(widths))].name
        raise LabError("too_many_features", count=sum(widths), most=most, column=widest)
    X = np.zeros((sum(widths), len(lines)))
    notes = {}
    for column, cells, end, width in zip(columns, sources, np.cumsum(widths), widths, strict=True):
        write = write_categories if column.categories else write_numbers
        own = () if column.categories and cells.unit else cells.notes  # "5more" stays a word
        notes[column.name] = [*own, *write(X[end - width : end], column, cells, lines)]
    return X.T, notes


def write_numbers(out: Array, column: Column, cells: Cells, lines: Array) -> list[Message]:
    out[0] = np.where(np.isnan(cells.numbers), column.fill, cells.numbers)
    gaps = about("cells_filled", np.flatnonzero(cells.missing), cells, lines, fill=column.fill)
    return gaps + about("cells_not_numbers", cells.strays, cells, lines, fill=column.fill)


def write_categories(out: Array, column: Column, cells: Cells, lines: Array) -> list[Message]:
    """A missing or unknown value leaves all of the column's features at 0."""
    found = positions_among(column.categories, cells)
    rows = np.flatnonzero(found >= 0)
    out[found[rows], rows] = 1
    gaps = about("cells_no_category", np.flatnonzero(cells.missing), cells, lines)
    return gaps + about("cells_unseen", np.flatnonzero((found < 0) & ~cells.missing), cells, lines)


def positions_among(known: Sequence[str], cells: Cells) -> Array:
    """Each cell's position in `known`, however it is spelt, or -1."""
    exact = {value: position for position, value in enumerate(known)}
    alike = {key(value): position for value, position in exact.items()}
    if set(alike) == {"false", "true"}:
        alike |= {"0": alike["false"], "1": alike["true"]}
    values, codes = cells.levels
    return np.array([*(exact.get(v, alike.get(key(v), -1)) for v in values), -1])[codes]


def about(code: str, rows: Array, cells: Cells, lines: Array, **values: float) -> list[Message]:
    """One note for all these rows, naming the first."""
    if not len(rows):
        return []
    first = {"line": int(lines[rows[0]]), "value": cells.text(rows[0])[:40]}
    return [Message(code, column=cells.name, count=len(rows), **first, **values)]
