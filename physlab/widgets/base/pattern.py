"""Firing patterns against the true circle, for lesson 01."""

import numpy as np
from matplotlib.axes import Axes

from . import palette
from .figure import SliderFigure, circle, fixed

ANGLES = np.arange(361.0)
TARGETS = np.stack([np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))], axis=-1)


def percent(share: float) -> str:
    return fixed(100 * share, 4, "+") + "%"


class PatternFigure(SliderFigure):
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
