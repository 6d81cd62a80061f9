"""How well `preset=best` reads handwriting, beside the course's model, and how its λ was chosen.

PYTHONPATH=py python bench/accuracy.py

Real strokes and pictures are other people's, and are read from $LOGITLAB_REFERENCE_DATA.
"""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from assets.imitations import SCENES, SCRIBBLES, photograph, scribble, with_mouse
from assets.mnist import derive_sets
from assets.pen import generate
from logitlab.dataset import Dataset, Examples
from logitlab.digits import join, load_digits, pixels, stored
from logitlab.model import Model
from logitlab.pictures import decode, from_picture
from logitlab.reading import read
from logitlab.settings import BEST, resolve
from logitlab.strokes import Drawing, Strokes, draw
from logitlab.training import prepare, train
from logitlab.work import finish

COURSE = {"data": "course", "features": "pixels", "model": "sigmoid", "lambda": 1}
LAMBDAS = (0.03, 0.1, 0.3, 1, 3, 10)
TUNING_WRITERS = 20  # the features, outlines and thresholds were chosen without the rest

type Trial = tuple[str, list[Drawing], Sequence[int]]


def trained(named: dict[str, Any], dataset: Dataset | None = None) -> Model:
    settings = resolve(named, "digits")
    prepared = finish(prepare(dataset or load_digits(settings.data), settings))
    return finish(train(prepared, settings)).model


def accuracy(model: Model, examples: Examples) -> float:
    return float(np.mean(model.predict(examples.X) == examples.y))


def choose_lambda(mnist: Examples) -> None:
    """On the last 2,000 of each digit in MNIST's training set, and newly generated digits.

    The 2,000 stored validation digits are among them. Alone, they are too few to tell the λs apart.
    """
    last = np.concatenate([np.flatnonzero(mnist.y == digit)[-2000:] for digit in range(10)])
    digits = join(mnist.take(last), generate(seed=1))
    found = {lam: accuracy(trained({"lambda": lam}), digits) for lam in LAMBDAS}
    print("Validation accuracy:", ", ".join(f"λ {lam}: {found[lam]:.2%}" for lam in LAMBDAS))
    print(f"Best at λ {max(found, key=found.__getitem__)}; in use: {BEST['digits']['lambda']}\n")


def drawn(many: Sequence[Strokes]) -> list[Drawing]:
    return [drawing for strokes in many if (drawing := draw(strokes))]


def outside_trials(folder: Path) -> Iterator[Trial]:
    lines = (folder / "strokes/pendigits-train.jsonl").read_text().splitlines()
    records = [json.loads(line) for line in lines]
    writers = sorted({record["writer"] for record in records})
    for name, group in (
        ("tuning", writers[:TUNING_WRITERS]),
        ("held-out", writers[TUNING_WRITERS:]),
    ):
        own = [record for record in records if record["writer"] in group]
        labels = [record["label"] for record in own]
        yield f"pen, {len(group)} {name} writers", drawn([r["strokes"] for r in own]), labels

    rng = np.random.default_rng(1)
    strokes, labels = [r["strokes"] for r in records], [r["label"] for r in records]
    yield "pen, all writers", drawn(strokes), labels
    yield "  small, by mouse", drawn([with_mouse(s, rng) for s in strokes]), labels
    yield "  small, every corner cut", drawn([with_mouse(s, rng, True) for s in strokes]), labels
    photos = (photograph(s, SCENES[i % len(SCENES)], rng) for i, s in enumerate(strokes[::20]))
    yield "  in imitated photos", [from_picture(photo) for photo in photos], labels[::20]

    files = sorted((folder / "images").iterdir())
    pictures = [from_picture(decode(file.read_bytes())) for file in files]
    yield "real pictures", pictures, [int(file.name[0]) for file in files]


def trials() -> Iterator[Trial]:
    test = stored("test")
    yield "MNIST test", [Drawing(row) for row in pixels(test.X)], test.y.tolist()
    if folder := os.environ.get("LOGITLAB_REFERENCE_DATA"):
        yield from outside_trials(Path(folder))
    else:
        print("LOGITLAB_REFERENCE_DATA is not set, so real strokes and pictures are left out.")


def main() -> None:
    mnist = derive_sets()["mnist"]
    choose_lambda(mnist)
    models = trained({}), trained(COURSE)
    print(f"{'':26}{'digits':>7}{'best':>9}{'not sure':>10}{'course':>9}{'not sure':>10}")
    for name, drawings, labels in trials():
        print(f"{name:26}{len(drawings):7}", end="")
        for model in models:
            answers = [read(model, drawing) for drawing in drawings]
            right = np.mean(np.equal([answer.digit for answer in answers], labels))
            print(f"{right:9.2%}{np.mean([not answer.sure for answer in answers]):10.2%}", end="")
        print(flush=True)

    print("\nImitated scribbles that get “not sure”, of 200 each:")
    rng = np.random.default_rng(1)
    for kind in SCRIBBLES:
        drawings = drawn([scribble(kind, rng) for _ in range(200)])
        print(f"{kind:>10}{np.mean([not read(models[0], d).sure for d in drawings]):8.1%}")

    everything = trained({}, Dataset("digits", mnist))
    print(f"\nMNIST test with data=mnist: {accuracy(everything, stored('test')):.2%}")


if __name__ == "__main__":
    main()
