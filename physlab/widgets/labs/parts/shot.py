"""One flight, as a lab shows it. Points are complex numbers."""

from typing import NamedTuple

from ....flight.passes import Path
from ....flight.trajectory import Trajectory


class Shot(NamedTuple):
    """A flight as far as it goes. It is `sunk` if its ground lies below the picture's y = 0."""

    flight: Trajectory
    path: Path
    sunk: float = 0

    @classmethod
    def of(
        cls, flight: Trajectory, samples: int = 121, until: float | None = None, sunk: float = 0
    ) -> "Shot":
        path = Path.of(flight, samples, until)
        return cls(flight, path._replace(places=path.places - 1j * sunk), sunk)

    @property
    def duration(self) -> float:
        return float(self.path.times[-1])

    @property
    def muzzle(self) -> complex:
        return complex(self.path.places[0])

    @property
    def range(self) -> float:
        return float(self.path.places[-1].real)

    @property
    def highest(self) -> float:
        if self.flight.apex_time > self.duration:
            return float(self.path.places[-1].imag)
        return float(self.flight.max_height - self.sunk)

    @property
    def only_falls(self) -> bool:
        """Is it highest at a raised muzzle?"""
        return self.muzzle.imag > 0 and not self.flight.apex_time

    def state(self, t: float) -> tuple[complex, complex]:
        """Position and velocity, which stay as they were on landing."""
        position, velocity = self.flight.state(min(t, self.duration))
        return complex(*position) - 1j * self.sunk, complex(*velocity)


class Results(NamedTuple):
    """A lab's readouts that a shot's time, x and y run up to, and so would give away."""

    time: tuple[str, ...] = ()
    range: tuple[str, ...] = ()
    height: tuple[str, ...] = ()


def pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag
