"""Flight under gravity alone, in closed form."""

import numpy as np

from ._checks import LARGEST, Floats


def vacuum_position(vx: Floats, vy: Floats, height: Floats, g: float, t: Floats) -> tuple[Floats, Floats]:
    """(x, y) at time t."""
    return vx * t, height + vy * t - g * t**2 / 2


def vacuum_flight_time(vy: Floats, height: Floats, g: float) -> Floats:
    """The later root of y(t) = 0."""
    landing_speed = np.hypot(vy, np.sqrt(2 * g * height))
    time = np.zeros_like(vy)
    np.divide(vy + landing_speed, g, out=time, where=vy > 0)
    # Thrown down, that sum would lose digits. This is the same root, rearranged.
    np.divide(2 * height, landing_speed - vy, out=time, where=(vy <= 0) & (landing_speed > 0))
    return time


class VacuumFlights:
    """A flat batch of parabolas that start at x = 0."""

    def __init__(self, vx: Floats, vy: Floats, height: Floats, g: float) -> None:
        if g == 0 and np.any((vy > 0) | (height > -vy * LARGEST)):
            raise ValueError("the shot never lands: gravity is 0 and it is not moving towards the ground")
        self._vx, self._vy, self._height, self._g = vx, vy, height, g
        self.flight_time = vacuum_flight_time(vy, height, g)
        self.range = vx * self.flight_time + 0.0
        self.max_height = height + np.maximum(vy, 0) ** 2 / (2 * g) if g else height
        self.apex_time = np.maximum(vy, 0) / (g or 1)
        self.impact_velocity = np.stack([vx, vy - g * self.flight_time], axis=-1)

    def state(self, shots: np.ndarray, t: Floats) -> tuple[Floats, Floats]:
        """Positions and velocities of these shots at these times within their flights."""
        vx, vy = self._vx[shots], self._vy[shots]
        position = vacuum_position(vx, vy, self._height[shots], self._g, t)
        return np.stack(position, axis=-1), np.stack([vx, vy - self._g * t], axis=-1)
