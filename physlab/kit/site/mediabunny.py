"""mediabunny (MPL-2.0), with which a browser reads video files."""

import base64
import hashlib
from pathlib import Path

from ..course import UserError
from .distribution import UNREADABLE, read_file

VERSION = "1.66.7"
_PUBLISHED = f"https://cdn.jsdelivr.net/npm/mediabunny@{VERSION}/"
_SCRIPT = "dist/bundles/mediabunny.min.mjs"
SHA256 = {
    _SCRIPT: "d531d133181dd8e93b36dff812f6a308a543b2833f1cd3a820b9e4015fe2f1ab",
    "LICENSE": "3f3d9e0024b1921b067d6f7f88deb4a60cbe7a78e76c64e3f1d7fc3b779b9d04",
}


def add_mediabunny(site: Path, pyodide: Path | None) -> dict[str, str]:
    """Returns its address and its hash, for films.js. A local Pyodide's folder may hold the package."""
    place = pyodide / "mediabunny" if pyodide and (pyodide / "mediabunny").is_dir() else _PUBLISHED
    integrity = "sha256-" + base64.b64encode(bytes.fromhex(SHA256[_SCRIPT])).decode()
    try:
        files = {name: read_file(place, name) for name in SHA256}
    except UNREADABLE as error:
        print(f"mediabunny could not be read from {place} ({error}), so a browser will fetch it for itself.")
        return {"address": _PUBLISHED + _SCRIPT, "integrity": integrity}
    (folder := site / "python" / "mediabunny").mkdir()
    for name, content in files.items():
        if hashlib.sha256(content).hexdigest() != SHA256[name]:
            raise UserError(f"{name} in {place} is not that of mediabunny {VERSION}: its hash differs")
        (folder / Path(name).name).write_bytes(content)
    return {"address": f"python/mediabunny/{Path(_SCRIPT).name}", "integrity": integrity}
