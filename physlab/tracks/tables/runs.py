"""From rows of cells to the runs that they hold, stacked or side by side."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .axes import Doubt, with_unheaded_x, with_z
from .cells import NO_SAVED_VALUES, UNSAVED_FORMULA, Row, cell, is_data, number, numbers, trimmed
from .names import METRES, UNITS, Heading, bare_unit, read_heading
from .remarks import Remark, stated_units
from .sources import read_sheets
from .stacks import stacked, thing_column
from .summaries import summary_lines

_MOST_RUNS = 1000
_MOST_REMARKS = 100  # lines, above a table or below it
_MEASUREMENT = re.compile(
    r"[-+]?[.,]?\d|(?i:nan|n/?a|-?inf)$|#[A-Z/0]{3,}[!?]?$"
)  # or what stands for a failed one
POSITIONS = ("x", "y", "height", "position", "distance")


@dataclass
class Run:
    """Rows, with the heading of every column, and which columns seem to be t, x and y."""

    name: str
    titles: list[str]
    headings: list[Heading]
    rows: list[Row]
    roles: dict[str, int] = field(default_factory=dict)
    has_neighbours: bool = False  # other runs, in other columns of its rows
    remarks: dict[str, Remark] = field(default_factory=dict)  # on the units of t, x and y
    summaries: frozenset[int] = frozenset()  # the lines of sums, means and the like, which are not in `rows`
    doubt: str = ""  # why it has no roles, though its headings are known

    def without(self, summaries: set[int]) -> "Run":
        rows = [row for row in self.rows if row[0] not in summaries]
        return replace(self, rows=rows, summaries=self.summaries | summaries)


def find_runs(source: Any) -> list[Run]:
    sheets = {name: rows for name, rows in read_sheets(source).items() if rows}
    found = (
        replace(run, name=", ".join(filter(None, [sheet if len(sheets) > 1 else "", run.name]))[:80])
        for sheet, rows in sheets.items()
        for block, above in _blocks(rows)
        for track in _side_by_side(block, above)
        for run in _stacked(track)
    )
    runs = list(itertools.islice(found, _MOST_RUNS + 1))
    if not runs and any(UNSAVED_FORMULA in cells for rows in sheets.values() for _, cells in rows):
        raise ValueError(NO_SAVED_VALUES)
    if not runs:
        raise ValueError(
            "the file has no rows of numbers: it needs a column of times and one or two of positions"
        )
    if len(runs) > _MOST_RUNS:
        raise ValueError(
            f"the file has more than the limit of {_MOST_RUNS:,} runs; are its rows out of time order?"
        )
    return [_with_axes(run) for run in runs]


def _is_words(row: Row) -> bool:
    return number(row[1][0]) is None and not is_data(row[1])


def _is_measured(row: Row) -> bool:
    """However badly it was typed."""
    return any(_MEASUREMENT.match(text) or text == UNSAVED_FORMULA for text in row[1]) and not _is_units(row)


def _is_header(row: Row) -> bool:
    if number(row[1][0]) is not None:
        return False
    roles = {read_heading(text).role for text in row[1]}
    return bool(roles & {"t", "frame"}) and bool(roles.intersection(POSITIONS))


def _is_units(row: Row) -> bool:
    texts = [text for text in row[1] if text]
    known = sum(bare_unit(text) in UNITS or (text[0] in "([" and text.count(" ") < 2) for text in texts)
    return known >= min(2, len(texts) or 1) and not is_data(row[1])


def _blocks(rows: list[Row]) -> Iterator[tuple[Run, Row]]:
    """Each header with the rows under it, and the row of titles above it."""
    starts = [i for i, row in enumerate(rows) if _is_header(row)]
    if not starts:  # the headings, if any, are not ones that we know
        first = next((i for i, row in enumerate(rows) if is_data(row[1])), None)
        if first is None:
            return
        words = [row for row in rows[:first] if sum(map(bool, row[1])) > 1 and not _is_units(row)]
        rows, starts = ([(0, []), *rows], [0]) if not words else (rows, [rows.index(words[-1])])
    elif starts[0] > 2 and all(number(cells[0]) is not None for _, cells in rows[starts[0] - 3 : starts[0]]):
        rows, starts = [(0, []), *rows], [0, *(start + 1 for start in starts)]  # rows that lost their header
    above: Row | None = None
    footer = list(itertools.takewhile(_is_words, rows[: -_MOST_REMARKS - 1 : -1]))
    remarks, read_to = stated_units(footer, {}), 0
    for start, end in itertools.pairwise([*starts, len(rows)]):
        above = above or (rows[start - 1] if start and not is_data(rows[start - 1][1]) else (0, []))
        body = rows[start + 1 : end]
        first = next((i for i, row in enumerate(body) if _is_measured(row)), None)
        if first is None or not any(number(text) is not None for _, cells in body for text in cells):
            continue  # long names, with the short ones still to come
        width = max(len(trimmed(row[1])) for row in [rows[start], *body])
        titles = [cell(rows[start], column).lstrip("#% ") for column in range(width)]
        units = next(filter(_is_units, body[:first]), (0, []))
        headings = [
            heading._replace(unit=heading.unit or bare_unit(cell(units, column)))
            for column, heading in enumerate(map(read_heading, titles))
        ]
        while not _is_measured(body[-1]):
            body.pop()  # a footer, or the next block's titles
        if all(any(row[1][len(rows[start][1]) :]) for row in body[first:]):
            # Every row is wider than the header, so the names may be over the wrong columns.
            headings = [Heading(None, "", "")] * width
        # Titles over no numbers, or that mean nothing to us, may be a remark. One holds for later blocks too.
        is_headed = any(heading.role for heading in headings)
        beside = titles[max(len(trimmed(cells)) for _, cells in body[first:]) if is_headed else 0 :]
        comments = [row for row in body if _is_words(row) and not (is_headed and row is units)]
        words = [*rows[read_to:start], (rows[start][0], beside), *comments]
        remarks = stated_units(words[:_MOST_REMARKS], remarks)
        yield Run("", titles, headings, body[first:], remarks=remarks), above
        above, read_to = None, start + 1 + len(body)


def _side_by_side(block: Run, above: Row) -> list[Run]:
    """The tracks under one header. If the headings leave any doubt, none has its roles filled in."""
    present = {heading.role for heading in block.headings}
    vertical = next((role for role in POSITIONS[1:] if role in present), "y")
    across = "distance" if "x" not in present and _distance_is_across(block, vertical) else "x"
    meaning = {"t" if "t" in present else "frame": "t", across: "x", vertical: "y"}
    groups: dict[str, list[tuple[str, int]]] = {}
    for column, heading in enumerate(block.headings):
        if role := meaning.get(heading.role or ""):
            groups.setdefault(heading.run, []).append((role, column))
    times = sorted(column for group in groups.values() for role, column in group if role == "t")
    labelled = [(label, roles) for label, group in groups.items() for roles in _pair_up(group)]
    used = {column for _, roles in labelled for column in roles.values()}
    if (
        not times
        or not labelled
        or (any("x" not in roles for _, roles in labelled) and _could_hold_x(block, used))
    ):
        return [block]
    names = list(dict.fromkeys(text for text in above[1] if text))
    if len(names) != len(labelled):
        names = [""] * len(labelled)
    if len(times) != len(labelled):  # they share: each takes the nearest time on its left
        times = [max((t for t in times if t < roles["y"]), default=times[0]) for _, roles in labelled]
    return [
        replace(block, name=label or name, roles={"t": time, **roles}, has_neighbours=len(labelled) > 1)
        for (label, roles), name, time in zip(labelled, names, times, strict=True)
    ]


def _pair_up(columns: list[tuple[str, int]]) -> list[dict[str, int]]:
    """The nth x with the nth y. If their counts differ, nothing says which belong together."""
    xs, ys = ([column for role, column in columns if role == axis] for axis in "xy")
    if len(xs) == len(ys):
        return [{"x": x, "y": y} for x, y in zip(xs, ys, strict=True)]
    return [] if xs else [{"y": y} for y in ys]


def _distance_is_across(block: Run, vertical: str) -> bool:
    """Beside a height, a distance is x, unless it is only the distance fallen."""
    roles = [heading.role for heading in block.headings]
    if vertical not in ("y", "height") or vertical not in roles or "distance" not in roles:
        return False
    pairs = numbers(block.rows, [roles.index("distance"), roles.index(vertical)])
    seen = pairs[~np.isnan(pairs).any(axis=1)]
    spread = (
        np.linalg.svd((seen - seen[0]) / (np.ptp(seen, axis=0) + 1e-300), compute_uv=False)
        if len(seen) > 2
        else (1, 1)
    )
    return bool(spread[1] > 0.02 * spread[0])


def _could_hold_x(block: Run, used: set[int]) -> bool:
    """Is there a spare column that may be x, so that what looks like a drop may be a throw? "Fitted y" is none."""
    thing = thing_column(block.rows, block.titles, block.headings)
    return any(
        heading.role in (None, *POSITIONS)
        and (heading.unit in METRES or not re.search(r"/|^(?:n|j|kg|g|rad|deg|°|s|ms)$", heading.unit))
        and not re.search(r"\by\b", title, re.IGNORECASE)
        and len({number(cell(row, column)) for row in block.rows[:1000]} - {None}) > 2
        for column, (title, heading) in enumerate(zip(block.titles, block.headings, strict=True))
        if title and column not in used and column != thing
    )


def _stacked(run: Run) -> Iterator[Run]:
    if run.roles:
        # A row of means would seem to start the clock again. A numbered trial is real, even with one point.
        trials = [column for column, heading in enumerate(run.headings) if heading.role == "run"]
        numbered = {row[0] for row in run.rows for column in trials if cell(row, column).isdigit()}
        run = run.without(summary_lines(run.rows, run.roles) - numbered)
    for name, rows in stacked(run.rows, run.titles, run.headings, run.roles.get("t")).items():
        yield replace(run, rows=rows, name=", ".join(filter(None, [run.name, name])))


def _with_axes(run: Run) -> Run:
    if not run.roles:
        return run
    unheaded = [column for column, title in enumerate(run.titles) if not title]
    try:
        if "x" in run.roles:
            return replace(run, roles=with_z(run.rows, run.headings, run.roles))
        return replace(run, roles=with_unheaded_x(run.rows, unheaded, run.roles))
    except Doubt as doubt:
        return replace(run, roles={}, doubt=str(doubt))
