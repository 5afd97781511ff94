"""Flights that are flown together, in real time."""

from typing import Any

import numpy as np

from ... import checks as check
from ...flight.passes import Path
from ...flight.trajectory import Trajectory
from ...vectors import as_pairs
from ..base import palette, scenery
from ..base.live import LiveCanvas
from ..base.screen import Screen
from .options import limits_of

MOST_FLIGHTS = 200


class FlightsView(LiveCanvas):
    def __init__(self, flights: list[Trajectory], size: Any, settings: dict[str, Any]) -> None:
        count = sum(
            np.size(check.instance("each flight", flight, Trajectory).flight_time) for flight in flights
        )
        if not 0 < count <= MOST_FLIGHTS:
            raise ValueError(f"play flies from 1 to {MOST_FLIGHTS} shots, got {count:,}")
        self._flights = flights
        self._duration = max(float(np.max(flight.flight_time, initial=0)) for flight in flights)
        paths = [Path.of(flight, 81) for flight in flights]
        self._paths = [(path.times.reshape(81, -1), as_pairs(path.places.reshape(81, -1))) for path in paths]
        points = np.vstack([path.reshape(-1, 2) for _, path in self._paths])
        (left, _), (right, top) = points.min(axis=0), points.max(axis=0)
        margin = 0.06 * max(right - left, top) or 1
        self._limits = (left - margin, 0, right + margin, top + margin) if size is None else limits_of(size)
        super().__init__({}, "Shots in flight, each with its trail.", autoplay=True)
        self._lay_out(settings)

    def _act(self, action: str) -> None:
        super()._act("reset" if action == "resume" and self._ended else action)

    def _pose(self) -> None:
        self._screen.time = 0.85 * self._duration

    def _tick(self) -> None:
        self._screen.time = min(self._screen.time, self._duration)
        self._ended = self._screen.time == self._duration

    def _draw(self, screen: Screen) -> None:
        left, _, right, top = self._limits
        scenery.landscape(screen, left, right, top)
        screen.axis_labels = "x (m)", "y (m)"
        screen.readout("Time", f"{screen.time:.3f} s")
        for n, (flight, (times, paths)) in enumerate(zip(self._flights, self._paths, strict=True)):
            color, balls = (
                palette.SERIES[n % len(palette.SERIES)],
                flight.position(screen.time).reshape(-1, 2),
            )
            for shot, ball in enumerate(balls if "path" not in self._hidden else []):
                screen.line(np.vstack([paths[times[:, shot] < screen.time, shot], ball]), color)
            screen.circle(balls, (8 if len(balls) < 20 else 4) * screen.pixel, color)
            if len(balls) == 1 and n < 8:
                screen.readout(f"Shot {n + 1}: x, y (m)", f"{balls[0, 0]:z.3f}, {balls[0, 1]:z.3f}")
                if len(self._flights) > 1:
                    screen.text(balls[0] + 15 * screen.pixel, n + 1)
