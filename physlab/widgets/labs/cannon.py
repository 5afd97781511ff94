"""The cannon game, for lessons 00 and 06."""

import math

import numpy as np

from ... import checks as check
from ...rules.cannon import CannonGame
from ..view import palette
from ..view.controls import GAME_BUTTONS, Choice, Readout, Slider
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery

_SKY = 32  # metres on show
_USUAL_SKY = 22
_BREEZE = -3


class CannonRange(Lab):
    """The cannon game. `rules` is `CannonGame` or a subclass, and `game` is the one on show."""

    summary = (
        "A cannon on the left, towers of round targets on the right, and the predicted arc of the next shot."
    )
    hint = "Point to aim, hold to charge, let go to fire (keys: arrows, Space)."
    readouts = [Readout(name) for name in ("Charge", "Muzzle speed", "Shots", "Knocked down")]
    buttons = GAME_BUTTONS
    shares = ["game"]
    autoplay = is_game = True

    def __init__(self, rules: type[CannonGame] = CannonGame) -> None:
        if not issubclass(check.instance("rules", rules, type), CannonGame):
            raise TypeError(f"rules must be CannonGame or a subclass of it, got {rules!r}")
        self._rules, self.ticks_per_second, self.game = rules, rules.ticks_per_second, rules()
        self.poses = rules is CannonGame
        has_wind = self.game.wind or any(
            "wind" in vars(kind) for kind in rules.__mro__[: rules.__mro__.index(CannonGame)]
        )
        wind = self.game.wind if has_wind else _BREEZE
        self.controls["wind"] = Slider("Wind along +x (m/s)", wind, min(wind, -12), max(wind, 12), 0.5)
        self.controls["aim"] = Choice(
            "Aim", "octagon" if self.game.octagon else "exact", ["exact", "octagon"]
        )
        self._arc_key: tuple[float, ...] = ()
        self._tallest = self.game.homes[:, 1].max(initial=0) + self.game.target_radius
        self._sky = min(max(_USUAL_SKY, self._tallest + 4), _SKY)

    def restart(self, screen: Screen) -> None:
        self.game = self._rules()
        for name in self.controls:
            self.changed(name)

    def changed(self, name: str) -> None:
        if name == "wind":
            self.game.wind = self.controls["wind"].value
        else:
            self.game.octagon = self.controls["aim"].value == "octagon"

    def pose(self, screen: Screen) -> None:
        for tick in range(150):
            self.game.tick(held=tick < 48)

    def tick(self, screen: Screen) -> None:
        game = self.game
        charge, knocked = game.charge, game.knocked.sum()
        game.tick(screen.pointer, held=screen.pressed or screen.clicked)
        if game.charge < charge:
            screen.sound("shot", 0.5 + charge / 2)
        if game.knocked.sum() > knocked:
            screen.sound("win" if game.won() else "hit")

    def draw(self, screen: Screen) -> None:
        game, (width, _) = self.game, self.game.size
        if screen.pointer:
            game.pointer = np.array(screen.pointer)  # so that it aims while paused too
        velocity, (x, y) = game.muzzle_velocity(), game.muzzle
        angle_deg = math.degrees(math.atan2(velocity[1], velocity[0]))
        scenery.landscape(screen, -1, width + 1, self._sky)
        scenery.clouds(screen, game.wind * screen.time / 4)
        for edge in -width, width:
            screen.rect((edge, 0), (width, 10 * width), palette.ROCK)
        if screen.shows("path"):
            screen.line(self._predicted_arc(velocity), palette.IDEAL, dashed=True)
        self._draw_discs(screen)
        screen.rect((x - 1.6, 0), (3.2, max(y - 1, 0)), palette.ROCK)
        screen.arrow(game.muzzle, 0.25 * velocity, palette.VELOCITY, width=3 + 4 * game.charge)
        scenery.cannon(screen, game.muzzle, angle_deg, 1)
        if screen.shows("wind"):
            line = screen.font * screen.pixel
            screen.text((width / 2, self._sky - line), f"wind {abs(game.wind):g} m/s")
            tail = width / 2 - 0.3 * game.wind, self._sky - 2.2 * line
            screen.arrow(tail, (0.6 * game.wind, 0), palette.VELOCITY)
        screen.text((x, -16 * screen.pixel), f"{angle_deg:z.0f}°")
        screen.text((width / 2, -16 * screen.pixel), f"{width} m across")
        if game.won():
            used = f" Shots used: {game.shots_fired}" if screen.shows("Shots") else ""
            scenery.banner(screen, f"All down!{used}", palette.FORCE)
        if self._tallest > _SKY:
            screen.notice = (
                f"The tallest in towers is {self._tallest:g} m high, and the picture shows {_SKY} m. "
                f"Give it at most {int(_SKY / (2 * game.target_radius))} targets, or lower target_radius."
            )
        screen.readout("Charge", f"{game.charge:.0%}")
        screen.readout("Muzzle speed", f"{math.hypot(*velocity):.2f} m/s")
        screen.readout("Shots", game.shots_fired)
        screen.readout("Knocked down", f"{game.knocked.sum()} of {game.knocked.size}")

    def _draw_discs(self, screen: Screen) -> None:
        game, count = self.game, len(self.game.homes)
        targets = game.world.positions[:count]
        scenery.targets(screen, targets[~game.knocked], game.target_radius)
        scenery.targets(screen, targets[game.knocked], game.target_radius, "#9AA5B1")
        screen.circle(game.world.positions[count:], game.world.radii[count:], palette.SUBJECT)

    def _predicted_arc(self, velocity: np.ndarray) -> np.ndarray:
        if (key := (*velocity, self.game.wind)) != self._arc_key:
            if self.game.world.gravity:
                flight = self.game.predicted_flight()
                self._arc = flight.position(np.linspace(0, flight.flight_time, 40)) + (
                    0,
                    self.game.ball_radius,
                )
            else:
                self._arc = np.empty((0, 2))  # it would never land
            self._arc_key = key
        return self._arc
