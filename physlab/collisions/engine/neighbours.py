"""The pairs that could meet during a stretch of time."""

import functools

import numpy as np

from ...checks import Floats
from ...vectors import dot
from ..broad_phase import CircleSearch, TooCrowded
from .solids import Solids

_FEW = 36  # for so few discs or walls, trying every pair is quicker than searching
_FEW_BOXES = 200_000  # the same for discs times walls


def clear_time(solids: Solids) -> float:
    """A time in which nothing can touch. It is 0 unless there are only a few solids."""
    if solids.count * solids.radius.size > _FEW**2 or solids.has_swing:
        return 0
    a, b = _all_pairs(solids.count, solids.radius.size)
    away = solids.offsets(solids.position.take(a) - solids.position.take(b), b)
    distance = abs(away)
    gap = distance - solids.reach(a, b)
    if gap.min(initial=1) <= 0:
        return 0
    # A gap shrinks no faster than it would to a flat wall, with the disc falling straight at it.
    nearing = dot(solids.velocity.take(b) - solids.velocity.take(a), away) / distance
    rate = (nearing + np.sqrt(nearing**2 + 2 * solids.gravity * gap)) / (2 * gap)
    return 1 / float(rate.max(initial=1e-100))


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
        if count * solids.radius.size <= _FEW**2:
            self.first, self.second = _all_pairs(count, solids.radius.size)
            self._leash = np.full(count, np.inf)
            return
        speed = abs(solids.velocity[:count])
        # One leash for all but the fastest, since a search costs as much as if all had the longest.
        self._leash = duration * (2.3 * speed.mean() + solids.gravity * duration) + 0.05 * self._radius
        self._wall_travel = solids.wall_speeds * duration
        if count <= _FEW:
            self.first, self.second = _all_pairs(count, count)
        else:
            self.first, self.second = self._search.touching(self._most_pairs)
        self._add(*self._walls_beyond(np.arange(count), np.full(count, -np.inf)))
        self.cover(np.arange(count), duration * (speed + solids.gravity * duration))

    def rows_with(self, which: np.ndarray) -> np.ndarray:
        """The pairs that any of these discs is in."""
        marked = np.zeros(self._solids.radius.size, dtype=bool)
        marked[which] = True
        return (marked.take(self.first) | marked.take(self.second)).nonzero()[0]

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
            self._add(*self._walls_beyond(which, old_reach[which]))

    def _add(self, first: np.ndarray, second: np.ndarray) -> None:
        if self.first.size + first.size > self._most_pairs:
            raise TooCrowded
        if first.size:
            self.first, self.second = np.append(self.first, first), np.append(self.second, second)

    def _discs_beyond(self, which: np.ndarray, old_reach: Floats) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of discs that were out of reach before."""
        reach = self._radius + self._leash
        escaper, second = self._search.near(self._start[which], reach[which], reach, self._most_pairs)
        first = which[escaper]
        distance = abs(self._start[first] - self._start[second])
        near = np.flatnonzero(distance <= reach[first] + reach[second])
        first, second = first[near], second[near]
        new = distance[near] > old_reach[first] + old_reach[second]
        new &= (first < second) | (reach[second] == old_reach[second])  # two escapers list each other once
        return first[new], second[new]

    def _walls_beyond(self, which: np.ndarray, old_reach: Floats) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of a disc and a wall that is within its reach, but beyond its old one."""
        solids, start, reach = self._solids, self._start[which], self._radius[which] + self._leash[which]
        half = solids.span[solids.count :] / 2
        middle = solids.position[solids.count :] + half
        thickness = solids.radius[solids.count :] + self._wall_travel
        if half.size <= _FEW or which.size * half.size <= _FEW_BOXES:
            across = abs(start.real - middle.real[:, None]) - reach <= (abs(half.real) + thickness)[:, None]
            up = abs(start.imag - middle.imag[:, None]) - reach <= (abs(half.imag) + thickness)[:, None]
            walls, discs = np.divmod(np.flatnonzero(across & up), which.size)
        else:
            walls, discs = CircleSearch(start, reach).near(
                middle, abs(half) + thickness, reach, self._most_pairs
            )
        second = walls + solids.count
        distance = abs(solids.offsets(start[discs] - solids.position[second], second)) - thickness[walls]
        new = (distance <= reach[discs]) & (distance > old_reach[discs])
        return which[discs[new]], second[new]

    @functools.cached_property
    def _search(self) -> CircleSearch:
        return CircleSearch(self._start, self._radius + self._leash)


@functools.lru_cache(32)
def _all_pairs(discs: int, solids: int) -> tuple[np.ndarray, ...]:
    return np.triu_indices(discs, 1, solids)
