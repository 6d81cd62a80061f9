"""Telling ink from paper in a grey picture, whatever the light and the ruling."""

from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .arrays import Array
from .errors import LabError

FAINTEST = 0.04  # the least contrast that counts as ink, on a scale from 0 to 1


def brightest_near(grey: Array, reach: int) -> Array:
    """The largest value in each whole square of side 2·reach + 1, found by doubling."""
    for _ in range(2):
        covered = 1
        while step := min(covered, 2 * reach + 1 - covered):
            grey, covered = np.maximum(grey[step:], grey[:-step]), covered + step
        grey = grey.T
    return grey


def bare_paper(grey: Array, beyond: Literal["edge", "maximum"] = "edge") -> Array:
    """The picture with its dark strokes filled in. Shadows, being wider, stay."""
    reach = max(grey.shape) // 7 + 1
    return -brightest_near(-brightest_near(np.pad(grey, 2 * reach, beyond), reach), reach)


def ink_is_dark(grey: Array) -> bool:
    """Ink is narrow, as is the paper inside a loop, and unlike its surroundings, as is a shadow."""
    step = max(grey.shape) // 32 + 1
    squares = sliding_window_view(np.pad(grey[::step, ::step], 12, "symmetric"), (25, 25))
    usual = np.median(squares, axis=(2, 3)).repeat(step, axis=0).repeat(step, axis=1)
    usual = usual[: grey.shape[0], : grey.shape[1]]
    dark = np.minimum(bare_paper(grey), usual) - grey
    light = grey - np.maximum(-bare_paper(-grey), usual)
    central = np.outer(*map(np.hanning, grey.shape))  # a sheet's corners look like light ink
    return bool(np.sum(central * (dark.clip(0) ** 3 - light.clip(0) ** 3)) >= 0)


def darkest(ink: Array) -> float:
    """The strength of the pen: that of its darkest stretch, since one pixel may be dirt."""
    rank = max(ink.shape) // 4
    return float(np.partition(ink.ravel(), -rank - 1)[-rank - 1])


def ruling(ink: Array) -> Array:
    """The lines that cross the whole picture, roughly from left to right, fainter than the pen."""
    height, width = ink.shape
    thick = brightest_near(np.pad(ink, 1), 1)  # forgives a line that bends a little
    columns, pen = np.arange(width), darkest(ink)
    probes = columns[:: width // 32 + 1]
    lines = np.zeros_like(ink)
    for rise in range(-width // 5, width // 5 + 1, 2):
        offsets = np.round(rise * (columns / width - 0.5)).astype(int)
        starts = np.arange(height)[:, None]
        along = np.sort(thick[(starts + offsets[probes]).clip(0, height - 1), probes], axis=1)
        low, usual = along[:, len(probes) // 8], along[:, len(probes) // 2]
        found = (low > 0.15 * pen) & (usual < 0.75 * pen)
        rows = (starts[found] + offsets).clip(0, height - 1)
        lines[rows, columns] = np.maximum(lines[rows, columns], usual[found, None])
    return lines


def find_ink(grey: Array, beyond: Literal["edge", "maximum"]) -> Array:
    """True where the pen was. `beyond` the picture lies more of its edge, or clean paper."""
    dark = ink_is_dark(grey)
    paper = bare_paper(grey if dark else 1 - grey, beyond)
    # A shadow dims dark ink and its paper alike, so what counts there is their ratio.
    ink = (paper - grey) / (paper + 0.1) if dark else paper - (1 - grey)
    ink -= np.median(ink)
    grain = np.median(np.abs(ink[3:] - ink[:-3]))
    pen = darkest(ink)
    if pen < max(FAINTEST, 6 * grain):
        raise LabError("picture_blank")
    lines = np.maximum(ruling(ink), ruling(ink.T).T)
    least = max(0.38 * pen, 3.5 * grain)
    return ink > np.where(lines > 0, np.maximum(least, (lines + pen) / 2), least)
