"""The variables in a MATLAB v5 file or in Octave's text format."""

import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..errors import LabError
from ..work import Work
from .limits import check_bytes, check_count

HEADER = 128
COMPRESSED = 15
TEXT, OPAQUE = 4, 17  # MATLAB's tables, strings and categoricals are opaque
UNREADABLE = np.empty((0, 0), object)  # stands for a variable that is no plain matrix
READABLE_CLASSES = {1, *range(6, 16)}  # cell arrays, and the kinds of number


class Element(NamedTuple):
    """One variable as stored, and what its first bytes state."""

    name: str
    stored: memoryview | None  # None, if it is of a kind that cannot be read
    compressed: bool
    size: int
    cells: int


def read_mat(content: bytes) -> Work[dict[str, Array]]:
    """Variables go to mat4py one by one, so that one it cannot read does not spoil the rest."""
    try:
        elements = list(matrix_elements(content))
    except (struct.error, zlib.error) as error:
        raise LabError("file_damaged") from error
    check_bytes(sum(element.size for element in elements if element.stored))
    check_count("cells", sum(element.cells for element in elements if element.stored))

    from mat4py import loadmat
    from mat4py.loadmat import ParseError

    variables = {element.name: UNREADABLE for element in elements}
    for _, stored, compressed, size, _ in elements:
        if stored is None:
            continue
        try:
            element = zlib.decompressobj().decompress(stored, size + 8) if compressed else stored
            for name, value in loadmat(BytesIO(content[:HEADER] + element)).items():
                matrix = np.atleast_2d(value)
                variables[name] = matrix if matrix.dtype.kind in "iufU" else UNREADABLE
        except ParseError, ValueError, TypeError:  # complex numbers, or mixed cells
            continue
        except (struct.error, zlib.error, LookupError) as error:
            raise LabError("file_damaged") from error
        yield None
    return variables


def matrix_elements(content: bytes) -> Iterator[Element]:
    order = "<" if content[126:HEADER] == b"IM" else ">"
    start = HEADER
    while start != len(content):
        kind, length = struct.unpack_from(f"{order}II", content, start)
        compressed = kind == COMPRESSED
        stored = memoryview(content)[start + 8 * compressed : start + 8 + length]
        start += 8 + length
        if start > len(content):
            raise LabError("file_damaged")
        top = zlib.decompressobj().decompress(stored[:4096], 256) if compressed else stored
        size, flags, axes_bytes, rows, columns = struct.unpack_from(f"{order}4xI8xI8xIII", top)
        sort = flags & 0xFF
        # The name follows the axes, which are padded to 8 bytes. An opaque object has none.
        name = name_at(bytes(top[:256]), 24 if sort == OPAQUE else 32 + -(-axes_bytes // 8) * 8)
        readable = sort in READABLE_CLASSES and axes_bytes == 8
        if readable or (name and not (sort == TEXT and rows <= 1)):  # a caption is no loss
            cells = max(rows * columns, size // 9)
            yield Element(name, stored if readable else None, compressed, size, cells)


def name_at(top: bytes, start: int) -> str:
    """A name of up to four letters shares its eight bytes with its tag."""
    is_short = any(top[start : start + 2]) and any(top[start + 2 : start + 4])
    field = top[start + 4 : start + 8] if is_short else top[start + 8 :]
    return re.split(rb"\W", field)[0].decode()


def read_octave(text: str) -> dict[str, Array]:
    """Each variable is `# name:`, `# type:`, `# rows:` and `# columns:`, then rows of numbers."""
    heading = r"^# name: (\w+) *\n# type: (?:global )?(?:float |bool |u?int\d+ )?matrix *\n"
    shape = r"(?:# rows: (\d+) *\n# columns: (\d+)|# ndims: 2\n (\d+) (\d+)) *\n"
    others = r"^# name: (\w+) *\n# type: (?:global )?(?:cell|sparse|.*struct|.*matrix)"
    variables = dict.fromkeys(re.findall(others, text, re.M), UNREADABLE)
    for found in re.finditer(heading + shape + r"([^#]*)", text, re.M):
        name, *stated, body = filter(lambda part: part is not None, found.groups())
        rows, columns = map(int, stated)
        check_count("cells", rows * columns)
        try:
            numbers = np.fromstring(body.replace("NA", "nan").strip(), sep=" ")
            # The `ndims` form lists its numbers column by column.
            variables[name] = numbers.reshape((rows, columns), order="C" if found[2] else "F")
        except ValueError:
            line = text.count("\n", 0, found.start()) + 1
            raise LabError("matrix_cut", name=name, line=line, rows=rows, columns=columns) from None
    return variables
