"""Thousands of projectiles from one pool, on the live canvas."""

from typing import Any

import numpy as np

from ..bodies import BODIES, Environment
from ..flight import launch_velocity
from ..pool import ProjectilePool
from . import palette
from .controls import slider
from .live import LiveCanvas
from .scene import Panel, Scene, Shapes

_CAPACITY = 8000


class Fountain(LiveCanvas):
    """Golf balls sprayed towards the pointer. Controls: rate, speed, spread_deg. `pool` is the pool on show."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "rate": slider("Shots a second", 1200, 60, 3000, 60),
                "speed": slider("Speed (m/s)", 25, 10, 30, 1),
                "spread_deg": slider("Spread (°)", 8, 0, 20, 1),
            },
            "A fountain of thousands of golf balls, rising from the middle of the ground.",
            hint="Point to tilt the jet (keys: arrows).",
            autoplay=True,
            arrows_move_pointer=True,
        )
        self._lay_out(settings)

    def _restart(self) -> None:
        self.pool = ProjectilePool(_CAPACITY, BODIES["golf ball"], Environment())
        self._handles = np.empty(0, dtype=np.int64)
        self._random = np.random.default_rng(0)
        self._fired = 0
        self._angle_deg = 90.0
        for _ in range(6 * 60):  # so that it opens in full flow
            self._tick()

    def _tick(self) -> None:
        rate, speed, spread = self._values("rate", "speed", "spread_deg")
        if self._pointer is not None:
            self._angle_deg = np.degrees(np.arctan2(max(self._pointer[1], 1), self._pointer[0]))
        count = min(round(rate / 60), _CAPACITY - len(self.pool))
        speeds, angles = self._random.normal(
            [[speed], [self._angle_deg]], [[0.04 * speed], [spread]], (2, count)
        )
        fresh = self.pool.fire((0, 0), np.column_stack(launch_velocity(speeds, angles)))
        self._handles = np.append(self._handles, fresh)
        self._fired += count
        if self.pool.step(1 / 60):
            self._handles = self._handles[self.pool.alive(self._handles)]

    def _scene(self) -> Scene:
        dots = Shapes("dots", palette.SUBJECT, self.pool.positions(self._handles))
        full = " (full)" * (len(self.pool) > 0.99 * _CAPACITY)
        return Scene(
            [Panel("Golf balls; 90 m across", (-45, 0, 45, 46), [dots])],
            {
                "In the air": f"{len(self.pool):,}{full}",
                "Slots": f"{_CAPACITY:,}",
                "Fired so far": f"{self._fired:,}",
            },
        )
