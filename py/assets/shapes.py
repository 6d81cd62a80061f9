"""Typical digits, by which `reading` tells a scribble. `python -m assets.shapes` stores them."""

import json

import numpy as np
from scipy.cluster.vq import kmeans2

from logitlab.arrays import Array
from logitlab.digits import SIDE, load_digits
from logitlab.features import Features
from logitlab.reading import SHAPES

PER_DIGIT = 12


def find_shapes() -> Array:
    """(120, 200): centres of clusters of the training digits' edges, as small whole numbers."""
    train = load_digits("course+pen").train
    X = Features("edges", SIDE * SIDE)(train.X)
    centres = [kmeans2(X[train.y == digit], PER_DIGIT, minit="++", rng=0)[0] for digit in range(10)]
    return np.round(20 * np.concatenate(centres)).astype(int)


def write_shapes() -> None:
    lines = [shape.astype(np.uint8).tobytes().hex() for shape in find_shapes()]
    SHAPES.write_text(json.dumps(lines, indent=2) + "\n")
