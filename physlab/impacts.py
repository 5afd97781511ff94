"""When two moving circles meet, and how hard they push each other.

Inside, a vector (x, y) is the complex number x + iy, so that one array holds one vector for each pair.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats
from .collisions import Circle, collide


def time_of_impact(a: Circle, velocity_a: ArrayLike, b: Circle, velocity_b: ArrayLike) -> float | None:
    """Seconds until a touches b at these steady velocities: 0 if they touch already, None if never."""
    velocity = check.point("velocity_a", velocity_a) - check.point("velocity_b", velocity_b)
    if collide(a, b):
        return 0.0
    time, _ = time_to_touch(as_complex(a.center - b.center), as_complex(velocity), a.radius + b.radius)
    return float(time) if np.isfinite(time) else None


@np.errstate(all="ignore")  # pairs that miss give NaN on the way, and infinity in the end
def time_to_touch(offset: np.ndarray, velocity: np.ndarray, reach: Any) -> tuple[Floats, Floats]:
    """When |offset + velocity t| shrinks to `reach`, and the closing speed then."""
    distance, speed = abs(offset), abs(velocity)
    # Split the offset into a part along the motion and a part across it.
    turned = offset * (velocity.real / speed - 1j * (velocity.imag / speed))
    ahead, aside = -turned.real, turned.imag
    half_chord = np.sqrt((reach - aside) * (reach + aside))
    meets = (ahead > 0) & (half_chord >= 0)
    time = np.where(meets, np.maximum(ahead - half_chord, 0) / speed, np.inf)
    return time, speed * np.where(distance > reach, half_chord / reach, ahead / distance)


def impulse(closing_speed: Any, mass_a: Any, mass_b: Any, restitution: float) -> Any:
    """The momentum that a gains along the normal, and b loses."""
    push = (1 + restitution) * mass_a * mass_b / (mass_a + mass_b) * closing_speed
    return np.maximum(push, 0)  # circles that are already parting must be left alone


def as_complex(vectors: Floats) -> np.ndarray:
    return vectors[..., 0] + 1j * vectors[..., 1]


def as_pairs(vectors: np.ndarray) -> Floats:
    return np.stack([vectors.real, vectors.imag], axis=-1)


def dot(a: np.ndarray, b: np.ndarray) -> Floats:
    return (a * b.conj()).real


def normals_of(offsets: np.ndarray) -> np.ndarray:
    """Unit vectors. Discs with the same centre get directions that fan out, so that a heap of them can part."""
    lengths = abs(offsets)
    if (same := np.flatnonzero(lengths < 1e-150)).size:
        offsets = offsets.copy()
        offsets[same], lengths[same] = np.exp(2.4j * np.arange(same.size)), 1
    return offsets / lengths
