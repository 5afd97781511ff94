"""Finds the rows of sums, means and the like that a spreadsheet has above or below its measurements."""

import itertools

import numpy as np

from ...checks import Floats
from .cells import Row, cell, number, numbers

_MOST_ROWS = 8  # of summary, at either end
_FEWEST_MEASURED = 3
_ROUNDING = 0.02  # of a column's range


def summary_lines(rows: list[Row], roles: dict[str, int]) -> set[int]:
    """The lines at either end that break step with the others, and hold only statistics of them."""
    columns, timed = [roles[role] for role in "txy" if role in roles], "t" in roles
    rows = [row for row in rows if number(cell(row, columns[0])) is not None]
    watched, reach = columns[:1] if timed else columns, _MOST_ROWS + _FEWEST_MEASURED + 1
    tops = _breaks(numbers(rows[:reach], watched), timed)
    bottoms = _breaks(numbers(rows[-reach:][::-1], watched), timed)
    if not tops and not bottoms:
        return set()
    table = numbers(rows, columns)
    for top, bottom in sorted(itertools.product([0, *tops], [0, *bottoms]), key=sum, reverse=True):
        end = len(rows) - bottom
        outer = [*range(top), *range(end, len(rows))]
        if end - top >= _FEWEST_MEASURED and all(map(_are_statistics, table[outer].T, table[top:end].T)):
            return {rows[i][0] for i in outer}
    return set()


def _breaks(edge: Floats, timed: bool) -> list[int]:
    """After how many rows, counted inwards, comes a leap, or a clock that stands or turns back."""
    steps, counts = np.diff(edge, axis=0), []
    for count in range(1, min(_MOST_ROWS + 1, len(steps))):
        step, inner = steps[count - 1], steps[count : count + 3]
        leaps = np.linalg.norm(step) > 2 * np.linalg.norm(inner, axis=1).max()
        turns = timed and inner.all() and step[0] * inner[0, 0] <= 0
        if leaps or turns:
            counts.append(count)
    return counts


def _are_statistics(claimed: Floats, measured: Floats) -> bool:
    claimed, measured = claimed[~np.isnan(claimed), None], measured[~np.isnan(measured)]
    if len(measured) < 2:
        return False
    exact = [measured.min(), measured.max(), np.ptp(measured), len(measured)]
    rounded = [measured.mean(), np.median(measured), measured.std(), measured.std(ddof=1)]
    slack = _ROUNDING * np.ptp(measured) + 1e-12
    is_exact = np.isclose(claimed, exact, rtol=1e-9)
    is_rounded = abs(claimed - rounded) <= slack
    is_sum = abs(claimed / len(measured) - measured.mean()) <= slack
    return bool(np.hstack([is_exact, is_rounded, is_sum]).any(axis=1).all())
