"""An octagon with two constants, for lesson 01."""

from typing import Any

import numpy as np

from ..aiming import aim_corrected, aim_octagon
from ..checks import Floats
from .base import palette
from .base.controls import slider, switch
from .base.figure import show
from .base.pattern import ANGLES, TARGETS, PatternFigure, percent


class AlphaBetaLab(PatternFigure):
    """Length taken as alpha·max + beta·min. Controls: alpha, beta, follow_up."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "alpha": slider("α, for the longer side", 1, 0.85, 1.1, 0.001, 3),
                "beta": slider("β, for the shorter side", 0.43, 0.25, 0.55, 0.001, 3),
                "follow_up": switch("Show the 2011 follow-up formula"),
            },
            "Left: the firing pattern for α·max + β·min. Right: the error of that length against direction.",
        )
        pattern, errors = self._panels(1.4, "length error (%)", 25)
        self._pattern = self._line(pattern, palette.SUBJECT, label="α·max + β·min")
        self._errors = self._line(errors, palette.SUBJECT)
        self._rival_pattern = self._line(pattern, palette.OTHER, ":", label="2011 follow-up (when shown)")
        self._rival_errors = self._line(errors, palette.OTHER, ":")
        rival = aim_corrected((0, 0), TARGETS, 1)
        show(self._rival_pattern, rival)
        self._rival_errors.set_data(ANGLES, 100 * _length_error(rival))
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        alpha, beta, follow_up = self._values("alpha", "beta", "follow_up")
        # Dividing by α·max + β·min is the octagon with k = β/α, fired at 1/α of the speed.
        pattern = aim_octagon((0, 0), TARGETS, 1 / alpha, beta / alpha)
        extremes = _length_error(
            aim_octagon((0, 0), [(1, 0), (alpha, beta), (1, 1)], 1 / alpha, beta / alpha)
        )
        show(self._pattern, pattern[::45])
        self._errors.set_data(ANGLES, 100 * _length_error(pattern))
        self._rival_pattern.set_visible(follow_up)
        self._rival_errors.set_visible(follow_up)
        return {
            "Length error along an axis": percent(extremes[0]),
            "At its peak": percent(extremes[1]),
            "On the diagonal": percent(extremes[2]),
            "Worst length error": percent(max(extremes, key=abs)),
        }


def _length_error(unit_shots: Floats) -> Floats:
    return 1 / np.hypot(*unit_shots.T) - 1
