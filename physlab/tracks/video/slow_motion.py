"""The true times of a slow-motion clip's frames."""

import numpy as np

from ...checks import Floats
from ..kinks import noise_of

_STRETCH = 30  # marks


def filmed_times(stamps: Floats, rate: float) -> Floats:
    """The usual step between stamps is one frame at this rate, and a double step is a dropped frame."""
    steps = np.diff(stamps)
    frames = np.maximum(np.round(steps / np.median(steps)), 1) if steps.size else steps
    return np.append(0, frames.cumsum()) / rate


def slow_part(t: Floats, places: np.ndarray) -> slice:
    """A phone's shared copy begins and ends at full speed. These are the marks between those ramps."""
    return slice(_ramp(t, places), len(t) - _ramp(-t[::-1], places[::-1]))


def _ramp(t: Floats, places: np.ndarray) -> int:
    """How many marks at the start go the same way as the first smooth stretch after them, but far more quickly."""
    length, noise = min(_STRETCH, len(t) // 2), noise_of(places) if len(t) > 20 else 0
    for start in range(len(t) // 2 if len(t) > 20 else 0):
        since, stretch = t - t[start], slice(start, start + length)
        curve = np.polyfit(since[stretch], places[stretch], 2)
        if abs(np.polyval(curve, since[stretch]) - places[stretch]).max() > 4 * noise + 0.3:
            continue
        seen, expected = np.diff(places[: start + 1]), np.diff(np.polyval(curve, since[: start + 1]))
        is_quicker = abs(seen).sum() > 2 * abs(expected).sum() + 4 * noise
        falls = curve[0].imag > 0.7 * abs(curve[0])  # unlike a coin that a collision has slowed
        if falls and is_quicker and abs(np.angle(seen[-1] * expected[-1].conj())) < 0.7:
            return start
        if start:
            break
    return 0
