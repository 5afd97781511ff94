"""Where, which way and how deeply two circles touch."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import unit

MOST_ROUNDING = 1e-9  # of the sum of the radii


@dataclass(frozen=True, init=False, eq=False)
class Circle:
    """A filled circle. A radius of zero makes it a point."""

    center: Floats
    radius: float

    def __init__(self, center: ArrayLike, radius: float) -> None:
        object.__setattr__(self, "center", check.read_only(check.point("center", center)))
        object.__setattr__(self, "radius", check.number("radius", radius, low=0))


@dataclass(frozen=True, eq=False)
class Contact:
    """How circle a touches circle b. `normal` is a unit vector from b to a."""

    point: Floats
    normal: Floats
    depth: float

    @property
    def radians(self) -> float:
        """The direction of the normal, from -pi to pi."""
        x, y = self.normal
        return math.atan2(y + 0.0, x)  # adding 0.0 turns -0.0 into 0.0, so due left is always +pi

    @property
    def opposite_radians(self) -> float:
        """The direction from a to b, from -pi to pi."""
        x, y = self.normal
        return math.atan2(0.0 - y, -x)

    @property
    def degrees(self) -> float:
        """The direction of the normal, from 0 up to but not including 360."""
        return math.degrees(self.radians) % 360 % 360  # a tiny negative angle first rounds up to 360


def collide(
    a: Circle, b: Circle, radius_a: float | None = None, radius_b: float | None = None
) -> Contact | None:
    """How a touches b, or None if they are apart. A given radius overrides the circle's own."""
    a, b = check.instance("a", a, Circle), check.instance("b", b, Circle)
    return contact_between(
        a.center, _radius("radius_a", radius_a, a), b.center, _radius("radius_b", radius_b, b)
    )


def collide_point(point: ArrayLike, circle: Circle, radius: float | None = None) -> Contact | None:
    """How a point of no size touches a circle. A given radius overrides the circle's own."""
    point, circle = check.point("point", point), check.instance("circle", circle, Circle)
    return contact_with_point(point, circle.center, _radius("radius", radius, circle))


def contact_with_point(point: Floats, center: Floats, radius: float) -> Contact | None:
    """A point is a circle of radius 0. The radius that we are given is the circle's."""
    return contact_between(point, 0, center, radius)


def contact_between(center_a: Floats, radius_a: float, center_b: Floats, radius_b: float) -> Contact | None:
    """The contact between two circles, or None if they are apart."""
    offset = center_a - center_b
    distance = float(np.hypot(*offset))
    depth = radius_a + radius_b - distance
    if depth < -rounding(center_a, center_b, radius_a + radius_b):  # since 0.6 + 3.8 is not quite 4.4
        return None
    # With the same centre, any direction will do.
    normal = unit(offset) if distance > 0 else np.array([1.0, 0.0])
    # From b's centre along the normal, both circles cover the stretch from near to far.
    near = max(-radius_b, distance - radius_a)
    far = min(radius_b, distance + radius_a)
    return Contact(center_b + normal * (near + far) / 2, normal, max(depth, 0.0))


def rounding(center_a: Floats, center_b: Floats, reach: Any) -> Any:
    """The largest gap that could be no more than the rounding of these numbers, and so counts as touching."""
    largest = np.maximum(abs(center_a), abs(center_b)).max(axis=-1)
    return np.minimum(4 * np.finfo(float).eps * (largest + reach), MOST_ROUNDING * reach)


def _radius(name: str, given: float | None, circle: Circle) -> float:
    return circle.radius if given is None else check.number(name, given, low=0)
