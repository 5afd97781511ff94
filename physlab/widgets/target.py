"""A target to hit, with or without air, for lessons 04 and 05."""

import functools
from typing import Any

import numpy as np

from ..flight.bodies import BODIES, Environment
from ..flight.solvers import launch_angles, nearest_pass
from ..flight.trajectory import Trajectory, launch
from .base import palette
from .base.controls import choice, slider, switch
from .base.figure import SliderFigure, show, with_gaps
from .base.shot import draw_ground, sample

_VACUUM = "none (vacuum)"
_HIT = 0.5  # metres


def _fly(speed: float, angle_deg: float, body: str, wind: float) -> Trajectory:
    return launch(speed, angle_deg, 0, BODIES.get(body), Environment(wind=(wind, 0)))


@functools.lru_cache(64)
def _answers(speed: float, target: tuple[float, float], body: str, wind: float) -> tuple[float, ...]:
    return launch_angles(speed, target, 0, BODIES.get(body), Environment(wind=(wind, 0)))


class TargetLab(SliderFigure):
    """Hit a target. Controls: angle_deg, speed, target_x, target_y, show_answers; with a body, body and wind."""

    def __init__(self, **settings: Any) -> None:
        controls = {
            "angle_deg": slider("Angle (°)", 50, 1, 179, 0.5, 1),
            "speed": slider("Speed (m/s)", 20, 5, 40, 0.5, 1),
            "target_x": slider("Target x (m)", 25, -30, 60, 0.5, 1),
            "target_y": slider("Target y (m)", 6, 0, 30, 0.5, 1),
        }
        if "body" in settings:
            controls["body"] = choice("Body", [_VACUUM, *BODIES], "baseball")
            controls["wind"] = slider("Wind along +x (m/s)", 0, -15, 15, 0.5, 1)
        controls["show_answers"] = switch("Show the answers")
        super().__init__(controls, "Your shot, a target, and the edge of what can be reached in a vacuum.")
        self._axes = self._panel((88, 50, 792, 275), "x (m)", "y (m)")
        draw_ground(self._axes)
        self._envelope = self._line(self._axes, palette.IDEAL, "--", linewidth=1.5, label="reach in a vacuum")
        self._solutions = self._line(self._axes, palette.THIRD, ":", label="answers (when shown)")
        self._path = self._line(self._axes, palette.SUBJECT, label="your shot")
        self._target = self._line(self._axes, palette.OTHER, "o", markersize=11, label="target")
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        angle, speed, x, y, reveal = self._values(
            "angle_deg", "speed", "target_x", "target_y", "show_answers"
        )
        body, wind = self._values("body", "wind") if "body" in self.controls else (_VACUUM, 0)
        flight = _fly(speed, angle, body, wind)
        answers = _answers(speed, (x, y), body, wind) if reveal else ()
        paths = [sample(_fly(speed, answer, body, wind))[1] for answer in answers]
        across = np.linspace(-1, 1, 81)
        envelope = speed**2 / 9.81 * np.column_stack([across, (1 - across**2) / 2])
        path, miss = sample(flight)[1], nearest_pass(flight, (x, y))
        show(self._envelope, envelope)
        show(self._solutions, with_gaps(paths))
        show(self._path, path)
        show(self._target, (x, y))
        self._frame(self._axes, [envelope[30:], path, (x, y), *paths], equal=True)
        found = " and ".join(f"{answer:.2f}°" for answer in answers) or "out of reach"
        return {
            "Nearest to the target": f"{miss:.2f} m",
            "Within half a metre?": "Hit!" if miss <= _HIT else "Not yet",
            "Angles that hit": found if reveal else "hidden",
        }
