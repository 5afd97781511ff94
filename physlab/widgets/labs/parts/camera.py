"""What a flight lab's stage shows, and at what scale."""

from collections.abc import Sequence

import numpy as np

from ...view.lab import Part
from ...view.screen import Screen
from .playback import Playback

_SLACK = 1.08


class Camera(Part):
    """The scale holds still for as long as it can, since a moving scale hides the effect."""

    def __init__(self, playback: Playback, arrow_pixels: float = 62) -> None:
        """It leaves room all round for arrows of this length."""
        self._playback, self._arrow_pixels = playback, arrow_pixels

    def restart(self, screen: Screen) -> None:
        self._pixels, self._left, self._pixel = (0.0, 0.0), 0.0, 0.0

    def frame(self, screen: Screen, others: Sequence[np.ndarray], guess: float, floor: float = 0) -> None:
        """Hold the shot and these other points. Until a hidden path is begun, `guess` metres stand in for it."""
        playback, shot = self._playback, self._playback.shot
        path = shot.path.places
        if not playback.is_begun:
            last = playback.last_shot
            path = last.path.places if last else shot.muzzle + guess * np.array([0, 1 + 0.25j])
        points = np.concatenate([[shot.muzzle, 0], path, *others])
        self.shrink = min(max(min(screen.pixels[0] / 500, screen.pixels[1] / 300), 0.4), 1)  # for a phone
        margin = self.shrink * (self._arrow_pixels + 2)
        self._choose_scale(screen, points.real.min(), points.real.max(), points.imag.max() - floor, margin)
        left, bottom = self._left - margin * self._pixel, floor - margin * self._pixel
        width, height = (size * self._pixel for size in screen.pixels)
        screen.fill(left, bottom, left + width, bottom + height)
        screen.axis_labels, screen.notice = ("x (m)", "y (m)"), playback.notice
        self.arrow = self._arrow_pixels * self.shrink * self._pixel  # the longest, in metres
        self.dot = self.shrink * self._pixel  # a pixel of a thing that shrinks with the stage

    def _choose_scale(self, screen: Screen, left: float, right: float, height: float, margin: float) -> None:
        across, up = (max(size - 2 * margin, 20) for size in screen.pixels)
        needed = max((right - left) / across, height / up) or 0.02
        fits = (
            self._left <= left and right <= self._left + across * self._pixel and height <= up * self._pixel
        )
        if self._pixels == screen.pixels and (screen.dragged or (fits and needed > 0.5 * self._pixel)):
            return
        self._pixels, self._pixel = screen.pixels, _SLACK * needed
        spare = across * self._pixel - (right - left)
        # Share out the spare room, so that it can grow either way. A drop stands in the middle.
        self._left = left - spare * (left / (left - right) if right > left else 0.5 * bool(height))
