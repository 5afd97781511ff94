"""Reading a Pyodide distribution, from a folder or a web address."""

import http.client
import io
import json
import re
import urllib.request
import zipfile
from dataclasses import dataclass
from pathlib import Path

LOCK, STDLIB_ZIP = "pyodide-lock.json", "python_stdlib.zip"
_RUNTIME = [LOCK, STDLIB_ZIP, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
_NEVER_RUN = re.compile(r"/tests/|\.(pyi|pxd|pyx|[ach])$|/$")
_LONGEST_STALL = 30  # seconds
# What a host that is out of reach raises, and a file that is not what its name says.
UNREADABLE = OSError, http.client.HTTPException, zipfile.BadZipFile, ValueError, KeyError


@dataclass(frozen=True)
class Distribution:
    """Those of its files that a start needs."""

    python_version: str
    sizes: dict[str, int]  # of what a page fetches first
    zips: dict[str, dict[str, bytes]]  # the files in Python's own library, and in each wheel


def read_distribution(place: Path | str, for_kernel: list[str], supplied: list[str]) -> Distribution:
    """With NumPy and the kernel's packages, and all that those need but for what is `supplied` another way."""
    first = {name: read_file(place, name) for name in _RUNTIME}
    lock = json.loads(first[LOCK])
    packages, needed = lock["packages"], list(for_kernel)
    for name in needed:
        needed += {need.replace("_", "-") for need in packages[name]["depends"]} - {*needed, *supplied}
    numpy, *wheels = (packages[name]["file_name"] for name in ["numpy", *needed])
    first[numpy] = read_file(place, numpy)
    zips = {name: first[name] for name in (STDLIB_ZIP, numpy)} | {
        name: read_file(place, name) for name in wheels
    }
    return Distribution(
        python_version=lock["info"]["python"],
        sizes={name: len(content) for name, content in first.items()},
        zips={name: unzipped(content) for name, content in zips.items()},
    )


def unzipped(content: bytes) -> dict[str, bytes]:
    """Its files, less tests, type stubs and what only a C compiler wants."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not _NEVER_RUN.search(name)}


def read_file(place: Path | str, name: str) -> bytes:
    if isinstance(place, Path):
        return (place / name).read_bytes()
    with urllib.request.urlopen(place + name, timeout=_LONGEST_STALL) as response:
        return response.read()
