"""A view with no Jupyter in it: all that a page of its own needs."""

import collections
import contextlib
import functools
import threading
import types
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from ... import checks as check
from ...student_code import Runaway
from .controls import RESET
from .frames import Frames
from .keyboard import key_names
from .lab import Lab
from .runner import Runner
from .tables import File, Table
from .upload import Incoming

if TYPE_CHECKING:
    from ...tracks.video.jobs import Progress
    from .models import Models

# JupyterLab 4.4 has the page's messages answered in another thread than the cells, and both use the views.
ONE_AT_A_TIME = threading.RLock()
_LONGEST_SLICE = 0.25  # seconds of long work, between chances to cancel it
Message = Mapping[str, Any]
recordings: list[list["PlainView"]] = []  # while there is one, each new view joins the last


class PlainView:
    """Shows a lab. The keywords are its controls' starting values, and `hide` lists what to take off the screen."""

    tell: Callable[..., None]  # sends the page a message and its buffers

    def __init__(self, lab: Lab, /, *, hide: Iterable[str] = (), **settings: Any) -> None:
        self.runner = Runner(lab, hide=hide, **settings)
        self.lab, self._incoming = lab, Incoming(lab)
        self._frames: Frames | None = None  # until a page asks
        self._models: Models | None = None  # until a program asks
        self._is_touched = False
        self._requests = collections.deque[tuple[Message, Sequence[memoryview]]]()  # that wait for long work
        self._answering: Iterator[Progress] | None = None  # the one that is under way
        self.services: dict[str, Callable[[Message], Message]] = {}  # what else the page may ask for
        if recordings:
            recordings[-1].append(self)

    @functools.cached_property
    def controls(self) -> Mapping[str, Any]:
        """ipywidgets by name, which can be set, observed and linked."""
        from .models import Models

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

    def answer(self, request: Message, buffers: Sequence[memoryview] = ()) -> None:
        """Do what the page asks, and send it the next frame. During long work it is sent the progress instead."""
        with ONE_AT_A_TIME:
            if request["action"] == "cancel":
                self.runner.cancel()
            elif request["action"] != "work":
                self._requests.append((request, buffers))
            while self._answering or self._requests:
                self._answering = self._answering or self._answer_in_slices(*self._requests.popleft())
                if progress := next(self._answering, None):
                    return self.tell({"id": request["id"], "progress": progress})
                self._answering = None

    def _answer_in_slices(self, request: Message, buffers: Sequence[memoryview]) -> "Iterator[Progress]":
        reply = {"id": request["id"], "isNew": self._frames is None}
        if self._frames is None or not request["pixels"]:  # a new page
            self._frames = Frames()
            self._greet_a_new_page()
        self._is_touched |= request["deliberate"]
        with self.runner.guarded():
            self.runner.take_input(request)
        yield from self._long_work()  # a tap that came with a press of Undo was made before it
        with self.runner.guarded():
            reply |= self._carry_out(request, buffers)
        if request["action"] in self.services:
            reply["given"] = self._serve(request)
        yield from self._long_work()
        self._show(reply)

    def _long_work(self) -> "Iterator[Progress]":
        while progress := self.runner.work(_LONGEST_SLICE):
            yield progress

    def _serve(self, request: Message) -> Message:
        try:
            return self.services[request["action"]](request)
        except ValueError as error:
            return {"refusal": str(error)}

    def _greet_a_new_page(self) -> None:
        pass

    def _carry_out(self, request: Message, buffers: Sequence[memoryview]) -> dict[str, Any]:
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

    def _take(self, name: str, value: Any) -> None:
        with self._changing():
            self.runner.set(name, value)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with ONE_AT_A_TIME:
            yield
            self._is_touched = True
            self._show()

    def _show(self, reply: Message | None = None) -> None:
        with ONE_AT_A_TIME:
            self.runner.paint()
            if self._frames:
                frame, buffers = self._frames.next(self.runner)
                self.tell({"id": None, "isTouched": self._is_touched, **frame, **(reply or {})}, buffers)
            self.runner.screen.sounds = []
            if self._models:
                self._models.follow_the_lab()

    def __repr__(self) -> str:
        return f"<A view of {self.lab.title}>"
