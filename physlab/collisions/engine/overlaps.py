"""Pushing overlaps apart after a stretch. It changes no velocity."""

import numpy as np

from ...checks import Floats
from ..broad_phase import TooCrowded
from .neighbours import Neighbours
from .solids import Solids, totals

_PASSES = 20
_ROUNDING = 2e-7  # of a radius
_SINKING = 0.03  # of a radius: left to a pile, which would never rest if it were tidied at every step


def separate(solids: Solids, near: Neighbours, held: np.ndarray) -> None:
    """Move overlapping discs apart and out of walls, the lighter further."""
    radius, gap = solids.radius, solids.gaps(near.first, near.second)
    allowance = np.where(held, _SINKING, _ROUNDING) * radius
    allowance[solids.count :] = np.inf
    if not (rows := (gap < -np.minimum(allowance[near.first], allowance[near.second])).nonzero()[0]).size:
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
            found = _shove(solids, *pairs, lightness, allowance, 1 / 4)
            found |= _shove(solids, *walls, lightness, allowance, 1 / 2)
            solids.position = start + _at_most(solids.position - start, allowed)
            solids.turn_back(before, *walls)
            if not found:
                return


def _shove(
    solids: Solids, a: np.ndarray, b: np.ndarray, lightness: Floats, allowance: Floats, most: float
) -> bool:
    """One pass, of at most `most` radii. Says whether it found any overlap beyond its allowance."""
    gap, normal, _ = solids.contacts(a, b)
    allowed = np.minimum(allowance[a], allowance[b])
    kept = allowed * (b < solids.count) * (allowed > _ROUNDING * solids.radius[a])  # a pile stays in touch
    deep = np.flatnonzero(gap < -kept)
    if not (gap < -allowed).any():
        return False
    a, b, size = a[deep], b[deep], lightness.size
    crowding = np.maximum(np.bincount(np.append(a, b), minlength=size) / 1.5, 1) * lightness
    shove = (
        totals(a, b, -(gap + kept / 2)[deep] * normal[deep] / (crowding[a] + crowding[b]), size) * lightness
    )
    solids.position += _at_most(shove, most * solids.radius)
    return True


def _at_most(vectors: np.ndarray, lengths: Floats) -> np.ndarray:
    return vectors * np.minimum(lengths / (abs(vectors) + 1e-200), 1)
