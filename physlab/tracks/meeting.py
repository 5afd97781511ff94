"""When two tracked things may have met, and for how long they touched."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..checks import Floats
from ..vectors import as_complex
from .kinks import lows_of
from .track import Track, points_of

LEAST = 3  # points of each track, on each side of the collision
_MOST_APPROACHES = 4
# The contacts that are tried in a window of time that runs from -1 to 1.
_MIDDLES, _HALVES = np.linspace(-1, 1, 49)[:, None], np.array([0, 0.07, 0.14, 0.22, 0.32, 0.45, 0.65, 1])


class Contact(NamedTuple):
    """Marks within `reach` of `time` may be in touch."""

    time: float
    reach: float


def common_span(tracks: list[Track]) -> tuple[float, float]:
    """The times that have enough points of both on either side."""
    return max(track.t[LEAST - 1] for track in tracks), min(track.t[-LEAST] for track in tracks)


def frame_time(tracks: list[Track]) -> float:
    return max(float(np.median(np.diff(track.t))) for track in tracks)


def separations(tracks: list[Track]) -> tuple[Floats, np.ndarray]:
    """Times in their common span, and the way from the first to the second at each, as x + iy."""
    times = np.unique(np.concatenate([track.t for track in tracks]).clip(*common_span(tracks)))
    a, b = (np.interp(times, track.t, as_complex(points_of(track))) for track in tracks)
    return times, b - a


def contacts(tracks: list[Track], noise: float) -> Iterator[Contact]:
    """One for each time that they come close, earliest first. There is always at least one."""
    times, ways = separations(tracks)
    gaps = abs(ways)
    blur = 8 * noise + 0.01 * np.ptp(gaps)
    lows = lows_of(np.append(gaps, np.inf), blur) or [int(gaps.argmin())]
    for low in lows[:_MOST_APPROACHES]:
        # They may stay together, so go back to when they first came this close.
        first = np.flatnonzero(gaps[:low] > gaps[low] + blur).max(initial=-1) + 1
        yield _contact_near(tracks, times[first], noise)


def _contact_near(tracks: list[Track], near: float, noise: float) -> Contact:
    """Widen a window until it shows a corner, sharp or rounded, with glides on both sides."""
    start, end = common_span(tracks)
    width = 3.5 * frame_time(tracks)
    while width < 3 * (end - start):
        excess = _excess_misfits(tracks, near, width, _MIDDLES, noise)
        if (abs(_MIDDLES) + _HALVES)[excess < 16].max() < 0.6:
            finer = _MIDDLES[excess.min(axis=1).argmin()] + _MIDDLES / 12
            excess = _excess_misfits(tracks, near, width, finer, noise)
            sharpest = np.argmax(excess.min(axis=0) < 3)
            time = near + width * finer[excess[:, sharpest].argmin(), 0]
            # A real push starts and ends gently, so it lasts longer than the steady one that is most like it.
            return Contact(float(np.clip(time, start, end)), 2 * width * _HALVES[sharpest])
        width *= 1.5
    return Contact(near, 0)


def _excess_misfits(tracks: list[Track], near: float, width: float, middles: Floats, noise: float) -> Floats:
    """How much worse than the best a steady push with each middle and half-length fits, in variances of a mark."""
    misfits, freedom = np.zeros((middles.size, _HALVES.size)), 0
    for track in tracks:
        inside = np.flatnonzero(abs(track.t - near) <= width)
        inside = inside[:: len(inside) // 80 + 1]
        if len(inside) <= LEAST:
            continue
        t, points = (track.t[inside] - near) / width, points_of(track)[inside]
        since, half = abs(t - middles[..., None]), _HALVES[:, None]
        corners = since + np.maximum(half - since, 0) ** 2 / (2 * half + 1e-12)
        # Take the best glide out of both, and what is left is a fit of one number for each axis.
        glides = np.linalg.qr(np.vander(t, 3)).Q
        corners, points = corners - corners @ glides @ glides.T, points - glides @ (glides.T @ points)
        explained = np.square(corners @ points).sum(axis=2) / (np.square(corners).sum(axis=2) + 1e-12)
        misfits += np.square(points).sum() - explained
        freedom += 2 * (len(t) - 4)
    return (misfits - misfits.min()) / max(noise**2, misfits.min() / max(freedom, 1))
