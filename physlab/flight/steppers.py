"""One frame of flight, as games compute it. Each stepper returns the new (position, velocity)."""

import functools
from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import length
from .bodies import EARTH, Body, Environment, acceleration, drag_factor

State = tuple[Floats, Floats]


class Stepper(Protocol):
    """What a caller sees of a stepper."""

    def __call__(
        self,
        position: ArrayLike,
        velocity: ArrayLike,
        dt: float,
        body: Body | None = None,
        environment: Environment = EARTH,
    ) -> State: ...


def _checked(step: Callable[[Floats, Floats, float, Body | None, Environment], State]) -> Stepper:
    """Check a stepper's input and output, so that its own source is only the method."""

    @functools.wraps(step)
    def checked_step(
        position: ArrayLike,
        velocity: ArrayLike,
        dt: float,
        body: Body | None = None,
        environment: Environment = EARTH,
    ) -> State:
        position, velocity = check.points("position", position), check.points("velocity", velocity)
        dt = check.number("dt", dt, low=0)
        drag_factor(body, environment)  # checks both, also for a stepper that has no use for k
        if position.shape != velocity.shape:
            check.batch_shape(position=position.shape[:-1], velocity=velocity.shape[:-1])
            position, velocity = np.broadcast_arrays(position, velocity)
        try:
            with np.errstate(over="raise", invalid="raise"):
                return step(position, velocity, dt, body, environment)
        except FloatingPointError:
            raise ValueError(f"dt = {dt} is too long for this much drag: the step overflows") from None

    return checked_step


@_checked
def step_euler(
    position: Floats, velocity: Floats, dt: float, body: Body | None = None, environment: Environment = EARTH
) -> State:
    """Explicit Euler: move with the old velocity. First order."""
    a = acceleration(velocity, drag_factor(body, environment), environment)
    return position + velocity * dt, velocity + a * dt


@_checked
def step_semi_implicit(
    position: Floats, velocity: Floats, dt: float, body: Body | None = None, environment: Environment = EARTH
) -> State:
    """Semi-implicit Euler: move with the new velocity. First order."""
    a = acceleration(velocity, drag_factor(body, environment), environment)
    velocity = velocity + a * dt
    return position + velocity * dt, velocity


@_checked
def step_rk4(
    position: Floats, velocity: Floats, dt: float, body: Body | None = None, environment: Environment = EARTH
) -> State:
    """Runge-Kutta: average four looks across the frame. Fourth order."""
    k = drag_factor(body, environment)
    v1 = velocity
    a1 = acceleration(v1, k, environment)
    v2 = velocity + a1 * dt / 2
    a2 = acceleration(v2, k, environment)
    v3 = velocity + a2 * dt / 2
    a3 = acceleration(v3, k, environment)
    v4 = velocity + a3 * dt
    a4 = acceleration(v4, k, environment)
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
