"""Seeded stand-ins for what visitors bring, for tests and benchmarks. No model learns from them."""

import numpy as np

from logitlab.arrays import Array
from logitlab.strokes import Strokes, extent, spread

PAD = 320  # pixels
SCRIBBLES = ("tap", "zig-zag", "spiral", "loops", "wander", "tangle", "blob", "hatching")
SCENES = ("grid", "shadow", "desk", "dirty", "chalk", "marker", "far", "cropped", "transparent")


def with_mouse(strokes: Strokes, rng: np.random.Generator, steady: bool = False) -> list[Array]:
    """A quarter of the pad in size, anywhere on it: 8 to 15 points a stroke, each a pixel off.

    A mouse reports at even times. A `steady` one never slows for a corner, and so cuts them all.
    """
    lines = [np.array(stroke, float) for stroke in strokes]
    points = np.concatenate(lines)
    zoom, corner = PAD / 4 / extent(points), rng.uniform(0, PAD * 3 / 4, 2)
    shaky = []
    for line in lines:
        timed, count = spread(line, 0.1) if steady else line, int(rng.integers(8, 16))
        few = timed[np.linspace(0, len(timed) - 1, min(len(line), count), dtype=int)]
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


def photograph(strokes: Strokes, scene: str, rng: np.random.Generator) -> Array:
    """(h, w, 4) bytes: the strokes in a pen of any width, in one of the SCENES. Needs Pillow."""
    from PIL import Image, ImageDraw, ImageFilter

    width, height = rng.integers(250, 700, 2).tolist()
    points = np.concatenate([np.array(stroke, float) for stroke in strokes])
    size = min(width, height) * rng.uniform(*((0.1, 0.2) if scene == "far" else (0.35, 0.7)))
    pen = size * (rng.uniform(0.12, 0.2) if scene == "marker" else rng.uniform(0.015, 0.09))
    corner = (np.array([width, height]) - size) * rng.uniform(0.3, 0.7, 2)
    sheet = Image.new("L", (width, height))
    for stroke in strokes:
        line = (np.array(stroke) - points.min(axis=0)) * size / extent(points) + corner
        for spot in spread(line, 0.5).tolist():
            ImageDraw.Draw(sheet).circle(spot, max(pen / 2, 0.8), fill=255)
    if scene == "cropped":
        sheet = sheet.crop(sheet.getbbox())
    ink = np.asarray(sheet.filter(ImageFilter.GaussianBlur(0.7))) / 255
    if scene == "transparent":
        return np.dstack([np.full((*ink.shape, 3), rng.integers(256)), 255 * ink]).astype(np.uint8)

    y, x = np.indices(ink.shape)
    across, tilt, turn = max(ink.shape), rng.normal(0, 0.05), rng.uniform(0, 2 * np.pi)
    along = ((x - width / 2) * np.cos(turn) + (y - height / 2) * np.sin(turn)) / across
    strength = rng.uniform(0.4, 0.9) * (0.85 + 0.15 * np.sin(x / 23 + y / 31))
    grey = 1 - ink * strength
    if scene == "grid":
        gap = size * rng.uniform(0.3, 0.9)
        ruled = ((x + tilt * y) % gap < 2) | ((y - tilt * x) % gap < 2)
        grey *= 1 - ruled * rng.uniform(0.2, 0.5) * strength.mean()
    elif scene == "shadow":
        grey *= 0.72 + 0.28 * np.tanh(along / rng.uniform(0.005, 0.1))
    elif scene == "desk":
        grey[(x + tilt * y < 0.08 * width) | (y - tilt * x > 0.93 * height)] = 0.25
    elif scene == "dirty":
        for dirt_x, dirt_y in rng.random((12, 2)) * (width, height):
            grey[np.hypot(x - dirt_x, y - dirt_y) < rng.uniform(1, 3)] = 0.2
    elif scene == "chalk":
        grey = 1.15 - grey
    lit = grey * rng.uniform(0.5, 0.9) * (1 + 0.3 * along) + rng.normal(0, 0.012, ink.shape)
    return (255 * np.dstack([lit, lit, 0.9 * lit, lit**0]).clip(0, 1)).astype(np.uint8)
