"""The command line: `logitlab train` and `logitlab predict`."""

import argparse
import json
import os
import re
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

import numpy as np

from .digits import load_digits
from .errors import LabError, Message
from .files.cells import Table
from .files.limits import check_bytes
from .files.model_file import save_model
from .files.opening import open_file, open_table
from .files.predictions import Predictions, predict_rows, predict_table
from .files.script import data_name, standalone_files
from .files.tables import Understood, understand
from .files.weights import fit_weights, theta_text
from .model import Model
from .pictures import decode, from_picture
from .report import printable, summary, summary_text, with_progress
from .settings import RULES, resolve
from .strokes import draw, read_strokes
from .training import prepare, train
from .work import finish

PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|BM....\0\0|RIFF|II\*\0|MM\0\*|....ftyp", re.S)
STROKES = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*\{|.{0,200}\"strokes\" ?:", re.S)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LabError("usage", problem=message, command=self.prog)


def parser() -> Parser:
    top = Parser(prog="logitlab", description="Logistic regression, small enough to read.")
    commands = top.add_subparsers(required=True)

    training = commands.add_parser("train", help="train on the digits, or on your own file")
    training.set_defaults(command=train_command)
    add = training.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a table; without one, the digits")
    for key, rule in RULES.items():
        values = "|".join(rule.get("choices", ())) or ("N" if "low" in rule else "COLUMN")
        add(f"--{key}", metavar=values, help=rule["about"])
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave a column out")
    add("--use", action="append", default=[], metavar="COLUMN", help="keep an id-like column")
    add("--out", type=Path, metavar="FILE", help="write model.npz, or theta.txt")
    add("--script", type=Path, metavar="FILE", help="write a numpy script that repeats the run")
    add("--json", action="store_true", help="print the results as one JSON object")

    predicting = commands.add_parser("predict", help="print one label a line")
    predicting.set_defaults(command=predict_command)
    add = predicting.add_argument
    add("model", type=Path, metavar="MODEL", help="a model file, or weights for the digits")
    add("file", type=Path, metavar="FILE", help="a table, a picture or strokes (.jsonl)")
    add("--out", type=Path, metavar="FILE", help="also write the probabilities, as CSV")
    return top


def train_command(args: argparse.Namespace) -> None:
    rows = args.script and args.script.parent / data_name(args.script.name)
    check_outputs([args.file], [args.out, args.script, rows])
    given = training_data(args)
    prepared = with_progress(prepare(given.dataset, given.settings))
    run = with_progress(train(prepared, given.settings))
    notes = [*given.notes, *filter(None, [run.last.note])]

    out = args.out
    if not (out or args.file or args.json):  # the course's exercise ends with a theta.txt
        out = None if Path("theta.txt").exists() else Path("theta.txt")
        notes.append(Message("theta_written" if out else "theta_kept"))
    if out and out.suffix.lower() in (".txt", ".csv"):
        write(out, theta_text(run.model).encode())
        if given.dataset.kind == "table" and given.settings.scale == "standard":
            notes.append(Message("theta_standardised"))
        if run.model.features.source == "edges":
            notes.append(Message("theta_edges"))
    elif out:
        write(out, save_model(run.model))
    if args.script:
        files = standalone_files(run.model, given.dataset, args.script.name)
        for name, content in files.items():
            write(args.script.with_name(name), content)
        if len(files) > 1:
            notes.append(Message("script_data", file=str(rows)))
    tell(*notes)
    results = summary(run, given, notes)
    print(json.dumps(results) if args.json else summary_text(results))


def training_data(args: argparse.Namespace) -> Understood:
    named = {key: getattr(args, key) for key in RULES}
    settings = resolve(named, "digits")  # refuses a bad setting before a long read
    if args.file:
        use = dict.fromkeys(args.use, True) | dict.fromkeys(args.ignore, False)
        opened = finish(open_file(read(args.file)))
        if isinstance(opened, Table):
            return understand(opened, named, use)
        if not isinstance(opened, Model):
            raise LabError("weights_not_data", fit=str(finish(fit_weights(opened)).layout))
        raise LabError("table_expected")
    if settings.preset == "course-binary":
        raise LabError("binary_needs_file")
    digits = load_digits(settings.data)
    return Understood(digits, settings, len(digits.train), [])


def predict_command(args: argparse.Namespace) -> None:
    check_outputs([args.model, args.file], [args.out])
    opened, notes = finish(open_file(read(args.model))), []
    if isinstance(opened, Table):
        raise LabError("model_expected", file=args.model.name)
    if not isinstance(opened, Model):
        fit = finish(fit_weights(opened))
        opened, notes = fit.model, [fit.layout]
    predictions = predict(opened, read(args.file))
    if args.out:
        write(args.out, predictions.as_csv().encode("utf-8-sig"))  # Excel needs the mark
    tell(*notes, *predictions.notes)
    print("\n".join(map(printable, predictions.labels)))


def predict(model: Model, content: bytes) -> Predictions:
    if not (PICTURE.match(content) or STROKES.match(content)):
        return predict_table(model, finish(open_table(content)))
    if model.features.source == "columns":
        raise LabError("digit_model_expected")
    is_picture = PICTURE.match(content)
    drawings = [from_picture(decode(content))] if is_picture else map(draw, read_strokes(content))
    X = np.array([drawing.row for drawing in drawings if drawing])
    return predict_rows(model, X, np.arange(len(X)) + 1, [])


def read(path: Path) -> bytes:
    check_bytes(path.stat().st_size)
    return path.read_bytes()


def check_outputs(inputs: list[Path | None], outputs: list[Path | None]) -> None:
    """Before any work is done, and so that no result lands on the user's data."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise LabError("out_taken", file=str(path))
        if path.is_dir() or not path.parent.is_dir():
            raise LabError("out_nowhere", file=str(path))
        taken.add(path.resolve())


def write(path: Path, content: bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    if path.exists() and not path.is_file():  # a pipe or a device must not be swapped
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def tell(*messages: Message | str) -> None:
    for message in messages:
        print(printable(str(message)), file=sys.stderr)


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # some consoles have no λ
    try:
        args = parser().parse_args(arguments)
        args.command(args)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `| head`: the reader has what it wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except LabError as error:
        hint = " Name one with --target." if "candidates" in error.values else ""
        tell(f"logitlab: {error}{hint}")
        return 1
    except OSError as error:
        tell(f"logitlab: {error.filename or 'output'}: {error.strerror}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
