"""The contacts of piles as constraints on velocities: Box2D's "prepare contacts"."""

import numpy as np

from ...checks import Floats
from ...vectors import dot
from .piles import Piles
from .solids import Solids, totals


class Rows:
    """Each row pushes disc a along its direction, and b the opposite way.

    There is one for each pair, along its normal, and after those one for each pair that has friction, across it.
    Discs are numbered as in `piles.discs`. One more number stands for any wall, as if it were at rest.
    """

    def __init__(self, solids: Solids, piles: Piles) -> None:
        self.wall, self.pairs, self._friction = piles.discs.size, piles.a.size, solids.friction
        self.mass = np.concatenate([solids.mass[piles.discs], [np.inf]])
        place = np.full(solids.mass.size, self.wall)
        place[piles.discs] = np.arange(self.wall)
        at_wall = piles.b >= solids.count
        (self.rubbing,) = (at_wall & (solids.friction > 0)).nonzero()
        self.pair = np.concatenate([np.arange(self.pairs), self.rubbing])
        self.a, self.b = place[piles.a[self.pair]], place[piles.b[self.pair]]
        self.direction = np.concatenate([piles.normal, 1j * piles.normal[self.rubbing]])
        self.group = piles.group[self.a[: self.pairs]]
        self.lighter = np.minimum(self.mass[self.a], self.mass[self.b])
        wall_velocity = solids.velocity[piles.b] * at_wall + piles.swing
        self.wall_speed = dot(wall_velocity[self.pair], self.direction)

    def anywhere(self, marked: np.ndarray) -> np.ndarray:
        """For each pair, whether any pair in its pile is marked."""
        return np.bincount(self.group, marked)[self.group] > 0

    def parting(self, velocity: np.ndarray) -> Floats:
        return dot(velocity.take(self.a) - velocity.take(self.b), self.direction)

    def kicks(self, impulse: Floats) -> np.ndarray:
        """The change of each velocity. Every impulse acts on both of its discs, so momentum is kept."""
        return totals(self.a, self.b, impulse * self.direction, self.mass.size) / self.mass

    def limits(self, impulse: Floats) -> tuple[Floats, Floats]:
        """The least and most of each impulse. A contact never pulls, and friction obeys Coulomb's law."""
        low, high = np.zeros(impulse.size), np.full(impulse.size, np.inf)
        grip = self._friction * np.maximum(impulse[self.rubbing], 0)
        low[self.pairs :], high[self.pairs :] = -grip, grip
        return low, high
