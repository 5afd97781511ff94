"""A spinning ball and its twin with no spin, for lesson 08."""

import functools
from typing import Any

import numpy as np

from ..flight.bodies import BODIES, EARTH, Body
from ..flight.spin import air_forces
from ..flight.trajectory import Trajectory, launch
from ..games import table_tennis as table
from ..vectors import as_pairs
from .base import palette, scenery
from .base.controls import choice, slider
from .base.flight_lab import FlightLab, Shot, pair
from .base.screen import Screen

_GOLF, _TABLE_TENNIS = "golf drive", "table tennis"
_BALLS = {_GOLF: (BODIES["golf ball"], 0.0), _TABLE_TENNIS: (BODIES["table-tennis ball"], 0.3)}  # and heights
_SHOTS: dict[str, dict[str, float]] = {
    _GOLF: {"speed": 74.7, "angle_deg": 10.9, "spin_rpm": 2686, "slow_motion": False},
    _TABLE_TENNIS: {"speed": 15, "angle_deg": 5, "spin_rpm": 0, "slow_motion": True},
}
_RPM_FOR_ONE_TURN = 2500  # on the screen, in a second. The true rate would be a blur


@functools.lru_cache(1)
def _with_no_spin(speed: float, angle_deg: float, height: float, ball: Body) -> Shot:
    return Shot.of(launch(speed, angle_deg, height, ball), 61)


class SpinLab(FlightLab):
    """Controls: scene, speed, angle_deg, spin_rpm, time_percent, slow_motion."""

    _spoilers = ("Range", "Highest point", "Time in the air", "The shot is")
    _later_readouts = ("The shot is",)

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "scene": choice("Scene", _SHOTS, _GOLF),
                "spin_rpm": slider("Backspin (rpm)", 2686, -9000, 9000, 100),
                "speed": slider("Speed (m/s)", 74.7, 2, 85, 0.5, 1),
                "angle_deg": slider("Angle (°)", 10.9, -20, 60, 0.5, 1),
                "time_percent": slider("Time (% of flight)", 30, 0, 100, 1),
            },
            "A cannon fires a spinning ball and its twin with no spin, with arrows for weight, drag and lift.",
            "Negative backspin is topspin. Drag the knob to aim",
        )
        scene = {"scene": settings["scene"]} if "scene" in settings else {}  # first, since it sets the others
        self._lay_out(scene | settings, [self._download_button("simulated-spin")])

    def _follow(self, name: str) -> None:
        if name == "scene":
            for control, value in _SHOTS[self.controls["scene"].value].items():
                self.controls[control].value = value
            self._restart()
        super()._follow(name)

    def _fly(self) -> Trajectory:
        scene, speed, angle, self._spin = self._values("scene", "speed", "angle_deg", "spin_rpm")
        (self._ball, height), self._at_table = _BALLS[scene], scene == _TABLE_TENNIS
        self._twin = _with_no_spin(speed, angle, height, self._ball)
        return launch(speed, angle, height, self._ball, spin_rpm=self._spin)

    def _duration(self) -> float:
        return table.umpire(self._shot.path)[1] if self._at_table else self._shot.duration

    def _in_view(self) -> list[np.ndarray]:
        whole_table = [np.array([table.FAR_END + 0.4j])] if self._at_table else []
        return [*super()._in_view(), self._twin.path.places, *whole_table]

    def _first_guess(self) -> float:
        return 0 if self._at_table else 270

    def _draw_scenery(self, screen: Screen, left: float, right: float, top: float) -> None:
        if not self._at_table:
            return super()._draw_scenery(screen, left, right, top)
        floor, below = -table.TABLE_HEIGHT, min(table.TABLE_HEIGHT, 0.25 * top)
        screen.background = palette.PAPER
        screen.fill(left, -below, right, top - below + 26 * (right - left) / screen.pixels[0])
        screen.line([(0, floor), pair(self._muzzle())], palette.IRON, width=6)
        for leg in table.NEAR_END + 0.3, table.FAR_END - 0.36:
            screen.rect((leg, floor), (0.06, -floor), palette.IRON)
        screen.rect((table.NEAR_END, -0.05), (table.FAR_END - table.NEAR_END, 0.05), "#1B4F8A")
        screen.line([(table.NET, 0), (table.NET, table.NET_HEIGHT)], palette.INK, width=4)

    def _draw_flight(self, screen: Screen) -> None:
        shot, key = self._shot, []
        if self._spin:
            self._draw_shot(screen, self._twin, palette.IDEAL, dashed=True)
            key = [("no spin", palette.IDEAL)]
        position, velocity = self._draw_shot(screen, shot, palette.SUBJECT, ahead="path" not in self._hidden)
        weight = self._ball.mass * EARTH.gravity
        drag, lift = air_forces(self._ball, self._spin, velocity)
        if self._time:
            scale = 105 / max(1.5 * weight, abs(drag), abs(lift))
            forces = {
                "weight": (-1j * weight, palette.FORCE),
                "drag": (drag, palette.DRAG),
                "lift": (lift, palette.LIFT),
            }
            for name, (force, color) in forces.items():
                self._draw_arrow(screen, position, scale * force, color, 4)
                key.append((name, color))
            self._draw_spinning_ball(screen, position)
        self._draw_key(screen, key)
        self._read_off(screen, [shot, self._twin])
        screen.readouts = {
            "Range": f"{shot.flight.range:z#.5g} m",
            "Range, no spin": f"{self._twin.flight.range:z#.5g} m",
            "Highest point": f"{shot.flight.max_height:#.4g} m",
            "Time in the air": f"{shot.duration:#.4g} s",
            "Weight": f"{weight:#.4g} N",
            "Drag": f"{abs(drag):#.4g} N",
            "Lift": f"{abs(lift):#.4g} N",
        }
        if self._at_table:
            call, end = table.umpire(shot.path)
            screen.readouts["The shot is"] = call
            if self._time >= end and "The shot is" not in self._hidden:
                scenery.banner(screen, call, palette.VELOCITY if call == table.GOOD else palette.INK)

    def _draw_spinning_ball(self, screen: Screen, position: complex) -> None:
        """Half white, so that it is seen to turn, with an arrow round it."""
        radius, slowed = 12 * self._shrink * screen.pixel, 5 if self.controls["slow_motion"].value else 1
        turned = 2 * np.pi * self._spin / _RPM_FOR_ONE_TURN * self._time * slowed
        screen.circle(pair(position), radius, palette.SUBJECT)
        half = np.exp(1j * (turned + np.linspace(0, np.pi, 13)))
        screen.line(as_pairs(position + 0.88 * radius * half), "white", fill=True)
        if self._spin:
            arc = 1.75 * radius * np.exp(1j * np.linspace(-0.9, 0.7, 9) * np.sign(self._spin))
            screen.line(as_pairs(position + arc), palette.SUBJECT)
            screen.arrow(
                pair(position + arc[-1]), pair(0.6j * np.sign(self._spin) * arc[-1]), palette.SUBJECT, width=2
            )
