"""How near flights come to a point. Paths are sampled, and taken as straight between the samples."""

from typing import NamedTuple

import numpy as np

from ..checks import Floats
from ..vectors import as_complex, nearest_on_segment
from .trajectory import Trajectory


class Path(NamedTuple):
    """One flight, or a batch, with time as the first axis. Places are complex numbers."""

    times: Floats
    places: np.ndarray
    velocities: np.ndarray

    @classmethod
    def of(cls, flight: Trajectory, samples: int, until: float | None = None) -> "Path":
        """The samples are closer early on, where drag bends a path most."""
        times = np.multiply.outer(
            np.linspace(0, 1, samples) ** 2, flight.flight_time if until is None else until
        )
        return cls(times, *map(as_complex, flight.state(times)))

    def energies(self, gravity: float) -> Floats:
        """Of motion and of height, for each kilogram."""
        return abs(self.velocities) ** 2 / 2 + gravity * self.places.imag

    def nearest(self, point: complex) -> tuple[Floats, Floats]:
        """The least distance of each flight from the point, and the time at which it is there."""
        pieces, to_point = np.diff(self.places, axis=0), point - self.places[:-1]
        along = nearest_on_segment(pieces, to_point)
        distances = abs(to_point - along)
        times = self.times[:-1] + np.diff(self.times, axis=0) * abs(along) / (abs(pieces) + 1e-300)
        return distances.min(axis=0), np.take_along_axis(times, distances.argmin(axis=0)[None], 0)[0]

    def sweeps(self, point: complex) -> bool:
        """For a fan of flights from one place: does the point lie between two neighbours?"""
        start, end = self.places[:-1] - point, self.places[1:] - point
        crosses = np.diff((self.places.real > point.real).astype(int), axis=0)
        above = (start.real * end.imag - start.imag * end.real) * crosses < 0
        return bool(np.ptp((crosses * above).sum(axis=0)))
