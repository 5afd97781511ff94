"""Splits text into cells, whichever separator and decimal mark it uses."""

import bisect
import csv
import io
import itertools
import re
from collections.abc import Iterator

from .cells import MOST_CELLS, NUMBER, UNIT_AFTER, Row, is_data, number, tidy, trimmed

_MOST_LINES = 2_000_000
_MOST_LINES_IN_A_ROW = 50  # a quoted note or heading may have several
_CUT_OFF = "the file seems to be cut off in its last line: save it again, or delete that line"


def _split(lines: list[str], delimiter: str) -> Iterator[Row]:
    """`delimiter` is a character, or "" for columns lined up with spaces."""
    if delimiter in ("", " "):
        joined = [UNIT_AFTER.sub(r"\1", line) if re.match(r"\s*[-+.\d]", line) else line for line in lines]
        yield from enumerate(_split_at_spaces(joined, lined_up=not delimiter), 1)
        return
    at = 0
    while at < len(lines):
        cells, count = _record(lines[at : at + _MOST_LINES_IN_A_ROW], delimiter)
        if count > 1 and _holds_two_rows(lines[at : at + count], delimiter):
            cells, count = _record([lines[at]], delimiter)
        yield at + 1, cells
        at += count


def _record(lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """The first row's cells, and how many lines it takes."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        raise ValueError(f"a cell is past the limit of {csv.field_size_limit():,} letters") from None
    return _freed(cells, delimiter) if '"' in lines[0] else cells, reader.line_num


def _freed(cells: list[str], delimiter: str) -> list[str]:
    """Splits what a lone quote, such as a ditto mark, has made into one cell."""
    freed = []
    for text in cells:
        pieces = [piece.strip() for piece in text.split(delimiter)]
        hides_the_row = is_data(pieces) and number(text) is None and not is_data(cells)
        freed += pieces if not pieces[0] or hides_the_row else [text]
    return freed


def _holds_two_rows(lines: list[str], delimiter: str) -> bool:
    """If so, it is a lone quote that joins these lines, and not a note."""
    rows = (line for line in lines if is_data(_record([line], delimiter)[0]))
    return len(list(itertools.islice(rows, 2))) == 2


def _split_at_spaces(lines: list[str], lined_up: bool) -> Iterator[list[str]]:
    def middles(line: str) -> list[float]:
        return [sum(word.span()) / 2 for word in re.finditer(r"\S+", line[:20_000])]

    full = middles(next(iter(_fullest(lines[:500])), "")) if lined_up else []
    for line in (line.rstrip("\r\n") for line in lines):
        if not re.match(r"\s*(?:[-+.\d]|$)", line):
            yield _split_heading(line[:20_000])
        elif not lined_up:
            yield line.split(" ")
        elif len(words := line.split()) >= len(full):
            yield words
        else:  # some cells are empty, and only a word's place on the line says which
            cells = [""] * len(full)
            borders = [(left + right) / 2 for left, right in itertools.pairwise(full)]
            for word, middle in zip(words, middles(line), strict=False):
                cells[bisect.bisect(borders, middle)] += " " + word
            yield cells


def _split_heading(line: str) -> list[str]:
    """Words, but with "X position (m)" and "t / s" each kept in one piece."""
    text = re.sub(" ?/ ", "/", line.removeprefix("//").lstrip("#% ")).strip()
    if line.lstrip().startswith("#") and any(number(word) is not None for word in text.split()):
        return [line]  # a comment's numbers are not data
    for gap in r"\s{2,}", r"(?<=[)\]\"])\s+", r"\s+(?![(\[])":
        if len(pieces := re.split(gap, text)) > 1:
            break
    # As in "t (s) x y", where only the first has a unit to mark its end.
    return [
        w
        for piece in pieces
        for w in (piece.split() if re.fullmatch(r"(\w\w?( |$))+", piece) else [piece.strip('"')])
    ]


def text_rows(text: str) -> list[Row]:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise ValueError(f"the file is past the limit of {_MOST_LINES:,} lines")
    lines = io.StringIO(text, newline="").readlines()
    with_digits = [line[:20_000] for line in lines if re.search(r"\d", line)]
    sample = with_digits[:: len(with_digits) // 200 + 1]

    def fit(delimiter: str) -> float:
        """How much of the sample comes out as rows of numbers."""
        total = 0.0
        for line in sample:
            cells = [cell.strip() for _, row in _split([line], delimiter) for cell in row if cell.strip()]
            count = sum(number(cell) is not None for cell in cells)
            total += 1 + count / len(cells) if count > 1 else 0
        return total

    delimiter = max(["\t", ";", "|", ",", ""], key=fit)
    if not delimiter and not any(
        "\t" in line or "  " in line.strip() or line[0] == " " for line in _fullest(sample)
    ):
        delimiter = " "  # Tracker's single spaces, where two in a row mean an empty cell
    rows = list(tidy(_split(lines, delimiter), [MOST_CELLS]))
    if not text.endswith(("\n", "\r")) and len(rows) > 2 and rows[-1][0] == len(lines):
        _refuse_cut_off(rows)
    return _rejoin_decimal_commas(rows) if delimiter == "," else rows


def _fullest(lines: list[str]) -> list[str]:
    counts = [sum(number(word) is not None for word in line.split()) for line in lines]
    most = max(counts, default=0)
    return [line for line, count in zip(lines, counts, strict=True) if count == most]


def _refuse_cut_off(rows: list[Row]) -> None:
    """The last line has no line end. Is it also unlike the lines of numbers before it?"""
    last, earlier = rows[-1][1], [cells for _, cells in rows[-6:-1] if number(cells[0]) is not None]
    if not earlier or not re.match(r'"?[-+.\d]', last[0]):
        return
    column = len(last) - 1
    above = [cells[column] for cells in earlier if len(cells) > column]
    too_few = all(any(cells[column + 1 :]) for cells in earlier)
    broken = (
        number(last[-1]) is None
        and re.fullmatch(r"[-+\d.,eE]+", last[-1])
        and all(map(NUMBER.fullmatch, above))
    )
    no_exponent = (
        last[-1] not in ("0", "")
        and "e" not in last[-1].lower()
        and all(re.search(r"\dE[-+]?\d+$", c) for c in above)
    )
    if too_few or broken or no_exponent or re.match(r'"[-+.\d]', last[-1]):
        raise ValueError(_CUT_OFF)


def _rejoin_decimal_commas(rows: list[Row]) -> list[Row]:
    """Tracker can use the comma both between numbers and within them. Then rows are wider than their header."""
    numeric = [row for row in rows if number(row[1][0]) is not None]
    if not numeric or any("." in cell or "," in cell for _, cells in numeric for cell in cells):
        return rows
    width = max((len(trimmed(cells)) for line, cells in rows if line < numeric[0][0]), default=0)
    if width < 2 or all(len(trimmed(cells)) <= width for _, cells in numeric):
        return rows
    joined = {}
    for line, cells in numeric:
        pieces = iter(cells)
        joined[line] = [f"{whole},{next(pieces, '')}" if whole else "" for whole in pieces]
        if len(trimmed(joined[line])) > width or any(
            cell and not NUMBER.fullmatch(cell) for cell in joined[line]
        ):
            raise ValueError(
                f"line {line} has more values than the header has names. If the comma is both separator and "
                "decimal mark, export the file again with tabs or semicolons"
            )
    return [(line, joined.get(line, cells)) for line, cells in rows]
