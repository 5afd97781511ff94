"""What a track cannot support, in plain words."""

import numpy as np

from .advice import Advice, Measured, Setting
from .kinks import noise_of
from .least_squares import VY, X0, G, K, L, Solution
from .strays import listed, strays_of
from .student import student_95
from .track import Track, points_of

_UNIT_SLIPS = {"feet": 0.3048, "inches": 0.0254, "centimetres": 0.01, "millimetres": 0.001}


def margin(solution: Solution, parameter: int) -> float:
    """Half the width of the 95% interval."""
    return float(student_95(solution.freedom) * np.sqrt(solution.covariance[parameter, parameter]))


def doubts(
    track: Track,
    fit: Solution,
    free: Solution,
    parabola: Solution,
    expected_gravity: float,
    k_per_cd: float | None,
) -> tuple[str, ...]:
    """`free` is the fit with gravity left free, which shows faults that holding it would hide."""
    few = [f"Only {len(track)} points: too few to trust the errors. Mark at least 10 frames."] * (
        len(track) < 10
    )
    # Strays pull the fit, so whatever else looks wrong may only follow from them.
    if not _is_close(free) and (strays := _strays(track)):
        return (*few, strays)
    if sideways := _sideways(track, free, expected_gravity):
        return (*few, sideways)
    interruptions, misfit = _shape(track, free, expected_gravity)
    if interruptions:  # whatever else looks wrong may only follow from these
        return (*few, *interruptions)
    held, found = fit is not free, [*few, misfit]
    if margin(free, G) < 0.05 * abs(free.values[G]) or not _falls_steadily(parabola, expected_gravity):
        found += [_gravity(free, expected_gravity, held), _drag(fit), _lift(fit, expected_gravity)]
    elif not held:
        steady = (
            "It falls at a steady speed, which is its terminal speed. That fixes only g / k, so hold g, with "
        )
        return (*few, Advice(steady, Setting("gravity", expected_gravity), "."))
    if not fit.settled:
        found.append("The fit did not settle on one answer, so do not rely on its numbers.")
    if k_per_cd and fit.values[K] > margin(fit, K) and not 0.05 < fit.values[K] / k_per_cd < 3:
        found.append("Cd is far from any ball's. Check that the mass is in kg and the diameter in metres.")
    return tuple(filter(None, found))


def _is_close(fit: Solution) -> bool:
    """Are its misses no more than the marks' own slips, or a lens, would explain?"""
    return bool(np.sqrt(np.mean(fit.residuals**2)) < max(2.5 * noise_of(fit.residuals), 0.004 * fit.extent))


def _strays(track: Track) -> str:
    times = track.t[strays_of(track.t, points_of(track))]
    if len(times) > 1:
        return (
            f"The points at {listed(times)} are strays, far from the rest. Mark them again, or delete them."
        )
    if len(times) == 1:
        return f"The point at {listed(times)} is a stray, far from the rest. Mark it again, or delete it."
    return ""


def _sideways(track: Track, free: Solution, gravity: float) -> str:
    """Is it a good parabola that bends along x, where a flight under gravity is no good?"""
    t = (track.t - track.t[0]) / free.duration
    curve = np.polyfit(t, points_of(track), 2)
    (across, down), misses = abs(curve[0]), points_of(track) - np.vander(t, 3) @ curve
    miss, its_miss = (np.sqrt(np.mean(rows**2)) for rows in (misses, free.residuals))
    is_explained = abs(free.values[G] / gravity - 1) < 0.15 and its_miss < 1.5 * miss
    if across < max(3 * down, 60 * miss, 0.1 * free.extent) or is_explained:
        return ""
    side, turn_deg = ("right", 270) if curve[0, 0] > 0 else ("left", 90)
    return Advice(
        f"The ball falls sideways, to the {side}. Turn a clip upright with ",
        Setting("turn_deg", turn_deg),
        "; in a table, swap x and y.",
    )


def _falls_steadily(parabola: Solution, gravity: float) -> bool:
    """Does its downward speed change by far less than that speed, and by far less than free fall would make it?"""
    change = (abs(parabola.values[G]) + margin(parabola, G)) * parabola.duration
    return change < min(-0.25 * parabola.values[VY], 0.25 * gravity * parabola.duration)


def _drag(fit: Solution) -> str:
    k, reach = fit.values[K], margin(fit, K)
    if abs(k) <= reach:
        return Advice(
            "Drag is not detectable: k could be 0, or up to ",
            Measured("drag_factor", f"{k + reach:.2g}"),
            " /m. Try a lighter ball or a longer flight.",
        )
    if k < 0:
        return (
            "The drag comes out negative, which air cannot do. Usually the ball moved towards the camera, "
            "the camera was tilted, or the hand was still pushing."
        )
    return ""


def _lift(fit: Solution, gravity: float) -> str:
    spreads = np.sqrt(fit.covariance.diagonal())
    if abs(fit.covariance[G, L]) > 0.9 * spreads[G] * spreads[L] and margin(fit, G) > 0.02 * gravity:
        alike = "On this track lift looks much like a change of g. To tell them apart, hold g with "
        return Advice(alike, Setting("gravity", gravity), ", or film a flight that turns further.")
    if spreads[L] and abs(fit.values[L]) <= margin(fit, L):
        most = Measured("lift_factor", f"{abs(fit.values[L]) + margin(fit, L):.2g}")
        return Advice("Lift is not detectable: l could be 0, or as large as ", most, " /m.")
    return ""


def _gravity(free: Solution, expected: float, held: bool) -> str:
    g, reach = free.values[G], margin(free, G)
    if reach > max(abs(g), expected) / 2 and not held:
        return "This track hardly fixes g. Film more of the part where the speed changes, or hold g at a known value."
    if abs(g - expected) <= max(0.005 * expected, 2 * reach):  # the Earth's own g varies by 0.5%
        return ""
    said: list[str | Setting] = [
        Advice(
            "From the track, g comes out as ",
            Measured("gravity", f"{g:.3g}"),
            f" m/s², not about {expected:g}.",
        )
    ]
    slow = Setting("frame_rate"), " gives the true frame rate of slow motion."
    if is_tiny := abs(g) < 0.1 * expected:
        said += [" That is far too small; ", *slow]
    if g < 0:
        said += [
            " It is negative, so y is probably flipped. Try again with ",
            Setting("y_down", True),
            ".",
        ]
        if abs(-g / expected - 1) < 0.15:
            return Advice(*said)
    for unit, metres in _UNIT_SLIPS.items():
        if abs(abs(g) * metres / expected - 1) < 0.15:
            fits = f" The units may be wrong: it would fit {unit} ("
            return Advice(*said, fits, Setting("scale", metres), "), or pixels of that size.")
    lighter = " A light body is also held up by buoyancy." if 0 < g < expected else ""
    if abs(g / expected - 1) < 0.3:
        said.append(" The length scale may be off")
        if free.covariance[X0, X0] and not free.covariance[L, L]:
            said += [", or the ball may have had spin, which the fit allows for with ", Setting("lift", True)]
        return Advice(*said, f".{lighter}")
    said.append(" Check the units and the length scale, and whether the ball had spin")
    return Advice(*said, *(["."] if is_tiny else ["; ", *slow]), lighter)


def _shape(track: Track, free: Solution, expected_gravity: float) -> tuple[list[str], str]:
    """The holds and the bounce that interrupt the flight, and failing those any other misfit."""
    if len(track) < 8:
        return [], ""
    blur = 4 * noise_of(free.residuals) + 0.002 * free.extent
    points = track.y if track.x is None else track.x + 1j * track.y
    fits, found = _is_close(free), []
    for order in slice(None), slice(None, None, -1):
        t, away = track.t[order], abs(points[order] - points[order][0])
        last = (np.argmax(away > blur) or len(t)) - 1
        fall = expected_gravity * (t[last] - t[0]) ** 2
        # Even round its apex a free ball moves fall / 8, and it cannot then leap away.
        leaps = not fits and away[min(2 * last, len(t) - 1)] > 6 * blur + 1.5 * fall
        if last >= 2 and (fall / 8 > 2 * blur or leaps):
            first, second = sorted([t[0], t[last]])
            found.append(
                f"The ball seems to be held or at rest from {first:.3g} to {second:.3g} s. "
                "Leave that out of the window."
            )
    y = track.y
    dip = np.minimum(np.maximum.accumulate(y), np.maximum.accumulate(y[::-1])[::-1]) - y
    bottom = int(np.argmax((dip > 2 * blur) & (y <= np.roll(y, 1)) & (y < np.roll(y, -1))))
    steps = np.diff(y) / np.diff(track.t)
    # A bounce turns at once, where a flight with y flipped turns slowly.
    if not fits and bottom and np.ptp(steps[max(bottom - 2, 0) : bottom + 2]) > 0.6 * abs(steps).max():
        found.append(
            f"The ball seems to bounce at about {track.t[bottom]:.3g} s. End the window before that."
        )
    pattern = "The residuals follow a pattern. Look for a hold or a bounce inside the window, "
    pattern += "spin, or a moving camera."
    return found, "" if fits else pattern
