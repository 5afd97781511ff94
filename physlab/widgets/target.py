"""A target to hit, with or without air, for lessons 04 and 05."""

from typing import Any

import numpy as np

from ..flight.bodies import BODIES, Environment
from ..flight.passes import Path
from ..rules.target import RADIUS, Gun, answers, vacuum_envelope, within_reach
from ..vectors import as_pairs
from .base import palette, scenery
from .base.controls import choice, slide, slider, switch
from .base.flight_lab import FlightLab, Shot, State, pair
from .base.screen import Screen

_VACUUM = "none (vacuum)"


class TargetLab(FlightLab):
    """Hit a target.

    Controls: angle_deg, speed, height, target_x, target_y, show_answers, slow_motion; with a body, body and wind.
    """

    _spoilers = ("Nearest to the target", "Within half a metre?")
    _first = ("angle_deg", "show_answers", "fire", "reset", *_spoilers, "Angles that hit")

    def __init__(self, **settings: Any) -> None:
        controls = {
            "angle_deg": slider("Angle (°)", 50, -89, 179, 0.5, 1),
            "speed": slider("Speed (m/s)", 20, 5, 40, 0.5, 1),
            "height": slider("Launch height (m)", 0, 0, 30, 0.5, 1),
            "target_x": slider("Target x (m)", 25, -30, 60, 0.5, 1),
            "target_y": slider("Target y (m)", 6, 0, 30, 0.5, 1),
        }
        if "body" in settings:
            controls["body"] = choice("Body", [_VACUUM, *BODIES], "baseball")
            controls["wind"] = slider("Wind along +x (m/s)", 0, -15, 15, 0.5, 1)
        controls["show_answers"] = switch("Show the answers")
        summary = "A cannon, its shot, a target, and the edge of what can be reached in a vacuum."
        super().__init__(controls, summary, "Drag the knob, the cannon or the target.")
        self._lay_out(settings)

    def _fly(self) -> Shot:
        body, wind = self._values("body", "wind") if "body" in self.controls else (_VACUUM, 0)
        angle, speed, height, x, y = self._values("angle_deg", "speed", "height", "target_x", "target_y")
        self._gun = Gun(speed, height, BODIES.get(body), Environment(wind=(wind, 0)))
        self._target = complex(x, y)
        return Shot.of(self._gun.fire(angle), 401)

    def _answers(self) -> dict[float, np.ndarray]:
        angles = answers(self._gun, self._target) if self.controls["show_answers"].value else ()
        return (
            dict(zip(angles, Path.of(self._gun.fire(np.array(angles)), 61).places.T, strict=True))
            if angles
            else {}
        )

    def _in_view(self) -> list[np.ndarray]:
        envelope = vacuum_envelope(self._gun)[39:]
        near = abs(envelope) <= 2.5 * abs(self._target) if self._gun.body else slice(None)
        return [*super()._in_view(), np.array([self._target]), envelope[near], *self._answers().values()]

    def _first_guess(self) -> float:
        return 0

    def _drag(self, handle: str, x: float, y: float) -> None:
        if handle == "target":
            slide(self.controls["target_x"], x)
            slide(self.controls["target_y"], y)
        super()._drag(handle, x, y)

    def _draw_flight(self, screen: Screen) -> None:
        shot, solutions = self._shot, self._answers()
        miss, when = shot.path.nearest(self._target)
        hits = bool(miss <= RADIUS)
        reachable = hits or bool(solutions) or within_reach(self._gun, self._target)
        if "wind" not in self._hidden:
            scenery.wind(screen, self._gun.air.wind[0], self._time)
        screen.line(as_pairs(vacuum_envelope(self._gun)), palette.IDEAL, dashed=True)
        for places in solutions.values():
            screen.line(as_pairs(places), palette.SERIES[3], dashed=True)
        struck = hits and self._time > 0 and self._time >= when
        self._draw_target(screen, self._time - float(when) if struck else None, reachable)
        position, velocity = self._draw_shot(screen, shot, palette.SUBJECT, ahead="path" not in self._hidden)
        key = [("reach in a vacuum", palette.IDEAL), *([("answers", palette.SERIES[3])] if solutions else [])]
        if 0 < self._time < shot.duration:
            self._draw_arrow(screen, position, -40j, palette.FORCE, 5)
            self._draw_arrow(
                screen, position, 70 * velocity / abs(shot.path.velocities).max(), palette.VELOCITY
            )
            key = [("velocity", palette.VELOCITY), ("weight", palette.FORCE), *key]
        if struck:
            scenery.banner(screen, "Hit!", palette.VELOCITY)
        elif self._state is State.OVER and "Nearest to the target" not in self._hidden:
            scenery.banner(screen, f"Missed by {miss:.2f} m")
        screen.key += key
        self._read_off(screen, [shot])
        found = " and ".join(f"{angle:.2f}°" for angle in solutions)
        found = found or ("none through its centre" if reachable else "out of reach")
        screen.readouts = {
            "Nearest to the target": f"{miss:.2f} m",
            "Within half a metre?": "Hit!" if hits else "Not yet",
            "Angles that hit": found if self.controls["show_answers"].value else "hidden",
        }

    def _draw_target(self, screen: Screen, since_hit: float | None, reachable: bool) -> None:
        target, pixel = self._target, screen.pixel
        radius = max(RADIUS, 9 * pixel)
        screen.line([(target.real, 0), pair(target)], "#8A5A33", width=3)
        scenery.targets(
            screen, pair(target), radius, palette.OTHER if since_hit is None else palette.VELOCITY
        )
        if not self._hidden & {"target_x", "target_y"}:
            screen.handle("target", pair(target), radius)
            screen.circle(pair(target), radius + 6 * pixel, palette.OTHER + "88", fill=False)
        if since_hit is not None:
            rays = np.exp(1j * np.pi * np.arange(12) / 6)
            sparks = target + rays * (radius + min(10 + 120 * since_hit, 30) * pixel)
            screen.circle(as_pairs(sparks), 4 * pixel, palette.FORCE)
        if not reachable:
            (left, _, right, _), half = screen.limits, 4 * screen.font * pixel
            x = min(max(target.real, left + half), right - half)
            screen.text((x, target.imag + radius + 18 * pixel), "out of reach", palette.FORCE)
