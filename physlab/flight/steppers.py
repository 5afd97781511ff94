"""One frame of flight, as games compute it. Each stepper returns the new (position, velocity)."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import length
from . import bodies
from .bodies import EARTH, Body, Environment, drag_factor
from .laws import Law, checked_law

State = tuple[Floats, Floats]
MOST_LAW_POINTS = 100_000


def gravity_and_drag(body: Body | None, environment: Environment) -> Law:
    k = drag_factor(body, environment)
    return lambda t, position, velocity: bodies.acceleration(velocity, k, environment)


def _checked(step: Callable[..., State]) -> Callable[..., State]:
    """Check a stepper's input and output, so that its own source is only the method."""

    @functools.wraps(step)
    def checked_step(
        position: ArrayLike,
        velocity: ArrayLike,
        dt: float,
        body: Body | None = None,
        environment: Environment = EARTH,
        **law: Any,
    ) -> State:
        position, velocity = check.points("position", position), check.points("velocity", velocity)
        dt = check.number("dt", dt, low=0)
        drag_factor(body, environment)  # checks both, also for a stepper that has no use for k
        if position.shape != velocity.shape:
            check.batch_shape(position=position.shape[:-1], velocity=velocity.shape[:-1])
            position, velocity = np.broadcast_arrays(position, velocity)
        if "t" in law:
            law["t"] = check.number("t", law["t"])
        if law.get("acceleration") is not None:
            check.batch_shape(MOST_LAW_POINTS, position=position.shape[:-1])
            law["acceleration"] = _point_by_point(checked_law(law["acceleration"], body, environment))
        with np.errstate(all="ignore"):
            state = step(position, velocity, dt, body, environment, **law)
        if not np.isfinite(state).all():
            raise ValueError(f"dt = {dt} is too long for so strong a force: the step overflows")
        return state

    return checked_step


def _point_by_point(law: Law) -> Law:
    def batch_law(t: float, positions: Floats, velocities: Floats) -> Floats:
        pairs = zip(positions.reshape(-1, 2), velocities.reshape(-1, 2), strict=True)
        return np.reshape([law(t, *pair) for pair in pairs], positions.shape)

    return batch_law


@_checked
def step_euler(
    position: Floats,
    velocity: Floats,
    dt: float,
    body: Body | None = None,
    environment: Environment = EARTH,
    *,
    acceleration: Law | None = None,
    t: float = 0,
) -> State:
    """Explicit Euler: move with the old velocity. First order."""
    law = acceleration or gravity_and_drag(body, environment)
    a = law(t, position, velocity)
    return position + velocity * dt, velocity + a * dt


@_checked
def step_semi_implicit(
    position: Floats,
    velocity: Floats,
    dt: float,
    body: Body | None = None,
    environment: Environment = EARTH,
    *,
    acceleration: Law | None = None,
    t: float = 0,
) -> State:
    """Semi-implicit Euler: move with the new velocity. First order."""
    law = acceleration or gravity_and_drag(body, environment)
    a = law(t, position, velocity)
    velocity = velocity + a * dt
    return position + velocity * dt, velocity


@_checked
def step_rk4(
    position: Floats,
    velocity: Floats,
    dt: float,
    body: Body | None = None,
    environment: Environment = EARTH,
    *,
    acceleration: Law | None = None,
    t: float = 0,
) -> State:
    """Runge-Kutta: average four looks across the frame. Fourth order."""
    law = acceleration or gravity_and_drag(body, environment)
    v1 = velocity
    a1 = law(t, position, v1)
    v2 = velocity + a1 * dt / 2
    a2 = law(t + dt / 2, position + v1 * dt / 2, v2)
    v3 = velocity + a2 * dt / 2
    a3 = law(t + dt / 2, position + v2 * dt / 2, v3)
    v4 = velocity + a3 * dt
    a4 = law(t + dt, position + v3 * dt, v4)
    mean_velocity = (v1 + 2 * v2 + 2 * v3 + v4) / 6
    mean_acceleration = (a1 + 2 * a2 + 2 * a3 + a4) / 6
    return position + mean_velocity * dt, velocity + mean_acceleration * dt


@_checked
def step_article_faulty(
    position: Floats, velocity: Floats, dt: float, body: Body | None = None, environment: Environment = EARTH
) -> State:
    """The trajectory article's update. Wrong on purpose: never use it in a game."""
    velocity = velocity + (0, -environment.gravity * dt)
    if body is not None:
        rho, speed = environment.air_density, length(velocity)
        drag = 0.5 * rho * speed**2 * body.drag_coefficient * body.area
        velocity = velocity - drag * velocity
    return position + velocity * dt, velocity
