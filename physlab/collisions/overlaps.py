"""Pushing overlaps apart after a stretch. It changes no velocity."""

import numpy as np

from ..checks import Floats
from .broad_phase import TooCrowded
from .neighbours import Neighbours
from .solids import Solids, totals

_PASSES = 20
_ROUNDING = 2e-7  # of a radius
_SINKING = 0.01  # of a radius: left to a pile, which would never rest if it were tidied at every step


def separate(solids: Solids, near: Neighbours, held: np.ndarray) -> None:
    """Move overlapping discs apart and out of walls, the lighter further."""
    radius, gap = solids.radius, solids.gaps(near.first, near.second)
    if not (rows := (gap < -_ROUNDING * radius[near.first]).nonzero()[0]).size:
        return
    sinking = held * _SINKING * radius
    sinking[solids.count :] = np.inf
    if not (rows := rows[_is_deep(solids, near.first[rows], near.second[rows], gap[rows], 2 * sinking)]).size:
        return
    start, depth = solids.position.copy(), np.zeros(radius.size)
    for ends in near.first, near.second:
        np.maximum.at(depth, ends[rows], -gap[rows])
    which = np.flatnonzero(depth[: solids.count])
    try:
        near.cover(which, near.distance_from_start(which, start[which]) + depth[which])
    except TooCrowded:
        depth[:] = 0
    allowed = depth + radius / 2  # so that no centre reaches a wall that is not among its neighbours
    a, b = near.first, near.second
    close = solids.gaps(a, b) < allowed[a] + np.where(b < solids.count, allowed[b], 0)
    pairs, walls = ((a[close & kind], b[close & kind]) for kind in (b < solids.count, b >= solids.count))
    # If masses do not do it, a light disc is caught between heavy things. They then yield as equals.
    for lightness in 1 / solids.mass, np.isfinite(solids.mass) * 1.0:
        for _ in range(_PASSES):
            before = solids.position.copy()
            # Walls go last and push further, so that they win against a crowd.
            unfinished = _shove(solids, *pairs, lightness, sinking, 1 / 4)
            unfinished |= _shove(solids, *walls, lightness, sinking, 1 / 2)
            solids.position = start + _at_most(solids.position - start, allowed)
            solids.turn_back(before, *walls)
            if not unfinished:
                return


def _is_deep(solids: Solids, a: np.ndarray, b: np.ndarray, gap: Floats, sinking: Floats) -> np.ndarray:
    return gap < -_ROUNDING * solids.radius[a] - np.minimum(sinking[a], sinking[b])


def _shove(solids: Solids, a: np.ndarray, b: np.ndarray, lightness: Floats, sinking: Floats, most: float) -> bool:
    """One pass, of at most `most` radii. Says whether it met an overlap that cannot wait for the next step."""
    gap, normal, _ = solids.contacts(a, b)
    deep = np.flatnonzero(_is_deep(solids, a, b, gap, 2 * sinking))
    if not deep.size:
        return False
    a, b, gap, size = a[deep], b[deep], gap[deep], lightness.size
    crowding = np.maximum(np.bincount(np.append(a, b), minlength=size) / 1.5, 1) * lightness
    excess = -gap - np.minimum(sinking[a], sinking[b])
    shove = totals(a, b, excess * normal[deep] / (crowding[a] + crowding[b]), size) * lightness
    solids.position += _at_most(shove, most * solids.radius)
    return bool(_is_deep(solids, a, b, gap, 10 * sinking).any())


def _at_most(vectors: np.ndarray, lengths: Floats) -> np.ndarray:
    return vectors * np.minimum(lengths / (abs(vectors) + 1e-200), 1)
