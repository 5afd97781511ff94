"""Discs that bounce off each other and off walls, by mass and restitution."""

import itertools
import operator
import reprlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import as_complex, as_pairs
from .broad_phase import MOST_CIRCLES
from .engine.piles import Lasting
from .engine.solids import Solids
from .engine.step import advance
from .hits import Hits, Touch, in_order
from .wall import MOST_WALLS, Wall, sides

_STILL = 1e-9  # of the speed that gravity adds in a step. Sleep must not stop a slow glide
_STEPS_TO_SLEEP = 30
_TOUCHING = 0.01  # of a radius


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
    tags: list[Any]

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
        self.tags, self._count = [], -1
        self._solids: Solids | None = None  # as the last step left them, until anything is changed
        self._lasting = Lasting()
        self._came_from: dict[Wall, Wall] = {}  # for each wall that moves in the next step
        self._still_steps = 0
        self._left_as: tuple[list[Any], list[bytes]] = [], []
        self.check()
        self._refuse_outside("positions", self.positions)

    def __repr__(self) -> str:
        box = "no box" if self.size is None else f"size {self.size}"
        counts = f"discs {len(self.positions):,}, walls {len(self.walls):,}"
        return f"<World: {counts}, {box}, gravity {self.gravity}. To see it, use physlab.widgets.play>"

    def add(
        self, position: ArrayLike, velocity: ArrayLike, radius: float, mass: float = 1, *, tag: Any = None
    ) -> int:
        """Add a disc, and return its index. `tag` is any value that you want kept with it in `tags`."""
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
        self.tags.append(tag)
        self._count += 1
        return self._count - 1

    def remove(self, indices: Any) -> None:
        """Take away one disc, several, or those marked True. Later discs move up, as in a list."""
        self.check()
        keep = ~check.selection("indices", indices, len(self.radii))
        if keep.all():  # games call it in every frame, which must not keep a pile awake
            return
        self.positions, self.velocities = self.positions[keep], self.velocities[keep]
        self.radii, self.masses = self.radii[keep], self.masses[keep]
        self.tags[:] = itertools.compress(self.tags, keep)
        self._lasting, self._count = self._lasting.among(keep), len(self.radii)

    def move(self, wall: Wall, start: ArrayLike, end: ArrayLike | None = None) -> Wall:
        """Have a wall travel here during the next step, striking what it meets. Returns it at its new place.

        With no end, it keeps its length and direction.
        """
        self.check()
        if check.instance("wall", wall, Wall) not in self.walls:
            raise ValueError(
                f"wall must be in world.walls, got {wall}. Keep what move returns: bat = world.move(bat, start, end)"
            )
        if end is None and wall.end is not wall.start:
            end = check.point("start", start) + (wall.end - wall.start)
        moved = Wall(start, end, wall.radius)
        self.walls[self.walls.index(wall)] = moved
        self._came_from[moved] = self._came_from.pop(wall, wall)
        return moved

    def step(self, dt: float) -> Hits:
        """Advance by dt seconds, taking each hit at its own moment."""
        dt = check.number("dt", dt, low=0)
        self.check()
        walls = [*sides(self.size), *self.walls]
        if self._solids is None:
            self._keep_inside()
        elif self._still_steps == _STEPS_TO_SLEEP:
            self._write_back(self._solids)
            return in_order([], self._count, walls, capped=False)
        solids = self._solids or self._as_solids(walls, dt)
        found, self._lasting, capped = advance(solids, dt, self._lasting)
        self._solids = None if self._came_from else solids
        if dt:
            self._came_from.clear()
            self._note_stillness(solids, dt)
        self._write_back(solids)
        return in_order(found, solids.count, walls, capped)

    def touching(self, disc: int) -> list[Touch]:
        """What a disc touches now, to within a hundredth of its radius: first discs, and then walls."""
        self.check()
        if not -self._count <= check.count("disc", disc, -MOST_CIRCLES, MOST_CIRCLES) < self._count:
            raise ValueError(
                f"disc must be the index of one of the {self._count:,} there are, got {disc}. "
                "Later discs move up when one is removed"
            )
        disc %= self._count
        walls = [*sides(self.size), *self.walls]
        solids = self._solids or self._as_solids(walls, dt=0)
        others = np.delete(np.arange(solids.radius.size), disc)
        gap, normal, _ = solids.contacts(np.full(others.size, disc), others)
        touches = gap <= _TOUCHING * self.radii[disc]
        return [
            Touch(other if other < self._count else walls[other - self._count], pair + 0.0)
            for other, pair in zip(others[touches].tolist(), as_pairs(normal[touches]), strict=True)
        ]

    def check(self) -> None:
        """Check every attribute, and keep our own copies of the arrays."""
        if self._is_as_left():
            return
        self._solids = None
        self._still_steps = 0
        self.positions = check.rows("positions", self.positions, MOST_CIRCLES).copy()
        count = len(self.positions)
        self.velocities = check.one_point_each("velocities", self.velocities, count).copy()
        self.radii = check.one_each("radii", self.radii, count, check.SMALLEST).copy()
        self.masses = check.one_each("masses", self.masses, count, check.SMALLEST).copy()
        self._check_tags(count)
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

    def _check_tags(self, count: int) -> None:
        """When longer arrays are assigned, the new discs get None. Shorter ones do not say which discs are left."""
        if not isinstance(self.tags, list):
            self.tags = list(self.tags)
        if count != self._count:
            if 0 < count < len(self.tags) and any(tag is not None for tag in self.tags):
                raise ValueError(
                    f"tags must say which discs are left, now that there are {count:,} of {len(self.tags):,}. "
                    "Take discs away with world.remove(indices), or assign world.tags too"
                )
            self.tags[:] = (self.tags + [None] * count)[:count]
            self._lasting, self._count = Lasting(), count
        if len(self.tags) != count:
            raise ValueError(
                f"tags must have one value for each of the {count:,} discs, got {len(self.tags):,}"
            )

    def _attributes(self) -> list[Any]:
        settings = self.restitution, self.gravity, self.friction, self.size, self.tags, self.walls
        return [self.positions, self.velocities, self.radii, self.masses, *settings]

    def _write_back(self, solids: Solids) -> None:
        self.positions = as_pairs(solids.position[: solids.count])
        self.velocities = as_pairs(solids.velocity[: solids.count])
        self.radii, self.masses = self.radii.copy(), self.masses.copy()
        if solids.clear_time <= 0:  # rounding may leave a disc a hair beyond a side
            self._keep_inside()
            solids.position[: solids.count] = self.positions.view(complex)[:, 0]
        attributes = self._attributes()
        self._left_as = attributes + self.walls, [array.tobytes() for array in attributes[:4]]

    def _is_as_left(self) -> bool:
        """Whether nothing was changed since the last step. That spares a small world most of its work."""
        (objects, contents), now = self._left_as, self._attributes()
        return (
            self._solids is not None
            and all(map(operator.is_, now, objects))
            and self.walls == objects[len(now) :]
            and len(self.tags) == self._count
            and [array.tobytes() for array in now[:4]] == contents
        )

    def _note_stillness(self, solids: Solids, dt: float) -> None:
        is_still = solids.gravity and abs(solids.velocity).max(initial=0) < _STILL * solids.gravity * dt
        self._still_steps = self._still_steps + 1 if is_still else 0
        if self._still_steps == _STEPS_TO_SLEEP:
            solids.velocity[:] = 0

    def _refuse_outside(self, name: str, positions: Floats) -> None:
        if self.size and (outside := ((positions < 0) | (positions > self.size)).any(axis=1)).any():
            raise ValueError(f"{name} must lie within size {self.size}, got {positions[outside][0]}")

    def _keep_inside(self) -> None:
        """Walls have two sides, so a disc that was put outside the box would otherwise stay there."""
        for coordinates, length in zip(self.positions.T, self.size or (), strict=False):
            np.minimum(np.maximum(coordinates, self.radii), length - self.radii, out=coordinates)

    def _as_solids(self, walls: list[Wall], dt: float) -> Solids:
        table = np.array([self._came_from.get(wall, wall).numbers for wall in walls]).reshape(-1, 5)
        start, end = as_complex(table[:, :2]), as_complex(table[:, 2:4])
        velocity = swing = np.zeros(len(walls))
        if dt and self._came_from:
            travel = np.array([wall.numbers for wall in walls]).reshape(-1, 5) - table
            velocity = as_complex(travel[:, :2]) / dt
            turn = as_complex(travel[:, 2:4] - travel[:, :2])
            swing = np.where(abs(turn) > 1e-14 * (abs(start) + abs(end)), turn / dt, 0)  # not mere rounding
        none = np.zeros(self._count, dtype=complex)
        return Solids(
            count=self._count,
            position=np.concatenate([as_complex(self.positions), start]),
            velocity=np.concatenate([as_complex(self.velocities), velocity]),
            span=np.concatenate([none, end - start]),
            swing=np.concatenate([none, swing]),
            radius=np.concatenate([self.radii, table[:, 4]]),
            mass=np.concatenate([self.masses, np.full(len(walls), np.inf)]),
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
