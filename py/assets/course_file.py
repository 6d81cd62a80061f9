"""The course's ex3data1.mat, in and out."""

from pathlib import Path

import numpy as np
from scipy.io import loadmat, savemat
from scipy.io.matlab import MatReadError

from logitlab import load_course_digits
from logitlab.dataset import Examples, as_examples
from logitlab.digits import SIDE, from_course_layout


def read(path: Path) -> Examples:
    try:
        variables = loadmat(path, appendmat=False)
    except NotImplementedError:
        raise SystemExit(f"{path} is a MATLAB v7.3 file. Save it again with -v7.") from None
    except (OSError, ValueError, IndexError, MatReadError) as error:
        raise SystemExit(f"{path} cannot be read as a MATLAB file: {error}") from None
    if "X" not in variables or "y" not in variables:
        raise SystemExit(f"{path} must hold the variables X and y.")

    found = as_examples(variables["X"], variables["y"].ravel())
    if found.X.shape[1] != SIDE * SIDE:
        raise SystemExit(f"X in {path} has {found.X.shape[1]} columns; 20×20 pictures need 400.")
    if set(found.y.tolist()) not in (set(range(10)), set(range(1, 11))):
        raise SystemExit(f"y in {path} must have every digit, as 0 to 9 or as 1 to 10.")
    in_bytes = np.abs(found.X).max() > 2  # the lab's ink runs from 0 to 1
    return from_course_layout(found.X / 255 if in_bytes else found.X, found.y)


def write(path: Path) -> None:
    X, y = load_course_digits()
    turned = from_course_layout(X, y).X  # a transpose is its own inverse
    labels = np.where(y == 0, 10.0, y)[:, None]
    savemat(path, {"X": turned, "y": labels}, appendmat=False, do_compression=True)
