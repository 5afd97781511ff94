"""Lesson 04."""

import math

import sympy as sp

from ..exercise import Exercise
from ..functions import Vector
from .cases import ANGLES_DEG, FROM_ZERO, POSITIVE, Spread

v, theta, g, h = sp.symbols("v theta g h", positive=True)


def where(speed: float, angle_deg: float, t: float) -> Vector:
    angle = math.radians(angle_deg)
    return speed * math.cos(angle) * t, speed * math.sin(angle) * t - 9.81 * t**2 / 2


def landing_time(vy: float, height: float, g: float) -> float:
    return (vy + math.sqrt(vy**2 + 2 * g * height)) / g


def _with_gravity(g: float, speed: float, angle_deg: float, t: float) -> Vector:
    x, y = where(speed, angle_deg, t)
    return x, y + (9.81 - g) * t**2 / 2


def _stays_up_a_while(vy: float, height: float, g: float) -> bool:
    """A hard throw downwards takes a small difference of large terms, which would magnify a rounded √2."""
    return vy > -math.sqrt(g * height) / 2


EXERCISES = [
    Exercise(
        "4.1",
        answer=10 * 3**2,
        hints=["How does the time in the air change?", "And how does the sideways speed change?"],
        mistakes={
            "That is the usual slip: the speed comes into the range twice.": 10 * 3,
            "In Python a power is written 3**2. The sign ^ means something else.": 10 * 3 ^ 2,
        },
        why="It stays up three times as long, and moves sideways three times as fast.",
    ),
    Exercise(
        "4.2",
        answer=sp.sqrt(v**2 + 2 * g * h),
        cases=Spread(count=40, v=POSITIVE, theta=(0.01, 1.5), g=(0.1, 30), h=POSITIVE),
        hints=[
            "$v_x$ never changes. For $v_y$, put the flight time from a cliff into $v\\sin\\theta - gt$.",
            "Square the two parts, add them, and take the root with `sp.sqrt`.",
        ],
        mistakes={
            "Keep g as a letter, so that the formula holds on any planet.": sp.sqrt(v**2 + 2 * 9.81 * h),
            "That is the speed squared.": v**2 + 2 * g * h,
            "That is only the downward part. Add the sideways part.": sp.sqrt(
                (v * sp.sin(theta)) ** 2 + 2 * g * h
            ),
            "Falling adds speed: check the sign.": sp.sqrt(v**2 - 2 * g * h),
        },
        why="At landing $v_y^2 = v^2\\sin^2\\theta + 2gh$. Adding $v_x^2 = v^2\\cos^2\\theta$ removes the angle.",
    ),
    Exercise(
        "4.3",
        answer=where,
        # The question does not say whether there is a ground, so the ball stays above it.
        cases=Spread(
            lambda **throw: where(**throw)[1] >= 0,
            also=[(50, 90, 10), (100, 90, 20)],  # nearly down again, where a wrong g shows most
            speed=(0.1, 1000),
            angle_deg=ANGLES_DEG,
            t=(0, 30),
        ),
        hints=[
            "Split the speed into its two parts first.",
            "Only y feels gravity. Mind the radians and the half.",
        ],
        mistakes={
            "Degrees for radians: math.cos and math.sin need math.radians(angle_deg).": (
                lambda speed, angle, t: where(speed, math.degrees(angle), t)
            ),
            "The half is missing: the fall is g t² / 2.": lambda *throw: _with_gravity(2 * 9.81, *throw),
            "Gravity pulls the wrong way: y points up.": lambda *throw: _with_gravity(-9.81, *throw),
            "Take g as 9.81, not 9.8.": lambda *throw: _with_gravity(9.8, *throw),
            "Half of 9.81 is 4.905. Keep all of its digits.": lambda *throw: _with_gravity(2 * 4.91, *throw),
        },
        why="Each part moves at its launch velocity, and y also falls by $gt^2/2$.",
    ),
    Exercise(
        "4.4",
        answer=landing_time,
        cases=Spread(_stays_up_a_while, vy=(-100, 100), height=FROM_ZERO, g=(0.1, 30)),
        hints=[
            "Set $y(t) = 0$, and use the quadratic formula.",
            "One root is before the launch. Take the other.",
        ],
        mistakes={
            "That is the earlier root, from before the launch.": lambda vy, height, g: (
                -landing_time(-vy, height, g)
            ),
            "Use the argument g, and not 9.81.": lambda vy, height, g: landing_time(vy, height, 9.81),
            "That holds only from the ground. Use the height too.": lambda vy, height, g: 2 * vy / g,
        },
        why="Solve $h + v_y t - g t^2/2 = 0$, and take the later root.",
    ),
]
