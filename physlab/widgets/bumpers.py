"""The bumper game on the live canvas."""

import math
from collections import deque
from typing import Any

import numpy as np

from ..games.bumpers import (
    SIZE,
    TICKS_PER_SECOND,
    BumperGame,
    Response,
    article_kick,
    kinetic_energy,
    true_bounce,
)
from .base import palette
from .base.controls import choice
from .base.live import LiveCanvas
from .base.scene import Panel, Scene, Shapes, history_graph


class BumperRing(LiveCanvas):
    """The bumper game, steered by mouse, finger or arrow keys. `game` is the `BumperGame` on show."""

    _ticks_per_second = TICKS_PER_SECOND

    def __init__(self, response: Response | None = None, **settings: Any) -> None:
        self._own_response = response
        super().__init__(
            self._make_controls(),
            "A blue player bounces inside a ring of forty bumpers. An arrow marks the last contact.",
            hint="Push the blue player with the pointer or the arrow keys.",
            autoplay=True,
        )
        self._lay_out(settings)

    def _make_controls(self) -> dict[str, Any]:
        return {}

    def _restart(self) -> None:
        self.game = BumperGame(article_kick if self._own_response is None else self._own_response)

    def _tick(self) -> None:
        # An arrow key acts as a pointer just behind where the player is about to be.
        behind = self.game.positions[0] + self.game.velocities[0] - 10 * self._arrow_keys
        self.game.tick(behind if self._arrow_keys.any() else self._pointer)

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


class BumperLab(BumperRing):
    """The bumper ring with a choice of response and a graph of kinetic energy. Controls: rule."""

    def _make_controls(self) -> dict[str, Any]:
        self._rules: dict[str, Response] = {"the article's kick": article_kick, "true impulses": true_bounce}
        if self._own_response is not None:
            self._rules = {"your function": self._own_response, **self._rules}
        return {"rule": choice("Response to a hit", self._rules, next(iter(self._rules)))}

    def _follow(self, name: str) -> None:
        self._restart()

    def _restart(self) -> None:
        self.game = BumperGame(self._rules[self.controls["rule"].value])
        self._energies = deque([(0.0, kinetic_energy(self.game))], maxlen=5 * TICKS_PER_SECOND)

    def _tick(self) -> None:
        super()._tick()
        self._energies.append((self.game.ticks / TICKS_PER_SECOND, kinetic_energy(self.game)))

    def _scene(self) -> Scene:
        scene = super()._scene()
        scene.panels.append(history_graph("Kinetic energy", "kg·(px/tick)²", palette.ENERGY, self._energies))
        scene.readouts["Kinetic energy"] = f"{kinetic_energy(self.game):.2f}"
        return scene
