"""When a clip's frames were filmed, which in slow motion is not when they are played."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from ...checks import Floats
from ..kinks import noise_of
from ..track import Track

_STRETCH = 30  # marks
_SLOWED = 1.5  # times the rate of playback: a clip that was filmed more quickly is in slow motion


@dataclass(frozen=True, eq=False)
class Timing:
    stamps: Floats  # seconds of playback
    playback_rate: float
    recorded_rate: float | None  # by the file
    given_rate: float | None  # by the user

    @property
    def rate(self) -> float | None:
        """Of filming, unless the stamps hold."""
        is_slowed = (self.recorded_rate or 0) > _SLOWED * self.playback_rate
        return self.given_rate or (self.recorded_rate if is_slowed else None)

    @property
    def times(self) -> Floats:
        return filmed_times(self.stamps, self.rate) if self.rate else self.stamps

    def track(
        self,
        marks: Mapping[int, tuple[float, float]],
        height: int,
        scale: float,
        notes: Iterable[str],
        is_thrown: bool = True,
    ) -> Track:
        """From the (column, row) in each marked frame of a picture this high."""
        frames = np.array(sorted(marks))
        (columns, rows), times = np.transpose([marks[frame] for frame in frames]), self.times[frames]
        said, part = list(notes), slice(None)
        if self.rate and not self.given_rate:
            said.append(f"It was filmed at {self.rate:g} frames a second, as its file records.")
        if is_thrown and (self.rate or 0) > _SLOWED * self.playback_rate:
            part = slow_part(times, columns + 1j * rows)
        if len(slow := frames[part]) < len(frames):
            said.append(
                f"Only frames {slow[0]} to {slow[-1]} are used: outside them the slow motion ramps to full speed."
            )
        x, y = columns[part] * scale, (height - rows[part]) * scale
        return Track(times[part], x, y, "", int(np.ptp(slow)) + 1 - len(slow), tuple(said))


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
