"""Tidying up after a stretch: pushing overlaps apart, and paying for the height that this gives."""

import numpy as np

from ..checks import Floats
from .broad_phase import TooCrowded
from .neighbours import Neighbours
from .pushes import totals
from .solids import Solids

_PASSES = 20
_ROUNDING = 2e-7  # of a radius


def separate(solids: Solids, near: Neighbours) -> np.ndarray:
    """Move overlapping discs apart and out of walls, the lighter further. Returns the pairs that overlapped."""
    radius, start = solids.radius, solids.position.copy()
    gap = solids.gaps(near.first, near.second)
    rows = np.flatnonzero(gap < -_ROUNDING * radius[near.first])
    if not rows.size:
        return rows
    depth = np.zeros(radius.size)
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
    groups = [(a[close & kind], b[close & kind]) for kind in (b < solids.count, b >= solids.count)]
    # If masses do not do it, a light disc is caught between heavy things. They then yield as equals.
    for lightness in 1 / solids.mass, np.isfinite(solids.mass) * 1.0:
        for _ in range(_PASSES):
            # Walls go last and push further, so that no crowd can press a disc through one.
            deepest = max(
                _shove(solids, *groups[0], lightness, 1 / 4), _shove(solids, *groups[1], lightness, 1 / 2)
            )
            if not deepest:
                break
            solids.position = start + _at_most(solids.position - start, allowed)
        if deepest < 0.02:
            break
    return rows


def _shove(solids: Solids, a: np.ndarray, b: np.ndarray, lightness: Floats, most: float) -> float:
    """One pass, of at most `most` radii. Returns the deepest overlap that it met, in radii."""
    gap, normal = solids.contacts(a, b)
    deep = np.flatnonzero(gap < -_ROUNDING * solids.radius[a])
    if not deep.size:
        return 0
    a, b, size = a[deep], b[deep], lightness.size
    crowding = np.maximum(np.bincount(np.append(a, b), minlength=size) / 1.5, 1) * lightness
    shove = totals(a, b, -gap[deep] * normal[deep] / (crowding[a] + crowding[b]), size) * lightness
    solids.position += _at_most(shove, most * solids.radius)
    return float((-gap[deep] / solids.radius[a]).max())


def _at_most(vectors: np.ndarray, lengths: Floats) -> np.ndarray:
    return vectors * np.minimum(lengths / (abs(vectors) + 1e-200), 1)


def _groups(a: np.ndarray, b: np.ndarray, count: int) -> np.ndarray:
    """For each disc, the number of the group that these pairs join it to."""
    leader = np.arange(count)
    while (leader[a] != leader[b]).any():
        np.minimum.at(leader, np.maximum(leader[a], leader[b]), np.minimum(leader[a], leader[b]))
        while (leader[leader] != leader).any():
            leader = leader[leader]
    return np.unique(leader, return_inverse=True)[1]


def balance_energy(solids: Solids, before: Floats, pairs: np.ndarray, adjusted: np.ndarray) -> None:
    """Holding and shoving move discs without the exact help of gravity, so their energy is put right here.

    Each group joined by `pairs` that has an `adjusted` disc ends with no more energy than `before`,
    and in a world without losses with no less. Its sideways momentum stays.
    """
    count = solids.count
    a, b = pairs[:, pairs[1] < count]
    group = _groups(a, b, count)
    mass, velocity = solids.mass[:count], solids.velocity[:count]
    drift = (np.bincount(group, mass * velocity.real) / np.bincount(group, mass))[group]
    kinetic = np.bincount(group, mass * abs(velocity - drift) ** 2 / 2)
    gained = np.bincount(group, solids.energies() - before)
    most = 4 if solids.restitution == 1 and solids.friction == 0 else 1
    scale = np.sqrt(np.clip(kinetic - gained, 0, most * kinetic) / (kinetic + 1e-300))[group]
    which = (np.bincount(group, adjusted[:count]) > 0)[group]
    velocity[which] = (drift + scale * (velocity - drift))[which]
