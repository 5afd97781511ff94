"""The bumper game, for lessons 02 and 03."""

import math
from collections.abc import Sequence

import numpy as np

from ...rules.bumpers import (
    SIZE,
    TICKS_PER_SECOND,
    BumperGame,
    Response,
    article_kick,
    kinetic_energy,
    true_bounce,
)
from ..view import palette
from ..view.controls import GAME_BUTTONS, PLAY, START_AGAIN, STEP, Button, Choice, Readout
from ..view.lab import Lab
from ..view.screen import Screen

_RAIL = 10
_ARROW_KEYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class BumperRing(Lab):
    """The bumper game, steered by mouse, finger or arrow keys. `game` is the `BumperGame` on show."""

    summary = "A blue player bounces inside a ring of forty bumpers. An arrow marks the last contact."
    hint = "Push the blue player with the pointer or the arrow keys."
    readouts = [Readout(name) for name in ("Tick", "Hits", "Player's speed", "Last normal")]
    buttons: Sequence[Button] = PLAY, STEP, START_AGAIN
    shares = ["game"]
    ticks_per_second = TICKS_PER_SECOND
    autoplay = is_game = reads_keys = True

    def __init__(self, response: Response | None = None) -> None:
        self.response, self.poses = article_kick if response is None else response, response is None
        self.game = BumperGame(self.response)  # which refuses a bad response at once

    def restart(self, screen: Screen) -> None:
        self.game = BumperGame(self.response)
        self._last_hit = 0

    def pose(self, screen: Screen) -> None:
        self.advance(screen, 130)

    def tick(self, screen: Screen) -> None:
        game, pointer = self.game, screen.pointer
        push = sum(
            (np.array(way) for key, way in _ARROW_KEYS.items() if key in screen.keyboard.down),
            np.zeros(2),
        )
        hits = game.hit_count
        # An arrow key acts as a pointer just behind where the player is about to be.
        game.tick(game.positions[0] + game.velocities[0] - 10 * push if push.any() else pointer)
        if game.hit_count > hits:
            self._last_hit = game.ticks

    def draw(self, screen: Screen) -> None:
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
    """The bumper ring with a choice of response and a graph of kinetic energy."""

    readouts = [*BumperRing.readouts, Readout("Kinetic energy")]
    buttons = GAME_BUTTONS

    def __init__(self, response: Response | None = None) -> None:
        super().__init__(response)
        self._rules: dict[str, Response] = {"a fixed kick": article_kick, "true impulses": true_bounce}
        if response is not None:
            self._rules = {"your function": response, **self._rules}
        names = list(self._rules)
        self.controls["rule"] = Choice("Response to a hit", names[0], names, restarts=True)

    def restart(self, screen: Screen) -> None:
        self.response = self._rules[self.controls["rule"].value]
        super().restart(screen)

    def tick(self, screen: Screen) -> None:
        super().tick(screen)
        self._plot_energy(screen)

    def _plot_energy(self, screen: Screen) -> None:
        screen.graph("Kinetic energy, in kg·(px/tick)²", kinetic_energy(self.game), palette.ENERGY)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        self._plot_energy(screen)
        screen.readout("Kinetic energy", f"{kinetic_energy(self.game):.2f}")
