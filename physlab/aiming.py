"""Four ways to turn "from here to there, this fast" into a velocity."""

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats

_TOO_SHORT_TO_SQUARE = 1e-150


def aim_trig(start: ArrayLike, target: ArrayLike, speed: ArrayLike) -> Floats:
    """The exact velocity towards the target, by way of its angle."""
    dx, dy, speed = _offset(start, target, speed)
    angle = np.arctan2(dy, dx)
    return _scaled(np.cos(angle), np.sin(angle), speed)


def aim_sqrt(start: ArrayLike, target: ArrayLike, speed: ArrayLike) -> Floats:
    """The exact velocity towards the target, by Pythagoras."""
    dx, dy, speed = _offset(start, target, speed)
    length = np.sqrt(dx * dx + dy * dy)
    return _scaled(dx, dy, speed / length)


def aim_octagon(start: ArrayLike, target: ArrayLike, speed: ArrayLike, k: ArrayLike = 0.43) -> Floats:
    """Exactly towards the target and, with k = 0.43, up to 8.13% slow."""
    k = check.numbers("k", k, 0, 1)
    dx, dy, speed = _offset(start, target, speed, k=k.shape)
    across, up = abs(dx), abs(dy)
    length = np.maximum(across, up) + k * np.minimum(across, up)
    return _scaled(dx, dy, speed / length)


def aim_corrected(start: ArrayLike, target: ArrayLike, speed: ArrayLike) -> Floats:
    """Exactly towards the target with one division: from 4.93% slow to 0.0005% fast."""
    dx, dy, speed = _offset(start, target, speed)
    across, up = abs(dx), abs(dy)
    r = 1 / np.maximum(across, up)
    return _scaled(dx, dy, speed * r * (1.29289 - 0.29289 * (across + up) * r))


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


def _scaled(x: Floats, y: Floats, factor: Floats) -> Floats:
    """The vectors (x, y) * factor, written straight into place to save a copy."""
    vectors = np.empty((*np.broadcast(x, factor).shape, 2))
    np.multiply(x, factor, out=vectors[..., 0])
    np.multiply(y, factor, out=vectors[..., 1])
    return vectors
