"""A ball's bounces on a level floor, from its heights."""

from typing import NamedTuple

import numpy as np

from ..checks import Floats
from .kinks import Estimate, estimate, lows_of, noise_of
from .strays import strays_of

_LEAST = 3  # points in the air, on each side of a bounce
_STEPS = 12


class Bounce(NamedTuple):
    time: float
    restitution: float
    restitution_error: float


def bounces_of(t: Floats, points: Floats) -> list[Bounce]:
    is_kept = ~strays_of(t, points)
    t, points = t[is_kept], points[is_kept]
    y = points[:, 1]
    blur = 8 * noise_of(y) + 0.004 * np.ptp(y) if len(t) > 2 * _LEAST else np.inf
    lows, found = lows_of(y, blur), []
    for before, low, after in zip([-1, *lows], lows, [*lows[1:], len(t)], strict=False):
        start, end = before + 1, after
        if before < 0:  # it may have been held
            start = np.flatnonzero(y[:low] > y[:low].max() - blur / 2)[-1]
        if after == len(t):  # and it may come to rest, or be cut short just after another bounce
            peak = low + int(y[low:].argmax())
            is_down = y[peak:] <= max(y[low] + blur / 2, y[peak:].min())
            end = peak + max(int(is_down.argmax()), 1)
        used = np.r_[start:low, low + 1 : end]  # the lowest point may belong to either flight
        if min(low - start, end - low - 1) >= _LEAST:
            found += _bounce(t[used], points[used], t[low])
    return found


def _bounce(t: Floats, points: Floats, time: float) -> list[Bounce]:
    """Fit two flights under one gravity and one drag, and find where they meet. A smooth dip gives nothing."""
    dragged = 0 * t
    for _ in range(5):
        since, after = t - time, t > time
        columns = [~after, ~after * since, after, after * since, -(since**2) / 2, dragged]
        fit = estimate(np.column_stack(columns), points[:, 1])
        _, down, _, up, gravity, _ = fit.values
        if not (down < 0 < up and gravity > 0):
            return []
        (delay, restitution), (_, error) = fit.of(_meeting)
        time += delay
        if not t[_LEAST - 1] < time < t[-_LEAST]:
            return []
        dragged = _shift_by_drag(t - time, points[:, 0], fit)
    if fit.misses.std() > 3 * noise_of(points[:, 1]) + 0.03 * np.ptp(points[:, 1]):
        return []
    return [Bounce(float(time), float(restitution), float(error))]


def _meeting(values: Floats) -> Floats:
    height_before, down, height_after, up, gravity, _ = values
    delay = (height_before - height_after) / (up - down)
    return np.array([delay, -(up - gravity * delay) / (down - gravity * delay)])


def _shift_by_drag(since: Floats, x: Floats, fit: Estimate) -> Floats:
    """How far drag has moved each height for each unit of k, counting from the bounce."""
    _, down, _, up, gravity, k = fit.values
    vx, dt = (x[-1] - x[0]) / (since[-1] - since[0]), since / _STEPS
    vy, shift = np.where(since > 0, up, down), 0 * since
    for step in range(_STEPS):
        middle = vy - (gravity + k * np.hypot(vx, vy) * vy) * dt / 2
        pull = -np.hypot(vx, middle) * middle
        shift += pull * dt**2 * (_STEPS - step - 0.5)
        vy = np.clip(vy + (k * pull - gravity) * dt, -10 * (up - down), 10 * (up - down))
    return shift
