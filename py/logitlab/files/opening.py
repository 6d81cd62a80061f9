"""The one reader. It goes by what a file holds, never by its name."""

import re
from contextlib import suppress
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from ..arrays import Array
from ..errors import LabError
from ..model import Model
from ..work import Work
from .cells import Table
from .delimited import read_delimited
from .digit_tables import digit_examples
from .limits import check_archive, check_bytes
from .matlab import read_mat, read_octave
from .model_file import load_model
from .spreadsheet import read_workbook
from .variables import from_variables
from .weights import weights_in

type Opened = Table | Array | Model  # an array is someone's weights

# How files begin that cannot be read, and the message for each.
REFUSED = {
    rb"MATLAB.{118}(\0\x02IM|\x02\0MI)|\x89HDF|Octave-1-": "mat_version",
    rb"version https://git-lfs": "lfs_pointer",
    rb"\xd0\xcf\x11\xe0": "old_excel",
    rb"\x89PNG|\xff\xd8\xff|GIF8|%PDF|\x1f\x8b|\x93NUMPY|PAR1\x15|Rar!|7z\xbc": "not_a_table",
}
ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030", "cp1251"]
WEB_PAGE = re.compile(r"\s*<(!doctype|!--|\?xml|html|head|body|meta|table)\b", re.I)


def open_file(content: bytes | str) -> Work[Opened]:
    """Read a file's bytes, or pasted text."""
    opened = yield from read(content)
    weights = weights_in(opened) if isinstance(opened, Table) else None
    return opened if weights is None else weights


def kind_of(opened: Opened) -> str:
    """ "table", "digits", "weights" or "model"."""
    if isinstance(opened, Table):
        return "digits" if digit_examples(opened) else "table"
    return "model" if isinstance(opened, Model) else "weights"


def open_table(content: bytes | str) -> Work[Table]:
    """Read a file that should hold rows, to learn from or to answer."""
    opened = yield from read(content)
    if not isinstance(opened, Table):
        raise LabError("table_expected")
    return opened


def read(content: bytes | str) -> Work[Opened]:
    check_bytes(len(content))
    if isinstance(content, str):
        return (yield from read_text(content))
    for start, code in REFUSED.items():
        if re.match(start, content, re.S):
            raise LabError(code)
    if content.startswith(b"PK\x03\x04"):
        return (yield from read_archive(content))
    if content[124:128] in (b"\0\x01IM", b"\x01\0MI") or re.match(rb"MATLAB 5\.0 MAT", content):
        return from_variables((yield from read_mat(content)))
    return (yield from read_text(decode(content)))


def read_archive(content: bytes) -> Work[Table | Model]:
    try:
        archive = ZipFile(BytesIO(content))
    except BadZipFile, NotImplementedError, ValueError:
        raise LabError("file_damaged") from None
    check_archive(archive)
    if any(name.startswith("xl/") for name in archive.namelist()):
        return (yield from read_workbook(content))
    if "logitlab.npy" in archive.namelist():
        return load_model(content)
    raise LabError("not_a_table")


def decode(content: bytes) -> str:
    """Most files are UTF-8, and those need no library. UTF-16 can pass for it, but has zeros."""
    if b"\0" not in content[:4]:
        with suppress(UnicodeDecodeError):
            return content.decode()
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=ENCODINGS).best()
    if best is None:
        raise LabError("encoding_unknown")
    return str(best)


def read_text(text: str) -> Work[Table | Array]:
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    start = text[:2000]
    if start.count("\0") > max(1, len(start) / 10):
        raise LabError("not_a_table")
    if WEB_PAGE.match(start):
        raise LabError("web_page")
    if re.match(r'\s*(\[\s*[\[{]|\{\s*"|\{\\rtf)', start):
        raise LabError("not_a_table")
    if re.search(r"^# name: \w+ *\n# type: ", start, re.M):
        return from_variables(read_octave(text))
    return (yield from read_delimited(text))
