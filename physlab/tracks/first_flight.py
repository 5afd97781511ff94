"""The first free flight in a track. A free ball's upward speed only falls, from its release to its landing."""

import math

import numpy as np

from ..checks import Floats
from .kinks import noise_of
from .track import Track, points_of

_LEAST = 5  # points in a flight


def first_flight(track: Track) -> Track:
    """Without a hold or a throw before it, or a bounce or a catch after it. If none is clear, the whole track."""
    t, y, noise = track.t, track.y, noise_of(track.y)
    if len(track) <= _LEAST + 1 or np.ptp(y) < 20 * noise + 0.02 * np.ptp(points_of(track), axis=0).max():
        return track
    # At a high frame rate, neighbours differ mostly by noise.
    longest_step = _without_strays(abs(np.diff(y))).max() or np.inf
    stride = max(min(math.ceil((40 * noise + 0.02 * np.ptp(y)) / longest_step), len(t) // 8), 1)
    seconds = t[stride:] - t[:-stride]
    speeds = _without_strays((y[stride:] - y[:-stride]) / seconds)
    last = _landing(speeds)
    start = _release(t, speeds[:last], stride, slip=6 * noise / np.median(seconds))
    end = len(t) if last is None else last
    return track.between(t[start], t[end - 1]) if end - start >= _LEAST else track


def _without_strays(speeds: Floats) -> Floats:
    """A stray mark makes one speed too high and another too low. The median of each three has neither."""
    padded = np.pad(speeds, 1, "edge")
    return np.median([padded[:-2], speeds, padded[2:]], axis=0)


def _landing(speeds: Floats) -> int | None:
    """Where a quick fall first slows by half or more. A bounce in the first few marks is taken for a release."""
    later = speeds[_LEAST - 1 :]
    falling = np.minimum.accumulate(later)
    slowed = np.flatnonzero((falling < -0.3 * abs(speeds).max()) & (later > 0.5 * falling))
    return int(slowed[0]) + _LEAST - 1 if slowed.size else None


def _release(t: Floats, speeds: Floats, stride: int, slip: float) -> int:
    """Just after the last moment of the greatest upward speed, unless the ball was already free before it."""
    top = int(np.flatnonzero(speeds >= speeds.max() - slip)[-1])
    if not top or speeds[top] - speeds[-1] <= 0.3 * abs(speeds).max():  # or it falls steadily
        return 0
    free = slice(top, min(top + 8 * stride, len(speeds)))
    slope, free_at_the_start = np.polyfit(t[free] - t[0], speeds[free], 1)
    was_held = speeds[0] < free_at_the_start - slip - abs(slope) * (t[stride] - t[0]) / 2
    return top + stride + 1 if was_held else 0
