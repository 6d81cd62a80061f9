"""Python for the page: the pinned wheels, the packed archives, and the tools that make them."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from . import ASSETS, BUILD, ROOT

HERE = Path(__file__).parent
WHEELS = BUILD / "wheels"
PYODIDE = ROOT / "node_modules" / "pyodide"
STAND_INS = ROOT / "py" / "page" / "stand_ins.py"
IMPORT = re.compile(rb"^ *(?:from|import) [\w.]+", re.MULTILINE)
LICENCE = re.compile(r"(dist-info|_vendored)/.*(LICEN[CS]E|COPYING)")


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)


def vite(command: str) -> None:
    run("node", "node_modules/vite/bin/vite.js", command)


def pack() -> None:
    inputs = [HERE / "wheels.txt", HERE / "archives.py", STAND_INS, PYODIDE / "package.json"]
    # What the lab imports decides what goes into the first pack.
    sources = sorted((ROOT / "py").rglob("*.py"))
    imports = [line for path in sources for line in IMPORT.findall(path.read_bytes())]
    version = hashlib.sha256(b"".join([*map(Path.read_bytes, inputs), *imports])).hexdigest()
    stamp = BUILD / "runtime-version"
    fresh = stamp.exists() and stamp.read_text() == version
    if not fresh:
        for stale in ASSETS.glob("*.pack"):
            stale.unlink()
        download_wheels()
        shutil.copy(PYODIDE / "pyodide.asm.wasm", ASSETS)
        shutil.copy(PYODIDE / "python_stdlib.zip", BUILD)
    parts = ["lab"] if fresh else ["lab", "runtime"]
    run("node", "scripts/pyodide.mjs", "py/assets/archives.py", *parts)
    stamp.write_text(version)

    # Readers are served as .zip, as some school filters block .whl; micropip needs the real names.
    readers = {f"{w.name.split('-')[0]}.zip": w for w in sorted(WHEELS.glob("*.whl"))}
    del readers["numpy.zip"], readers["numkong.zip"]
    for name, wheel in readers.items():
        shutil.copy(wheel, ASSETS / name)
    listing = {
        "wheels": {name: wheel.name for name, wheel in readers.items()},
        "pyodide": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"],
    }
    (BUILD / "files.json").write_text(json.dumps(listing), encoding="utf-8")
    texts = [licence for wheel in sorted(WHEELS.glob("*.whl")) for licence in licences(wheel)]
    (BUILD / "wheel-licences.json").write_text(json.dumps(texts), encoding="utf-8")


def licences(wheel: Path) -> list[dict[str, str]]:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if LICENCE.search(name)]
        return [{"name": name, "text": archive.read(name).decode()} for name in names]


def download_wheels() -> None:
    shutil.rmtree(WHEELS, ignore_errors=True)
    target = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
    pinned = [
        "--no-deps",
        "--only-binary=:all:",
        "--require-hashes",
        "-r",
        str(HERE / "wheels.txt"),
    ]
    run(sys.executable, "-m", "pip", "download", "--quiet", "--dest", WHEELS, *target, *pinned)
