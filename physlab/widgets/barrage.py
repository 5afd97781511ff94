"""Scattered launches, and a cache's error against its size, for lesson 06."""

import functools
from typing import Any

import numpy as np

from .._checks import Floats
from ..bodies import BODIES
from ..cache import TrajectoryCache
from ..flight import launch
from . import palette
from .controls import slider
from .figure import SliderFigure, show
from .shot import draw_ground, sample

_BALL = BODIES["baseball"]
_SHOTS = 1000
_SIZES = (2, 3, 4, 6, 8, 12, 16, 24)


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
        speeds, angles = np.append(self._wobbles, [[0], [0]], axis=1) * [[speed_spread], [angle_spread]]
        ranges = launch(30 + speeds, angle + angles, body=_BALL).range
        scattered, aimed = ranges[:-1], ranges[-1]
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


@functools.cache
def _cache(size: int) -> TrajectoryCache:
    return TrajectoryCache((10, 50), (10, 80), body=_BALL, size=size)


@functools.cache
def _true_path(angle_deg: float) -> tuple[Floats, Floats]:
    return sample(launch(37, angle_deg, body=_BALL))


class CacheLab(SliderFigure):
    """A looked-up baseball at 37 m/s against its true path. Controls: size, angle_deg."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "size": slider("Entries per axis", 3, _SIZES[0], _SIZES[-1], 1),
                "angle_deg": slider("Angle (°)", 57, 10, 80, 1),
            },
            "Left: a looked-up path against the true one. Right: the cache's worst error against its memory.",
        )
        arcs = self._panel((70, 50, 450, 275), "x (m)", "y (m)", xlim=(-3, 96), ylim=(-4, 56.5))
        draw_ground(arcs)
        errors = self._panel((625, 52, 255, 273), "memory (kB)", "worst error (% of path)")
        errors.set(xscale="log", yscale="log", xlim=(0.1, 500), ylim=(0.02, 100))
        errors.minorticks_off()
        errors.plot(
            [_cache(n).nbytes / 1000 for n in _SIZES], [100 * _cache(n).error for n in _SIZES], palette.THIRD
        )
        self._truth = self._line(arcs, palette.IDEAL, "--", label="true path")
        self._looked_up = self._line(arcs, palette.SUBJECT, linewidth=2, label="from the cache")
        self._here = self._line(errors, palette.SUBJECT, "o", markersize=9, label="this cache")
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        size, angle = self._values("size", "angle_deg")
        cache, (times, truth) = _cache(round(size)), _true_path(angle)
        looked_up = cache.position(37, angle, times)
        show(self._truth, truth)
        show(self._looked_up, looked_up)
        show(self._here, (cache.nbytes / 1000, 100 * cache.error))
        return {
            "Memory": f"{cache.nbytes / 1000:.1f} kB",
            "Worst error in the table": f"{cache.error:.3%}",
            "Worst error of this shot": f"{np.hypot(*(looked_up - truth).T).max():.2f} m",
        }
