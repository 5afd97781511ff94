"""Aiming under any law. Each flight is costly, so a coarse fan is followed by a few well-chosen ones."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar

from ..vectors import as_complex
from .angle_search import distinct, hit_tolerance
from .trajectory import Trajectory

Gun = Callable[[Any], Trajectory]  # from angles in degrees to their flights
_SPACING = 4.0  # degrees
_SHARES = np.unique(np.r_[np.linspace(0, 1, 49), np.geomspace(1e-4, 0.02, 6)])  # of a flight's time


def furthest_angle(fire: Gun, lowest: float) -> float:
    angles = np.arange(lowest, 90.1, 3)
    ranges = fire(angles).range
    best = int(ranges.argmax())
    around = angles[max(best - 1, 0)], angles[min(best + 1, len(angles) - 1)]
    found = minimize_scalar(lambda angle: -fire(angle).range, bounds=around, options={"xatol": 1e-5})
    return float(found.x if -found.fun > ranges[best] else angles[best])


def hitting_angles(fire: Gun, speed: float, start: complex, target: complex) -> list[float]:
    """Quickest first. A flight that loops may pass the target several times, and each pass is followed up."""
    angles = np.arange(-180, 180, _SPACING) if speed else np.array([-90.0])
    fan, distance = fire(angles), abs(target - start)
    times = np.multiply.outer(_SHARES, fan.flight_time)
    places = as_complex(fan.position(times))
    misses = np.pad(abs(places - target), ((1, 1), (0, 0)), constant_values=np.inf)
    passes = (misses[1:-1] < misses[:-2]) & (misses[1:-1] <= misses[2:]) & (times > 0)
    # A pass is worth following if the neighbouring flights, or samples, are as far from it as the target is.
    gaps = np.maximum(*(abs(np.roll(places, side, axis=1) - places) for side in (1, -1)))
    near = passes & (misses[1:-1] <= 0.7 * gaps + abs(np.gradient(places, axis=0)))
    tolerance, hits = hit_tolerance(distance), []
    for sample, shot in np.argwhere(near):
        miss, angle, t = _home_in(fire, target, angles[shot], times[sample, shot], tolerance, turns=speed > 0)
        if miss <= tolerance and (distance or t * speed > 100 * tolerance):  # leaving it is not hitting it
            hits.append((miss, angle, t))
    return distinct(hits, tolerance / (distance or 1))


def _home_in(
    fire: Gun, target: complex, first: float, t: float, tolerance: float, turns: bool
) -> tuple[float, float, float]:
    """The secant method, on how far to one side the flight passes. Returns the best (miss, angle, time)."""
    angle, step, last_side, best = first, 0.05, None, (np.inf, first, t)
    for attempt in range(30 if turns else 1):
        flight = fire(angle)
        t = min(t, float(flight.flight_time))
        for _ in range(8):  # slide along the flight to its nearest point
            place, velocity = (complex(*part) for part in flight.state(t))
            velocity = velocity or 1j
            speed, found = abs(velocity), t
            offset = (target - place) * velocity.conjugate() / speed  # ahead + aside·i
            t = float(np.clip(t + offset.real / speed, 0, flight.flight_time))
            if abs(t - found) * speed <= 0.02 * abs(offset) + 0.01 * tolerance:
                break
        side, is_worse = offset.imag, abs(offset) >= best[0]
        best = min(best, (abs(offset), angle, found))
        if best[0] < 0.02 * tolerance or side == last_side or (is_worse and attempt > 5):
            break
        step = step if last_side is None else np.clip(step * side / (last_side - side), -_SPACING, _SPACING)
        angle, last_side = angle + step, side
        if abs(angle - first) > 1.5 * _SPACING:
            break
    return best
