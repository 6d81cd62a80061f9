"""The command line: `logitlab train`."""

import argparse
import json
import sys
from pathlib import Path
from typing import NoReturn

from .digits import load_digits
from .errors import LabError, Message
from .files.model_file import save_model
from .files.weights import theta_text
from .model import Model
from .report import summary, summary_text, with_progress
from .settings import RULES, resolve
from .training import prepare, train
from .work import finish


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LabError("usage", problem=message, command=self.prog)


def parser() -> Parser:
    top = Parser(prog="logitlab", description="Logistic regression, small enough to read.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    training = commands.add_parser("train", help="train on the digits")
    training.set_defaults(command=train_command)
    for key, rule in RULES.items():
        values = "|".join(rule.get("choices", ())) or ("N" if "low" in rule else "COLUMN")
        training.add_argument(f"--{key}", metavar=values, help=rule["about"])
    training.add_argument("--out", type=Path, metavar="FILE", help="model.npz or theta.txt")
    training.add_argument("--json", action="store_true", help="print the results as JSON")
    return top


def train_command(args: argparse.Namespace) -> None:
    settings = resolve({key: getattr(args, key) for key in RULES}, "digits")
    if settings.preset == "course-binary":
        raise LabError("binary_needs_file")
    prepared = finish(prepare(load_digits(settings.data), settings))
    run = with_progress(train(prepared, settings))
    if args.out:
        write_model(run.model, args.out)
    notes = [run.last.note] if run.last.note else []
    tell(*notes)
    results = summary(run, notes)
    print(json.dumps(results) if args.json else summary_text(results))


def write_model(model: Model, path: Path) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    content = save_model(model) if path.suffix == ".npz" else theta_text(model).encode()
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)


def tell(*messages: Message | str) -> None:
    for message in messages:
        print(" ".join(str(message).splitlines()), file=sys.stderr)


def main(arguments: list[str] | None = None) -> int:
    try:
        args = parser().parse_args(arguments)
        args.command(args)
    except (LabError, OSError) as error:
        tell(f"logitlab: {error}")
        return 1
    return 0
