"""Where a ball's energy is now: in its motion, in its height, or gone to the air."""

import numpy as np

from ...view import palette
from ...view.controls import Switch
from ...view.lab import Part
from ...view.screen import Screen
from .playback import Playback

_COLORS = {
    "motion": palette.VELOCITY,
    "height": palette.SUBJECT,
    "air": palette.IDEAL,
    "total": palette.ENERGY,
}


class EnergyBars(Part):
    energy_bars = Switch("Energy bars", more=True)

    def __init__(self, playback: Playback) -> None:
        self._playback = playback

    def draw(self, screen: Screen, gravity: float, mass: float | None = None, floor: float = 0) -> None:
        """With no mass it is a vacuum, and the energies are for each kilogram. Height counts from `floor`."""
        if not self.energy_bars:
            return
        shot, scale = self._playback.shot, mass or 1
        position, velocity = shot.state(self._playback.time)
        held = scale * (shot.path.energies(gravity) - gravity * floor)  # through the flight
        bars = {"motion": scale * abs(velocity) ** 2 / 2, "height": scale * gravity * (position.imag - floor)}
        if mass:  # a wind may make this bar negative
            bars["air"] = held[0] - sum(bars.values()) if self._playback.time else 0
        bars["total"] = held[0]
        low, high = min(held[0] - held.max(), 0), held.max() or 1
        room = 0.24 * (high - low)  # for the numbers
        panel = screen.panel(
            f"Energy ({'J' if mass else 'J/kg'})", (-0.5, low, len(bars) - 0.5, high + room), ("", "")
        )
        panel.ticks = list(enumerate(bars)), None
        digits = int(np.clip(3 - np.floor(np.log10(high)), 0, 9))
        for place, (name, energy) in enumerate(bars.items()):
            panel.rect((place - 0.35, 0), (0.7, energy), _COLORS[name])
            panel.text((place, max(energy, 0) + room / 2), f"{energy:z.{digits}f}", size=0.85)
