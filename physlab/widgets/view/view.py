"""The one widget."""

import contextlib
import functools
import threading
import types
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import anywidget
import ipywidgets as w
import traitlets
from IPython.display import display
from numpy.typing import ArrayLike

from ... import checks as check
from ...student_code import Runaway
from .controls import RESET
from .frames import Frames
from .keyboard import key_names
from .lab import Lab
from .models import Models
from .runner import Runner
from .saved import WIDGET_TYPE, SavedPicture, Still
from .static import FRONT_END, joined
from .tables import File, Table
from .upload import Incoming

# JupyterLab 4.4 has the page's messages answered in another thread than the cells, and both use the views.
_ONE_AT_A_TIME = threading.RLock()


class _Line(w.Widget):
    """Carries a view's messages.

    anywidget could, but if the page takes 2 s to load a script, it drops all that is sent to it from then on.
    """

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode(w.Layout._model_module_version.default_value).tag(sync=True)
    view = traitlets.Unicode().tag(sync=True)  # its id, which anywidget keeps from a script


class View(anywidget.AnyWidget):
    """Shows a lab. The keywords are its controls' starting values, and `hide` lists what to take off the screen."""

    _esm = joined([*FRONT_END, "saving.js", "shortcuts.js", "jupyter.js"])
    _css = joined(["physlab.css"])
    _line = traitlets.Instance(_Line).tag(sync=True, **w.widget_serialization)

    def __init__(self, lab: Lab, /, *, hide: Iterable[str] = (), **settings: Any) -> None:
        self.runner = Runner(lab, hide=hide, **settings)
        self.lab, self._incoming = lab, Incoming(lab)
        self._frames: Frames | None = None  # until a page asks
        self._models: Models | None = None  # until a program asks
        self._saved, self._is_touched = SavedPicture(self._as_left, self.tell), False
        super().__init__(_line=_Line())
        self._line.view = self.model_id
        self._line.on_msg(lambda _, request, buffers: self.answer(request, buffers))

    @functools.cached_property
    def controls(self) -> Mapping[str, w.Widget]:
        """ipywidgets by name, which can be set, observed and linked."""
        self._models = Models(self.lab.all_controls, self._take, self._show)
        return types.MappingProxyType(self._models.by_name)

    @property
    def readouts(self) -> dict[str, str]:
        return dict(self.runner.screen.readouts)

    def __getattr__(self, name: str) -> Any:
        if not self._is_the_labs(name):
            raise AttributeError(f"this view has no attribute {name!r}")
        return getattr(self.lab, name)

    def __setattr__(self, name: str, value: Any) -> None:
        object.__setattr__(self.lab if self._is_the_labs(name) else self, name, value)

    def _is_the_labs(self, name: str) -> bool:
        return "lab" in vars(self) and name in self.lab.shares

    def reset(self) -> None:
        """Put everything back as it was when the view was made."""
        with self._changing():
            self.runner.press(RESET)

    def step(
        self,
        ticks: int = 1,
        *,
        pointer: ArrayLike | None = None,
        pressed: bool = False,
        keys: Iterable[str] = (),
    ) -> None:
        """Advance by so many ticks, with this input held and no need of a browser. A game's error is raised here."""
        ticks = check.count("ticks", ticks, 0, 10_000_000)
        place = None if pointer is None else tuple(check.point("pointer", pointer).tolist())
        with self._changing():
            self.runner.hold(place, bool(pressed), key_names(keys))
            self.runner.step(ticks)
        if isinstance(self.runner.error, Runaway):
            raise TimeoutError(self.runner.message()) from None
        if self.runner.error:
            raise self.runner.error

    def answer(self, request: Mapping[str, Any], buffers: Sequence[memoryview] = ()) -> None:
        """Do what the page asks, and send it the next frame."""
        with _ONE_AT_A_TIME:
            reply = {"id": request["id"], "isNew": self._frames is None}
            if self._frames is None or not request["pixels"]:  # a new page
                self._frames = Frames()
                self._saved.bring_the_page_up_to_date()
            self._is_touched |= request["deliberate"]
            with self.runner.guarded():
                self.runner.take_input(request)
                reply |= self._carry_out(request, buffers)
            self._show(reply)

    def _carry_out(self, request: Mapping[str, Any], buffers: Sequence[memoryview]) -> dict[str, Any]:
        action, runner = request["action"], self.runner
        if action == "upload":
            return {"wantsMore": self._incoming.take(request["piece"], b"".join(buffers))}
        if action == "csv":
            return self._download(
                next((t for t in runner.screen.tables if t.file_name == request["table"]), None)
            )
        if action != "look":
            runner.follow(request["clock"], ticking=action == "advance")
        if action == "press":
            return self._download(runner.press(self.lab.buttons[request["button"]]))
        return {}

    def _download(self, given: object) -> dict[str, Any]:
        file = self.runner.screen.hidden.columns(given).as_file() if isinstance(given, Table) else given
        return {"download": file} if isinstance(file, File) else {}

    def tell(self, content: Any, buffers: Sequence[bytes] = ()) -> None:
        self._line.send(content, list(buffers))

    def _take(self, name: str, value: Any) -> None:
        with self._changing():
            self.runner.set(name, value)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with _ONE_AT_A_TIME:
            yield
            self._is_touched = True
            self._show()

    def _show(self, reply: Mapping[str, Any] | None = None) -> None:
        with _ONE_AT_A_TIME:
            self.runner.paint()
            if self._frames:
                frame, buffers = self._frames.next(self.runner)
                self.tell({"id": None, "isTouched": self._is_touched, **frame, **(reply or {})}, buffers)
            self.runner.screen.sounds = []
            if self._is_touched:  # until then, the first picture is the better one
                self._saved.update_soon()
            if self._models:
                self._models.follow_the_lab()

    def _as_left(self) -> Still:
        with _ONE_AT_A_TIME:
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

    def __repr__(self) -> str:
        return f"<A view of {self.lab.title}>"
