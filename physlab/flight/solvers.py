"""Which way to fire: for the greatest range, at a fixed target, or at a moving one."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import unit
from .angle_search import furthest_angle, hitting_angles
from .bodies import EARTH, Body, Environment, drag_factor
from .laws import Law
from .spin import feels_spin
from .taylor import NEGLIGIBLE_DRAG
from .trajectory import launch


def best_angle(
    speed: float,
    height: float = 0,
    body: Body | None = None,
    environment: Environment = EARTH,
    *,
    spin_rpm: float = 0,
    acceleration: Law | None = None,
) -> float:
    """The angle in degrees that gives the greatest signed range."""
    speed, height = check.number("speed", speed, low=0), check.number("height", height, low=0)
    k = drag_factor(body, environment)
    has_law = _has_law(body, environment, spin_rpm, acceleration)
    if environment.gravity == 0 and not has_law:
        raise ValueError("environment must have gravity: without it there is no greatest range")
    if has_law or (k >= NEGLIGIBLE_DRAG and speed > 0):
        return furthest_angle(
            lambda angles: launch(
                speed, angles, height, body, environment, spin_rpm=spin_rpm, acceleration=acceleration
            ),
            lowest=-90 if height else 0,
        )
    landing_speed = math.hypot(speed, math.sqrt(2 * environment.gravity * height))
    return math.degrees(math.atan2(speed, landing_speed)) if landing_speed else 45.0


def launch_angles(
    speed: float,
    target: ArrayLike,
    height: float = 0,
    body: Body | None = None,
    environment: Environment = EARTH,
    *,
    x0: float = 0,
    spin_rpm: float = 0,
    acceleration: Law | None = None,
) -> tuple[float, ...]:
    """The angles in degrees that hit the target, quickest flight first. Empty if it is out of reach."""
    speed, height = check.number("speed", speed, low=0), check.number("height", height, low=0)
    x, y = check.point("target", target).tolist()
    if y < 0:
        raise ValueError(f"target must be on or above the ground (y >= 0), got {(x, y)}")
    x0, k = check.number("x0", x0), drag_factor(body, environment)
    if acceleration is None:  # only a law of one's own can tell where x = 0 is
        x, x0 = x - x0, 0
    if _has_law(body, environment, spin_rpm, acceleration) or k >= NEGLIGIBLE_DRAG:
        angles = hitting_angles(
            lambda angles: launch(
                speed, angles, height, body, environment, x0=x0, spin_rpm=spin_rpm, acceleration=acceleration
            ),
            speed,
            complex(x0, height),
            complex(x, y),
        )
    else:
        angles = _angles_without_drag(speed, x, y - height, environment.gravity)
    wrapped = (math.remainder(angle, 360) + 0.0 for angle in angles)
    return tuple(dict.fromkeys(180.0 if angle == -180 else angle for angle in wrapped))


def _has_law(body: Body | None, air: Environment, spin_rpm: float, acceleration: Law | None) -> bool:
    """Does anything act besides gravity and drag?"""
    spins = check.number("spin_rpm", spin_rpm) != 0
    return acceleration is not None or (spins and feels_spin(body, air))


def vacuum_angles(v: float, dx: float, dy: float, g: float) -> list[float]:
    """Aim above the target by as much as the shot will fall on its way."""
    # dx² + (dy + fall)² = (v t)² and fall = g t² / 2 make a quadratic in the fall.
    distance = math.hypot(dx, dy)
    middle = v**2 / g - dy
    if middle < distance:
        return []  # out of reach
    lob = middle + math.sqrt(middle**2 - distance**2)
    direct = distance**2 / lob  # the two roots multiply to distance²
    return [math.degrees(math.atan2(dy + fall, dx)) for fall in (direct, lob)]


def _angles_without_drag(v: float, dx: float, dy: float, g: float) -> list[float]:
    """`vacuum_angles`, and the cases in which its quadratic has no two roots to tell apart."""
    distance = math.hypot(dx, dy)
    if v == 0:
        return [-90.0] if g and dx == 0 and dy < 0 else []
    if g == 0:
        return [math.degrees(math.atan2(dy, dx))] if distance else []
    if distance == 0:
        return [90.0]
    if abs(v**2 / g - dy - distance) <= 1e-15 * (v**2 / g + distance):  # the very edge of reach
        return [math.degrees(math.atan2(v**2 / g, dx))]
    return vacuum_angles(v, dx, dy, g)


def lead_target(
    start: ArrayLike, target: ArrayLike, target_velocity: ArrayLike, speed: float
) -> Floats | None:
    """The velocity of the straight shot that meets a steadily moving target soonest, or None if none can."""
    offset = check.point("target", target) - check.point("start", start)
    velocity, speed = check.point("target_velocity", target_velocity), check.number("speed", speed, low=0)
    if not offset.any():
        return np.zeros(2)
    towards = unit(offset)
    # Match the target's sideways motion, and spend what speed is left on closing in.
    fleeing = float(velocity @ towards)
    sideways = velocity - fleeing * towards
    left = speed**2 - float(sideways @ sideways)
    target_is_slower = math.hypot(*velocity) < speed * (1 - 1e-15)
    if left < -1e-15 * speed**2 or not (target_is_slower or fleeing < -1e-15 * speed):
        return None
    return sideways + math.sqrt(max(left, 0)) * towards
