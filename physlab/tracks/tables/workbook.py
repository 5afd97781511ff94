"""An XLSX workbook's rows. Any other kind of zip file is named."""

import io
import re
import warnings
import zipfile

from ...libraries import load
from .cells import LOOK_ALIKES, MOST_CELLS, TOO_WIDE, UNSAVED_FORMULA, Row, tidy

_KINDS = {  # by a name in the archive
    r"\.trk$": "a Tracker project: open it in Tracker, and export its data as a text file",
    r"^content\.xml$": "an OpenDocument file (ODS): save it as XLSX or CSV",
    r"\.iwa$": "an Apple Numbers file: export it as XLSX or CSV",
    r"^main\.xml$": "a PASCO project: export its data as CSV",
    r"^word/": "a Word document: copy its table, and paste that",
    r"^xl/workbook\.bin$": "a binary Excel workbook (XLSB): save it as XLSX or CSV",
}
_MOST_TAGS = 4 * 16_384 + 9  # in a row as wide as Excel's widest
_EMPTY_CELLS = re.compile(rb"(?:<(?:\w+:)?c(?: [^<>]*?)?(?:/>|></(?:\w+:)?c>)\s*)++(</(?:\w+:)?row>)?")
_EMPTY_ROWS = re.compile(
    rb"(?:<(?:\w+:)?row(?: [^<>]*?)?(?:/>|>\s*</(?:\w+:)?row>)\s*)++(</(?:\w+:)?sheetData>)?"
)
_UNSAVED = re.compile(
    rb'<c( r="\w+")?(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


class _Refusal(ValueError):
    """Its cause is known, unlike damage."""


def read_workbook(content: bytes, most_bytes: int) -> dict[str, list[Row]]:
    openpyxl = load("openpyxl", "reading a workbook")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
            book = openpyxl.load_workbook(_slimmed(content, most_bytes), read_only=True, data_only=True)
            sheets, budget = {}, [MOST_CELLS]
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # other programs often state them wrongly
                texts = (
                    (line, ["" if cell is None else str(cell).translate(LOOK_ALIKES) for cell in row])
                    for line, row in enumerate(sheet.values, 1)
                    if row
                )
                sheets[sheet.title] = rows = list(tidy(texts, budget))
                # A sheet's header is never short of cells, as a line of text can be.
                width = max((len(cells) for _, cells in rows), default=0)
                for _, cells in rows[:100]:
                    cells += [""] * (width - len(cells))
        return sheets
    except Exception as error:  # damage can surface as almost any error of the zip and XML readers
        if isinstance(error, _Refusal) or error.args == (TOO_WIDE,):
            raise ValueError(str(error)) from None
        raise ValueError("the file is cut off or damaged, or is a zip file but not XLSX") from error


def _slimmed(content: bytes, most_bytes: int) -> io.BytesIO:
    """The workbook without the formatted, empty cells and rows at its edges, which openpyxl would walk."""
    archive, slim = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    for pattern, kind in _KINDS.items():
        if any(re.search(pattern, name) for name in archive.namelist()):
            raise _Refusal(f"this is {kind}")
    if sum(part.file_size for part in archive.infolist()) > most_bytes:
        raise _Refusal(
            f"unpacked, the file is larger than the limit of {most_bytes // 10**6} MB: export it as CSV"
        )
    with zipfile.ZipFile(slim, "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            if name.endswith("workbook.xml") and b"purl.oclc.org/ooxml" in part:
                raise _Refusal(
                    "this is a Strict Open XML workbook: save it as an ordinary Excel workbook, or as CSV"
                )
            if b"sheetData" in part:
                rows = part.rpartition(b"sheetData>")[0].split(b"row")
                if len(part) > _MOST_TAGS and any(row.count(b"<") > _MOST_TAGS for row in rows):
                    raise _Refusal(TOO_WIDE)
                for empties in _EMPTY_CELLS, _EMPTY_ROWS:
                    part = empties.sub(lambda run: run[1] or run[0], part)
                part = _UNSAVED.sub(rb'<c\1 t="str"><v>%s</v></c>' % UNSAVED_FORMULA.encode(), part)
            copy.writestr(name, part)
    return slim
