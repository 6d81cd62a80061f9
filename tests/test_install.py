"""An installed copy trains and predicts with no checkout in reach."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from support import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="starts processes")
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
ENVIRONMENT.pop("LOGITLAB_DATA", None)
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode().strip()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy(source, tmp_path):
    if source == "git" and not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*PIP, "wheel", *OFFLINE, ROOT, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")

    run(sys.executable, "-m", "venv", "--without-pip", "fresh", cwd=tmp_path)
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "fresh"})
    python, logitlab = (
        shutil.which("python", path=paths["scripts"]),
        Path(paths["scripts"], "logitlab"),
    )
    # The test environment lends numpy and the build backend, so nothing is downloaded.
    Path(paths["purelib"], "lent.pth").write_text(sysconfig.get_path("purelib"))
    run(python, *PIP[1:], "install", "--ignore-installed", *OFFLINE, package, cwd=tmp_path)
    assert "fresh" in run(python, "-c", "import logitlab; print(logitlab.__file__)", cwd=tmp_path)

    digits = json.loads(run(logitlab, "train", "--json", "--out", "digits.npz", cwd=tmp_path))
    assert digits["test_accuracy"] > 0.9
    (tmp_path / "one.jsonl").write_text('{"strokes": [[[0, 0], [0, 9]]]}')
    assert run(logitlab, "predict", "digits.npz", "one.jsonl", cwd=tmp_path) == "1"

    (tmp_path / "rows.csv").write_text("x,label\n1,low\n2,low\n8,high\n9,high\n")
    run(logitlab, "train", "rows.csv", "--holdout", "0", "--out", "rows.npz", cwd=tmp_path)
    answers = run(logitlab, "predict", "rows.npz", "rows.csv", cwd=tmp_path)
    assert answers.split() == ["low", "low", "high", "high"]
