"""From a picture of one digit to the same 20×20 pixels that a drawing gives."""

import io

import numpy as np

from .arrays import Array, product, slices
from .digits import pixels
from .errors import LabError
from .paper import find_ink
from .strokes import DIGIT_SIZE, PEN_WIDTH, Box, Drawing, extent, framed

MAX_MEGAPIXELS = 250  # the largest phone cameras take 200
LARGEST, SMALLEST = 512, 100  # the longer side at which the work is done
BRIGHTNESS = np.array([0.3, 0.59, 0.11], np.float32) / 255


def decode(content: bytes) -> Array:
    """(h, w, 4) bytes, turned as the camera was held. A large JPEG comes out reduced."""
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise LabError("picture_needs_pillow") from None
    pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None  # it is below ours
    try:
        file = Image.open(io.BytesIO(content))
        check_size(*file.size)
        file.draft(None, (2 * LARGEST, 2 * LARGEST))
        picture = ImageOps.exif_transpose(file)
        if picture.mode.startswith("I;16"):  # Pillow would clip these greys, not scale them
            picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
        return np.asarray(picture.convert("RGBA"))
    except LabError:
        raise
    except OSError, ValueError, SyntaxError:
        raise LabError("picture_unreadable") from None
    finally:
        Image.MAX_IMAGE_PIXELS = pillows_limit


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise LabError("picture_too_large", most=MAX_MEGAPIXELS)


def from_picture(rgba: Array) -> Drawing:
    """The digit in (h, w, 4) bytes. The drawing's box is in the picture's pixels."""
    check_size(*rgba.shape[:2])
    shrink = -(-max(rgba.shape[:2]) // LARGEST)
    if min(rgba.shape[:2]) < 4 * shrink:
        raise LabError("picture_blank")
    zoom = -(-SMALLEST // max(rgba.shape[:2]))
    grey = enlarged(opaque(*shrunk(rgba, shrink)), zoom)
    spots = digit_in(find_ink(grey, "edge"))
    size, unit = extent(spots) + 1, shrink / zoom
    if size < max(grey.shape) / 8:
        return closer_look(rgba, spots.min(axis=0) * unit, size * unit)
    if size > 0.8 * max(grey.shape) or at_border(spots, grey).any():
        # Cropped so closely that a dark border is part of the digit, and not a desk.
        spots = digit_in(find_ink(grey, "maximum"))
    picture, (left, top, side) = redrawn(spots)
    return Drawing(pixels(picture[None])[0], (left * unit, top * unit, side * unit))


def closer_look(rgba: Array, corner: Array, size: float) -> Drawing:
    """Shrinking costs a small digit its detail, so start again from its own surroundings."""
    (x, y), reach = (corner - size).clip(0).astype(int).tolist(), int(3 * size)
    drawing = from_picture(rgba[y : y + reach, x : x + reach])
    left, top, side = drawing.box
    return Drawing(drawing.row, (x + left, y + top, side))


def redrawn(spots: Array) -> tuple[Array, Box]:
    """The ink's pixels as an MNIST picture. A fine pen is widened to MNIST's."""
    size = extent(spots) + 1
    pen = max(PEN_WIDTH - stroke_width(spots) * DIGIT_SIZE / size, 0.3)
    sparse = int(size // 100 + 1)  # more spots than this add work and no detail
    picture, box = framed((np.unique(spots // sparse, axis=0) + 0.5) * sparse, pen)
    return picture * 255 / picture.max(), box


def shrunk(rgba: Array, factor: int) -> Array:
    """(2, h, w): the light and the opacity of each block, from 0 to 1. A band at a time."""
    height, width = rgba.shape[0] // factor, rgba.shape[1] // factor
    small = np.empty((2, height, width))
    for row, lines in enumerate(slices(height * factor, factor)):
        band = rgba[lines, : width * factor].reshape(-1, 4).astype(np.float32)
        opacity = band[:, 3] / 255
        both = np.array([product(band[:, :3], BRIGHTNESS) * opacity, opacity])
        small[:, row] = both.reshape(2, factor, width, factor).mean(axis=1).mean(axis=2)
    return small


def opaque(light: Array, opacity: Array) -> Array:
    """What is transparent becomes paper: the picture's own, or else one that shows up the ink."""
    if not opacity.any():
        raise LabError("picture_blank")
    solid = opacity > opacity.max() / 2
    greys = light[solid] / opacity[solid]
    usual = np.median(greys)
    has_paper = solid.mean() > 0.3 and np.ptp(greys) > 0.2
    return light + (1 - opacity) * (usual if has_paper else usual < 0.5)


def enlarged(grey: Array, zoom: int) -> Array:
    """Linear interpolation, so that a tiny picture's greys become smooth outlines."""
    for _ in range(2):
        known, wanted = np.arange(len(grey)) + 0.5, (np.arange(len(grey) * zoom) + 0.5) / zoom
        grey = np.array([np.interp(wanted, known, column) for column in grey.T])
    return grey


def pieces(cells: Array) -> Array:
    """A number for each true cell, shared by all that touch it; 0 elsewhere."""
    numbers = np.zeros(cells.shape, int)
    left = {(row, column) for row, column in np.argwhere(cells).tolist()}
    number = 0
    while left:
        number, reached = number + 1, [left.pop()]
        for row, column in reached:
            numbers[row, column] = number
            near = left & {(row + i, column + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            left -= near
            reached += near
    return numbers


def at_border(spots: Array, picture: Array) -> Array:
    return ((spots == 0) | (spots + 1 == picture.shape[::-1])).any(axis=1)


def digit_in(ink: Array) -> Array:
    """(x, y) of the digit's pixels: the main piece of ink and those near it, without the dirt."""
    spots = np.argwhere(ink)[:, ::-1]
    if not len(spots):
        raise LabError("picture_blank")
    x, y = spots.T // (max(ink.shape) // 100 + 1)
    cells = np.zeros((y.max() + 1, x.max() + 1), bool)
    cells[y, x] = True
    piece = pieces(cells)[y, x]
    mass = np.bincount(piece).astype(float)
    # What runs off the picture is more likely a neighbour, a frame or the edge of the sheet.
    mass[piece[at_border(spots, ink)]] /= 20
    chosen = piece == mass.argmax()
    for _ in range(4):  # a broken stroke joins piece by piece
        digit = spots[chosen]
        margin = 0.25 * extent(digit)
        near = ((spots > digit.min(axis=0) - margin) & (spots < digit.max(axis=0) + margin)).all(1)
        chosen |= np.isin(piece, piece[near]) & (mass[piece] > 0.06 * mass.max())
    return spots[chosen]


def stroke_width(spots: Array) -> float:
    """A long thin shape is as wide as twice its area over its outline."""
    ink = np.zeros(spots.max(axis=0) + 3, bool)
    ink[tuple(spots.T + 1)] = True
    steps = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return float(2 * len(spots) / (steps * np.pi / 4))  # a staircase is 4/π too long on average
