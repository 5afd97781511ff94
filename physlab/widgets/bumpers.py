"""The bumper game on the live canvas."""

import math
from typing import Any

import numpy as np

from ..bumpers import SIZE, TICKS_PER_SECOND, BumperGame
from . import palette
from .live import LiveCanvas
from .scene import Panel, Scene, Shapes


class BumperRing(LiveCanvas):
    """The bumper game, steered by mouse, finger or arrow keys. `game` is the `BumperGame` on show."""

    _ticks_per_second = TICKS_PER_SECOND

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {},
            "A blue player bounces inside a ring of forty bumpers. An arrow marks the last contact.",
            hint="Push the blue player with the pointer or the arrow keys.",
            autoplay=True,
        )
        self._lay_out(settings)

    def _restart(self) -> None:
        self.game = BumperGame()

    def _tick(self) -> None:
        # An arrow key acts as a pointer just behind the player.
        self.game.tick(self.game.positions[0] - self._arrow_keys if self._arrow_keys.any() else self._pointer)

    def _scene(self) -> Scene:
        game, contact = self.game, self.game.last_contact
        discs = np.column_stack([game.positions, game.radii])
        shapes = [
            Shapes("circles", palette.OTHER, discs[1:]),
            Shapes("circles", palette.SUBJECT, discs[0]),
            Shapes("arrows", palette.FORCE, [*contact.point, *(36 * contact.normal)] if contact else []),
        ]
        return Scene(
            [Panel("", (0, 0, *SIZE), shapes)],
            {
                "Tick": str(game.ticks),
                "Hits": str(game.hit_count),
                "Player's speed": f"{math.hypot(*game.velocities[0]):.2f} px/tick",
                "Last normal": f"{contact.degrees:.1f}°" if contact else "–",
            },
        )
