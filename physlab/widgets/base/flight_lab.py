"""The base of the labs in which a cannon is aimed and fired. Points are complex numbers."""

import enum
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np

from ...files import save_table
from ...flight.passes import Path
from ...flight.trajectory import Trajectory
from ...vectors import as_complex, as_pairs
from . import palette, scenery
from .controls import slide, switch
from .files import Download
from .live import LiveCanvas
from .screen import Screen, round_up

_SLOW = 0.2
_AIM_PIXELS = 52, 120  # the aiming arrow's length at no speed, and how much the top speed adds
# To the left, to the right and above, for the cannon and the ball's arrows.
_ROOM_PIXELS = np.array([48, 44, 52])
_TIME_CONTROLS = ("time_percent", "slow_motion", "show_answers")
# The table's columns, each with the starts of the labels of the readouts that it would give away.
_COLUMNS = {
    "t (s)": ("t", "Flight time", "Time in"),
    "x (m)": ("x", "Range"),
    "y (m)": ("y", "Highest", "Height"),
    "vx (m/s)": ("vx",),
    "vy (m/s)": ("vy",),
}


class State(enum.Enum):
    READY = "set up, and not yet fired"
    FLYING = "free to go on"
    HELD = "scrubbed to a moment"
    OVER = "every ball is down"


class Shot(NamedTuple):
    """A flight as far as it goes. It is `sunk` if its ground lies below the picture's y = 0."""

    flight: Trajectory
    path: Path
    sunk: float = 0

    @classmethod
    def of(
        cls, flight: Trajectory, samples: int = 121, until: float | None = None, sunk: float = 0
    ) -> "Shot":
        times = np.linspace(0, 1, samples) ** 2 * (flight.flight_time if until is None else until)
        places, velocities = map(as_complex, flight.state(times))
        return cls(flight, Path(times, places - 1j * sunk, velocities), sunk)

    @property
    def duration(self) -> float:
        return float(self.path.times[-1])

    def state(self, t: float) -> tuple[complex, complex]:
        """Position and velocity, which stay as they were on landing."""
        position, velocity = self.flight.state(min(t, self.duration))
        return complex(*position) - 1j * self.sunk, complex(*velocity)


class Curve(NamedTuple):
    label: str
    times: np.ndarray
    values: np.ndarray
    color: str
    dashed: bool = False


def pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


class FlightLab(LiveCanvas):
    """A lab implements `_fly` and `_draw_flight`. It has sliders for speed and angle_deg, and may have height."""

    _controls_are_the_model = True
    _spoilers: tuple[str, ...] = ()  # readouts that would give a hidden path away
    _depth = 0.0  # metres below y = 0 that the picture must hold
    _shot: Shot
    _box: (
        tuple[Any, float, float] | None
    )  # a stage's size, the left edge of what it frames, and a pixel's metres

    def __init__(
        self, controls: dict[str, w.Widget], summary: str, hint: str, buttons: Iterable[str] = ()
    ) -> None:
        super().__init__(
            controls | {"slow_motion": switch("Slow motion (one fifth)")},
            summary,
            hint=hint,
            arrows_move_pointer=True,
            buttons=["fire", "play", "step", "reset", *buttons],
        )
        self._set_up: dict[str, Any] = {}

    def _fly(self) -> Shot:
        """The shot that the controls describe. Anything else that follows from them is worked out here too."""
        raise NotImplementedError

    def _draw_flight(self, screen: Screen) -> None:
        """Draw on the landscape, under the cannon."""
        raise NotImplementedError

    def _in_view(self) -> list[np.ndarray]:
        """What the picture must hold."""
        return [self._shot.path.places] if self._path_is_known() else []

    def _duration(self) -> float:
        """Until every ball in view is down."""
        return self._shot.duration

    def _measured(self) -> Shot:
        """What the readouts and the table describe."""
        return self._shot

    def _lay_out(
        self, settings: Mapping[str, Any], buttons: Iterable[w.Widget] = (), above: Iterable[w.Widget] = ()
    ) -> None:
        self._hide(settings.get("hide", ()))
        self._stock = {name: control.value for name, control in self.controls.items()}
        if "path" in self._hidden and "time_percent" in self.controls:
            self.controls["time_percent"].value = 0
        super()._lay_out(settings, buttons, above)

    def _download_button(self, name: str) -> w.Widget:
        return Download(lambda: (self._file_name(name), self._table()))

    def _file_name(self, start: str) -> str:
        words, has_a_known_body = [start], self._set_up.get("body", "custom") != "custom"
        for name, value in self._set_up.items():
            if name in self._hidden or (
                has_a_known_body and name in ("mass", "diameter", "drag_coefficient")
            ):
                continue
            if name in ("body", "scene", "speed", "angle_deg") or value != self._stock[name]:
                words.append(
                    value if isinstance(value, str) else f"{name}-{value:g}".replace("--", "-minus-")
                )
        return re.sub(r"[^\w.-]+", "-", "_".join(words)) + ".csv"

    def _table(self) -> str:
        """No more than the screen has told."""
        shot = self._measured()
        times = np.unique(np.linspace(0, self._seen if self._is_secret() else shot.duration, 101))
        values = np.column_stack([times, *shot.flight.state(times)]).T
        hidden = self._hidden - self.controls.keys() - {"table"}
        columns = {
            heading: column
            for (heading, labels), column in zip(_COLUMNS.items(), values, strict=True)
            if not any(label.startswith(labels) for label in hidden)
        }
        return save_table(columns, None) if columns else ""

    def _restart(self) -> None:
        self._set_up, self._box = {}, None
        self._last_shot: Shot | None = None
        self._update()

    def _become(self, state: State, time: float) -> None:
        """The one place where the state changes. `_seen` is the furthest that this shot has been watched."""
        self._time = min(time, self._duration())
        self._seen: float = self._time if state is State.READY else max(self._seen, self._time)
        self._state = State.OVER if state is not State.READY and self._time == self._duration() else state
        self._ended = self._state is State.OVER

    def _follow(self, name: str) -> None:
        if name == "time_percent" and self._set_up:
            self._become(State.HELD, self._scrubbed_time())

    def _update(self) -> None:
        """Fly the shot again, if the controls now describe another."""
        set_up = {
            name: control.value for name, control in self.controls.items() if name not in _TIME_CONTROLS
        }
        if set_up == self._set_up:
            return
        if self._set_up and "path" in self._hidden:
            self._last_shot = self._last_shot if self._is_secret() else self._shot
            self._move_time_slider(0)
        self._set_up, self._shot = set_up, self._fly()
        self._become(State.READY, self._scrubbed_time())

    def _scrubbed_time(self) -> float:
        percent = self.controls["time_percent"].value if "time_percent" in self.controls else 0
        return self._duration() if percent == 100 else self._shot.duration * (percent / 100)

    def _move_time_slider(self, percent: float) -> None:
        if scrubber := self.controls.get("time_percent"):
            with self._quietly():
                slide(scrubber, percent)

    def _path_is_known(self) -> bool:
        return "path" not in self._hidden or self._seen > 0 or self._state is not State.READY

    def _is_secret(self) -> bool:
        """A hidden path keeps its results until it has once been watched to its end."""
        return not self._path_is_known() or (
            "path" in self._hidden and self._seen < self._measured().duration
        )

    def _act(self, action: str) -> None:
        if action in ("fire", "resume", "step"):
            self._become(
                State.FLYING, 0 if action == "fire" or self._time == self._duration() else self._time
            )
        if action in ("fire", "pause"):
            self._show_time()
        super()._act(action)

    def _halted(self) -> bool:
        return super()._halted() or self._state is not State.FLYING

    def _pose(self) -> None:
        # A saved picture shows the ball in flight, but not so far on that it gives a hidden path away.
        scrubber = self.controls.get("time_percent")
        if not self._time or (scrubber and scrubber.value == self._stock["time_percent"]):
            self._become(State.READY, (0.36 if "path" in self._hidden else 0.62) * self._shot.duration)

    def _tick(self) -> None:
        self._update()
        dt = self._screen.dt * (_SLOW if self.controls["slow_motion"].value else 1)
        self._become(State.FLYING, self._time + dt)
        if self._ended or self._ticks % 6 == 0:  # each move of a slider is a message
            self._show_time()

    def _show_time(self) -> None:
        self._move_time_slider(100 * self._time / (self._shot.duration or math.inf))

    def _shown(self, readouts: Mapping[str, str]) -> dict[str, str]:
        secrets = self._spoilers if self._is_secret() else ()
        return {label: "?" if label in secrets else text for label, text in super()._shown(readouts).items()}

    def _drag(self, handle: str, x: float, y: float) -> None:
        if handle == "cannon":
            slide(self.controls["height"], y)
        elif handle == "aim":
            pull = (complex(x, y) - self._muzzle()) / (self._shrink * self._screen.pixel)
            speed, angle = self.controls["speed"], self.controls["angle_deg"]
            middle = (angle.min + angle.max) / 2
            slide(angle, middle + math.remainder(np.angle(pull, deg=True) - middle, 360))
            slide(speed, (abs(pull) - _AIM_PIXELS[0]) / _AIM_PIXELS[1] * speed.max)

    @property
    def _shrink(self) -> float:
        """On a phone, a full-sized cannon and arrows would hide the flight."""
        return min(max(self._screen.pixels[0] / 500, 0.5), 1)

    def _muzzle(self) -> complex:
        return complex(self._shot.path.places[0])

    def _draw(self, screen: Screen) -> None:
        self._update()
        screen.axis_labels = "x (m)", "y (m)"
        self._draw_scenery(screen, *self._framing(screen))
        if self._last_shot:
            screen.line(as_pairs(self._last_shot.path.places), "#77777766")
        self._draw_cannon(screen)
        self._draw_flight(screen)

    def _draw_scenery(self, screen: Screen, left: float, right: float, top: float) -> None:
        scenery.landscape(screen, left, right, top)
        wheel = 13 * self._shrink * screen.pixel
        scenery.cliff(screen, 0, self._muzzle().imag - wheel, 1.2 * wheel)

    def _framing(self, screen: Screen) -> np.ndarray:
        """(left, right, top). The scale holds still for as long as it can, since a moving scale hides the effect."""
        seen = [np.array([self._muzzle(), 0]), *self._in_view()]
        if not self._path_is_known():
            guess = self._muzzle() + self._first_guess() * np.array([0, 1 + 0.3j])
            seen.append(self._last_shot.path.places if self._last_shot else guess)
        points = np.concatenate(seen)
        left, right, top = points.real.min(), points.real.max(), points.imag.max() + self._depth
        margins = self._shrink * _ROOM_PIXELS
        room = np.maximum(np.subtract(screen.pixels, (margins[:2].sum(), margins[2] + 26)), 40)
        pixel = max((right - left) / room[0], top / room[1]) or 0.02
        size, old_left, old_pixel = self._box or (None, 0, 0)
        fits = old_left <= left and right <= old_left + room[0] * old_pixel and top <= room[1] * old_pixel
        if size == screen.pixels and (self._dragged or (fits and pixel > 0.5 * old_pixel)):
            left, pixel = old_left, old_pixel
        else:
            pixel *= 1.12
            if left < 0:  # share out the spare room, so that it can grow either way
                left -= (room[0] * pixel - right + left) * left / (left - right)
            self._box = screen.pixels, left, pixel
        left -= margins[0] * pixel
        return np.array([left, left + screen.pixels[0] * pixel, (screen.pixels[1] - 26) * pixel])

    def _first_guess(self) -> float:
        """How many metres to show before a hidden path is known. It must not give the range away."""
        return 60

    def _draw_cannon(self, screen: Screen) -> None:
        muzzle, pixel = self._muzzle(), self._shrink * screen.pixel
        speed, angle = self.controls["speed"], self.controls["angle_deg"]
        if not self._hidden & {"speed", "angle_deg"}:
            length = _AIM_PIXELS[0] + _AIM_PIXELS[1] * speed.value / speed.max
            pull = length * pixel * np.exp(1j * np.radians(angle.value))
            (left, bottom, right, top), edge = screen.limits, 12 * pixel
            tip = np.clip(pair(muzzle + pull), (left + edge, bottom + edge), (right - edge, top - edge))
            screen.arrow(pair(muzzle), tip - pair(muzzle), palette.VELOCITY + "88", width=7)
            screen.handle("aim", tip, color=palette.VELOCITY)
        scenery.cannon(screen, pair(muzzle), angle.value, 13 * pixel)
        if "height" in self.controls and "height" not in self._hidden:
            screen.handle("cannon", pair(muzzle))
            screen.arrow(
                [pair(muzzle - 32 * pixel)] * 2, [(0, 17 * pixel), (0, -17 * pixel)], palette.INK, width=2
            )

    def _draw_shot(
        self, screen: Screen, shot: Shot, color: str, ahead: bool = True, dashed: bool = False
    ) -> tuple[complex, complex]:
        """The trail so far, with a dot at equal times, and the ball. Returns its position and velocity."""
        times, places, _ = shot.path
        now = shot.duration if self._time == self._duration() else self._time  # one out of view lands too
        position, velocity = shot.state(now)
        if ahead:
            screen.line(as_pairs(places), color if dashed else color + "77", dashed=dashed)
        if not (ahead and dashed):
            screen.line(as_pairs(np.append(places[times < now], position)), color, width=3, dashed=dashed)
        dots = np.arange(0, min(now, shot.duration), self._dot_seconds())[1:200]
        screen.circle(as_pairs(np.interp(dots, times, places)), 4 * self._shrink * screen.pixel, color)
        screen.circle(pair(position), 9 * self._shrink * screen.pixel, color)
        return position, velocity

    def _dot_seconds(self) -> float:
        return round_up(self._shot.duration / 20)

    def _draw_arrow(
        self, screen: Screen, tail: complex, pixels: complex, color: str, width: float = 3
    ) -> None:
        screen.arrow(pair(tail), pair(pixels * self._shrink * screen.pixel), color, width=width)

    def _read_off(self, screen: Screen, shots: Iterable[Shot]) -> None:
        """Where the pointer is on a path, say when and where that is."""
        if not screen.pointer or screen.pressed or self._handle_at(*screen.pointer):
            return
        pixel, pointer = screen.pixel, complex(*screen.pointer)
        passes = [(*shot.path.nearest(pointer), shot) for shot in shots]
        distance, when, shot = min(passes, key=lambda found: found[0], default=(math.inf, 0, self._shot))
        if distance > 16 * pixel or (shot is self._shot and "path" in self._hidden and when > self._seen):
            return
        t = min(round(float(when), 2), shot.duration)
        (left, _, right, _), (place, _) = screen.limits, shot.state(t)
        text = f"t = {t:.2f} s, x = {place.real:z.2f} m, y = {place.imag:z.2f} m"
        half = 0.28 * len(text) * screen.font * pixel
        x, y = min(max(place.real, left + half), right - half), place.imag + 26 * pixel
        screen.circle(pair(place), 7 * pixel, palette.INK, fill=False)
        screen.rect((x - half, y - 12 * pixel), (2 * half, 24 * pixel), "white")
        screen.text((x, y), text)

    def _graph(self, screen: Screen, caption: str, curves: Iterable[Curve]) -> None:
        """Curves against time, drawn as far as the ball has come."""
        curves, known = list(curves), self._path_is_known()
        values = np.concatenate([curve.values for curve in curves]) if known else np.array([1.0])
        low, high = min(values.min(), 0), max(values.max(), 1e-3)
        end = self._duration() if known and self._duration() else 1
        graph = screen.panel(
            caption, (0, 1.05 * low, 1.16 * end, high + 0.12 * (high - low)), ("time (s)", "")
        )
        labels = []
        for label, times, values, color, dashed in curves if known else []:
            now = min(self._time, times[-1])
            here = now, float(np.interp(now, times, values))
            points = np.column_stack([times, values])
            if "path" not in self._hidden:
                graph.line(points, color + "55", dashed=dashed)
            graph.line(np.vstack([points[times < now], here]), color, width=3, dashed=dashed)
            graph.circle(here, 0.016 * end, color)
            if label:
                x, y = here if "path" in self._hidden else points[-1]
                labels.append((y, x, label, color))
        above = low
        for y, x, label, color in sorted(labels):  # each clear of the axis, and of the one below
            above = max(y, above + 0.08 * (high - low))
            graph.text((x + 0.03 * end, above), label, color, align="left")
