"""Fingerprints of the code that an answer came from, in whichever cells it stands.

A verdict is saved with them, and holds for as long as the notebook still has that code.
"""

import ast
import functools
import textwrap
import warnings
from collections.abc import Iterable, Sequence

from ..verdicts import FINGERPRINT_KEY, WORKING_KEY, calls, fingerprint
from ..widgets.sharing.cell import Cell


def record(runs: Sequence[str]) -> dict[str, str | list[str]]:
    """What to save with a verdict, from the cells that have been run. The last is the verdict's own."""
    if not runs:
        return {}
    with warnings.catch_warnings(action="ignore"):  # Python gave them when the cells ran
        return {FINGERPRINT_KEY: fingerprint(runs[-1]), WORKING_KEY: sorted(_behind_the_last(runs))}


def standing(sources: Iterable[str]) -> set[str]:
    """The fingerprint of every definition in these cells."""
    with warnings.catch_warnings(action="ignore"):
        return {_fingerprint(name, code) for each in sources for name, code in _definitions(each).items()}


def _behind_the_last(runs: Sequence[str]) -> set[str]:
    """Follows each name that the check reads back to its definition, and then the names that this reads."""
    last, own = len(runs) - 1, _statements(runs[-1])
    checks = [statement for statement in own if calls(statement.source)] or own
    wanted = [(name, last) for statement in checks for name in statement.needs]
    found = set()
    for name, latest in wanted:
        run = next((run for run in range(latest, -1, -1) if name in _definitions(runs[run])), None)
        if run is None or name in (code := _definitions(runs[run])[name]).imports:
            continue
        found.add(_fingerprint(name, code))
        reads = {(other, run - 1 if other == name else run) for other in code.needs - code.reads_later}
        reads |= {(other, last) for other in code.reads_later - {name}}
        wanted += reads.difference(wanted)
    return found


@functools.lru_cache(maxsize=1000)
def _definitions(source: str) -> dict[str, Cell]:
    """For each name that a cell makes, those of its statements that set or change it."""
    statements = _statements(source)
    return {
        name: Cell("\n".join(statement.source for statement in statements if _sets(statement, name)))
        for name in set().union(*(statement.makes for statement in statements))
    }


def _sets(statement: Cell, name: str) -> bool:
    """A call such as gravity.hint() changes nothing."""
    return name in statement.makes or (name in statement.changes() and not calls(statement.source))


def _statements(source: str) -> list[Cell]:
    """Those that make or read a name. Code that is nested too deeply for Python to study has none."""
    try:
        cell = Cell(textwrap.dedent(source))
        lines = cell.source.split("\n")
        statements = (Cell("\n".join(lines[node.lineno - 1 : node.end_lineno])) for node in cell.statements)
        return [statement for statement in statements if statement.makes or statement.needs]
    except (RecursionError, MemoryError):
        return []


def _fingerprint(name: str, code: Cell) -> str:
    """With the indentation, since a line that moves out of a loop changes the answer."""
    nodes = (node for top in code.statements for node in ast.walk(top) if isinstance(node, ast.stmt))
    return fingerprint(f"{name} {[node.col_offset for node in nodes]}\n{code.source}")
