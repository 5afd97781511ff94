"""Lesson 05."""

import math

import sympy as sp

from ..exercise import Exercise
from ..functions import Vector
from .cases import ANY, FROM_ZERO, POSITIVE, Spread

m, g, rho, C_d, A = sp.symbols("m g rho C_d A", positive=True)
_NO_MASS = "The mass is missing: divide the force by it."


def drag(vx: float, vy: float, k: float, wind: float) -> Vector:
    ux = vx - wind
    airspeed = math.hypot(ux, vy)
    return -k * airspeed * ux, -k * airspeed * vy


def drag_step(vx: float, vy: float, c: float, mass: float, dt: float) -> Vector:
    speed = math.hypot(vx, vy)
    loss = c * speed / mass * dt
    return vx - loss * vx, vy - loss * vy


def _slows_a_moving_ball(vx: float, vy: float, c: float, mass: float, dt: float) -> bool:
    """The question mentions neither a still ball nor a step so long that it reverses one."""
    return bool(vx or vy) and c * math.hypot(vx, vy) / mass * dt < 1


EXERCISES = [
    Exercise(
        "5.1",
        answer=20 * math.sqrt(4),
        hints=["At terminal speed, drag equals weight.", "Which speed gives four times the drag?"],
        mistakes={
            "Drag goes as the square of the speed, so a square root comes in.": 20 * 4,
            "Mass matters once there is air: the weight grows and the drag does not.": 20,
        },
        why="Drag must now balance four times the weight. It goes as $v^2$, so that takes twice the speed.",
    ),
    Exercise(
        "5.2",
        answer=sp.sqrt(2 * m * g / (rho * C_d * A), evaluate=False),
        hints=["The lesson's `terminal` is in terms of $k$.", "Put in $k = \\rho C_d A / (2m)$."],
        mistakes={
            _NO_MASS: sp.sqrt(2 * g / (rho * C_d * A)),
            "The half in the drag force is missing.": sp.sqrt(m * g / (rho * C_d * A)),
            "That is the speed squared.": 2 * m * g / (rho * C_d * A),
        },
        why="Set $\\tfrac12 \\rho C_d A v^2 = mg$, and solve for $v$.",
    ),
    Exercise(
        "5.3",
        answer=drag,
        cases=Spread(vx=ANY, vy=ANY, k=FROM_ZERO, wind=ANY),
        hints=[
            "First take the wind from the velocity.",
            "Multiply each part by $-k$ and by the whole airspeed.",
        ],
        mistakes={
            "The zero vector: moving with the wind there is no drag, so do not divide by the airspeed.": (
                lambda vx, vy, k, wind: drag(vx, vy, k, wind) if (vx, vy) != (wind, 0) else math.nan
            ),
            "The wind is missing: drag depends on the velocity through the air, vx - wind.": (
                lambda vx, vy, k, wind: drag(vx, vy, k, 0)
            ),
            "The wind goes the wrong way: subtract it from vx.": lambda vx, vy, k, wind: drag(
                vx, vy, k, -wind
            ),
            "Each part needs the whole airspeed, not just its own.": (
                lambda vx, vy, k, wind: (drag(vx, 0, k, wind)[0], drag(0, vy, k, 0)[1])
            ),
            "That drag speeds the ball up. It must oppose the motion.": lambda vx, vy, k, wind: drag(
                vx, vy, -k, wind
            ),
        },
        why="Drag has size $k|u|^2$ and direction $-u/|u|$, where $u$ is the velocity through the air.",
    ),
    Exercise(
        "5.4",
        answer=drag_step,
        cases=Spread(
            _slows_a_moving_ball, vx=ANY, vy=ANY, c=(0, 5), mass=POSITIVE, dt=[1, 0.5, 0.1, 0.02, 0.001, 2]
        ),
        hints=[
            "Check the units: you may take only a velocity from a velocity.",
            "Divide by the speed and the mass; multiply by `dt`.",
        ],
        mistakes={
            "The time step is missing: multiply the acceleration by dt.": (
                lambda vx, vy, c, mass, dt: drag_step(vx, vy, c, mass, 1)
            ),
            _NO_MASS: lambda vx, vy, c, mass, dt: drag_step(vx, vy, c, 1, dt),
            "The velocity is in there once too often.": (
                lambda vx, vy, c, mass, dt: drag_step(vx, vy, c * math.hypot(vx, vy), mass, dt)
            ),
            "That is still the lesson's faulty update, with all three bugs.": (
                lambda vx, vy, c, mass, dt: drag_step(vx, vy, c * math.hypot(vx, vy), 1, 1)
            ),
        },
        why="The change is force over mass, times `dt`, along $-v/|v|$. One factor of the speed cancels.",
    ),
]
