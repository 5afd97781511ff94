"""The part of a track in which a thing glides freely into a collision and out of it."""

import numpy as np

from ..checks import Floats
from .marks import only
from .meeting import LEAST, Contact, frame_time
from .track import Track, points_of

_BREAK = 50  # variances of a mark, by which two glides must fit better than one
_WANDER = 0.0015  # of the tracks' extent. Marks wander this far when things are close, which is no break


def free_stretch(track: Track, contact: Contact, noise: float, extent: float) -> Track:
    """The marks on each side of the contact, as far out as one steady acceleration explains them."""
    is_kept, points = np.zeros(len(track), dtype=bool), points_of(track)
    slack = frame_time([track]) / 4  # a mark this near may belong to either side
    for way in -1, 1:
        away = way * (track.t - contact.time)
        side = np.flatnonzero(away >= 0)[::way]
        free = side[min(np.count_nonzero(away[side] < contact.reach), len(side) - LEAST) :]
        sure = free[int(away[free[0]] < slack and len(free) > LEAST) :]
        last = sure[_glide_length(away[sure], points[sure], noise, _WANDER * extent) - 1]
        is_kept[free] |= away[free] <= away[last]
    return only(track, is_kept)


def _glide_length(t: Floats, points: Floats, noise: float, wander: float) -> int:
    """Cut the marks where two parabolas fit clearly better than one, and go on with the first part."""
    count = len(t)
    while count > LEAST:
        firsts = _running_misfits(t[:count], points[:count]) / noise**2
        lasts = _running_misfits(t[:count][::-1], points[:count][::-1])[::-1] / noise**2
        # Any three marks fit a parabola, which is no reason to cut off three where one is at fault.
        split = firsts[LEAST - 1 : -1] + lasts[LEAST:] + 4 * np.arange(count - LEAST, 0, -1).clip(max=3)
        cut = LEAST + int(split.argmin())
        # Marks are at their worst in the first few frames from the hit, so a cut there needs more.
        allowed = 3 * wander if cut <= 2 * LEAST else wander
        if firsts[-1] - split.min() < max(_BREAK, count * (allowed / noise) ** 2):
            break
        count = cut - cut // 4  # a gentle change begins before it shows
    return count


def _running_misfits(t: Floats, points: Floats) -> Floats:
    """The squared misses of the best parabola through the first mark, the first two, the first three and so on."""
    powers, offsets = np.vander((t - t[0]) / (t[-1] - t[0]), 3), points - points[0]
    products = np.cumsum(powers[:, :, None] * powers[:, None], axis=0)[3:] * (1 + 1e-14 * np.eye(3))
    moments = np.cumsum(powers[:, :, None] * offsets[:, None], axis=0)[3:]
    explained = (moments * np.linalg.solve(products, moments)).sum(axis=(1, 2))
    return np.append(np.zeros(3), np.cumsum(np.square(offsets).sum(axis=1))[3:] - explained)
