"""The shot that a lab's controls describe, and how far it has flown."""

import enum
import math
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from ...view.controls import PLAY, RESET, STEP, Button, Choice, Slider, Switch
from ...view.lab import Lab, Part
from ...view.screen import Screen
from ...view.tables import Column, Table
from .shot import Results, Shot

FIRE = Button("Fire", "fire", "f", clock="play")
KEEP = Button("Keep this trail", "keep", "k", more=True)
MORE_BUTTONS = (
    PLAY._replace(more=True),
    STEP._replace(more=True),
    Button("Clear trails", "clear", "c", more=True),
    Button("Bring trails back", "bring_back", "u", more=True),
    Button("Download CSV", "download", more=True),
)
BUTTONS = FIRE, RESET, KEEP, *MORE_BUTTONS
_SLOW = 0.2


class State(enum.Enum):
    READY = "set up, and not yet fired"
    FLYING = "free to go on"
    HELD = "scrubbed to a moment"
    OVER = "every ball is down"


class Playback(Part):
    """A hidden path keeps its results until it has once been watched to its end."""

    time_percent = Slider("Time (% of flight)", 0, 0, 100, 1)
    slow_motion = Switch("Slow motion (one fifth)", more=True)
    shot: Shot

    def __init__(
        self,
        lab: Lab,
        fly: Callable[[], Sequence[Shot]],
        name: str,
        results: Results,
        time_percent: float = 0,
        ignoring: Collection[str] = (),
    ) -> None:
        """`fly` gives the shot, and any others that must land too. The lab's controls set it up, `ignoring` some."""
        self._lab, self._fly, self._name, self.results = lab, fly, name, results
        self._setting_up = [control for control in lab.controls if control not in ignoring]
        self._stock = {control: lab.controls[control].value for control in self._setting_up}
        self._opening_percent = self.time_percent = time_percent
        self._has_started = False
        self.same_as: dict[str, list[str]] = {}  # what `fly` knows of numbers that equal each other

    def restart(self, screen: Screen) -> None:
        self._screen, self._is_hidden = screen, not screen.shows("path")
        if self._is_hidden and not self._has_started:
            self.time_percent = self.controls["time_percent"].start = 0
        self._has_started = True
        self.set_up: dict[str, Any] = {}
        self.last_shot: Shot | None = None  # before this one, if that is all there is to go by
        self.state, self.notice = State.READY, ""

    def update(self) -> None:
        """Fly the shot again, if the controls now describe another."""
        set_up = {name: self._lab.controls[name].value for name in self._setting_up}
        if set_up == self.set_up:
            return
        if self.set_up and self._is_hidden:
            self.last_shot, self.time_percent = self.last_shot if self.is_secret else self.shot, 0
        self.shot, *others = self._fly()
        self.set_up, self.duration = set_up, max(shot.duration for shot in (self.shot, *others))
        self._screen.hidden.same_as = self._same_numbers()
        self._become(State.READY, self._scrubbed_time())

    def _same_numbers(self) -> dict[str, Sequence[str]]:
        """Where this shot would print one of its settings."""
        height, velocity = self.shot.muzzle.imag, complex(self.shot.path.velocities[0])
        same = {
            "y": ["height"] * bool(height),
            "vx": ["speed"] * (not velocity.imag),
            "vy": ["speed"] * (not velocity.real),
        }
        same |= dict.fromkeys(self.results.height, ["height"] * self.shot.only_falls)
        return {name: [*same.get(name, ()), *self.same_as.get(name, ())] for name in same | self.same_as}

    def changed(self, name: str) -> None:
        if name == "time_percent":
            percent = self.time_percent
            self.update()
            self.time_percent = percent
            self._become(State.HELD, self._scrubbed_time())

    def fire(self) -> None:
        self.update()
        self._fly_to(0)

    def resume(self) -> None:
        self.update()
        self._fly_to(0 if self.time == self.duration else self.time)

    def tick(self, screen: Screen) -> None:
        self.update()
        self._fly_to(self.time + screen.dt * (_SLOW if self.slow_motion else 1))

    def is_halted(self) -> bool:
        return self.state is not State.FLYING

    def pose(self, screen: Screen) -> None:
        # In flight, but not so far on that it gives a hidden path away.
        self._screen = screen
        is_as_it_opens = not self.time or self.time_percent == self._opening_percent
        share = 0.36 if self._is_hidden else 0.62
        self._become(State.READY, share * self.shot.duration if is_as_it_opens else self.time)

    def clear(self) -> None:
        self.last_shot = None

    @property
    def is_begun(self) -> bool:
        """Has any of the path been shown?"""
        return not self._is_hidden or self.seen > 0 or self.state is not State.READY

    @property
    def is_secret(self) -> bool:
        return self._is_hidden and not (self.is_begun and self.seen >= self.shot.duration)

    def _fly_to(self, time: float) -> None:
        self._become(State.FLYING, time)
        self.slide("time_percent", 100 * self.time / (self.shot.duration or math.inf))

    def _become(self, state: State, time: float) -> None:
        """The one place where the state changes. `seen` is the furthest that this shot has been watched."""
        self.time: float = min(time, self.duration)
        self.seen: float = self.time if state is State.READY else max(self.seen, self.time)
        self.state = State.OVER if state is not State.READY and self.time == self.duration else state
        self._screen.hidden.revealed, self.notice = set() if self.is_secret else {"path"}, ""

    def _scrubbed_time(self) -> float:
        return self.duration if self.time_percent == 100 else self.shot.duration * (self.time_percent / 100)

    def download(self) -> Table | None:
        """No more than the screen has told."""
        self.update()
        if self.is_secret and not self.seen:
            self.notice = "Fire first. Until then, the table would give the path away."
            return None
        times = np.unique(np.linspace(0, self.seen if self.is_secret else self.shot.duration, 101))
        (x, y), (vx, vy) = (rows.T for rows in self.shot.flight.state(times))
        columns = [
            Column("t (s)", times, tells=("t", *self.results.time)),
            Column("x (m)", x, tells=("x", *self.results.range)),
            Column("y (m)", y - self.shot.sunk, tells=("y", *self.results.height)),
            Column("vx (m/s)", vx, tells=["vx"]),
            Column("vy (m/s)", vy, tells=["vy"]),
        ]
        return Table("", columns, self._file_name())

    def _file_name(self) -> str:
        choices = [control for control in self._lab.controls.values() if isinstance(control, Choice)]
        implied, words = {name for choice in choices for name in choice.implies(choice.value)}, [self._name]
        for name, value in self.set_up.items():
            is_telling = name in ("body", "speed", "angle_deg") or value != self._stock[name]
            if is_telling and name not in implied and self._screen.shows(name):
                words.append(
                    value if isinstance(value, str) else f"{name}-{value:g}".replace("--", "-minus-")
                )
        return re.sub(r"[^\w.-]+", "-", "_".join(words)) + ".csv"
