"""When a point on a parabola, offset + velocity t + pull t² / 2, first comes within reach of a segment.

The segment runs from 0 to `span`. Vectors are complex numbers. A point that is within reach already arrives
as soon as it is moving further in. Misses give NaN on the way, so callers turn NumPy's warnings off.
"""

import numpy as np

from ...checks import Floats
from ...vectors import dot, nearest_on_segment
from ..broad_phase import TooCrowded

_MOST_ADVANCES = 50
_MOST_LOOKS = 1_000_000
_SEAM = 1e-9  # of the reach: how far a face and its round ends overlap, so that nothing slips between them
_GRAZE = 5e-7  # of the reach: a path that dips no deeper misses. That takes a disc smoothly over a joint


def first_zero(value: Floats, slope: Floats, bend: Floats) -> Floats:
    """When value + slope t + bend t² next falls through zero, or infinity."""
    root = np.sqrt(slope**2 - 4 * bend * value)
    t = np.where(slope < 0, 2 * value / (root - slope), (slope + root) / (-2 * bend))
    return np.where((t >= 0) & ((slope < 0) | (bend < 0)), t, np.inf)


def time_to_segment(
    offset: np.ndarray, velocity: np.ndarray, pull: np.ndarray, span: np.ndarray, reach: Floats, limit: Floats
) -> Floats:
    """The sooner of its two flat faces and its two round ends. Times past `limit` may be wrong."""
    long = span.nonzero()[0]
    if not long.size:
        return _time_to_point(offset, velocity, pull, reach, limit)
    rows = np.append(np.arange(span.size), long)
    ends = _time_to_point(
        np.append(offset, offset[long] - span[long]), velocity[rows], pull[rows], reach[rows], limit[rows]
    )
    time = ends[: span.size]
    # From here on the segment lies along the x axis.
    length, reach = abs(span[long]), reach[long]
    offset, velocity, pull = np.array([offset[long], velocity[long], pull[long]]) * (
        span[long].conj() / length
    )
    side, seam = np.array([[1], [-1]]), _SEAM * reach
    height = side * offset.imag - reach
    overlapping = (height < 0) & (height >= -reach) & (offset.real >= -seam) & (offset.real <= length + seam)
    faces = first_zero(np.where(overlapping, 0, height), side * velocity.imag, side * pull.imag / 2)
    t = np.array([time[long], ends[span.size :], *faces])
    x = offset.real + (velocity.real + pull.real * t / 2) * t
    on_the_part = [x[0] <= seam, x[1] >= length - seam, *((x[2:] >= -seam) & (x[2:] <= length + seam))]
    time[long] = np.where(on_the_part, t, np.inf).min(axis=0)
    return time


def time_to_swinging_segment(
    path: np.ndarray, span: np.ndarray, swing: np.ndarray, reach: Floats, limit: Floats
) -> Floats:
    """The same where the span changes by `swing` each second. `path` is the offset, velocity and pull.

    No formula gives this time, so it looks eight times for each reach of travel, and then ever more closely.
    """
    offset, velocity, pull = path
    travel = (abs(velocity) + abs(pull) * limit + abs(swing)) * limit
    looks = 2 + int(8 * (travel / reach).max())
    if looks * reach.size > _MOST_LOOKS:
        raise TooCrowded
    start, step, entries = np.zeros(reach.size), limit, []
    for count in looks, 32, 32, 32, 32, 32:
        step = step / count
        t = start + np.arange(count + 1)[:, None] * step
        point, segment = offset + (velocity + pull * t / 2) * t, span + swing * t
        gap = abs(point - nearest_on_segment(segment, point)) - reach
        entries.append(gap[1:] < np.minimum(gap[:-1], 0))
        start = start + entries[-1].argmax(axis=0) * step
    return np.where(entries[0].any(axis=0), start + step, np.inf)


def time_to_slide_off(
    offset: np.ndarray, velocity: np.ndarray, pull: np.ndarray, span: np.ndarray, reach: Floats
) -> Floats:
    """When a point that slides along a flat face passes an end. Infinity if it is not on one."""
    length, seam = abs(span), _SEAM * reach
    x, speed, gain = dot(np.array([offset, velocity, pull]), span / length)
    side = np.array([[1], [-1]])
    t = first_zero(np.array([x, length - x]) + 3 * seam, side * speed, side * gain / 2).min(axis=0)
    return np.where((x >= -2 * seam) & (x <= length + 2 * seam), t, np.inf)


def _time_to_point(
    offset: np.ndarray, velocity: np.ndarray, pull: np.ndarray, reach: Floats, limit: Floats
) -> Floats:
    """distance² - reach² is a quartic in t. Advance to the zero of a parabola that stays below it, and repeat."""
    time, rows, t = np.full(reach.size, np.inf), np.arange(reach.size), np.zeros(reach.size)
    for _ in range(_MOST_ADVANCES):
        room, slope = np.maximum(abs(offset) ** 2 - reach**2, 0), 2 * dot(offset, velocity)
        cubic = dot(velocity, pull)
        bend = abs(velocity) ** 2 + dot(offset, pull) + np.minimum(cubic, 0) * (limit - t)
        step = first_zero(room, slope, bend)
        t = t + step
        hits = (t <= limit) & (slope**2 >= 4 * bend * (room + _GRAZE * reach**2))
        time[rows] = np.where(hits, t, np.inf)
        go_on = np.flatnonzero(
            hits & ((abs(cubic) * limit + abs(pull * step) ** 2) * step**2 > 1e-13 * reach**2)
        )
        if not go_on.size:
            break
        offset, velocity = offset + (velocity + pull * step / 2) * step, velocity + pull * step
        offset, velocity, pull = offset[go_on], velocity[go_on], pull[go_on]
        rows, t, reach, limit = rows[go_on], t[go_on], reach[go_on], limit[go_on]
    return time
