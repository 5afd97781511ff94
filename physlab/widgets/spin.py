"""A spinning ball and its twin with no spin, for lesson 08."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..flight.bodies import BODIES, EARTH
from ..flight.spin import air_forces
from ..flight.trajectory import launch
from ..rules import table_tennis as table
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


@functools.lru_cache(4)
def _shots(scene: str, speed: float, angle_deg: float, spin_rpm: float) -> tuple[Shot, Shot, str]:
    """The shot as it is measured and as it is seen, and the umpire's call. One that is long falls to the floor."""
    ball, height = _BALLS[scene]
    shot = Shot.of(launch(speed, angle_deg, height, ball, spin_rpm=spin_rpm))
    if scene == _GOLF:
        return shot, shot, ""
    call, end = table.umpire(shot.path)
    if end < shot.duration:
        shot = Shot.of(shot.flight, until=end)
    elif not table.NEAR_END <= shot.flight.range <= table.FAR_END:
        fall = launch(speed, angle_deg, height + table.TABLE_HEIGHT, ball, spin_rpm=spin_rpm)
        return shot, Shot.of(fall, sunk=table.TABLE_HEIGHT), call
    return shot, shot, call


class SpinLab(FlightLab):
    """Controls: scene, speed, angle_deg, spin_rpm, time_percent, slow_motion."""

    _spoilers = ("Range", "Highest point", "Time in the air", "The shot is")
    _first = (
        *("spin_rpm", "angle_deg", "time_percent", "fire", "reset"),
        *("Range", "Range, no spin", "Time in the air", "The shot is"),
    )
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
            "Negative backspin is topspin. Drag the knob to aim.",
        )
        scene = {"scene": settings["scene"]} if "scene" in settings else {}  # first, since it sets the others
        self._lay_out(scene | settings, [self._download_button("simulated-spin")])

    def _follow(self, name: str) -> None:
        if name == "scene":
            for control, value in _SHOTS[self.controls["scene"].value].items():
                self.controls[control].value = value
            self._restart()
        super()._follow(name)

    def _fly(self) -> Shot:
        *set_up, self._spin = self._values("scene", "speed", "angle_deg", "spin_rpm")
        self._ball, self._at_table = _BALLS[set_up[0]][0], set_up[0] == _TABLE_TENNIS
        self._depth = table.TABLE_HEIGHT if self._at_table else 0
        self._measured_twin, self._twin, _ = _shots(*set_up, 0)
        self._measured_shot, shot, self._call = _shots(*set_up, self._spin)
        return shot

    def _measured(self) -> Shot:
        return self._measured_shot

    def _duration(self) -> float:
        return max(self._shot.duration, self._twin.duration)

    def _shown(self, readouts: Mapping[str, str]) -> dict[str, str]:
        shown = super()._shown(readouts)
        if not self._spin and shown.get("Range", "?") == "?" and "Range, no spin" in shown:
            shown["Range, no spin"] = "?"  # it is the same
        return shown

    def _in_view(self) -> list[np.ndarray]:
        whole_table = [np.array([table.FAR_END + 0.4j])] if self._at_table else []
        twin = [self._twin.path.places] if self._spin else []
        return [*super()._in_view(), *twin, *whole_table]

    def _first_guess(self) -> float:
        return 0 if self._at_table else 270

    def _draw_scenery(self, screen: Screen, left: float, right: float, top: float) -> None:
        if not self._at_table:
            return super()._draw_scenery(screen, left, right, top)
        floor, pixel = -table.TABLE_HEIGHT, (right - left) / screen.pixels[0]
        screen.background = palette.PAPER
        screen.fill(left, floor - 26 * pixel, right, floor + top)
        screen.rect((left - 99 * pixel, floor), (right - left + 198 * pixel, -99 * pixel), palette.SOIL)
        screen.line([(0, floor), pair(self._muzzle())], palette.IRON, width=6)
        for leg in table.NEAR_END + 0.3, table.FAR_END - 0.36:
            screen.rect((leg, floor), (0.06, -floor), palette.IRON)
        screen.rect((table.NEAR_END, -0.05), (table.FAR_END - table.NEAR_END, 0.05), "#1B4F8A")
        screen.line([(table.NET, 0), (table.NET, table.NET_HEIGHT)], palette.INK, width=4)

    def _draw_flight(self, screen: Screen) -> None:
        shot, measured, key = self._shot, self._measured_shot, []
        if self._spin:
            self._draw_shot(screen, self._twin, palette.IDEAL, dashed=True)
            key = [("no spin", palette.IDEAL)]
        position, velocity = self._draw_shot(screen, shot, palette.SUBJECT, ahead="path" not in self._hidden)
        weight = self._ball.mass * EARTH.gravity
        drag, lift = air_forces(self._ball, self._spin, velocity)
        lift = lift if self._spin else 0j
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
        screen.key = key
        self._read_off(screen, [shot, self._twin] if self._spin else [shot])
        screen.readouts = {
            "Range": f"{measured.path.places[-1].real:z#.5g} m",
            "Range, no spin": f"{self._measured_twin.path.places[-1].real:z#.5g} m",
            "Highest point": f"{measured.state(float(measured.flight.apex_time))[0].imag:#.4g} m",
            "Time in the air": f"{measured.duration:#.4g} s",
            "Weight": f"{weight:#.4g} N",
            "Drag": f"{abs(drag):#.4g} N",
            "Lift": f"{abs(lift):#.4g} N" if lift else "0 N",
        }
        if self._at_table:
            if shot.sunk and not self._is_secret():  # Range is taken at the table's height
                screen.line(
                    [(table.FAR_END, 0), pair(measured.path.places[-1])], palette.IDEAL, width=1, dashed=True
                )
                screen.dots(pair(measured.path.places[-1]), palette.INK, 4)
            call = screen.readouts["The shot is"] = self._call
            if self._time >= measured.duration and "The shot is" not in self._hidden:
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
