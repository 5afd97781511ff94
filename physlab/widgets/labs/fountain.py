"""Thousands of projectiles from one pool, for lesson 06."""

from ...flight.pool import ProjectilePool
from ...rules.fountain import CAPACITY, TICKS_PER_SECOND, Jet
from ..view import palette
from ..view.controls import GAME_BUTTONS, Readout, Slider
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery


class Fountain(Lab):
    """Golf balls sprayed towards the pointer. `pool` is the pool on show."""

    summary = "A fountain of thousands of golf balls, rising from the middle of the ground."
    hint = "Point to tilt the jet (keys: arrows)."
    rate = Slider("Shots a second", 1200, 60, 3000, 60)
    speed = Slider("Speed (m/s)", 25, 10, 30, 1)
    spread_deg = Slider("Spread (°)", 8, 0, 20, 1)
    readouts = [Readout(name) for name in ("In the air", "Slots", "Fired so far")]
    buttons = GAME_BUTTONS
    shares = ["pool"]
    autoplay = True

    @property
    def pool(self) -> ProjectilePool:
        return self._jet.pool

    def restart(self, screen: Screen) -> None:
        self._jet = Jet()
        for _ in range(6 * TICKS_PER_SECOND):  # so that it opens in full flow
            self.tick(screen)

    def tick(self, screen: Screen) -> None:
        if screen.pointer:
            self._jet.point_at(*screen.pointer)
        self._jet.tick(self.rate, self.speed, self.spread_deg)

    def draw(self, screen: Screen) -> None:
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
