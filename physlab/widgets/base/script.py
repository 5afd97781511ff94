"""A part of a view that our own JavaScript draws."""

from collections.abc import Callable, Sequence
from importlib import resources
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

Listener = Callable[[Any, list[memoryview]], None]


class _Line(w.Widget):
    """Carries a script's state and messages.

    anywidget could, but if the page takes 2 s to load a script, it drops all that is sent to it from then on.
    """

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode(w.Layout._model_module_version.default_value).tag(sync=True)
    state = traitlets.Dict().tag(sync=True)


class Script(anywidget.AnyWidget):
    """These files of the static folder, of which one has `render(model, el)`. `listener` hears what it sends."""

    _line = traitlets.Instance(_Line).tag(sync=True, **w.widget_serialization)

    def __init__(self, files: Sequence[str], listener: Listener | None = None, **state: Any) -> None:
        scripts = [name for name in files if name.endswith(".js")]
        self._esm = joined(["dom.js", *scripts, "script.js"])
        self._css = joined([name for name in files if name not in scripts])
        super().__init__(_line=_Line(state=state))
        if listener:
            self._line.on_msg(lambda _, content, buffers: listener(content, buffers))

    def tell(self, content: Any, buffers: Sequence[bytes] = ()) -> None:
        self._line.send(content, list(buffers))

    def show(self, **changes: Any) -> None:
        self._line.state = self._line.state | changes


def joined(names: Sequence[str]) -> str:
    folder = resources.files("physlab.widgets") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
