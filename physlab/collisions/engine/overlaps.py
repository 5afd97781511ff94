"""Pushing overlaps apart after a stretch. It changes no velocity."""

import numpy as np

from ...checks import Floats
from ..broad_phase import TooCrowded
from .neighbours import Neighbours
from .solids import Solids, totals

_PASSES = 20
_ROUNDING = 2e-7  # of a radius
_SINKING = 0.03  # of a radius: left to a pile, which would never rest if it were tidied at every step


def separate(
    solids: Solids, near: Neighbours, held: np.ndarray, before: tuple[np.ndarray, np.ndarray]
) -> None:
    """Overlaps that the step itself made may lift discs only by the energy lost since the state `before`."""
    unmoved = solids.position.copy()
    found = _push_apart(solids, near, held)
    if found and not solids.is_untidy:
        lost = max(solids.energy(*before) - solids.energy(unmoved, solids.velocity), 0)
        move = solids.position - unmoved
        if (lift := solids.energy(move, 0 * move)) > lost:
            solids.position = unmoved + move * (lost / lift)
    solids.is_untidy &= found


def _push_apart(solids: Solids, near: Neighbours, held: np.ndarray) -> bool:
    """Move overlapping discs apart and out of walls, the lighter further. Says whether it found any."""
    radius, a, b = solids.radius, near.first, near.second
    gap = solids.gaps(a, b)
    (rows,) = (gap < 0).nonzero()
    if not rows.size or not (rows := rows[gap[rows] < -_allowance(solids, held, a[rows], b[rows])]).size:
        return False
    start, depth = solids.position.copy(), np.zeros(radius.size)
    for ends in a, b:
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
            found = _shove(solids, *pairs, lightness, held, 1 / 4)
            found |= _shove(solids, *walls, lightness, held, 1 / 2)
            solids.position = start + _at_most(solids.position - start, allowed)
            solids.turn_back(before, *walls)
            if not found:
                return True
    return True


def _allowance(solids: Solids, held: np.ndarray, a: np.ndarray, b: np.ndarray) -> Floats:
    """The overlap that each pair may keep. Under gravity, any two discs may have come from a pile."""
    is_pair = b < solids.count
    in_a_pile = np.where(is_pair, (held[a] & held[b]) | (solids.gravity > 0), held[a])
    return np.where(in_a_pile, _SINKING, _ROUNDING) * solids.radius[[a, np.where(is_pair, b, a)]].min(axis=0)


def _shove(
    solids: Solids, a: np.ndarray, b: np.ndarray, lightness: Floats, held: np.ndarray, most: float
) -> bool:
    """One pass, of at most `most` radii. Says whether it found any overlap beyond its allowance."""
    gap, normal, _ = solids.contacts(a, b)
    allowed = _allowance(solids, held, a, b)
    if not (gap < -allowed).any():
        return False
    kept = allowed * held[a] * held[b]  # a pile stays in touch
    deep = np.flatnonzero(gap < -kept)
    a, b, size = a[deep], b[deep], lightness.size
    crowding = np.maximum(np.bincount(np.append(a, b), minlength=size) / 1.5, 1) * lightness
    shove = (
        totals(a, b, -(gap + kept / 2)[deep] * normal[deep] / (crowding[a] + crowding[b]), size) * lightness
    )
    solids.position += _at_most(shove, most * solids.radius)
    return True


def _at_most(vectors: np.ndarray, lengths: Floats) -> np.ndarray:
    return vectors * np.minimum(lengths / (abs(vectors) + 1e-200), 1)
