"""From a file, however it was saved, to rows of text cells."""

import bisect
import codecs
import csv
import io
import itertools
import os
import re
import reprlib
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from .names import ROLES, plain

MOST_BYTES = 20_000_000
TOO_LARGE = (
    f"the file is larger than the limit of {MOST_BYTES // 10**6} MB: export only the columns that you need"
)
_MOST_COLUMNS = 1000
_MOST_LINES = 2_000_000
_MOST_CELLS = 10_000_000
_CUT_OFF = "the file seems to be cut off in its last line: save it again, or delete that line"

Row = tuple[int, list[str]]  # the line's number, and its cells
_NUMBER = re.compile(r"[-+]?(?:\d{1,40}(?:[.,]\d{1,400}|\.)?|[.,]\d{1,400})(?:[eE][-+]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[-+]?\d{1,3}(?:([ ',.])\d{3})(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d{1,40})?", re.ASCII)
_LOOK_ALIKES = str.maketrans("−–‒‐‑－\u00a0\u202f\u2009’", "------   '", "\ufeff\u200b\u200e\u200f\x1a")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def number(cell: str) -> float | None:
    """A cell's value, with a decimal point or comma, or None if it holds no number."""
    if _NUMBER.fullmatch(cell):
        return float(cell.replace(",", "."))
    if grouped := _GROUPED.fullmatch(cell):
        return float(cell.replace(grouped[1], "").replace(",", "."))
    return None


def read_sheets(source: Any) -> dict[str, list[Row]]:
    """The rows that are not empty, for each sheet. A text file has one sheet, named ""."""
    content = _load(source)
    if isinstance(content, bytes):
        if content.startswith(b"PK\x03\x04"):
            return _workbook(content)
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise ValueError(
                "this is an old Excel file, or one with a password: save it as plain XLSX or CSV"
            )
        content = _decode(content)
    text = content.translate(_LOOK_ALIKES)
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise ValueError("this is a binary file, not a table: export the data as text, CSV or XLSX")
    if not text.strip():
        raise ValueError("the file is empty")
    if text.lstrip().startswith("<?xml"):
        raise ValueError("this is a project file, not a table: export the data as text, CSV or XLSX")
    return {"": _text_rows(text)}


def _load(source: Any) -> bytes | str:
    if isinstance(source, bytes) or (
        isinstance(source, str) and (not source.strip() or re.search("[\r\n]", source))
    ):
        content = source
    elif isinstance(source, str | os.PathLike):
        with open(os.path.expanduser(source), "rb") as file:
            content = file.read(MOST_BYTES + 1)
    elif hasattr(source, "read"):
        try:
            content = source.read(MOST_BYTES + 1)
        except UnicodeDecodeError:
            raise ValueError(
                'source is not in the encoding that it was opened with: open it with "rb"'
            ) from None
    else:
        raise TypeError(f"source must be a path, an open file or pasted text, got {reprlib.repr(source)}")
    if len(content) > MOST_BYTES:
        raise ValueError(TOO_LARGE)
    return content


def _decode(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    start = content[:400]
    for half, name in (start[1::2], "utf-16-le"), (start[::2], "utf-16-be"):
        if not encoding and len(half) > 3 and half.count(0) > 0.8 * len(half):
            encoding = name
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise ValueError(f"the file is cut off or damaged: it is not valid {encoding} text") from None

    # A table has too few letters for a statistical guess. Take the code page in which its headings are words.
    def known_words(name: str) -> int:
        return sum(
            word in ROLES for word in re.findall(r"\w\w+", plain(content[:4000].decode(name, "replace")))
        )

    pages = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac_roman", "cp850"]
    return content.decode(max(pages, key=known_words), "replace")


def _workbook(content: bytes) -> dict[str, list[Row]]:
    import openpyxl  # slow to load, and seldom needed

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MOST_BYTES:
            raise _TooBig(f"unpacked, {TOO_LARGE}")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets, budget = {}, [_MOST_CELLS]
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # other programs often state them wrongly
                texts = (
                    ["" if c is None else str(c).translate(_LOOK_ALIKES) for c in row] for row in sheet.values
                )
                sheets[sheet.title] = rows = list(_tidy(enumerate(texts, 1), budget))
                width = max((len(cells) for _, cells in rows), default=0)
                for _, cells in rows[
                    :100
                ]:  # a sheet's header is never short of cells, as a line of text can be
                    cells += [""] * (width - len(cells))
        return sheets
    except _TooBig as error:
        raise ValueError(str(error)) from None
    except Exception as error:  # damage can surface as almost any error of the zip and XML readers
        raise ValueError("the file is cut off or damaged, or is a zip file but not XLSX") from error


class _TooBig(ValueError):
    """Past a limit, as opposed to damaged."""


def _tidy(rows: Iterable[Row], budget: list[int]) -> Iterator[Row]:
    """Trimmed cells, without empty rows. `budget` holds how many more cells may be read."""
    for line, cells in rows:
        budget[0] -= len(cells) + 1
        if len(cells) > _MOST_COLUMNS or budget[0] < 0:
            raise _TooBig(
                f"the table is past the limit of {_MOST_COLUMNS:,} columns or {_MOST_CELLS:,} cells"
            )
        if any(cells := [cell.strip() for cell in cells]):
            yield line, cells


def _split(lines: list[str], delimiter: str) -> Iterator[Row]:
    """`delimiter` is a character, or "" for columns lined up with spaces."""
    if delimiter in ("", " "):
        yield from enumerate(_split_at_spaces(lines, lined_up=not delimiter), 1)
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} cannot be read as a table row ({error})") from None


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


def _text_rows(text: str) -> list[Row]:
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
    rows = list(_tidy(_split(lines, delimiter), [_MOST_CELLS]))
    if not text.endswith(("\n", "\r")) and len(rows) > 2 and rows[-1][0] == len(lines):
        _refuse_cut_off(rows, lines[-1])
    return _rejoin_decimal_commas(rows) if delimiter == "," else rows


def _fullest(lines: list[str]) -> list[str]:
    counts = [sum(number(word) is not None for word in line.split()) for line in lines]
    most = max(counts, default=0)
    return [line for line, count in zip(lines, counts, strict=True) if count == most]


def _refuse_cut_off(rows: list[Row], last_line: str) -> None:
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
        and all(map(_NUMBER.fullmatch, above))
    )
    no_exponent = (
        last[-1] not in ("0", "")
        and "e" not in last[-1].lower()
        and all(re.search(r"\dE[-+]?\d+$", c) for c in above)
    )
    if too_few or broken or no_exponent or last_line.count('"') % 2:
        raise ValueError(_CUT_OFF)


def _rejoin_decimal_commas(rows: list[Row]) -> list[Row]:
    """Tracker can use the comma both between numbers and within them. Then rows are wider than their header."""
    numeric = [row for row in rows if number(row[1][0]) is not None]
    if not numeric or any("." in cell or "," in cell for _, cells in numeric for cell in cells):
        return rows
    width = max((len(_trimmed(cells)) for line, cells in rows if line < numeric[0][0]), default=0)
    if width < 2 or all(len(_trimmed(cells)) <= width for _, cells in numeric):
        return rows
    joined = {}
    for line, cells in numeric:
        pieces = iter(cells)
        joined[line] = [f"{whole},{next(pieces, '')}" if whole else "" for whole in pieces]
        if len(_trimmed(joined[line])) > width or any(
            cell and not _NUMBER.fullmatch(cell) for cell in joined[line]
        ):
            raise ValueError(
                f"line {line} has more values than the header has names. If the comma is both separator and "
                "decimal mark, export the file again with tabs or semicolons"
            )
    return [(line, joined.get(line, cells)) for line, cells in rows]


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((i + 1 for i, cell in enumerate(cells) if cell), default=0)]
