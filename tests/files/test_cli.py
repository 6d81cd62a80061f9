import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from logitlab.cli import main
from support import ROOT, noisy_classes, reference

needs_processes = pytest.mark.skipif(sys.platform == "emscripten", reason="starts a process")
DIGITS = ["train", "--preset", "course-softmax", "--steps", "20"]
LABELS = ['a"""b', "'), print('ran') #", "猫\\"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = noisy_classes(1, columns=2)
    rows = [f"{a:.4f};{b * 50:.2f};{LABELS[c]}" for (a, b), c in zip(X, y, strict=True)]
    Path("data.csv").write_text("\n".join(["a;b;label", *rows]).replace(".", ","), "utf-8")


@pytest.fixture
def run(capsys):
    def printed(*arguments):
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return printed


def test_train_then_predict(run):
    results = json.loads(run("train", "data.csv", "--holdout", 0, "--json", "--out", "m.npz"))
    answers = run("predict", "m.npz", "data.csv", "--out", "answers.csv").splitlines()
    truth = np.array(LABELS)[noisy_classes(1, columns=2)[1]]
    assert np.mean(truth == answers) == results["train_accuracy"]
    assert (results["rows"], results["test_accuracy"]) == (120, None)
    assert set(results["train_accuracy_by_class"]) == set(LABELS)
    assert len(Path("answers.csv").read_bytes().splitlines()) == 121


def test_digits_write_theta_once_and_it_reads_strokes(run):
    assert "baseline" in run(*DIGITS)
    assert np.loadtxt("theta.txt", delimiter=",").shape == (10, 401)
    before = Path("theta.txt").read_bytes()
    run(*DIGITS, "--steps", 1)
    assert Path("theta.txt").read_bytes() == before
    ring = [[np.sin(t) * 0.7, np.cos(t)] for t in np.linspace(0, 6.3, 30).tolist()]
    lines = [json.dumps({"strokes": [stroke]}) for stroke in ([[0, 0], [0, 9]], ring)]
    Path("drawn.jsonl").write_text("\n".join(lines))
    assert run("predict", "theta.txt", "drawn.jsonl") == "1\n0\n"


def test_a_picture_is_known_by_its_content(run):
    picture = pytest.importorskip("PIL.Image").new("L", (90, 90), 255)
    picture.paste(0, (42, 15, 49, 75))
    picture.save("one.csv", "PNG")
    run(*DIGITS, "--out", "digits.npz")
    assert run("predict", "digits.npz", "one.csv") == "1\n"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("", "required"),
        ("train --nonsense", "--nonsense"),
        ("train --lambda -1", "negative"),
        ("train --lambda much", "must be a number"),
        ("train --preset course-binary", "table"),
        ("train absent.csv", "absent.csv"),
        ("train data.csv --target a", "continuous"),
        ("train data.csv --solver gd --alpha 1000 --out old.npz", "diverged"),
        ("train data.csv --out data.csv", "overwritten"),
        ("train data.csv --out nowhere/m.npz", "folder"),
        ("predict data.csv data.csv", "neither a model file"),
    ],
)
def test_errors_are_one_line_and_lose_nothing(arguments, said, capsys):
    Path("old.npz").write_bytes(b"old")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(arguments.split()) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1) and said in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_courses_checkpoints(run):
    first, second = (reference(f"course/ex2data{n}.txt") for n in (1, 2))
    results = json.loads(run("train", first, "--preset", "course-binary", "--json"))
    assert results["theta"][0] == pytest.approx([1.716713, 3.989081, 3.721550], abs=1e-6)
    for file, degree, lam, cost, accuracy in [
        (first, 1, 0, 0.203498, 0.89),
        (second, 6, 1, 0.529003, 0.8305),
        (second, 6, 100, 0.686484, 0.6102),
    ]:
        flags = f"--degree {degree} --lambda {lam} --scale none --holdout 0 --json".split()
        results = json.loads(run("train", file, *flags))
        assert results["cost"] == pytest.approx(cost, abs=1e-6)
        assert round(results["train_accuracy"], 4) == accuracy


@needs_processes
@pytest.mark.parametrize(
    "arguments",
    [
        "train data.csv",
        "train data.csv --model sigmoid --degree 2 --scale none --lambda 0.1",
        "train data.csv --solver gd --steps 50 --holdout 0",
        "train two.csv --threshold 0.8",
        "train two.csv --threshold 0.3 --model softmax",
    ],
)
def test_the_script_repeats_the_run(run, arguments):
    np.savetxt("two.csv", np.column_stack(noisy_classes(2, classes=2)))
    results = json.loads(run(*arguments.split(), "--json", "--script", "again.py"))
    Path("data.csv").unlink()
    printed = subprocess.check_output([sys.executable, "-I", "again.py"], text=True)
    classes, *numbers = printed.splitlines()
    assert classes == f"classes {results['classes']!a}"
    expected = [results[key] for key in ("cost", "train_accuracy", "test_accuracy") if results[key]]
    assert [float(line.split()[-1]) for line in numbers] == pytest.approx(expected, rel=1e-4)


@needs_processes
def test_a_script_for_many_rows_stays_short(run):
    Path("out").mkdir()
    results = json.loads(run(*DIGITS, "--json", "--script", "out/it's.py"))
    assert Path("out/it's.py").stat().st_size < 6000
    printed = subprocess.check_output([sys.executable, "-I", "out/it's.py"], text=True)
    assert float(printed.split()[-1]) == pytest.approx(results["test_accuracy"], abs=2e-4)


def python(*arguments, **environment):
    environment |= {"PYTHONPATH": str(ROOT / "py")}
    return subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, capture_output=True, check=True
    )


@needs_processes
def test_a_console_that_knows_only_ascii():
    done = python("-m", "logitlab", "train", "data.csv", PYTHONIOENCODING="ascii")
    assert b"\\u732b" in done.stdout


@needs_processes
def test_plain_text_needs_no_optional_library():
    code = "import sys, logitlab.cli as c; c.main(['train', 'data.csv']); print(*sys.modules)"
    loaded = set(python("-c", code).stdout.decode(errors="replace").split())
    assert "csv" in loaded and not loaded & {"charset_normalizer", "openpyxl", "mat4py"}
