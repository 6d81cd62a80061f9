"""Runs the core's tests inside Pyodide, on the wheels that the site serves."""

import shutil
import site
import sys
from pathlib import Path

for wheel in Path("build/wheels").glob("*.whl"):
    shutil.unpack_archive(wheel, site.getsitepackages()[0], "zip")
sys.path.append("/project/build/pytest")

import pytest  # noqa: E402

folders = ["tests/core", "tests/files"]
if pytest.main([*folders, "-p", "no:cacheprovider", "--capture=sys", *sys.argv[1:]]):
    raise RuntimeError("Tests failed in Pyodide.")
