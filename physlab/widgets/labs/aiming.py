"""An octagon's firing pattern against the true circle, for lesson 01."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ...aiming import aim_corrected, aim_octagon, octagon_error
from ...checks import Floats
from ..view import palette
from ..view.controls import RESET, Readout, Slider, Switch
from ..view.drawing import Drawing
from ..view.lab import Lab, Part
from ..view.screen import Screen
from .parts.playback import FIRE

_ANGLES = np.arange(0, 361, 2.5)
_RACE_SECONDS = 1.2
_CENTRE = 0, 0
_EXTREMES = "Length error along an axis", "At its peak", "On the diagonal"


class Race(Part):
    """Shots in every direction race their exact twins out from the centre, whenever a knob is let go."""

    def restart(self, screen: Screen) -> None:
        self.flown = 1.0

    def fire(self) -> None:
        self.flown = 0.0

    let_go = fire

    def tick(self, screen: Screen) -> None:
        self.flown = min(self.flown + screen.dt / _RACE_SECONDS, 1)

    def is_halted(self) -> bool:
        return self.flown == 1

    def draw(self, screen: Screen, shots: Floats, reach: float) -> None:
        """`shots` has a velocity for each of _ANGLES."""
        screen.axis_labels, screen.side = ("vx / wanted speed", "vy / wanted speed"), 0.48
        screen.limits = -reach, -reach, reach, reach
        screen.legend = [("╌ exact", palette.IDEAL), ("━ octagon", palette.SUBJECT)]
        screen.line(_heading(_ANGLES), palette.IDEAL, dashed=True)
        screen.line(shots, palette.SUBJECT, width=3)
        screen.dots(self.flown * _heading(_ANGLES[::6]), "#AAAAAA")
        screen.dots(self.flown * shots[::6], palette.SUBJECT)


class _RaceLab(Lab):
    buttons = FIRE, RESET
    autoplay = True

    def __init__(self) -> None:
        self.race = Race()
        self.parts = [self.race]


class OctagonLab(_RaceLab):
    """The octagon's firing pattern and speed error."""

    summary = "The octagon's firing pattern against the circle, and a graph of speed error against direction."
    hint = "Drag the green knob to aim, or the blue one to change k."
    k = Slider("Constant k", 0.43, 0, 1, 0.001)
    angle_deg = Slider("Aim direction (°)", 125, 0, 360, 0.5, more=True)
    readouts = (
        Readout("Your shot's speed error"),
        Readout("Error on the diagonal", more=True, tells=["Worst error"]),
        Readout("Worst error", tells=["Error on the diagonal"]),
        Readout("Worst direction"),
    )

    def _aim(self, x: float, y: float) -> None:
        self.slide("angle_deg", math.degrees(math.atan2(y, x)) % 360)

    def _pull_corner(self, x: float, y: float) -> None:
        self.slide("k", 2 / max(abs(x) + abs(y), 0.1) - 1)  # the corner is at 1 / (1 + k) along each axis

    def draw(self, screen: Screen) -> None:
        k, angle = self.k, self.angle_deg
        shot, error = aim_octagon(_CENTRE, _heading(angle), 1, k), float(octagon_error(angle, k))
        worst_angle = max(math.degrees(math.atan(k)), 45, key=lambda at: abs(float(octagon_error(at, k))))
        worst = float(octagon_error(worst_angle, k))

        self.race.draw(screen, aim_octagon(_CENTRE, _heading(_ANGLES), 1, k), 1.25)
        screen.arrow(_CENTRE, self.race.flown * shot, palette.VELOCITY, width=4)
        corner = (-1, -1) if abs(angle - 315) < 25 else (1, -1)  # out of the aiming knob's way
        screen.handle("k", aim_octagon(_CENTRE, corner, 1, k), self._pull_corner, color=palette.SUBJECT)
        screen.handle("angle_deg", shot, self._aim, color=palette.VELOCITY)

        limit = 15 if abs(worst) < 0.11 else 60  # the key needs room above the peaks
        graph = _error_graph(screen, "Speed error (%)", octagon_error(_ANGLES, k), limit)
        graph.legend = [("● your shot", palette.VELOCITY), ("◯ worst error", palette.FORCE)]
        graph.dots((angle, 100 * error), palette.VELOCITY, 7)
        graph.circle((worst_angle, 100 * worst), 6, palette.FORCE, fill=False)
        screen.readouts = {
            "Your shot's speed error": _percent(error),
            "Error on the diagonal": _percent(octagon_error(45, k)),
            "Worst error": _percent(worst),
            "Worst direction": f"{worst_angle:.3f}°",
        }


class AlphaBetaLab(_RaceLab):
    """Length taken as alpha·max + beta·min."""

    summary = "The firing pattern for α·max + β·min, and a graph of that length's error against direction."
    hint = "Drag the octagon's corners."
    alpha = Slider("α, for the longer side", 1, 0.85, 1.1, 0.001)
    beta = Slider("β, for the shorter side", 0.43, 0.25, 0.55, 0.001)
    follow_up = Switch("Show the 2011 follow-up formula")
    readouts = (
        *(Readout(name, more=True, tells=["Worst length error"]) for name in _EXTREMES),
        Readout("Worst length error", tells=_EXTREMES),
    )

    def _pull_side(self, x: float, y: float) -> None:
        self.slide("alpha", 1 / max(x, 0.1))

    def _pull_corner(self, x: float, y: float) -> None:
        self.slide("beta", 2 / max(x - y, 0.1) - self.alpha)

    def _shots(self, targets: ArrayLike) -> Floats:
        """Dividing by α·max + β·min is the octagon with k = β/α, fired at 1/α of the speed."""
        return aim_octagon(_CENTRE, targets, 1 / self.alpha, self.beta / self.alpha)

    def draw(self, screen: Screen) -> None:
        pattern = self._shots(_heading(_ANGLES))
        self.race.draw(screen, pattern, 1.4)
        graph = _error_graph(screen, "Length error (%)", _length_error(pattern), 25)
        if self.follow_up:
            rival = aim_corrected(_CENTRE, _heading(_ANGLES), 1)
            screen.legend.append(("╌ 2011 follow-up", palette.FORCE))
            screen.line(rival, palette.FORCE, dashed=True)
            graph.line(np.column_stack([_ANGLES, 100 * _length_error(rival)]), palette.FORCE, dashed=True)
        screen.handle("alpha", self._shots((1, 0)), self._pull_side, color=palette.SUBJECT)
        screen.handle("beta", self._shots((1, -1)), self._pull_corner, color=palette.SUBJECT)
        extremes = _length_error(self._shots([(1, 0), (self.alpha, self.beta), (1, 1)]))
        screen.readouts = dict(zip(_EXTREMES, map(_percent, extremes), strict=True))
        screen.readout("Worst length error", _percent(max(extremes, key=abs)))


def _error_graph(screen: Screen, caption: str, errors: Floats, limit: float) -> Drawing:
    graph = screen.panel(caption, (0, -limit, 360, limit), ("aim direction (°)", ""))
    graph.ticks = [(angle, str(angle)) for angle in range(0, 361, 45)], None
    graph.line([(0, 0), (360, 0)], palette.IDEAL, dashed=True)
    graph.line(np.column_stack([_ANGLES, 100 * errors]), palette.SUBJECT, width=3)
    return graph


def _heading(angle_deg: ArrayLike) -> Floats:
    return np.stack([np.cos(np.radians(angle_deg)), np.sin(np.radians(angle_deg))], axis=-1)


def _percent(share: ArrayLike) -> str:
    return f"{100 * np.asarray(share):+z.4f}%"


def _length_error(unit_shots: Floats) -> Floats:
    return 1 / np.hypot(*unit_shots.T) - 1
