"""The contact solver, which moves piles. It follows the stages that Erin Catto describes for Box2D 3.

Each pair keeps an impulse, whose real part pushes along the normal and whose imaginary part is friction.
Going round the pairs and correcting each impulse in turn brings them all towards the right ones.
"""

import dataclasses

import numpy as np

from ...checks import Floats
from ..hits import Found
from .piles import Piles
from .solids import Solids, totals

_SUBSTEPS = 4
_PASSES = 1.4, 1.0  # how far each goes. Overshooting at first spreads a load through a pile sooner
_GIVE = 0.002  # of a radius: how far its load may move a disc in a substep, before it counts as heavier
_HAIR = 0.03  # of a radius: the widest gap that still bears a load
_LIGHTEST = 0.1  # of its pile's heaviest: as heavy as it can come to count
_TREMBLE = 0.5  # of the speed that gravity adds in a stretch


class Solver:
    """Moves the `held` discs in `after`, a copy of the solids, and finds their `hits` and each pair's `force`."""

    def __init__(self, solids: Solids, piles: Piles) -> None:
        order, self._batches = _batches(piles, solids.count)
        self.a, self.b, self._group, self._last_force, self._soft = (values[order] for values in piles)
        self._solids, self._owner = solids, np.zeros(solids.mass.size, dtype=int)
        self._owner[self.a] = self._owner[self.b] = self._group
        self.held = np.bincount(np.append(self.a, self.b), minlength=solids.mass.size) > 0
        self.held[solids.count :] = False
        self._mass = np.where(self.held, solids.mass, 0)
        self._friction = np.where(self.b < solids.count, 0, solids.friction)
        # Tidying one overlap opens gaps elsewhere. Were their loads let go, the pile would sink and need it again.
        hair = _HAIR * solids.radius[self.a] * (self._last_force != 0)
        self._skin = np.clip(solids.gaps(self.a, self.b), 0, hair)
        self._pile_mass = np.bincount(self._owner, self._mass) + 1e-100
        self._most_inertia = _LIGHTEST * self._largest(self._mass)

    def run(self, duration: float) -> None:
        solids, h = self._solids, duration / _SUBSTEPS
        after = dataclasses.replace(solids, position=solids.position.copy(), velocity=solids.velocity.copy())
        self.after, self._substep, self._impulse = after, h, self._last_force * h
        top_speed = (abs(solids.velocity) + abs(solids.swing)).max() + solids.gravity * duration
        self._most_impulse = 10 * self._pile_mass * top_speed
        self.hits: list[Found] = []
        self._weigh()
        struck_at = np.zeros(self.a.size)
        for done in range(_SUBSTEPS):
            gap = self._prepare()
            closing = gap / h - self._slip().real
            fall = -1j * solids.gravity * h * self._mass * self._lightness
            after.velocity += fall
            free = after.velocity.copy()
            self._warm_start()
            self._solve()
            hits = (closing > self._soft) & (self._impulse.real > 0) & (struck_at == 0)
            if hits.any():
                struck_at[hits] = closing[hits]
                self._report(hits, done * h + np.minimum(gap[hits] / closing[hits], h), closing[hits])
            # A disc that nothing pushed keeps to its exact parabola.
            after.position += (after.velocity - fall / 2 * (after.velocity == free)) * h
            after.span = after.span + after.swing * h
            if (self._most_inertia > solids.mass).any():
                self._weigh_again()
        self.force = self._impulse / h
        if solids.restitution and self.hits:
            self._bounce(struck_at)
        self._calm(_TREMBLE * solids.gravity * duration)

    def _weigh(self) -> None:
        """A light disc under a great load gets more inertia, or no number of passes would carry the load through it."""
        solids, push = self._solids, self._impulse.real
        load = np.bincount(self.a, push, self._mass.size) + np.bincount(self.b, push, self._mass.size)
        needed = load * self._substep / (_GIVE * solids.radius + 1e-100)
        self._inertia = np.maximum(self._mass, np.minimum(needed, self._most_inertia)) * self.held
        self._lightness = 1 / np.where(self.held, self._inertia, np.inf)
        self._pair_mass = 1 / (self._lightness[self.a] + self._lightness[self.b])

    def _weigh_again(self) -> None:
        """A disc that gains inertia slows down, so that it gains no energy."""
        before = self._inertia
        self._weigh()
        gained = self._inertia > before
        self.after.velocity[gained] *= np.sqrt(before[gained] / self._inertia[gained])

    def _prepare(self) -> Floats:
        """A pair may close just quickly enough to use up its gap. Returns the gaps."""
        gap, self._normal, swing = self.after.contacts(self.a, self.b)
        gap, self._unturn = np.maximum(gap - self._skin, 0), self._normal.conj()
        self._leeway = gap / self._substep - swing * self._unturn
        return gap

    def _slip(self) -> np.ndarray:
        """How quickly each pair parts and slides, with its leeway."""
        return (self.after.velocity[self.a] - self.after.velocity[self.b]) * self._unturn + self._leeway

    def _warm_start(self) -> None:
        """Apply the last impulses again, each pile's scaled to fit best.

        The scale carries a change of load through a whole pile at once, and makes a stale impulse harmless.
        """
        velocity, impulse, size = self.after.velocity, self._impulse, self._pile_mass.size
        change = totals(self.a, self.b, impulse * self._normal, velocity.size) * self._lightness
        velocity += change
        slip = self._slip()
        grips = abs(impulse.imag) < 0.999 * self._friction * impulse.real
        excess = np.bincount(self._group, slip.real * impulse.real + grips * slip.imag * impulse.imag, size)
        effect = np.bincount(self._owner, self._inertia * abs(change) ** 2, size)
        # A wall that crushes a disc would ask for endless impulses.
        room = self._most_impulse / (np.bincount(self._group, impulse.real, size) + 1e-100) - 1
        more = np.minimum(np.maximum(-excess / (effect + 1e-200), -1), np.maximum(room, 0))
        velocity += change * more[self._owner]
        impulse *= 1 + more[self._group]

    def _solve(self) -> None:
        velocity, impulse, friction = self.after.velocity, self._impulse, self.after.friction
        moves_a, moves_b = (self._normal * self._lightness[ends] for ends in (self.a, self.b))
        for boldness in _PASSES:
            pair_mass = self._pair_mass * np.where(self.b < self.after.count, boldness, 1)
            to_impulse, leeway = self._unturn * pair_mass, self._leeway * pair_mass
            for rows, a, b, at_walls in self._batches:
                velocity_a, velocity_b, old = velocity[a], velocity[b], impulse[rows]
                wanted = old - (velocity_a - velocity_b) * to_impulse[rows] - leeway[rows]
                new = np.maximum(wanted.real, 0.0)
                if at_walls and friction:
                    grip = friction * new
                    new = new + 1j * np.minimum(np.maximum(wanted.imag, -grip), grip)
                change = new - old
                old[:] = new
                velocity[a] = velocity_a + change * moves_a[rows]
                velocity[b] = velocity_b - change * moves_b[rows]

    def _bounce(self, struck_at: Floats) -> None:
        """Make the pairs that hit part again, at the restitution times their closing speed."""
        rebound = self._prepare() / self._substep + self.after.restitution * struck_at
        self._leeway = self._leeway - np.where(struck_at > 0, rebound, 0)
        self._impulse[:] = 0
        self._solve()

    def _calm(self, tremble: float) -> None:
        """A pile rings like a jelly, since its impulses lag. Damp that once nothing else moves, keeping momentum."""
        velocity, owner = self.after.velocity, self._owner
        x, y = (np.bincount(owner, self._mass * part) for part in (velocity.real, velocity.imag))
        within = (velocity - ((x + 1j * y) / self._pile_mass)[owner]) * self.held
        velocity -= 0.2 * within * (self._largest(abs(within)) < tremble)

    def _largest(self, values: Floats) -> Floats:
        """For each solid, the largest value in its pile."""
        largest = np.zeros(self._pile_mass.size)
        np.maximum.at(largest, self._owner, values)
        return largest[self._owner]

    def _report(self, rows: np.ndarray, time: Floats, speed: Floats) -> None:
        a, normal = self.a[rows], self._normal[rows]
        point = self.after.position[a] - normal * self.after.radius[a]
        self.hits.append(Found(time, a, self.b[rows], point, normal, speed))


def _batches(piles: Piles, count: int) -> tuple[np.ndarray, list[tuple[slice, np.ndarray, np.ndarray, bool]]]:
    """An order for the pairs, and runs of it in which no disc comes twice, so that each is one array operation.

    Walls come last, so that no crowd presses a disc into one.
    """
    colours, taken, with_walls = [], [0] * count, [0] * count  # `taken` has a bit for each colour
    for a, b in zip(piles.a.tolist(), piles.b.tolist(), strict=True):
        if b < count:
            used = taken[a] | taken[b]
            first_free = ~used & (used + 1)
            taken[a] |= first_free
            taken[b] |= first_free
            colours.append(first_free.bit_length())
        else:
            with_walls[a] += 1
            colours.append(2 * count + with_walls[a])
    colour = np.array(colours)
    order = colour.argsort(kind="stable")
    starts = [0, *(np.diff(colour[order]).nonzero()[0] + 1).tolist()]
    runs = map(slice, starts, [*starts[1:], None])
    a, b = piles.a[order], piles.b[order]
    return order, [(rows, a[rows], b[rows], bool(b[rows.start] >= count)) for rows in runs]
