"""What a lab is: a plain object that declares its controls and readouts, and has a few methods."""

import copy
import functools
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from .controls import PLAY, RESET, STEP, Button, Choice, Control, Readout, Slider
from .screen import Handle, Screen

if TYPE_CHECKING:
    from ...tracks.video.jobs import Job


class Upload(NamedTuple):
    """The files that a lab takes."""

    label: str
    most_bytes: int
    too_large: str  # the complaint
    takes_pasted_text: bool = False
    accept: str = ""  # as a page's file chooser takes it
    stays_put: bool = False  # then the lab gets its address in the browser, and not its bytes
    note: str = ""


class Part:
    """A lab, or something that a lab holds. Each may have controls, and each hears of all that happens."""

    wants_restart = False

    @functools.cached_property
    def controls(self) -> dict[str, Any]:
        """Its own copies of those that its class declares."""
        declared = {name: each for kind in reversed(type(self).__mro__) for name, each in vars(kind).items()}
        return {name: copy.copy(each) for name, each in declared.items() if isinstance(each, Control)}

    def slide(self, name: str, value: float) -> None:
        """Move a slider as a hand would, to the nearest step."""
        slider: Slider = self.controls[name]
        slider.slide(value)
        self.wants_restart |= slider.restarts

    def is_halted(self) -> bool:
        """Do the ticks wait for a button?"""
        return False

    def open(self) -> None:
        """Once, when the caller's settings are in."""

    def restart(self, screen: Screen) -> None:
        """Go back to the start. The screen is a new one."""

    def changed(self, name: str) -> None:
        """The user has set this control."""

    def tick(self, screen: Screen) -> None:
        """Advance by screen.dt seconds."""

    def next_job(self) -> "Job[None] | None":
        """Long work that is owed before the next picture. The user's further input waits for it."""
        return None

    def update(self) -> None:
        """Before each picture, work out what follows from the controls."""

    def tap(self, x: float, y: float) -> None:
        """The user has let go here, without having dragged anything."""

    def let_go(self) -> None:
        """The user has let go of a handle."""

    def pose(self, screen: Screen) -> None:
        """Go to a moment that is worth a saved picture. It is called on a copy."""


class Lab(Part):
    """A lab needs only `draw`. docs/contributing.md has an example."""

    summary = "A lab."  # for a reader who cannot see it
    hint = ""
    readouts: Sequence[Readout] | None = None  # with None, whatever it shows
    buttons: Sequence[Button] = PLAY, STEP, RESET  # the first two only if it ticks
    parts: Sequence[Part] = ()
    shares: Sequence[str] = ()  # attributes that its view has too
    unlinked: Sequence[str] = ()  # controls that are about the user's own file, which a link leaves out
    upload: Upload | None = None
    ticks_per_second: float = 60
    autoplay = False
    is_game = False  # then it has a Share button
    reads_keys = False  # otherwise the arrow keys move the pointer
    poses = False  # it must not if that would run a student's code, which could change what is theirs
    may_loop = True  # if so, a frame's time and memory are limited
    is_over = False  # then Play starts it again

    def __init__(self, **settings: Any) -> None:
        if settings:
            given = ", ".join(f"{name}={value!r}" for name, value in settings.items())
            raise TypeError(f"settings go to the view, as in View({self.title}(), {given})")

    def __repr__(self) -> str:
        return f"<A lab. To see it, write View({type(self).__name__}())>"

    @property
    def title(self) -> str:
        return type(self).__name__

    @property
    def whole(self) -> tuple[Part, ...]:
        return self, *self.parts

    @property
    def all_controls(self) -> dict[str, Any]:
        return {name: control for part in self.whole for name, control in part.controls.items()}

    def draw(self, screen: Screen) -> None:
        """Draw it as it is now, on a wiped screen."""
        raise NotImplementedError(f"{type(self).__name__} needs a method draw(self, screen)")

    def description(self, screen: Screen) -> str:
        """Of its saved picture."""
        return self.summary

    def grab(self, screen: Screen, x: float, y: float) -> Handle | None:
        """What a press here takes hold of."""
        return screen.handle_at(x, y)

    def receive(self, name: str, file: IO[bytes] | str) -> None:
        """An uploaded file, or in its place why it could not come."""

    def receive_address(self, name: str, address: str) -> None:
        """Of an upload that stays put."""

    def reset(self) -> None:
        """Put the controls back."""
        for control in self.all_controls.values():
            control.set(control.start)

    def set(self, name: str, value: Any) -> None:
        """Set a control as the user would, so that whatever follows it does so."""
        controls = self.all_controls
        (control := controls[name]).set(value)
        if isinstance(control, Choice):
            control.lead(controls)
        for other in controls.values():
            if isinstance(other, Choice):
                other.follow(name, controls)
        for part in self.whole:
            part.changed(name)

    def advance(self, screen: Screen, ticks: int = 1) -> None:
        for _ in range(ticks):
            screen.time += screen.dt
            for part in self.whole:
                part.tick(screen)

    def paint(self, screen: Screen) -> None:
        for part in self.whole:
            part.update()
        screen.wipe()
        self.draw(screen)
