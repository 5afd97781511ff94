"""Moves free discs through a stretch of time from event to event, taking those that are far apart together.

Each pair of neighbours has one next event. A hard hit bounces. A disc that comes softly to a wall gets a footing,
and slides along it until it stops, leaves the end or is hit. Any other contact lasts, and is the solver's work:
its discs wait where they are, keeping their velocities, and the stretch ends before that would show.
"""

import contextlib

import numpy as np

from ...checks import Floats
from ...vectors import direction, dot
from ..broad_phase import TooCrowded
from ..hits import Found
from ..impacts import impulse, time_to_touch
from .arrivals import time_to_segment, time_to_slide_off, time_to_swinging_segment
from .neighbours import Neighbours
from .paths import Paths
from .solids import Solids

_NONE = -1
_MOST_RATTLES = 32


class Sweep:
    """Discs that the solver has `held` move steadily. The stretch's `end` may come before its duration.

    Discs wait for the solver for at least the time `patience`. With none, the stretch ends at once.
    """

    def __init__(
        self,
        solids: Solids,
        near: Neighbours,
        held: np.ndarray,
        velocity: np.ndarray,
        duration: float,
        patience: float,
    ) -> None:
        self._solids, self._near, self._duration, self._patience = solids, near, duration, patience
        self._held, self._weight = held, -1j * solids.gravity
        self._steady = held | np.isinf(solids.mass)
        self._paths = Paths(solids, velocity, self._steady)
        self._waits, self._kept = np.zeros(held.size, dtype=bool), np.zeros(held.size, dtype=complex)
        # For each pair: its next event, its last, and how often it has met with hardly any room in between.
        self._time, self._last, self._rattles = np.zeros((3, near.first.size))
        # For each disc: the pair that it slides on, and until when.
        self._footing, self._footing_ends = np.full(solids.count, _NONE), np.zeros(solids.count)
        self._top_speed = (abs(velocity) + abs(solids.swing)).max() + solids.gravity * duration
        self.hits: list[Found] = []
        self.first_wait, self._is_spent = np.inf, False

    @np.errstate(all="ignore")  # what is never reached gives NaN on the way, and infinity in the end
    def run(self, rounds: int, until: float) -> None:
        self.rounds_left, self.end = rounds, until
        self._time[:] = np.inf
        if not self._steady.all():
            self._predict(np.arange(self._time.size))
        due = (self._time <= self.end).nonzero()[0]
        with contextlib.suppress(TooCrowded):
            while due.size and self.rounds_left:
                self.rounds_left -= 1
                self._round(self._independent(due))
                if self.end < self._duration:  # what has been taken out of order cannot be taken back
                    self.end = max(self.end, float(self._paths.clock.max()))
                due = (self._time <= self.end).nonzero()[0]
        if due.size:
            self.end = float(self._paths.clock.max())
        if self._is_spent:
            self.rounds_left = 0

    def pressed(self) -> tuple[np.ndarray, np.ndarray]:
        """The pairs that are left for the solver."""
        rows = ((self._rattles > 0) & self._waits[self._near.first]).nonzero()[0]
        return self._near.first[rows], self._near.second[rows]

    def state(self) -> tuple[np.ndarray, np.ndarray]:
        """Every position and velocity at the end. A disc whose next hit was beyond the cap stops there."""
        until = np.full(self._held.size, self.end)
        if not self.rounds_left:
            for ends in self._near.first, self._near.second:
                np.minimum.at(until, ends[: self._time.size], self._time)
            until = np.where(self._steady, self.end, until)
        position, velocity, _ = self._paths.at(slice(None), until)
        return position, velocity + self._kept

    def _predict(self, rows: np.ndarray) -> None:
        solids, clock = self._solids, self._paths.clock
        a, b = self._near.first.take(rows), self._near.second.take(rows)
        now = np.maximum(clock.take(a), clock.take(b))
        offset, velocity, pull = self._paths.between(a, b, now)
        self._time[rows] = np.inf
        # The gap shrinks no faster than it would to a flat wall, so most pairs are ruled out at once.
        away, left, reach = solids.offsets(offset, b, now), self._duration - now, solids.reach(a, b)
        distance = abs(away)
        room = distance - reach - solids.gravity * left**2
        if solids.has_swing:
            room -= abs(solids.swing[b]) * left
        close = (room * distance + dot(away, velocity) * left <= 0).nonzero()[0]
        if not close.size or not (close := close[~self._settled(rows[close], a[close], b[close])]).size:
            return
        rows, a, b, now, reach = rows[close], a[close], b[close], now[close], reach[close]
        offset, velocity, pull, left = offset[close], velocity[close], pull[close], left[close]

        at_wall, swings = b >= solids.count, solids.swing[b] != 0
        is_straight, wait = ~at_wall & (pull == 0), np.empty(rows.size)
        if (i := is_straight.nonzero()[0]).size:
            wait[i] = time_to_touch(offset[i], velocity[i], reach[i])
        if (i := (~is_straight & ~swings).nonzero()[0]).size:
            wait[i] = time_to_segment(offset[i], velocity[i], pull[i], solids.span[b[i]], reach[i], left[i])
        if (i := swings.nonzero()[0]).size:
            path, swing = np.array([offset[i], velocity[i], pull[i]]), solids.swing[b[i]]
            span = solids.span[b[i]] + swing * now[i]
            wait[i] = time_to_swinging_segment(path, span, swing, reach[i], left[i])
        normal = direction(solids.offsets(offset + (velocity + pull * wait / 2) * wait, b, now + wait))
        closing, pressing = -dot(velocity + pull * wait, normal), -dot(pull, normal)
        meets = (closing > 1e-12 * self._top_speed) | (pressing > 1e-9 * solids.gravity) | swings
        time = np.where(meets, now + wait, np.inf)
        self._time[rows] = np.where(self._footing[a] == rows, self._footing_ends[a], time)

    def _settled(self, rows: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """The pairs that are the solver's: a wall can still strike a disc that waits, but only once."""
        out_of_play = self._held | self._waits
        with_wall = self._held[a] | (self._waits[a] & (self._rattles[rows] > 0))
        return np.where(b < self._solids.count, out_of_play[a] & out_of_play[b], with_wall)

    def _independent(self, rows: np.ndarray) -> np.ndarray:
        """The events that come first for their own discs and for those discs' neighbours."""
        if rows.size == 1:
            return rows
        solids, first, second, t = self._solids, self._near.first, self._near.second, self._time[rows]
        # Within this window nothing travels a radius, so a longer chain of hits cannot make a disc tunnel.
        # A light disc that rattles under a heavy one may soon be far faster, which a small world can allow for.
        mass = solids.mass[: solids.count]
        fastest = self._top_speed * min(np.sqrt(mass.max() / mass.min()), 1 + 1000 / solids.count) + 1e-100
        window = 0.9 * solids.radius[: solids.count].min() / fastest
        soon = np.flatnonzero(t <= t.min() + window)
        rows = rows[soon[np.argsort(t[soon], kind="stable")]]
        t, rank, a = self._time[rows], np.arange(rows.size), first[rows]
        b = np.where(second[rows] < solids.count, second[rows], a)  # any number may hit one wall at once
        soonest = np.full(solids.radius.size, rows.size)
        np.minimum.at(soonest, a, rank)
        np.minimum.at(soonest, b, rank)
        busy, nearby = soonest < rows.size, soonest.copy()
        both = np.flatnonzero(busy.take(first) & busy.take(second))
        i, j = first[both], second[both]
        # One's event matters to the other only if it could cross the gap in between.
        gap = abs(self._paths.between(i, j, t[soonest[i]])[0]) - solids.reach(i, j)
        matters = gap <= 2 * fastest * abs(t[soonest[i]] - t[soonest[j]])
        i, j = i[matters], j[matters]
        np.minimum.at(nearby, np.append(i, j), soonest[np.append(j, i)])
        return rows[(soonest[a] == rank) & (soonest[b] == rank) & (t[np.minimum(nearby[a], nearby[b])] == t)]

    def _round(self, rows: np.ndarray) -> None:
        near, a, b, t = self._near, self._near.first[rows], self._near.second[rows], self._time[rows]
        which, ends = np.append(a, b[b < self._solids.count]), self._footing[a] == rows
        if ends.any():
            self._fly(a[ends], t[ends], 0)
        if not ends.all():
            self._meet(rows[~ends], a[~ends], b[~ends], t[~ends])
        self._lengthen_leashes(which)
        self._predict(near.rows_with(which))

    def _lengthen_leashes(self, which: np.ndarray) -> None:
        near, now = self._near, self._paths.clock[which]
        position, velocity, pull = self._paths.at(which, now)
        left = self._duration - now
        self._top_speed = max(self._top_speed, (abs(velocity) + abs(pull) * left).max())
        ends = near.distance_from_start(which, np.array([position, position + velocity * left]))
        near.cover(which, ends.max(axis=0) + abs(pull) * left**2 / 2)
        if added := near.first.size - self._time.size:
            grown = (np.append(values, np.zeros(added)) for values in (self._time, self._last, self._rattles))
            self._time, self._last, self._rattles = grown

    def _meet(self, rows: np.ndarray, a: np.ndarray, b: np.ndarray, t: Floats) -> None:
        solids = self._solids
        offset, velocity, pull = self._paths.between(a, b, t)
        normal = direction(solids.offsets(offset, b, t))
        velocity = velocity + self._kept[a] - self._kept[b] - solids.swings(offset, b, t)
        closing, at_wall = np.maximum(-dot(velocity, normal), 0), b >= solids.count
        # A hit is soft only if something presses the two together. So lying on a floor changes no sideways hit.
        pressing = np.where(self._waits[a] | self._waits[b], solids.gravity, -dot(pull, normal))
        hard = closing > solids.softness * np.maximum(pressing, 0) * self._duration + 1e-12 * self._top_speed
        slides = ~hard & at_wall & (solids.swing[b] == 0) & ~self._waits[a]
        at_pile = self._held[a] | self._held[b]
        lasts = self._jams(rows, a, b, t, closing, hard) | ~(hard | slides) | at_pile
        if lasts.any():
            self._rattles[rows[at_pile]] = 0  # the solver has yet to bounce it
            self._rattles[rows[lasts & ~at_pile]] += 1
            self._wait(a[lasts], b[lasts], t[lasts])
            rows, a, b, t, normal, velocity, closing, hard, at_wall = (
                values[~lasts] for values in (rows, a, b, t, normal, velocity, closing, hard, at_wall)
            )

        pair = ~at_wall
        footings = self._footing[np.concatenate([a[hard], b[hard & pair]])]
        self._rattles[footings[footings != _NONE]] -= 1  # coming back to its footing after a hit is no rattle
        push = (1 + solids.restitution * hard) * closing  # the change of their relative velocity
        grip = solids.friction * push * at_wall
        change = (push - 1j * np.clip(dot(velocity, 1j * normal), -grip, grip)) * normal
        mass_a, mass_b = solids.mass[a[pair]], solids.mass[b[pair]]
        momentum = normal[pair] * impulse(closing[pair], mass_a, mass_b, solids.restitution)
        change[pair] = momentum / mass_a
        self._fly(np.append(a, b[pair]), np.append(t, t[pair]), np.append(change, -momentum / mass_b))
        point = self._paths.at(a, t)[0] - normal * solids.radius[a]
        self.hits.append(Found(t[hard], a[hard], b[hard], point[hard], normal[hard], closing[hard]))
        if not hard.all():
            self._slide(rows[~hard], a[~hard], b[~hard], t[~hard], normal[~hard])

    def _jams(
        self, rows: np.ndarray, a: np.ndarray, b: np.ndarray, t: Floats, closing: Floats, hard: np.ndarray
    ) -> np.ndarray:
        """The pairs that would go on meeting endlessly often."""
        solids = self._solids
        room = (t - self._last[rows]) * closing / solids.reach(a, b)
        # Elastic discs with any room get free in the end, unless a wall closes in.
        endless = ~hard | (room < 1e-9) | (solids.restitution < 1 or solids.wall_speeds.any())
        self._last[rows] = t
        self._rattles[rows] += (room < 1) & (endless | (b < solids.count))
        worth_taking = max(2, 60 / solids.count) / (
            1 - solids.restitution + 1e-9
        )  # more, where they cost little
        most = np.where(hard, min(_MOST_RATTLES, worth_taking), 2)
        too_many = self._rattles[rows] > most
        if (too_many & ~endless).any():  # they need every hit, so the step is capped
            self.end, self._is_spent = 0, True
        return too_many & endless

    def _fly(self, which: np.ndarray, t: Floats, change: np.ndarray | float) -> None:
        self._paths.kick(which, t, change + self._kept[which], self._weight)
        self._footing[which], self._waits[which], self._kept[which] = _NONE, False, 0

    def _wait(self, a: np.ndarray, b: np.ndarray, t: Floats) -> None:
        """Stop these discs, and end the stretch before one has lost a radius of travel, or a wall has sunk in."""
        solids, which, when = self._solids, np.append(a, b), np.append(t, t)
        free, self.first_wait = ~self._steady[which], min(self.first_wait, float(t.min()))
        velocity = self._paths.at(which, when)[1]
        spare = self._patience and np.maximum(np.tile(solids.radius[a], 2) / abs(velocity), self._patience)
        self.end = float((when + spare)[which < solids.count].min(initial=self.end))
        which, when, velocity = which[free], when[free], velocity[free]
        self._paths.kick(which, when, -velocity, 0)
        self._kept[which] += velocity
        self._footing[which], self._waits[which] = _NONE, True
        a, b = self.pressed()
        a, wall_speed = a[b >= solids.count], solids.wall_speeds[b[b >= solids.count] - solids.count]
        self.end = float((self._paths.clock[a] + solids.radius[a] / wall_speed / 4).min(initial=self.end))

    def _slide(self, rows: np.ndarray, a: np.ndarray, b: np.ndarray, t: Floats, normal: np.ndarray) -> None:
        """The wall takes the weight across it, and friction takes what it can of the rest."""
        solids, along = self._solids, 1j * normal
        offset, velocity, weight = self._paths.between(a, b, t)
        load, sliding = np.maximum(-dot(weight, normal), 0), dot(velocity, along)
        grip, moving = solids.friction * load, abs(sliding) > 1e-12 * self._top_speed
        rub = np.where(moving, -np.sign(sliding) * grip, np.clip(-dot(weight, along), -grip, grip))
        pull = weight + load * normal + rub * along
        stops = -sliding / dot(pull, along)
        leaves = time_to_slide_off(offset, velocity, pull, solids.span[b], solids.reach(a, b))
        lasts = np.minimum(np.where(moving & (grip > 0) & (stops > 0), stops, np.inf), leaves)
        self._footing[a], self._footing_ends[a] = rows, t + lasts
        self._paths.kick(a, t, 0, pull)
