"""The collision lab's starting positions. Ball 1 comes first."""

from collections.abc import Callable

import numpy as np

from ..collisions.world import World

TABLE = (4.0, 2.5)
_MIDDLE = TABLE[1] / 2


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
