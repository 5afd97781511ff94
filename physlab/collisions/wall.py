"""Things for discs to bounce off."""

import functools
from dataclasses import dataclass

from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats

MOST_WALLS = 100_000


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Wall:
    """A two-sided segment, thickened by `radius`. With no end it is a round peg, and `end` is its start."""

    start: Floats
    end: Floats
    radius: float

    def __init__(self, start: ArrayLike, end: ArrayLike | None = None, radius: float = 0) -> None:
        object.__setattr__(self, "start", check.read_only(check.point("start", start)))
        object.__setattr__(
            self, "end", self.start if end is None else check.read_only(check.point("end", end))
        )
        object.__setattr__(self, "radius", check.number("radius", radius, low=0))

    def __repr__(self) -> str:
        ends = [self.start] if self.end is self.start else [self.start, self.end]
        return f"Wall({', '.join(f'({x:g}, {y:g})' for x, y in ends)}, radius={self.radius:g})"

    @functools.cached_property
    def numbers(self) -> tuple[float, ...]:
        """x and y of both ends, and the radius."""
        return (*self.start.tolist(), *self.end.tolist(), self.radius)


@functools.lru_cache(32)
def sides(size: tuple[float, float] | None) -> tuple[Wall, ...]:
    """The floor, right side, ceiling and left side of a box."""
    if size is None:
        return ()
    width, height = size
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    return tuple(Wall(corners[i], corners[(i + 1) % 4]) for i in range(4))
