"""What flies, what it flies through, and the acceleration that results."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import length


@dataclass(frozen=True)
class Body:
    """A projectile with a round cross-section: mass in kg, diameter in m, and its drag coefficient Cd.

    `lift` is (a, b, c) in the law of spin, by default a baseball's. With None, spin does nothing.
    """

    mass: float
    diameter: float
    drag_coefficient: float
    lift: tuple[float, float, float] | None = field(
        default=(0.52, 2.08, 0), kw_only=True, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        for name, low in ("mass", check.SMALLEST), ("diameter", 0), ("drag_coefficient", 0):
            object.__setattr__(self, name, check.number(name, getattr(self, name), low))
        if self.lift is not None:
            constants = check.numbers("lift", self.lift, low=0)
            if constants.shape != (3,) or constants[0] < check.SMALLEST:
                raise ValueError(
                    f"lift must be None or three numbers (a, b, c) with a above 0, got {self.lift!r}"
                )
            object.__setattr__(self, "lift", tuple(constants.tolist()))

    @property
    def area(self) -> float:
        """The cross-section that meets the air, in m²."""
        return math.pi * self.diameter**2 / 4


@dataclass(frozen=True)
class Environment:
    """Gravity as a size in m/s², air density in kg/m³, and the wind's velocity (x, y) in m/s."""

    gravity: float = 9.81
    air_density: float = 1.225
    wind: tuple[float, float] = (0, 0)

    def __post_init__(self) -> None:
        object.__setattr__(self, "gravity", check.gravity(self.gravity))
        object.__setattr__(self, "air_density", check.number("air_density", self.air_density, low=0))
        object.__setattr__(self, "wind", tuple(check.point("wind", self.wind).tolist()))


EARTH = Environment()

WORLDS: Mapping[str, Environment] = MappingProxyType(
    {
        "Earth": EARTH,
        "Moon": Environment(gravity=1.62, air_density=0),
        "Mars": Environment(gravity=3.71, air_density=0.02),
        "Jupiter": Environment(gravity=24.79),  # its gravity only: it has no ground, so the air is Earth's
    }
)

# Sources are in docs/model.md.
BODIES: Mapping[str, Body] = MappingProxyType(
    {
        "cannonball": Body(17.6, 0.18, 0.47),
        "pumpkin": Body(5, 0.37, 0.6),
        "baseball": Body(0.145, 0.074, 0.35),
        "golf ball": Body(0.046, 0.043, 0.25, lift=(0.244, 2.721, 0.173)),
        "table-tennis ball": Body(0.0027, 0.04, 0.47),
        "arrow": Body(0.025, 0.008, 1.5, lift=None),
        "piano": Body(400, 2.2, 1.2, lift=None),
    }
)


def air_density(altitude: ArrayLike) -> Floats:
    """Earth's air density in kg/m³, from -500 m to 11,000 m, by NASA Glenn's troposphere fit."""
    kelvin = 15.04 - 0.00649 * check.numbers("altitude", altitude, -500, 11_000) + 273.1
    kilopascals = 101.29 * (kelvin / 288.08) ** 5.256
    return kilopascals / (0.2869 * kelvin)


def drag_factor(body: Body | None, environment: Environment = EARTH) -> float:
    """k in a = -k|v|v, per metre. With no body there is no drag."""
    check.instance("environment", environment, Environment)
    if body is None:
        return 0.0
    check.instance("body", body, Body)
    return drag_per_metre(environment.air_density, body.drag_coefficient, body.area, body.mass)


def drag_per_metre(air_density: float, drag_coefficient: float, area: float, mass: float) -> float:
    """The drag factor, k."""
    return air_density * drag_coefficient * area / (2 * mass)


def altitude_with(density: float) -> float:
    """The altitude, from sea level to 11,000 m, whose air is nearest to this density."""
    altitudes = np.linspace(11_000, 0, 1101)
    return float(np.interp(density, air_density(altitudes), altitudes))


def drag(through_air: Floats, k: float | Floats) -> Floats:
    """The acceleration from drag, which opposes the motion through the air."""
    airspeed = length(through_air)
    return -k * airspeed * through_air


def acceleration(velocity: Floats, k: float, environment: Environment) -> Floats:
    """Gravity plus drag."""
    gravity = np.array([0, -environment.gravity])
    return gravity + drag(velocity - environment.wind, k)


def speed_kept(speed: Any, k: float, dt: Any) -> Any:
    """The share of its speed that drag alone leaves a shot after dt. Dividing can never reverse it."""
    return 1 / (1 + k * dt * speed)
