"""Tells apart the runs that share their columns: trials, things, or a clock that starts again."""

import itertools
import re

from .cells import Row, cell, number
from .names import Heading, names_a_thing, plain


def stacked(
    rows: list[Row], titles: list[str], headings: list[Heading], time: int | None
) -> dict[str, list[Row]]:
    """The rows of each run, by its name. `time` is the column of times, if it is known."""
    names = [""] * len(rows)
    trial = next((n for n, heading in enumerate(headings) if heading.role == "run"), None)
    trials = _labels(rows, titles, trial) if time is not None and trial is not None else []
    if time is not None:
        names = trials or _restarts(rows, time)
    thing = thing_column(rows, titles, headings)
    things = [] if thing is None else _labels(rows, titles, thing)
    if not _changes(things) <= _changes(names):
        names = [f"{a}, {b}" for a, b in zip(trials, things, strict=True)] if trials else things
    runs: dict[str, list[Row]] = {}
    for name, row in zip(names, rows, strict=True):
        runs.setdefault(name, []).append(row)
    return runs if len(runs) > 1 else {"": rows}


def thing_column(rows: list[Row], titles: list[str], headings: list[Heading]) -> int | None:
    """The column that says whose each row is: one such as "id", or any that tells apart rows of one time."""
    spare = [n for n, heading in enumerate(headings) if heading.role is None and not heading.unit]
    named = (n for n in spare if names_a_thing(titles[n]))
    candidates = itertools.chain(named, _telling_apart(rows[:1000], headings, spare))
    return next((n for n in candidates if _holds_labels(rows, n) and _labels(rows, titles, n)), None)


def _telling_apart(rows: list[Row], headings: list[Heading], columns: list[int]) -> list[int]:
    clocks = [n for n, heading in enumerate(headings) if heading.role in ("t", "frame")]
    times = [tuple(cell(row, n) for n in clocks[:2]) for row in rows]
    if not clocks or len(_changes(times)) > 0.75 * len(rows):
        return []

    def tells_apart(labels: list[str]) -> bool:
        return all(labels) and len(set(zip(times, labels, strict=True))) == len(rows)

    return [n for n in columns if tells_apart([cell(row, n) for row in rows])]


def _holds_labels(rows: list[Row], column: int) -> bool:
    """A few words or whole numbers, from the first row on, and not measurements or the odd note."""
    labels = {cell(row, column) for row in rows} - {""}
    has_fractions = any(re.match(r"-?\d*[.,]0*[1-9]", label) for label in labels)
    return bool(cell(rows[0], column)) and len(labels) <= len(rows) / 3 and not has_fractions


def _labels(rows: list[Row], titles: list[str], column: int) -> list[str]:
    """A name for each row, such as "Trial 2", or no names if they would not group the rows."""
    title = titles[column].rstrip(" #") or f"column {column + 1}:"
    first_spellings: dict[str, str] = {}  # "Red" and "red." are one thing
    labels, key = [], ""
    for row in rows:
        key = cell(row, column) or key
        labels.append(first_spellings.setdefault(plain(key).rstrip("."), f"{title} {key}"))
    return labels if 1 < len(set(labels)) < len(rows) else []


def _restarts(rows: list[Row], time: int) -> list[str]:
    """For each row, the line at which its clock started. Times that only fall are one run, newest first."""
    times = [(i, t) for i, row in enumerate(rows) if (t := number(cell(row, time))) is not None]
    restarts = [i for (_, before), (i, t) in itertools.pairwise(times) if t < before]
    cuts = [0, *(restarts if len(restarts) < len(times) - 1 else []), len(rows)]
    return [name for a, b in itertools.pairwise(cuts) for name in [f"from line {rows[a][0]}"] * (b - a)]


def _changes(labels: list) -> set[int]:
    return {i for i, (before, label) in enumerate(itertools.pairwise(labels)) if label != before}
