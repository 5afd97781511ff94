"""Scattered launches, for lesson 06."""

from typing import Any

import numpy as np

from ..rules.scatter import AIMED_SPEED, SHOTS, ranges, scattered_ranges
from .base import palette
from .base.controls import slider
from .base.live import LiveCanvas
from .base.screen import Screen, round_up


class ScatterLab(LiveCanvas):
    """Where 1,000 simulated baseballs land, at 30 m/s. Controls: angle_deg, angle_spread_deg, speed_spread."""

    _controls_are_the_model = True

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "angle_deg": slider("Mean angle (°)", 25, 15, 75, 1),
                "angle_spread_deg": slider("Angle spread (°)", 3, 0, 4, 0.25, 2),
                "speed_spread": slider("Speed spread (m/s)", 0, 0, 3, 0.1, 1),
            },
            "A histogram of where a thousand simulated shots land.",
            buttons=["reset"],
        )
        self._lay_out(settings)

    def _draw(self, screen: Screen) -> None:
        angle, angle_spread, speed_spread = self._values(*self.controls)
        scattered, aimed = (
            scattered_ranges(angle, angle_spread, speed_spread),
            ranges([AIMED_SPEED], [angle])[0],
        )
        counts, edges = np.histogram(scattered, np.arange(101))
        top = 1.1 * round_up(max(counts.max(), 200))
        screen.as_graph((0, 0, 100, top), "landing point (m)", "shots in each metre")
        screen.key = [(f"■ {SHOTS:,} simulated shots", palette.SUBJECT), ("╌ with no scatter", palette.IDEAL)]
        outline = np.column_stack([np.repeat(edges, 2), [0, *np.repeat(counts, 2), 0]])
        screen.line(outline, palette.SUBJECT, fill=True)
        screen.line([(aimed, 0), (aimed, 0.92 * top)], palette.IDEAL, dashed=True)
        screen.readouts = {
            "With no scatter": f"{aimed:.2f} m",
            "Mean": f"{scattered.mean():.2f} m",
            "Spread (standard deviation)": f"{scattered.std():.2f} m",
            "Furthest": f"{scattered.max():.2f} m",
        }
