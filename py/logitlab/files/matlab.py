"""The variables in a MATLAB v5 file or in Octave's text format."""

import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO

import numpy as np

from ..arrays import Array
from ..errors import LabError
from ..work import Work
from .limits import check_bytes, check_count

HEADER = 128
COMPRESSED = 15
READABLE_CLASSES = {1, *range(6, 16)}  # cell arrays, and the kinds of number


def read_mat(content: bytes) -> Work[dict[str, Array]]:
    """Variables go to mat4py one by one, so that one it cannot read does not spoil the rest."""
    try:
        elements = list(matrix_elements(content))
    except (struct.error, zlib.error) as error:
        raise LabError("file_damaged") from error
    check_bytes(sum(size for _, _, size, _ in elements))
    check_count("cells", sum(cells for *_, cells in elements))

    from mat4py import loadmat
    from mat4py.loadmat import ParseError

    variables = {}
    for stored, compressed, size, _ in elements:
        try:
            element = zlib.decompressobj().decompress(stored, size + 8) if compressed else stored
            for name, value in loadmat(BytesIO(content[:HEADER] + element)).items():
                variables[name] = np.atleast_2d(value)
        except (ParseError, ValueError, TypeError):  # complex numbers, or mixed cells
            continue
        except (struct.error, zlib.error, LookupError) as error:
            raise LabError("file_damaged") from error
        yield None
    return {name: value for name, value in variables.items() if value.dtype.kind in "iufU"}


def matrix_elements(content: bytes) -> Iterator[tuple[memoryview, bool, int, int]]:
    """Each matrix as stored, whether it is compressed, and the bytes and cells that it states."""
    order = "<" if content[126:HEADER] == b"IM" else ">"
    start = HEADER
    while start != len(content):
        kind, length = struct.unpack_from(f"{order}II", content, start)
        stored = memoryview(content)[start + 8 * (kind == COMPRESSED) : start + 8 + length]
        start += 8 + length
        if start > len(content):
            raise LabError("file_damaged")
        top = zlib.decompressobj().decompress(stored[:4096], 40) if kind == COMPRESSED else stored
        size, flags, axes_bytes, rows, columns = struct.unpack_from(f"{order}4xI8xI8xIII", top)
        if flags & 0xFF in READABLE_CLASSES and axes_bytes == 8:
            yield stored, kind == COMPRESSED, size, max(rows * columns, size // 9)


def read_octave(text: str) -> dict[str, Array]:
    """Each variable is `# name:`, `# type:`, `# rows:` and `# columns:`, then rows of numbers."""
    heading = r"^# name: (\w+) *\n# type: (?:global )?(?:float |bool |u?int\d+ )?matrix *\n"
    shape = r"(?:# rows: (\d+) *\n# columns: (\d+)|# ndims: 2\n (\d+) (\d+)) *\n"
    variables = {}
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
