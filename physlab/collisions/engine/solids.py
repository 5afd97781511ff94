"""The state that the parts of `World.step` share. Vectors are complex numbers, as in vectors.py."""

from dataclasses import dataclass

import numpy as np

from ...checks import Floats
from ...vectors import cross, direction, length_squared, nearest_on_segment


@dataclass(kw_only=True)
class Solids:
    """The discs, and then the walls. Each is the segment from `position` along `span`, thickened by `radius`.

    A disc has no span, and a wall has endless mass. In a pair (a, b), a is always a disc.
    """

    count: int  # of discs
    position: np.ndarray
    velocity: np.ndarray
    span: np.ndarray
    swing: np.ndarray  # how quickly the span changes, for a wall that turns or stretches
    radius: Floats
    mass: Floats
    restitution: float
    gravity: float
    friction: float
    is_untidy: bool = True  # whether it may hold overlaps that were made from outside
    usual_stretch: float = 0  # the time of a stretch that is not cut short
    clear_time: float = 0  # for which nothing can touch, as far as is known

    def __post_init__(self) -> None:
        velocity, swing = self.velocity[self.count :], self.swing[self.count :]
        self.wall_speeds = np.maximum(abs(velocity), abs(velocity + swing))
        self.has_swing = bool(np.count_nonzero(swing))

    def offsets(self, from_start: np.ndarray, b: np.ndarray, t: Floats | float = 0) -> np.ndarray:
        """Offsets from the nearest point of each b at time t, given those from its position."""
        if not (walls := (b >= self.count).nonzero()[0]).size:
            return from_start
        offsets, point = from_start.copy(), from_start[walls]
        span = (self.span[b] + self.swing[b] * t)[walls] if self.has_swing else self.span[b[walls]]
        away = point - nearest_on_segment(span, point)
        # From a flat face it is exactly across, or rounding would push along it. That of a centre on the wall is too.
        across = 1j * span * (cross(span, point) / length_squared(span) + 1e-100)
        offsets[walls] = np.where(abs(away - across) > 1e-15 * abs(span), away, across)
        return offsets

    def swings(self, from_start: np.ndarray, b: np.ndarray, t: Floats | float = 0) -> np.ndarray:
        """The velocity of that nearest point, less the velocity of b's position."""
        if not self.has_swing:
            return np.zeros(b.size)
        span = self.span[b] + self.swing[b] * t
        return abs(nearest_on_segment(span, from_start)) / (abs(span) + 1e-200) * self.swing[b]

    def reach(self, a: np.ndarray, b: np.ndarray) -> Floats:
        return self.radius.take(a) + self.radius.take(b)

    def gaps(self, a: np.ndarray, b: np.ndarray) -> Floats:
        """The room between each pair, which is negative for an overlap."""
        return abs(self.offsets(self.position.take(a) - self.position.take(b), b)) - self.reach(a, b)

    def contacts(self, a: np.ndarray, b: np.ndarray) -> tuple[Floats, np.ndarray, np.ndarray]:
        """The gap of each pair, its normal from b to a, and b's swing there."""
        from_start = self.position[a] - self.position[b]
        offsets = self.offsets(from_start, b)
        return abs(offsets) - self.reach(a, b), direction(offsets), self.swings(from_start, b)

    def turn_back(self, before: np.ndarray, a: np.ndarray, walls: np.ndarray) -> None:
        """Put back each disc a whose centre has crossed its wall, however hard it was pushed."""
        start, end = before[a] - self.position[walls], self.position[a] - self.position[walls]
        span, move = self.span[walls], end - start
        # It may not even reach the wall's line, from which it could leave on either side.
        was, nearest = cross(span, start), 0.01 * self.radius[a] * abs(span)
        changes_side = np.sign(was) * cross(span, end) < np.minimum(abs(was), nearest)
        between_the_ends = np.sign(cross(move, start)) * np.sign(cross(move, start - span)) <= 0
        crossed = a[changes_side & between_the_ends]
        self.position[crossed] = before[crossed]

    def energy(self, position: np.ndarray, velocity: np.ndarray) -> float:
        """That of the discs, in this state."""
        return (abs(velocity) ** 2 / 2 + self.gravity * position.imag)[: self.count] @ self.mass[: self.count]

    @property
    def softness(self) -> float:
        """A hit does not bounce if it is slower than this share of the speed that pressing adds in a stretch."""
        return min(max(5 * (1 - self.restitution), 0.02), 0.5)


def totals(a: np.ndarray, b: np.ndarray, pushes: np.ndarray, size: int) -> np.ndarray:
    """Each solid's total, where a push acts on a and the opposite way on b."""
    total = np.zeros(size, dtype=complex)
    np.add.at(total, a, pushes)
    np.subtract.at(total, b, pushes)
    return total
