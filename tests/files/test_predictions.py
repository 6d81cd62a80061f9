"""From a model and a second table to answers."""

import csv
import io

import numpy as np
import pytest

from logitlab.files.model_file import load_model, save_model
from logitlab.files.predictions import predict_table
from logitlab.files.results import feature_names
from small_tables import COLOUR, COUNT, FLAG, OTHER, REAL, N, code, fit, table


@pytest.fixture(scope="module")
def model():
    return fit(table(id=range(N), label=FLAG, first_score=REAL, colour=COLOUR), holdout=0).model


@pytest.mark.parametrize(
    "columns",
    [
        {"COLOUR": np.char.upper(COLOUR), "extra": OTHER, "First Score": REAL},
        {"header": False, "id": range(N), "label": FLAG, "a": REAL, "b": COLOUR},
        {"header": False, "id": range(N), "a": REAL, "b": COLOUR},
        {"header": False, "label": FLAG, "a": REAL, "b": COLOUR},
        {"header": False, "a": REAL, "b": COLOUR, "trailing": [""] * N},
    ],
)
def test_a_second_file_is_matched(model, columns):
    X = np.column_stack([REAL, COLOUR[:, None] == ["blue", "green", "red"]])
    found = predict_table(model, table(**columns))
    assert np.allclose(found.probabilities, model.probabilities(model.scores(X)))
    assert found.labels == list(map(str, model.predict(X)))


def test_every_row_is_answered(model):
    found = predict_table(model, table(first_score=[3, "NA", -3], colour=["pink", "NA", "red"]))
    assert (found.labels[::2], len(found.labels)) == (["1", "0"], 3)
    assert [n.code for n in found.notes] == ["cells_filled", "cells_no_category", "cells_unseen"]
    assert predict_table(model, table(False, a=[3], b=["red"])).labels == ["1"]


def test_a_second_file_that_does_not_match(model):
    assert code(predict_table, model, table(first_score=REAL)) == "columns_absent"
    assert code(predict_table, model, table(False, a=REAL)) == "columns_count"
    assert code(predict_table, model, table(False, a=COLOUR, b=REAL)) == "number_expected"


def test_a_missing_id_is_told_from_a_missing_label():
    ids, a, b = 10**6 + np.arange(N) * 7, REAL + 5, OTHER + 50
    model = fit(table(False, id=ids, a=a, b=b, label=FLAG)).model
    expected = list(map(str, model.predict(np.column_stack([a, b]))))
    assert predict_table(model, table(False, id=ids, a=a, b=b)).labels == expected
    assert predict_table(model, table(False, a=a, b=b, label=FLAG)).labels == expected


def test_a_row_of_words_is_not_lost_as_a_header():
    model = fit(table(False, a=COLOUR, b=["u", "v"] * 30, c=np.array(["no", "yes"])[FLAG])).model
    assert code(predict_table, model, table(False, a=COLOUR[:2], b="uv")) == "header_doubtful"


def test_features_by_name(model):
    assert feature_names(model) == [
        "first_score",
        "colour = blue",
        "colour = green",
        "colour = red",
    ]


def test_exported_text_is_no_formula():
    source = table(
        a=REAL, label=np.array(["=1+1", "@x", "-1"] * 20)[REAL.argsort().argsort() // 20]
    )
    text = predict_table(fit(source).model, source).as_csv()
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert {row[1] for row in rows} == {"'=1+1", "'@x", "-1"}
    assert sum(map(float, rows[0][2:])) == pytest.approx(1)


def test_row_numbers_do_not_shift_a_second_file():
    model = fit(table(False, a=REAL + 9, b=OTHER - 9, label=FLAG)).model
    plain = predict_table(model, table(False, a=REAL + 9, b=OTHER - 9))
    numbered = predict_table(model, table(**{"": range(N), "0": REAL + 9, "1": OTHER - 9}))
    assert np.array_equal(numbered.probabilities, plain.probabilities)


def test_a_second_file_in_other_units():
    def weights(unit):
        return table(a=[f"{count}{unit}" for count in COUNT], label=FLAG)

    kilos, shares = (load_model(save_model(fit(weights(u)).model)) for u in ("kg", "%"))
    assert predict_table(kilos, weights("")).labels == predict_table(kilos, weights("kg")).labels
    assert code(predict_table, kilos, weights("lb")) == "unit_differs"
    assert code(predict_table, shares, weights("")) == "unit_differs"


def test_true_and_false_may_come_back_as_1_and_0():
    model = fit(table(owner=FLAG > 0, label=FLAG)).model
    assert predict_table(model, table(owner=FLAG, other=REAL)).labels == list(map(str, FLAG))
