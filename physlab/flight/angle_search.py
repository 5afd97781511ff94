"""Finds every angle that hits a target through drag and wind. Points are complex numbers.

A flight may pass the target on the way up and again on the way down, so each leg has its own signed miss.
The search zooms in wherever a miss changes sign, or dips towards zero as it does at the edge of reach.
"""

import numpy as np

from ..checks import Floats
from ..vectors import as_complex, dot
from .bodies import Body, Environment
from .trajectory import Trajectory, launch

_ZOOMS = 9
_POINTS = 21
_MOST_BRACKETS = 24
_SHARES = np.unique(np.r_[np.linspace(0, 1, 13), np.geomspace(1e-5, 0.05, 8)])  # of a leg's time


def search_angles(
    speed: float, target: complex, height: float, body: Body | None, environment: Environment
) -> list[float]:
    """The angles that hit, in degrees, quickest first."""
    distance = abs(target - 1j * height)
    tolerance = hit_tolerance(distance)
    # The first grid laps itself a little, so that a hit at 180° is inside it.
    angles = np.linspace(-184, 184, 185)[None] if speed else np.array([[-90.0]])
    hits: list[tuple[float, float, float]] = []
    for zoom in range(_ZOOMS):
        side, miss, t = _passes(launch(speed, angles, height, body, environment), target)
        if not distance:
            miss[t * speed < 100 * tolerance] = np.inf  # leaving the target is not hitting it
        every = np.broadcast_to(angles, miss.shape)
        good = miss <= tolerance
        hits += zip(miss[good], every[good], t[good], strict=True)
        if not speed or zoom == _ZOOMS - 1 or not (brackets := _brackets(every, side, miss)):
            break
        angles = np.array([np.linspace(low, high, _POINTS) for low, high in brackets])
    return distinct(hits, tolerance / (distance or 1))


def hit_tolerance(distance: float) -> float:
    return min(1e-7 * (distance or 1), 5e-4)


def _passes(flights: Trajectory, target: complex) -> tuple[Floats, Floats, Floats]:
    """For each leg of each flight, at its closest to the target: signed miss, distance and time."""
    apex = flights.apex_time
    start, end = np.array([0 * apex, apex]), np.array([apex, flights.flight_time])
    times = np.minimum(start + np.multiply.outer(_SHARES, end - start), end)
    nearest = abs(as_complex(flights.position(times)) - target).argmin(axis=0)[None]
    low, t, high = (
        np.take_along_axis(times, np.clip(nearest + n, 0, len(times) - 1), 0)[0] for n in (-1, 0, 1)
    )
    for _ in range(6):
        position, velocity = (as_complex(part) for part in flights.state(t))
        offset, speed, found = target - position, abs(velocity) + 1e-100, t
        t = np.clip(t + dot(offset, velocity / speed) / speed, low, high)
        if np.all(abs(t - found) * speed <= 0.05 * abs(offset) + 1e-12 * abs(position)):
            break
    return dot(offset, 1j * velocity / speed), abs(offset), found


def _brackets(angles: Floats, side: Floats, miss: Floats) -> list[tuple[float, float]]:
    """The stretches of angle that may hold a hit, the most promising first."""
    crosses = np.sign(side[..., :-1]) != np.sign(side[..., 1:])
    before, here, after = abs(side[..., :-2]), abs(side[..., 1:-1]), abs(side[..., 2:])
    dips = (here <= before) & (here < after) & (2 * here < np.maximum(before, after))
    dips &= ~crosses[..., :-1] & ~crosses[..., 1:]
    closest = np.minimum(miss[..., :-1], miss[..., 1:])
    found = sorted(
        [
            *zip(closest[crosses], angles[..., :-1][crosses], angles[..., 1:][crosses], strict=True),
            *zip(miss[..., 1:-1][dips], angles[..., :-2][dips], angles[..., 2:][dips], strict=True),
        ]
    )
    return list(dict.fromkeys((low, high) for _, low, high in found))[:_MOST_BRACKETS]


def distinct(hits: list[tuple[float, float, float]], tolerance_radians: float) -> list[float]:
    """The best of each cluster of hits. At the edge of reach, a cluster is as wide as the root of the tolerance."""
    width, blur = np.degrees([np.sqrt(tolerance_radians), 10 * tolerance_radians])
    kept: list[tuple[float, float]] = []
    for _, angle, t in sorted(hits):
        gaps = [
            (abs((angle - other + 180) % 360 - 180), abs(t - when) / (t + when + 1e-300))
            for when, other in kept
        ]
        if all(turn > 3 * width or (turn > blur and delay > 0.01) for turn, delay in gaps):
            kept.append((t, float(angle)))
    return [angle for _, angle in sorted(kept)]
