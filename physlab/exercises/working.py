"""Fingerprints of the code that an answer came from, in whichever cells it stands.

A verdict is saved with them, and holds for as long as the notebook still has that code, and no other code that
would reach the answer.
"""

import ast
import functools
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..verdicts import FINGERPRINT_KEY, WORKING_KEY, calls, fingerprint
from ..widgets.sharing.cell import Cell

_SEEN_KEY = "physlab_seen"  # for each name behind the answer, all that had set it, earlier tries too
# Such as append and update. Other methods, such as a formula's subs, are called to look at what they give.
_ALTERING = {*dir(list), *dir(dict), *dir(set)} - {*dir(tuple), *dir(MappingProxyType), *dir(frozenset)}


class _Step(NamedTuple):
    """A definition that an answer came from."""

    name: str
    is_in_passing: bool  # it makes afresh a name, such as g, that the check reads only by way of others


def record(runs: Sequence[str]) -> dict[str, Any]:
    """What to save with a verdict, from the cells that have been run. The last is the verdict's own."""
    if not runs:
        return {}
    with warnings.catch_warnings(action="ignore"):  # Python gave them when the cells ran
        names, ran = {step.name for step in _behind_the_last(runs, every_change=True).values()}, _all_in(runs)
        return {
            FINGERPRINT_KEY: fingerprint(runs[-1]),
            WORKING_KEY: sorted(_behind_the_last(runs, every_change=False)),
            _SEEN_KEY: {name: sorted(key for key in ran if ran[key] == name) for name in sorted(names)},
        }


def holds(saved: Mapping[str, Any], down_to_it: Sequence[str], below: Sequence[str]) -> bool:
    """Is a verdict's record true of a notebook with these code cells? The verdict's own ends `down_to_it`."""
    with warnings.catch_warnings(action="ignore"):
        standing, reaching = _all_in([*down_to_it, *below]), _behind_the_last(down_to_it, every_change=True)
    seen = saved.get(_SEEN_KEY, {})
    unseen = [step for key, step in reaching.items() if key not in seen.get(step.name, [key])]
    return (
        saved[FINGERPRINT_KEY] == fingerprint(down_to_it[-1])
        and all(key in standing for key in saved.get(WORKING_KEY, ()))
        # A cell that was skipped may use the same letter. The student's own then stands too.
        and all(step.is_in_passing and standing.keys() & seen[step.name] for step in unseen)
    )


def _all_in(sources: Iterable[str]) -> dict[str, str]:
    """The name of every definition in these cells, by its fingerprint."""
    return {_fingerprint(name, code): name for each in sources for name, code in _definitions(each).items()}


def _behind_the_last(runs: Sequence[str], every_change: bool) -> dict[str, _Step]:
    """Follows each name that the check reads back to its definition, and then the names that this reads.

    Without `every_change`, only the latest change in place counts: the others may be tries that it replaced.
    """
    last, own = len(runs) - 1, _statements(runs[-1])
    checks = [statement for statement in own if calls(statement.source)] or own
    checked = {name for statement in checks for name in statement.needs}
    wanted, found = [(name, last) for name in checked], {}
    for name, latest in wanted:
        for run in _since_it_was_made(name, runs[: latest + 1], every_change):
            if name in (code := _definitions(runs[run])[name]).imports:
                continue
            at_once = Cell("\n".join(_unrolled(code.statements))).needs - code.reads_later
            found[_fingerprint(name, code)] = _Step(name, name in code.makes - at_once - checked)
            reads = {(other, run) for other in at_once - {name}}
            reads |= {(other, last) for other in code.reads_later - {name}}
            reads |= {(name, run - 1)} if name in at_once & code.makes else set()
            wanted += reads.difference(wanted)
    return found


def _unrolled(statements: Sequence[ast.stmt]) -> Iterator[str]:
    """As if each block ran once, so that a loop's own variables are not traced to an earlier try of it."""
    for node in statements:
        if isinstance(node, ast.For):
            yield f"{ast.unparse(node.target)} = {ast.unparse(node.iter)}"
            yield from _unrolled([*node.body, *node.orelse])
        elif isinstance(node, ast.While | ast.If):
            yield ast.unparse(node.test)
            yield from _unrolled([*node.body, *node.orelse])
        else:
            yield ast.unparse(node)


def _since_it_was_made(name: str, runs: Sequence[str], every_change: bool) -> list[int]:
    """The last run that made the name, and those after it that changed its value in place."""
    setting = [run for run, source in enumerate(runs) if name in _definitions(source)]
    making = [run for run in setting if name in _definitions(runs[run])[name].makes][-1:]
    changing = [run for run in setting if run > max(making, default=-1)]
    return making + (changing if every_change else changing[-1:])


@functools.lru_cache(maxsize=1000)
def _definitions(source: str) -> dict[str, Cell]:
    """For each name that a cell makes or alters, those of its statements that set or change it."""
    statements = _statements(source)
    return {
        name: Cell("\n".join(statement.source for statement in statements if _sets(statement, name)))
        for name in set().union(*(statement.makes | _altered(statement) for statement in statements))
    }


def _altered(statement: Cell) -> set[str]:
    """The names whose values it changes in place, as answers[0] = 3 and table.append(3) do."""
    roots = {
        re.split(r"\W", ast.unparse(node))[0]
        for top in statement.statements
        for node in ast.walk(top)
        if isinstance(node, ast.Attribute | ast.Subscript)
        and (not isinstance(node.ctx, ast.Load) or getattr(node, "attr", "") in _ALTERING)
    }
    return roots & (statement.needs - statement.reads_later)


def _sets(statement: Cell, name: str) -> bool:
    """A call such as gravity.hint() changes nothing."""
    may_change = name in statement.changes() and not calls(statement.source)
    return may_change or name in statement.makes | _altered(statement)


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
