"""The state that the parts of `World.step` share. Vectors are complex numbers, as in vectors.py."""

from dataclasses import dataclass

import numpy as np

from ..checks import Floats

WALL_NORMALS = np.array([1, -1, 1j, -1j])  # left, right, floor, ceiling: all point inwards
FLOOR = 2


@dataclass
class Discs:
    position: np.ndarray
    velocity: np.ndarray
    radius: Floats
    mass: Floats
    restitution: float
    gravity: float
    size: tuple[float, float] | None

    def wall_gaps(self, position: np.ndarray, radius: Floats) -> Floats:
        """The room between each of the four walls and each of these discs."""
        assert self.size is not None
        x, y = position.real, position.imag
        return np.array([x, self.size[0] - x, y, self.size[1] - y]) - radius

    def keep_inside(self) -> None:
        if self.size is not None:
            for coordinate, length in zip((self.position.real, self.position.imag), self.size, strict=True):
                np.clip(coordinate, self.radius, length - self.radius, out=coordinate)

    def rest_speed(self, duration: float) -> float:
        """A bounce slower than this is over within the step, and counts as lying still."""
        return self.gravity * duration * min(max(10 * (1 - self.restitution), 0.02), 1)
