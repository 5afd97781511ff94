"""A throw in a vacuum, for lesson 04."""

from typing import Any

import numpy as np

from ..flight.bodies import WORLDS, Environment
from ..flight.trajectory import launch
from ..vectors import as_pairs
from .base import palette
from .base.controls import choice, slider
from .base.flight_lab import Curve, FlightLab, Shot, pair
from .base.screen import Screen

_TRAIL_COLORS = ("#B36B00", "#B0508A", "#6A3D9A", "#2A8BC4", "#8C564B", "#6B6B00", "#000000", "#C2185B")
_UNITS = {"speed": "{:g} m/s", "angle_deg": "{:g}°", "height": "from {:g} m", "gravity": "g = {:g}"}


class ThrowLab(FlightLab):
    """A parabola to fire or scrub. Controls: speed, angle_deg, height, world, gravity, time_percent, slow_motion."""

    _spoilers = ("Flight time", "Range", "Highest point")
    _first = ("speed", "angle_deg", "time_percent", "fire", "keep", "reset", *_spoilers)

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "speed": slider("Speed (m/s)", 20, 1, 50, 0.5, 1),
                "angle_deg": slider("Angle (°)", 45, -90, 90, 0.5, 1),
                "height": slider("Launch height (m)", 0, 0, 50, 0.5, 1),
                "time_percent": slider("Time (% of flight)", 25, 0, 100, 1),
                "world": choice("World", [*WORLDS, "custom"], "Earth"),
                "gravity": slider("Gravity (m/s²)", 9.81, 1, 25, 0.01, 2),
            },
            "A cannon and the arc of its ball in a vacuum, with graphs of position and velocity against time.",
            "Drag the knob or the cannon.",
            ["keep", "clear"],
        )
        self._lay_out(settings, [self._download_button("simulated-throw")])

    def _restart(self) -> None:
        self._kept: list[tuple[Shot, dict[str, Any], str]] = []
        super()._restart()

    def _act(self, action: str) -> None:
        if (
            action == "keep"
            and self._path_is_known()
            and all(shot is not self._shot for shot, _, _ in self._kept)
        ):
            self._kept = self._kept[1 - len(_TRAIL_COLORS) :]
            color = next(c for c in _TRAIL_COLORS if all(c != used for _, _, used in self._kept))
            self._kept.append((self._shot, self._set_up, color))
        elif action == "clear":
            self._kept, self._last_shot = [], None
        super()._act(action)

    def _follow(self, name: str) -> None:
        world, gravity = self.controls["world"], self.controls["gravity"]
        if name == "world" and world.value in WORLDS:
            gravity.value = WORLDS[world.value].gravity
        elif name == "gravity":
            matches = (known for known in WORLDS if abs(WORLDS[known].gravity - gravity.value) < 1e-9)
            world.value = next(matches, "custom")
        super()._follow(name)

    def _fly(self) -> Shot:
        speed, angle, height, g = self._values("speed", "angle_deg", "height", "gravity")
        return Shot.of(launch(speed, angle, height, environment=Environment(gravity=g)))

    def _in_view(self) -> list[np.ndarray]:
        return [*super()._in_view(), *(shot.path.places for shot, _, _ in self._kept)]

    def _draw_flight(self, screen: Screen) -> None:
        shot, (times, places, velocities) = self._shot, self._shot.path
        for kept, _, color in self._kept:
            screen.line(as_pairs(kept.path.places), color)
        position, velocity = self._draw_shot(screen, shot, palette.SUBJECT, ahead="path" not in self._hidden)
        if self._time:
            arrow = 80 * velocity / abs(velocities).max()  # one scale through a flight
            self._draw_arrow(screen, position, -44j, palette.FORCE, 5)
            for part in arrow.real, 1j * arrow.imag:
                self._draw_arrow(screen, position, part, palette.VELOCITY, 1.5)
            self._draw_arrow(screen, position, arrow, palette.VELOCITY)
            dots = f"a dot every {self._dot_seconds():g} s"
            screen.key = [("velocity", palette.VELOCITY), ("weight", palette.FORCE), (dots, palette.SUBJECT)]
        self._label_trails(screen)
        self._read_off(screen, [shot, *(kept for kept, _, _ in self._kept)])
        for caption, names, values, color in [
            ("Position (m)", ("x", "y"), places, palette.SUBJECT),
            ("Velocity (m/s)", ("vx", "vy"), velocities, palette.VELOCITY),
        ]:
            across, up = (
                Curve(names[0], times, values.real, color, dashed=True),
                Curve(names[1], times, values.imag, color),
            )
            self._graph(screen, caption, [across, up])
        screen.readouts = {
            "t": f"{self._time:z.3f} s",
            "x": f"{position.real:z.3f} m",
            "y": f"{position.imag:z.3f} m",
            "vx": f"{velocity.real:z.3f} m/s",
            "vy": f"{velocity.imag:z.3f} m/s",
            "Flight time": f"{shot.duration:.3f} s",
            "Range": f"{shot.flight.range:z.3f} m",
            "Highest point": f"{shot.flight.max_height:.3f} m",
        }

    def _label_trails(self, screen: Screen) -> None:
        """A numbered list of their settings, in the corner that a falling ball leaves clear."""
        (_, _, right, top), line = screen.limits, 1.25 * screen.font * screen.pixel
        set_ups = [self._set_up, *(set_up for _, set_up, _ in self._kept)]
        named = [
            name
            for name in _UNITS
            if name not in self._hidden
            and (name in ("speed", "angle_deg") or len({s[name] for s in set_ups}) > 1)
        ]
        for n, (shot, set_up, color) in enumerate(self._kept, 1):
            label = ", ".join(_UNITS[name].format(set_up[name]) for name in named)
            screen.text(
                (right - 8 * screen.pixel, top - (n + 1) * line), f"{n}: {label}", color, align="right"
            )
            screen.text(pair(shot.path.places[-1] - 0.9j * line), n, color)
