"""Four ways to turn "from here to there, this fast" into a velocity."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks as check
from .checks import Floats

_TOO_SHORT_TO_SQUARE = 1e-150


def aim_trig(start: ArrayLike, target: ArrayLike, speed: ArrayLike) -> Floats:
    """The exact velocity towards the target, by way of its angle."""
    return _paired(*by_trig(*_offset(start, target, speed)))


def aim_sqrt(start: ArrayLike, target: ArrayLike, speed: ArrayLike) -> Floats:
    """The exact velocity towards the target, by Pythagoras."""
    return _paired(*by_square_root(*_offset(start, target, speed)))


def aim_octagon(start: ArrayLike, target: ArrayLike, speed: ArrayLike, k: ArrayLike = 0.43) -> Floats:
    """Exactly towards the target and, with k = 0.43, up to 8.13% slow."""
    k = check.numbers("k", k, 0, 1)
    return _paired(*by_octagon(*_offset(start, target, speed, k=k.shape), k))


def aim_corrected(start: ArrayLike, target: ArrayLike, speed: ArrayLike) -> Floats:
    """Exactly towards the target with one division: from 4.93% slow to 0.0005% fast."""
    return _paired(*by_corrected_octagon(*_offset(start, target, speed)))


def by_trig(dx: Floats, dy: Floats, speed: Floats) -> tuple[Floats, Floats]:
    angle = np.arctan2(dy, dx)
    return speed * np.cos(angle), speed * np.sin(angle)


def by_square_root(dx: Floats, dy: Floats, speed: Floats) -> tuple[Floats, Floats]:
    length = np.sqrt(dx**2 + dy**2)
    scale = speed / length
    return dx * scale, dy * scale


def by_octagon(dx: Floats, dy: Floats, speed: Floats, k: Floats) -> tuple[Floats, Floats]:
    across, up = abs(dx), abs(dy)
    length = np.maximum(across, up) + k * np.minimum(across, up)
    scale = speed / length
    return dx * scale, dy * scale


def by_corrected_octagon(dx: Floats, dy: Floats, speed: Floats) -> tuple[Floats, Floats]:
    across, up = abs(dx), abs(dy)
    r = 1 / np.maximum(across, up)
    scale = speed * r * (1.29289 - 0.29289 * (across + up) * r)
    return dx * scale, dy * scale


def octagon_error(angle_deg: ArrayLike, k: ArrayLike = 0.43) -> Floats:
    """Actual speed / wanted speed - 1 for `aim_octagon` in this direction."""
    angle, k = np.radians(check.numbers("angle_deg", angle_deg) % 360), check.numbers("k", k, 0, 1)
    check.batch_shape(angle_deg=angle.shape, k=k.shape)
    across, up = abs(np.cos(angle)), abs(np.sin(angle))
    return 1 / (np.maximum(across, up) + k * np.minimum(across, up)) - 1


def _offset(
    start: ArrayLike, target: ArrayLike, speed: ArrayLike, **other_shapes: tuple[int, ...]
) -> tuple[Floats, Floats, Floats]:
    """Checked (dx, dy, speed), with (dx, dy) always safe to divide by its length."""
    start, target = check.points("start", start), check.points("target", target)
    speed = check.numbers("speed", speed, low=0)
    check.batch_shape(start=start.shape[:-1], target=target.shape[:-1], speed=speed.shape, **other_shapes)
    dx, dy = target[..., 0] - start[..., 0], target[..., 1] - start[..., 1]
    if abs(dx).min(initial=1) < _TOO_SHORT_TO_SQUARE:
        size = np.maximum(abs(dx), abs(dy))
        stretch = np.where(size < _TOO_SHORT_TO_SQUARE, 2.0**600, 1)
        # Aiming at oneself has no direction: take any, at speed zero.
        return np.where(size == 0, 1, dx * stretch), dy * stretch, np.where(size == 0, 0, speed)
    return dx, dy, speed


def _paired(vx: Floats, vy: Floats) -> Floats:
    return np.stack([vx, vy], axis=-1)
