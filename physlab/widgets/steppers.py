"""The per-frame steppers against the true path, for lesson 05."""

import functools
import math
from typing import Any

import numpy as np

from ..checks import Floats
from ..flight.bodies import BODIES
from ..flight.passes import Path
from ..flight.steppers import step_article_faulty, step_euler, step_rk4, step_semi_implicit
from ..flight.trajectory import Trajectory, launch
from ..vectors import as_pairs
from .base import palette
from .base.controls import choice, slider
from .base.figure import SliderFigure, draw_ground, show

_SPEED, _ANGLE_DEG = 40, 45
_RATES = (1, 2, 3, 5, 8, 15, 30, 60)
_BLOWN_UP = 1e3  # metres, or metres a second: well beyond anything in the true flight
_STEPPERS = {
    "Euler": (step_euler, palette.SUBJECT, "o"),
    "semi-implicit": (step_semi_implicit, palette.OTHER, "s"),
    "RK4": (step_rk4, palette.THIRD, "^"),
    "the article's (faulty)": (step_article_faulty, "black", "x"),
}


@functools.cache
def _truth(body: str) -> Trajectory:
    return launch(_SPEED, _ANGLE_DEG, 0, BODIES[body])


@functools.cache
def _run(stepper: str, body: str, rate: int, to_the_ground: bool) -> tuple[Floats, float]:
    """The stepped path, and its distance from the true one after one second (infinite if it blew up)."""
    step = _STEPPERS[stepper][0]
    position, velocity = np.zeros(2), _truth(body).velocity(0)
    path = [position]
    while len(path) <= rate or (to_the_ground and position[1] >= 0 and len(path) < 20 * rate):
        position, velocity = step(position, velocity, 1 / rate, BODIES[body])
        if max(*abs(position), *abs(velocity)) > _BLOWN_UP:
            break
        path.append(position)
    error = math.dist(path[rate], _truth(body).position(1)) if len(path) > rate else math.inf
    return np.array(path), error


class StepperLab(SliderFigure):
    """Steppers at a chosen frame rate, for a throw at 40 m/s and 45°. Controls: frame_rate, body."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "frame_rate": slider("Frames a second", 3, 1, 60, 1, whole=True),
                "body": choice("Body", ["baseball", "pumpkin", "table-tennis ball"], "baseball"),
            },
            "Left: four steppers against the true path. Right: their error against frame rate, on log axes.",
        )
        self._arcs = self._panel((70, 50, 450, 275), "x (m)", "y (m)")
        draw_ground(self._arcs)
        errors = self._panel((625, 50, 255, 275), "frames a second", "error after 1 s (m)")
        errors.set(xscale="log", yscale="log", xlim=(0.85, 70), ylim=(1e-11, 1e4))
        errors.set_xticks([1, 3, 10, 30, 60], ["1", "3", "10", "30", "60"])
        errors.minorticks_off()
        self._true_path = self._line(self._arcs, palette.IDEAL, "--", label="true path")
        self._lines = [
            (
                self._line(self._arcs, color, marker + "-", linewidth=1.2, markersize=4, label=name),
                self._line(errors, color, linewidth=1.5),
                self._line(errors, color, marker, markersize=8),
            )
            for name, (_, color, marker) in _STEPPERS.items()
        ]
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        rate, body = round(self.controls["frame_rate"].value), self.controls["body"].value
        true_path = as_pairs(Path.of(_truth(body), 81).places)
        show(self._true_path, true_path)
        readouts, in_view = {}, [true_path * 1.15, true_path.max(axis=0) * -0.15]
        for name, (arc, curve, dot) in zip(_STEPPERS, self._lines, strict=True):
            path, error = _run(name, body, rate, True)
            show(arc, path)
            curve.set_data(_RATES, [_run(name, body, other, False)[1] for other in _RATES])
            show(dot, (rate, error))
            readouts[f"Error after 1 s: {name}"] = f"{error:.3g} m" if math.isfinite(error) else "blew up"
        self._frame(self._arcs, in_view, equal=True)
        return readouts
