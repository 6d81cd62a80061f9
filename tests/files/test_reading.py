"""Files as people save them give the table that was meant, or a message that names the cause."""

import io
import struct
import zipfile
import zlib

import pytest

from logitlab import LabError
from logitlab.files import limits
from support import column_names, refusal_of, table_in

ROWS = [["1.5", "-2", "a"], ["0.25", "1200.5", "b"], ["3", "4", "a"], ["7", "0", "b"]]
BODY = "".join(",".join(row) + "\n" for row in ROWS)
CLEAN = "x,z,label\n" + BODY


SAVED = {
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("1200.5", '"1.200,5"'),
    "Chinese commas": CLEAN.replace(",", "，"),
    "aligned": CLEAN.replace(",", " \t  ").replace("\n", " \n  "),
    "spaces before quotes": CLEAN.replace(",a", ', "a"'),
    "Excel's hint": "sep=|\n" + CLEAN.replace(",", "|"),
    "title": "Results, spring 2024\n\n" + CLEAN,
    "padded title": "Results,,\nRows,4,\n,,\n" + CLEAN,
    "group names": "scores,,\n" + CLEAN,
    "units": "x,z,label\ncm,cm,\n" + BODY,
    "units as symbols": "x,z,label\n%,-,-\n" + BODY,
    "total": CLEAN + "Total,1202.5,\n,,\n",
    "footnote": CLEAN + "\nSource: a survey\n",
    "long preamble": "# about, this\n" * 70 + "\n" * 70 + CLEAN,
    "a whole sheet": CLEAN + ",,\n" * 1_048_000,
    "savetxt": "# " + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "joined": CLEAN.replace("\n3,", "\nx,z,label\n3,"),
    "thousands": CLEAN.replace("1200.5", '"1,200.50"'),
    "accountant": CLEAN.replace("-2", "(2)"),
    "typography": CLEAN.replace("-2", "−2").replace("\n3", "\n３"),
    "letter case": CLEAN.replace("4,a", "4, A "),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_saved_forms(text):
    table = table_in(text.encode())
    assert (column_names(table), table.head()) == (["x", "z", "label"], ROWS)


def test_a_lone_word_at_the_top_is_skipped_aloud_unless_its_column_repeats_it():
    table = table_in(",label\n1,a\n2,b\n3,a\n")
    assert (len(table), [note.code for note in table.notes]) == (3, ["lines_skipped"])
    assert len(table_in(",b\n1,a\n2,b\n3,a\n")) == 4


@pytest.mark.parametrize("top", ["", "Marks,,\n"])
def test_a_first_row_with_only_a_name_is_data(top):
    table = table_in(top + "name,x,y\nfern,,\nmoss,1,2\nivy,3,4\n")
    assert (column_names(table), table.head()[0]) == (["name", "x", "y"], ["fern", "", ""])


def test_commas_and_spaces_together():
    assert table_in("345,5 330,707\n1234,5 10,25\n").head()[0] == ["345.5", "330.707"]
    assert table_in("3455, 330, 707, a\n1234, 100, 250, b\n").head()[0] == [
        "3455",
        "330",
        "707",
        "a",
    ]


def test_skipped_lines_are_reported_and_rows_know_their_lines():
    table = table_in("My table\n\nx,label\n1,a\n\n2,b\n")
    assert table.lines.tolist() == [4, 6]
    assert [(note.code, note.values["line"]) for note in table.notes] == [
        ("lines_skipped", 1),
        ("rows_empty", 5),
    ]


@pytest.mark.parametrize(
    "first", ["0,1,1", "1,2,3", "?,NA,1", "oops,2,1", ",,1", "-,5,0", "1e3,2,0"]
)
def test_a_first_row_of_data_is_never_lost(first):
    table = table_in(f"{first}\n4,5,0\n6,7,1\n8,9,0\n")
    assert (len(table), table.has_header) == (4, False)


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n.5,.6,0\n.7,.8,1\n",
        "0,1,label\n5,6,0\n7,8,1\n",
        "2019,2020,kind\n5.5,6,a\n7.5,8,b\n",
        "sky,wind,play\nsun,yes,no\nsun,no,yes\n",
        "Weather\nsky,wind,play\nsun,yes,no\nsun,no,yes\n",
        "score\n1\n2\n",
    ],
)
def test_headers_that_are_hard_to_see(text):
    table = table_in(text)
    assert (len(table), table.has_header) == (2, True)


def test_a_table_of_words_without_a_header():
    assert len(table_in("sun,yes,no\nsun,no,yes\nrain,no,yes\n")) == 3


def test_separators_at_the_ends_of_some_lines():
    table = table_in("x,z,label\n" + BODY.replace("b\n", "b,\n"))
    assert [row[:3] for row in table.head()] == ROWS


def test_rs_row_numbers():
    assert column_names(table_in('"x" "label"\n"1" 0.5 "a"\n"2" 0.7 "b"\n')) == [
        "column 1",
        "x",
        "label",
    ]


def test_names_are_made_distinct():
    assert column_names(table_in("a,A,,b\n1,2,3,4\n5,6,7,8\n")) == ["a", "A (2)", "column 3", "b"]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((name, "成绩 类别 通过 未通过") for name in ("utf-8-sig", "utf-16", "utf-16-le", "gbk")),
        ("gbk", "身高 性别 男 女"),
        ("gbk", "x label 是 否"),
        ("utf-16-le", "x label yes no"),
        ("cp1252", "Größe Klasse groß klein"),
        ("cp1252", "durée résultat réussi échoué"),
        ("cp1252", "año label sí no"),
        ("cp1251", "Рост Класс высокий низкий"),
    ],
)
@pytest.mark.parametrize("rows", [4, 400])
def test_encodings(encoding, words, rows):
    pytest.importorskip("charset_normalizer")
    x, label, *classes = words.split()
    text = f"{x},{label}\r\n" + "".join(f"{i}.25,{classes[i % 2]}\r\n" for i in range(rows))
    table = table_in(text.encode(encoding))
    assert (column_names(table), list(table.columns[1].words)) == ([x, label], classes)


def test_units_and_stray_words():
    table = table_in(
        "w,cost,n\n" + "".join(f"{i} kg,${i}.50,{i or 'lost'}\n" for i in range(19, -1, -1))
    )
    weight, cost, n = table.columns
    assert (weight.numbers[0], cost.numbers[0], n.strays.tolist()) == (19, 19.5, [19])
    assert {cells.kind for cells in table.columns} == {"number"}


def test_gaps_and_decimal_commas_stay_on_the_fast_path(monkeypatch):
    monkeypatch.delattr("logitlab.files.delimited.read_slowly")
    rows = [f'{i},5;{["", "NA", "2"][i % 3]};"St. A, B;;"' for i in range(1200)]
    a, b, c = table_in("a;b;c\n" + "\n".join(rows)).columns
    assert a.numbers.tolist() == [i + 0.5 for i in range(1200)]
    assert (b.missing.sum(), c.words) == (800, ("St. A, B;;",))


def test_a_quoted_cell_may_cross_blocks():
    rows = ["1,a"] * 499 + ['2,"b\n3,c"'] + ["4,a"] * 600
    table = table_in("\n".join(rows))
    assert (len(table), table.columns[1].words, table.lines[-1]) == (1100, ("a", "b 3,c"), 1101)


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        (b"", "file_empty", None),
        (b"\xef\xbb\xbf \r\n,,\n", "file_empty", None),
        (b"x,label\n", "no_rows", None),
        (b"\n<!DOCTYPE html>\n<html>", "web_page", None),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\x02IM", "mat_version", None),
        (b"MATLAB 5.0 MAT-file, cut", "file_damaged", None),
        (b"PK\x03\x04 cut", "file_damaged", None),
        (b"\x89PNG\r\n", "not_a_table", None),
        (b'[{"x": 1}]', "not_a_table", None),
        (b"\xd0\xcf\x11\xe0", "old_excel", None),
        (CLEAN.replace("3,4", "3,4,5"), "row_ragged", 4),
        ("1,0\n" + BODY, "row_ragged", 1),
        (BODY * 400 + "1,a\n" + BODY, "row_ragged", 1601),
        ("kind,x,label\nu,2\nv,4,1\nw,6,1\nw,7,0\n", "row_ragged", 2),
        ("x,label\n1,5,0\n2,25,1\n", "header_width", 1),
        (b"version https://git-lfs.github.com/spec/v1\n", "lfs_pointer", None),
        (CLEAN + "5,6", "row_cut_off", 6),
        (CLEAN.replace("4,a", '4,"a'), "quote_open", 4),
        ("x\ty\n1,234\t0\n999\t1\n", "number_ambiguous", None),
        ("# name: X\n# type: matrix\n# rows: 2\n# columns: 2\n 1 2\n 3", "matrix_cut", 1),
        ("1," * 5001 + "1\n", "too_many_columns", None),
        ("1,0\n" * 1_000_002, "too_many_rows", None),
    ],
    ids=lambda value: str(value)[:20].encode("unicode_escape").decode(),
)
def test_bad_files(content, code, line):
    found = refusal_of(content)
    assert (found.code, found.values.get("line")) == (code, line)


def test_limits_admit_what_is_promised():
    for rows, columns in ((100_000, 51), (5000, 2001)):
        limits.check_shape(rows, columns)
        limits.check_bytes(rows * columns * 45)  # a cell in .xlsx
    with pytest.raises(LabError):
        limits.check_shape(100_000, 2000)


def test_compressed_files_are_refused_by_their_stated_size(monkeypatch):
    matrix = struct.pack("<10I", 14, 3_200_000_000, 6, 8, 6, 0, 5, 8, 20_000, 20_000)
    packed = zlib.compress(matrix + bytes(1000))
    mat = b"MATLAB 5.0".ljust(124) + b"\0\x01IM" + struct.pack("<II", 15, len(packed)) + packed
    assert refusal_of(mat).code == "file_too_big"

    monkeypatch.setitem(limits.LIMITS, "bytes", 10_000)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet1.xml", bytes(100_000))
    assert refusal_of(file.getvalue()).code == "file_too_big"
