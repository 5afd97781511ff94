"""`share`: from inside a notebook, where there may be no terminal."""

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from ..view.static import joined
from .cells import code_of_last_view
from .page import file_name, page_of
from .python import PYODIDE, distribution_address


class Download(anywidget.AnyWidget):
    _esm = joined(["dom.js", "files.js", "download.js"])
    name = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)

    def __repr__(self) -> str:
        return f"A button: Download {self.name}. Run its cell to use it."


def share(*, pyodide: str = PYODIDE) -> Download:
    """A button that downloads the last game or lab that you ran, as one web page that a friend can play."""
    shell = get_ipython()
    if shell is None or shell.history_manager is None:
        raise RuntimeError("share works in a notebook. Elsewhere, run: physlab share GAME.py PAGE.html")
    if not (code := code_of_last_view(shell.history_manager.input_hist_raw)):
        raise ValueError("there is nothing to share yet: run your game's cell, and then this one")
    page = page_of(code, "your game", distribution_address(pyodide))
    if page.error:
        raise ValueError(f"mend {page.title} before you share it. {page.error}")
    return Download(name=file_name(page.title), text=page.text)
