"""A cannon that is aimed by a knob, and lifted by its wheel."""

import math

import numpy as np

from ...view import palette
from ...view.lab import Lab
from ...view.screen import Screen
from . import scenery
from .camera import Camera
from .playback import Playback
from .shot import pair

_AIM_PIXELS = 52, 120  # the aiming arrow's length at no speed, and how much the top speed adds


class Cannon:
    """Its lab has sliders for speed and angle_deg, and may have height."""

    def __init__(self, lab: Lab, playback: Playback, camera: Camera) -> None:
        self._lab, self._playback, self._camera = lab, playback, camera

    def draw(self, screen: Screen, look: scenery.Look = scenery.EARTH) -> None:
        controls, muzzle, dot = self._lab.controls, self._playback.shot.muzzle, self._camera.dot
        speed, angle = controls["speed"], controls["angle_deg"]
        if screen.shows("speed", "angle_deg"):
            length = _AIM_PIXELS[0] + _AIM_PIXELS[1] * speed.value / speed.high
            pull = length * dot * np.exp(1j * np.radians(angle.value))
            (left, bottom, right, top), edge = screen.limits, 12 * dot
            tip = np.clip(pair(muzzle + pull), (left + edge, bottom + edge), (right - edge, top - edge))
            screen.arrow(pair(muzzle), tip - pair(muzzle), palette.VELOCITY + "88", width=7)
            screen.handle("aim", tip, self._aim, color=palette.VELOCITY)
        scenery.cannon(screen, pair(muzzle), angle.value, 13 * dot, look)
        if "height" in controls and screen.shows("height"):
            screen.handle("height", pair(muzzle), lambda _, y: self._lab.slide("height", y))
            screen.arrow([pair(muzzle - 32 * dot)] * 2, [(0, 17 * dot), (0, -17 * dot)], look.iron, width=2)

    def draw_footing(self, screen: Screen, leftmost: float, look: scenery.Look = scenery.EARTH) -> None:
        """A cliff, unless something reaches behind the cannon, which would be drawn through the rock."""
        top = self._playback.shot.muzzle.imag - 13 * self._camera.dot
        if leftmost < 0:
            screen.line([(0, 0), (0, max(top, 0))], look.iron, width=4)
        else:
            scenery.cliff(screen, top, self._camera.dot, look)

    def _aim(self, x: float, y: float) -> None:
        pull = (complex(x, y) - self._playback.shot.muzzle) / self._camera.dot
        speed, angle = self._lab.controls["speed"], self._lab.controls["angle_deg"]
        middle = (angle.low + angle.high) / 2
        angle.slide(middle + math.remainder(np.angle(pull, deg=True) - middle, 360))
        speed.slide((abs(pull) - _AIM_PIXELS[0]) / _AIM_PIXELS[1] * speed.high)
