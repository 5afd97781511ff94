"""The one widget."""

import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets as w
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from .lab import Lab
from .plain import ONE_AT_A_TIME, Message, PlainView, recordings
from .saved import WIDGET_TYPE, SavedPicture, Still
from .static import FRONT_END, joined

if TYPE_CHECKING:
    from ..sharing.giving import Shared

MADE: list[weakref.ref["View"]] = []  # by cells, in order


class _Line(w.Widget):
    """Carries a view's messages.

    anywidget could, but if the page takes 2 s to load a script, it drops all that is sent to it from then on.
    """

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode(w.Layout._model_module_version.default_value).tag(sync=True)
    view = traitlets.Unicode().tag(sync=True)  # its id, which anywidget keeps from a script


class View(PlainView, anywidget.AnyWidget):
    """Shows a lab. The keywords are its controls' starting values, and `hide` lists what to take off the screen."""

    _esm = joined([*FRONT_END, "saving.js", "shortcuts.js", "jupyter.js"])
    _css = joined(["physlab.css"])
    _line = traitlets.Instance(_Line).tag(sync=True, **w.widget_serialization)

    def __init__(self, lab: Lab, /, *, hide: Iterable[str] = (), **settings: Any) -> None:
        super().__init__(lab, hide=hide, **settings)
        self._saved = SavedPicture(self._as_left, self.tell)
        anywidget.AnyWidget.__init__(self, _line=_Line())
        self._line.view = self.model_id
        self._line.on_msg(lambda _, request, buffers: self.answer(request, buffers))
        self.services |= dict.fromkeys(["share", "file"], self._share)
        self._runs = cells_run()  # up to its own
        if not recordings:
            MADE.append(weakref.ref(self))

    def shared(self, standing: Sequence[str] | None) -> "Shared":
        """`standing` are its notebook's cells as they are now."""
        from ..sharing.cells import Live
        from ..sharing.giving import from_cells

        runs, names = cells_run(), getattr(get_ipython(), "user_ns", {})
        widgets = [name for name, value in names.items() if isinstance(value, w.Widget)]
        since = (
            runs[len(self._runs) :] if runs[: len(self._runs)] == self._runs else []
        )  # it may have been reset
        siblings = [view for made in MADE if (view := made()) and view._runs == self._runs]
        return from_cells(self, self._runs, Live(since, widgets, standing), siblings[::-1].index(self))

    def _share(self, request: Message) -> Message:
        from ..sharing.giving import served

        return served(request, self.shared(request.get("cells")))

    def tell(self, content: Any, buffers: Sequence[bytes] = ()) -> None:
        self._line.send(content, list(buffers))

    def _greet_a_new_page(self) -> None:
        self._saved.bring_the_page_up_to_date()

    def _show(self, reply: Message | None = None) -> None:
        super()._show(reply)
        if self._is_touched:  # until then, the first picture is the better one
            self._saved.update_soon()

    def _as_left(self) -> Still:
        with ONE_AT_A_TIME:
            runner = self.runner
            screen = runner.screen if self._is_touched or self._frames else runner.posed()
            return Still.of(self.lab, screen, runner.message())

    def _as_widget(self) -> dict[str, Any]:
        return {WIDGET_TYPE: {"version_major": 2, "version_minor": 0, "model_id": self.model_id}}

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return self._as_widget() | self._as_left().outputs()[0]

    def _ipython_display_(self) -> None:
        display(self._as_widget(), raw=True)
        self._saved.display()


def cells_run() -> list[str]:
    history = getattr(get_ipython(), "history_manager", None)
    return list(history.input_hist_raw) if history else []
