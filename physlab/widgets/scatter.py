"""Scattered launches, for lesson 06."""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import RectBivariateSpline

from ..flight.bodies import BODIES
from ..flight.trajectory import launch
from .base import palette
from .base.controls import slider
from .base.figure import SliderFigure, show

_BALL = BODIES["baseball"]
_SHOTS = 1000


@functools.cache
def _range_table() -> RectBivariateSpline:
    """Right to the digits shown and far quicker than `launch`, for every shot that the sliders allow."""
    speeds, angles = np.linspace(15, 45, 31), np.linspace(0, 96, 193)
    return RectBivariateSpline(speeds, angles, launch(speeds[:, None], angles, body=_BALL).range, kx=5, ky=5)


def _ranges(speeds: ArrayLike, angles_deg: ArrayLike) -> np.ndarray:
    return _range_table()(speeds, np.maximum(angles_deg, 0), grid=False)


class ScatterLab(SliderFigure):
    """Where 1,000 simulated baseballs land, at 30 m/s. Controls: angle_deg, angle_spread_deg, speed_spread."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "angle_deg": slider("Mean angle (°)", 25, 15, 75, 1),
                "angle_spread_deg": slider("Angle spread (°)", 3, 0, 4, 0.25, 2),
                "speed_spread": slider("Speed spread (m/s)", 0, 0, 3, 0.1, 1),
            },
            "A histogram of where a thousand simulated shots land.",
        )
        self._axes = self._panel((88, 50, 792, 275), "landing point (m)", "shots in each metre")
        self._bars = self._line(
            self._axes, palette.SUBJECT, drawstyle="steps-post", label="1,000 simulated shots"
        )
        self._aimed = self._line(self._axes, palette.IDEAL, "--", linewidth=1.5, label="with no scatter")
        self._wobbles = np.random.default_rng(0).standard_normal((2, _SHOTS))
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        angle, angle_spread, speed_spread = self._values(*self.controls)
        speeds, angles = self._wobbles * [[speed_spread], [angle_spread]]
        scattered, aimed = _ranges(30 + speeds, angle + angles), float(_ranges(30, angle))
        counts, edges = np.histogram(scattered, np.arange(101))
        self._bars.set_data(edges, np.append(counts, 0))
        show(self._aimed, [(aimed, 0), (aimed, 2 * _SHOTS)])
        self._frame(self._axes, [(0, 0), (80, int(counts.max()))])
        return {
            "With no scatter": f"{aimed:.2f} m",
            "Mean": f"{scattered.mean():.2f} m",
            "Spread (standard deviation)": f"{scattered.std():.2f} m",
            "Furthest": f"{scattered.max():.2f} m",
        }
