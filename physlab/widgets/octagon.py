"""The octagon's firing pattern against the true circle, for lesson 01."""

import math
from typing import Any

from ..aiming import aim_octagon, octagon_error
from .base import palette
from .base.controls import slider
from .base.figure import arrow, show
from .base.pattern import ANGLES, TARGETS, PatternFigure, percent


class OctagonLab(PatternFigure):
    """The octagon's firing pattern and speed error. Controls: k, angle_deg."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "k": slider("Constant k", 0.43, 0, 1, 0.001, 3),
                "angle_deg": slider("Aim direction (°)", 125, 0, 360, 0.5, 1),
            },
            "Left: the octagon's firing pattern against the circle. Right: speed error against direction.",
        )
        pattern, errors = self._panels(1.5, "speed error (%)", 15)
        self._error_axes = errors
        self._pattern = self._line(pattern, palette.SUBJECT, label="octagon")
        self._errors = self._line(errors, palette.SUBJECT)
        self._shot = self._line(pattern, palette.VELOCITY, label="your shot")
        self._shot_error = self._line(errors, palette.VELOCITY, "o", markersize=9, clip_on=False)
        self._worst = self._line(errors, palette.OTHER, "D", markersize=7, label="worst error")
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        k, angle = self._values("k", "angle_deg")
        shot = aim_octagon((0, 0), (math.cos(math.radians(angle)), math.sin(math.radians(angle))), 1, k)
        error = float(octagon_error(angle, k))
        worst_angle = max(math.degrees(math.atan(k)), 45, key=lambda at: abs(float(octagon_error(at, k))))
        worst = float(octagon_error(worst_angle, k))
        limit = 15 if abs(worst) < 0.145 else 45
        if limit != self._error_axes.get_ylim()[1]:
            self._error_axes.set_ylim(-limit, limit)
            self._background = None
        show(self._pattern, aim_octagon((0, 0), TARGETS[::45], 1, k))
        self._errors.set_data(ANGLES, 100 * octagon_error(ANGLES, k))
        show(self._shot, arrow((0, 0), shot, 0.12))
        show(self._shot_error, (angle, 100 * error))
        show(self._worst, (worst_angle, 100 * worst))
        return {
            "Your shot's speed error": percent(error),
            "Error on the diagonal": percent(float(octagon_error(45, k))),
            "Worst error": percent(worst),
            "Worst direction": f"{worst_angle:.3f}°",
        }
