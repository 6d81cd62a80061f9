"""MATLAB's .mat files, and Octave's text."""

import io

import numpy as np
import pytest

from support import refusal_of, table_in


def mat(compressed=True, **variables):
    pytest.importorskip("scipy.io").savemat(
        file := io.BytesIO(), variables, do_compression=compressed
    )
    return file.getvalue()


X = np.array([[1.5, 2], [3, 4], [5, 6]])


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "y": np.uint8([[0], [1], [0]]), "cube": np.ones((2, 2, 2)), "z": X * 1j, "s": "é"},
        {"X": X.T, "Y": [False, True, False]},
        {"X_train": X, "y_train": [0, 1, 0]},
        {"meas": X, "species": np.array(["0", "1", "0"], object)},
        {"data": np.column_stack([X, [0, 1, 0]])},
    ],
)
def test_mat(variables, compressed):
    content = mat(compressed, **variables)
    assert table_in(content).head() == [["1.5", "2", "0"], ["3", "4", "1"], ["5", "6", "0"]]
    assert refusal_of(content[:-9]).code == "file_damaged"


def test_mat_without_labels_that_fit():
    assert refusal_of(mat(X=X, y=[1, 2, 3, 4])).values == {"found": "X (3×2), y (1×4)"}


@pytest.mark.parametrize("compressed", [False, True])
def test_mat_names_what_it_cannot_read(compressed):
    sparse = pytest.importorskip("scipy.sparse").csc_matrix(X)
    odd = {"cube": np.ones((2, 2, 2)), "settings": {"a": 1}, "z": X * 1j, "eight_ch": sparse}
    table = table_in(mat(compressed, X=X, y=[0, 1, 0], title="a caption", **odd))
    assert [note.values for note in table.notes] == [{"names": "cube, settings, z, eight_ch"}]
    for variables, names in [
        ({"X": sparse, "y": [0, 1, 0], "other": X}, "X"),
        ({"X": X, "y": np.array(["no ", "yes", "no "])}, "y"),
        ({"data": {"X": X, "y": [0, 1, 0]}}, "data"),
    ]:
        refusal = refusal_of(mat(compressed, **variables))
        assert (refusal.code, refusal.values) == ("variables_not_plain", {"names": names})


def test_octave_names_what_it_cannot_read():
    text = (
        "# name: X\n# type: matrix\n# rows: 2\n# columns: 2\n 1 0\n 3 1\n\n"
        "# name: y\n# type: sparse matrix\n# nnz: 1\n# rows: 2\n# columns: 1\n2 1 1\n"
    )
    assert refusal_of(text).values == {"names": "y"}


def test_octave_text():
    text = (
        "# Created by Octave\n# name: n\n# type: scalar\n3\n\n"
        "# name: X\n# type: matrix\n# rows: 2\n# columns: 2\n 1.5 NA\n 3 4\n\n"
        "# name: y\n# type: bool matrix\n# ndims: 2\n 2 1\n 0\n 1\n"
    )
    assert table_in(text).head() == [["1.5", "", "0"], ["3", "4", "1"]]
