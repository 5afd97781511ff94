"""What a world reports: the hits of a step, and what a disc touches."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..checks import Floats
from ..vectors import as_pairs
from .wall import Wall


class _WallContact(NamedTuple):
    disc: int
    wall: Wall
    point: Floats
    normal: Floats


class WallHit(_WallContact):
    """A disc, by its index, bounced off a wall. The normal is from the wall to the disc."""

    speed = 0.0  # of closing. It is not in the tuple, which programs unpack into four names


class Touch(NamedTuple):
    """Something that a disc touches: another disc, by its index, or a wall. The normal is from it to the disc."""

    other: int | Wall
    normal: Floats


@dataclass(frozen=True, eq=False)
class Hits:
    """One step's hits, in order of time. For a pair of discs (i, j), i < j and the normal is from j to i.

    `speeds` are those of closing, along the normals. `len` counts the hits between discs, and those with walls
    are in `at_walls`.
    `capped` says that the step reached its limit of work, and left the discs where they had got to,
    or that it could not keep the energy of elastic discs.
    """

    pairs: np.ndarray
    points: Floats
    normals: Floats
    capped: bool
    at_walls: list[WallHit] = field(default_factory=list)
    speeds: Floats = field(default_factory=lambda: np.empty(0))

    def __len__(self) -> int:
        return len(self.pairs)


class Found(NamedTuple):
    """Some hits as a step finds them: a is a disc, and b is a disc or a wall."""

    time: Floats
    a: np.ndarray
    b: np.ndarray
    point: np.ndarray
    normal: np.ndarray
    speed: Floats


def in_order(found: list[Found], discs: int, walls: Sequence[Wall], capped: bool) -> Hits:
    if not found:
        return Hits(np.empty((0, 2), dtype=np.intp), np.empty((0, 2)), np.empty((0, 2)), capped)
    time, a, b, point, normal, speed = (np.concatenate(part) for part in zip(*found, strict=True))
    order = np.argsort(time, kind="stable")
    points, normals = as_pairs(point), as_pairs(np.where(a < b, normal, -normal)) + 0.0
    pairs, rows = np.stack([np.minimum(a, b), np.maximum(a, b)], axis=-1), order[b[order] < discs]
    at_walls = []
    for i in order[b[order] >= discs]:
        at_walls.append(WallHit(int(a[i]), walls[b[i] - discs], points[i], normals[i]))
        at_walls[-1].speed = float(speed[i])
    return Hits(pairs[rows], points[rows], normals[rows], capped, at_walls, speed[rows])
