"""Packs the Python that the page loads. Runs inside Pyodide, whose bytecode it writes.

Compiling source takes most of a cold start, so the modules that the lab imports go in compiled.
"""

import gzip
import importlib
import importlib.util
import io
import marshal
import re
import site
import sys
import tarfile
import zipfile
from pathlib import Path

from page import stand_ins

ASSETS = Path("build/assets")
UNUSED_NUMPY = re.compile(
    r"/(tests|f2py|_pyinstaller|include|_examples|pkgconfig)/|_tests\.|\.(pyi|pxd|a|ini)$|dist-info"
)
# Processes, mail, servers and terminals, none of which a page has. help() needs the pager.
UNUSED_STDLIB = re.compile(
    r"(multiprocessing|xmlrpc|wsgiref)/|_pyrepl/(?!__init__|pager)"
    r"|(imaplib|poplib|smtplib|mailbox|http/server|pdb|doctest)\.py"
)
# Only the event loop (see page/stand_ins.py) and this script import these.
NOT_AT_START = re.compile(
    r"asyncio/|concurrent/|logging/|(_?ssl|socket|subprocess|selectors|tarfile|gzip)\.py"
)


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    """A .pyc file of the kind that Python trusts without looking at the source (PEP 552)."""
    header = importlib.util.MAGIC_NUMBER + b"\x01\0\0\0" + importlib.util.source_hash(source)
    return header + marshal.dumps(
        compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    )


def write(path: Path, files: dict[str, bytes]) -> None:
    """A .tar.gz, which the browser unpacks far faster than Python can, under a name that no server
    takes for an encoding. It holds no dates, so the same content keeps its address and its cache.
    """
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    path.write_bytes(gzip.compress(packed.getvalue(), mtime=0))


def read(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def module_name(file: str) -> str:
    return file.split(".")[0].removesuffix("/__init__").replace("/", ".")


def compiled_where_imported(files: dict[str, bytes]) -> dict[str, bytes]:
    packed = {}
    for name, content in files.items():
        if name.endswith(".py") and module_name(name) in sys.modules:
            # Docstrings are left out, except Pyodide's, which it reads as it starts.
            packed[name + "c"] = bytecode(content, name, 0 if "pyodide" in name else 2)
        else:
            packed[name] = content
    return packed


def pack_runtime() -> None:
    """Two packs: what reading the pad imports, and the rest, which can come later."""
    wheels = [next(Path("build/wheels").glob(f"{name}-*.whl")) for name in ("numpy", "numkong")]
    zipfile.ZipFile(wheels[0]).extractall(site.getsitepackages()[0])
    whole = read(Path("build/python_stdlib.zip"))
    files = {name: file for name, file in whole.items() if not UNUSED_STDLIB.match(name)}
    for wheel in wheels:
        files |= {name: file for name, file in read(wheel).items() if not UNUSED_NUMPY.search(name)}

    read_the_pad()
    first = {}
    for name in list(files):
        if (module := module_name(name)) in stand_ins.SOURCES:
            first[name.split(".")[0] + ".py"] = stand_ins.SOURCES[module].encode()
        elif module in sys.modules and not NOT_AT_START.match(name):
            first[name] = files.pop(name)
    write(ASSETS / "python.pack", compiled_where_imported(first))
    for module in ("page.digits", "page.files", "numpy.random", "numpy.ma", "csv"):
        importlib.import_module(module)
    write(ASSETS / "more.pack", compiled_where_imported(files))


def read_the_pad() -> None:
    """As the page does first, so that the same modules get imported."""
    importlib.import_module("page.task")
    importlib.import_module("page.common").check_link({"lambda": "1", "model": "?"})
    vars(importlib.import_module("page.shelf"))["PRETRAINED"] = Path("build/models")
    stroke = [[0.3 + step / 200, 0.2 + (step / 80) ** 2] for step in range(60)]
    importlib.import_module("page.pad").read([stroke, stroke[::20]], None, True, None)


def pack_lab() -> None:
    """The lab keeps its source beside its bytecode: the page shows it."""
    files = {f"page/{path.name}": path.read_bytes() for path in Path("build/models").iterdir()}
    for path in (*Path("py/logitlab").rglob("*"), *Path("py/page").rglob("*")):
        name = str(path.relative_to("py"))
        if path.suffix in (".py", ".json"):
            files[name] = path.read_bytes()
        if path.suffix == ".py":
            files[importlib.util.cache_from_source(name)] = bytecode(files[name], name, 0)
    write(ASSETS / "lab.pack", files)


if __name__ == "__main__":
    for part in sys.argv[1:]:
        {"lab": pack_lab, "runtime": pack_runtime}[part]()
