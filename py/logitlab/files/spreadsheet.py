"""An .xlsx workbook. Its fullest sheet is read as if its cells had been pasted."""

import re
import warnings
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from ..errors import LabError, Message
from ..work import Work
from .cells import Table
from .delimited import SAMPLE_LINES, read_delimited
from .limits import check_count, check_shape

CHUNK = 2_000_000  # bytes of XML
DIMENSION = re.compile(rb'<dimension ref="[A-Z]+(\d+):[A-Z]+(\d+)"')


def check_largest_sheet(archive: ZipFile) -> Work[None]:
    """Counts the values in the raw XML, which takes far less time than reading them."""
    sheets = [member for member in archive.infolist() if "worksheets/sheet" in member.filename]
    if not sheets:
        return
    largest = max(sheets, key=lambda member: member.file_size)
    with archive.open(largest) as file:
        xml, rows = file.read(CHUNK), 0
        width = max(map(count_values, xml.split(b"</row>")[:SAMPLE_LINES]))
        check_count("columns", width)
        # The stated size counts formatted empty rows too. It is believed if the start of the
        # sheet, carried on to its full length, would fill that many.
        if stated := DIMENSION.search(xml):
            height = int(stated[2]) - int(stated[1]) + 1
            if count_values(xml) * largest.file_size / len(xml) > 0.95 * height * width > 0:
                check_shape(height - 1, width)
        while xml:
            rows += xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
            check_shape(rows - 1, width)
            yield None
            xml = file.read(CHUNK)


def count_values(xml: bytes) -> int:
    return xml.count(b"</v>") + xml.count(b"</is>")


def read_workbook(content: bytes) -> Work[Table]:
    from openpyxl import load_workbook

    try:
        yield from check_largest_sheet(ZipFile(BytesIO(content)))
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
