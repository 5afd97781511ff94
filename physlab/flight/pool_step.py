"""The pool's arithmetic, for any array namespace `xp`. Velocities (u, v) are measured through the air."""

import math
from typing import Any

from .bodies import speed_kept

Array = Any  # NumPy's, CuPy's, or another that follows the array API standard


def advance(xp: Any, u: Array, v: Array, dt: Array, g: float, k: float) -> tuple[Array, Array, Array, Array]:
    """One step through still air: how far each shot moves, and its new velocity."""
    if k == 0:
        return u * dt, (v - g * dt / 2) * dt, u, v - g * dt
    tau = shortened(xp, dt, g, k)  # just under dt, which makes a straight fall exact
    speed = airspeed(xp, u, v)
    kept = speed_kept(speed, k, tau)
    turn = k * g * tau**2 / 2 * u / speed  # drag slows the shot, but not gravity's turning of its path
    new_u = (u + turn * v) * kept
    new_v = (v - g * tau - turn * u) * kept
    # Move at the mean of the two velocities, leaning to the new one when drag is strong.
    early = dt / 2 * kept
    late = dt - early
    return u * early + new_u * late, v * early + new_v * late, new_u, new_v


def shortened(xp: Any, dt: Array, g: float, k: float) -> Array:
    """tanh(λ dt) / λ. It never passes the time 1 / λ that drag needs to balance gravity, so any step is stable."""
    rate, tanh = math.sqrt(g * k), math.tanh if isinstance(dt, float) else xp.tanh
    return tanh(rate * dt) / rate if rate else dt


def airspeed(xp: Any, u: Array, v: Array) -> Array:
    """Never quite zero, so that it can be divided by."""
    squared = u * u + 1e-200
    squared += v * v
    return xp.sqrt(squared)


def landing(
    xp: Any, y: Array, u: Array, v: Array, dt: float, g: float, k: float, updraught: float
) -> tuple[Array, Array, Array, Array]:
    """For shots that pass y = 0 within dt: when, how far they move sideways by then, and their velocity."""
    low, t = xp.zeros_like(y), xp.zeros_like(y) + dt
    high, climb = t, v + updraught
    for attempt in range(80):
        dx, dy, new_u, new_v = advance(xp, u, v, t, g, k)
        height = y + dy + updraught * t
        low, high = xp.where(height > 0, t, low), xp.where(height > 0, high, t)
        # The root of the parabola that starts as the shot does and passes through this trial.
        rise = climb * t
        bend = height - y - rise
        root = xp.sqrt(xp.abs(rise * rise - 4 * bend * y))
        top, bottom = xp.where(rise > 0, rise + root, 2 * y), xp.where(rise > 0, -2 * bend, root - rise)
        guess = t * top / xp.where(bottom > 1e-100, bottom, xp.ones_like(y))
        done = (xp.abs(guess - t) <= 1e-10 * dt) | (high - low <= 1e-10 * dt)
        if xp.all(done):
            break
        usable = (guess >= low) & (guess <= high) & (attempt < 10)
        t = xp.where(done, t, xp.where(usable, guess, (low + high) / 2))
    return t, dx, new_u, new_v
