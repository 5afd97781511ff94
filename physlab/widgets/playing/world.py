"""Any World, with discs that can be picked up and thrown."""

import copy
from typing import Any

import numpy as np

from ...collisions import totals
from ...collisions.world import World
from ..view import palette
from ..view.controls import Readout
from ..view.drawing import Limits
from ..view.lab import Lab
from ..view.screen import Handle, Screen
from .options import limits_of

_FOLLOW_SECONDS = 0.05  # a held disc heads for the pointer at the speed that would take this long


class Discs(Lab):
    """`world` is the World on show. Reset puts it back as it was given."""

    summary = "A world of discs and walls."
    hint = "Drag a disc, and let go to throw it."
    readouts = [Readout(name) for name in ("Time", "Hits", "Kinetic energy", "Total energy")]
    shares = ["world"]
    autoplay = is_game = True

    def __init__(self, world: World, size: Any) -> None:
        world.check()
        self.world, self._start = world, _copy(world)
        self._limits = _limits(world) if size is None else limits_of(size)
        self.poses = type(world) is World and len(world.radii) <= 500

    def restart(self, screen: Screen) -> None:
        walls = self.world.walls
        walls[:] = self._start.walls
        vars(self.world).update(vars(_copy(self._start)), walls=walls)
        self._hits, self._capped = 0, False

    def pose(self, screen: Screen) -> None:
        self.advance(screen, 45)

    def grab(self, screen: Screen, x: float, y: float) -> Handle | None:
        """Any disc, though only the first few have handles for the keyboard."""
        outside = np.hypot(*(self.world.positions - (x, y)).T) - self.world.radii
        if not (outside <= 14 * screen.pixel).any():
            return None
        self._held = int(outside.argmin())
        self._steer(*self.world.positions[self._held])
        return Handle(*self._goal, 0, self._steer)

    def _steer(self, x: float, y: float) -> None:
        self._goal = x, y

    def tick(self, screen: Screen) -> None:
        world = self.world
        if screen.dragged and self._held < len(world.radii):
            # Steering, unlike moving it, cannot take a disc through a wall.
            world.velocities[self._held] = (self._goal - world.positions[self._held]) / _FOLLOW_SECONDS
        hits = world.step(screen.dt)
        self._hits, self._capped = self._hits + len(hits) + len(hits.at_walls), hits.capped

    def draw(self, screen: Screen) -> None:
        world, screen.limits = self.world, self._limits
        if world.size:
            screen.background = palette.IRON
            screen.rect((0, 0), world.size, palette.PAPER)
        screen.draw(world)
        for disc in range(min(len(world.radii), 60)):
            screen.handle(disc, world.positions[disc], self._steer, world.radii[disc])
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
