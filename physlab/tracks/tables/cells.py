"""Rows of text cells, and the numbers in them."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from ...checks import LARGEST, Floats
from .names import METRES, SECONDS

_MOST_COLUMNS = 1000
MOST_CELLS = 10_000_000
TOO_WIDE = f"the table is past the limit of {_MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells"
LOOK_ALIKES = str.maketrans(
    "−–‒‐‑－\u00a0\u202f\u2009’０１２３４５６７８９．",
    "------   '0123456789.",
    "\ufeff\u200b\u200e\u200f\x1a",
)

Row = tuple[int, list[str]]  # the line's number, and its cells
NUMBER = re.compile(r"[-+]?(?:\d{1,40}(?:[.,]\d{1,400}|\.)?|[.,]\d{1,400})(?:[eE][-+]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[-+]?\d{1,3}(?:([ ',.])\d{3})(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d{1,40})?", re.ASCII)

UNIT_AFTER = re.compile(rf"(?<=\d) ?({'|'.join(sorted({*SECONDS, *METRES, 'px'}, key=len, reverse=True))})\b")
UNSAVED_FORMULA = "(a formula with no saved value)"
NO_SAVED_VALUES = (
    "the workbook has formulas with no saved values: open it in a spreadsheet program and save it again, "
    "or export it as CSV"
)


def without_unit(cell: str) -> tuple[str, str]:
    """("12.5", "cm") for "12.5 cm"."""
    found = UNIT_AFTER.search(cell) if len(cell) < 60 and cell[-1:].isalpha() else None
    return (cell[: found.start()], found[1]) if found and found.end() == len(cell) else (cell, "")


def number(cell: str) -> float | None:
    """A cell's value, with a decimal point or comma and perhaps a unit, or None if it holds no number."""
    if NUMBER.fullmatch(cell):
        return float(cell.replace(",", "."))
    if grouped := _GROUPED.fullmatch(cell):
        return float(cell.replace(grouped[1], "").replace(",", "."))
    digits, unit = without_unit(cell)
    return number(digits) if unit else None


def cell(row: Row, column: int) -> str:
    return row[1][column] if column < len(row[1]) else ""


def numbers(rows: list[Row], columns: list[int]) -> Floats:
    """The values in these columns, with NaN where there is none."""
    table = np.array([[number(cell(row, column)) for column in columns] for row in rows], dtype=float)
    return table.reshape(-1, len(columns)).clip(-LARGEST, LARGEST)


def is_data(cells: list[str]) -> bool:
    return sum(number(text) is not None for text in cells) > 1


def trimmed(cells: list[str]) -> list[str]:
    return cells[: max((i + 1 for i, cell in enumerate(cells) if cell), default=0)]


def tidy(rows: Iterable[Row], budget: list[int]) -> Iterator[Row]:
    """Trimmed cells, without empty rows. `budget` holds how many more cells may be read."""
    for line, cells in rows:
        budget[0] -= len(cells) + 1
        if len(cells) > _MOST_COLUMNS or budget[0] < 0:
            raise ValueError(TOO_WIDE)
        if any(cells := [cell.strip() for cell in cells]):
            yield line, cells
