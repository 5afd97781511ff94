"""The numbers in a run's chosen columns. A row is either read or counted as skipped."""

import re
from typing import Any, NamedTuple

import numpy as np

from ...checks import LARGEST, Floats
from .cells import NO_SAVED_VALUES, UNSAVED_FORMULA, cell, number, without_unit
from .names import METRES, SECONDS
from .remarks import Bearing
from .runs import Run


class Values(NamedTuple):
    table: Floats
    lines: list[int]
    skipped: list[int]
    units: list[str]  # each column's, from its heading, its cells or a clear remark


def describe(run: Run, column: int) -> str:
    return f"{column + 1} {run.titles[column][:60]!r}" if run.titles[column] else str(column + 1)


def read_values(run: Run, roles: dict[str, int]) -> Values:
    """The complete rows. If one of the roles is t, which comes first, a repeated row is skipped."""
    columns, timed = list(roles.values()), "t" in roles
    kept: list[Any] = []
    written: list[list[str]] = []
    lines, skipped = [], []
    for row in run.rows:
        texts = [cell(row, column) for column in columns]
        values = [number(text) for text in texts]
        if UNSAVED_FORMULA in texts:
            raise ValueError(NO_SAVED_VALUES)
        if None in values or (timed and kept and values == kept[-1]):
            if any(texts) or not run.has_neighbours:  # the rows below a short run are its neighbour's
                skipped.append(row[0])
            continue
        if timed and kept and values[0] == kept[-1][0]:
            raise ValueError(
                f"line {row[0]} has the same time as the row before, {texts[0]}: export more decimals, "
                'or, if the rows are of several things, name each in a column headed "id"'
            )
        if max(map(abs, filter(None, values)), default=0) > LARGEST:
            raise ValueError(f"line {row[0]} has a number larger than {LARGEST:g}")
        kept.append(values)
        written.append(texts)
        lines.append(row[0])
    if not kept:
        clock = next(filter(re.compile(r"\d+:\d\d").match, (cell(row, columns[0]) for row in run.rows)), None)
        if clock:
            raise ValueError(
                f"the times are a timecode, such as {clock[:20]}: export them in seconds or as frame numbers"
            )
        raise ValueError(
            f"no row has numbers in all of the columns {', '.join(describe(run, c) for c in columns)}"
        )
    split = [[without_unit(text) for text in texts] for texts in zip(*written, strict=True)]
    stated = {role: remark.unit for role, remark in run.remarks.items() if remark.bearing is Bearing.CLEAR}
    units = [
        _unit(run, roles[role], cells) or stated.get(role, "")
        for role, cells in zip(roles, split, strict=True)
    ]
    counted = [unit or run.headings[column].role or "" for column, unit in zip(columns, units, strict=True)]
    _refuse_thousands([[digits for digits, _ in cells] for cells in split], counted, timed)
    return Values(np.array(kept), lines, skipped, units)


def _unit(run: Run, column: int, cells: list[tuple[str, str]]) -> str:
    units = {run.headings[column].unit, *(unit for _, unit in cells)} - {""}
    if len({SECONDS.get(unit) or METRES.get(unit) or unit for unit in units}) > 1:
        raise ValueError(
            f"column {describe(run, column)} mixes the units {' and '.join(sorted(units))}: use one"
        )
    return min(units, default="")


def _refuse_thousands(columns: list[list[str]], units: list[str], timed: bool) -> None:
    """1,000 is one or a thousand. It is one where the other numbers show that the mark is a decimal mark."""
    marked = [text for texts in columns for text in texts if "," in text or "." in text]
    doubtful = [text for text in marked if re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", text)]
    if not doubtful:
        return
    if len({text[max(text.rfind(","), text.rfind("."))] for text in marked}) > 1:
        raise ValueError(
            f"the file mixes points and commas, so {doubtful[0]} could be a decimal or thousands: "
            "use one decimal mark and no thousands separator"
        )
    # Beside whole numbers in the hundreds, or in a small unit, small numbers with three decimals each are suspect.
    lengths = [texts for i, texts in enumerate(columns) if i or not timed or doubtful[0] in texts]
    large = any(re.fullmatch(r"-?\d{3}", text) for texts in lengths for text in texts)
    small = all(len(text.lstrip("-")) <= 6 for text in doubtful)
    if len(doubtful) == len(marked) and small and (large or any(map(_is_small, units))):
        raise ValueError(
            f"{doubtful[0]} seems to have {doubtful[0][-4]!r} as a thousands separator, but that could be a "
            "decimal mark: export the file with no thousands separator"
        )


def _is_small(unit: str) -> bool:
    """So small that a measurement runs to thousands of it, and seldom to thousandths."""
    return unit in ("px", "pixel", "pixels", "frame", "frames") or (SECONDS | METRES).get(unit, 1) <= 0.01
