"""A class's verdicts as a table, read from saved notebooks. No notebook is run."""

import csv
import io
import re
import sys
import unicodedata
from pathlib import Path
from typing import NamedTuple

from ..verdicts import CORRECT, NOT_RUN, NOT_TRIED, NOT_YET
from .attempts import Attempt, attempts
from .course import UserError, lessons
from .handed_in import DAMAGED, HandedIn, handed_in
from .students import students

_BEST_FIRST = [CORRECT, NOT_YET, NOT_RUN, NOT_TRIED]  # for an exercise that is checked more than once


class Row(NamedTuple):
    notebook: str
    student: str
    verdicts: dict[str, str]  # by exercise
    problem: str


def marks(folder: Path) -> list[Row]:
    """A row for each notebook. Other files are named as skipped."""
    if not folder.exists():
        raise UserError(f"{folder} is not a folder or a zip: there is nothing of that name")
    files = []
    for file in handed_in(folder):
        if file.name == unicodedata.normalize("NFC", folder.name) and file.problem and folder.is_file():
            raise UserError(f"{folder}: {file.problem}")
        if file.skipped:
            print(f"physlab: skipped {file.name!r}: {file.problem}", file=sys.stderr)
        else:
            files.append((file.name, *_read(file)))
    if not files:
        raise UserError(f"there are no notebooks in {folder} or its subfolders")
    # A teacher's exercise has its name only in an output, so a copy that never ran it borrows that from another.
    names = {attempt.called: attempt.name for _, found, _ in files for attempt in found if attempt.name}
    rows = [
        Row(path, "", _best([(a.name or names.get(a.called, a.called), a.verdict) for a in found]), problem)
        for path, found, problem in files
    ]
    owners = students({row.notebook: row.verdicts for row in rows}, [path.stem for path in lessons()])
    return [row._replace(student=owners[row.notebook]) for row in rows]


def as_csv(rows: list[Row]) -> str:
    """A score is a bare count, since a spreadsheet takes 3/4 for a date."""
    exercises = _exercises(rows)
    table = csv.writer(text := io.StringIO(), lineterminator="\n", quoting=csv.QUOTE_MINIMAL)
    table.writerow(map(_as_text, ["notebook", "student", "score", *exercises, "problem"]))
    for notebook, student, verdicts, problem in rows:
        score = str(list(verdicts.values()).count(CORRECT)) if verdicts else ""
        entries = [verdicts.get(exercise, "") for exercise in exercises]
        table.writerow(map(_as_text, [notebook, student, score, *entries, problem]))
    return text.getvalue()


def tally(rows: list[Row]) -> list[str]:
    """A line for each exercise. A student who handed in twice counts once, with their better verdict."""
    lines = []
    for exercise in _exercises(rows):
        theirs = [
            (row.student or row.notebook, row.verdicts[exercise]) for row in rows if exercise in row.verdicts
        ]
        verdicts = list(_best(theirs).values())
        rest = ", ".join(f"{verdicts.count(each)} {each}" for each in _BEST_FIRST[1:] if each in verdicts)
        right = f"{_as_text(exercise)}: {verdicts.count(CORRECT)} of {len(verdicts)} correct"
        lines.append(f"{right} ({rest})" if rest else right)
    return lines


def _read(file: HandedIn) -> tuple[list[Attempt], str]:
    try:
        found = list(attempts(file.cells))
    except (LookupError, TypeError, AttributeError):
        return [], DAMAGED
    return found, file.problem or ("" if found else "no exercises in it")


def _best(verdicts: list[tuple[str, str]]) -> dict[str, str]:
    best: dict[str, str] = {}
    for key, verdict in verdicts:
        best[key] = min(verdict, best.get(key, verdict), key=_BEST_FIRST.index)
    return best


def _exercises(rows: list[Row]) -> list[str]:
    return sorted(dict.fromkeys(exercise for row in rows for exercise in row.verdicts), key=_course_order)


def _course_order(name: str) -> tuple[int, ...]:
    """The course's by number, and then a teacher's as they come."""
    return (0, *map(int, name.split("."))) if re.fullmatch(r"[0-9]{1,9}\.[0-9]{1,9}", name) else (1,)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, even after a separator of its own."""
    return re.sub(r"(^|;)(?=\s*[=+@-])", r"\1'", re.sub(r"[\x00-\x1f]", " ", cell))
