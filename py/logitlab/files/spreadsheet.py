"""An .xlsx workbook. Its fullest sheet is read as if its cells had been pasted."""

import warnings
from io import BytesIO
from typing import Any

from ..errors import LabError, Message
from ..work import Work
from .cells import Table
from .delimited import SAMPLE_LINES, read_delimited
from .limits import check_shape


def read_workbook(content: bytes) -> Work[Table]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            sheets = load_workbook(BytesIO(content), read_only=True, data_only=True).worksheets
            sheet = max(sheets, key=fullness)
        text = yield from pasted(sheet)
    except LabError:
        raise
    except Exception as error:  # zip, zlib and XML each have errors of their own
        raise LabError("file_damaged") from error
    table = yield from read_delimited(text, "\t")
    if len(sheets) == 1:
        return table
    return table.noting(Message("sheet_chosen", sheet=sheet.title, count=len(sheets)))


def fullness(sheet: Any) -> int:
    sheet.reset_dimensions()  # the stated size is often wrong
    if sheet.sheet_state != "visible":
        return -1
    rows = sheet.iter_rows(max_row=SAMPLE_LINES, values_only=True)
    return sum(cell is not None for row in rows for cell in row)


def pasted(sheet: Any) -> Work[str]:
    rows, width = [], 0
    for values in sheet.iter_rows(values_only=True):
        line = "\t".join(map(cell_text, values)).rstrip("\t")
        rows.append(line)
        if line:
            width = max(width, line.count("\t") + 1)
            check_shape(len(rows) - 1, width)
            yield None
    return "\n".join(line and line + "\t" * (width - 1 - line.count("\t")) for line in rows)


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return '"' + " ".join(value.split()).replace('"', '""') + '"'
    return "" if value is None else str(value)
