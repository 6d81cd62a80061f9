"""Results as CSV that a spreadsheet can open safely."""

import re
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Any

from .spelling import NUMBER

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def csv_text(header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> str:
    """Text is quoted, so that a spreadsheet that splits at semicolons keeps it in one cell too."""
    import csv

    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(inert, row) for part in ([header], rows) for row in part)
    return file.getvalue()


def inert(cell: Any) -> Any:
    """A leading apostrophe makes a spreadsheet take the cell as text, not as a formula."""
    if isinstance(cell, str) and FORMULA.match(cell) and not NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
