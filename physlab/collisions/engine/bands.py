"""Linear equations in which each unknown is tied only to a few that stand near it in the order."""

import numpy as np

from ...checks import Floats
from ...libraries import load
from ..broad_phase import TooCrowded

_MOST_AT_ONCE = 100  # unknowns
_LEAST_BLOCK = 20  # smaller blocks would spend their time in Python
_MOST_WITHOUT_SCIPY = 2000
_MOST_ENTRIES = 100_000_000


def solve_symmetric(rows: np.ndarray, columns: np.ndarray, values: Floats, right: Floats) -> np.ndarray:
    """The x with matrix @ x = right, where the matrix is the sum of these entries, and is positive definite."""
    size = right.size
    if size <= _MOST_AT_ONCE:
        return np.linalg.solve(np.bincount(rows * size + columns, values, size**2).reshape(size, size), right)
    if size <= _MOST_WITHOUT_SCIPY:
        return _by_blocks(rows, columns, values, right)
    below = rows - columns
    width = int(below.max()) + 1
    if size * width > _MOST_ENTRIES:
        raise TooCrowded
    band = np.bincount(columns * width + np.maximum(below, 0), values * (below >= 0), size * width)
    solve = load("scipy.linalg", "a large pile").solveh_banded
    return solve(band.reshape(size, width).T, right, overwrite_ab=True, lower=True, check_finite=False)


def _by_blocks(rows: np.ndarray, columns: np.ndarray, values: Floats, right: Floats) -> Floats:
    """Cut it into blocks so wide that each is tied only to the next. Eliminate them in turn, and then go back."""
    count = max(right.size // max(int((columns - rows).max()), _LEAST_BLOCK), 1)
    width = -(-right.size // count)
    # A row's strip holds its ties to its own block, its right side, and its ties to the next block.
    place = columns - rows // width * width
    index = rows * (2 * width + 1) + np.maximum(place, 0) + (place >= width)
    strips: np.ndarray = np.bincount(index, values * (place >= 0), count * width * (2 * width + 1)).reshape(
        count * width, -1
    )
    padding = np.arange(right.size, count * width)
    strips[: right.size, width], strips[padding, padding % width] = right, 1
    strips = strips.reshape(count, width, -1)
    solved = []
    for strip, following in zip(strips, strips[1:], strict=False):
        solved.append(np.linalg.solve(strip[:, :width], strip[:, width:]))
        change = strip[:, width + 1 :].T @ solved[-1]
        following[:, width] -= change[:, 0]
        following[:, :width] -= change[:, 1:]
    x = [np.linalg.solve(strips[-1, :, :width], strips[-1, :, width])]
    for block in reversed(solved):
        x.append(block[:, 0] - block[:, 1:] @ x[-1])
    return np.concatenate(x[::-1])[: right.size]
