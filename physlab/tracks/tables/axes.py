"""Where the headings cannot say which columns are x and y, the motion does."""

import numpy as np

from ...checks import Floats
from .cells import Row, numbers
from .names import METRES, Heading


class Doubt(ValueError):
    """The motion does not settle it either."""


def with_z(rows: list[Row], headings: list[Heading], roles: dict[str, int]) -> dict[str, int]:
    """Of y and z, the one that gravity bends is up. Of the other two, x is across unless it hardly moves."""
    y_heading = headings[roles["y"]]
    heights = [
        n for n, heading in enumerate(headings) if (heading.role, heading.run) == ("height", y_heading.run)
    ]
    if y_heading.role != "y" or not heights:
        return roles
    x, y, z = roles["x"], roles["y"], min(heights, key=lambda n: abs(n - roles["y"] - 0.5))
    units = [headings[n].unit or "m" for n in (x, y, z)]
    t, *positions = _complete(rows, [roles["t"], x, y, z])
    if len(set(t)) < 4 or (len(set(units)) > 1 and not set(units) <= set(METRES)):
        return roles
    place = {
        n: METRES.get(unit, 1) * values for n, unit, values in zip((x, y, z), units, positions, strict=True)
    }
    rounding = 1e-3 * max(map(np.ptp, place.values()))
    y_bend, z_bend = (_off_the_line(t, place[n])[1] for n in (y, z))
    if z_bend <= max(1.2 * y_bend + rounding, 2 * _noise(place[z])):
        up, level = y, z
    elif z_bend > 3 * y_bend:
        up, level = z, y
    else:
        raise Doubt(f"columns {y + 1} and {z + 1} both curve, so either may be the height")
    is_x_still = np.ptp(place[x]) < np.ptp(place[level]) / 5 and np.ptp(place[level]) > np.ptp(place[up]) / 5
    return {**roles, "x": level if is_x_still else x, "y": up}


def with_unheaded_x(rows: list[Row], unheaded: list[int], roles: dict[str, int]) -> dict[str, int]:
    """Beside a drop, a column with no heading is x if it stands where x would and moves as x does.

    If it does neither, it is someone's working.
    """
    for column in unheaded:
        t, values, y = _complete(rows, [roles["t"], column, roles["y"]])
        if len(set(values)) < 3 or len(set(t)) < len(t):
            continue
        is_between = min(roles.values()) < column < max(roles.values())
        glides = _glides(t, values) and not _is_working(t, values, y)
        if is_between and glides:
            return {**roles, "x": column}
        if is_between or glides:
            raise Doubt(f"column {column + 1} has no heading, and may be x")
    return roles


def apparent_gravity(t: Floats, y: Floats) -> float:
    """The size of the best parabola's acceleration."""
    if len(t) < 3:
        return 0
    t = t - t.mean()
    half_gravity = np.linalg.lstsq(np.vander(t, 3), y, rcond=None)[0][0]
    return 2 * abs(half_gravity)


def _complete(rows: list[Row], columns: list[int]) -> Floats:
    table = numbers(rows, columns)
    return table[~np.isnan(table).any(axis=1)].T


def _off_the_line(t: Floats, values: Floats) -> tuple[float, float]:
    """The slope of the best straight line, and how far the values stray from it."""
    t, values = t - t.mean(), values - values.mean()
    slope = t @ values / (t @ t + 1e-300)
    return slope, np.std(values - slope * t)


def _noise(values: Floats) -> float:
    """A third difference has nothing of a parabola, and 20 times the noise's variance."""
    return np.sqrt(np.mean(np.diff(values, 3) ** 2) / 20)


def _glides(t: Floats, values: Floats) -> bool:
    """Do the values go one way, steadily or slowing, as x does and t² does not?"""
    half = len(t) // 2
    early, late = (
        _off_the_line(t[: half + 1], values[: half + 1])[0],
        _off_the_line(t[half:], values[half:])[0],
    )
    is_smooth = _off_the_line(t, values)[1] < 0.15 * np.ptp(values)
    return bool(is_smooth and early * late > 0 and abs(late) < 1.5 * abs(early))


def _is_working(t: Floats, values: Floats, y: Floats) -> bool:
    """Are the values a count of the rows, the time in ms, the speed of the fall, or its steps?"""
    if np.median(np.diff(values)) == 1 or np.allclose(values, 1000 * t):
        return True
    rates = abs(np.gradient(y, t)), abs(np.gradient(y))
    return any(np.median(abs(abs(values) - rate)) < 0.1 * np.ptp(values) for rate in rates)
