"""A cache's error against its size, for lesson 06."""

import functools

import numpy as np

from ...checks import Floats
from ...flight.bodies import BODIES
from ...flight.cache import TrajectoryCache
from ...flight.passes import Path
from ...flight.trajectory import launch
from ...vectors import as_pairs
from ..view import palette
from ..view.controls import Readout, Slider
from ..view.drawing import log_ticks
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery

_BALL = BODIES["baseball"]
_SIZES = (2, 3, 4, 6, 8, 12, 16, 24)


@functools.cache
def _cache(size: int) -> TrajectoryCache:
    return TrajectoryCache((10, 50), (10, 80), body=_BALL, size=size)


@functools.cache
def _true_path(angle_deg: float) -> tuple[Floats, Floats]:
    path = Path.of(launch(37, angle_deg, body=_BALL), 81)
    return path.times, as_pairs(path.places)


class CacheLab(Lab):
    """A looked-up baseball at 37 m/s against its true path."""

    summary = (
        "A looked-up path against the true one, and a graph of the cache's worst error against its memory."
    )
    size = Slider("Entries per axis", 3, _SIZES[0], _SIZES[-1], 1, whole=True)
    angle_deg = Slider("Angle (°)", 57, 10, 80, 1)
    readouts = [Readout(name) for name in ("Memory", "Worst error in the table", "Worst error of this shot")]

    def draw(self, screen: Screen) -> None:
        cache, (times, truth) = _cache(round(self.size)), _true_path(self.angle_deg)
        looked_up = cache.position(37, self.angle_deg, times)
        scenery.landscape(screen, -3, 96, 56)
        screen.axis_labels, screen.side = ("x (m)", "y (m)"), 0.38
        screen.legend = [("╌ true path", palette.IDEAL), ("━ from the cache", palette.SUBJECT)]
        screen.line(looked_up, palette.SUBJECT, width=3)
        screen.line(truth, palette.IDEAL, dashed=True)

        graph = screen.panel("Worst error (% of path)", (-1, -1.7, 2.7, 2.1), ("memory (kB)", ""))
        graph.ticks, graph.legend = (log_ticks([0.1, 1, 10, 100]),) * 2, [("● this cache", palette.SUBJECT)]
        smaller = [_cache(size) for size in _SIZES if size < self.size]  # larger ones are there to be guessed
        costs = np.log10([(each.nbytes / 1000, 100 * each.error) for each in (*smaller, cache)])
        graph.line(costs, palette.THIRD)
        graph.dots(costs[-1], palette.SUBJECT, 7)
        screen.readouts = {
            "Memory": f"{cache.nbytes / 1000:.1f} kB",
            "Worst error in the table": f"{cache.error:.3%}",
            "Worst error of this shot": f"{np.hypot(*(looked_up - truth).T).max():.2f} m",
        }
