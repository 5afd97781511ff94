"""A class's verdicts as a table, read from saved notebooks. No notebook is run."""

import csv
import io
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..verdicts import CORRECT, FINGERPRINT_KEY, HEADING, NOT_RUN, NOT_TRIED, NOT_YET, fingerprint
from .course import UserError

MOST_BYTES = 50_000_000
_BEST_FIRST = [CORRECT, NOT_YET, NOT_RUN, NOT_TRIED]  # for an exercise that is checked in several cells
# check("1.3", …) for the course's, and moon.check(…) for a teacher's.
_CALL = re.compile(
    r"""(?m)^(?:[^#\n]{0,200}?[^\w.#\n])?([\w.\[\]"']{1,200}\.)?check\(\s*(?:["']?(\d+\.\d+)["']?\s*,)?"""
)
_BLANK = re.compile(r"(?m)(?:^(\w+) *=|\breturn)[ \t]*\.\.\.[ \t]*(?:#.*)?$(?![\s\S]*^\1 *=)")


class Attempt(NamedTuple):
    called: str  # what the cell's source calls the exercise, if it is there
    name: str  # what its output does
    verdict: str


def marks(folder: Path) -> str:
    """CSV, with a row for each notebook and a column for each exercise."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder")
    rows = {path.relative_to(folder).as_posix(): _read(path) for path in _notebooks(folder)}
    if not rows:
        raise UserError(f"there are no notebooks (.ipynb files) in {folder} or its subfolders")
    attempts = [attempt for found, _ in rows.values() for attempt in found]
    # A teacher's exercise has its name only in an output, so a copy that never ran it borrows that from another.
    names = {attempt.called: attempt.name for attempt in attempts if attempt.name}

    def column(attempt: Attempt) -> str:
        return attempt.name or names.get(attempt.called, attempt.called)

    columns = sorted(dict.fromkeys(map(column, attempts)), key=_course_order)
    table = csv.writer(text := io.StringIO(), lineterminator="\n", quoting=csv.QUOTE_MINIMAL)
    table.writerow(map(_as_text, ["notebook", *columns, "problem"]))
    for path, (found, problem) in rows.items():
        best = {column(a): a.verdict for a in sorted(found, key=lambda a: -_BEST_FIRST.index(a.verdict))}
        table.writerow(map(_as_text, [path, *(best.get(name, "") for name in columns), problem]))
    return text.getvalue()


def _notebooks(folder: Path) -> list[Path]:
    """Hidden files and folders are left out, since they hold Jupyter's own old copies."""
    found: list[Path] = []
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in files if name.lower().endswith(".ipynb") and name[0] != "."]
    return sorted([*found, *(Path(error.filename) for error in closed)])


def _read(path: Path) -> tuple[list[Attempt], str]:
    try:
        if not path.is_file():
            return [], "cannot be read: not a file, or a folder that cannot be opened"
        if path.stat().st_size > MOST_BYTES:
            return [], f"too large: over {MOST_BYTES // 1_000_000} MB"
        cells = json.loads(path.read_bytes())["cells"]
        found = [attempt for cell in cells if cell["cell_type"] == "code" for attempt in _attempts(cell)]
    except OSError as error:
        return [], f"cannot be read: {error.strerror}"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return [], "damaged: not a notebook that Jupyter can read"
    return found, "" if found else "no exercises in it"


def _attempts(cell: dict[str, Any]) -> Iterator[Attempt]:
    source, outputs = "".join(cell["source"]), cell.get("outputs", [])
    calls = [number or owner.removesuffix(".") for owner, number in _CALL.findall(source)]
    calls, is_blank = list(dict.fromkeys(filter(None, calls))), bool(_BLANK.search(source))
    unanswered = list(calls)
    for output in outputs:
        printed = "".join(output.get("text", "")).splitlines()
        for heading in filter(
            None, map(HEADING.match, [*printed, "".join(output.get("data", {}).get("text/plain", ""))])
        ):
            name, verdict = heading.groups()
            ran = output.get("metadata", {}).get(FINGERPRINT_KEY)
            # With no fingerprint, only an answer that has replaced the blank since is seen to be new.
            if ran != fingerprint(source) if ran else verdict == NOT_TRIED and not is_blank:
                verdict = NOT_TRIED if is_blank else NOT_RUN
            called = (
                name if name in unanswered else unanswered[0] if len(calls) == len(unanswered) == 1 else ""
            )
            unanswered = [call for call in unanswered if call != called] if called else []
            yield Attempt(called, name, verdict)
    crashed = any(output["output_type"] == "error" for output in outputs)
    for called in unanswered:
        if is_blank or crashed or cell.get("execution_count") is None or called[0].isdigit():
            yield Attempt(called, "", NOT_TRIED if is_blank else NOT_YET if crashed else NOT_RUN)


def _course_order(name: str) -> tuple[int, ...]:
    """The course's by number, and then a teacher's as they come."""
    return (0, *map(int, name.split("."))) if re.fullmatch(r"[0-9]{1,9}\.[0-9]{1,9}", name) else (1,)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, even after a separator of its own."""
    return re.sub(r"(^|;)(?=\s*[=+@-])", r"\1'", re.sub(r"[\x00-\x1f]", " ", cell))
