"""From a file, however it was saved, to its sheets of rows."""

import os
import re
import reprlib
from typing import Any

from ...libraries import load
from .cells import LOOK_ALIKES, Row
from .delimited import text_rows
from .workbook import read_workbook

MOST_BYTES = 20_000_000
TOO_LARGE = (
    f"the file is larger than the limit of {MOST_BYTES // 10**6} MB: export only the columns that you need"
)
_BINARY = "this is a binary file, not a table: export the data as text, CSV or XLSX"
_XML_KINDS = {
    "opensourcephysics": "a Tracker project",
    "<document>": "a Logger Pro project",
    "opendocument": "an OpenDocument spreadsheet",
    "<html": "a web page",
}
# A table has too few letters to choose among every encoding that there is.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac-roman", "cp850"),
]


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
        raise ValueError(_BINARY)
    if text.endswith("\ufffd"):
        raise ValueError("the file is cut off in the middle of a letter")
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
    chardet = load("chardet", "reading a table from a file")
    encoding = chardet.detect(content, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError(_BINARY)
    return content.decode(encoding, "replace")
