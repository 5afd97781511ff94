"""Which discs are in piles: groups in lasting contact, which hits cannot describe."""

from typing import NamedTuple

import numpy as np

from ...checks import Floats
from ...vectors import direction, dot, length_squared
from ..impacts import time_to_touch
from .neighbours import Neighbours
from .solids import Solids

_MOST_PAIRS_A_DISC = 20  # beyond this it is a heap of overlaps, and no pile
_TOUCHING = 0.05  # of a radius
_ROUNDING = 1e-10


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
    """The discs that are in piles, and every pair among them that could touch."""

    discs: np.ndarray  # pile by pile, and in order along the longer side
    group: np.ndarray  # each one's pile, counted from 0
    a: np.ndarray
    b: np.ndarray
    gap: Floats
    normal: np.ndarray
    swing: np.ndarray
    force: np.ndarray
    soft: Floats  # the closing speed up to which it is no hit
    hard: np.ndarray  # whether it would hit, if nothing else moved it
    jammed: np.ndarray  # whether the sweep gave up on its hits


def remember(solids: Solids, a: np.ndarray, b: np.ndarray, force: np.ndarray) -> Lasting:
    return Lasting(a, np.where(b < solids.count, b, solids.count - 1 - b), force)


def find_piles(
    solids: Solids, near: Neighbours, speed: Floats, duration: float, lasting: Lasting
) -> Piles | None:
    """A pile takes in all that could touch it at these speeds. One about to be struck hard is left to the sweep."""
    a, b, fall = near.first, near.second, solids.gravity * duration
    gap, normal, swing = solids.contacts(a, b)
    (close,) = (gap < (speed[a] + speed[b]) * duration + 4 * _TOUCHING * solids.radius[a]).nonzero()
    if not 0 < close.size <= _MOST_PAIRS_A_DISC * solids.count:
        return None
    a, b, gap, normal, swing = (values[close] for values in (a, b, gap, normal, swing))
    pressed, force = _recall(remember(solids, a, b, np.empty(0)), lasting)
    pressed &= gap < _TOUCHING * solids.radius[a]
    relative = solids.velocity[a] - solids.velocity[b] - swing
    if (i := ((gap > 0) & (gap + dot(relative, normal) * duration < 0)).nonzero()[0]).size:
        gap[i], normal[i] = _as_they_meet(solids, a[i], b[i], relative[i], duration)
    gap[abs(gap) < _ROUNDING * solids.radius[a]] = 0  # or in a very short stretch it would seem to be room
    closing = -dot(relative, normal)

    soft = np.where(pressed, 3, solids.softness) * fall + 1e-9 * speed.max()
    hard = (closing > soft) & (closing * duration > gap)
    handed_over = pressed & (force == 0)
    jammed = hard & handed_over
    # The solver's bounces are rough, so it gets none at restitution 1, and none that could skip a disc.
    roughest = min(20 * (1 - solids.restitution), 1) * 2 * solids.radius[a] / duration
    for_the_sweep = hard & (closing > roughest)
    if for_the_sweep.any():  # but the discs that the sweep handed over would only wait there again
        moving = solids.velocity.copy()
        moving[a[handed_over]] = moving[b[handed_over & (b < solids.count)]] = 0
        for_the_sweep &= -dot(moving[a] - moving[b] - swing, normal) * duration > np.maximum(gap, 0)
    group = _groups(a[b < solids.count], b[b < solids.count], solids.count)

    def anywhere(marked: np.ndarray) -> np.ndarray:
        return np.bincount(group[a], marked, solids.count) > 0

    beyond_the_sweep = (b < solids.count) | (solids.swing[b] != 0) | _wedged(a, normal * pressed)
    held = anywhere(pressed & beyond_the_sweep) & ~anywhere(for_the_sweep) | anywhere(jammed)
    if not held.any():
        return None
    (discs,), (rows,) = held[group].nonzero(), held[group[a]].nonzero()
    x, y = solids.position[discs].real, solids.position[discs].imag
    discs = discs[np.lexsort([x if x.max() - x.min() > y.max() - y.min() else y, group[discs]])]
    pairs = a, b, gap, normal, swing, force * pressed, soft, hard, jammed
    return Piles(discs, held.cumsum()[group[discs]] - 1, *(values[rows] for values in pairs))


@np.errstate(all="ignore")
def _as_they_meet(
    solids: Solids, a: np.ndarray, b: np.ndarray, relative: np.ndarray, duration: float
) -> tuple[Floats, np.ndarray]:
    """The normal where each pair would touch or pass, and its present gap along that.

    With its present normal, a disc would bump into what it only passes, such as a joint in the floor.
    """
    from_start, reach = solids.position[a] - solids.position[b], solids.reach(a, b)
    offset = solids.offsets(from_start, b)
    passes = -dot(offset, relative) / length_squared(relative)
    move = relative * np.minimum(np.minimum(time_to_touch(offset, relative, reach), passes), duration)
    offset = solids.offsets(from_start + move, b)
    normal = direction(offset)
    return np.maximum(dot(offset - move, normal) - reach, 0), normal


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
