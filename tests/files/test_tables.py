"""From a table to a data set."""

import numpy as np
import pytest

from logitlab.files.results import baseline, class_names
from logitlab.files.tables import understand
from small_tables import COLOUR, COUNT, FLAG, OTHER, REAL, RNG, N, code, fit, table
from support import reference, table_in


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"a": REAL, "b": COLOUR, "c": FLAG}, "c"),
        ({"gender": 1 - FLAG, "a": REAL, "c": FLAG}, "c"),
        ({"a": REAL, "Label": COLOUR, "c": FLAG}, "Label"),
        ({"id": range(N), "c": COLOUR, "a": REAL, "b": OTHER}, "c"),
        ({"x": REAL, "y": OTHER, "c": FLAG, "remark": [f"note {i}" for i in range(N)]}, "c"),
        ({"header": False, "a": COLOUR, "b": REAL, "c": FLAG}, "column 3"),
        ({"header": False, "a": FLAG, "b": REAL, "c": OTHER}, "column 1"),
    ],
)
def test_the_label_is_found(columns, label):
    assert understand(table(**columns), {}).settings.target == label


@pytest.mark.parametrize(
    ("columns", "named", "expected"),
    [
        ({"a": COLOUR, "b": REAL, "c": FLAG}, {}, "label_ambiguous"),
        ({"rooms": np.arange(N) % 4, "area": REAL, "price": OTHER}, {}, "label_not_last"),
        ({"a": FLAG, "b": REAL, "c": [1] * N}, {}, "label_last_single"),
        ({"a": REAL, "b": OTHER}, {}, "label_continuous"),
        ({"a": REAL, "b": np.arange(N) % 30 * 1000}, {}, "label_continuous"),
        ({"a": REAL, "b": FLAG}, {"target": "1"}, "label_continuous"),
        ({"a": REAL, "b": FLAG}, {"target": "3"}, "column_unknown"),
        ({"a": REAL, "b": [1] * N}, {}, "single_class"),
        ({"a": REAL, "b": FLAG, "label": [""] * N}, {}, "label_empty"),
        ({"a": REAL}, {}, "one_column"),
        ({"a": [f"n{i}" for i in range(N)], "b": FLAG}, {}, "no_features"),
    ],
)
def test_tables_that_cannot_be_learnt(columns, named, expected):
    assert code(understand, table(**columns), named) == expected


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["1", "1.0", "2e0", " 2"], ["1", "2"]),
        (["0.5", "1", "1.0", "-1"], ["-1", "0.5", "1"]),
        (["Yes", "yes ", "Yes", "No"], ["No", "Yes"]),
        (["+", "-", "+", "None"], ["+", "-", "None"]),
        (["AA", "Aa", "aa", "Aa"], ["AA", "Aa", "aa"]),
        (["1.0", "1", "other", "2"], ["1", "2", "other"]),
    ],
)
def test_labels(labels, classes):
    assert class_names(fit(table(a=REAL, b=labels * 15)).model) == classes


def test_the_preview_accounts_for_every_row_and_column():
    source = table(
        id=range(N), a=["?", *REAL[1:]], b=COLOUR, blank=[""] * N, label=[*FLAG[:-1], "NA"]
    )
    given = understand(source, {})
    assert [
        (c.role, c.kind, c.missing, [n.code for n in c.notes]) for c in given.preview.columns
    ] == [
        ("unused", "number", 0, ["column_id"]),
        ("feature", "number", 1, ["cells_filled"]),
        ("feature", "text", 0, ["column_encoded"]),
        ("unused", "empty", N, ["column_empty"]),
        ("label", "number", 1, ["column_label", "rows_unlabelled"]),
    ]
    assert all(map(str, given.notes))
    assert (given.rows, given.preview.candidates) == (N - 1, ["b", "label"])
    overruled = understand(source, {}, {"id": True, "3": False})
    assert [column.name for column in overruled.dataset.columns] == ["id", "a"]


def test_the_holdout_is_stratified_and_teaches_nothing():
    values = np.arange(N) ** 2
    labels = [0, 0, 1] * 20
    source = table(a=values, b=["", *values[1:]], c=[f"v{i % 20}" for i in range(N)], label=labels)
    data = understand(source, {"holdout": 0.8}).dataset
    assert np.bincount(data.test.y).tolist() == [32, 16]
    kept = np.sqrt(data.train.X[:, 0]).astype(int)
    assert data.columns[1].fill == pytest.approx(np.mean(kept[kept > 0] ** 2))
    assert set(data.columns[2].categories) == {f"v{i % 20}" for i in kept}
    assert baseline(data) == (2 / 3, 2 / 3)
    assert (understand(source, {"holdout": 0.8}).dataset.test.X == data.test.X).all()


def test_too_many_categories_are_refused_before_they_are_made():
    columns = {f"c{i}": [f"v{row % 200}" for row in range(400)] for i in range(26)}
    assert (
        code(understand, table(**columns, label=[0, 1] * 200), {"holdout": 0})
        == "too_many_features"
    )


@pytest.mark.parametrize(
    ("name", "rows", "columns", "classes"),
    [
        ("tables/ex2data1-empty-column.csv", 100, 2, 2),
        ("tables/ex2data1-header-crlf.csv", 100, 2, 2),
        ("tables/ex2data1-scientific.csv", 100, 2, 2),
        ("tables/ex2data2-mixed-eol.csv", 118, 2, 2),
        ("tables/iris.csv", 150, 4, 3),
        ("tables/penguins.csv", 344, 7, 3),
        ("tables/winequality-red.csv", 1599, 11, 6),
        ("tables/breast-cancer-wisconsin.data", 699, 9, 2),
        ("matlab/ex6data2.mat", 863, 2, 2),
        ("matlab/ex6data3.mat", 211, 2, 2),
        ("matlab/matlab-iris-workspace.mat", 135, 4, 3),
    ],
)
def test_other_peoples_files(name, rows, columns, classes):
    if name.endswith(".mat"):
        pytest.importorskip("mat4py")
    source = table_in(reference(name).read_bytes())
    given = understand(source, {})
    data = given.dataset
    assert (given.rows, len(data.columns), len(set(data.train.y))) == (rows, columns, classes)
    assert len(data.test) == (200 if "ex6data3" in name else round(rows / 5))
    if "ex2data1" in name:
        assert fit(source, preset="course-binary").train.accuracy == 0.89


VOTES = {f"vote {i}": np.where(np.roll(FLAG, i), "y", "n") for i in range(1, 6)}


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        (False, {"edible": np.where(FLAG, "e", "p"), **VOTES, "habitat": COLOUR}),
        (True, {"party": np.where(FLAG, "left", "right"), **VOTES}),
        (False, {"ill": FLAG, "a": REAL, "visits": COUNT % 7}),
        (True, {"pay": REAL, "left": FLAG, "years": COUNT}),
    ],
)
def test_a_last_column_that_may_be_a_feature_is_not_taken(header, columns):
    assert code(understand, table(header, **columns), {}) == "label_ambiguous"


def test_y_as_a_coordinate_and_as_a_label():
    assert understand(table(x=COUNT, y=COUNT % 5, colour=COLOUR), {}).settings.target == "colour"
    assert understand(table(x=COUNT, y=FLAG, colour=COLOUR), {}).settings.target == "y"


def test_the_label_stands_before_the_pixels_of_mnist():
    pixels = RNG.integers(0, 3, (784, N)) * 100
    pixels[-1] = 0
    source = table(False, digit=COUNT % 10, **{f"p{i}": p for i, p in enumerate(pixels)})
    assert understand(source, {}).settings.target == "column 1"


def test_a_row_of_sums_with_no_word_is_skipped():
    source = table(a=[*COUNT, COUNT.sum()], label=[*FLAG, FLAG.sum()])
    assert (len(source), source.notes[0].values["line"]) == (N, N + 2)
    assert len(table(a=[0] * N + [1, 1], label=[0] * N + [1, 1])) == N + 2


def test_money_in_excels_accounting_format():
    text = "n\tmoney\n1,200\t $1,234.50 \n300\t $(3.00)\n4,000\t $-   "
    counts, money = table_in(text).columns
    assert (counts.numbers.tolist(), money.numbers.tolist()) == ([1200, 300, 4000], [1234.5, -3, 0])


def test_the_header_of_savetxt():
    assert [c.name for c in table_in("# a won\n1.5 0\n2.5 1").columns] == ["a", "won"]
