"""What bounces and collisions share: a smooth path with a sudden turn in it, fitted by linear least squares."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..checks import Floats
from .student import student_95


class Estimate(NamedTuple):
    values: Floats
    covariance: Floats
    misses: Floats

    def of(self, function: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        """A function of the values, and its standard errors."""
        variances, directions = np.linalg.eigh(self.covariance)
        nudges = (directions * np.sqrt(variances.clip(0))).T
        changes = [(function(self.values + nudge) - function(self.values - nudge)) / 2 for nudge in nudges]
        return function(self.values), np.sqrt(np.square(changes).sum(axis=0))


def estimate(columns: Floats, seen: Floats) -> Estimate:
    """The mix of the columns that comes nearest to what was seen.

    With few points the errors are widened, so that 1.96 of them are always Student's 95% interval.
    """
    sizes = np.linalg.norm(columns, axis=0) + 1e-100
    is_used = sizes > 1e-100
    inverse = np.linalg.pinv(columns / sizes) * (is_used / sizes)[:, None]
    values = inverse @ seen
    misses, freedom = seen - columns @ values, max(len(seen) - int(is_used.sum()), 1)
    widening = student_95(freedom) / 1.96
    variance = max(misses @ misses / freedom, (1e-9 * np.ptp(seen)) ** 2)
    return Estimate(values, inverse @ inverse.T * variance * widening**2, misses)


def noise_of(values: np.ndarray) -> float:
    """A mark's typical slip. Third differences cancel a smooth path, and the median ignores a kink."""
    return float(1.48 * np.median(abs(np.diff(values, 3, axis=0))) / np.sqrt(20)) if len(values) > 3 else 0


def lows_of(y: Floats, blur: float) -> list[int]:
    """The lowest point of each dip that is deeper than the blur."""
    lows, heights, turn, is_falling = [], y.tolist(), 0, False
    for n, height in enumerate(heights):
        back = height - heights[turn] if is_falling else heights[turn] - height
        if back > blur:
            lows += [turn] * is_falling
            is_falling = not is_falling
        if back > blur or back < 0:
            turn = n
    return lows
