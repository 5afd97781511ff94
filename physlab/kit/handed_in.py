"""The files that a class hands in, in folders and zips, under whatever names they were saved."""

import contextlib
import functools
import io
import json
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

MOST_BYTES = 50_000_000  # of one notebook
MOST_UNPACKED = 2_000_000_000  # of one zip, with the zips in it
MOST_ENTRIES = 20_000
_DEEPEST = 3  # zips within zips
_CHECKPOINTS = ".ipynb_checkpoints"  # Jupyter's own old copies
_IS_UTF_8 = 0x800  # among a zip entry's flags
DAMAGED = "damaged: not a notebook that Jupyter can read"
# zipfile raises RuntimeError for a password, or for a kind of packing that it lacks.
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)

Opener = Callable[[], IO[bytes]]


class HandedIn(NamedTuple):
    """A notebook's cells, or why it has none. What is `skipped` was never meant as a notebook."""

    name: str
    cells: Any = ()
    problem: str = ""
    skipped: bool = False


def handed_in(path: Path) -> Iterator[HandedIn]:
    """Everything in a folder or a zip, named from there."""
    is_folder = path.is_dir()
    for found in _folder(path, "", {path.resolve()}) if is_folder else _on_disk(path, path.name):
        name = found.name if is_folder else found.name.removeprefix(f"{path.name}/")
        # A Mac writes ö as an o and two dots, which a spreadsheet would not match with a register's ö.
        yield found._replace(name=unicodedata.normalize("NFC", name))


def _is_hidden(folder: str) -> bool:
    """A Mac's zip keeps its own notes on each file in __MACOSX."""
    return (folder.startswith(".") and folder not in (".", "..")) or folder == "__MACOSX"


def _folder(folder: Path, prefix: str, above: set[Path]) -> Iterator[HandedIn]:
    try:
        paths = sorted(path for path in folder.iterdir() if path.name != _CHECKPOINTS)
    except OSError as error:
        yield HandedIn(prefix or folder.name, problem=f"cannot be read: {error.strerror}")
        return
    for path in paths:
        name = prefix + path.name
        if not os.path.isdir(path):
            yield from _on_disk(path, name)
        elif _is_hidden(path.name):
            yield HandedIn(name, problem="a hidden folder", skipped=True)
        elif any(passed.is_relative_to(path.resolve()) for passed in above):
            yield HandedIn(name, problem="a link back to a folder that holds it", skipped=True)
        else:
            yield from _folder(path, f"{name}/", above | {path.resolve()})


def _on_disk(path: Path, name: str) -> Iterator[HandedIn]:
    if os.path.isfile(path):
        yield from _file(name, lambda: path.open("rb"), [MOST_UNPACKED, MOST_ENTRIES], 0)
    else:
        yield HandedIn(name, problem="cannot be read: a broken link, or not a file")


def _file(name: str, opener: Opener, room: list[int], depth: int) -> Iterator[HandedIn]:
    """`room` holds the bytes and the entries that may still be unpacked."""
    try:
        with opener() as file:
            is_zip = file.read(4) == b"PK\x03\x04" or name.lower().endswith(".zip")
            file.seek(0)
            if not is_zip:
                yield _notebook(name, file.read(MOST_BYTES + 1))
            elif depth == _DEEPEST:
                yield HandedIn(name, problem=f"too deep: inside {_DEEPEST} other zips")
            else:  # a packed file is slow to jump about in
                yield from _zip(name, io.BytesIO(file.read()) if depth else file, room, depth + 1)
    except _UNREADABLE as error:
        cause = getattr(error, "strerror", None) or "a zip that is damaged, or has a password"
        yield HandedIn(name, problem=f"cannot be read: {cause}")


def _zip(name: str, file: IO[bytes], room: list[int], depth: int) -> Iterator[HandedIn]:
    with zipfile.ZipFile(file) as archive:
        entries, hidden = _entries(archive)
        left = room[0] - sum(entry.file_size for _, entry in entries), room[1] - len(entries)
        if min(left) < 0:
            limit = f"{MOST_UNPACKED / 1e9:g} GB or {MOST_ENTRIES:,} files"
            yield HandedIn(name, problem=f"too large: over {limit} when unpacked")
            return
        room[:] = left
        found = [HandedIn(f"{name}/{path}", problem="a hidden folder", skipped=True) for path in hidden]
        for path, entry in entries:
            found += _file(f"{name}/{path}", functools.partial(archive.open, entry), room, depth)
    if all(each.skipped for each in found):  # such as a Word document, whose parts need no naming
        found = [HandedIn(name, problem="no notebooks in it", skipped=True)]
    yield from found


def _entries(archive: zipfile.ZipFile) -> tuple[list[tuple[str, zipfile.ZipInfo]], list[str]]:
    """Its files with their paths, and the hidden folders that were passed over."""
    entries, hidden = [], set()
    for entry in archive.infolist():
        *folders, name = re.split(r"[/\\]", _path_of(entry).removeprefix("./"))
        first_hidden = next((n for n, folder in enumerate(folders) if _is_hidden(folder)), None)
        if first_hidden is None and name:
            entries.append(("/".join([*folders, name]), entry))
        elif first_hidden is not None and folders[first_hidden] != _CHECKPOINTS:
            hidden.add("/".join(folders[: first_hidden + 1]))
    return sorted(entries, key=lambda entry: entry[0]), sorted(hidden)


def _path_of(entry: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 and does not say so, and zipfile then reads them in a code page."""
    if not entry.flag_bits & _IS_UTF_8:
        with contextlib.suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _notebook(name: str, content: bytes) -> HandedIn:
    if len(content) <= MOST_BYTES:
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            return HandedIn(name, json.loads(content)["cells"])
    file_name = name.rpartition("/")[2].lower()
    # macOS puts a "._" file of its own notes beside each real one.
    if file_name.startswith("._") or not (".ipynb" in file_name or b'"cell_type"' in content[:10_000]):
        return HandedIn(name, problem="not a notebook", skipped=True)
    if len(content) > MOST_BYTES:
        return HandedIn(name, problem=f"too large: over {MOST_BYTES // 1_000_000} MB")
    return HandedIn(name, problem=DAMAGED)
