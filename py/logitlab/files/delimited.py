"""Delimited text. numpy's C parser reads it a block at a time; the csv module takes odd blocks."""

import re
from itertools import chain, repeat, takewhile

import numpy as np

from ..arrays import Array
from ..errors import LabError, Message
from ..work import Work
from .cells import FEW, Cells, Table, read_cells
from .layout import COMMENT, SEPARATORS, Layout, Row, find_layout, fitted, split_rows
from .spelling import is_word, tidy

SAMPLE_LINES = 60
SAMPLE_CHARACTERS = 2_000_000
BLOCK_LINES = 500
GAPS = ("", " ", "NA", " NA", "?", " ?", "N/A", "n/a", "#N/A", "null", "NULL")
TOTAL = re.compile(r"(grand )?totals?:?|sum|average|mean|合计|总计|平均值?", re.I)


def read_delimited(text: str, separator: str | None = None) -> Work[Table]:
    # Spreadsheets may save a million rows of bare separators below the table.
    end = text.find("\n", len(text.rstrip(SEPARATORS + "\n\x1a")))
    text = text if end < 0 else text[:end]
    if stated := re.match(r'"?sep=(.)"?(?=\n)', text):  # Excel's hint
        separator, text = stated[1], text[stated.end() :]
    layout = find_layout(first_lines(text), separator, text.count("\n") + 1)

    lines = text.split("\n")
    skipped = layout.titles + drop_total(lines, layout)
    blocks, places, start = [], [], layout.start
    while start < len(lines):
        block = lines[start : start + BLOCK_LINES]
        columns = read_fast(block, layout)
        if columns:
            places.append(np.arange(len(block)) + start + 1)
            start += len(block)
        else:
            rows, start = read_slowly(lines, start, layout, skipped)
            places.append(np.array([row.line for row in rows], int))
            cells = np.array([row.cells for row in rows], object).reshape(-1, len(layout.plain))
            columns = [as_floats(column, layout) for column in cells.T]
        if len(columns[0]):
            blocks.append(columns)
        yield None

    row_lines = np.concatenate([np.arange(0), *places])
    if not len(row_lines):
        raise LabError("no_rows")
    made = yield from read_columns(blocks, layout)
    if ends_with_sums(made):
        skipped += split_rows([lines[row_lines[-1] - 1]], layout.separator, int(row_lines[-1]) - 1)
        blocks[-1], row_lines = [piece[:-1] for piece in blocks[-1]], row_lines[:-1]
        made = yield from read_columns(blocks, layout)
    return Table(made, row_lines, bool(layout.header), skip_notes(skipped, lines, row_lines))


def read_columns(blocks: list[list[Array]], layout: Layout) -> Work[tuple[Cells, ...]]:
    made = []
    for name, pieces in zip(layout.names(), zip(*blocks, strict=True), strict=True):
        made.append(read_cells(name, list(pieces), layout.mark))
        yield None
    return tuple(made)


def ends_with_sums(columns: tuple[Cells, ...]) -> bool:
    """Whether the last row adds up the others, although no word in it says so."""
    filled = [cells.numbers for cells in columns if not np.isnan(cells.numbers[-1])]
    with np.errstate(all="ignore"):
        if not all(np.isclose(np.nansum(c[:-1]), c[-1], rtol=1e-3, atol=0) for c in filled):
            return False
    # A sum of few numbers, or one no larger than they are, may be chance.
    return sum(len(c) > FEW and not (np.abs(c[:-1]) >= abs(c[-1])).any() for c in filled) >= 2


def first_lines(text: str) -> list[str]:
    """Enough whole lines to reach well past any blank lines and comments at the top."""
    lines = text[:SAMPLE_CHARACTERS].split("\n", 2000)
    if len(lines) > 2000 or len(text) > SAMPLE_CHARACTERS:
        lines = lines[:-1] or lines
    preamble = takewhile(lambda line: not line.strip(SEPARATORS) or COMMENT.match(line), lines)
    return lines[: SAMPLE_LINES + 2 * len(list(preamble))]


def skip_notes(skipped: list[Row], lines: list[str], row_lines: Array) -> tuple[Message, ...]:
    notes = []
    if skipped:
        first = min(skipped)
        text = tidy(" ".join(first.cells))[:60]
        notes.append(Message("lines_skipped", count=len(skipped), line=first.line, text=text))
    between = np.flatnonzero(np.diff(row_lines) > 1)
    empty = [line + 1 for line in row_lines[between].tolist() if not lines[line].strip(' \t,;|"')]
    if empty:
        notes.append(Message("rows_empty", line=empty[0]))
    return tuple(notes)


def drop_total(lines: list[str], layout: Layout) -> list[Row]:
    """Take a last row of totals off the lines, and return it."""
    for row in split_rows(lines[-1:], layout.separator, len(lines) - 1):
        word = next(filter(None, map(str.strip, row.cells)))
        if TOTAL.fullmatch(word) and not any(word in line for line in lines[layout.start : -1]):
            lines.pop()
            return [row]
    return []


def read_fast(block: list[str], layout: Layout) -> list[Array] | None:
    """The block's columns, or None unless each line is one row, with numbers where expected."""
    separator = layout.separator
    text = "\n".join(block)
    if '"' in text and (text.count('"') % 2 or (separator != " " and f'{separator} "' in text)):
        return None
    if not all(map(str.strip, block, repeat(f'{separator} \t"'))):
        return None
    if not any(layout.plain):  # nothing to gain, and nothing would tell a comment from a row
        return None
    columns = None if layout.mark == "," else load(block, layout)
    if columns:
        return columns
    # Rewriting gaps and decimal commas may spoil text, so that is read from the lines as they were.
    columns = load(rewritten(block, layout), layout)
    if columns and not all(layout.plain):
        texts = load(block, layout, numbers="U1")
        return texts and [c if c.dtype == float else t for c, t in zip(columns, texts, strict=True)]
    return columns


def load(block: list[str], layout: Layout, numbers: str = "f8") -> list[Array] | None:
    fields = [(f"f{i}", numbers if plain else "O") for i, plain in enumerate(layout.plain)]
    delimiter = layout.separator.strip(" ") or None
    try:
        rows = np.loadtxt(block, fields, comments=None, delimiter=delimiter, quotechar='"', ndmin=1)
    except ValueError:
        return None
    return [rows[name] for name, _ in fields] if len(rows) == len(block) else None


def rewritten(block: list[str], layout: Layout) -> list[str]:
    """The lines with nan in each gap, and with decimal points."""
    s = layout.separator
    text = s + f"{s}\n{s}".join(block) + s  # now every cell stands between two separators
    if layout.mark == "," and s != ",":
        text = text.replace(".", "_").replace(",", ".")  # a point here groups thousands
    for gap in GAPS:
        if (gap.strip() or s != " ") and gap[-1:] in text and (cell := s + gap + s) in text:
            text = text.replace(cell, f"{s}nan{s}").replace(
                cell, f"{s}nan{s}"
            )  # neighbours overlap
    return text[1:-1].split(f"{s}\n{s}")


def read_slowly(
    lines: list[str], start: int, layout: Layout, skipped: list[Row]
) -> tuple[list[Row], int]:
    """About a block of rows, and the line reached. Lines that are not data join `skipped`."""
    width, rows = len(layout.plain), []
    # Only a quote that is never closed can carry a row into the extra line.
    rest = chain((lines[i] for i in range(start, len(lines))), [""])
    for row in split_rows(rest, layout.separator, start):
        if row.last_line > len(lines):
            raise LabError("quote_open", line=row.line)
        cells = fitted(row.cells, width, layout.needed)
        is_footnote = len(cells) == 1 and not lines[row.line - 2].strip() and is_word(cells[0])
        is_comment = len(cells) != width and (is_footnote or COMMENT.match(cells[0]))
        if is_comment or layout.header and is_header(cells, layout.header):
            skipped.append(row)
        elif len(cells) == width:
            rows.append(row._replace(cells=cells))
        else:
            cut = row.last_line == len(lines) and len(cells) < width
            code = "row_cut_off" if cut else "row_ragged"
            raise LabError(code, line=row.line, found=len(cells), expected=width)
        if row.last_line >= start + BLOCK_LINES:
            return rows, row.last_line
    return rows, len(lines)


def is_header(cells: list[str], header: list[str]) -> bool:
    """Files that were joined repeat their header."""
    same = cells[-1].strip() == header[-1] and list(map(tidy, cells)) == header
    return same and not header[-1].isdigit()


def as_floats(column: Array, layout: Layout) -> Array:
    """Spares most columns of an odd block the cell-by-cell reading."""
    try:
        plain = layout.mark != "," and "_" not in "".join(column)  # Python reads 1_0 as 10
        return column.astype(float) if plain else column.copy()
    except ValueError:
        return column.copy()
