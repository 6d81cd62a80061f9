import shutil

import numpy as np
import pytest
from scipy.io import loadmat, savemat

from assets import course_file, mnist
from logitlab import load_course_digits
from logitlab.digits import stored


def test_the_build_reproduces_the_packaged_digits():
    sets = mnist.derive_sets()
    for name in ("course", "validation", "test"):
        np.testing.assert_array_equal(sets[name].X, stored(name).X)
        np.testing.assert_array_equal(sets[name].y, stored(name).y)
    seen = {picture.tobytes() for name in ("course", "test") for picture in sets[name].X}
    assert not any(picture.tobytes() in seen for picture in sets["validation"].X)


def test_other_files_are_not_taken_for_mnist(tmp_path):
    name = "t10k-labels-idx1-ubyte"
    shutil.copy(mnist.FOLDER / name, tmp_path)
    with (tmp_path / name).open("ab") as file:
        file.write(b"\0")
    with pytest.raises(SystemExit, match="not MNIST's official file"):
        mnist.read_file(tmp_path, name, 8)


def test_the_course_file_is_written_in_its_layout_and_read_back_upright(tmp_path):
    path = tmp_path / "ex3data1.mat"
    course_file.write(path)
    written = loadmat(path)
    assert written["X"][0, 67:70] == pytest.approx([8.5605968e-06, 1.94035948e-06, -7.37438725e-04])
    assert (written["y"].shape, written["y"][0, 0], written["y"].min()) == ((5000, 1), 10, 1)
    found, (X, y) = course_file.read(path), load_course_digits()
    np.testing.assert_array_equal(found.X, X)
    np.testing.assert_array_equal(found.y, y)


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        (None, "cannot be read"),
        ({"X": np.zeros((10, 400))}, "X and y"),
        ({"X": np.zeros((10, 784)), "y": np.arange(10)}, "784 columns"),
        ({"X": np.zeros((10, 400)), "y": np.ones(10)}, "every digit"),
    ],
)
def test_another_mat_file_is_refused_with_the_cause(tmp_path, variables, words):
    path = tmp_path / "other.mat"
    path.write_text("<html>" * 40)
    if variables:
        savemat(path, variables)
    with pytest.raises(SystemExit, match=words):
        course_file.read(path)
