"""Which lab this is, so that its work finds it again and no other lab does."""

import collections
import contextlib
import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from IPython.core.getipython import get_ipython

_made: collections.Counter[tuple[str, str]] = collections.Counter()  # by run of a cell, and kind of lab
A_PAGE = "play.html"  # in place of a notebook
_links: list[str] = []


class Owner(NamedTuple):
    notebook: str
    key: str  # of its cell, what it was given, and its place among the like labs of that cell
    format_1_key: str


def owner_here(kind: str, given: str, format_1_given: str) -> Owner | None:
    """For a lab that is being made. Outside a notebook's cell or a link's page it has none."""
    if _links:
        return Owner(A_PAGE, key := _key(_links[-1], kind, given), key)
    notebook, cell, run = _running_cell()
    if not cell:
        return None
    _made[run, f"{kind} {given}"] += 1
    place = _made[run, f"{kind} {given}"]
    notebook = plain(Path(notebook or os.environ.get("JPY_SESSION_NAME", "lab")).stem)
    return Owner(notebook, _key(cell, kind, given, place), _key(cell, kind, format_1_given))


@contextlib.contextmanager
def opened_by(link: str) -> Iterator[None]:
    """A lab that is made meanwhile belongs to that link."""
    _links.append(link)
    try:
        yield
    finally:
        _links.pop()


def plain(name: str) -> str:
    """As part of a file's name."""
    return re.sub(r"[^\w.-]", "_", name)[-50:]


def _key(*parts: object) -> str:
    return hashlib.sha256(" ".join(map(str, parts)).encode(errors="replace")).hexdigest()[:8]


def _running_cell() -> tuple[str, str, str]:
    """Its notebook, which only the site sends; its id, which is stored there; and that of the request to run it."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    about = request.get("metadata", {})
    return about.get("notebook", ""), about.get("cellId", ""), request.get("header", {}).get("msg_id", "")
