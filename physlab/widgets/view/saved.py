"""What a saved notebook keeps of a view: a picture and its readouts, in outputs of their own after the widget's.

They follow the view as it changes, and physlab.css hides them for as long as the view itself is on the page.
Jupyter forgets how to update an output when its notebook is opened again, so saving.js is told of each change too.
saving.js takes the picture from the page where there is no matplotlib, and when a view is saved on the move.
"""

import asyncio
import base64
import html
import re
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from IPython.display import DisplayHandle

from .lab import Lab
from .screen import Screen

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
READOUTS_TYPE = "application/vnd.physlab.readouts+json"  # beside the picture, in format 1
_QUIET_SECONDS = 0.4  # a new picture takes time, so it waits for a pause in the changes
# After a restart JupyterLab cannot find the widget, and says so in the output before ours.
_ADVICE = (
    '<p class="physlab-advice"><em>This is a saved picture. Run its cell, after those above it, to bring it to life.'
    "</em></p><style>"
    ".jp-OutputArea-child:has(+ * + * .physlab-saved) > .jupyter-widgets:not(:has(.physlab)) {display: none}</style>"
)


def png_of(screen: Screen, message: str = "") -> bytes:
    """A still picture, or nothing where matplotlib is missing. In a browser it is too large to fetch for this."""
    try:
        from .snapshot import snapshot
    except ImportError:
        return b""
    return snapshot(screen, message)


class Still(NamedTuple):
    picture: bytes
    description: str
    readouts: Mapping[str, str]
    note: str = ""
    tables: Sequence[list[list[str]]] = ()

    @classmethod
    def of(cls, lab: Lab, screen: Screen, message: str) -> "Still":
        shown = screen.hidden.readouts(screen.readouts, lab.readouts)
        tables = [table.texts() for table in screen.hidden.tables(screen.tables) if not table.more]
        readouts = {label: text for label, text, _ in shown}
        return cls(png_of(screen, message), lab.description(screen), readouts, screen.aside, tables)

    def outputs(self) -> list[dict[str, Any]]:
        numbers = " &emsp; ".join(
            f"<code>{html.escape(label)}: <b>{html.escape(text)}</b></code>"
            for label, text in self.readouts.items()
        )
        note = f"<p><code>{html.escape(self.note)}</code></p>" if self.note else ""
        tables = "".join(map(_as_html, self.tables))
        caption = f'<div class="physlab-saved">{note}<p>{numbers}</p>{tables}{_ADVICE}</div>'
        picture = {"image/png": base64.b64encode(self.picture).decode()} if self.picture else {}
        return [{**picture, "text/plain": self.description}, {"text/html": caption}]


def _as_html(table: list[list[str]]) -> str:
    rows = ("".join(f"<td>{html.escape(text)}</td>" for text in row) for row in table)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


class SavedPicture:
    def __init__(self, make: Callable[[], Still], tell_the_page: Callable[[Any], None]) -> None:
        self._make, self._handles = make, [DisplayHandle(), DisplayHandle()]
        self._tell_the_page, self._has_changed = tell_the_page, False
        self._last: Still | None = None
        self._due: float | None = None

    def display(self) -> None:
        self._last = self._make()
        for handle, output in zip(self._handles, self._last.outputs(), strict=True):
            handle.display(output, raw=True)

    def update_soon(self) -> None:
        is_waiting, self._due = self._due is not None, time.monotonic() + _QUIET_SECONDS
        if not is_waiting:
            self._wait()

    def _wait(self) -> None:
        if (left := (self._due or 0) - time.monotonic()) <= 0:
            self._due = None
            return self._update()
        try:
            asyncio.get_running_loop().call_later(left, self._wait)
        except RuntimeError:  # not in a kernel
            self._due = None

    def _update(self) -> None:
        if self._last and ((still := self._make()) != self._last or not still.picture):
            self._last, self._has_changed = still, True
            for handle, output in zip(self._handles, still.outputs(), strict=True):
                handle.update(output, raw=True)
            self.bring_the_page_up_to_date()

    def bring_the_page_up_to_date(self) -> None:
        if self._last and (self._has_changed or not self._last.picture):
            self._tell_the_page({"saved": self._last.outputs()})


def in_print(data: Mapping[str, Any]) -> str:
    """An output's HTML for a page on which nothing can run."""
    readouts = (
        Still(b"", "", dict(data[READOUTS_TYPE])).outputs()[1]["text/html"] if READOUTS_TYPE in data else ""
    )
    return re.sub(r'<p class="physlab-advice">.*?</style>', "", data["text/html"] + readouts)
