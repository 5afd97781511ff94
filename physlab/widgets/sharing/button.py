"""`share`: a button of its own for the last game or lab."""

from typing import Any

import anywidget
import traitlets

from ..view.static import joined
from ..view.widget import MADE, View, cells_run
from .giving import Shared, home
from .python import distribution_address


class Download(anywidget.AnyWidget):
    """Its file is made at each click, from the newest game of its title."""

    _esm = joined(["common.js", "dom.js", "download.js"])
    name = traitlets.Unicode().tag(sync=True)

    def __init__(self, shared: Shared, where: str) -> None:
        super().__init__(name=shared.file_name)
        self._title, self._where = shared.title, where
        self.on_msg(self._give)

    def _give(self, _: Any, request: dict[str, Any], __: Any) -> None:
        try:
            self.send({"text": _last(self._title).shared(request.get("cells")).file(self._where, home()[1])})
        except ValueError as error:
            self.send({"refusal": str(error)})

    def __repr__(self) -> str:
        return f"A button: Download {self.name}. Run its cell to use it."


def share(*, pyodide: str | None = None) -> Download:
    """A button that downloads the last game or lab that you ran, as one web page that a friend can play."""
    if not cells_run():
        raise RuntimeError("share works in a notebook. Elsewhere, run: physlab share GAME.py PAGE.html")
    return Download(_last().shared(None), distribution_address(pyodide) if pyodide else home()[0])


def _last(title: str = "") -> View:
    alike = [view for made in MADE if (view := made()) and title in ("", view.lab.title)]
    if not alike:
        raise ValueError("there is nothing to share yet: run your game's cell, and then this one")
    return alike[-1]
