"""The same throw, or drop, with and without air, for lesson 05."""

import math
from typing import Any

import numpy as np

from ...flight.bodies import BODIES, EARTH, Body, Environment, air_density, altitude_with, drag, drag_factor
from ...flight.passes import Path
from ...flight.trajectory import launch
from ...vectors import as_complex, as_pairs
from ..view import palette
from ..view.controls import CUSTOM, Choice, Readout, Slider
from ..view.drawing import Drawing
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery
from .parts.camera import Camera
from .parts.cannon import Cannon
from .parts.energy_bars import EnergyBars
from .parts.flight_drawing import Curve, FlightDrawing
from .parts.kept_shots import KeptShots
from .parts.playback import BUTTONS, Playback
from .parts.shot import Results, Shot

_RESULTS = Results(("Time in air",), ("Range in air",), ("Height in air",))
_TWINS_RESULTS = Results(("Time, vacuum",), ("Range, vacuum",), ("Height, vacuum",))
_BODIES = {
    name: {"mass": body.mass, "diameter": body.diameter, "drag_coefficient": body.drag_coefficient}
    for name, body in BODIES.items()
}
_DROP = "straight drop"
_SCENES = {
    "throw": {"speed": 50, "angle_deg": 45, "height": 0},
    _DROP: {"speed": 0, "angle_deg": -90, "height": 500, "wind": 0},
}
_BALL = BODIES["baseball"]


class DragLab(Lab):
    """A ball in air races its twin in a vacuum."""

    summary = "A cannon fires a ball in air and its twin in a vacuum, with force arrows and graphs of speed and energy."
    hint = "Drag the knob to aim."
    scene = Choice("Scene", "throw", list(_SCENES), presets=_SCENES, more=True)
    body = Choice("Body", "baseball", [*BODIES, CUSTOM], presets=_BODIES)
    speed = Slider("Speed (m/s)", 50, 0, 150, 1)
    angle_deg = Slider("Angle (°)", 45, -90, 90, 0.5, more=True)
    height = Slider("Launch height (m)", 0, 0, 3000, 10, more=True)
    wind = Slider("Wind along +x (m/s)", 0, -20, 20, 0.5, more=True)
    mass = Slider("Mass (kg)", _BALL.mass, 0.001, 1000, 0.01, log=True, more=True)
    diameter = Slider("Diameter (m)", _BALL.diameter, 0.005, 2.5, 0.01, log=True, more=True)
    drag_coefficient = Slider("Drag coefficient Cd", _BALL.drag_coefficient, 0, 2, 0.01, more=True)
    altitude = Slider("Altitude (m)", 0, 0, 11_000, 100, more=True)
    air_density = Slider("Air density (kg/m³)", EARTH.air_density, 0, 2, 0.001, more=True)
    buttons = BUTTONS
    poses = True

    def __init__(self) -> None:
        self.playback = playback = Playback(
            self, self._fly, "simulated-throw-in-air", _RESULTS, time_percent=20
        )
        self.camera, self.kept, self.bars = (
            Camera(playback),
            KeptShots(self, playback),
            EnergyBars(playback),
        )
        self.cannon, self.drawing = Cannon(self, playback, self.camera), FlightDrawing(playback, self.camera)
        self.parts = playback, self.camera, self.kept, self.bars
        self.readouts = _readouts(is_drop=False)

    def changed(self, name: str) -> None:
        if name == "altitude":
            # NASA's fit is 0.1% above the standard air at sea level, and going back there must undo a move.
            self.air_density = min(round(float(air_density(self.altitude)), 3), EARTH.air_density)
        elif name == "air_density":
            self.altitude = (
                0 if self.air_density >= EARTH.air_density else round(altitude_with(self.air_density))
            )

    def _fly(self) -> list[Shot]:
        body = Body(self.mass, self.diameter, self.drag_coefficient)
        air, aim = (
            Environment(air_density=self.air_density, wind=(self.wind, 0)),
            (self.speed, self.angle_deg),
        )
        self._k, self.readouts = drag_factor(body, air), _readouts(is_drop=self.scene == _DROP)
        shot, self._twin = Shot.of(launch(*aim, self.height, body, air)), Shot.of(launch(*aim, self.height))
        self.playback.same_as = {"Height, vacuum": ["height"] * shot.only_falls, "vy": ["Terminal speed"]}
        # Beside its twin's, a light ball's flight would be a speck.
        self._twin_fits = abs(shot.path.places).max() >= 0.35 * abs(self._twin.path.places).max()
        return [shot, self._twin] if self._twin_fits else [shot]

    def _drag_on(self, velocities: Any) -> Any:
        """For each kilogram."""
        return as_complex(drag(as_pairs(np.asarray(velocities) - self.wind), self._k))

    def draw(self, screen: Screen) -> None:
        shot, twin, g = self.playback.shot, self._twin, EARTH.gravity
        in_view = [twin.path.places] if self._twin_fits or not self.playback.is_begun else []
        self.camera.frame(screen, in_view + self.kept.paths, guess=0)
        screen.aspect, screen.side = (0.5, 0.68) if self.scene == _DROP else (3, 0)
        scenery.ground(screen)
        scenery.wind(screen, self.wind, self.playback.time)
        self.cannon.draw_footing(
            screen, min(path.real.min() for path in [shot.path.places, *self.kept.paths])
        )
        self.kept.draw(screen)
        self.cannon.draw(screen)
        self.drawing.twin(screen, twin)
        position, velocity = self.drawing.shot(screen)
        if self.scene != _DROP:
            screen.legend += [(self._twins_name(screen), palette.IDEAL), ("in air", palette.SUBJECT)]
        braking = complex(self._drag_on(velocity))
        # One scale for the whole flight, unless drag would then dwarf the weight from start to end.
        longest = max(1.4 * g, min(abs(self._drag_on(shot.path.velocities)).max(), 3 * g), abs(braking))
        forces = {"weight": -1j * g / longest, "drag": braking / longest}
        self.drawing.arrows(screen, position, self.drawing.motion(velocity) | forces)
        self.drawing.read_off(screen, [twin, *self.kept.shots], _TWINS_RESULTS)
        terminal = math.sqrt(g / self._k) if self._k else math.inf
        self._draw_graphs(screen, terminal)
        screen.readouts = {
            "Range in air": f"{shot.range:z#.5g} m",
            "Range, vacuum": f"{twin.range:z#.5g} m",
            "Height in air": f"{shot.highest:#.5g} m",
            "Height, vacuum": f"{twin.highest:#.5g} m",
            "Time in air": f"{shot.duration:#.5g} s",
            "Time, vacuum": f"{twin.duration:#.5g} s",
            "Speed now": f"{abs(velocity):#.5g} m/s",
            "Terminal speed": f"{terminal:#.5g} m/s" if self._k else "none",
            "Weight": f"{self.mass * g:#.5g} N",
            "Drag force": f"{self.mass * abs(braking):#.5g} N",
        }

    def _twins_name(self, screen: Screen) -> str:
        left, _, right, top = screen.limits
        is_in_view = left <= self._twin.range <= right and self._twin.highest <= top
        return "in a vacuum" if is_in_view else "in a vacuum (flies out of view)"

    def _draw_graphs(self, screen: Screen, terminal: float) -> None:
        ours, ideal = self.playback.shot.path, self._twin.path
        speeds = (
            Curve("", ideal.times, abs(ideal.velocities), palette.IDEAL, dashed=True),
            Curve("", ours.times, abs(ours.velocities), palette.VELOCITY),
        )
        graph = self.drawing.graph(screen, "Speed (m/s)", speeds, most=1.5 * speeds[1].values.max())
        if self.scene == _DROP:
            self._mark_terminal_speed(screen, graph, terminal)
            graph.legend += [("╌ in a vacuum", palette.IDEAL), ("━ in air", palette.VELOCITY)]
        else:
            energies = (
                Curve("", ideal.times, _percent_of_energy(ideal), palette.IDEAL, dashed=True),
                Curve("", ours.times, _percent_of_energy(ours), palette.ENERGY),
            )
            self.drawing.graph(screen, "Energy (% of the launch's)", energies)
        self.bars.draw(screen, EARTH.gravity, self.mass)

    def _mark_terminal_speed(self, screen: Screen, graph: Drawing, terminal: float) -> None:
        """Only in still air is the speed through the air the speed on the graph."""
        _, _, end, top = graph.limits
        if not self.wind and terminal < top and screen.shows("Terminal speed", "path"):
            graph.line([(0, terminal), (end, terminal)], palette.INK, width=1)
            graph.legend.append(("─ terminal speed", palette.INK))


def _percent_of_energy(path: Path) -> np.ndarray:
    energies = path.energies(EARTH.gravity)
    return 100 * energies / (energies[0] or 1)


def _readouts(is_drop: bool) -> list[Readout]:
    return [
        Readout("Range in air", more=is_drop, tells=["path"]),
        Readout("Range, vacuum", more=is_drop),
        Readout("Height in air", more=True, tells=["path"]),
        Readout("Height, vacuum", more=True),
        Readout("Time in air", more=True, tells=["path"]),
        Readout("Time, vacuum", more=True),
        Readout("Speed now", more=not is_drop, tells=["Terminal speed", *["speed"] * (not is_drop)]),
        Readout("Terminal speed", more=not is_drop, tells=["path"]),
        Readout("Weight", more=True),
        Readout("Drag force", more=True),
    ]
