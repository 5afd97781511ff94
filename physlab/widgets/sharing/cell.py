"""One cell, as a page would run it, and the names that it reads and changes."""

import ast
import functools
import re
import symtable
from collections.abc import Iterator, Sequence, Set

Imports = dict[str, tuple[str, str]]  # by the name that it binds, each one's library, and a line for it alone
_FOR_THE_NOTEBOOK = {"check", "hint", "solution", "progress", "share", "show_source"}
_IMPORTS = ast.Import, ast.ImportFrom
_DEFINITIONS = ast.FunctionDef, ast.ClassDef
_SURE_TO_BIND = (*_IMPORTS, *_DEFINITIONS, ast.Assign)


class Cell:
    def __init__(self, source: str, is_gone: bool = False) -> None:
        """One that `is_gone` was run, and has since been changed or deleted."""
        self.source, self.is_gone = _without_magics(source.strip("\n")), is_gone
        try:
            self.statements: Sequence[ast.stmt] = ast.parse(self.source).body
        except (SyntaxError, ValueError):
            self.statements = []

    @functools.cached_property
    def imports(self) -> Imports:
        found: Imports = {}
        for node in self.statements:
            for alias in node.names if isinstance(node, _IMPORTS) else ():
                module, named = getattr(node, "module", None), ast.unparse(alias)
                line = f"from {module} import {named}" if module else f"import {named}"
                name = line if alias.name == "*" else alias.asname or alias.name.partition(".")[0]
                earlier = [found[name][1]] if name in found and not module else []  # as of os and os.path
                found[name] = (module or alias.name).partition(".")[0], "\n".join([*earlier, line])
        return found

    @functools.cached_property
    def needs(self) -> set[str]:
        """What it reads and may not have made itself by then."""
        needed: set[str] = set()
        bound: set[str] = set()
        for node in self.statements:
            binds, reads = _names(node)
            needed |= reads - bound - (binds if isinstance(node, _DEFINITIONS) else set())
            bound |= binds if isinstance(node, _SURE_TO_BIND) else set()
        return needed

    @functools.cached_property
    def reads_later(self) -> set[str]:
        """What its functions read when they are called."""
        return {name for node in self.statements for name in _names(node, inner=True)[1]}

    @functools.cached_property
    def makes(self) -> set[str]:
        return {name for node in self.statements for name in _names(node)[0]}

    def changes(self, before_line: float = float("inf")) -> set[str]:
        """What it binds, other than by an import, or may change in place."""
        changed: set[str] = set()
        for node in self.statements:
            has_begun = node.lineno < before_line and (
                hasattr(node, "body") or (node.end_lineno or 0) < before_line
            )
            if has_begun and not isinstance(node, _IMPORTS):
                binds, reads = _names(node)
                changed |= binds | (reads & set(_handled(node)))
        return changed

    def calls(self) -> set[str]:
        """The functions that it calls by name for their effect alone."""
        calls = (
            node.value for top in self.statements for node in ast.walk(top) if isinstance(node, ast.Expr)
        )
        return {
            call.func.id for call in calls if isinstance(call, ast.Call) and isinstance(call.func, ast.Name)
        }

    def functions_that_call(self, names: Set[str]) -> set[str]:
        return {
            node.name for node in self.statements if isinstance(node, _DEFINITIONS) and _calls(node, names)
        }

    def runs(self, names: Set[str]) -> bool:
        """Does it call any of these at once? One that is not Python may have been meant to."""
        if not self.statements:
            return any(re.search(rf"^[^#\n]*\b{name}\(", self.source, re.MULTILINE) for name in names)
        return any(_calls(node, names) for node in self.statements if not isinstance(node, _DEFINITIONS))

    def after_imports(self, imports: Imports) -> "Cell":
        """With those of them that it needs, or may need."""
        lines = [line for name, (_, line) in imports.items() if name in self.needs or name.endswith("*")]
        return Cell("\n".join([*lines, "", self.source])) if lines else self

    def for_a_friend(self, own_names: set[str]) -> str:
        """Without the lines that check an exercise, unless a name of that kind is the notebook's own."""
        lines = self.source.split("\n")
        for node in self.statements:
            name = getattr(getattr(getattr(node, "value", None), "func", None), "id", "")
            is_check = isinstance(node, ast.Expr) and name in _FOR_THE_NOTEBOOK - own_names
            is_import = isinstance(node, ast.ImportFrom) and {a.name for a in node.names} <= _FOR_THE_NOTEBOOK
            if (is_check or is_import) and not node.col_offset:
                lines[node.lineno - 1 : node.end_lineno] = [""] * ((node.end_lineno or 0) - node.lineno + 1)
        return "\n".join(lines).rstrip()


def _without_magics(source: str) -> str:
    """Only a line at which Python's own parser stops can be one, so a string is never touched."""
    lines = source.split("\n")
    while True:
        try:
            ast.parse("\n".join(lines))
        except SyntaxError as error:
            number = min(error.lineno or 1, len(lines)) - 1
            if magic := re.fullmatch(r"(\s*)(?:%time\s+(.*)|[%!].*)", lines[number]):
                lines[number] = magic[1] + (magic[2] or "pass")
                continue
        except ValueError:  # a null character
            pass
        return "\n".join(lines)


class _AsGenerators(ast.NodeTransformer):
    """From Python 3.12 on, a comprehension has no scope in the symbol table, so its variable would seem global."""

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp) -> ast.AST:
        return self.generic_visit(ast.GeneratorExp(node.elt, node.generators))

    visit_SetComp = visit_ListComp

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        return self.visit_ListComp(
            ast.ListComp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        )


@functools.lru_cache(256)
def _scopes(node: ast.stmt) -> list[symtable.SymbolTable]:
    """Its own, and then those inside it. They are slow to find, and a cell asks several times."""
    try:
        source = ast.unparse(_AsGenerators().visit(ast.parse(ast.unparse(node))))
        scopes = [symtable.symtable(source, "cell", "exec")]
    except SyntaxError:
        return []
    for scope in scopes:
        scopes += scope.get_children()
    return scopes


def _names(node: ast.stmt, inner: bool = False) -> tuple[set[str], set[str]]:
    """The global names that it binds, and those that it reads. With `inner`, only inside its functions."""
    symbols = [each for scope in _scopes(node)[inner:] for each in scope.get_symbols() if each.is_global()]
    symbols = [each for each in symbols if each.get_name() != "__conditional_annotations__"]  # of Python 3.14
    binds = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    updated = (part.target for part in ast.walk(node) if isinstance(part, ast.AugAssign))
    reads = {each.get_name() for each in symbols if each.is_referenced()}
    return binds, reads | (binds & {target.id for target in updated if isinstance(target, ast.Name)})


def _calls(statement: ast.stmt, names: Set[str]) -> bool:
    called = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return any(getattr(each, "id", getattr(each, "attr", "")) in names for each in called)


def _handled(statement: ast.stmt) -> Iterator[str]:
    """The names whose values get an item or an attribute set, a method called for its effect, or a second name."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            yield from _root(node)
        elif isinstance(node, ast.Expr) and isinstance(getattr(node.value, "func", None), ast.Attribute):
            yield from _root(node.value.func)  # type: ignore[attr-defined]
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Name):
            yield node.value.id


def _root(node: ast.expr) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
