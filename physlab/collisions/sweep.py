"""Moves discs through a stretch of time from hit to hit, taking hits that are far apart together.

Seen from a frame that falls freely, every disc moves in a straight line, origin + velocity * t, and only the
floor and ceiling accelerate. So each hit is the root of a quadratic, with gravity or without.
"""

import numpy as np

from ..vectors import direction, dot
from .broad_phase import TooCrowded
from .discs import FLOOR, WALL_NORMALS, Discs
from .impacts import impulse, time_to_touch
from .neighbours import Neighbours
from .resting import Resting


class Sweep:
    """Event i is disc i's next wall, for i below the number of discs. The events after those are the pairs."""

    def __init__(
        self, discs: Discs, neighbours: Neighbours, resting: Resting | None, duration: float
    ) -> None:
        self._discs, self._near, self._duration = discs, neighbours, duration
        self._count = count = discs.radius.size
        self._origin, self._velocity = discs.position.copy(), discs.velocity.copy()
        self._speed = abs(self._velocity)
        self._clock = np.zeros(count)  # the time of each disc's last hit
        self._wall = np.zeros(count, dtype=int)
        self._time = np.full(count + neighbours.first.size, np.inf)
        self._smallest = discs.radius.min()
        self.hits: list[tuple[np.ndarray, ...]] = []
        self.rounds = 0

        # A contact that closes more gently than this is let be, and its overlap is removed afterwards.
        self._rounding = 1e-12 * self._speed.max()
        self._gentle = np.full(neighbours.first.size, self._rounding)
        self._gentle_wall = np.zeros((4, count))
        self._gentle_wall[FLOOR] = discs.rest_speed(duration) / 2
        if resting:
            self._gentle[resting.pair_rows] = discs.gravity * duration
            self._gentle_wall[resting.walls, resting.wall_discs] = discs.gravity * duration

    def run(self, most_rounds: int) -> bool:
        """Move the discs to the end of the stretch, or as far as `most_rounds` allow. True if they got there."""
        finished = False
        self._predict(np.arange(self._count), np.arange(self._near.first.size))
        try:
            while not (finished := self._time.min() > self._duration) and self.rounds < most_rounds:
                self._round()
                self.rounds += 1
        except TooCrowded:
            pass
        end = self._duration if finished else self._clock.max()
        self._discs.position, self._discs.velocity = self._state(slice(None), end)
        return bool(finished)

    def _state(self, which: np.ndarray | slice, t: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
        """Position and velocity as the walls see them."""
        fall = 1j * self._discs.gravity * t
        return self._origin[which] + (self._velocity[which] - fall / 2) * t, self._velocity[which] - fall

    @np.errstate(all="ignore")
    def _predict(self, which: np.ndarray, rows: np.ndarray) -> None:
        a, b = self._near.first[rows], self._near.second[rows]
        now, velocity = np.maximum(self._clock[a], self._clock[b]), self._velocity[a] - self._velocity[b]
        offset = self._origin[a] - self._origin[b] + velocity * now
        reach = self._discs.radius[a] + self._discs.radius[b]
        self._time[self._count + rows] = np.inf
        close = np.flatnonzero(abs(offset) - reach <= abs(velocity) * self._duration)
        offset, velocity = offset[close], velocity[close]
        wait = time_to_touch(offset, velocity, reach[close])
        closing = -dot(velocity, direction(offset + velocity * wait))
        rows = rows[close]
        self._time[self._count + rows] = np.where(closing > self._gentle[rows], now[close] + wait, np.inf)
        if self._discs.size is not None:
            self._predict_walls(which)

    @np.errstate(all="ignore")  # walls that are never reached give NaN on the way, and infinity in the end
    def _predict_walls(self, which: np.ndarray) -> None:
        position, velocity = self._state(which, self._clock[which])
        gap = np.maximum(self._discs.wall_gaps(position, self._discs.radius[which]), 0)
        self._time[which] = np.inf
        near = gap.min(axis=0) <= (abs(velocity) + self._discs.gravity * self._duration) * self._duration
        which, gap = which[near], gap[:, near]
        towards, pull = (
            -dot(velocity[near], WALL_NORMALS[:, None]),
            self._discs.gravity * WALL_NORMALS.imag[:, None],
        )
        closing = np.sqrt(towards**2 + 2 * pull * gap)
        wait = np.where(towards > 0, 2 * gap / (towards + closing), (closing - towards) / pull)
        wait[~((closing > self._gentle_wall[:, which]) & ((towards > 0) | (pull > 0)))] = np.inf
        self._wall[which] = wait.argmin(axis=0)
        self._time[which] = self._clock[which] + wait.min(axis=0)

    def _round(self) -> None:
        events, a, b = self._independent_events()
        t, at_wall = self._time[events], events < self._count
        if at_wall.any():
            self._bounce_off_walls(a[at_wall], t[at_wall])
        if not at_wall.all():
            self._bounce_pairs(events[~at_wall] - self._count, a[~at_wall], b[~at_wall], t[~at_wall])
        changed = np.zeros(self._count, dtype=bool)
        changed[a] = changed[b] = True
        which = np.flatnonzero(changed)
        if added := self._near.cover(which, self._origin[which] + self._velocity[which] * self._duration):
            self._time = np.append(self._time, np.full(added, np.inf))
            self._gentle = np.append(self._gentle, np.full(added, self._rounding))
        self._predict(which, np.flatnonzero(changed[self._near.first] | changed[self._near.second]))

    def _independent_events(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The events that come first for their own discs and for those discs' neighbours."""
        first, second = self._near.first, self._near.second
        # Within this window nothing travels a radius, so a longer chain of hits cannot make a disc tunnel.
        window = self._smallest / (self._speed.max() + 1e-100)
        events = np.flatnonzero(self._time <= min(self._time.min() + window, self._duration))
        events = events[np.argsort(self._time[events], kind="stable")]
        a, b = events.copy(), events.copy()
        pair = events >= self._count
        a[pair], b[pair] = first[events[pair] - self._count], second[events[pair] - self._count]
        if events.size == 1:
            return events, a, b

        t, rank = self._time[events], np.arange(events.size)
        soonest = np.full(self._count, events.size)
        np.minimum.at(soonest, a, rank)
        np.minimum.at(soonest, b, rank)
        busy, nearby = soonest < events.size, soonest.copy()
        both = np.flatnonzero(busy[first] & busy[second])
        np.minimum.at(nearby, first[both], soonest[second[both]])
        np.minimum.at(nearby, second[both], soonest[first[both]])
        go = (soonest[a] == rank) & (soonest[b] == rank) & (t[np.minimum(nearby[a], nearby[b])] == t)
        return events[go], a[go], b[go]

    def _bounce_off_walls(self, which: np.ndarray, t: np.ndarray) -> None:
        normal = WALL_NORMALS[self._wall[which]]
        closing = np.maximum(-dot(self._state(which, t)[1], normal), 0)
        self._kick(which, (1 + self._discs.restitution) * closing * normal, t)
        gentle = self._gentle_wall[self._wall[which], which]
        self._gentle_wall[self._wall[which], which] = self._less_fussy(gentle, self._discs.radius[which])

    def _bounce_pairs(self, rows: np.ndarray, a: np.ndarray, b: np.ndarray, t: np.ndarray) -> None:
        mass, radius = self._discs.mass, self._discs.radius
        (at_a, velocity_a), (at_b, velocity_b) = self._state(a, t), self._state(b, t)
        normal = direction(at_a - at_b)
        push = normal * impulse(
            dot(velocity_b - velocity_a, normal), mass[a], mass[b], self._discs.restitution
        )
        self._kick(a, push / mass[a], t)
        self._kick(b, -push / mass[b], t)
        self.hits.append((t, a, b, at_b + (at_a - at_b) * radius[b] / (radius[a] + radius[b]), normal))
        self._gentle[rows] = self._less_fussy(self._gentle[rows], np.minimum(radius[a], radius[b]))

    def _less_fussy(self, gentle: np.ndarray, radius: np.ndarray) -> np.ndarray:
        """Inelastic discs can hit endlessly often, ever more softly, so each repeat must be harder to count."""
        rounding = np.maximum(gentle, 1e-12 * self._speed.max())
        if self._discs.restitution == 1:
            return rounding
        crossing_speed = radius / max(self._duration, 1e-100)
        return np.maximum(rounding, np.clip(3 * gentle, 1e-5 * crossing_speed, 0.1 * crossing_speed))

    def _kick(self, which: np.ndarray, change: np.ndarray, t: np.ndarray) -> None:
        self._velocity[which] += change
        self._origin[which] -= change * t
        self._speed[which], self._clock[which] = abs(self._velocity[which]), t
