"""The digit files of the package and of the site."""

import shutil
from pathlib import Path

import numpy as np

from logitlab.dataset import Examples

from . import ASSETS, ROOT
from .mnist import derive_sets
from .pen import generate
from .shapes import write_shapes

PACKAGE = ROOT / "py" / "logitlab" / "data"


def write_package() -> None:
    sets = derive_sets() | {"pen": generate()}
    del sets["mnist"]  # too large for the package
    for name, examples in sets.items():
        save(PACKAGE / f"{name}.npz", examples)
    write_shapes()


def write_site(course: Examples | None) -> None:
    """`course` takes the place of the course's digits."""
    shutil.copytree(PACKAGE, ASSETS, dirs_exist_ok=True)
    if course:
        save(ASSETS / "course.npz", course)
    if not (ASSETS / "mnist.npz").exists():
        save(ASSETS / "mnist.npz", derive_sets()["mnist"])


def save(path: Path, examples: Examples) -> None:
    # By way of another name, so that an interrupted build leaves no half file to be taken as done.
    partial = path.parent.with_name("partial.npz")
    np.savez_compressed(partial, X=examples.X, y=examples.y.astype(np.uint8))
    partial.replace(path)
