"""The collision lab's starting positions, in which ball 1 comes first, and when a run pauses or ends."""

import copy
from collections.abc import Callable

import numpy as np

from ..collisions.hits import Hits
from ..collisions.world import World

TABLE = (4.0, 2.5)
_MIDDLE = TABLE[1] / 2
_SLOWEST_HIT = 1e-6  # m/s
_HALVINGS = 16  # of a tick, which find a hit to within a microsecond


def _one_moving(positions: list[tuple[float, float]], speed: float, radius: float) -> World:
    return World(positions, [(speed, 0)] + [(0, 0)] * (len(positions) - 1), radius, size=TABLE)


def _rack() -> World:
    spacing = 0.181  # a hair more than a ball, as in a real rack
    rack = [
        (2.6 + row * spacing * np.sqrt(3) / 2, _MIDDLE + (place - row / 2) * spacing)
        for row in range(5)
        for place in range(row + 1)
    ]
    return _one_moving([(0.6, _MIDDLE + 0.01), *rack], 3, 0.09)


def _gas() -> World:
    grid = [(0.4 + 0.46 * column, 0.35 + 0.45 * row) for row in range(5) for column in range(8)]
    return World(grid, np.random.default_rng(0).normal(0, 0.45, (len(grid), 2)), 0.08, size=TABLE)


SCENES: dict[str, Callable[[], World]] = {
    "head-on": lambda: _one_moving([(0.7, _MIDDLE), (2, _MIDDLE)], 1, 0.2),
    "glancing": lambda: _one_moving([(0.7, _MIDDLE + 0.24), (2, _MIDDLE)], 1, 0.2),
    "cradle": lambda: _one_moving([(x, _MIDDLE) for x in (0.5, 1.6, 1.9, 2.2, 2.5)], 1, 0.15),
    "billiard break": _rack,
    "gas": _gas,
}


def meeting_balls(hits: Hits) -> list[int]:
    """Those that hit each other. Balls that only travel together do not count."""
    return np.unique(hits.pairs[hits.speeds > _SLOWEST_HIT]).tolist()


def time_to_hit(world: World, dt: float) -> float:
    """Until just after balls first meet, or dt if none do so soon."""

    def is_hit_by(time: float) -> bool:
        return bool(meeting_balls(copy.deepcopy(world).step(time)))

    early, late = 0.0, dt
    for _ in range(_HALVINGS if is_hit_by(dt) else 0):
        middle = (early + late) / 2
        early, late = (early, middle) if is_hit_by(middle) else (middle, late)
    return late


def have_gone(world: World) -> bool:
    """Has all that moves left the table for good, with no hit still to come?"""
    is_moving = np.hypot(*world.velocities.T) > _SLOWEST_HIT
    offsets = world.positions - np.divide(TABLE, 2)
    is_beyond = abs(offsets) > np.divide(TABLE, 2) + 2 * world.radii[:, None]
    has_left = (is_beyond & (offsets * world.velocities >= 0)).any(axis=1)
    if not is_moving.any() or (is_moving & ~has_left).any():
        return False
    apart, closing = (values[:, None] - values for values in (world.positions, world.velocities))
    return bool(((apart * closing).sum(axis=2) > -_SLOWEST_HIT).all())
