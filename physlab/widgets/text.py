"""Source code and tables, as a lesson shows them."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from .. import (
    _pool_step,
    bodies,
    bumpers,
    cache,
    collisions,
    flight,
    impacts,
    pool,
    solvers,
    vacuum_flight,
    world,
)
from ..tracks import fitting, least_squares

# Where a public function only checks its input, these are the functions that do the work.
_WORKERS: dict[Any, list[Any]] = {
    collisions.collide: [collisions.contact_between],
    flight.launch: [flight.launch_velocity, vacuum_flight.vacuum_position, vacuum_flight.vacuum_flight_time],
    impacts.time_of_impact: [impacts.time_to_touch],
    world.World: [impacts.impulse],
    solvers.launch_angles: [solvers.vacuum_angles],
    pool.ProjectilePool: [_pool_step.advance],
    cache.TrajectoryCache: [cache._between],
    fitting.fit_flight: [least_squares.law],
    bodies.drag_factor: [bodies.drag_factor, bodies.acceleration],
    bumpers.BumperGame: [bumpers.article_kick, bumpers.BumperGame._hit_bumpers, bumpers.BumperGame._flee],
}


class Shown:
    """Markdown for a notebook, which is also its own plain text."""

    def __init__(self, markdown: str) -> None:
        self._markdown = markdown

    def __repr__(self) -> str:
        return self._markdown

    def _repr_markdown_(self) -> str:
        return self._markdown


def show_source(*functions: Any) -> Shown:
    """The package's own code for these functions, read from the files that run."""
    for function in functions:
        if not (inspect.isfunction(function) or inspect.ismethod(function) or inspect.isclass(function)):
            raise TypeError(f"functions must be Python functions or classes, got {function!r}")
    parts = [part for function in functions for part in _WORKERS.get(function, [function])]
    code = "\n\n".join(map(_plain_source, parts))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return Shown(f"{fence}python\n{code}{fence}")


def _plain_source(function: Any) -> str:
    """The source, less the decorators and type hints of its heading, which would wrap on a projector."""
    source = textwrap.dedent(inspect.getsource(function))
    node = ast.parse(source).body[0]
    if not isinstance(node, ast.FunctionDef) or node.body[0].lineno == node.lineno:
        return source
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    body = source.splitlines(keepends=True)[node.body[0].lineno - 1 :]
    return f"def {node.name}({ast.unparse(node.args)}):\n{''.join(body)}"


def show_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Shown:
    """A table with floats to five significant digits. Text stays text."""

    def line(cells: Sequence[Any]) -> str:
        texts = (f"{cell:z.5g}" if isinstance(cell, float) else " ".join(str(cell).split()) for cell in cells)
        # As character references, punctuation means nothing to Markdown or HTML.
        safe = (re.sub(r"[\\`*_\[\]<>|&~]", lambda mark: f"&#{ord(mark[0])};", text) for text in texts)
        return "| " + " | ".join(text.replace("$", r"\\$") for text in safe) + " |"

    return Shown("\n".join([line(header), "|:--" + "|--:" * (len(header) - 1) + "|", *map(line, rows)]))
