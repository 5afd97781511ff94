"""The one page that plays a link. A site has it as play.html, and a game's file has the link inside."""

import base64
import html
import json
import re
import string
from typing import Any

from ..view.screen import Screen
from ..view.static import FRONT_END, WORKER, joined
from .python import archive

_PLAYER = ["poster.js", "downloads.js", "link.js", "loading.js", "lab_link.js", "player.js"]


def page_text(title: str, **given: Any) -> str:
    """player.js says what it may be given."""
    given["worker"] = joined([*WORKER, "worker.js"])
    return string.Template(joined(["player.html"])).substitute(
        title=html.escape(title),
        given=json.dumps(given).replace("<", "\\u003c"),
        style=joined(["physlab.css", "player.css"]),
        script=joined([*FRONT_END, *_PLAYER]),
    )


def one_file(title: str, link: str, poster: dict[str, Any], where: str, site: str) -> str:
    """It carries physlab, and fetches Pyodide from `where`."""
    physlab = "data:;base64," + _as_text(archive(["physlab", "ipywidgets", "traitlets", "comm"]))
    python = {"where": where, "own": {"physlab.zip": physlab}}
    return page_text(title, link=link, poster=poster, python=python, site=site)


def poster_of(stage: Screen) -> dict[str, Any]:
    """For poster.js."""
    return stage.described() | {
        "numbers": _as_text(stage.numbers()),
        "size": stage.still_size(),
        "boxed": stage.boxed,
        "photo": stage.photo and _as_text(stage.photo.file),
    }


def file_name(title: str) -> str:
    return re.sub(r"\W+", "_", title.lower()) + ".html"


def _as_text(content: bytes) -> str:
    return base64.b64encode(content).decode()
