"""Discs that bounce off each other and off walls, by mass and restitution."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import as_complex, as_pairs
from .broad_phase import MOST_CIRCLES, TooCrowded
from .discs import FLOOR, Discs
from .neighbours import Neighbours
from .resting import Resting, separate, support
from .sweep import Sweep

MOST_ROUNDS = 2000
MOST_STRETCHES = 16


@dataclass(frozen=True, eq=False)
class Hits:
    """One step's hits between discs, in order of time. For a pair (i, j), i < j and the normal is from j to i.

    `capped` says that the step reached its limit of work, and left the discs where they had got to.
    """

    pairs: np.ndarray
    points: Floats
    normals: Floats
    capped: bool

    def __len__(self) -> int:
        return len(self.pairs)


class World:
    """Smooth discs, with walls round (0, 0)-(w, h) if size=(w, h). Any attribute may change between steps."""

    positions: Floats
    velocities: Floats
    radii: Floats
    masses: Floats
    restitution: float
    gravity: float
    size: tuple[float, float] | None

    def __init__(
        self,
        positions: ArrayLike,
        velocities: ArrayLike,
        radii: ArrayLike,
        masses: ArrayLike = 1,
        restitution: float = 1,
        gravity: float = 0,
        size: ArrayLike | None = None,
    ) -> None:
        self._take(positions, velocities, radii, masses, restitution, gravity, size)
        if self.size and (outside := ((self.positions < 0) | (self.positions > self.size)).any(axis=1)).any():
            raise ValueError(f"positions must lie within size {self.size}, got {self.positions[outside][0]}")
        self._resting: Resting | None = None

    def step(self, dt: float) -> Hits:
        """Advance by dt seconds, taking each hit at its own moment."""
        left = dt = check.number("dt", dt, low=0)
        self._take(
            self.positions,
            self.velocities,
            self.radii,
            self.masses,
            self.restitution,
            self.gravity,
            self.size,
        )
        position, velocity = as_complex(self.positions), as_complex(self.velocities)
        discs = Discs(position, velocity, self.radii, self.masses, self.restitution, self.gravity, self.size)
        discs.keep_inside()
        found: list[tuple[np.ndarray, ...]] = []
        rounds, stretches = MOST_ROUNDS, _stretches(discs, dt)
        for _ in range(MOST_STRETCHES):
            if left == 0 or not self.radii.size:
                left = 0
                break
            duration = left / stretches
            try:
                near = Neighbours(discs, duration)
            except TooCrowded:
                stretches *= 4
                continue
            sweep, finished = self._advance(discs, near, duration, rounds)
            found += [(t + (dt - left), *rest) for t, *rest in sweep.hits]
            if not finished:
                break
            left, rounds, stretches = left - duration, rounds - sweep.rounds, stretches - 1
        self.positions, self.velocities = as_pairs(discs.position), as_pairs(discs.velocity)
        return _in_order(found, capped=left > 0)

    def _advance(self, discs: Discs, near: Neighbours, duration: float, rounds: int) -> tuple[Sweep, bool]:
        self._resting = support(discs, near, duration, self._resting)
        sweep = Sweep(discs, near, self._resting, duration)
        fall, hop = discs.gravity * duration, discs.velocity.imag.copy()
        finished = sweep.run(rounds)
        if self._resting and finished:
            # End the small hop of each held disc, unless a hit has already sent it up or down.
            undisturbed = abs(discs.velocity.imag + fall - hop) <= 0.01 * fall
            discs.velocity[self._resting.held & undisturbed] += 0.5j * fall
        if discs.size and discs.gravity and finished:
            # A bounce too soft to follow ends up in the floor. It is over.
            sunk = discs.wall_gaps(discs.position, discs.radius)[FLOOR] < -1e-9 * discs.radius
            discs.velocity.imag[sunk] = np.maximum(discs.velocity.imag[sunk], 0)
        separate(discs, near)
        return sweep, finished

    def _take(
        self,
        positions: ArrayLike,
        velocities: ArrayLike,
        radii: ArrayLike,
        masses: ArrayLike,
        restitution: float,
        gravity: float,
        size: ArrayLike | None,
    ) -> None:
        """Check everything, and keep our own copies."""
        self.positions = check.rows("positions", positions, MOST_CIRCLES).copy()
        count = len(self.positions)
        self.velocities = check.one_point_each("velocities", velocities, count).copy()
        self.radii = check.one_each("radii", radii, count, check.SMALLEST).copy()
        self.masses = check.one_each("masses", masses, count, check.SMALLEST).copy()
        self.restitution = check.number("restitution", restitution, 0, 1)
        self.gravity = check.gravity(gravity)
        self.size = None
        if size is not None:
            width, height = check.point("size", size).tolist()
            if min(width, height) < (least := max(2 * self.radii.max(initial=0), check.SMALLEST)):
                raise ValueError(f"size must fit the largest disc, {least:g} across, got {(width, height)}")
            self.size = (width, height)


def _stretches(discs: Discs, dt: float) -> int:
    """Into how many parts to cut a step, so that neighbours stay few and a resting disc sinks little."""
    if not discs.radius.size:
        return 1
    wanted = dt * np.median(abs(discs.velocity)) / (2 * discs.radius.mean()) if discs.radius.size > 200 else 1
    if discs.size:
        wanted = max(wanted, dt * math.sqrt(discs.gravity / (0.1 * discs.radius.min())))
    return max(1, math.ceil(min(wanted, MOST_STRETCHES / 2)))


def _in_order(found: list[tuple[np.ndarray, ...]], capped: bool) -> Hits:
    if not found:
        return Hits(np.empty((0, 2), dtype=np.intp), np.empty((0, 2)), np.empty((0, 2)), capped)
    times, a, b, points, normals = (np.concatenate(part) for part in zip(*found, strict=True))
    order = np.argsort(times, kind="stable")
    pairs = np.stack([np.minimum(a, b), np.maximum(a, b)], axis=-1)
    return Hits(
        pairs[order], as_pairs(points[order]), as_pairs(np.where(a < b, normals, -normals)[order]), capped
    )
