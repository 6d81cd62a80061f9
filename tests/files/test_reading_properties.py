"""Random tables, written in random dialects, read back as they were."""

import csv
import io
from unittest.mock import patch

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from logitlab import LabError
from logitlab.files.cells import Table
from logitlab.files.opening import open_file
from logitlab.files.tables import understand
from logitlab.work import finish
from support import table_in

WORDS = [
    "red",
    "dark blue",
    "a,b",
    "c;d",
    'say "hi"',
    "é",
    "猫",
    "<b>x</b>",
    "=1+1",
    "it's",
    "St. X",
]


@settings(max_examples=300)
@given(
    seed=st.integers(0, 10**6),
    kinds=st.lists(st.sampled_from(["real", "whole", "text"]), min_size=1, max_size=6),
    rows=st.integers(6, 90),
    separator=st.sampled_from(",;\t| "),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    mark=st.sampled_from(".,"),
    gap=st.sampled_from([None, "", "NA", "?", "#N/A"]),
    top=st.sampled_from(["none", "header", "title"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_round_trip(seed, kinds, rows, separator, quoting, end, mark, gap, top, encoding):
    rng = np.random.default_rng(seed)
    draw = {
        "real": lambda: float(rng.normal() * 10.0 ** rng.integers(-6, 6)),
        "whole": lambda: int(rng.integers(-2000, 2000)),
        "text": lambda: str(rng.choice(WORDS)),
    }
    kinds = ["real", *kinds]
    values = [[draw[kind]() for kind in kinds] for _ in range(rows)]
    if gap is not None and (gap or separator != " "):
        for row in values[::3]:
            row[rng.integers(len(row))] = None
    assume(top != "none" or kinds != ["real", "text"] or values[0][0])  # a lone word is a title

    def written(value):
        if isinstance(value, float):
            return repr(value).replace(".", mark)
        return gap if value is None else value

    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=end)
    header = [f"{kind} {i}" for i, kind in enumerate(kinds)]
    writer.writerows({"none": [], "header": [header], "title": [["Survey"], [], header]}[top])
    writer.writerows(map(written, row) for row in values)
    with patch("logitlab.files.delimited.BLOCK_LINES", 7):
        table = table_in(file.getvalue().encode(encoding))

    def value(cells, row):
        text = cells.text(row)
        return None if not text else text if cells.kind == "text" else float(text)

    assert [[value(cells, row) for cells in table.columns] for row in range(len(table))] == values
    assert top == "none" or [cells.name for cells in table.columns] == header


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'01,;\t \n\n\n"#.-a\0', "NA", "1e999", "id", "y", "1,2,0\n"])))
def test_any_text_gives_a_data_set_or_a_message(parts):
    try:
        opened = finish(open_file("".join(parts)))
        assert isinstance(opened, Table)
        assert np.isfinite(understand(opened, {}).dataset.train.X).all()
    except LabError as error:
        assert str(error)
