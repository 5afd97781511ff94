"""Lesson 08."""

import math

import sympy as sp

from ..exercise import Exercise
from ..functions import Vector
from .cases import ANY, FROM_ZERO, Spread

m, rho, C_L, A = sp.symbols("m rho C_L A", positive=True)


def lift(vx: float, vy: float, factor: float) -> Vector:
    speed = math.hypot(vx, vy)
    return -factor * speed * vy, factor * speed * vx


def rocket(t: float, thrust: float, burn_time: float) -> Vector:
    if t < burn_time:
        return 0, thrust - 9.81
    return 0, -9.81


EXERCISES = [
    Exercise(
        "8.1",
        answer=0.02 * 2 * math.pi * 3000 / 60 / 25,
        hints=["How far does a point on the rim go in one turn?", "3,000 rpm is 50 turns a second."],
        mistakes={
            "That uses the diameter as the radius.": 0.04 * 2 * math.pi * 50 / 25,
            "Those are turns a minute. Divide by 60.": 0.02 * 2 * math.pi * 3000 / 25,
            "One turn takes the rim 2π radii.": 0.02 * 50 / 25,
        },
        why="The rim goes $\\pi \\times 0.04$ m, 50 times a second, which is 6.283 m/s. Divide that by 25 m/s.",
    ),
    Exercise(
        "8.2",
        answer=2 * m / (rho * C_L * A),
        hints=[
            "On a circle of radius $R$, the acceleration is $v^2/R$.",
            "Set that equal to the lift over the mass, and solve for $R$.",
        ],
        mistakes={
            "That is 1/R, the lift factor.": rho * C_L * A / (2 * m),
            "The half in the lift force is missing.": m / (rho * C_L * A),
        },
        why="$v^2/R = \\rho C_L A v^2/(2m)$, and the speed cancels: every shot bends round the same circle.",
    ),
    Exercise(
        "8.3",
        answer=lift,
        cases=Spread(vx=ANY, vy=ANY, factor=(-5, 5)),
        hints=[
            "A quarter turn anticlockwise takes `(x, y)` to `(-y, x)`.",
            "Multiply that by the factor and the speed.",
        ],
        mistakes={
            "The zero vector: a still ball has no lift, so do not divide by its speed.": (
                lambda vx, vy, factor: lift(vx, vy, factor) if vx or vy else math.nan
            ),
            "That turns the other way. For a ball moving right, a positive factor lifts it.": (
                lambda vx, vy, factor: lift(vx, vy, -factor)
            ),
            "The speed is missing: the size goes as its square.": lambda vx, vy, factor: (
                -factor * vy,
                factor * vx,
            ),
        },
        why="$(-v_y, v_x)$ points the right way and is as long as the speed. One more speed gives the square.",
    ),
    Exercise(
        "8.4",
        answer=rocket,
        cases=Spread(
            lambda t, burn_time, **_: t != burn_time, t=FROM_ZERO, thrust=FROM_ZERO, burn_time=FROM_ZERO
        ),
        hints=["Use `if` to ask whether the motor is still burning.", "Gravity acts all the time."],
        mistakes={
            "Gravity pulls while the motor burns, too.": lambda t, thrust, end: (
                0,
                thrust if t < end else -9.81,
            ),
            "The motor must stop at burn_time.": lambda t, thrust, end: (0, thrust - 9.81),
            "Take g as 9.81, not 9.8.": lambda t, thrust, end: (0, thrust - 9.8 if t < end else -9.8),
        },
        why="A law gives the whole acceleration, so gravity is in both of its cases.",
    ),
]
