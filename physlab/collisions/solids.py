"""The state that the parts of `World.step` share. Vectors are complex numbers, as in vectors.py."""

from dataclasses import dataclass

import numpy as np

from ..checks import Floats
from ..vectors import direction, nearest_on_segment


@dataclass(kw_only=True)
class Solids:
    """The discs, and then the walls. Each is the segment from `position` along `span`, thickened by `radius`.

    A disc has no span, and a wall has no velocity and endless mass. In a pair (a, b), a is always a disc.
    """

    count: int  # of discs
    position: np.ndarray
    velocity: np.ndarray
    span: np.ndarray
    radius: Floats
    mass: Floats
    restitution: float
    gravity: float
    friction: float

    def offsets(self, from_start: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Offsets from the nearest point of each b, given those from its position."""
        if not (walls := np.flatnonzero(b >= self.count)).size:
            return from_start
        offsets, span = from_start.copy(), self.span[b[walls]]
        away = from_start[walls] - nearest_on_segment(span, from_start[walls])
        # A centre that lies right on a wall must leave across it.
        offsets[walls] = np.where(abs(away) > 1e-15 * abs(span), away, 1e-15j * span)
        return offsets

    def reach(self, a: np.ndarray, b: np.ndarray) -> Floats:
        return self.radius.take(a) + self.radius.take(b)

    def gaps(self, a: np.ndarray, b: np.ndarray) -> Floats:
        """The room between each pair, which is negative for an overlap."""
        return abs(self.offsets(self.position.take(a) - self.position.take(b), b)) - self.reach(a, b)

    def contacts(self, a: np.ndarray, b: np.ndarray) -> tuple[Floats, np.ndarray]:
        """The gap of each pair, and its normal from b to a."""
        offsets = self.offsets(self.position[a] - self.position[b], b)
        return abs(offsets) - self.reach(a, b), direction(offsets)

    def keys(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """A number for each pair, which stays the same when discs or walls are added."""
        other = np.where(b < self.count, np.maximum(a, b), b - self.count + 2**21)
        return np.minimum(a, b).astype(np.int64) * 2**22 + other

    def energies(self) -> Floats:
        discs = slice(self.count)
        return self.mass[discs] * (
            abs(self.velocity[discs]) ** 2 / 2 + self.gravity * self.position[discs].imag
        )

    @property
    def softness(self) -> float:
        """A hit does not bounce if it is slower than this share of the speed that pressing adds in a stretch."""
        return min(max(5 * (1 - self.restitution), 0.02), 0.5)
