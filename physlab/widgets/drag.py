"""The same throw with and without air, for lesson 05."""

import math
from dataclasses import astuple
from typing import Any

import numpy as np

from ..flight.bodies import BODIES, EARTH, Body, Environment, air_density, altitude_with, drag, drag_factor
from ..flight.trajectory import Trajectory, launch
from .base import palette
from .base.controls import choice, log_slider, slider
from .base.figure import SliderFigure, arrow, show
from .base.files import download_button
from .base.shot import draw_ground, sample_times

_BODY_CONTROLS = ("mass", "diameter", "drag_coefficient")
_TOP_ALTITUDE = 11_000


class DragLab(SliderFigure):
    """Drag against vacuum.

    Controls: body, speed, angle_deg, wind, time_percent, mass, diameter, drag_coefficient,
    altitude, air_density.
    """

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
                "altitude": slider("Altitude (m)", 0, 0, _TOP_ALTITUDE, 100),
                "air_density": slider("Air density (kg/m³)", EARTH.air_density, 0, 2, 0.001, 3),
            },
            "Left: a throw in air and in a vacuum, with force arrows. Right: speed and energy over time.",
        )
        self._arcs = self._panel((88, 50, 467, 275), "x (m)", "y (m)")
        self._speeds = self._panel((650, 205, 235, 120), "", "speed (m/s)")
        self._energies = self._panel((650, 50, 235, 120), "time (s)", "energy (%)")
        draw_ground(self._arcs)
        panels = self._arcs, self._speeds, self._energies
        colors = palette.SUBJECT, palette.VELOCITY, palette.ENERGY
        self._vacuum = [self._line(axes, palette.IDEAL, "--", linewidth=2) for axes in panels]
        self._air = [self._line(axes, color) for axes, color in zip(panels, colors, strict=True)]
        self._vacuum[0].set_label("in a vacuum")
        self._air[0].set_label("in air")
        self._weight = self._line(self._arcs, palette.FORCE, linewidth=1.3, label="weight")
        self._drag = self._line(self._arcs, palette.FORCE, linewidth=3.5, label="drag force")
        self._now = [
            self._line(axes, color, "o", markersize=8, clip_on=False)
            for axes, color in zip(panels, colors, strict=True)
        ]
        self._legend()
        self._flight: Trajectory
        table = download_button("simulated-throw-in-air.csv", lambda: self._flight.to_csv())
        self._lay_out(settings, [table], more=[*_BODY_CONTROLS, "altitude", "air_density"])

    def _follow(self, name: str) -> None:
        body, altitude, density = (self.controls[key] for key in ("body", "altitude", "air_density"))
        if name == "body" and body.value in BODIES:
            for key, value in zip(_BODY_CONTROLS, astuple(BODIES[body.value]), strict=True):
                self.controls[key].value = value
        elif name in _BODY_CONTROLS:
            values = self._values(*_BODY_CONTROLS)
            body.value = next((key for key in BODIES if np.allclose(astuple(BODIES[key]), values)), "custom")
        elif name == "altitude":
            density.value = round(float(air_density(altitude.value)), 3)  # the slider has no finer step
        elif name == "air_density" and abs(density.value - air_density(altitude.value)) > 0.00051:
            altitude.value = round(altitude_with(density.value))

    def _draw(self) -> dict[str, str]:
        speed, angle, wind, density = self._values("speed", "angle_deg", "wind", "air_density")
        body, environment = (
            Body(*self._values(*_BODY_CONTROLS)),
            Environment(air_density=density, wind=(wind, 0)),
        )
        g, k = environment.gravity, drag_factor(body, environment)
        in_air, in_vacuum = launch(speed, angle, 0, body, environment), launch(speed, angle)
        self._flight = in_air

        def curves(t: Any, position: Any, velocity: Any) -> list[np.ndarray]:
            speeds = np.hypot(*velocity.T)
            energy = 100 * (speeds**2 + 2 * g * position[..., 1]) / speed**2
            return [position, np.stack([t, speeds], axis=-1), np.stack([t, energy], axis=-1)]

        drawn = []
        for flight, lines in (in_air, self._air), (in_vacuum, self._vacuum):
            times = sample_times(flight)
            drawn.append(curves(times, *flight.state(times)))
            for line, points in zip(lines, drawn[-1], strict=True):
                show(line, points)
        t = in_air.flight_time * (self.controls["time_percent"].value / 100)
        position, velocity = in_air.state(t)
        for line, points in zip(self._now, curves(t, position, velocity), strict=True):
            show(line, points)

        arcs, speeds, energies = (np.vstack(pair) for pair in zip(*drawn, strict=True))
        longest_arrow = 0.2 * max(np.ptp(arcs, axis=0) * (1, 1.5))
        reach = 0.75 * longest_arrow
        self._frame(self._arcs, [arcs, drawn[0][0] - reach, drawn[0][0] + reach], equal=True)
        self._frame(self._speeds, [(0, 0), speeds])
        self._frame(self._energies, [(0, 0), energies])
        braking = drag(velocity - environment.wind, k)
        # One scale for the whole flight, unless drag would then dwarf the weight from start to end.
        launch_drag = math.hypot(*drag(in_vacuum.velocity(0) - environment.wind, k))
        scale = longest_arrow / max(1.4 * g, min(launch_drag, 3 * g), math.hypot(*braking))
        head = longest_arrow / 6
        show(self._weight, arrow(position, (0, -scale * g), head))
        show(self._drag, arrow(position, scale * braking, head))
        return {
            "Range in air": f"{in_air.range:z#.5g} m",
            "Range, vacuum": f"{in_vacuum.range:z#.5g} m",
            "Height in air": f"{in_air.max_height:#.5g} m",
            "Height, vacuum": f"{in_vacuum.max_height:#.5g} m",
            "Time in air": f"{in_air.flight_time:#.5g} s",
            "Time, vacuum": f"{in_vacuum.flight_time:#.5g} s",
            "Weight": f"{body.mass * g:#.5g} N",
            "Drag force": f"{body.mass * math.hypot(*braking):#.5g} N",
        }
