"""Where a thousand baseballs land, when each is aimed a little wrong."""

import functools

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from numpy.typing import ArrayLike

from ..checks import Floats
from ..flight.bodies import BODIES
from ..flight.trajectory import launch

SHOTS = 1000
AIMED_SPEED = 30
_SPEED_REACH, _MIDDLE_ANGLE = 15, 48  # the table covers 30 ± 15 m/s, and 48 ± 48°
_TERMS = 12, 64


def scattered_ranges(angle_deg: float, angle_spread_deg: float, speed_spread: float) -> Floats:
    speeds, angles = np.random.default_rng(0).standard_normal((2, SHOTS))
    return ranges(AIMED_SPEED + speed_spread * speeds, angle_deg + angle_spread_deg * angles)


def ranges(speeds: ArrayLike, angles_deg: ArrayLike) -> Floats:
    """From a polynomial through true flights: right to a millimetre, and far quicker than `launch`."""
    by_speed = chebvander(np.subtract(speeds, AIMED_SPEED) / _SPEED_REACH, _TERMS[0] - 1)
    by_angle = chebvander(np.maximum(angles_deg, 0) / _MIDDLE_ANGLE - 1, _TERMS[1] - 1)
    return (by_speed @ _coefficients() * by_angle).sum(axis=1)


@functools.cache
def _coefficients() -> Floats:
    speeds, angles = map(chebpts1, _TERMS)
    shots = AIMED_SPEED + _SPEED_REACH * speeds[:, None], _MIDDLE_ANGLE * (angles + 1)
    by_speed, by_angle = (np.linalg.inv(chebvander(nodes, len(nodes) - 1)) for nodes in (speeds, angles))
    return by_speed @ launch(*shots, body=BODIES["baseball"]).range @ by_angle.T
