"""Marks that lie far off the path of their neighbours.

A stray is a detour: leaving it out straightens the path. Leaving out a mark at a bounce only moves the corner.
"""

from collections.abc import Iterable

import numpy as np

from ..checks import Floats
from ..vectors import as_complex

_MOST = 20


def strays_of(t: Floats, points: Floats) -> np.ndarray:
    """Whether each mark is a stray. At most a quarter of them can be."""
    is_stray = np.zeros(len(t), dtype=bool)
    if len(t) < 8:
        return is_stray
    places, kept = as_complex(points), np.arange(len(t))
    least = 0.03 * abs(np.diff(np.percentile(points, [10, 90], axis=0), axis=0)).max()
    # The worst go first, so that each suspect is then judged by good neighbours.
    for _ in range(min(len(t) // 4, _MOST)):
        detours, _ = _detours(t, places, kept, kept)
        if detours.max() <= least:
            break
        kept = np.delete(kept, detours.argmax())
    detours, corners = _detours(t, places, kept, np.arange(len(t)))
    is_stray = detours > np.maximum(least, 7 * np.median(corners[kept])) + 2 * corners
    is_stray[kept] = False
    # Beyond an end there are no neighbours to come back to, so a few marks there may be a hold or a bounce.
    for beyond, (edge, inside) in (slice(kept[0]), kept[:2]), (slice(kept[-1] + 1, None), kept[:-3:-1]):
        if is_stray[beyond].size > 1:
            is_stray[beyond] &= detours[beyond].max() > 2.5 * abs(places[edge] - places[inside])
    return is_stray


def listed(times: Iterable[float]) -> str:
    """As in "0.15, 0.3 and 0.58 s"."""
    *others, last = (f"{round(time, 3):g}" for time in times)
    return f"{', '.join(others)} and {last} s" if others else f"{last} s"


def _detours(t: Floats, places: np.ndarray, kept: np.ndarray, judged: np.ndarray) -> tuple[Floats, Floats]:
    """How much each judged mark adds to the turning of the path through its kept neighbours, and the rest of it.

    Turning is change of velocity, given as the distance that it makes in one step.
    """
    padded = np.pad(kept, 2, constant_values=-1)
    left, right = (np.searchsorted(kept, judged, side) for side in ("left", "right"))
    around = np.array([padded[left], padded[left + 1], judged, padded[right + 2], padded[right + 3]])
    times, path = np.append(t, np.nan)[around], places[around]

    def turning(rows: list[int]) -> Floats:
        velocities = np.diff(path[rows], axis=0) * (1 / np.diff(times[rows], axis=0))
        return np.nansum(abs(np.diff(velocities, axis=0)), axis=0)

    step, without = np.nanmin(np.diff(times, axis=0), axis=0), turning([0, 1, 3, 4])
    return step * (turning([0, 1, 2, 3, 4]) - without), step * without
