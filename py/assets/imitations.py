"""Seeded stand-ins for what visitors bring, for tests and benchmarks. No model learns from them."""

import numpy as np

from logitlab.arrays import Array
from logitlab.strokes import Strokes, extent, steps

PAD = 320  # pixels
SCRIBBLES = ("tap", "zig-zag", "spiral", "loops", "wander", "tangle", "blob", "hatching")


def with_mouse(strokes: Strokes, rng: np.random.Generator) -> list[Array]:
    """A quarter of the pad in size, anywhere on it: 8 to 15 points a stroke, each a pixel off."""
    lines = [np.array(stroke, float) for stroke in strokes]
    points = np.concatenate(lines)
    zoom, corner = PAD / 4 / extent(points), rng.uniform(0, PAD * 3 / 4, 2)
    shaky = []
    for line in lines:
        along = np.concatenate([[0], np.cumsum(steps(line))])
        stops = np.linspace(0, along[-1], min(len(line), rng.integers(8, 16)))
        few = np.column_stack([np.interp(stops, along, axis) for axis in line.T])
        placed = (few - points.min(axis=0)) * zoom + corner
        shaky.append(np.round(placed + rng.normal(0, 1, few.shape)) / PAD)
    return shaky


def scribble(kind: str, rng: np.random.Generator) -> list[Array]:
    """Strokes on the unit square that are no digit."""
    t, count = np.linspace(0, 1, 200), rng.integers(6, 14)
    if kind == "tap":
        return [rng.uniform(0.1, 0.9, 2) + rng.normal(0, 1.5 / PAD, (rng.integers(1, 6), 2))]
    if kind == "hatching":
        return list(rng.uniform(0.1, 0.9, (count, 2, 2)))
    if kind == "zig-zag":
        corners = np.arange(count + 1)
        path = corners / count + 1j * (corners % 2 + rng.normal(0, 0.08, count + 1))
    elif kind == "spiral":
        path = t * np.exp(2j * np.pi * rng.uniform(2.5, 5) * t)
    elif kind == "loops":
        path = rng.uniform(1, 4) * t + np.exp(1j * np.pi * count * t)
    elif kind == "wander":
        path = np.cumsum(np.exp(1j * np.cumsum(rng.normal(0, 0.6, len(t)))))
    elif kind == "tangle":
        path = rng.random(count + 3) + 1j * rng.random(count + 3)
    else:
        path = np.sqrt(rng.random(80)) * np.exp(2j * np.pi * rng.random(80))
    path = (path.real + 1j * rng.uniform(0.5, 1.2) * path.imag) * np.exp(2j * np.pi * rng.random())
    line = np.column_stack([path.real, path.imag])
    return [0.1 + (line - line.min(axis=0)) / extent(line) * rng.uniform(0.3, 0.8)]
