"""Lesson 01."""

import math

import sympy as sp

from ..exercise import Exercise
from ..functions import Vector
from .cases import ANGLES_DEG, ANY, FROM_ZERO, Spread

alpha, beta = sp.symbols("alpha beta")


def shoot(angle_deg: float, speed: float) -> Vector:
    angle = math.radians(angle_deg)
    return speed * math.cos(angle), speed * math.sin(angle)


def aim(dx: float, dy: float, speed: float) -> Vector:
    length = math.sqrt(dx**2 + dy**2)
    if length == 0:
        return 0, 0
    return speed * dx / length, speed * dy / length


EXERCISES = [
    Exercise(
        "1.1",
        answer=10 * math.sqrt(2),
        hints=[
            "With $k = 0$ the guessed length is just the longer side.",
            "Try the offset (1, 1). What is it scaled to?",
        ],
        mistakes={"Upside down: a guess that is too short makes a shot that is too fast.": 10 / math.sqrt(2)},
        why="The offset (1, 1) is guessed to be 1 long, so it is scaled to (10, 10), which is $10\\sqrt2 = 14.1$ long.",
    ),
    Exercise(
        "1.2",
        answer=sp.atan(beta / alpha),
        hints=[
            "The guess is how much of the arrow $(\\alpha, \\beta)$ lies along the direction $\\theta$. "
            "With calculus, set its slope to zero instead.",
            "That is greatest when $\\theta$ is the arrow's own direction. Use `sp.atan`.",
        ],
        mistakes={
            "The ratio is upside down: with alpha = 1 it must give the lesson's atan(k).": sp.atan(
                alpha / beta
            ),
            "That is tan(theta). Take its sp.atan.": beta / alpha,
            "That is in degrees. Give radians.": sp.deg(sp.atan(beta / alpha)),
        },
        why="Most of an arrow lies along its own direction. By calculus, the slope is "
        "$-\\alpha\\sin\\theta + \\beta\\cos\\theta$. "
        "It is zero where $\\tan\\theta = \\beta/\\alpha$.",
    ),
    Exercise(
        "1.3",
        answer=shoot,
        cases=Spread(angle_deg=ANGLES_DEG, speed=FROM_ZERO),
        hints=[
            "At 0° all of the speed is along x. Is that sine or cosine?",
            "`math.cos` wants `math.radians(angle_deg)`.",
        ],
        mistakes={
            "Degrees for radians: math.cos and math.sin need math.radians(angle_deg).": (
                lambda angle, speed: shoot(math.degrees(angle), speed)
            ),
            "Sine and cosine are swapped: that measures the angle from the y axis.": (
                lambda angle, speed: shoot(90 - angle, speed)
            ),
        },
        why="Cosine gives the part along x, and sine the part along y. Both need radians.",
    ),
    Exercise(
        "1.4",
        answer=aim,
        cases=Spread(dx=ANY, dy=ANY, speed=FROM_ZERO),
        hints=[
            "Find the length by Pythagoras.",
            "Divide each part by it and multiply by the speed. What if it is 0?",
        ],
        mistakes={
            "The zero vector: with dx = dy = 0 there is no direction, so return (0, 0) before you divide.": (
                lambda dx, dy, speed: (speed * dx / math.hypot(dx, dy), speed * dy / math.hypot(dx, dy))
            ),
            "The square root is missing: you divide by the length squared.": (
                lambda dx, dy, speed: aim(dx, dy, speed / math.hypot(dx, dy))
            ),
            "The direction is right, but the speed is missing.": lambda dx, dy, speed: aim(dx, dy, 1),
            "The shot goes backwards, away from the target.": lambda dx, dy, speed: aim(dx, dy, -speed),
            "x and y are swapped. If you used atan2, it takes dy first.": (
                lambda dx, dy, speed: aim(dy, dx, speed) if dx or dy else math.nan
            ),
        },
        why="Dividing by the length leaves an arrow 1 long, and multiplying by the speed stretches it.",
    ),
]
