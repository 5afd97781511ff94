"""Flights that are flown together, in real time."""

from typing import Any

import numpy as np

from ... import checks as check
from ...flight.passes import Path
from ...flight.trajectory import Trajectory
from ...vectors import as_pairs
from ..labs.parts import scenery
from ..view import palette
from ..view.controls import Readout
from ..view.lab import Lab
from ..view.screen import Screen
from .options import limits_of

MOST_FLIGHTS = 200
_MOST_READ_OUT = 8


class Flights(Lab):
    summary = "Shots in flight, each with its trail."
    readouts = [Readout("Time"), *(Readout(f"Shot {n + 1}: x, y (m)") for n in range(_MOST_READ_OUT))]
    autoplay = poses = True

    def __init__(self, flights: list[Trajectory], size: Any) -> None:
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

    def pose(self, screen: Screen) -> None:
        screen.time = 0.85 * self._duration

    def tick(self, screen: Screen) -> None:
        screen.time = min(screen.time, self._duration)
        self.is_over = screen.time == self._duration

    def draw(self, screen: Screen) -> None:
        left, _, right, top = self._limits
        scenery.landscape(screen, left, right, top)
        screen.axis_labels = "x (m)", "y (m)"
        screen.readout("Time", f"{screen.time:.3f} s")
        for n, (flight, (times, paths)) in enumerate(zip(self._flights, self._paths, strict=True)):
            color, balls = (
                palette.SERIES[n % len(palette.SERIES)],
                flight.position(screen.time).reshape(-1, 2),
            )
            for shot, ball in enumerate(balls if screen.shows("path") else []):
                screen.line(np.vstack([paths[times[:, shot] < screen.time, shot], ball]), color)
            screen.circle(balls, (8 if len(balls) < 20 else 4) * screen.pixel, color)
            if len(balls) == 1 and n < _MOST_READ_OUT:
                screen.readout(f"Shot {n + 1}: x, y (m)", f"{balls[0, 0]:z.3f}, {balls[0, 1]:z.3f}")
                if len(self._flights) > 1:
                    screen.text(balls[0] + 15 * screen.pixel, n + 1)
