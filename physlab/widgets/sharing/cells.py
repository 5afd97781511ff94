"""Of a notebook's cells, the code that its last view needs. So a friend gets no exercises, notes or slow imports."""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..catalogue import LABS

_MAGIC = re.compile(r"^([ \t]*)(?:%%?\w|![\w./]).*", re.MULTILINE)
_FOR_THE_NOTEBOOK = {"check", "hint", "solution", "progress", "share", "show_source"}
_DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef


class Statement(NamedTuple):
    cell: int
    source: str
    binds: set[str]  # the names that it may set
    replaces: set[str]  # those whose earlier values are then gone
    uses: set[str]  # also by way of the functions that it names
    changes: set[str]  # the names whose values it may change
    makes_view: bool


def code_of_last_view(cells: Iterable[str]) -> str:
    """That cell, after the earlier statements that make or change what it uses. With no view, ""."""
    statements = list(_statements(cells))
    last = max((statement.cell for statement in statements if statement.makes_view), default=-1)
    kept, needed = [], {"*"}
    for statement in reversed(statements):
        if statement.cell == last or (
            statement.cell < last and (statement.binds | statement.changes) & needed
        ):
            kept.append(statement.source)
            needed = (needed - statement.replaces) | statement.uses | {"*"}
    return "".join(reversed(kept)).strip()


def _statements(cells: Iterable[str]) -> Iterator[Statement]:
    views = {"play", "View", *LABS}
    skipped = set(_FOR_THE_NOTEBOOK)
    values: set[str] = set()
    inside: dict[str, set[str]] = {}  # what each function or class uses
    for number, cell in enumerate(cells):
        try:
            pieces = [(source, *_names(source)) for source in _pieces(cell)]
        except SyntaxError:  # if this was the game, an earlier one must not be shared in its place
            yield Statement(
                number, cell, set(), set(), set(), set(), bool(views & set(re.findall(r"(\w+)\(", cell)))
            )
            continue
        for source, binds, uses in pieces:
            tree = ast.parse(source)
            parts, first = list(ast.walk(tree)), tree.body[0]
            views |= {
                part.asname or "" for part in parts if isinstance(part, ast.alias) and part.name in views
            }
            attributes = {part.attr for part in parts if isinstance(part, ast.Attribute)} & views
            if all(isinstance(node, _DEFINITIONS) for node in tree.body):
                inside |= dict.fromkeys(binds, uses | attributes)
                skipped -= set() if isinstance(first, ast.ImportFrom) else binds
                if "physlab.exercises" not in source:
                    yield Statement(number, source, binds, binds, uses, set(), False)
                continue
            while more := {name for used in uses for name in inside.get(used, ())} - uses:
                uses |= more
            values, skipped = values | binds, skipped - binds
            targets = first.targets if isinstance(first, ast.Assign) else []
            replaces = {target.id for target in targets if isinstance(target, ast.Name)}
            makes_view = bool(uses & views or attributes)
            if not uses & skipped:
                yield Statement(
                    number, source, binds, replaces, uses, set() if makes_view else uses & values, makes_view
                )


def _pieces(cell: str) -> Iterator[str]:
    """Each statement's lines, with the comments above it."""
    lines, start = _MAGIC.sub(r"\1pass", cell).split("\n"), 0
    for end in dict.fromkeys(node.end_lineno or 0 for node in ast.parse("\n".join(lines)).body):
        yield "\n" * (start == 0) + "\n".join(lines[start:end]) + "\n"
        start = end


def _names(source: str) -> tuple[set[str], set[str]]:
    """The global names that it binds, and those that it uses."""
    table = symtable.symtable(source, "cell", "exec")
    binds = {
        symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned() or symbol.is_imported()
    }
    uses = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_referenced()}
    scopes = list(table.get_children())
    for scope in scopes:
        scopes += scope.get_children()
        uses |= {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return binds | set(re.findall(r"import +(\*)", source)), uses
