"""The pairs that could meet during a stretch of time."""

import functools

import numpy as np
from scipy.spatial import KDTree

from ..checks import Floats
from ..vectors import as_pairs
from .broad_phase import TooCrowded, touching
from .solids import Solids

_FEW = 24  # for so few discs, listing every pair is quicker than searching
_FEW_BOXES = 200_000  # the same for discs times walls


class Neighbours:
    """Each disc has a leash round its start. Its neighbours are the discs and walls that this lets it touch."""

    def __init__(self, solids: Solids, duration: float) -> None:
        count = solids.count
        self._solids, self._start, self._radius = (
            solids,
            solids.position[:count].copy(),
            solids.radius[:count],
        )
        self._most_pairs = 2_000_000 + 20 * count
        speed = abs(solids.velocity[:count])
        self._leash = duration * (speed + speed.mean() + solids.gravity * duration) + 0.05 * self._radius
        if count <= _FEW:
            self.first, self.second = _all_pairs(count)
        else:
            self.first, self.second = touching(
                as_pairs(self._start), self._radius + self._leash, self._most_pairs
            )
        self._add(*self._walls_between(np.arange(count), np.full(count, -np.inf)))

    def distance_from_start(self, which: np.ndarray, position: np.ndarray) -> Floats:
        return abs(position - self._start[which])

    def cover(self, which: np.ndarray, needed: Floats) -> None:
        """Make these discs' leashes at least so long. The pairs that this adds go at the end."""
        escaping = needed > self._leash[which]
        if escaping.any():
            which, old_reach = which[escaping], self._radius + self._leash
            self._leash[which] = 1.5 * needed[escaping]
            if self._solids.count > _FEW:
                self._add(*self._discs_beyond(which, old_reach))
            self._add(*self._walls_between(which, old_reach[which]))

    def _add(self, first: np.ndarray, second: np.ndarray) -> None:
        self._make_room(self.first.size + first.size)
        if first.size:
            self.first, self.second = np.append(self.first, first), np.append(self.second, second)

    def _make_room(self, pairs: float) -> None:
        if pairs > self._most_pairs:
            raise TooCrowded

    def _discs_beyond(self, which: np.ndarray, old_reach: Floats) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of discs that were out of reach before."""
        reach, (order, xs) = self._radius + self._leash, self._by_x
        span = reach[which] + reach.max()
        low, high = np.searchsorted(xs, [self._start[which].real - span, self._start[which].real + span])
        counts = high - low
        self._make_room(counts.sum() / 5)
        first = np.repeat(which, counts)
        second = order[np.arange(counts.sum()) + np.repeat(low - (counts.cumsum() - counts), counts)]
        distance = abs(self._start[first] - self._start[second])
        near = np.flatnonzero(distance <= reach[first] + reach[second])
        first, second = first[near], second[near]
        new = distance[near] > old_reach[first] + old_reach[second]
        new &= (first < second) | (reach[second] == old_reach[second])  # two escapers list each other once
        return first[new], second[new]

    def _walls_between(self, which: np.ndarray, old_reach: Floats) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of a disc and a wall that is within its reach, but beyond its old one."""
        solids, start, reach = self._solids, self._start[which], self._radius[which] + self._leash[which]
        half = solids.span[solids.count :] / 2
        middle, thickness = solids.position[solids.count :] + half, solids.radius[solids.count :]
        if which.size * half.size <= _FEW_BOXES:
            across = abs(start.real - middle.real[:, None]) - reach <= (abs(half.real) + thickness)[:, None]
            up = abs(start.imag - middle.imag[:, None]) - reach <= (abs(half.imag) + thickness)[:, None]
            walls, discs = np.divmod(np.flatnonzero(across & up), which.size)
        else:
            tree, circles = KDTree(as_pairs(start)), (as_pairs(middle), abs(half) + thickness + reach.max())
            counts = tree.query_ball_point(*circles, return_length=True)
            self._make_room(counts.sum() / 5)
            walls = np.repeat(np.arange(half.size), counts)
            discs = np.concatenate([[], *filter(None, tree.query_ball_point(*circles))]).astype(int)
        second = walls + solids.count
        distance = abs(solids.offsets(start[discs] - solids.position[second], second)) - thickness[walls]
        new = (distance <= reach[discs]) & (distance > old_reach[discs])
        return which[discs[new]], second[new]

    @functools.cached_property
    def _by_x(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self._start.real)
        return order, self._start.real[order]


@functools.cache
def _all_pairs(count: int) -> tuple[np.ndarray, ...]:
    return np.triu_indices(count, 1)
