"""Lesson 10."""

import sympy as sp

from ..exercise import Exercise
from .cases import ANY, POSITIVE, Spread

T_1, T_2 = sp.symbols("T_1 T_2", positive=True)


def restitution_from(u_a: float, u_b: float, v_a: float, v_b: float) -> float:
    return (v_b - v_a) / (u_a - u_b)


def energy_from(mass: float, dx: float, dy: float, dt: float) -> float:
    return mass * (dx**2 + dy**2) / (2 * dt**2)


def _can_happen(u_a: float, u_b: float, v_a: float, v_b: float) -> bool:
    """They push each other, do not pass through each other, and part no more quickly than they met."""
    return v_a < u_a and v_b > u_b and u_a > u_b and 0 <= restitution_from(u_a, u_b, v_a, v_b) <= 1


EXERCISES = [
    Exercise(
        "10.1",
        answer=7 * (0.4 - 0.1) / 5,
        hints=["How much momentum did the first coin lose?", "The second gains it all. Divide by its mass."],
        mistakes={
            "It is momentum that is passed on, and the masses differ.": 0.4 - 0.1,
            "The first coin keeps some of its momentum.": 7 * 0.4 / 5,
            "The masses are swapped.": 5 * (0.4 - 0.1) / 7,
        },
        why="The first coin loses 7 × 0.3 = 2.1 g·m/s of momentum, and the second gains as much.",
    ),
    Exercise(
        "10.2",
        answer=T_2 / T_1,
        cases=Spread(lambda T_1, T_2: T_2 <= T_1, 40, T_1=POSITIVE, T_2=POSITIVE),
        hints=[
            "A ball that leaves the floor at speed $v$ is back after $2v/g$.",
            "Each flight starts $e$ times as fast as the one before.",
        ],
        mistakes={
            "Heights need a square root, but times do not.": sp.sqrt(T_2 / T_1),
            "The ratio is upside down.": T_1 / T_2,
        },
        why="A flight's time is in proportion to its first speed, so it too shrinks by $e$ at each bounce.",
    ),
    Exercise(
        "10.3",
        answer=restitution_from,
        cases=Spread(_can_happen, u_a=ANY, u_b=ANY, v_a=ANY, v_b=ANY),
        hints=[
            "They close at `u_a - u_b`.",
            "How quickly does the gap grow afterwards? Divide the one by the other.",
        ],
        mistakes={
            "The sign is wrong: afterwards b is the quicker.": lambda *speeds: -restitution_from(*speeds),
            "b may be moving before they meet.": lambda u_a, u_b, v_a, v_b: (v_b - v_a) / u_a,
        },
        why="Restitution is the speed of parting over the speed of closing.",
    ),
    Exercise(
        "10.4",
        answer=energy_from,
        cases=Spread(mass=POSITIVE, dx=ANY, dy=ANY, dt=(0.001, 5)),
        hints=["The velocity is `(dx / dt, dy / dt)`.", "Kinetic energy is $\\tfrac12 m (v_x^2 + v_y^2)$."],
        mistakes={
            "The half is missing.": lambda *marks: 2 * energy_from(*marks),
            "Square the speed, and so dt too.": lambda *marks: energy_from(*marks) * marks[3],
        },
        why="The speed squared is the distance squared over `dt` squared.",
    ),
]
