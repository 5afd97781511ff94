"""The base of every view. The browser asks for each frame, so no loop ever runs in Python."""

import contextlib
import io
import math
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import ipywidgets as w
import numpy as np
from numpy.typing import ArrayLike

from ... import checks as check
from ...libraries import load
from ...printed import Printed
from ...student_code import Runaway, limited, their_line
from .controls import ONE_AT_A_TIME, ControlledView, button
from .keyboard import key_names
from .saved import Still, png_of
from .screen import Screen
from .script import Script

_LONGEST_GAP = 1.0  # seconds between requests; after a longer one the game skips the rest
_WORK_PER_FRAME = 0.05  # seconds; a machine that cannot keep up slows the game and stays responsive
LONGEST_FRAME = 10  # seconds; then it is taken for an endless loop
_LONGEST_POSE = 3
_GRIP_PIXELS = 22
_TREMBLE_PIXELS = 2  # a press that moves no further is a click


class LiveCanvas(ControlledView):
    """A view implements `_restart`, `_tick` and `_draw`. It finds the player's input on `_screen`."""

    _ticks_per_second: float = 60
    _may_loop = True  # it may be running a student's code
    _controls_are_the_model = False  # if so, Reset puts them back as well

    def __init__(self, controls: dict[str, w.Widget], summary: str, **surface_options: Any) -> None:
        super().__init__(controls, summary)
        self._surface = Script(
            ["paint.js", "input.js", "keypad.js", "sound.js", "page.js", "live.js"],
            lambda request, _: self._answer(request),
            **{"summary": summary, "hint": "", "buttons": ["play", "step", "reset"], **surface_options},
            first=self._first,
        )
        self._screen = Screen(1 / self._ticks_per_second, (900, 420))
        self._pointer: tuple[float, float] | None = None
        self._dragged: tuple[Any, float, float] | None = None  # a handle, and its offset from the pointer
        self._pressed_at: tuple[float, float] | None = None  # until the pointer leaves that place
        self._clock = self._ticks_owed = 0.0
        self._error: BaseException | None = None
        self._notice = ""
        self._ended = self._watched = self._touched = self._is_new = self._step_has_input = False
        self._printed = Printed()
        self._ticks = 0
        self._replying_to: str | None = None
        self._photo_sent: object = None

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
        if pressed and not place:
            place = self._pointer or self._screen.camera
        with ONE_AT_A_TIME:
            self._hold(place, bool(pressed), key_names(keys))
            for _ in range(ticks):
                if self._error or self._ended:
                    break
                with self._guarded():
                    self._advance()
            self._redraw()
        self._saved.update_soon()
        if isinstance(self._error, Runaway):
            raise TimeoutError(self._message()) from None
        if self._error:
            raise self._error

    def _hold(self, pointer: tuple[float, ...] | None, pressed: bool, keys: set[str]) -> None:
        """A program's input, in place of the page's. With none, only what a program was holding is let go."""
        if pointer or keys or self._step_has_input:
            self._step_has_input = bool(pointer or keys)
            self._screen.keyboard.hear(keys, keys - self._screen.keyboard.held)
            with self._quietly():
                self._take_pointer((*pointer, pressed) if pointer else None)

    def _tick(self) -> None:
        """Advance the model by one fixed step."""

    def _draw(self, screen: Screen) -> None:
        """Draw the model as it is now, on a wiped screen."""
        raise NotImplementedError

    def _drag(self, handle: Any, x: float, y: float) -> None:
        """The player has moved one of the screen's handles to here."""

    def _drop(self, handle: Any) -> None:
        """And has let it go."""

    def _tap(self, x: float, y: float) -> None:
        """The player has let go here, without having dragged anything."""

    def _act(self, action: str) -> None:
        """The player has pressed one of the surface's buttons."""
        if action == "reset" and self._controls_are_the_model:
            self.reset()
        elif action == "reset":
            self._start_again()
        elif action in ("resume", "step"):
            self._error = None

    def _pose(self) -> None:
        """For the saved picture, replace the model with a copy that is in action. It is put back afterwards.

        It must run no code of the student's, which could change what is theirs.
        """

    def _lay_out(
        self, settings: Mapping[str, Any], buttons: Iterable[w.Widget] = (), above: Iterable[w.Widget] = ()
    ) -> None:
        if self.controls and not self._controls_are_the_model:
            buttons = [*buttons, button("Reset controls too", self.reset)]
        self._open([*above, self._surface, self._control_grid(buttons, settings)], settings)

    def _changed(self, name: str) -> None:
        if not self._changes_under_way:
            self._error = None  # the change may well have cured it
            self._touched = self._opened
        super()._changed(name)

    def _start_again(self) -> None:
        self._error, self._ended, self._printed, self._dragged, self._ticks = None, False, Printed(), None, 0
        old, self._screen = self._screen, Screen(1 / self._ticks_per_second, self._screen.pixels)
        self._screen.pointer, self._screen.pressed, self._screen.font = self._pointer, old.pressed, old.font
        self._screen.keyboard = old.keyboard
        old.keyboard.forget_tick()
        with self._guarded():
            self._restart()

    def _advance(self) -> None:
        screen = self._screen
        self._ticks += 1
        screen.time += screen.dt
        screen.keyboard.tick()
        # The page's pointer keeps its place in the picture, wherever the camera goes.
        if screen.pointer and not self._step_has_input:
            screen.pointer = screen.pointer[0] + screen.shift[0], screen.pointer[1] + screen.shift[1]
        self._tick()
        # A click lasts for one tick, however short it was.
        screen.clicked, screen.pointer = False, self._pointer

    @contextlib.contextmanager
    def _guarded(self, seconds: float | None = None) -> Iterator[None]:
        """It may be a student's own code, so keep what it prints and any error, to show where they are looking."""
        limit = limited(seconds or LONGEST_FRAME) if self._may_loop else contextlib.nullcontext()
        try:
            with self._printed.catching(), limit:
                yield
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            self._error = self._error or error

    def _answer(self, request: Mapping[str, Any]) -> None:
        """Apply one request's input, catch up with the browser's clock, and send the frame."""
        action = request["action"]
        presses = request["tapped"] or any(pointer and pointer[2] for pointer in request["pointers"])
        with self._frame_first(), self._one_redraw(), self._guarded():
            self._is_new = not self._watched
            self._watched, self._replying_to = True, request["id"]
            self._touched |= bool(presses) or action not in ("advance", "look", "sync")
            self._hold(None, False, set())
            self._take_input(request)
            if action == "advance":
                self._catch_up(request["clock"])
            elif action != "look":
                self._clock = request["clock"]
                self._act(action)
            if action == "step" and not (self._error or self._ended):
                self._advance()

    @contextlib.contextmanager
    def _frame_first(self) -> Iterator[None]:
        """Sliders that follow the pointer hear of it after the picture does."""
        with contextlib.ExitStack() as held:
            for control in self.controls.values():
                held.enter_context(control.hold_sync())
            yield

    def _take_input(self, request: Mapping[str, Any]) -> None:
        screen = self._screen
        if request["pixels"]:
            width, height, screen.font = request["pixels"]
            screen.pixels = width, height
        else:
            self._photo_sent = None  # this is a new page
        screen.keyboard.hear(request["keys"], request["tapped"])
        for pointer in request["pointers"]:
            self._take_pointer(pointer)

    def _take_pointer(self, pointer: Any) -> None:
        """(x, y, pressed), or None when it has left."""
        screen, self._pointer = self._screen, (pointer[0], pointer[1]) if pointer else None
        pressed, was_pressed = bool(pointer and pointer[2]), screen.pressed
        screen.pressed, screen.clicked = pressed, screen.clicked or (pressed and not was_pressed)
        screen.pointer = self._pointer or (screen.pointer if screen.clicked else None)
        if self._pointer and pressed and not was_pressed:
            self._dragged, self._pressed_at = self._handle_at(*self._pointer), self._pointer
        elif was_pressed:
            self._move_held(pressed)

    def _move_held(self, still_pressed: bool) -> None:
        pointer, dragged = self._pointer, self._dragged
        if (
            pointer
            and self._pressed_at
            and math.dist(pointer, self._pressed_at) > _TREMBLE_PIXELS * self._screen.pixel
        ):
            self._pressed_at = None
        if dragged and pointer and not self._pressed_at:
            self._drag(dragged[0], pointer[0] + dragged[1], pointer[1] + dragged[2])
        if not still_pressed:
            self._dragged = None
            if dragged and not self._pressed_at:
                self._drop(dragged[0])
            elif pointer:
                self._tap(*pointer)

    def _handle_at(self, x: float, y: float) -> tuple[Any, float, float] | None:
        """The nearest knob. Of things with a size of their own, the one on top, unless a centre is pointed at."""
        pixel, found = self._screen.pixel, []
        for handle, (at_x, at_y, radius) in reversed(self._screen.handles.items()):
            distance, grip = math.hypot(at_x - x, at_y - y), _GRIP_PIXELS * pixel
            if distance <= max(radius, grip):
                is_pointed_at = radius <= grip or distance <= 4 * pixel
                found.append((distance if is_pointed_at else math.inf, (handle, at_x - x, at_y - y)))
        return min(found, key=lambda each: each[0])[1] if found else None

    def _catch_up(self, clock: float) -> None:
        # Going by the clock, not by the count of requests, keeps game speed apart from frame rate.
        self._ticks_owed += min(max(clock - self._clock, 0), _LONGEST_GAP) * self._ticks_per_second
        self._clock = clock
        ticks, self._ticks_owed = divmod(self._ticks_owed, 1)
        deadline = time.perf_counter() + _WORK_PER_FRAME
        for _ in range(int(ticks)):
            if self._halted() or time.perf_counter() > deadline:
                break
            self._advance()

    def _keep_picture(self) -> None:
        if self._touched:  # until then, the posed picture is the better one
            super()._keep_picture()

    def _paint(self) -> None:
        self._screen.wipe()
        self._draw(self._screen)

    def _redraw(self) -> None:
        with self._guarded():
            self._paint()
        screen, request, self._replying_to = self._screen, self._replying_to, None
        self.readouts, sounds, screen.sounds = dict(screen.readouts), screen.sounds, []
        if not self._watched:
            return
        drawings = screen.drawings()[: 1 if "graphs" in self._hidden else None]
        frame = {
            "id": request,
            "panels": [drawing.described() for drawing in drawings],
            "keys": screen.keyboard.described(),
            "sounds": sounds,
            "isNew": self._is_new,
            "boxed": screen.boxed,
            "side": screen.side,
            "handles": [[float(number) for number in handle] for handle in screen.handles.values()][:200],
            "readouts": list(self._shown(self.readouts).items()),
            "table": [] if "table" in self._hidden else screen.table,
            "printed": str(self._printed),
            "message": self._message(),
            "aside": screen.aside,
            "halted": self._halted(),
            "hasPhoto": screen.photo is not None,
        }
        buffers = [b"".join(drawing.numbers() for drawing in drawings)]
        if screen.photo is not None and screen.photo is not self._photo_sent:
            self._photo_sent = screen.photo
            buffers.append(_jpeg(screen.photo))
        self._surface.tell(frame, buffers)

    def _halted(self) -> bool:
        return bool(self._error or self._ended)

    def _message(self) -> str:
        if self._error is None:
            return self._notice
        if isinstance(self._error, KeyboardInterrupt | Runaway):
            how = f"a frame that took {self._error}" if isinstance(self._error, Runaway) else "Interrupt"
            cause = f"{how}. Is this a loop that never ends, or never reaches a `yield`?"
        else:
            cause = f"{type(self._error).__name__}: {self._error}"[:400]
        return f"Paused by {cause}\n{their_line(self._error)}".strip()

    def _can_pose(self) -> bool:
        return not (self._ticks or self._error or self._ended or self._watched or self._touched)

    def _title(self) -> str:
        return type(self).__name__

    def _description(self) -> str:
        return self._summary

    def _as_left(self) -> Still:
        with ONE_AT_A_TIME:
            screen = self._posed_screen() if self._can_pose() else self._screen
            picture = png_of(screen, self._message(), "graphs" not in self._hidden)
            return Still(picture, self._description(), self._shown(screen.readouts), screen.aside)

    def _posed_screen(self) -> Screen:
        kept = dict(vars(self))
        self._screen, self._printed = Screen(self._screen.dt, self._screen.still_pixels()), Printed()
        with self._guarded(_LONGEST_POSE):
            self._pose()
            self._paint()
        posed, failed = self._screen, self._error
        self.__dict__.update(kept)
        return self._screen if failed else posed  # the real run will meet the error, and report it


def _jpeg(photo: np.ndarray) -> bytes:
    load("PIL.Image", "showing a photo").fromarray(np.ascontiguousarray(photo)).save(
        file := io.BytesIO(), "jpeg", quality=88
    )
    return file.getvalue()
