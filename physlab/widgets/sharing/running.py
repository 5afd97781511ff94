"""Running a game's file as a shared page does."""

import ast
import linecache
import sys

import ipywidgets as w

from ...libraries import IN_BROWSER, load
from ...student_code import Runaway, limited, their_line
from ..view.view import View

LIBRARIES = ["physlab", "numpy", "scipy", "sympy", "mpmath", "matplotlib", "PIL"]
_NOT_IN_A_BROWSER = {"tkinter", "turtle", "curses", "winsound", "msvcrt", "multiprocessing"}
_LONGEST_START = 20  # seconds


def last_view(code: str, name: str) -> View:
    """The last view that this code makes. A ValueError says why there is none."""
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name  # for an error's line
    try:
        tree = ast.parse(code, name)
    except SyntaxError as error:
        raise ValueError(f"{name} is not Python: {error.msg}, in line {error.lineno}") from None
    for library in sorted(_imported(tree) - (sys.stdlib_module_names - _NOT_IN_A_BROWSER)):
        if library not in LIBRARIES:
            raise ValueError(
                f"{name} imports {library}, which a page cannot have. It has {', '.join(LIBRARIES)} and most of "
                "Python's own library. Code of your own must all be in the one file"
            )
    made: list[w.Widget] = []
    w.Widget.on_widget_constructed(made.append)
    try:
        for library in _imported(tree).intersection(LIBRARIES) if IN_BROWSER else ():
            load(library, name)
        with limited(_LONGEST_START):
            exec(compile(tree, name, "exec"), {"__name__": "__main__"})
    except (Exception, SystemExit) as error:
        cause = (
            f"it took {error}. Does a loop never end?"
            if isinstance(error, Runaway)
            else f"{type(error).__name__}: {error}"
        )
        alone = "\nA page has no other files." if isinstance(error, FileNotFoundError) else ""
        raise ValueError(f"{name} stopped: {cause}\n{their_line(error)}".strip() + alone) from None
    finally:
        w.Widget.on_widget_constructed(None)
    if not (views := [widget for widget in made if isinstance(widget, View)]):
        raise ValueError(
            f"{name} makes no view. End it with play(your_game), or with a lab such as ThrowLab()"
        )
    return views[-1]


def _imported(tree: ast.AST) -> set[str]:
    modules = [alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "." for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    return {module.partition(".")[0] or "." for module in modules}
