"""Which discs are in piles: groups in lasting contact, which hits cannot describe."""

from typing import NamedTuple

import numpy as np

from ...checks import Floats
from ...vectors import dot
from .neighbours import Neighbours
from .solids import Solids

_MOST_PAIRS_A_DISC = 20  # beyond this it is a heap of overlaps, and no pile
_TOUCHING = 0.05  # of a radius


class Lasting(NamedTuple):
    """The pairs that a stretch left pressed together, and the force in each. A jam has had none yet.

    b counts walls from -1 down, so that it holds when discs are added. A stale pair only sends discs to the solver.
    """

    a: np.ndarray = np.empty(0, dtype=int)
    b: np.ndarray = np.empty(0, dtype=int)
    force: np.ndarray = np.empty(0, dtype=complex)

    def among(self, keep: np.ndarray) -> "Lasting":
        """The same, once only these discs are left."""
        index = keep.cumsum() - 1
        pair = self.b >= 0
        kept = keep[self.a] & keep[self.b * pair + self.a * ~pair]
        return Lasting(
            index[self.a][kept], np.where(pair, index[self.b * pair], self.b)[kept], self.force[kept]
        )


class Piles(NamedTuple):
    """Every pair that could touch in each pile."""

    a: np.ndarray
    b: np.ndarray
    group: np.ndarray  # the pile's number
    force: np.ndarray
    soft: Floats  # the closing speed up to which it is no hit


def remember(solids: Solids, a: np.ndarray, b: np.ndarray, force: np.ndarray) -> Lasting:
    return Lasting(a, np.where(b < solids.count, b, solids.count - 1 - b), force)


def find_piles(solids: Solids, near: Neighbours, duration: float, lasting: Lasting) -> Piles | None:
    """A pile takes in all that could touch it. One that is about to be struck hard is left to the sweep."""
    if not lasting.a.size:
        return None
    a, b, fall = near.first, near.second, solids.gravity * duration
    speed = np.append(abs(solids.velocity[: solids.count]) + fall, solids.wall_speeds)
    could_touch = solids.gaps(a, b) < (speed[a] + speed[b]) * duration + 4 * _TOUCHING * solids.radius[a]
    a, b = a[could_touch], b[could_touch]
    if not 0 < a.size <= _MOST_PAIRS_A_DISC * solids.count:
        return None
    gap, normal, swing = solids.contacts(a, b)
    closing = -dot(solids.velocity[a] - solids.velocity[b] - swing, normal)
    pressed, force = _recall(remember(solids, a, b, np.empty(0)), lasting)
    pressed &= gap < _TOUCHING * solids.radius[a]

    soft = np.where(pressed, 3, solids.softness) * fall + 1e-9 * speed.max()
    hard = (closing > soft) & (closing * duration > gap)
    jammed = hard & pressed & (force == 0)
    # The solver's bounces are rough, so it gets none at restitution 1, and none that could skip a disc.
    roughest = min(20 * (1 - solids.restitution), 1) * 2 * solids.radius[a] / duration
    group = _groups(a[b < solids.count], b[b < solids.count], solids.count)[a]

    def anywhere(marked: np.ndarray) -> np.ndarray:
        return np.bincount(group, marked)[group] > 0

    beyond_the_sweep = (b < solids.count) | (solids.swing[b] != 0) | _wedged(a, normal * pressed)
    held = anywhere(pressed & beyond_the_sweep) & ~anywhere(hard & (closing > roughest)) | anywhere(jammed)
    if not held.any():
        return None
    return Piles(a[held], b[held], group[held], (force * pressed)[held], np.where(jammed, np.inf, soft)[held])


def _recall(pairs: Lasting, lasting: Lasting) -> tuple[np.ndarray, np.ndarray]:
    """Whether each pair is among the lasting ones, and its force."""
    wanted, known = (
        np.minimum(a, b).astype(np.int64) * 2**32 + np.maximum(a, b) for a, b, _ in (pairs, lasting)
    )
    order = known.argsort()
    place = order.take(known[order].searchsorted(wanted), mode="clip")
    return known[place] == wanted, lasting.force[place]


def _wedged(a: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Whether each a is pushed in more than one direction. If not, the sweep slides it exactly."""
    together = np.hypot(np.bincount(a, normal.real), np.bincount(a, normal.imag))
    return (together < np.bincount(a, abs(normal)) - 1e-6)[a]


def _groups(a: np.ndarray, b: np.ndarray, count: int) -> np.ndarray:
    """For each disc, the first of the discs that these pairs join it to."""
    leader = np.arange(count)
    while (leader[a] != leader[b]).any():
        np.minimum.at(leader, np.maximum(leader[a], leader[b]), np.minimum(leader[a], leader[b]))
        while (leader[leader] != leader).any():
            leader = leader[leader]
    return leader
