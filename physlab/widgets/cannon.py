"""The cannon game on the live canvas."""

import math
from typing import Any

import numpy as np

from .. import checks as check
from ..games.cannon import CannonGame
from .base import palette
from .base.controls import choice, slider
from .base.live import LiveCanvas
from .base.scene import INK, Panel, Scene, Shapes

_SKY = 32  # metres on show


class CannonRange(LiveCanvas):
    """The cannon game. `rules` is `CannonGame` or a subclass. Controls: wind, aim."""

    def __init__(self, rules: type[CannonGame] = CannonGame, **settings: Any) -> None:
        if not issubclass(check.instance("rules", rules, type), CannonGame):
            raise TypeError(f"rules must be CannonGame or a subclass of it, got {rules!r}")
        super().__init__(
            {
                "wind": slider("Wind along +x (m/s)", -3, -12, 12, 0.5, 1),
                "aim": choice("Aim", ["exact", "octagon"], "exact"),
            },
            "A cannon on the left, towers of round targets on the right, and the predicted arc of the next shot.",
            hint="Point to aim, hold to charge, let go to fire (keys: arrows, Space).",
            autoplay=True,
            arrows_move_pointer=True,
        )
        self._rules, self._ticks_per_second = rules, rules.ticks_per_second
        self._arc_key: tuple[Any, ...] = ()
        self._restart()
        self._lay_out(settings)

    def _restart(self) -> None:
        self.game = self._rules()
        self._tapped = False
        self._follow("")

    def _follow(self, name: str) -> None:
        wind, aim = self._values("wind", "aim")
        self.game.wind, self.game.octagon = wind, aim == "octagon"

    def _pointer_changed(self, was_pressed: bool) -> None:
        self._tapped |= self._pressed  # a click shorter than a tick must still fire
        if self._pointer is not None:
            self.game.pointer = self._pointer

    def _tick(self) -> None:
        self.game.tick(held=self._pressed or self._tapped)
        self._tapped = False

    def _scene(self) -> Scene:
        game, velocity = self.game, self.game.muzzle_velocity()
        if (key := (*velocity, game.wind)) != self._arc_key:
            flight = game.predicted_flight()
            self._arc_key = key
            self._arc = flight.position(np.linspace(0, flight.flight_time, 40)) + (0, game.ball_radius)
        discs = np.column_stack([game.world.positions, game.world.radii])
        targets, shots = discs[: len(game.homes)], discs[len(game.homes) :]
        width = game.size[0]
        shapes = [
            Shapes("dashes", palette.IDEAL, self._arc),
            Shapes("circles", palette.OTHER, targets[~game.knocked]),
            Shapes("circles", palette.IDEAL, targets[game.knocked]),
            Shapes("circles", palette.SUBJECT, shots),
            Shapes("line", INK, np.add(game.muzzle, [(-1, -game.muzzle[1]), (0, 0), (1, -game.muzzle[1])])),
            Shapes("arrows", palette.VELOCITY, [*game.muzzle, *(0.2 * velocity)]),
            Shapes("arrows", palette.VELOCITY, [width / 2, _SKY - 4, 0.6 * game.wind, 0]),
            Shapes("labels", INK, [width / 2, _SKY - 2], [f"wind {abs(game.wind):g} m/s"]),
        ]
        readouts = {
            "Charge": f"{game.charge:.0%}",
            "Muzzle speed": f"{math.hypot(*velocity):.2f} m/s",
            "Shots": str(game.shots_fired),
            "Knocked down": f"{game.knocked.sum()} of {game.knocked.size}",
        }
        won = game.knocked.all() and game.shots_fired
        caption = (
            f"All down! Shots used: {game.shots_fired}. Reset to play again." if won else f"{width} m across"
        )
        return Scene([Panel(caption, (0, 0, width, _SKY), shapes)], readouts)
