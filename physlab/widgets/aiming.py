"""Firing patterns against the true circle, for lesson 01."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._checks import Floats
from ..aiming import aim_corrected, aim_octagon, octagon_error
from . import palette
from .controls import slider, switch
from .figure import SliderFigure, arrow, circle, fixed, show

_ANGLES = np.arange(361.0)
_TARGETS = np.stack([np.cos(np.radians(_ANGLES)), np.sin(np.radians(_ANGLES))], axis=-1)


def _percent(share: float) -> str:
    return fixed(100 * share, 4, "+") + "%"


class _PatternFigure(SliderFigure):
    def _panels(self, reach: float, error_label: str, error_limit: float) -> tuple[Axes, Axes]:
        limits = (-reach, reach)
        pattern = self._panel(
            (75, 50, 275, 275), "vx / wanted speed", "vy / wanted speed", xlim=limits, ylim=limits
        )
        pattern.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        pattern.plot(*circle((0, 0), 1).T, "--", color=palette.IDEAL, label="exact")
        errors = self._panel((450, 50, 430, 275), "aim direction (°)", error_label, xlim=(0, 360))
        errors.set(xticks=range(0, 361, 45), ylim=(-error_limit, error_limit))
        errors.axhline(0, linestyle="--", color=palette.IDEAL)
        return pattern, errors


class OctagonLab(_PatternFigure):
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
        show(self._pattern, aim_octagon((0, 0), _TARGETS[::45], 1, k))
        self._errors.set_data(_ANGLES, 100 * octagon_error(_ANGLES, k))
        show(self._shot, arrow((0, 0), shot, 0.12))
        show(self._shot_error, (angle, 100 * error))
        show(self._worst, (worst_angle, 100 * worst))
        return {
            "Your shot's speed error": _percent(error),
            "Error on the diagonal": _percent(float(octagon_error(45, k))),
            "Worst error": _percent(worst),
            "Worst direction": f"{worst_angle:.3f}°",
        }


class AlphaBetaLab(_PatternFigure):
    """Length taken as alpha·max + beta·min. Controls: alpha, beta, follow_up."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "alpha": slider("α, for the longer side", 1, 0.85, 1.1, 0.001, 3),
                "beta": slider("β, for the shorter side", 0.43, 0.25, 0.55, 0.001, 3),
                "follow_up": switch("Show the 2011 follow-up formula"),
            },
            "Left: the firing pattern for α·max + β·min. Right: the error of that length against direction.",
        )
        pattern, errors = self._panels(1.4, "length error (%)", 25)
        self._pattern = self._line(pattern, palette.SUBJECT, label="α·max + β·min")
        self._errors = self._line(errors, palette.SUBJECT)
        self._rival_pattern = self._line(pattern, palette.OTHER, ":", label="2011 follow-up (when shown)")
        self._rival_errors = self._line(errors, palette.OTHER, ":")
        rival = aim_corrected((0, 0), _TARGETS, 1)
        show(self._rival_pattern, rival)
        self._rival_errors.set_data(_ANGLES, 100 * _length_error(rival))
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        alpha, beta, follow_up = self._values("alpha", "beta", "follow_up")
        # Dividing by α·max + β·min is the octagon with k = β/α, fired at 1/α of the speed.
        pattern = aim_octagon((0, 0), _TARGETS, 1 / alpha, beta / alpha)
        extremes = _length_error(
            aim_octagon((0, 0), [(1, 0), (alpha, beta), (1, 1)], 1 / alpha, beta / alpha)
        )
        show(self._pattern, pattern[::45])
        self._errors.set_data(_ANGLES, 100 * _length_error(pattern))
        self._rival_pattern.set_visible(follow_up)
        self._rival_errors.set_visible(follow_up)
        return {
            "Length error along an axis": _percent(extremes[0]),
            "At its peak": _percent(extremes[1]),
            "On the diagonal": _percent(extremes[2]),
            "Worst length error": _percent(max(extremes, key=abs)),
        }


def _length_error(unit_shots: Floats) -> Floats:
    return 1 / np.hypot(*unit_shots.T) - 1
