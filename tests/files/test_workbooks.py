"""Excel workbooks."""

import io

import pytest

from logitlab.files import limits, spreadsheet
from support import column_names, refusal_of, table_in


def test_workbook():
    rows = [["1.5", "-2", "a"], ["0.25", "1200.5", "b"], ["3", "4", "a"], ["7", "0", "b"]]
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in [["Title"], [], ["x", "z", "label"], *([float(x), z, c] for x, z, c in rows)]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    table = table_in(file.getvalue())
    assert (column_names(table), table.head(), table.lines[0]) == (["x", "z", "label"], rows, 4)
    assert [note.code for note in table.notes] == ["sheet_chosen", "lines_skipped"]
    assert refusal_of(file.getvalue()[:-100]).code == "file_damaged"


@pytest.mark.parametrize("write_only", [False, True], ids=["with its size", "without"])
def test_a_large_workbook_is_refused_before_it_is_read(write_only, monkeypatch):
    openpyxl = pytest.importorskip("openpyxl")
    book = openpyxl.Workbook(write_only)
    sheet = book.create_sheet()
    for row in range(300):
        sheet.append([row / 7, row % 3, "ab"[row % 2]])
    book.save(file := io.BytesIO())
    monkeypatch.setattr(openpyxl, "load_workbook", None)
    monkeypatch.setattr(spreadsheet, "CHUNK", 5000)
    for what, most in (("rows", 100), ("columns", 2)):
        monkeypatch.setitem(limits.LIMITS, what, most)
        refusal = refusal_of(file.getvalue())
        assert refusal.code == f"too_many_{what}"
        assert write_only or refusal.values["count"] == {"rows": 299, "columns": 3}[what]


def test_formatted_empty_rows_do_not_count_against_a_workbook(monkeypatch):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in range(400):
        for column in range(3):
            book.active.cell(row + 1, column + 1, row / 2 if row < 90 else None).number_format = "0"
    book.save(file := io.BytesIO())
    monkeypatch.setattr(spreadsheet, "CHUNK", 5000)
    monkeypatch.setitem(limits.LIMITS, "rows", 100)
    assert len(table_in(file.getvalue())) == 90
