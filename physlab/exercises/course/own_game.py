"""Lesson 09."""

import math

import sympy as sp

from ..exercise import Exercise
from ..functions import Vector
from .cases import ANY, SHARE, Spread

mu = sp.symbols("mu")
_NORMAL_PARTS = [0, 1, -1, 0.6, -0.6, 0.8, -0.8, 0.28, -0.96]


def reflect(vx: float, vy: float, nx: float, ny: float, e: float) -> Vector:
    closing = max(-(vx * nx + vy * ny), 0)
    return vx + (1 + e) * closing * nx, vy + (1 + e) * closing * ny


def nearest(x: float, y: float, dx: float, dy: float) -> Vector:
    if dx == 0 and dy == 0:
        return 0, 0
    share = min(max((x * dx + y * dy) / (dx**2 + dy**2), 0), 1)
    return share * dx, share * dy


def _is_unit(nx: float, ny: float, **_: float) -> bool:
    return math.isclose(math.hypot(nx, ny), 1)


EXERCISES = [
    Exercise(
        "9.1",
        answer=8 * 0.5**2,
        hints=[
            "The restitution scales the speed, not the height.",
            "How did the height go with speed in lesson 04?",
        ],
        mistakes={"The speed halves, but height goes as the square of the speed.": 8 * 0.5},
        why="It leaves at half the speed, and the height that a speed can reach goes as its square.",
    ),
    Exercise(
        "9.2",
        answer=sp.atan(mu),
        hints=[
            "Set the lesson's acceleration down the ramp to zero.",
            "Divide by $g\\cos\\theta$, then use `sp.atan`.",
        ],
        mistakes={"That is tan(theta). Take its sp.atan.": mu, "The ratio is upside down.": sp.atan(1 / mu)},
        why="It just stays when $g\\sin\\theta = \\mu g\\cos\\theta$, that is when $\\tan\\theta = \\mu$.",
    ),
    Exercise(
        "9.3",
        answer=reflect,
        cases=Spread(_is_unit, vx=ANY, vy=ANY, nx=_NORMAL_PARTS, ny=_NORMAL_PARTS, e=SHARE),
        hints=[
            "The closing speed is minus the dot product.",
            "Add $(1 + e)$ times that along the normal, if it is positive.",
        ],
        mistakes={
            "This ball is already leaving the wall. Bounce it and it sticks.": (
                lambda vx, vy, nx, ny, e: reflect(vx, vy, nx, ny, e) if vx * nx + vy * ny <= 0 else math.nan
            ),
            "The wall must stop the ball and then send it back: it has 1 + e.": (
                lambda vx, vy, nx, ny, e: reflect(vx, vy, nx, ny, e - 1)
            ),
        },
        why="The wall adds $(1 + e)$ times the closing speed, along its normal.",
    ),
    Exercise(
        "9.4",
        answer=nearest,
        cases=Spread(x=ANY, y=ANY, dx=ANY, dy=ANY),
        hints=[
            "Use the lesson's formula for the share.",
            "Keep it from 0 to 1 with `min` and `max`. A peg has no length to divide by.",
        ],
        mistakes={
            "A peg has no length, so return (0, 0) before you divide.": (
                lambda x, y, dx, dy: nearest(x, y, dx, dy) if dx or dy else math.nan
            ),
            "The wall has ends: keep the share between 0 and 1.": (
                lambda x, y, dx, dy: (
                    nearest(x, y, dx, dy) if 0 <= (x * dx + y * dy) / (dx**2 + dy**2) <= 1 else math.nan
                )
            ),
        },
        why="Find the share of the way along, keep it between 0 and 1, and go that far.",
    ),
]
