"""When two moving circles meet, and how hard they push each other.

Inside, vectors are complex numbers. Pairs that miss give NaN on the way, so callers turn NumPy's warnings off.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import as_complex, cross, direction, dot
from .contact import Circle, collide


def time_of_impact(a: Circle, velocity_a: ArrayLike, b: Circle, velocity_b: ArrayLike) -> float | None:
    """Seconds until a touches b at these steady velocities: 0 if they touch already, None if never."""
    velocity = check.point("velocity_a", velocity_a) - check.point("velocity_b", velocity_b)
    if collide(a, b):
        return 0.0
    offset = as_complex(a.center - b.center)
    with np.errstate(all="ignore"):
        (time,) = time_to_touch(
            np.atleast_1d(offset), np.atleast_1d(as_complex(velocity)), a.radius + b.radius
        )
    return float(time) if np.isfinite(time) else None


def time_to_touch(offset: np.ndarray, velocity: np.ndarray, reach: Any) -> Floats:
    """When a bullet, at `offset` from its target, comes within `reach` of it. A miss takes for ever."""
    speed, heading = abs(velocity), direction(velocity)
    ahead, aside = -dot(offset, heading), cross(offset, heading)
    time = (ahead - np.sqrt(reach**2 - aside**2)) / speed
    hits = (speed > 0) & (ahead > 0) & (abs(aside) <= reach)
    return np.where(hits, np.maximum(time, 0), np.inf)


def impulse(closing_speed: Any, mass_a: Any, mass_b: Any, restitution: float) -> Any:
    """The momentum that a gains along the normal, and b loses."""
    push = (1 + restitution) * mass_a * mass_b / (mass_a + mass_b) * closing_speed
    return np.maximum(push, 0)  # circles that are already parting must be left alone
