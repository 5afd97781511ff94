"""What a saved notebook keeps of a view: a picture and its readouts, in outputs of their own after the widget's.

They follow the view as it changes, and physlab.css hides them for as long as the view itself is on the page.
Jupyter forgets how to update an output when its notebook is opened again, so saving.js is told of each change too.
Where there is no matplotlib, as in a browser, saving.js takes the picture from the page.
"""

import asyncio
import base64
import html
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from IPython.display import DisplayHandle

from .screen import Screen

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
READOUTS_TYPE = "application/vnd.physlab.readouts+json"  # beside the picture, in format 1
_QUIET_SECONDS = 0.4  # a new picture takes time, so it waits for a pause in the changes
# After a restart JupyterLab cannot find the widget, and says so in the output before ours.
_ADVICE = (
    '<p class="physlab-advice"><em>This is a saved picture. Run its cell to bring it to life.</em></p><style>'
    ".jp-OutputArea-child:has(+ * + * .physlab-saved) > .jupyter-widgets:not(:has(.physlab)) {display: none}</style>"
)


def png_of(screen: Screen, message: str = "", with_graphs: bool = True) -> bytes:
    """A still picture, or nothing where matplotlib is missing. In a browser it is too large to fetch for this."""
    try:
        from .snapshot import snapshot
    except ImportError:
        return b""
    return snapshot(screen, message, with_graphs)


class Still(NamedTuple):
    picture: bytes
    description: str
    readouts: Mapping[str, str]
    note: str = ""

    def outputs(self) -> list[dict[str, Any]]:
        numbers = " &emsp; ".join(
            f"<code>{html.escape(label)}: <b>{html.escape(text)}</b></code>"
            for label, text in self.readouts.items()
        )
        note = f"<p><code>{html.escape(self.note)}</code></p>" if self.note else ""
        caption = f'<div class="physlab-saved">{note}<p>{numbers}</p>{_ADVICE}</div>'
        picture = {"image/png": base64.b64encode(self.picture).decode()} if self.picture else {}
        return [{**picture, "text/plain": self.description}, {"text/html": caption}]


class SavedPicture:
    def __init__(self, make: Callable[[], Still], tell_the_page: Callable[[Any], None]) -> None:
        self._make, self._handles = make, [DisplayHandle(), DisplayHandle()]
        self._tell_the_page, self._has_changed = tell_the_page, False
        self._last: Still | None = None
        self._timer: asyncio.TimerHandle | None = None

    def display(self) -> None:
        self._last = self._make()
        for handle, output in zip(self._handles, self._last.outputs(), strict=True):
            handle.display(output, raw=True)

    def update_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        try:
            self._timer = (
                asyncio.get_running_loop().call_later(_QUIET_SECONDS, self.update) if self._last else None
            )
        except RuntimeError:  # not in a kernel
            self._timer = None

    def update(self) -> None:
        if self._last and ((still := self._make()) != self._last or not still.picture):
            self._last, self._has_changed = still, True
            for handle, output in zip(self._handles, still.outputs(), strict=True):
                handle.update(output, raw=True)
            self.bring_the_page_up_to_date()

    def bring_the_page_up_to_date(self) -> None:
        if self._last and (self._has_changed or not self._last.picture):
            self._tell_the_page(self._last.outputs())


def in_print(data: Mapping[str, Any]) -> str:
    """An output's HTML for a page on which nothing can run."""
    readouts = (
        Still(b"", "", dict(data[READOUTS_TYPE])).outputs()[1]["text/html"] if READOUTS_TYPE in data else ""
    )
    return re.sub(r'<p class="physlab-advice">.*?</style>', "", data["text/html"] + readouts)
