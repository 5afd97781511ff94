"""Lesson 07."""

import sympy as sp

from ..exercise import Exercise
from ..functions import Vector
from .cases import ANY, Spread

k, m, rho, d = sp.symbols("k m rho d", positive=True)


def gravity_from(y1: float, y2: float, y3: float, dt: float) -> float:
    return -(y1 - 2 * y2 + y3) / dt**2


def in_metres(column: float, row: float, rows: float, rule: float) -> Vector:
    return column / rule, (rows - row) / rule


def _is_falling(y1: float, y2: float, y3: float, **_: float) -> bool:
    """Marks on a straight line do not count, though rounding may bend it."""
    return y2 - (y1 + y3) / 2 > 1e-9


EXERCISES = [
    Exercise(
        "7.1",
        answer=9.81 / 2**2,
        hints=["Does the throw seem to take more time, or less?", "The unit of $g$ has seconds *squared*."],
        mistakes={
            "Time comes into an acceleration twice.": 9.81 / 2,
            "The throw seems slower, so gravity seems weaker.": 9.81 * 2**2,
        },
        why="Every time seems twice as long. An acceleration has seconds squared below the line, "
        "so it seems a quarter.",
    ),
    Exercise(
        "7.2",
        answer=8 * m * k / (rho * sp.pi * d**2),
        hints=["Lesson 05 has $k = \\rho C_d A / (2m)$.", "The area is that of a circle of *diameter* $d$."],
        mistakes={
            "You used the diameter as the radius.": 2 * m * k / (rho * sp.pi * d**2),
            "The mass is missing.": 8 * k / (rho * sp.pi * d**2),
        },
        why="Put $A = \\pi d^2/4$ into $k = \\rho C_d A / (2m)$, and solve for $C_d$.",
    ),
    Exercise(
        "7.3",
        answer=gravity_from,
        cases=Spread(_is_falling, y1=ANY, y2=ANY, y3=ANY, dt=(0.001, 5)),
        hints=[
            "Find the velocity between each pair of neighbours.",
            "Then find how much velocity is lost in each second.",
        ],
        mistakes={
            "A dt is missing: divide by it twice.": lambda *marks: gravity_from(*marks) * marks[3],
            "That is the acceleration. g is its size.": lambda *marks: -gravity_from(*marks),
        },
        why="The two velocities are differences over `dt`. Their difference over `dt` is the acceleration, $-g$.",
    ),
    Exercise(
        "7.4",
        answer=in_metres,
        cases=Spread(
            lambda row, rows, **_: row <= rows,
            column=(0, 4000),
            row=(0, 4000),
            rows=(1, 4000),
            rule=(1, 4000),
        ),
        hints=["Rows count downwards, and y points up.", "Divide pixels by pixels per metre."],
        mistakes={
            "Screen y points down: take the row from the picture's height.": (
                lambda column, row, rows, rule: (column / rule, row / rule)
            ),
            "The scale is upside down.": lambda column, row, rows, rule: in_metres(
                column, row, rows, 1 / rule
            ),
        },
        why="Count y up from the bottom of the picture, then divide both by the pixels in a metre.",
    ),
]
