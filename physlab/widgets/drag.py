"""The same throw with and without air, for lesson 05."""

from dataclasses import astuple
from typing import Any

import numpy as np

from ..flight.bodies import BODIES, EARTH, Body, Environment, air_density, altitude_with, drag, drag_factor
from ..flight.trajectory import launch
from ..vectors import as_complex, as_pairs
from .base import palette, scenery
from .base.controls import choice, log_slider, slider
from .base.flight_lab import Curve, FlightLab, Shot
from .base.screen import Screen

_BODY_CONTROLS = ("mass", "diameter", "drag_coefficient")


class DragLab(FlightLab):
    """A ball in air races its twin in a vacuum.

    Controls: body, speed, angle_deg, wind, time_percent, slow_motion, mass, diameter, drag_coefficient,
    altitude, air_density.
    """

    _spoilers = ("Range in air", "Height in air", "Time in air")
    _first = ("body", "speed", "time_percent", "fire", "reset", "Range in air", "Range, vacuum")

    def __init__(self, **settings: Any) -> None:
        ball = BODIES["baseball"]
        super().__init__(
            {
                "body": choice("Body", [*BODIES, "custom"], "baseball"),
                "speed": slider("Speed (m/s)", 50, 5, 150, 1),
                "angle_deg": slider("Angle (°)", 45, 5, 90, 0.5, 1),
                "wind": slider("Wind along +x (m/s)", 0, -20, 20, 0.5, 1),
                "time_percent": slider("Time (% of flight)", 20, 0, 100, 1),
                "mass": log_slider("Mass (kg)", ball.mass, 0.001, 1000),
                "diameter": log_slider("Diameter (m)", ball.diameter, 0.005, 2.5),
                "drag_coefficient": slider("Drag coefficient Cd", ball.drag_coefficient, 0, 2, 0.01, 2),
                "altitude": slider("Altitude (m)", 0, 0, 11_000, 100),
                "air_density": slider("Air density (kg/m³)", EARTH.air_density, 0, 2, 0.001, 3),
            },
            "A cannon fires a ball in air and its twin in a vacuum, with force arrows and graphs of speed and energy.",
            "Drag the knob to aim.",
        )
        self._lay_out(settings, [self._download_button("simulated-throw-in-air")])

    def _follow(self, name: str) -> None:
        body, altitude, density = (self.controls[key] for key in ("body", "altitude", "air_density"))
        if name == "body" and body.value in BODIES:
            for key, value in zip(_BODY_CONTROLS, astuple(BODIES[body.value])[:3], strict=True):
                self.controls[key].value = value
        elif name in _BODY_CONTROLS:
            values = self._values(*_BODY_CONTROLS)
            body.value = next(
                (key for key in BODIES if np.allclose(astuple(BODIES[key])[:3], values)), "custom"
            )
        elif name == "altitude":
            # NASA's fit is 0.1% above the standard air at sea level, and going back there must undo a move.
            density.value = min(round(float(air_density(altitude.value)), 3), EARTH.air_density)
        elif name == "air_density":
            altitude.value = 0 if density.value >= EARTH.air_density else round(altitude_with(density.value))
        super()._follow(name)

    def _fly(self) -> Shot:
        speed, angle, wind, density = self._values("speed", "angle_deg", "wind", "air_density")
        self._body = Body(*self._values(*_BODY_CONTROLS))
        self._air = Environment(air_density=density, wind=(wind, 0))
        self._twin = Shot.of(launch(speed, angle))
        return Shot.of(launch(speed, angle, 0, self._body, self._air))

    def _twin_fits(self) -> bool:
        """Beside its twin's, a light ball's flight would be a speck."""
        return abs(self._shot.path.places).max() > 0.35 * abs(self._twin.path.places).max()

    def _in_view(self) -> list[np.ndarray]:
        if not self._path_is_known():
            return [self._twin.path.places]
        return [self._shot.path.places, *([self._twin.path.places] if self._twin_fits() else [])]

    def _duration(self) -> float:
        return max(self._shot.duration, self._twin.duration if self._twin_fits() else 0)

    def _drag_on(self, velocities: Any) -> Any:
        through_air = as_pairs(np.asarray(velocities)) - self._air.wind
        return as_complex(drag(through_air, drag_factor(self._body, self._air)))

    def _draw_flight(self, screen: Screen) -> None:
        shot, twin, g = self._shot, self._twin, self._air.gravity
        if "wind" not in self._hidden:
            scenery.wind(screen, self._air.wind[0], self._time)
        self._draw_shot(screen, twin, palette.IDEAL, dashed=True)
        position, velocity = self._draw_shot(screen, shot, palette.SUBJECT, ahead="path" not in self._hidden)
        braking = complex(self._drag_on(velocity))
        key = [("in a vacuum", palette.IDEAL), ("in air", palette.SUBJECT)]
        if self._time:
            # One scale for the whole flight, unless drag would then dwarf the weight from start to end.
            most = min(abs(self._drag_on(shot.path.velocities)).max(), 3 * g)
            scale = 75 / max(1.4 * g, most, abs(braking))
            self._draw_arrow(
                screen, position, 75 * velocity / abs(shot.path.velocities).max(), palette.VELOCITY
            )
            self._draw_arrow(screen, position, -1j * scale * g, palette.FORCE, 5)
            self._draw_arrow(screen, position, scale * braking, palette.DRAG)
            key += [("velocity", palette.VELOCITY), ("weight", palette.FORCE), ("drag", palette.DRAG)]
        screen.key += key
        self._read_off(screen, [shot, twin])
        self._draw_graphs(screen)
        screen.readouts = {
            "Range in air": f"{shot.flight.range:z#.5g} m",
            "Range, vacuum": f"{twin.flight.range:z#.5g} m",
            "Height in air": f"{shot.flight.max_height:#.5g} m",
            "Height, vacuum": f"{twin.flight.max_height:#.5g} m",
            "Time in air": f"{shot.duration:#.5g} s",
            "Time, vacuum": f"{twin.duration:#.5g} s",
            "Weight": f"{self._body.mass * g:#.5g} N",
            "Drag force": f"{self._body.mass * abs(braking):#.5g} N",
        }

    def _draw_graphs(self, screen: Screen) -> None:
        speeds, energies = [], []
        for (times, _, velocities), ideal in (self._twin.path, True), (self._shot.path, False):
            energy = (self._twin if ideal else self._shot).path.energies(self._air.gravity)
            colors = (palette.IDEAL, palette.IDEAL) if ideal else (palette.VELOCITY, palette.ENERGY)
            speeds.append(Curve("", times, abs(velocities), colors[0], ideal))
            energies.append(Curve("", times, 100 * energy / energy[0], colors[1], ideal))
        self._graph(screen, "Speed (m/s)", speeds)
        self._graph(screen, "Energy (% of the launch's)", energies)
