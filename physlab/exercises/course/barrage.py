"""Lesson 06."""

import sympy as sp

from ..exercise import Exercise
from .cases import FROM_ZERO, POSITIVE, Spread

v_0, k, t = sp.symbols("v_0 k t", positive=True)


def slowed(speed: float, k: float, dt: float) -> float:
    return speed / (1 + k * speed * dt)


def look_up(speed: float, low_speed: float, high_speed: float, low_range: float, high_range: float) -> float:
    share = (speed - low_speed) / (high_speed - low_speed)
    return (1 - share) * low_range + share * high_range


def _is_between(
    speed: float, low_speed: float, high_speed: float, low_range: float, high_range: float
) -> bool:
    """The quicker shot goes further, and only one with no speed goes nowhere."""
    return low_speed < speed < high_speed and low_range < high_range and (low_speed == 0) == (low_range == 0)


EXERCISES = [
    Exercise(
        "6.1",
        answer=500 * 3,
        tolerance=1e-6,  # a pool with one slot too few runs out
        hints=["A slot is freed when its shot lands.", "How many are in the air at one moment?"],
        mistakes={"That counts every shot ever fired. Slots are reused.": 500 * 60},
        why="Only the shots of the last 3 s are in the air. Every other slot has been freed.",
    ),
    Exercise(
        "6.2",
        answer=sp.log(1 + k * v_0 * t) / k,
        hints=[
            "Distance is the integral of speed.",
            "Use `sp.integrate(..., (t, 0, t))`, so that it starts from 0.",
        ],
        mistakes={"That uses the final speed for the whole trip.": v_0 * t / (1 + k * v_0 * t)},
        why="Add up the speed over time. The logarithm never stops growing, so drag alone never halts a shot.",
    ),
    Exercise(
        "6.3",
        answer=slowed,
        cases=Spread(speed=POSITIVE, k=FROM_ZERO, dt=FROM_ZERO),  # the question mentions no still ball
        hints=["Do not subtract. Divide.", "The formula in 6.2, with `dt` as the time."],
        mistakes={
            "That is Euler's step, which a long dt can reverse.": lambda speed, k, dt: (
                speed * (1 - k * speed * dt)
            ),
            "The time step is missing: multiply by dt.": lambda speed, k, dt: slowed(speed, k, 1),
        },
        why="The slowness $1/v$ grows by exactly $k\\,dt$.",
    ),
    Exercise(
        "6.4",
        answer=look_up,
        cases=Spread(
            _is_between,
            speed=FROM_ZERO,
            low_speed=FROM_ZERO,
            high_speed=FROM_ZERO,
            low_range=FROM_ZERO,
            high_range=FROM_ZERO,
        ),
        hints=[
            "What share of the way from `low_speed` to `high_speed` is it?",
            "At a share of 0 you must get `low_range`.",
        ],
        mistakes={
            "The weights are swapped: the nearer entry should count for more.": (
                lambda speed, low, high, low_range, high_range: look_up(
                    speed, low, high, high_range, low_range
                )
            ),
            "That is the plain average, wherever the speed lies.": lambda *table: (table[3] + table[4]) / 2,
        },
        why="Find how far along the gap the speed is, from 0 to 1. Go that far from one range to the other.",
    ),
]
