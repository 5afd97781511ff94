"""A spinning ball and its twin with no spin, for lesson 08."""

import functools
from typing import Any

import numpy as np

from ...flight.bodies import BODIES, EARTH
from ...flight.spin import air_forces
from ...flight.trajectory import launch
from ...rules import table_tennis as table
from ...vectors import as_pairs
from ..view import palette
from ..view.controls import Choice, Readout, Slider
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery
from .parts.camera import Camera
from .parts.cannon import Cannon
from .parts.energy_bars import EnergyBars
from .parts.flight_drawing import FlightDrawing
from .parts.kept_shots import KeptShots
from .parts.playback import BUTTONS, Playback
from .parts.shot import Results, Shot, pair

_GOLF, _TABLE_TENNIS = "golf drive", "table tennis"
_BALLS = {_GOLF: (BODIES["golf ball"], 0.0), _TABLE_TENNIS: (BODIES["table-tennis ball"], 0.3)}  # and heights
_SCENES: dict[str, dict[str, Any]] = {
    _GOLF: {"speed": 74.7, "angle_deg": 10.9, "spin_rpm": 2686, "slow_motion": False},
    _TABLE_TENNIS: {"speed": 15, "angle_deg": 5, "spin_rpm": 0, "slow_motion": True},
}
_RESULTS = Results(("Time in the air",), ("Range", "Range, no spin"), ("Highest point",))
_RPM_FOR_ONE_TURN = 2500  # on the screen, in a second. The true rate would be a blur


@functools.lru_cache(4)
def _shot(scene: str, speed: float, angle_deg: float, spin_rpm: float) -> tuple[Shot, str]:
    """As far as the first thing that it hits, which may be the net or the floor, and the umpire's call."""
    ball, height = _BALLS[scene]
    shot = Shot.of(launch(speed, angle_deg, height, ball, spin_rpm=spin_rpm))
    if scene == _GOLF:
        return shot, ""
    call, end = table.umpire(shot.path)
    if end < shot.duration:
        shot = Shot.of(shot.flight, until=end)
    elif not table.NEAR_END <= shot.range <= table.FAR_END:
        fall = launch(speed, angle_deg, height + table.TABLE_HEIGHT, ball, spin_rpm=spin_rpm)
        shot = Shot.of(fall, sunk=table.TABLE_HEIGHT)
    return shot, call


class SpinLab(Lab):
    """A golf drive or a table-tennis shot, with spin."""

    summary = (
        "A cannon fires a spinning ball and its twin with no spin, with arrows for weight, drag and lift."
    )
    hint = "Negative backspin is topspin. Drag the knob to aim."
    scene = Choice("Scene", _GOLF, list(_SCENES), presets=_SCENES, more=True)
    spin_rpm = Slider("Backspin (rpm)", 2686, -9000, 9000, 100)
    speed = Slider("Speed (m/s)", 74.7, 2, 85, 0.5, more=True)
    angle_deg = Slider("Angle (°)", 10.9, -20, 60, 0.5)
    readouts = (
        Readout("Range", tells=["path"]),
        Readout("Range, no spin"),
        Readout("Highest point", more=True, tells=["path"]),
        Readout("Time in the air", tells=["path"]),
        Readout("The shot is", tells=["path"]),
        *(Readout(force, more=True) for force in ("Weight", "Drag", "Lift")),
    )
    buttons = BUTTONS
    poses = True

    def __init__(self) -> None:
        self.playback = playback = Playback(self, self._fly, "simulated-spin", _RESULTS, time_percent=30)
        self.camera, self.kept, self.bars = (
            Camera(playback, 84),
            KeptShots(self, playback),
            EnergyBars(playback),
        )
        self.cannon, self.drawing = Cannon(self, playback, self.camera), FlightDrawing(playback, self.camera)
        self.parts = playback, self.camera, self.kept, self.bars

    def _fly(self) -> list[Shot]:
        aim = self.scene, self.speed, self.angle_deg
        (self._twin, _), (shot, self._call) = _shot(*aim, 0), _shot(*aim, self.spin_rpm)
        is_its_own_twin = {"Range": ["Range, no spin"], "Range, no spin": ["Range", "path"]}
        self.playback.same_as = {} if self.spin_rpm else is_its_own_twin
        return [shot, self._twin]

    def draw(self, screen: Screen) -> None:
        shot, twins = self.playback.shot, [self._twin] if self.spin_rpm else []
        (ball, _), at_table = _BALLS[self.scene], self.scene == _TABLE_TENNIS
        in_view, floor = (
            [twin.path.places for twin in twins] + self.kept.paths,
            -table.TABLE_HEIGHT * at_table,
        )
        screen.aspect, screen.side = 2.8, 0
        if at_table:
            self.camera.frame(screen, [*in_view, np.array([table.FAR_END + 0.4j])], guess=0, floor=floor)
            _draw_table(screen, shot.muzzle)
        else:
            self.camera.frame(screen, in_view, guess=250)
            scenery.ground(screen)
        self.kept.draw(screen)
        self.cannon.draw(screen)
        for twin in twins:
            self.drawing.twin(screen, twin)
            screen.legend.append(("no spin", palette.IDEAL))
        position, velocity = self.drawing.shot(screen)
        weight, (drag, lift) = ball.mass * EARTH.gravity, air_forces(ball, self.spin_rpm, velocity)
        forces = {"weight": -1j * weight, "drag": drag} | ({"lift": lift} if self.spin_rpm else {})
        longest = max(1.5 * weight, *map(abs, forces.values()))
        self.drawing.arrows(screen, position, {name: force / longest for name, force in forces.items()})
        self._draw_spinning_ball(screen, position)
        self.drawing.read_off(screen, twins + self.kept.shots)
        self.bars.draw(screen, EARTH.gravity, ball.mass, floor)
        screen.readouts = {
            "Range": f"{shot.range:z#.5g} m",
            "Range, no spin": f"{self._twin.range:z#.5g} m",
            "Highest point": f"{shot.highest:#.4g} m",
            "Time in the air": f"{shot.duration:#.4g} s",
            "Weight": f"{weight:#.4g} N",
            "Drag": f"{abs(drag):#.4g} N",
            "Lift": f"{abs(lift):#.4g} N" if self.spin_rpm else "0 N",
        }
        if at_table:
            screen.readouts["The shot is"] = self._call
            if self.playback.time >= shot.duration and screen.shows("The shot is"):
                scenery.banner(
                    screen, self._call, palette.VELOCITY if self._call == table.GOOD else palette.INK
                )

    def _draw_spinning_ball(self, screen: Screen, position: complex) -> None:
        """Half white, so that it is seen to turn, with an arrow round it."""
        radius, slowed = 12 * self.camera.dot, 5 if self.playback.slow_motion else 1
        turned = 2 * np.pi * self.spin_rpm / _RPM_FOR_ONE_TURN * self.playback.time * slowed
        screen.circle(pair(position), radius, palette.SUBJECT)
        half = np.exp(1j * (turned + np.linspace(0, np.pi, 13)))
        screen.line(as_pairs(position + 0.88 * radius * half), "white", fill=True)
        if way := np.sign(self.spin_rpm):
            arc = 1.75 * radius * np.exp(1j * np.linspace(-0.9, 0.7, 9) * way)
            screen.line(as_pairs(position + arc), palette.SUBJECT)
            screen.arrow(pair(position + arc[-1]), pair(0.6j * way * arc[-1]), palette.SUBJECT, width=2)


def _draw_table(screen: Screen, muzzle: complex) -> None:
    floor, far, screen.background = -table.TABLE_HEIGHT, 3000 * screen.pixel, palette.PAPER
    screen.rect((-far, floor), (2 * far, -far), palette.SOIL)
    screen.line([(0, floor), pair(muzzle)], palette.IRON, width=6)
    for leg in table.NEAR_END + 0.3, table.FAR_END - 0.36:
        screen.rect((leg, floor), (0.06, -floor), palette.IRON)
    screen.rect((table.NEAR_END, -0.05), (table.FAR_END - table.NEAR_END, 0.05), "#1B4F8A")
    screen.line([(table.NET, 0), (table.NET, table.NET_HEIGHT)], palette.INK, width=4)
