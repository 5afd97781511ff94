"""Finds the rows of sums, means and the like that a spreadsheet has above or below its measurements."""

import itertools

import numpy as np

from ...checks import Floats
from .cells import Row, cell, number, numbers

_MOST_ROWS = 8  # of summary, at either end
_FEWEST_MEASURED = 3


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
    count, mean, spread = len(measured), measured.mean(), measured.std(ddof=1)
    extremes = [measured.min(), measured.max(), np.ptp(measured), count]
    middles = [mean, np.median(measured)]
    spreads = [spread, measured.std(), spread**2, spread / np.sqrt(count)]
    # A spreadsheet works from more digits than it shows. The extremes are strict, as real points lie near them.
    slack = 0.02 * np.ptp(measured)
    largest = abs(measured).max()
    shown = [np.round([*extremes, *middles, count * mean], digits) for digits in (1, 2, 3, 4, 15)]
    matches = [
        np.isclose(claimed, np.concatenate(shown), rtol=1e-9),
        np.isclose(claimed, spreads, rtol=0.03),
        np.isclose(claimed, middles, rtol=0, atol=slack),
        np.isclose(claimed, count * mean, rtol=0, atol=count * slack),
        # A sum may miss a row that was added later. Far outside the measurements, it is still no point.
        np.isclose(claimed, count * mean, rtol=0, atol=1.5 * largest) & (abs(claimed) > 4 * largest),
    ]
    return bool(np.hstack(matches).any(axis=1).all())
