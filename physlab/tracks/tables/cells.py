"""Rows of text cells, and the numbers in them."""

import re
from collections.abc import Iterable, Iterator

_MOST_COLUMNS = 1000
MOST_CELLS = 10_000_000

Row = tuple[int, list[str]]  # the line's number, and its cells
NUMBER = re.compile(r"[-+]?(?:\d{1,40}(?:[.,]\d{1,400}|\.)?|[.,]\d{1,400})(?:[eE][-+]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[-+]?\d{1,3}(?:([ ',.])\d{3})(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d{1,40})?", re.ASCII)


def number(cell: str) -> float | None:
    """A cell's value, with a decimal point or comma, or None if it holds no number."""
    if NUMBER.fullmatch(cell):
        return float(cell.replace(",", "."))
    if grouped := _GROUPED.fullmatch(cell):
        return float(cell.replace(grouped[1], "").replace(",", "."))
    return None


class TooBig(ValueError):
    """Past a limit, as opposed to damaged."""


def tidy(rows: Iterable[Row], budget: list[int]) -> Iterator[Row]:
    """Trimmed cells, without empty rows. `budget` holds how many more cells may be read."""
    for line, cells in rows:
        budget[0] -= len(cells) + 1
        if len(cells) > _MOST_COLUMNS or budget[0] < 0:
            raise TooBig(f"the table is past the limit of {_MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells")
        if any(cells := [cell.strip() for cell in cells]):
            yield line, cells
