"""A jet of golf balls from one pool."""

import math

import numpy as np

from ..checks import Floats
from ..flight.bodies import BODIES
from ..flight.pool import ProjectilePool
from ..flight.trajectory import launch_velocity

CAPACITY = 8000
TICKS_PER_SECOND = 60


class Jet:
    def __init__(self) -> None:
        self.pool = ProjectilePool(CAPACITY, BODIES["golf ball"])
        self.fired = 0
        self.angle_deg = 90.0
        self._owed = 0.0  # in shots × TICKS_PER_SECOND, so that a whole rate adds up exactly
        self._handles = np.empty(0, dtype=np.int64)
        self._random = np.random.default_rng(0)

    def point_at(self, x: float, y: float) -> None:
        self.angle_deg = math.degrees(math.atan2(max(y, 1), x))

    def tick(self, rate: float, speed: float, spread_deg: float) -> None:
        """Fire this tick's share of `rate` shots a second, or as many as there is room for, and move them all."""
        due, self._owed = divmod(self._owed + rate, TICKS_PER_SECOND)
        count = min(int(due), CAPACITY - len(self.pool))
        speeds = self._random.normal(speed, 0.04 * speed, count)
        angles = self._random.normal(self.angle_deg, spread_deg, count)
        fresh = self.pool.fire((0, 0), np.column_stack(launch_velocity(speeds, angles)))
        self._handles = np.append(self._handles, fresh)
        self.fired += count
        if self.pool.step(1 / TICKS_PER_SECOND):
            self._handles = self._handles[self.pool.alive(self._handles)]

    def positions(self) -> Floats:
        return self.pool.positions(self._handles)
