"""A class's verdicts as a table, read from saved notebooks. No notebook is run."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..verdicts import CORRECT, FINGERPRINT_KEY, HEADING, NOT_RUN, NOT_TRIED, NOT_YET, calls, fingerprint
from .course import UserError
from .handed_in import DAMAGED, HandedIn, handed_in

_BEST_FIRST = [CORRECT, NOT_YET, NOT_RUN, NOT_TRIED]  # for an exercise that is checked in several cells
_BLANK = re.compile(r"(?m)(?:^(\w+) *=|\breturn)[ \t]*\.\.\.[ \t]*(?:#.*)?$(?![\s\S]*^\1 *=)")


class Attempt(NamedTuple):
    called: str  # what the cell's source calls the exercise, if it is there
    name: str  # what its output does
    verdict: str


def marks(folder: Path) -> str:
    """CSV, with a row for each notebook and a column for each exercise. Other files are named as skipped."""
    if not folder.exists():
        raise UserError(f"{folder} is not a folder or a zip: there is nothing of that name")
    rows = []
    for file in handed_in(folder):
        if file.name == folder.name and file.problem and folder.is_file():
            raise UserError(f"{folder}: {file.problem}")
        if file.skipped:
            print(f"physlab: skipped {file.name!r}: {file.problem}", file=sys.stderr)
        else:
            rows.append((file.name, *_read(file)))
    if not rows:
        raise UserError(f"there are no notebooks in {folder} or its subfolders")
    attempts = [attempt for _, found, _ in rows for attempt in found]
    # A teacher's exercise has its name only in an output, so a copy that never ran it borrows that from another.
    names = {attempt.called: attempt.name for attempt in attempts if attempt.name}

    def column(attempt: Attempt) -> str:
        return attempt.name or names.get(attempt.called, attempt.called)

    columns = sorted(dict.fromkeys(map(column, attempts)), key=_course_order)
    table = csv.writer(text := io.StringIO(), lineterminator="\n", quoting=csv.QUOTE_MINIMAL)
    table.writerow(map(_as_text, ["notebook", *columns, "problem"]))
    for path, found, problem in rows:
        best = {column(a): a.verdict for a in sorted(found, key=lambda a: -_BEST_FIRST.index(a.verdict))}
        table.writerow(map(_as_text, [path, *(best.get(name, "") for name in columns), problem]))
    return text.getvalue()


def _read(file: HandedIn) -> tuple[list[Attempt], str]:
    try:
        found = [attempt for cell in file.cells if cell["cell_type"] == "code" for attempt in _attempts(cell)]
    except (LookupError, TypeError, AttributeError):
        return [], DAMAGED
    return found, file.problem or ("" if found else "no exercises in it")


def _attempts(cell: dict[str, Any]) -> Iterator[Attempt]:
    source, outputs = "".join(cell["source"]), cell.get("outputs", [])
    checks = list(
        dict.fromkeys(call.number or call.owner for call in calls(source) if call.method == "check")
    )
    is_blank, unanswered = bool(_BLANK.search(source)), list(checks)
    # A student may have put a call for help in place of the check, and left their answer above it.
    is_answered = not is_blank and re.search(r"(?m)^(?:def |\w+ *=)", source)
    for call in calls(source):
        if (called := call.number or call.owner) not in checks:
            yield Attempt(called, "", NOT_RUN if is_answered else NOT_TRIED)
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
                name if name in unanswered else unanswered[0] if len(checks) == len(unanswered) == 1 else ""
            )
            unanswered = [call for call in unanswered if call != called] if called else []
            yield Attempt(called, name, verdict)
    errors = [output for output in outputs if output["output_type"] == "error"]
    verdict = NOT_YET if errors and not _is_edited_since(errors[0], source) else NOT_RUN
    for called in unanswered:
        if is_blank or errors or cell.get("execution_count") is None or called[0].isdigit():
            yield Attempt(called, "", NOT_TRIED if is_blank else verdict)


def _is_edited_since(error: dict[str, Any], source: str) -> bool:
    """An error has no fingerprint, but its traceback quotes the cell's lines, with their numbers."""
    parts = [re.sub(r"\x1b\[[\d;]*m", "", part) for part in error.get("traceback", [])]
    ours = [part for part in parts if re.match(r"\s*Cell In\[", part)]
    ours = [part for part in ours if part.partition("]")[0] == ours[0].partition("]")[0]]
    quoted = re.findall(r"(?m)^[ >-]*(\d{1,9}) (.*)", "\n".join(ours))
    quoted = quoted or re.findall(r", line (\d{1,9})\n(.*)", "".join(ours))  # a SyntaxError's form
    lines = dict(enumerate(re.sub(r"\A\s*\n", "", source).split("\n"), 1))
    return any(
        fingerprint(text) != fingerprint(lines.get(int(number), ""))
        for number, text in quoted
        if "get_ipython()" not in text  # IPython's own wording of a line with % or !
    )


def _course_order(name: str) -> tuple[int, ...]:
    """The course's by number, and then a teacher's as they come."""
    return (0, *map(int, name.split("."))) if re.fullmatch(r"[0-9]{1,9}\.[0-9]{1,9}", name) else (1,)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, even after a separator of its own."""
    return re.sub(r"(^|;)(?=\s*[=+@-])", r"\1'", re.sub(r"[\x00-\x1f]", " ", cell))
