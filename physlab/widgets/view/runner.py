"""Runs a lab: its settings, clock, input and errors. The page asks for each frame, so no loop ever runs here."""

import contextlib
import copy
import math
import time
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ...printed import Printed
from ...student_code import Runaway, limited, their_line
from .controls import PLAY, STEP, Button
from .hiding import Hidden
from .lab import Lab, Part
from .lab_slips import refuse_slips
from .pointer import Pointer
from .screen import Screen

if TYPE_CHECKING:
    from ...tracks.video.jobs import Job, Progress

_LONGEST_GAP = 1.0  # seconds between requests; after a longer one the game skips the rest
_WORK_PER_FRAME = 0.05  # seconds; a machine that cannot keep up slows the game and stays responsive
LONGEST_FRAME = 10  # seconds; then it is taken for an endless loop
_LONGEST_POSE = 3


class Runner:
    def __init__(self, lab: Lab, /, *, hide: Any = (), **settings: Any) -> None:
        refuse_slips(lab)
        if all(type(part).tick is Part.tick for part in lab.whole):
            lab.buttons = [button for button in lab.buttons if button not in (PLAY, STEP)]
        self.lab, self._pointer = lab, Pointer(lab)
        self._clock = self._ticks_owed = 0.0
        self._program_has_input = False
        self._job: Job[None] | None = None
        self.screen = Screen(1 / lab.ticks_per_second)
        self.screen.hidden = self._hidden(hide)
        self._take_settings(settings)
        self.restart()
        for part in lab.whole:
            part.open()
        self.paint()
        if lab.readouts is None:  # only now are they known
            self.screen.hidden = self._hidden(hide)

    def _hidden(self, hide: Any) -> Hidden:
        labels = [(name, control.label) for name, control in self.lab.all_controls.items()]
        labels += [(readout.name, readout.label) for readout in self.lab.readouts or ()]
        labels += [(name, name) for name in self.screen.readouts if self.lab.readouts is None]
        hidden = Hidden(hide, labels, strict=self.lab.readouts is not None)
        for told in (name for readout in self.lab.readouts or () for name in readout.tells):
            hidden.meant("tells", told)
        return hidden

    def _take_settings(self, settings: Mapping[str, Any]) -> None:
        """In the lab's own order, so that the order of the keywords does not matter."""
        controls = self.lab.all_controls
        if unknown := [name for name in settings if name not in controls]:
            raise TypeError(
                f"{self.lab.title} has no control {unknown[0]!r}; it has {', '.join(controls) or 'none'}"
            )
        if settings:
            self.restart()  # `changed` may count on that
        for name, control in controls.items():
            if name in settings:
                self.lab.set(name, control.checked(name, settings[name]))
                control.more = False
        for control in controls.values():
            control.start = control.value

    def restart(self) -> None:
        self.error: BaseException | None = None
        self.printed, self.ticks = Printed(), 0
        self.screen = self.screen.afresh(1 / self.lab.ticks_per_second)
        self.screen.pointer = self._pointer.place
        self.lab.is_over = False
        with self.guarded():
            for part in self.lab.whole:
                part.restart(self.screen)
                part.wants_restart = False

    def set(self, name: str, value: Any) -> None:
        self.error = None  # the change may well cure it
        with self.guarded():
            self.lab.set(name, value)
        if self.lab.all_controls[name].restarts:
            self.restart()

    def press(self, button: Button) -> Any:
        """Returns whatever the lab's method hands over."""
        goes_on = button.action in (PLAY.action, STEP.action)
        if goes_on and self.lab.is_over:
            self.restart()
        elif goes_on:
            self.error = None
        results = []
        with self.guarded():
            methods = (
                getattr(part, PLAY.action if goes_on else button.action, None) for part in self.lab.whole
            )
            results = [method() for method in methods if method]
            if button.action == STEP.action and not (self.error or self.lab.is_over):
                self._tick()
        if button.restarts:
            self.restart()
        return next(filter(None, results), None)

    def take_input(self, request: Mapping[str, Any]) -> None:
        self.hold(None, False, frozenset())
        if request["pixels"]:
            width, height, self.screen.font = request["pixels"]
            self.screen.pixels = width, height
        for name, value in request["sets"]:
            self.set(name, value)
        self.screen.keyboard.hear(request["keys"], request["tapped"])
        for report in request["pointers"]:
            self._pointer.take(self.screen, report)

    def hold(self, place: tuple[float, ...] | None, pressed: bool, keys: frozenset[str]) -> None:
        """A program's input, in place of the page's. With none, only what a program was holding is let go."""
        if pressed and not place:
            place = self._pointer.place or self.screen.camera
        if place or keys or self._program_has_input:
            self._program_has_input = bool(place or keys)
            self.screen.keyboard.hear(keys, keys - self.screen.keyboard.held)
            self._pointer.take(self.screen, (*place, pressed) if place else None)

    def step(self, ticks: int) -> None:
        """It goes on from a halt, and as far as the next."""
        for _ in range(0 if self.error or self.lab.is_over else ticks):
            with self.guarded():
                self._tick()
            if self.is_halted():
                break

    def follow(self, clock: float, *, ticking: bool) -> None:
        """Going by the page's clock, not by the count of its requests, keeps game speed apart from frame rate."""
        gap, self._clock = min(max(clock - self._clock, 0), _LONGEST_GAP), clock
        ticks, self._ticks_owed = divmod(self._ticks_owed + gap * self.lab.ticks_per_second * ticking, 1)
        deadline = time.perf_counter() + _WORK_PER_FRAME
        for _ in range(int(ticks)):
            if self.is_halted() or time.perf_counter() > deadline:
                break
            self._tick()

    def _tick(self) -> None:
        screen = self.screen
        self.ticks += 1
        screen.keyboard.tick()
        # The page's pointer keeps its place in the picture, wherever the camera goes.
        if screen.pointer and not self._program_has_input:
            screen.pointer = screen.pointer[0] + screen.shift[0], screen.pointer[1] + screen.shift[1]
        self.lab.advance(screen)
        # A click lasts for one tick, however short it was.
        screen.clicked, screen.pointer = False, self._pointer.place

    def work(self, seconds: float) -> "Progress | None":
        """Go on with the lab's long work for about so long, or until it has to wait. None once it is all done."""
        deadline = time.perf_counter() + seconds
        while job := self._job or next(filter(None, (part.next_job() for part in self.lab.whole)), None):
            with self.guarded():
                for progress in job:
                    if progress.is_waiting or time.perf_counter() > deadline:
                        self._job = job
                        return progress
            self._job = None
        return None

    def cancel(self) -> None:
        if self._job:
            self._job.close()

    def paint(self) -> None:
        self.work(math.inf)
        if any(part.wants_restart for part in self.lab.whole):
            dragged = self.screen.dragged
            self.restart()
            self.screen.dragged = dragged
        with self.guarded():
            self.lab.paint(self.screen)
            left, bottom, right, top = limits = self.screen.limits
            if not (left < right and bottom < top):
                raise ValueError(f"screen.limits must be (left, bottom, right, top), got {limits}")

    def is_halted(self) -> bool:
        return bool(self.error) or self.lab.is_over or any(part.is_halted() for part in self.lab.whole)

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """It may be a student's own code, so keep what it prints and any error, to show where they are looking."""
        limit = limited(LONGEST_FRAME) if self.lab.may_loop else contextlib.nullcontext()
        try:
            with self.printed.catching(), limit:
                yield
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            self.error = self.error or error

    def message(self) -> str:
        if self.error is None:
            return self.screen.notice
        if isinstance(self.error, KeyboardInterrupt | Runaway):
            how = f"a frame that took {self.error}" if isinstance(self.error, Runaway) else "Interrupt"
            cause = f"{how}. Is this a loop that never ends, or never reaches a `yield`?"
        else:
            cause = f"{type(self.error).__name__}: {self.error}"[:400]
        lines = f"Paused by {cause}", their_line(self.error), *getattr(self.error, "__notes__", ())
        return "\n".join(filter(None, lines))

    def posed(self) -> Screen:
        """A picture of a copy of the lab in action, if it poses."""
        if self.lab.poses and not self.error:
            # The real run will meet any error, and report it.
            with contextlib.suppress(Exception), limited(_LONGEST_POSE):
                twin, screen = copy.deepcopy(self.lab), Screen(self.screen.dt, self.screen.still_pixels())
                screen.hidden = copy.copy(self.screen.hidden)
                for part in twin.whole:
                    part.pose(screen)
                twin.paint(screen)
                return screen
        return self.screen
