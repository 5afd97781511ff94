"""Moves discs through a stretch of time from event to event, taking those that are far apart together.

Each pair of neighbours has one next event. Two discs bounce. A disc bounces off a wall or, if it comes too
softly, gets a footing and slides along it, until it stops, slides off the end or is hit.
"""

import contextlib

import numpy as np

from ..checks import Floats
from ..vectors import direction, dot
from .arrivals import time_to_segment, time_to_slide_off
from .broad_phase import TooCrowded
from .hits import Found
from .impacts import impulse, time_to_touch
from .neighbours import Neighbours
from .paths import Paths
from .piles import Piles
from .solids import Solids

_NONE = -1
_REPEATS_IN_A_JAM = 12  # at restitution 0; bouncier discs are given more


class Sweep:
    def __init__(self, solids: Solids, near: Neighbours, piles: Piles, duration: float) -> None:
        self._solids, self._near, self._duration = solids, near, duration
        self._paths = Paths(solids, piles.held)
        self._top_speed = abs(solids.velocity).max() + solids.gravity * duration
        self._smallest = solids.radius[: solids.count].min()
        # For each pair. One that closes more gently than `_gentle` is let be, and any overlap is removed later.
        self._time, self._gentle, self._repeats = np.zeros((3, near.first.size))
        self._gentle[piles.rows] = np.minimum(solids.gravity * duration, self._creeping_speed(piles.rows))
        # For each disc: the pair that it slides on, until when, and how often it has gone from wall to wall.
        self._footing = np.full(solids.count, _NONE)
        self._footing_ends, self._switches = np.zeros((2, solids.count))
        self.hits: list[Found] = []
        self.jammed = np.empty(0, dtype=int)
        self.rounds = 0

    @np.errstate(all="ignore")  # what is never reached gives NaN on the way, and infinity in the end
    def run(self, most_rounds: int) -> float:
        """Move the discs to the end of the stretch, a jam or the last round. Returns the time reached."""
        self._predict(np.arange(self._time.size))
        due = np.flatnonzero(self._time <= self._duration)
        with contextlib.suppress(TooCrowded):
            while due.size and self.rounds < most_rounds and not self.jammed.size:
                self._round(self._independent(due))
                self.rounds += 1
                due = np.flatnonzero(self._time <= self._duration)
        end = float(self._paths.clock.max()) if due.size else self._duration
        self._solids.position, self._solids.velocity, _ = self._paths.at(slice(None), end)
        return end

    def _predict(self, rows: np.ndarray) -> None:
        solids, clock = self._solids, self._paths.clock
        a, b = self._near.first.take(rows), self._near.second.take(rows)
        now = np.maximum(clock.take(a), clock.take(b))
        offset, velocity, pull = self._paths.between(a, b, now)
        self._time[rows] = np.inf
        # The gap shrinks no faster than it would to a flat wall, so most pairs are ruled out at once.
        away, left, reach = solids.offsets(offset, b), self._duration - now, solids.reach(a, b)
        distance = abs(away)
        room = distance - reach - solids.gravity * left**2
        close = np.flatnonzero((room * distance + dot(away, velocity) * left <= 0) | (room <= 0))
        rows, a, b, now, reach = rows[close], a[close], b[close], now[close], reach[close]
        offset, velocity, pull, left = offset[close], velocity[close], pull[close], left[close]

        at_wall = b >= solids.count
        wait = time_to_touch(offset, velocity, reach)
        if (i := np.flatnonzero(at_wall | (pull != 0))).size:
            wait[i] = time_to_segment(offset[i], velocity[i], pull[i], solids.span[b[i]], reach[i], left[i])
        normal = direction(solids.offsets(offset + (velocity + pull * wait / 2) * wait, b))
        closing, pressing = -dot(velocity + pull * wait, normal), -dot(pull, normal)
        lands = at_wall & (pressing > 1e-9 * solids.gravity)
        time = np.where(lands | self._is_hard(rows, closing, pressing), now + wait, np.inf)
        self._time[rows] = np.where(self._footing[a] == rows, self._footing_ends[a], time)

    def _is_hard(self, rows: np.ndarray, closing: Floats, pressing: Floats) -> np.ndarray:
        """A hit is soft only if something presses the two together. So lying on a floor changes no sideways hit."""
        soft = np.maximum(self._gentle[rows], self._solids.softness * pressing * self._duration)
        return closing > soft + 1e-12 * self._top_speed

    def _independent(self, rows: np.ndarray) -> np.ndarray:
        """The events that come first for their own discs and for those discs' neighbours."""
        if rows.size == 1:
            return rows
        first, second, t = self._near.first, self._near.second, self._time[rows]
        # Within this window nothing travels a radius, so a longer chain of hits cannot make a disc tunnel.
        soon = np.flatnonzero(t <= t.min() + 0.9 * self._smallest / (self._top_speed + 1e-100))
        rows = rows[soon[np.argsort(t[soon], kind="stable")]]
        t, rank, a = self._time[rows], np.arange(rows.size), first[rows]
        b = np.where(
            second[rows] < self._solids.count, second[rows], a
        )  # any number may hit one wall at once
        soonest = np.full(self._solids.radius.size, rows.size)
        np.minimum.at(soonest, a, rank)
        np.minimum.at(soonest, b, rank)
        busy, nearby = soonest < rows.size, soonest.copy()
        both = np.flatnonzero(busy.take(first) & busy.take(second))
        i, j = first[both], second[both]
        # One's event matters to the other only if it could cross the gap in between.
        gap = abs(self._paths.between(i, j, t[soonest[i]])[0]) - self._solids.reach(i, j)
        matters = gap <= 2 * self._top_speed * abs(t[soonest[i]] - t[soonest[j]])
        i, j = i[matters], j[matters]
        np.minimum.at(nearby, np.append(i, j), soonest[np.append(j, i)])
        return rows[(soonest[a] == rank) & (soonest[b] == rank) & (t[np.minimum(nearby[a], nearby[b])] == t)]

    def _round(self, rows: np.ndarray) -> None:
        near, a, b = self._near, self._near.first[rows], self._near.second[rows]
        pair, ends = b < self._solids.count, self._footing[a] == rows
        for kind, respond in (pair, self._bounce), (ends, self._let_go), (~pair & ~ends, self._meet_wall):
            if kind.any():
                respond(rows[kind], a[kind], b[kind], self._time[rows[kind]])
        which = np.append(a, b[pair])
        self._lengthen_leashes(which)
        changed = np.zeros(self._solids.radius.size, dtype=bool)
        changed[which] = True
        self._predict(np.flatnonzero(changed.take(near.first) | changed.take(near.second)))

    def _lengthen_leashes(self, which: np.ndarray) -> None:
        near, now = self._near, self._paths.clock[which]
        position, velocity, pull = self._paths.at(which, now)
        left = self._duration - now
        self._top_speed = max(self._top_speed, (abs(velocity) + abs(pull) * left).max())
        ends = near.distance_from_start(which, np.array([position, position + velocity * left]))
        near.cover(which, ends.max(axis=0) + abs(pull) * left**2 / 2)
        if added := near.first.size - self._time.size:
            grown = (
                np.append(values, np.zeros(added)) for values in (self._time, self._gentle, self._repeats)
            )
            self._time, self._gentle, self._repeats = grown

    def _bounce(self, rows: np.ndarray, a: np.ndarray, b: np.ndarray, t: Floats) -> None:
        mass, paths = self._solids.mass, self._paths
        offset, velocity, _ = paths.between(a, b, t)
        normal = direction(offset)
        push = normal * impulse(-dot(velocity, normal), mass[a], mass[b], self._solids.restitution)
        both = np.append(a, b)
        paths.kick(both, np.append(t, t), np.append(push, -push) / mass[both], paths.free_pull[both])
        self._footing[both] = _NONE
        self._record(rows, a, b, t, normal)

    def _let_go(self, _rows: np.ndarray, a: np.ndarray, _b: np.ndarray, t: Floats) -> None:
        self._paths.kick(a, t, 0, self._paths.free_pull[a])
        self._footing[a] = _NONE

    def _meet_wall(self, rows: np.ndarray, a: np.ndarray, b: np.ndarray, t: Floats) -> None:
        solids = self._solids
        offset, velocity, pull = self._paths.between(a, b, t)
        normal = direction(solids.offsets(offset, b))
        closing, sliding = np.maximum(-dot(velocity, normal), 0), dot(velocity, 1j * normal)
        hard = self._is_hard(rows, closing, -dot(pull, normal))
        push = np.where(hard, 1 + solids.restitution, 1) * closing
        rub = np.clip(-sliding, -solids.friction * push, solids.friction * push)
        self._paths.kick(a, t, (push + 1j * rub) * normal, self._paths.free_pull[a])
        self._switches[a] += ~hard & (self._footing[a] != _NONE)
        self._footing[a] = np.where(hard, _NONE, rows)
        if hard.any():
            self._record(rows[hard], a[hard], b[hard], t[hard], normal[hard])
        if not hard.all():
            self._slide(a[~hard], b[~hard], t[~hard], normal[~hard])

    def _slide(self, a: np.ndarray, b: np.ndarray, t: Floats, normal: np.ndarray) -> None:
        """The wall takes the weight across it, and friction takes what it can of the rest."""
        solids, along = self._solids, 1j * normal
        offset, velocity, weight = self._paths.between(a, b, t)
        load, sliding = np.maximum(-dot(weight, normal), 0), dot(velocity, along)
        grip, moving = solids.friction * load, abs(sliding) > 1e-12 * self._top_speed
        rub = np.where(moving, -np.sign(sliding) * grip, np.clip(-dot(weight, along), -grip, grip))
        wedged = self._switches[a] > 1  # the next stretch hands it to the piles
        pull = np.where(wedged, 0, weight + load * normal + rub * along)
        stops = -sliding / dot(pull, along)
        leaves = time_to_slide_off(offset, velocity, pull, solids.span[b], solids.reach(a, b))
        self._footing_ends[a] = t + np.minimum(
            np.where(moving & (grip > 0) & (stops > 0), stops, np.inf), leaves
        )
        self._paths.kick(a, t, 0, pull)

    def _record(self, rows: np.ndarray, a: np.ndarray, b: np.ndarray, t: Floats, normal: np.ndarray) -> None:
        point = self._paths.at(a, t)[0] - normal * self._solids.radius[a]
        self.hits.append(Found(t, a, b, point, normal))
        if (loss := 1 - self._solids.restitution) > 0:
            # Inelastic discs can hit endlessly often, ever more softly, so each repeat must be harder to count.
            creep = self._creeping_speed(rows)
            self._gentle[rows] = np.clip(3 * self._gentle[rows], 1e-4 * creep, creep)
            # Or no more softly, where a light disc is crushed. Then only the piles' solver can stop them.
            self._repeats[rows] += loss / _REPEATS_IN_A_JAM
            if self._repeats[rows].max() >= 1:
                self.jammed = np.flatnonzero(self._repeats >= 0.25)

    def _creeping_speed(self, rows: np.ndarray) -> Floats:
        """The speed at which a pair would overlap by a tenth of a radius in this stretch."""
        solids, a, b = self._solids, self._near.first[rows], self._near.second[rows]
        smaller = np.minimum(solids.radius[a], solids.radius[np.where(b < solids.count, b, a)])
        return 0.1 * smaller / max(self._duration, 1e-100)
