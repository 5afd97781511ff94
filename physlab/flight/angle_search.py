"""Aiming where there is no formula: fly a coarse fan of angles, and then a few well-chosen ones.

Under a law every flight is costly, and with drag every batch is, so both are kept few. Points are complex numbers.
"""

from collections.abc import Callable

import numpy as np

from ..checks import Floats
from ..vectors import as_complex, cross, direction, dot
from .laws import MOST_LAW_SHOTS
from .trajectory import Trajectory

Gun = Callable[[Floats], Trajectory]  # from angles in degrees to their flights
Hit = tuple[float, float, float]  # the miss, the angle and the time

_SPACING = 3.75  # degrees, which puts level and vertical shots in the fan
_SHARES = np.r_[0, np.geomspace(1e-5, 0.08, 32), np.linspace(0.1, 1, 46)]  # of a flight's time
_NUDGE = 1e-3  # degrees
_MOST_TURNS = 30
_MOST_SLIDES = 12


def furthest_angle(fire: Gun, lowest: float) -> float:
    """The angle, from `lowest` to 90°, with the greatest signed range."""
    ranges: dict[float, float] = {}
    trials = np.arange(lowest, 90.1, _SPACING)
    while True:
        ranges.update(zip(trials.tolist(), fire(trials).range.tolist(), strict=True))
        best = max(ranges, key=ranges.__getitem__)
        low = max((angle for angle in ranges if angle < best - 1e-9), default=best)
        high = min((angle for angle in ranges if angle > best + 1e-9), default=best)
        if high - low < 1e-4:
            return best
        # The top of the parabola through those three closes in fast on a smooth peak, and halving does on any.
        left, right = (
            (best - low) * (ranges[best] - ranges[high]),
            (high - best) * (ranges[best] - ranges[low]),
        )
        top = best + ((high - best) * right - (best - low) * left) / (2 * (left + right) or 1)
        around_top = top + (high - low) * np.array([-0.01, 0, 0.01])
        trials = np.r_[around_top.clip(low, high), (low + best) / 2, (best + high) / 2]


def hitting_angles(fire: Gun, speed: float, start: complex, target: complex) -> list[float]:
    """Quickest first. A flight may pass the target several times, and each pass is followed up."""
    distance = abs(target - start)
    tolerance = min(1e-7 * (distance or 1), 5e-4)

    def hits_near(angles: Floats, times: Floats, first_turn: float) -> list[Hit]:
        return [
            (miss, angle, t)
            for miss, angle, t in _home_in(fire, start, target, angles, times, first_turn, tolerance / 1000)
            if miss <= tolerance and (distance or t * speed > 100 * tolerance)  # leaving it is not hitting it
        ]

    fan = np.arange(-180, 180, _SPACING) if speed else np.array([-90.0])
    shots, times = _near_passes(fire(fan), target)
    hits = _distinct(hits_near(fan[shots], times, 0.05 if speed else 0), tolerance / (distance or 1))
    if hits and speed:
        hits = _distinct(hits + hits_near(*_twins(fire, hits), _NUDGE), tolerance / (distance or 1))
    return [angle for _, angle, _ in hits]


def _near_passes(fan: Trajectory, target: complex) -> tuple[np.ndarray, Floats]:
    """The shot and the rough time of each pass that is about as near to the target as to the next flight."""
    times = np.multiply.outer(_SHARES, fan.flight_time)
    places = as_complex(fan.position(times))
    misses = abs(places - target)
    padded = np.pad(misses, ((1, 1), (0, 0)), constant_values=np.inf)
    passes = (misses < padded[:-2]) & (misses <= padded[2:])
    gaps = np.maximum(*(abs(np.roll(places, side, axis=1) - places) for side in (1, -1)))
    samples, shots = np.nonzero(passes & (misses <= 0.7 * gaps + abs(np.gradient(places, axis=0))))
    nearest = misses[samples, shots].argsort(kind="stable")[:MOST_LAW_SHOTS]
    return shots[nearest], times[samples, shots][nearest]


def _twins(fire: Gun, hits: list[Hit]) -> tuple[Floats, Floats]:
    """Rough angles and times of second hits too close for the fan to tell apart, as either side of a steep apex.

    A turn moves the path by shift·turn, so a twin has shift·turn + velocity·delay + acceleration·delay²/2 = 0.
    """
    _, angle, t = np.array(hits[: MOST_LAW_SHOTS // 2]).T
    flights = fire(angle + np.array([[0], [_NUDGE]]))
    (place, nudged), (velocity, _), (acceleration, _) = _motion(
        flights, np.minimum(t, flights.flight_time.min(axis=0))[None]
    )
    shift = (nudged - place) / _NUDGE
    with np.errstate(all="ignore"):  # a straight path has no twin
        delay = -2 * cross(shift, velocity) / cross(shift, acceleration)
        turn = -((velocity + acceleration * delay / 2) * delay / shift).real
    close = (abs(turn) < _SPACING) & (t + delay > 0)
    return (angle + turn)[close], (t + delay)[close]


def _home_in(
    fire: Gun, start: complex, target: complex, first: Floats, t: Floats, first_turn: float, precision: float
) -> list[Hit]:
    """The secant method, on how far to one side each flight passes. Returns every pass that it tried."""
    tried: list[Hit] = []
    angle, turn = first, np.full_like(t, first_turn)
    last_side, least = np.zeros_like(t), np.full_like(t, np.inf)
    for attempt in range(_MOST_TURNS):
        if not angle.size:
            break
        side, miss, t = _nearest_pass(fire(angle), target, t, precision)
        tried += zip(miss.tolist(), angle.tolist(), t.tolist(), strict=True)
        if attempt:
            change = np.where(side == last_side, np.inf, last_side - side)
            turn = np.clip(turn * side / change, -_SPACING, _SPACING)
        if not start.imag:  # a level shot from the ground points at any target there, yet never flies
            to_level = 180 * np.round(angle / 180) - angle
            turn = np.where(turn * to_level > 0.99 * to_level**2, 0.99 * to_level, turn)
        is_improving = (miss < least) | (attempt <= 5)
        is_own_pass = abs(angle + turn - first) <= 1.5 * _SPACING  # further off, another shot has it
        go_on = (miss > precision) & (turn != 0) & is_improving & is_own_pass
        first, angle, turn, t, last_side, least = (
            values[go_on] for values in (first, angle + turn, turn, t, side, np.minimum(miss, least))
        )
    return tried


def _nearest_pass(
    flights: Trajectory, target: complex, t: Floats, precision: float
) -> tuple[Floats, Floats, Floats]:
    """Slide along each flight from t to where it is nearest. Returns the sideways miss, the miss and the time."""
    t = np.minimum(t, flights.flight_time)
    for _ in range(_MOST_SLIDES):
        place, velocity, acceleration = _motion(flights, t)
        offset, found = target - place, t
        # Newton's method. A path that bends away from the target needs a shorter slide than a straight one.
        bend = np.maximum(-dot(offset, acceleration), 0)
        t = np.clip(t + dot(offset, velocity) / (abs(velocity) ** 2 + bend + 1e-100), 0, flights.flight_time)
        if np.all(abs((t - found) * velocity) <= 0.01 * abs(offset) + precision / 2):
            break
    return cross(direction(velocity), offset), abs(offset), found


def _motion(flights: Trajectory, t: Floats) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Position, velocity and acceleration."""
    (place, _), (velocity, earlier) = map(as_complex, flights.state([t, t * (1 - 1e-6)]))
    return place, velocity, (velocity - earlier) / (1e-6 * t + 1e-100)


def _distinct(hits: list[Hit], tolerance_radians: float) -> list[Hit]:
    """The best of each cluster of hits. At the edge of reach, a cluster is as wide as the root of the tolerance."""
    width, blur = np.degrees([np.sqrt(tolerance_radians), 10 * tolerance_radians])
    kept: list[Hit] = []
    for miss, angle, t in sorted(hits):
        gaps = [
            (abs((angle - other + 180) % 360 - 180), abs(t - when) / (t + when + 1e-300))
            for _, other, when in kept
        ]
        if all(turn > 3 * width or (turn > blur and delay > 0.01) for turn, delay in gaps):
            kept.append((miss, angle, t))
    return sorted(kept, key=lambda hit: hit[2])
