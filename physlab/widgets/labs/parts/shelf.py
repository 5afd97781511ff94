"""The records of measurements, as plain files beside the notebook. docs/kept-work.md has the format.

A lab rewrites only a record of its own that is still as it left it. Any other, it copies at the first change.
What cannot be written stays in memory, for as long as the lab does.
"""

import contextlib
import glob
import hashlib
import io
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from .... import checks as check
from .owner import A_PAGE, Owner, plain

FOLDER = "physlab_work"
FORMAT = 2
Record = dict[str, Any]
_COPY = re.compile(r"[0-9a-f]{8,16}-[\w.-]*")
_FORMAT_1_NAME = re.compile(r"(.*)-([0-9a-f]{8})\.json")
_KEYS = {
    **dict.fromkeys(["lab", "notebook", "key", "source", "file"], str),
    **dict.fromkeys(["opening", "controls", "keywords"], dict),
    "made": float,
}


class Shelf:
    def __init__(self, kind: str, owner: Owner | None) -> None:
        self._kind, self._owner, self._folder = kind, owner, Path(FOLDER).absolute()
        # A link's page has no files or notebooks to show, and says for itself whether it keeps the work.
        self._is_in_sight = bool(owner and owner.notebook != A_PAGE)
        self.records: dict[str, Record] = {}  # by the name of the file
        self.unreadable: dict[str, str] = {}  # and why
        self.trouble = ""  # with the last write
        self._on_disk: dict[str, bytes] = {}  # each record, as it was last read or written
        self._uncopied: dict[str, IO[bytes]] = {}
        self._noted: str | None = None

    def look(self) -> None:
        """Read the records again, since other labs write here too."""
        self.records = {name: record for name, record in self.records.items() if name not in self._on_disk}
        self._on_disk, self.unreadable = {}, {}
        for path in self._paths("*.json"):
            try:
                record = _upgraded(json.loads(content := path.read_bytes()), path)
            except (OSError, ValueError, LookupError, TypeError) as error:
                self.unreadable[path.name] = str(error)
                continue
            if record["lab"] == self._kind and self._can_open(record) and path.name not in self.records:
                self.records[path.name], self._on_disk[path.name] = record, content

    def last_open(self) -> str:
        """The record that this lab last had open. A notebook that is gone is taken to have been renamed to this one."""
        if not self._owner:
            return ""
        notebook, key, format_1_key = self._owner
        others = {plain(path.stem) for path in self._folder.parent.glob("*.ipynb")} - {notebook}
        paths = [*self._paths(f"*-{key}.open"), *self._paths(f"*-{format_1_key}.json")]
        owned = {path: path.name.rpartition("-")[0] for path in paths}
        ranked = sorted(
            (path for path in paths if owned[path] not in others),
            key=lambda path: (owned[path] == notebook, path.suffix == ".open", path.lstat().st_mtime),
        )
        with contextlib.suppress(IndexError, OSError, ValueError):
            return ranked[-1].read_text("utf-8") if ranked[-1].suffix == ".open" else ranked[-1].name
        return ""

    def note_open(self, name: str) -> None:
        if self._owner and name != self._noted:
            is_noted = self._put(f"{self._owner.notebook}-{self._owner.key}.open", io.BytesIO(name.encode()))
            self._noted = name if is_noted else None

    def is_own(self, name: str) -> bool:
        record = self.records[name]
        return not self._owner or (record["notebook"], record["key"]) == self._owner[:2]

    def is_of_this_cell(self, record: Record) -> bool:
        return bool(self._owner and record["key"] in self._owner[1:])

    def place_of(self, name: str) -> str:
        return f"{FOLDER}/{name}" if self._is_in_sight and name in self._on_disk and not self.trouble else ""

    def notebook_of(self, name: str) -> str:
        """If the record is another lab's."""
        return self.records[name]["notebook"] if self._is_in_sight and not self.is_own(name) else ""

    def content(self, copy: str) -> IO[bytes] | Path:
        if not _COPY.fullmatch(copy):
            raise ValueError(f"{copy!r} is not the name of a copy")
        if copy not in self._uncopied:
            return self._folder / copy
        self._uncopied[copy].seek(0)
        return self._uncopied[copy]

    def write(self, name: str, work: Record, content: IO[bytes] | None) -> str:
        """`content` is its clip or table. Returns the record's name, which may be a new one."""
        notebook, key, _ = self._owner or ("lab", "", "")
        if name not in self.records or not self.is_own(name) or self._has_changed(name):
            self.look()
            name = f"{notebook}-{secrets.token_hex(4)}.json"
        made = self.records[name]["made"] if name in self.records else time.time()
        heading = {"physlab_work": FORMAT, "lab": self._kind, "notebook": notebook, "key": key, "made": made}
        self.records[name], self.trouble = heading | work, ""
        if self._put(name, io.BytesIO(text := json.dumps(self.records[name]).encode())):
            self._on_disk[name] = text
        else:
            self._on_disk.pop(name, None)
        if content and not self._has_copy(work["file"]) and not self._put(work["file"], content):
            self._uncopied[work["file"]] = content
        return name

    def delete(self, name: str) -> bool:
        """With its clip or table, unless another record names that. Returns whether that is deleted."""
        copy = self.records[name]["file"]
        for path in self._paths(glob.escape(name)):
            path.unlink()
        del self.records[name]
        is_needed = any(json.dumps(copy).encode() in path.read_bytes() for path in self._paths("*.json"))
        unneeded = self._paths(copy) if _COPY.fullmatch(copy) and not is_needed else []
        for path in unneeded:
            path.unlink()
        return bool(unneeded)

    def _paths(self, pattern: str) -> list[Path]:
        return sorted(self._folder.glob(pattern)) if self._owner else []

    def _can_open(self, record: Record) -> bool:
        """Format 1 kept no copy of what a cell gave its lab, so only that lab can open such a record."""
        return bool(record["file"] or record["opening"]) or self.is_of_this_cell(record)

    def _has_changed(self, name: str) -> bool:
        try:
            return name in self._on_disk and (self._folder / name).read_bytes() != self._on_disk[name]
        except OSError:
            return True

    def _has_copy(self, copy: str) -> bool:
        return bool(self._owner) and os.path.lexists(self._folder / copy)

    def _put(self, name: str, content: IO[bytes]) -> bool:
        """Write all of it or none. Returns whether it is written."""
        if not self._owner:
            return False
        draft = self._folder / f"{secrets.token_hex(4)}.draft"
        try:
            self._folder.mkdir(exist_ok=True)
            with draft.open("xb") as file, _from_the_start(content):
                shutil.copyfileobj(content, file)
            draft.replace(self._folder / name)
        except OSError as error:
            self.trouble = str(error.strerror)
            with contextlib.suppress(OSError):
                draft.unlink()
            return False
        return True


def copy_name(name: str, content: IO[bytes]) -> str:
    """The same clip or table always has the same one, so it is stored once."""
    digest = hashlib.sha256()
    with _from_the_start(content):
        while piece := content.read(2**22):
            digest.update(piece)
    return f"{digest.hexdigest()[:16]}-{plain(name)}"


@contextlib.contextmanager
def _from_the_start(file: IO[bytes]) -> Iterator[None]:
    """A decoder may be in the middle of it."""
    place = file.tell()
    file.seek(0)
    try:
        yield
    finally:
        file.seek(place)


def _upgraded(record: Record, path: Path) -> Record:
    if record["physlab_work"] == 1 and (parts := _FORMAT_1_NAME.fullmatch(path.name)):
        kind = "VideoLab" if "marks" in record else "TrackLab"
        record |= {"lab": kind, "notebook": parts[1], "key": parts[2], "made": path.stat().st_mtime}
        record |= {"opening": {}, "keywords": {}, "stops": [["", False]] * 2}
    elif record["physlab_work"] != FORMAT:
        raise ValueError("it is from a newer physlab")
    for key, kind_of_value in _KEYS.items():
        if not isinstance(record.get(key), kind_of_value):
            raise ValueError(f"its {key!r} is missing or wrong")
    check.number("made", record["made"], 0, 1e10)
    return record
