"""Lesson 02."""

import math

import sympy as sp

from ..exercise import Exercise
from ..functions import Vector
from .cases import ANY, POSITIVE, Spread

r_a, r_b = sp.symbols("r_a r_b", positive=True)
_BACKWARDS = "The normal is the wrong way round: it points from b to a."
_SWAPPED = "The atan2 arguments are swapped: y comes first."


def normal_angle(ax: float, ay: float, bx: float, by: float) -> float:
    return math.atan2(ay - by, ax - bx)


def push_apart(dx: float, dy: float, r_a: float, r_b: float) -> Vector:
    distance = math.hypot(dx, dy)
    depth = max(r_a + r_b - distance, 0)
    if distance == 0:
        return depth, 0
    return depth * dx / distance, depth * dy / distance


def _scaled(vector: Vector, factor: float) -> Vector:
    return factor * vector[0], factor * vector[1]


EXERCISES = [
    Exercise(
        "2.1",
        answer=270,
        hints=[
            "The normal points from b to a.",
            "Angles turn anticlockwise from the x axis, and y points up.",
        ],
        mistakes={
            _BACKWARDS: 90,
            _SWAPPED: 180,
            "The right direction, but add 360 to bring it into range.": -90,
            "That is in radians. Give degrees.": math.radians(270),
        },
        why="The normal points from b to a, which is straight down: three quarters of a turn anticlockwise from +x.",
    ),
    Exercise(
        "2.2",
        answer=r_b - r_a,
        cases=Spread(lambda r_a, r_b: r_a < r_b, 40, r_a=POSITIVE, r_b=POSITIVE),
        hints=["Along the normal, the centre of a is at $d$.", "Try `sp.solve(middle - d, d)`."],
        mistakes={
            "That is where they first touch.": r_a + r_b,
            "The sign is wrong: b is the bigger circle here.": r_a - r_b,
        },
        why="The centre of a is at $d$, so solve $(d - r_a + r_b)/2 = d$. That is where a just fits inside b.",
    ),
    Exercise(
        "2.3",
        answer=normal_angle,
        cases=Spread(lambda ax, ay, bx, by: (ax, ay) != (bx, by), ax=ANY, ay=ANY, bx=ANY, by=ANY),
        hints=["The offset from b to a is a minus b.", "`math.atan2` takes y, then x."],
        mistakes={
            "Straight above or below, ax - bx is 0 and you cannot divide by it. Use atan2.": (
                lambda ax, ay, bx, by: normal_angle(ax, ay, bx, by) if ax != bx else math.nan
            ),
            _SWAPPED: lambda ax, ay, bx, by: normal_angle(ay, ax, by, bx),
            "That is in degrees. Give radians.": lambda *centres: math.degrees(normal_angle(*centres)),
            "Plain atan cannot tell left from right. Use atan2.": (
                lambda ax, ay, bx, by: math.atan((ay - by) / (ax - bx))
            ),
            _BACKWARDS: lambda ax, ay, bx, by: normal_angle(bx, by, ax, ay),
        },
        why="The offset from b to a is a minus b, and `atan2` takes its y first.",
    ),
    Exercise(
        "2.4",
        answer=push_apart,
        cases=Spread(dx=ANY, dy=ANY, r_a=POSITIVE, r_b=POSITIVE),
        hints=[
            "You need the depth and the normal.",
            "The normal is the offset over the distance. Guard against 0.",
        ],
        mistakes={
            "The zero vector: with the same centre, move by the whole depth along (1, 0).": (
                lambda dx, dy, r_a, r_b: push_apart(dx, dy, r_a, r_b) if dx or dy else math.nan
            ),
            "These circles are apart, so nothing should move.": (
                lambda dx, dy, r_a, r_b: (
                    push_apart(dx, dy, r_a, r_b) if math.hypot(dx, dy) <= r_a + r_b else math.nan
                )
            ),
            "The normal is the wrong way round: that pushes a further into b.": (
                lambda dx, dy, r_a, r_b: push_apart(-dx, -dy, r_a, r_b) if dx or dy else math.nan
            ),
            "The offset is not the normal: divide it by the distance first.": (
                lambda dx, dy, r_a, r_b: _scaled(push_apart(dx, dy, r_a, r_b), math.hypot(dx, dy) or math.nan)
            ),
        },
        why="Move by the depth, along the normal. Circles that are apart have no depth.",
    ),
]
EXERCISES[2]._marker.same_as = {math.pi: -math.pi}  # straight left is both
