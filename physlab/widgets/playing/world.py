"""Any World, with discs that can be picked up and thrown."""

import copy
from typing import Any

import numpy as np

from ...collisions import totals
from ...collisions.world import World
from ..base import palette
from ..base.drawing import Limits
from ..base.live import LiveCanvas
from ..base.screen import Screen
from .options import limits_of

_FOLLOW_SECONDS = 0.05  # a held disc heads for the pointer at the speed that would take this long


class WorldView(LiveCanvas):
    """`world` is the World on show. Reset puts it back as it was given."""

    def __init__(self, world: World, size: Any, settings: dict[str, Any]) -> None:
        world.check()
        self.world, self._start = world, _copy(world)
        self._limits = _limits(world) if size is None else limits_of(size)
        super().__init__(
            {},
            "A world of discs and walls.",
            hint="Drag a disc, and let go to throw it.",
            autoplay=True,
            arrows_move_pointer=True,
        )
        self._lay_out(settings)

    def _restart(self) -> None:
        walls = self.world.walls
        walls[:] = self._start.walls
        vars(self.world).update(vars(_copy(self._start)), walls=walls)
        self._hits, self._capped = 0, False
        self._goal: tuple[float, float] | None = None

    def _pose(self) -> None:
        self.world = _copy(self.world)
        for _ in range(45 if type(self.world) is World and len(self.world.radii) <= 500 else 0):
            self._advance()

    def _handle_at(self, x: float, y: float) -> tuple[Any, float, float] | None:
        """Any disc, though only the first few have handles for the keyboard."""
        offsets = self.world.positions - (x, y)
        outside = np.hypot(*offsets.T) - self.world.radii
        if not (outside <= 14 * self._screen.pixel).any():
            return None
        disc = int(outside.argmin())
        self._goal = tuple(self.world.positions[disc])
        return disc, offsets[disc, 0], offsets[disc, 1]

    def _drag(self, handle: int, x: float, y: float) -> None:
        self._goal = x, y

    def _tick(self) -> None:
        world = self.world
        if self._dragged and self._goal and (disc := self._dragged[0]) < len(world.radii):
            # Steering, unlike moving it, cannot take a disc through a wall.
            world.velocities[disc] = (self._goal - world.positions[disc]) / _FOLLOW_SECONDS
        hits = world.step(self._screen.dt)
        self._hits, self._capped = self._hits + len(hits) + len(hits.at_walls), hits.capped

    def _draw(self, screen: Screen) -> None:
        world, screen.limits = self.world, self._limits
        if world.size:
            screen.background = palette.IRON
            screen.rect((0, 0), world.size, palette.PAPER)
        screen.draw(world)
        for disc in range(min(len(world.radii), 60)):
            screen.handle(disc, world.positions[disc], world.radii[disc])
        screen.readout("Time", f"{screen.time:.2f} s" + (" (too busy: running slow)" if self._capped else ""))
        screen.readout("Hits", self._hits)
        screen.readout("Kinetic energy", f"{totals.kinetic_energies(world).sum():.3f} J")
        screen.readout("Total energy", f"{totals.energy(world):z.3f} J")


def _copy(world: World) -> World:
    """With the very same walls and tags, since a student may have kept them by name."""
    return copy.deepcopy(world, {id(kept): kept for kept in [*world.walls, *world.tags]})


def _limits(world: World) -> Limits:
    """The box with a rim, or else all that there is with room to move."""
    if world.size:
        low, high, rim = np.zeros(2), np.array(world.size), 0.012
    else:
        walls = np.array([wall.numbers for wall in world.walls]).reshape(-1, 5)
        places = np.vstack([world.positions, walls[:, :2], walls[:, 2:4]])
        radii = np.concatenate([world.radii, walls[:, 4], walls[:, 4]])[:, None]
        low, high = np.zeros(2), np.array([16, 9])
        if len(places):
            low, high = (places - radii).min(axis=0), (places + radii).max(axis=0)
        rim = 0.08 if world.walls else 0.6
    margin = rim * max(np.subtract(high, low).max(), 1e-6)
    (left, bottom), (right, top) = np.subtract(low, margin), np.add(high, margin)
    return left, bottom, right, top
