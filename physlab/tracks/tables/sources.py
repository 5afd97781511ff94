"""From a file, however it was saved, to its sheets of rows."""

import codecs
import os
import re
import reprlib
from typing import Any

from .cells import LOOK_ALIKES, Row
from .delimited import text_rows
from .names import ROLES, plain
from .workbook import read_workbook

MOST_BYTES = 20_000_000
TOO_LARGE = (
    f"the file is larger than the limit of {MOST_BYTES // 10**6} MB: export only the columns that you need"
)
_XML_KINDS = {
    "opensourcephysics": "a Tracker project",
    "<document>": "a Logger Pro project",
    "opendocument": "an OpenDocument spreadsheet",
    "<html": "a web page",
}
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
            return read_workbook(content, MOST_BYTES)
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise ValueError(
                "this is an old Excel file, or one with a password: save it as plain XLSX or CSV"
            )
        content = _decode(content)
    text = content.translate(LOOK_ALIKES)
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise ValueError("this is a binary file, not a table: export the data as text, CSV or XLSX")
    if not text.strip():
        raise ValueError("the file is empty")
    if re.match(r"\s*<(\?xml|!|\w+[^<>]{0,999}>\s*<)", text):
        kinds = (kind for sign, kind in _XML_KINDS.items() if sign in text[:4000].lower())
        raise ValueError(
            f"this is {next(kinds, 'an XML project file')}, not a table: export its data as CSV or text"
        )
    return {"": text_rows(text)}


def _load(source: Any) -> bytes | str:
    if isinstance(source, bytearray | memoryview):
        content: bytes | str = bytes(source[: MOST_BYTES + 1])
    elif isinstance(source, bytes) or (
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
        raise TypeError(
            f"source must be a path, an open file, bytes or pasted text, got {reprlib.repr(source)}"
        )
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
