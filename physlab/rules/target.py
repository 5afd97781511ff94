"""A round target to hit: whether a shot does, and whether any can."""

import functools
from typing import NamedTuple

import numpy as np

from ..flight.bodies import Body, Environment
from ..flight.passes import Path
from ..flight.solvers import launch_angles
from ..flight.trajectory import Trajectory, launch

RADIUS = 0.5  # metres
_FAN = np.arange(-90.0, 181, 2)
_FAN_ERROR = 0.002  # of the furthest reach: how much nearer an angle between two of the fan's may come


class Gun(NamedTuple):
    speed: float
    height: float
    body: Body | None
    air: Environment

    def fire(self, angle_deg: float | np.ndarray) -> Trajectory:
        return launch(self.speed, angle_deg, self.height, self.body, self.air)


@functools.lru_cache(4)
def _fan(gun: Gun) -> Path:
    return Path.of(gun.fire(_FAN), 30)


@functools.lru_cache(64)
def within_reach(gun: Gun, target: complex) -> bool:
    """Can a shot touch the target? In doubt it can, so that no hit is ever called out of reach."""
    fan = _fan(gun)
    return fan.sweeps(target) or fan.nearest(target)[0].min() <= RADIUS + _FAN_ERROR * abs(fan.places).max()


@functools.lru_cache(64)
def answers(gun: Gun, target: complex) -> tuple[float, ...]:
    """The angles that go through the target's centre."""
    return launch_angles(gun.speed, (target.real, target.imag), gun.height, gun.body, gun.air)


def vacuum_envelope(gun: Gun) -> np.ndarray:
    """The edge of reach with no air, from ground to ground, as complex points."""
    g = gun.air.gravity
    top = gun.height + gun.speed**2 / (2 * g)
    across = np.linspace(-1, 1, 81)
    return gun.speed * np.sqrt(2 * top / g) * across + 1j * top * (1 - across**2)
