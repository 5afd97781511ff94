"""The pairs of discs that could meet during a stretch of time."""

import functools

import numpy as np

from ..vectors import as_pairs
from .broad_phase import TooCrowded, touching
from .discs import Discs

_FEW = 48  # for so few discs, listing every pair is quicker than searching


class Neighbours:
    """Each disc has a leash round its start. Two discs are neighbours if their leashes let them touch.

    Gravity moves all discs alike, so it needs no leash.
    """

    def __init__(self, discs: Discs, duration: float) -> None:
        count = discs.radius.size
        self._start, self._radius = discs.position.copy(), discs.radius
        self._most_pairs = 2_000_000 + 20 * count
        if count <= _FEW:
            self._leash = np.full(count, np.inf)
            self.first, self.second = np.triu_indices(count, 1)
        else:
            speed = abs(discs.velocity)
            self._leash = duration * (speed + np.median(speed) + discs.gravity * duration)
            self._leash += 0.05 * self._radius  # room for pushing overlaps apart
            self.first, self.second = touching(
                as_pairs(self._start), self._radius + self._leash, self._most_pairs
            )

    def cover(self, which: np.ndarray, end: np.ndarray) -> int:
        """Lengthen these discs' leashes to reach their new end points. Returns how many pairs that adds."""
        needed = abs(end - self._start[which])
        escaping = needed > self._leash[which]
        if not escaping.any():
            return 0
        which = which[escaping]
        old_reach = self._radius + self._leash
        self._leash[which] = 1.5 * needed[escaping]
        reach = self._radius + self._leash

        order, xs = self._by_x
        span = reach[which] + reach.max()
        low, high = np.searchsorted(xs, [self._start[which].real - span, self._start[which].real + span])
        counts = high - low
        if counts.sum() > 5 * self._most_pairs or self.first.size > self._most_pairs:
            raise TooCrowded
        first = np.repeat(which, counts)
        second = order[np.arange(counts.sum()) + np.repeat(low - (counts.cumsum() - counts), counts)]
        distance = abs(self._start[first] - self._start[second])
        new = (distance <= reach[first] + reach[second]) & (distance > old_reach[first] + old_reach[second])
        new &= (first < second) | (reach[second] == old_reach[second])  # two escapers list each other once
        self.first, self.second = np.append(self.first, first[new]), np.append(self.second, second[new])
        return int(new.sum())

    @functools.cached_property
    def _by_x(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self._start.real)
        return order, self._start.real[order]
