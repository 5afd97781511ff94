"""Running a game's code as a page does."""

import ast
import contextlib
import io
import linecache
import sys
import tempfile
import traceback
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...libraries import IN_BROWSER, load
from ...student_code import Runaway, limited, their_line
from ..view.plain import PlainView, recordings

LIBRARIES = ["physlab", "numpy", "scipy", "sympy", "mpmath", "matplotlib", "PIL"]
_NOT_IN_A_BROWSER = {"tkinter", "turtle", "curses", "winsound", "msvcrt", "multiprocessing"}
_LONGEST_START = 20  # seconds


class Game(NamedTuple):
    """All that a link holds of one."""

    code: str
    settings: Mapping[str, Any] = {}  # of the controls that have been moved
    skip: int = 0  # how many views the code makes after its own


class Stopped(ValueError):
    def __init__(self, why: str, line: int = 0) -> None:
        """It has a `line` if it would have stopped there in a notebook too."""
        super().__init__(why)
        self.line = line


def view_of(game: Game, name: str) -> PlainView:
    """A ValueError says why there is none."""
    with _recording() as made:
        run(game.code, name, new_namespace())
    if len(made) <= game.skip:
        raise ValueError(
            f"{name} makes no view. End it with play(your_game), or with a lab such as ThrowLab()"
        )
    view = made[-1 - game.skip]
    controls = view.lab.all_controls
    for control_name, value in game.settings.items():
        if control_name not in controls:
            raise ValueError(f"{name} has no control {control_name!r}")
        view.runner.set(control_name, controls[control_name].checked(control_name, value))
    for control in controls.values():
        control.start = control.value
    view.runner.paint()
    return view


def new_namespace() -> dict[str, Any]:
    return {"__name__": "__main__", "display": lambda *_, **__: None, "input": _no_input}


def _no_input(*_: Any) -> str:
    raise NotImplementedError("a page has no input(). Use a slider, or screen.keys")


def run(code: str, name: str, namespace: dict[str, Any]) -> None:
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name  # for an error's line
    try:
        tree = ast.parse(code, name)
    except SyntaxError as error:
        raise Stopped(f"{name} is not Python: {error.msg}, in line {error.lineno}") from None
    for library in sorted(_imported(tree) - (sys.stdlib_module_names - _NOT_IN_A_BROWSER)):
        if library not in LIBRARIES:
            raise Stopped(
                f"{name} imports {library}, which a page cannot have. It has {', '.join(LIBRARIES)} and most of "
                "Python's own library. Code of your own must all be in the one file"
            )
    try:
        for library in _imported(tree).intersection(LIBRARIES) if IN_BROWSER else ():
            load(library, name)
        with limited(_LONGEST_START):
            exec(compile(tree, name, "exec"), namespace)
    except (Exception, SystemExit) as error:
        is_slow, is_alone = isinstance(error, Runaway), isinstance(error, OSError | NotImplementedError)
        cause = f"it took {error}. Does a loop never end?" if is_slow else f"{type(error).__name__}: {error}"
        why = f"{name} stopped: {cause}\n{their_line(error)}".strip()
        why += "\nA page has no other files." * isinstance(error, FileNotFoundError)
        lines = (
            frame.lineno or 0 for frame in traceback.extract_tb(error.__traceback__) if frame.filename == name
        )
        raise Stopped(why, 0 if is_alone else next(lines, 0)) from None


@contextlib.contextmanager
def trial() -> Iterator[None]:
    """For running code where it was written: in an empty folder, as on a page, and with nothing shown."""
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
        _recording() as made,
    ):
        try:
            yield
        finally:
            for close in [view.close for view in made if hasattr(view, "close")]:  # a widget's
                close()


@contextlib.contextmanager
def _recording() -> Iterator[list[PlainView]]:
    made: list[PlainView] = []
    recordings.append(made)
    try:
        yield made
    finally:
        recordings.pop()
        for outer in recordings[-1:]:
            outer += made


def _imported(tree: ast.AST) -> set[str]:
    modules = [alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "." for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    return {module.partition(".")[0] or "." for module in modules}
