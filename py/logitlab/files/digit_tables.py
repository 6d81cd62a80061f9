"""Tables whose rows are pictures of digits, as in the course's ex3data1.mat."""

import numpy as np

from ..arrays import Array
from ..dataset import Examples
from ..digits import SIDE, STORED_SIDE, pixels
from .cells import Cells, Table


def digit_examples(table: Table) -> Examples | None:
    """Upright 20×20 pictures and their digits, if that is what the table holds."""
    if len(table.trimmed()) != SIDE**2 + 1:
        return None
    X, labels = pictures_in(table)
    if X is None or labels is None:
        return None
    ink = np.abs(X).mean(axis=0).reshape(SIDE, SIDE)
    # Any table may have 400 columns. Digits have a blank border and little negative ink.
    if np.mean([ink[0], ink[-1], ink[:, 0], ink[:, -1]]) >= 0.1 * ink.mean() or X.min() < -0.5:
        return None
    return Examples(X, labels.numbers.astype(int) % 10)  # the course labels 0 as 10


def pictures_in(table: Table) -> tuple[Array | None, Cells | None]:
    """Upright rows of 400 with ink up to 1, and the label column if there is one."""
    columns, labels = list(table.trimmed()), None
    if len(columns) - 1 in (SIDE**2, STORED_SIDE**2):
        ends = [end for end in (-1, 0) if np.isin(columns[end].numbers, range(11)).all()]
        if not ends:
            return None, None
        # A corner pixel is blank, so it passes for a column of zeros.
        labels = columns.pop(max(ends, key=lambda end: columns[end].numbers.max()))
    if len(columns) not in (SIDE**2, STORED_SIDE**2):
        return None, None
    side = SIDE if len(columns) == SIDE**2 else STORED_SIDE
    pictures = np.array([cells.numbers for cells in columns]).T.reshape(-1, side, side)
    if np.isnan(pictures).any():
        return None, None
    if pictures.max() > 2:
        pictures = pictures / 255
    if lie_sideways(pictures, usually=table.from_matlab):
        pictures = pictures.transpose(0, 2, 1)
    rows = pictures.reshape(len(pictures), -1) if side == SIDE else pixels(255 * pictures)
    return np.ascontiguousarray(rows), labels


def lie_sideways(pictures: Array, usually: bool) -> bool:
    """Digits are taller than wide. A few prove little, so then the format's habit decides."""
    ink = np.abs(pictures).sum(axis=0)
    offsets = (np.arange(len(ink)) - (len(ink) - 1) / 2) ** 2
    wide, tall = ink.sum(axis=0) @ offsets, ink.sum(axis=1) @ offsets
    margin = 1.2 if len(pictures) >= 10 else 2
    return bool(wide * margin >= tall if usually else wide > margin * tall)
