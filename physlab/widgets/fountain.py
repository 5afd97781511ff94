"""Thousands of projectiles from one pool, on the live canvas."""

from typing import Any

from ..flight.pool import ProjectilePool
from ..rules.fountain import CAPACITY, TICKS_PER_SECOND, Jet
from .base import palette, scenery
from .base.controls import slider
from .base.live import LiveCanvas
from .base.screen import Screen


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

    @property
    def pool(self) -> ProjectilePool:
        return self._jet.pool

    def _restart(self) -> None:
        self._jet = Jet()
        for _ in range(6 * TICKS_PER_SECOND):  # so that it opens in full flow
            self._tick()

    def _tick(self) -> None:
        if self._screen.pointer:
            self._jet.point_at(*self._screen.pointer)
        self._jet.tick(*self._values("rate", "speed", "spread_deg"))

    def _draw(self, screen: Screen) -> None:
        scenery.landscape(screen, -45, 45, 38)
        scenery.clouds(screen, screen.time / 2)
        screen.circle(self._jet.positions(), 0, palette.SUBJECT)
        scenery.cannon(screen, (0, 0.6), self._jet.angle_deg, 13 * screen.pixel)
        for x in -40, -20, 20, 40:
            screen.text((x, -16 * screen.pixel), f"{x} m")
        full = " (full)" if len(self.pool) > 0.99 * CAPACITY else ""
        screen.readout("In the air", f"{len(self.pool):,}{full}")
        screen.readout("Slots", f"{CAPACITY:,}")
        screen.readout("Fired so far", f"{self._jet.fired:,}")
