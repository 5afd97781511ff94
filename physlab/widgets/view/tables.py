"""Tables that a lab shows or hands over."""

import csv
import io
from collections.abc import Sequence
from typing import Any, NamedTuple


class Column(NamedTuple):
    """`tells` names what it would give away. While any of that is hidden, the column is left out."""

    heading: str
    values: Any  # numbers, or our own words
    format: str = "g"  # on the screen. With "", it is only in the CSV
    tells: Sequence[str] = ()


class Table(NamedTuple):
    caption: str
    columns: Sequence[Column]
    file_name: str
    more: bool = False  # does it wait behind "More controls"?
    colors: Sequence[str] = ()  # of a mark at the start of each row

    def texts(self) -> list[list[str]]:
        """The headings, and then each row."""
        return _rows([column for column in self.columns if column.format])

    def as_file(self) -> "File":
        text = io.StringIO()
        rows = _rows([column._replace(format="z.15g") for column in self.columns])
        csv.writer(text, lineterminator="\n").writerows(rows)
        return File(self.file_name, text.getvalue())


class File(NamedTuple):
    """If a button's method returns this or a Table, the page downloads it."""

    name: str
    text: str


def _rows(columns: Sequence[Column]) -> list[list[str]]:
    texts = (
        [heading, *(value if isinstance(value, str) else format(value, spec) for value in values)]
        for heading, values, spec, _ in columns
    )
    rows = [list(row) for row in zip(*texts, strict=True)]
    return [row for row in rows if any(row[1:]) or len(row) == 1]  # a total's columns may all be hidden
