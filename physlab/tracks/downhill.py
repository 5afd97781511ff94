"""The search for the values whose misses have the least sum of squares, by Levenberg and Marquardt's method."""

from collections.abc import Callable

import numpy as np

from ..checks import Floats

# For some values: the misses, and their slopes, with a row for each miss and a column for each value.
Trial = Callable[[Floats], tuple[Floats, Floats]]

MOST_TRIES = 50


def least_squares(trial: Trial, values: Floats) -> tuple[Floats, Floats, Floats, bool]:
    """The best values, their misses and slopes, and whether the search settled."""
    misses, slopes = trial(values)
    caution = 0.0001
    for _ in range(MOST_TRIES):
        if is_settled(misses, slopes):
            break
        step = best_step(misses, slopes, caution)
        new_misses, new_slopes = trial(values + step)
        if np.sum(new_misses**2) < np.sum(misses**2):
            values, misses, slopes = values + step, new_misses, new_slopes
            caution = caution / 5
        else:
            caution = caution * 4
    return values, misses, slopes, is_settled(misses, slopes)


def best_step(misses: Floats, slopes: Floats, caution: float) -> Floats:
    """The change of the values that would best cancel the misses, if the slopes held. Caution shortens it."""
    brakes = np.diag(np.sqrt(caution) * np.linalg.norm(slopes, axis=0))
    return np.linalg.lstsq(np.vstack([slopes, brakes]), np.append(-misses, np.zeros(len(brakes))))[0]


def is_settled(misses: Floats, slopes: Floats) -> bool:
    """Would even the boldest step change the misses by next to nothing? They are for data of about size 1."""
    change = slopes @ best_step(misses, slopes, caution=0)
    return bool(np.linalg.norm(change) < 1e-4 * np.linalg.norm(misses) + 1e-9)
