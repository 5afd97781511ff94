"""Discs that bounce off each other and off walls, by mass and restitution."""

import itertools
import reprlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import as_complex, as_pairs
from .broad_phase import MOST_CIRCLES
from .hits import Hits, in_order
from .piles import Memory
from .solids import Solids
from .step import advance
from .wall import MOST_WALLS, Wall, sides


class World:
    """Discs and walls, in a box round (0, 0)-(w, h) if size=(w, h). Any attribute may change between steps."""

    positions: Floats
    velocities: Floats
    radii: Floats
    masses: Floats
    restitution: float
    gravity: float
    size: tuple[float, float] | None
    walls: list[Wall]
    friction: float

    def __init__(
        self,
        positions: ArrayLike = (),
        velocities: ArrayLike = (0, 0),
        radii: ArrayLike = (),
        masses: ArrayLike = 1,
        restitution: float = 1,
        gravity: float = 0,
        size: ArrayLike | None = None,
        *,
        walls: Iterable[Wall] = (),
        friction: float = 0,
    ) -> None:
        vars(self).update(positions=positions, velocities=velocities, radii=radii, masses=masses, size=size)
        vars(self).update(restitution=restitution, gravity=gravity, friction=friction, walls=_walls(walls))
        self.check()
        self._refuse_outside("positions", self.positions)
        self._memory = Memory()

    def __repr__(self) -> str:
        box = "no box" if self.size is None else f"size {self.size}"
        counts = f"discs {len(self.positions):,}, walls {len(self.walls):,}"
        return f"<World: {counts}, {box}, gravity {self.gravity}. To see it, use physlab.widgets.play>"

    def add(self, position: ArrayLike, velocity: ArrayLike, radius: float, mass: float = 1) -> int:
        """Add a disc, and return its index."""
        self.check()
        position, velocity = check.point("position", position), check.point("velocity", velocity)
        largest = min(self.size) / 2 if self.size else check.LARGEST
        radius = check.number("radius", radius, check.SMALLEST, largest)
        mass = check.number("mass", mass, check.SMALLEST)
        self._refuse_outside("position", position[None])
        if len(self.radii) == MOST_CIRCLES:
            raise ValueError(f"the world is full: it holds at most {MOST_CIRCLES:,} discs")
        self.positions = np.vstack([self.positions, position])
        self.velocities = np.vstack([self.velocities, velocity])
        self.radii, self.masses = np.append(self.radii, radius), np.append(self.masses, mass)
        return len(self.radii) - 1

    def remove(self, indices: Any) -> None:
        """Take away one disc, several, or those marked True. Later discs move up, as in a list."""
        self.check()
        keep = ~check.selection("indices", indices, len(self.radii))
        self.positions, self.velocities = self.positions[keep], self.velocities[keep]
        self.radii, self.masses = self.radii[keep], self.masses[keep]
        if not keep.all():
            self._memory = Memory()

    def step(self, dt: float) -> Hits:
        """Advance by dt seconds, taking each hit at its own moment."""
        dt = check.number("dt", dt, low=0)
        self.check()
        self._keep_inside()
        walls = [*sides(self.size), *self.walls]
        solids = self._solids(walls)
        found, capped = advance(solids, dt, self._memory)
        self.positions = as_pairs(solids.position[: solids.count])
        self.velocities = as_pairs(solids.velocity[: solids.count])
        self._keep_inside()
        return in_order(found, solids.count, walls, capped)

    def check(self) -> None:
        """Check every attribute, and keep our own copies of the arrays."""
        self.positions = check.rows("positions", self.positions, MOST_CIRCLES).copy()
        count = len(self.positions)
        self.velocities = check.one_point_each("velocities", self.velocities, count).copy()
        self.radii = check.one_each("radii", self.radii, count, check.SMALLEST).copy()
        self.masses = check.one_each("masses", self.masses, count, check.SMALLEST).copy()
        self.restitution = check.number("restitution", self.restitution, 0, 1)
        self.gravity = check.gravity(self.gravity)
        self.friction = check.number("friction", self.friction, low=0)
        walls = _walls(self.walls)
        if not isinstance(self.walls, list):  # a list stays the same one, since a game may hold on to it
            self.walls = walls
        if self.size is not None:
            width, height = check.point("size", self.size).tolist()
            if min(width, height) < (least := max(2 * self.radii.max(initial=0), check.SMALLEST)):
                raise ValueError(f"size must fit the largest disc, {least:g} across, got {(width, height)}")
            self.size = (width, height)

    def _refuse_outside(self, name: str, positions: Floats) -> None:
        if self.size and (outside := ((positions < 0) | (positions > self.size)).any(axis=1)).any():
            raise ValueError(f"{name} must lie within size {self.size}, got {positions[outside][0]}")

    def _keep_inside(self) -> None:
        """Walls have two sides, so a disc that was put outside the box would otherwise stay there."""
        for coordinates, length in zip(self.positions.T, self.size or (), strict=False):
            np.clip(coordinates, self.radii, length - self.radii, out=coordinates)

    def _solids(self, walls: list[Wall]) -> Solids:
        table = np.array([wall.numbers for wall in walls]).reshape(-1, 5)
        start, end = as_complex(table[:, :2]), as_complex(table[:, 2:4])
        return Solids(
            count=len(self.radii),
            position=np.append(as_complex(self.positions), start),
            velocity=np.append(as_complex(self.velocities), np.zeros(len(walls))),
            span=np.append(np.zeros(len(self.radii)), end - start),
            radius=np.append(self.radii, table[:, 4]),
            mass=np.append(self.masses, np.full(len(walls), np.inf)),
            restitution=self.restitution,
            gravity=self.gravity,
            friction=self.friction,
        )


def _walls(given: Any) -> list[Wall]:
    walls = list(itertools.islice(given, MOST_WALLS + 1)) if isinstance(given, Iterable) else None
    if walls is None or not all(isinstance(wall, Wall) for wall in walls):
        raise TypeError(f"walls must be a list of Walls, got {reprlib.repr(given)}")
    if len(walls) > MOST_WALLS:
        raise ValueError(f"walls must hold at most {MOST_WALLS:,} Walls")
    return walls
