"""Flight under gravity alone, in closed form."""

import numpy as np

from ..checks import LARGEST, Floats


def vacuum_position(vx: Floats, vy: Floats, height: Floats, g: float, t: Floats) -> tuple[Floats, Floats]:
    """(x, y) at time t."""
    return vx * t, height + vy * t - g * t**2 / 2


def downward_speed_at_landing(vy: Floats, height: Floats, g: float) -> Floats:
    """Only the vertical part of its speed: it is still moving sideways too."""
    return np.sqrt(vy**2 + 2 * g * height)


def time_thrown_up(vy: Floats, height: Floats, g: float) -> Floats:
    """The later root of y(t) = 0."""
    return (vy + downward_speed_at_landing(vy, height, g)) / g


def time_thrown_down(vy: Floats, height: Floats, g: float) -> Floats:
    """The same root, as the height over the mean downward speed."""
    mean_speed = (-vy + downward_speed_at_landing(vy, height, g)) / 2
    return height / mean_speed


def _flight_time(vy: Floats, height: Floats, g: float) -> Floats:
    """Each formula where it only adds, and so loses no digits. A shot that lies on the ground takes no time."""
    time = np.zeros_like(vy)
    up = vy > 0
    down = ~up & (downward_speed_at_landing(vy, height, g) - vy > 1e-300)
    time[up], time[down] = time_thrown_up(vy[up], height[up], g), time_thrown_down(vy[down], height[down], g)
    return time


class VacuumFlights:
    """A flat batch of parabolas that start at x = 0."""

    def __init__(self, vx: Floats, vy: Floats, height: Floats, g: float) -> None:
        if g == 0 and np.any((vy > 0) | (height > -vy * LARGEST)):
            raise ValueError("the shot never lands: gravity is 0 and it is not moving towards the ground")
        self._vx, self._vy, self._height, self._g = vx, vy, height, g
        self.flight_time = _flight_time(vy, height, g)
        self.range = vx * self.flight_time + 0.0
        self.max_height = height + np.maximum(vy, 0) ** 2 / (2 * g) if g else height
        self.apex_time = np.maximum(vy, 0) / (g or 1)
        self.impact_velocity = np.stack([vx, vy - g * self.flight_time], axis=-1)

    def state(self, shots: np.ndarray, t: Floats) -> tuple[Floats, Floats]:
        """Positions and velocities of these shots at these times within their flights."""
        vx, vy = self._vx[shots], self._vy[shots]
        position = vacuum_position(vx, vy, self._height[shots], self._g, t)
        return np.stack(position, axis=-1), np.stack([vx, vy - self._g * t], axis=-1)
