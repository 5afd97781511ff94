"""A target to hit, with or without air, for lessons 04 and 05."""

import numpy as np

from ...flight.bodies import BODIES, Environment
from ...flight.passes import Path
from ...rules.target import RADIUS, Gun, answers, vacuum_envelope, within_reach
from ...vectors import as_pairs
from ..view import palette
from ..view.controls import Choice, Readout, Slider, Switch
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery
from .parts.camera import Camera
from .parts.cannon import Cannon
from .parts.energy_bars import EnergyBars
from .parts.flight_drawing import FlightDrawing
from .parts.kept_shots import KeptShots
from .parts.playback import BUTTONS, Playback, State
from .parts.shot import Results, Shot, pair

_VACUUM = "none (vacuum)"
_MISS, _VERDICT = "Nearest to the target", "Within half a metre?"


class TargetLab(Lab):
    """Hit a target."""

    summary = "A cannon, its shot, a target, and the edge of what can be reached in a vacuum."
    hint = "Drag the knob, the cannon or the target."
    angle_deg = Slider("Angle (°)", 50, -89, 179, 0.5)
    speed = Slider("Speed (m/s)", 20, 5, 40, 0.5, more=True)
    height = Slider("Launch height (m)", 0, 0, 30, 0.5, more=True)
    target_x = Slider("Target x (m)", 25, -30, 60, 0.5, more=True)
    target_y = Slider("Target y (m)", 6, 0, 30, 0.5, more=True)
    body = Choice("Body", _VACUUM, [_VACUUM, *BODIES], more=True)
    wind = Slider("Wind along +x (m/s)", 0, -15, 15, 0.5, more=True)
    show_answers = Switch("Show the answers", tells=["Angles that hit", "path"])
    readouts = Readout(_MISS, tells=["path"]), Readout(_VERDICT, tells=["path"]), Readout("Angles that hit")
    buttons = BUTTONS
    poses = True

    def __init__(self) -> None:
        self.playback = playback = Playback(
            self, self._fly, "simulated-shot", Results(), ignoring=["show_answers"]
        )
        self.camera, self.kept, self.bars = Camera(playback), KeptShots(self, playback), EnergyBars(playback)
        self.cannon, self.drawing = Cannon(self, playback, self.camera), FlightDrawing(playback, self.camera)
        self.parts = playback, self.camera, self.kept, self.bars
        playback.controls["time_percent"].more = True

    def _fly(self) -> list[Shot]:
        self._gun = Gun(self.speed, self.height, BODIES.get(self.body), Environment(wind=(self.wind, 0)))
        self._target = complex(self.target_x, self.target_y)
        return [Shot.of(self._gun.fire(self.angle_deg), 401)]

    def _answers(self) -> dict[float, np.ndarray]:
        if not (angles := answers(self._gun, self._target) if self.show_answers else ()):
            return {}
        return dict(zip(angles, Path.of(self._gun.fire(np.array(angles)), 61).places.T, strict=True))

    def draw(self, screen: Screen) -> None:
        shot, time, solutions = self.playback.shot, self.playback.time, self._answers()
        miss, when = shot.path.nearest(self._target)
        hits = bool(miss <= RADIUS)
        reachable = hits or bool(solutions) or within_reach(self._gun, self._target)
        self._draw_field(screen, list(solutions.values()))
        struck = hits and time > 0 and time >= when
        self._draw_target(screen, time - float(when) if struck else None, reachable)
        self.cannon.draw(screen)
        position, velocity = self.drawing.shot(screen)
        if 0 < time < shot.duration:
            self.drawing.arrows(screen, position, {"weight": -0.7j, **self.drawing.motion(velocity)})
        if struck:
            scenery.banner(screen, "Hit!", palette.VELOCITY)
        elif self.playback.state is State.OVER and screen.shows(_MISS):
            scenery.banner(screen, f"Missed by {miss:.2f} m")
        self.drawing.read_off(screen, self.kept.shots)
        self.bars.draw(screen, self._gun.air.gravity, self._gun.body.mass if self._gun.body else None)
        found = " and ".join(f"{angle:.2f}°" for angle in solutions)
        found = found or ("none through its centre" if reachable else "out of reach")
        screen.readouts = {
            _MISS: f"{miss:.2f} m",
            _VERDICT: "Hit!" if hits else "Not yet",
            "Angles that hit": found if self.show_answers else "hidden",
        }

    def _draw_field(self, screen: Screen, solutions: list[np.ndarray]) -> None:
        envelope = vacuum_envelope(self._gun)[40:]
        near = abs(envelope) <= 2.5 * abs(self._target) if self._gun.body else slice(None)
        things = [np.array([self._target]), *solutions, *self.kept.paths]
        self.camera.frame(screen, [envelope[near], *things], guess=0)
        scenery.ground(screen)
        if self._gun.body:
            scenery.wind(screen, self.wind, self.playback.time)
        elif self.wind:
            screen.legend.append(("a vacuum has no wind: choose a body", palette.INK))
        screen.line(as_pairs(vacuum_envelope(self._gun)), palette.IDEAL, dashed=True)
        screen.legend.append(("reach in a vacuum", palette.IDEAL))
        self.cannon.draw_footing(
            screen, min(path.real.min() for path in [self.playback.shot.path.places, *things])
        )
        for places in solutions:
            screen.line(as_pairs(places), palette.SERIES[3], dashed=True)
        screen.legend += [("answers", palette.SERIES[3])] * bool(solutions)
        self.kept.draw(screen)

    def _draw_target(self, screen: Screen, since_hit: float | None, reachable: bool) -> None:
        target, pixel = self._target, screen.pixel
        radius, moved = max(RADIUS, 9 * pixel), ("target_x", "target_y")
        screen.line([(target.real, 0), pair(target)], "#8A5A33", width=3)
        scenery.targets(
            screen, pair(target), radius, palette.OTHER if since_hit is None else palette.VELOCITY
        )
        screen.handle(moved, pair(target), self._move_target, radius)
        if moved in screen.handles:
            screen.circle(pair(target), radius + 6 * pixel, palette.OTHER + "88", fill=False)
        if since_hit is not None:
            rays = np.exp(1j * np.pi * np.arange(12) / 6)
            sparks = target + rays * (radius + min(10 + 120 * since_hit, 30) * pixel)
            screen.circle(as_pairs(sparks), 4 * pixel, palette.FORCE)
        if not reachable:
            (left, _, right, _), half = screen.limits, 4 * screen.font * pixel
            x = min(max(target.real, left + half), right - half)
            screen.text((x, target.imag + radius + 18 * pixel), "out of reach", palette.FORCE)

    def _move_target(self, x: float, y: float) -> None:
        self.slide("target_x", x)
        self.slide("target_y", y)
