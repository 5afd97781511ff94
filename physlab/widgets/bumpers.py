"""The bumper game on the live canvas."""

import math
from typing import Any

import numpy as np

from ..rules.bumpers import (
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
from .base.screen import Screen

_RAIL = 10
_ARROW_KEYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class BumperRing(LiveCanvas):
    """The bumper game, steered by mouse, finger or arrow keys. `game` is the `BumperGame` on show."""

    _ticks_per_second = TICKS_PER_SECOND

    def __init__(self, response: Response | None = None, **settings: Any) -> None:
        self.game = BumperGame(article_kick if response is None else response)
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

    def _response(self) -> Response:
        return article_kick if self._own_response is None else self._own_response

    def _restart(self) -> None:
        self.game = BumperGame(self._response())
        self._last_hit = 0

    def _pose(self) -> None:
        self.game = BumperGame(self._response())
        for _ in range(130 if self._own_response is None else 0):
            self._advance()

    def _tick(self) -> None:
        game, pointer = self.game, self._screen.pointer
        push = sum(
            (np.array(way) for key, way in _ARROW_KEYS.items() if key in self._screen.keyboard.down),
            np.zeros(2),
        )
        hits = game.hit_count
        # An arrow key acts as a pointer just behind where the player is about to be.
        game.tick(game.positions[0] + game.velocities[0] - 10 * push if push.any() else pointer)
        if game.hit_count > hits:
            self._last_hit = game.ticks

    def _draw(self, screen: Screen) -> None:
        game, contact = self.game, self.game.last_contact
        screen.limits, screen.background = (-_RAIL, -_RAIL, SIZE[0] + _RAIL, SIZE[1] + _RAIL), palette.IRON
        screen.rect((0, 0), SIZE, palette.SKY)
        screen.circle(np.divide(SIZE, 2), 90, "white", fill=False)
        screen.circle(game.positions[1:], game.radii[1:], palette.OTHER)
        _player(screen, game.positions[0], game.velocities[0], game.radii[0])
        if contact:
            if (age := game.ticks - self._last_hit) < 12:
                screen.circle(contact.point, 4 + 1.5 * age, palette.FORCE, fill=False)
            screen.arrow(contact.point, 36 * contact.normal, palette.FORCE)
        screen.readout("Tick", game.ticks)
        screen.readout("Hits", game.hit_count)
        screen.readout("Player's speed", f"{math.hypot(*game.velocities[0]):.2f} px/tick")
        screen.readout("Last normal", f"{contact.degrees:.1f}°" if contact else "–")


def _player(screen: Screen, center: np.ndarray, velocity: np.ndarray, radius: float) -> None:
    """A face that looks where it is going."""
    eyes = center + radius * np.array([(-0.36, 0.18), (0.36, 0.18)])
    screen.circle(center, radius, palette.SUBJECT)
    screen.circle(eyes, 0.3 * radius, "white")
    screen.circle(
        eyes + 0.14 * radius * velocity / max(math.hypot(*velocity), 0.5), 0.14 * radius, palette.INK
    )


class BumperLab(BumperRing):
    """The bumper ring with a choice of response and a graph of kinetic energy. Controls: rule."""

    def _make_controls(self) -> dict[str, Any]:
        self._rules: dict[str, Response] = {"the article's kick": article_kick, "true impulses": true_bounce}
        if self._own_response is not None:
            self._rules = {"your function": self._own_response, **self._rules}
        return {"rule": choice("Response to a hit", self._rules, next(iter(self._rules)))}

    def _response(self) -> Response:
        return self._rules[self.controls["rule"].value]

    def _follow(self, name: str) -> None:
        self._start_again()

    def _tick(self) -> None:
        super()._tick()
        self._plot_energy()

    def _plot_energy(self) -> None:
        self._screen.graph("Kinetic energy, in kg·(px/tick)²", kinetic_energy(self.game), palette.ENERGY)

    def _draw(self, screen: Screen) -> None:
        super()._draw(screen)
        self._plot_energy()
        screen.readout("Kinetic energy", f"{kinetic_energy(self.game):.2f}")
