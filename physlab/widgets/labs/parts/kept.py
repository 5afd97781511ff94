"""A measuring lab's work, in plain files beside its notebook, so that it is there when its cell is run again.

docs/video.md has the format. A lab owns one JSON file, which names the copy of any clip or table that it was given.
"""

import contextlib
import hashlib
import json
import os
import re
import secrets
import shutil
from pathlib import Path
from typing import IO, Any

from IPython.core.getipython import get_ipython

FOLDER = "physlab_work"
FORMAT = 1
_COPY = re.compile(r"[0-9a-f]{8}-[\w.-]*")


class Kept:
    """`given` tells apart the labs that one cell may make. Outside a notebook's cell nothing is kept."""

    def __init__(self, given: str) -> None:
        self.said, self._written = "", ""
        self._folder, self._path = Path(FOLDER).absolute(), None
        if cell := _running_cell():
            self._key = hashlib.sha256(f"{cell} {given}".encode(errors="replace")).hexdigest()[:8]
            self._path = (
                self._folder
                / f"{_plain(Path(os.environ.get('JPY_SESSION_NAME', 'lab')).stem)}-{self._key}.json"
            )

    def read(self) -> dict[str, Any] | None:
        """A notebook that was renamed or copied starts from the work of the one that it came from."""
        if self._path is None:
            return None
        theirs = sorted(self._folder.glob(f"*-{self._key}.json"), key=lambda path: -path.lstat().st_mtime)
        if not (found := [self._path] if self._path in theirs else theirs):
            return None
        state = json.loads(found[0].read_bytes())
        if state["physlab_work"] != FORMAT:
            raise ValueError("it is from a newer physlab")
        self.said = f"Your work is back from {FOLDER}/{found[0].name}."
        return state

    def give_up(self, error: Exception) -> None:
        """Leave alone a file that could not be read."""
        name = self._path.name if self._path else ""
        self._path = None
        self.said = (
            f"⚠ Work is not being kept: {FOLDER}/{name} cannot be used ({error}). Move it, and run again."
        )

    def file(self, name: str) -> Path:
        if not _COPY.fullmatch(name):
            raise ValueError(f"{name!r} is not the name of a copy")
        return self._folder / name

    def copy(self, name: str, source: IO[bytes]) -> str:
        """Keep a copy of this file, under a new name, which it returns. With "", there is none."""
        if self._path is None:
            return ""
        path, place = self.file(f"{secrets.token_hex(4)}-{_plain(name)}"), source.tell()
        try:
            self._folder.mkdir(exist_ok=True)
            source.seek(0)
            with path.open("xb") as ours:
                shutil.copyfileobj(source, ours)
        except OSError as error:
            self._remove(path.name)
            self._path, self.said = None, _not_kept(error)
            return ""
        finally:
            source.seek(place)
        return path.name

    def write(self, state: dict[str, Any]) -> None:
        text = json.dumps({"physlab_work": FORMAT, **state})
        if self._path is None or text == self._written:
            return
        draft = self._path.with_suffix(f".{secrets.token_hex(4)}")
        try:
            old = (
                json.loads(self._path.read_bytes())
                if os.path.lexists(self._path)
                else {"physlab_work": FORMAT}
            )
            if old["physlab_work"] != FORMAT:
                raise ValueError("it is from a newer physlab")
            self._folder.mkdir(exist_ok=True)
            draft.write_text(text, encoding="ascii")
            draft.replace(self._path)
        except OSError as error:
            self.said = _not_kept(error)
        except (ValueError, LookupError, TypeError) as error:
            self.give_up(error)
        else:
            self._written, self.said = text, f"Kept in {FOLDER}/{self._path.name}."
            if old.get("file") and old["file"] != state["file"]:
                self._remove(str(old["file"]))

    def _remove(self, name: str) -> None:
        """A copy of ours, unless another lab's work names it."""
        with contextlib.suppress(OSError, ValueError):
            if not any(
                json.dumps(name).encode() in path.read_bytes() for path in self._folder.glob("*.json")
            ):
                self.file(name).unlink()


def _running_cell() -> str:
    """Its id, which JupyterLab stores in the notebook, and sends with the code."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("metadata", {}).get("cellId", "") if kernel else ""


def _plain(name: str) -> str:
    return re.sub(r"[^\w.-]", "_", name)[-50:]


def _not_kept(error: OSError) -> str:
    return f"⚠ Work is not being kept in {FOLDER} ({error.strerror}). Download the CSV before you leave."
