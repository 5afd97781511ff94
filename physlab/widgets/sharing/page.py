"""The page's text."""

import base64
import contextlib
import html
import io
import json
import re
import string
import tempfile
from typing import NamedTuple

from ..view.static import FRONT_END, joined
from .python import archive
from .running import last_view

MOST_CHARACTERS = 1_000_000


class Page(NamedTuple):
    title: str
    text: str
    error: str  # that the game has met in its first frame


def page_of(code: str, name: str, where: str) -> Page:
    """It runs the code, to find its view. `where` is the address of Pyodide, and may be relative to the page."""
    if len(code) > MOST_CHARACTERS:
        raise ValueError(f"{name} is longer than the limit of {MOST_CHARACTERS:,} characters")
    # In an empty folder, as on the page.
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        view = last_view(code, name)
    if view.lab.upload:
        raise ValueError(
            f"{name} ends with a lab that measures from files, which needs Jupyter. Try physlab site"
        )
    title, stage = view.lab.title, view.runner.screen
    game = {
        "name": name,
        "where": where,
        "worker": joined(["python.js", "worker.js"]),
        "host": joined(["host.py"]),
        "archive": "data:;base64," + _as_text(archive(["physlab", "ipywidgets", "traitlets", "comm"])),
        "poster": stage.described() | {"numbers": _as_text(stage.numbers())},
    }
    text = string.Template(joined(["shared.html"])).substitute(
        title=html.escape(title),
        code=html.escape(code),
        game=json.dumps(game).replace("<", "\\u003c"),
        style=joined(["physlab.css"]),
        script=joined([*FRONT_END, "shared.js"]),
    )
    view.close()
    return Page(title, text, view.runner.message() if view.runner.error else "")


def file_name(title: str) -> str:
    return re.sub(r"\W+", "_", title.lower()) + ".html"


def _as_text(content: bytes) -> str:
    return base64.b64encode(content).decode()
