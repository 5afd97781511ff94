"""The base of every animated view. The browser asks for each frame, so no loop ever runs in Python."""

import time
import traceback
from collections.abc import Mapping
from importlib import resources
from typing import Any

import anywidget
import ipywidgets as w
import numpy as np
import traitlets

from ...checks import Floats
from .controls import ControlledView, button, grid
from .scene import Scene
from .static import static

_LONGEST_GAP = 1.0  # seconds between requests; after a longer one the game skips the rest
_WORK_PER_FRAME = 0.05  # seconds; a machine that cannot keep up slows the game and stays responsive


class _Surface(anywidget.AnyWidget):
    _esm = static("paint.js", "input.js", "live.js")
    summary = traitlets.Unicode().tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    autoplay = traitlets.Bool().tag(sync=True)
    arrows_move_pointer = traitlets.Bool().tag(sync=True)


class LiveCanvas(ControlledView):
    """A view implements `_restart`, `_tick` and `_scene`, and reads `_pointer` and `_arrow_keys`."""

    _ticks_per_second: float = 60

    def __init__(self, controls: dict[str, w.Widget], summary: str, **surface_options: Any) -> None:
        super().__init__(controls, summary)
        self._surface = _Surface(summary=summary, **surface_options)
        self._surface.on_msg(lambda _widget, request, _buffers: self._answer(request))
        self._pointer: Floats | None = None
        self._pressed = False
        self._arrow_keys = np.zeros(2)
        self._clock = 0.0
        self._ticks_owed = 0.0
        self._failure = ""
        self._watched = False

    def _tick(self) -> None:
        """Advance the model by one fixed step."""
        raise NotImplementedError

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _pointer_changed(self, was_pressed: bool) -> None:
        """React to the pointer at once, even while paused."""

    def _lay_out(self, settings: Mapping[str, Any]) -> None:
        reset = [w.HBox([button("Reset controls too", self.reset)])] if self.controls else []
        self._open([self._surface, grid([*self.controls.values(), *reset])], settings)

    def _answer(self, request: Mapping[str, Any]) -> None:
        """Apply one request's input, catch up with the browser's clock, and send the frame."""
        self._watched = True
        if request["action"] in ("play", "step", "reset"):
            self._failure = ""
        try:
            self._apply(request)
        except Exception as error:  # it may be a student's own code: show it where they are looking
            self._failure = _describe(error)
        self._send_frame(request["id"])

    def _apply(self, request: Mapping[str, Any]) -> None:
        self._arrow_keys = np.array(request["keys"], dtype=float)
        for pointer in request["pointers"]:
            was_pressed, self._pressed = self._pressed, bool(pointer and pointer[2])
            self._pointer = np.array(pointer[:2], dtype=float) if pointer else None
            self._pointer_changed(was_pressed)
        action = request["action"]
        if action == "reset":
            self._restart()
        elif action == "step":
            self._tick()
        elif action == "play":
            self._clock = request["clock"]
        elif action == "advance" and not self._failure:
            self._catch_up(request["clock"])

    def _catch_up(self, clock: float) -> None:
        # Going by the clock, not by the count of requests, keeps game speed apart from frame rate.
        self._ticks_owed += min(max(clock - self._clock, 0), _LONGEST_GAP) * self._ticks_per_second
        self._clock = clock
        ticks, self._ticks_owed = divmod(self._ticks_owed, 1)
        deadline = time.perf_counter() + _WORK_PER_FRAME
        for _ in range(int(ticks)):
            self._tick()
            if time.perf_counter() > deadline:
                break

    def _send_frame(self, request_id: str | None) -> None:
        scene = self._scene()
        self.readouts = scene.readouts
        if self._watched:
            content, numbers = scene.pack()
            self._surface.send({**content, "id": request_id, "failure": self._failure}, [numbers])

    def _redraw(self) -> None:
        self._failure = ""  # a changed control may well have cured it
        self._send_frame(None)

    def _snapshot(self) -> bytes:
        return self._scene().snapshot()


def _describe(error: Exception) -> str:
    """The error, with the last line of the reader's own code that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        f
        for f in frames
        if not f.filename.startswith(str(resources.files("physlab"))) and "-packages" not in f.filename
    ]
    where = f"\nin {theirs[-1].name}, line {theirs[-1].lineno}: {theirs[-1].line}" if theirs else ""
    return f"Paused by {type(error).__name__}: {error}{where}"
