"""An octagon's firing pattern against the true circle, for lesson 01."""

import math
from typing import Any

import ipywidgets as w
import numpy as np
from numpy.typing import ArrayLike

from ..aiming import aim_corrected, aim_octagon, octagon_error
from ..checks import Floats
from .base import palette
from .base.controls import slide, slider, switch
from .base.drawing import Drawing
from .base.live import LiveCanvas
from .base.screen import Screen

_ANGLES = np.arange(0, 361, 2.5)
_RACE_SECONDS = 1.2
_CENTRE = 0, 0


def _heading(angle_deg: ArrayLike) -> Floats:
    return np.stack([np.cos(np.radians(angle_deg)), np.sin(np.radians(angle_deg))], axis=-1)


def _percent(share: ArrayLike) -> str:
    return f"{100 * np.asarray(share):+z.4f}%"


class _PatternLab(LiveCanvas):
    """Shots in every direction race their exact twins out from the centre, whenever a knob is let go."""

    _controls_are_the_model = True

    def __init__(self, controls: dict[str, w.Widget], summary: str, hint: str) -> None:
        super().__init__(
            controls, summary, hint=hint, autoplay=True, arrows_move_pointer=True, buttons=["fire", "reset"]
        )

    def _restart(self) -> None:
        self._flown, self._ended = 1.0, True

    def _act(self, action: str) -> None:
        if action == "fire":
            self._drop(None)
        super()._act(action)

    def _drop(self, handle: Any) -> None:
        self._flown, self._ended = 0.0, False

    def _tick(self) -> None:
        self._flown = min(self._flown + self._screen.dt / _RACE_SECONDS, 1)
        self._ended = self._flown == 1

    def _draw_pattern(self, screen: Screen, shots: Floats, reach: float) -> None:
        """`shots` has a velocity for each of _ANGLES."""
        screen.axis_labels, screen.side = ("vx / wanted speed", "vy / wanted speed"), 0.48
        screen.limits = -reach, -reach, reach, reach
        screen.key = [("╌ exact", palette.IDEAL), ("━ octagon", palette.SUBJECT)]
        screen.line(_heading(_ANGLES), palette.IDEAL, dashed=True)
        screen.line(shots, palette.SUBJECT, width=3)
        screen.dots(self._flown * _heading(_ANGLES[::6]), "#AAAAAA")
        screen.dots(self._flown * shots[::6], palette.SUBJECT)

    def _error_graph(self, screen: Screen, caption: str, errors: Floats, limit: float) -> Drawing:
        graph = screen.panel(caption, (0, -limit, 360, limit), ("aim direction (°)", ""))
        graph.ticks = [(angle, str(angle)) for angle in range(0, 361, 45)], None
        graph.line([(0, 0), (360, 0)], palette.IDEAL, dashed=True)
        graph.line(np.column_stack([_ANGLES, 100 * errors]), palette.SUBJECT, width=3)
        return graph


class OctagonLab(_PatternLab):
    """The octagon's firing pattern and speed error. Controls: k, angle_deg."""

    _first = ("k", "fire", "reset", "Your shot's speed error", "Worst error", "Worst direction")

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "k": slider("Constant k", 0.43, 0, 1, 0.001, 3),
                "angle_deg": slider("Aim direction (°)", 125, 0, 360, 0.5, 1),
            },
            "The octagon's firing pattern against the circle, and a graph of speed error against direction.",
            "Drag the green knob to aim, or the blue one to change k.",
        )
        self._lay_out(settings)

    def _drag(self, handle: str, x: float, y: float) -> None:
        if handle == "aim":
            slide(self.controls["angle_deg"], math.degrees(math.atan2(y, x)) % 360)
        else:  # the corner is at 1 / (1 + k) along each axis
            slide(self.controls["k"], 2 / max(abs(x) + abs(y), 0.1) - 1)

    def _draw(self, screen: Screen) -> None:
        k, angle = self._values("k", "angle_deg")
        shot, error = aim_octagon(_CENTRE, _heading(angle), 1, k), octagon_error(angle, k)
        worst_angle = max(math.degrees(math.atan(k)), 45, key=lambda at: abs(float(octagon_error(at, k))))
        worst = float(octagon_error(worst_angle, k))

        self._draw_pattern(screen, aim_octagon(_CENTRE, _heading(_ANGLES), 1, k), 1.25)
        screen.arrow(_CENTRE, self._flown * shot, palette.VELOCITY, width=4)
        if "k" not in self._hidden:
            corner = (-1, -1) if abs(angle - 315) < 25 else (1, -1)  # out of the aiming knob's way
            screen.handle("corner", aim_octagon(_CENTRE, corner, 1, k), color=palette.SUBJECT)
        if "angle_deg" not in self._hidden:
            screen.handle("aim", shot, color=palette.VELOCITY)

        limit = 15 if abs(worst) < 0.11 else 60  # the key needs room above the peaks
        graph = self._error_graph(screen, "Speed error (%)", octagon_error(_ANGLES, k), limit)
        graph.key = [("● your shot", palette.VELOCITY), ("◯ worst error", palette.FORCE)]
        graph.dots((angle, 100 * error), palette.VELOCITY, 7)
        graph.circle((worst_angle, 100 * worst), 6, palette.FORCE, fill=False)
        screen.readouts = {
            "Your shot's speed error": _percent(error),
            "Error on the diagonal": _percent(octagon_error(45, k)),
            "Worst error": _percent(worst),
            "Worst direction": f"{worst_angle:.3f}°",
        }


class AlphaBetaLab(_PatternLab):
    """Length taken as alpha·max + beta·min. Controls: alpha, beta, follow_up."""

    _first = ("alpha", "beta", "follow_up", "fire", "reset", "Worst length error")

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "alpha": slider("α, for the longer side", 1, 0.85, 1.1, 0.001, 3),
                "beta": slider("β, for the shorter side", 0.43, 0.25, 0.55, 0.001, 3),
                "follow_up": switch("Show the 2011 follow-up formula"),
            },
            "The firing pattern for α·max + β·min, and a graph of that length's error against direction.",
            "Drag the octagon's corners.",
        )
        self._lay_out(settings)

    def _drag(self, handle: str, x: float, y: float) -> None:
        if handle == "alpha":
            slide(self.controls["alpha"], 1 / max(x, 0.1))
        else:
            slide(self.controls["beta"], 2 / max(x - y, 0.1) - self.controls["alpha"].value)

    def _draw(self, screen: Screen) -> None:
        alpha, beta, follow_up = self._values("alpha", "beta", "follow_up")

        def shots(targets: ArrayLike) -> Floats:
            """Dividing by α·max + β·min is the octagon with k = β/α, fired at 1/α of the speed."""
            return aim_octagon(_CENTRE, targets, 1 / alpha, beta / alpha)

        pattern, extremes = shots(_heading(_ANGLES)), _length_error(shots([(1, 0), (alpha, beta), (1, 1)]))
        self._draw_pattern(screen, pattern, 1.4)
        graph = self._error_graph(screen, "Length error (%)", _length_error(pattern), 25)
        if follow_up:
            rival = aim_corrected(_CENTRE, _heading(_ANGLES), 1)
            screen.key.append(("╌ 2011 follow-up", palette.FORCE))
            screen.line(rival, palette.FORCE, dashed=True)
            graph.line(np.column_stack([_ANGLES, 100 * _length_error(rival)]), palette.FORCE, dashed=True)
        for name, corner in ("alpha", (1, 0)), ("beta", (1, -1)):
            if name not in self._hidden:
                screen.handle(name, shots(corner), color=palette.SUBJECT)
        screen.readouts = {
            "Length error along an axis": _percent(extremes[0]),
            "At its peak": _percent(extremes[1]),
            "On the diagonal": _percent(extremes[2]),
            "Worst length error": _percent(max(extremes, key=abs)),
        }


def _length_error(unit_shots: Floats) -> Floats:
    return 1 / np.hypot(*unit_shots.T) - 1
