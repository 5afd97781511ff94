"""A cache's error against its size, for lesson 06."""

import functools
from typing import Any

import numpy as np

from ..checks import Floats
from ..flight.bodies import BODIES
from ..flight.cache import TrajectoryCache
from ..flight.passes import Path
from ..flight.trajectory import launch
from ..vectors import as_pairs
from .base import palette
from .base.controls import slider
from .base.figure import SliderFigure, draw_ground, show

_BALL = BODIES["baseball"]
_SIZES = (2, 3, 4, 6, 8, 12, 16, 24)


@functools.cache
def _cache(size: int) -> TrajectoryCache:
    return TrajectoryCache((10, 50), (10, 80), body=_BALL, size=size)


@functools.cache
def _true_path(angle_deg: float) -> tuple[Floats, Floats]:
    path = Path.of(launch(37, angle_deg, body=_BALL), 81)
    return path.times, as_pairs(path.places)


class CacheLab(SliderFigure):
    """A looked-up baseball at 37 m/s against its true path. Controls: size, angle_deg."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "size": slider("Entries per axis", 3, _SIZES[0], _SIZES[-1], 1, whole=True),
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
