"""Scattered launches, for lesson 06."""

import numpy as np

from ...rules.scatter import AIMED_SPEED, SHOTS, ranges, scattered_ranges
from ..view import palette
from ..view.controls import Readout, Slider
from ..view.lab import Lab
from ..view.screen import Screen, round_up


class ScatterLab(Lab):
    """Where 1,000 simulated baseballs land, at 30 m/s."""

    summary = "A histogram of where a thousand simulated shots land."
    angle_deg = Slider("Mean angle (°)", 25, 15, 75, 1)
    angle_spread_deg = Slider("Angle spread (°)", 3, 0, 4, 0.25)
    speed_spread = Slider("Speed spread (m/s)", 0, 0, 3, 0.1)
    readouts = [
        Readout(name) for name in ("With no scatter", "Mean", "Spread (standard deviation)", "Furthest")
    ]

    def draw(self, screen: Screen) -> None:
        scattered = scattered_ranges(self.angle_deg, self.angle_spread_deg, self.speed_spread)
        (aimed,) = ranges([AIMED_SPEED], [self.angle_deg])
        counts, edges = np.histogram(scattered, np.arange(101))
        top = 1.1 * round_up(max(counts.max(), 200))
        screen.as_graph((0, 0, 100, top), "landing point (m)", "shots in each metre")
        screen.legend = [
            (f"■ {SHOTS:,} simulated shots", palette.SUBJECT),
            ("╌ with no scatter", palette.IDEAL),
        ]
        outline = np.column_stack([np.repeat(edges, 2), [0, *np.repeat(counts, 2), 0]])
        screen.line(outline, palette.SUBJECT, fill=True)
        screen.line([(aimed, 0), (aimed, 0.92 * top)], palette.IDEAL, dashed=True)
        screen.readouts = {
            "With no scatter": f"{aimed:.2f} m",
            "Mean": f"{scattered.mean():.2f} m",
            "Spread (standard deviation)": f"{scattered.std():.2f} m",
            "Furthest": f"{scattered.max():.2f} m",
        }
