"""From a file, however it was saved, to its sheets of rows."""

import codecs
import io
import os
import re
import reprlib
import warnings
import zipfile
from typing import Any

from .cells import MOST_CELLS, Row, TooBig, tidy
from .delimited import text_rows
from .names import ROLES, plain

MOST_BYTES = 20_000_000
TOO_LARGE = (
    f"the file is larger than the limit of {MOST_BYTES // 10**6} MB: export only the columns that you need"
)
_LOOK_ALIKES = str.maketrans("−–‒‐‑－\u00a0\u202f\u2009’", "------   '", "\ufeff\u200b\u200e\u200f\x1a")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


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
    return {"": text_rows(text)}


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
            raise TooBig(f"unpacked, {TOO_LARGE}")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets, budget = {}, [MOST_CELLS]
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # other programs often state them wrongly
                texts = (
                    ["" if c is None else str(c).translate(_LOOK_ALIKES) for c in row] for row in sheet.values
                )
                sheets[sheet.title] = rows = list(tidy(enumerate(texts, 1), budget))
                width = max((len(cells) for _, cells in rows), default=0)
                for _, cells in rows[
                    :100
                ]:  # a sheet's header is never short of cells, as a line of text can be
                    cells += [""] * (width - len(cells))
        return sheets
    except TooBig as error:
        raise ValueError(str(error)) from None
    except Exception as error:  # damage can surface as almost any error of the zip and XML readers
        raise ValueError("the file is cut off or damaged, or is a zip file but not XLSX") from error
