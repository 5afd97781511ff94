"""A verdict as the student sees it."""

import base64
import html
from dataclasses import dataclass
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from .. import verdicts
from ..widgets.pictures import two_vectors
from .working import record

_COLORS = {verdicts.CORRECT: "#009E73", verdicts.NOT_YET: "#D55E00", verdicts.NOT_TRIED: "#777777"}
_UNSEEN: list[tuple[str, "Feedback"]] = []


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` found."""

    passed: bool
    text: str
    _vectors: tuple[tuple[float, ...], ...] = ()  # the expected one and the student's
    _tried: bool = True

    @property
    def status(self) -> str:
        if self.passed:
            return verdicts.CORRECT
        return verdicts.NOT_YET if self._tried else verdicts.NOT_TRIED

    def __repr__(self) -> str:
        _UNSEEN[:] = [(name, feedback) for name, feedback in _UNSEEN if feedback is not self]
        return self.text

    def __str__(self) -> str:
        """Printing it is not showing it, since printed text is saved with no record."""
        return self.text

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str:
        text = html.escape(self.text).replace("\n", "<br>")
        # As code, so that a student's dollar signs are not taken for maths.
        page = (
            f'<div style="border-left: 4px solid {_COLORS[self.status]}; padding-left: 8px"><code '
            f'style="background: none">{text}</code></div>'
        )
        if picture := self._vectors and two_vectors(*self._vectors):
            data = base64.b64encode(picture.png).decode()
            page += f'<img alt="{picture!r}" width="320" src="data:image/png;base64,{data}">'
        return page

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        history = getattr(get_ipython(), "history_manager", None)
        return {}, record(history.input_hist_raw if history else [])


def show_by_the_cells_end(name: str, feedback: Feedback) -> None:
    """Jupyter shows only a cell's last value. A verdict from any other line must be seen and saved too."""
    if shell := get_ipython():
        _UNSEEN[:] = [*(unseen for unseen in _UNSEEN if unseen[0] != name), (name, feedback)]
        shell.events.register("post_run_cell", _show_unseen)  # once, however often it is asked


def _show_unseen(_: Any) -> None:
    while _UNSEEN:
        display(_UNSEEN.pop(0)[1])
