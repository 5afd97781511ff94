"""Source code, tables and folded results, as a lesson shows them."""

import ast
import base64
import html
import inspect
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from .. import aiming, vectors
from ..collisions import contact, impacts, wall, world
from ..flight import bodies, cache, pool, pool_step, solvers, spin, trajectory, vacuum
from ..rules import bumpers
from ..tracks import fitting, least_squares
from ..tracks.video import following, pictures, video
from .pictures import Picture

# Where a public name mostly checks its input, these are the functions that hold its physics.
_WORKERS: dict[Any, list[Any]] = {
    aiming.aim_trig: [aiming.by_trig],
    aiming.aim_sqrt: [aiming.by_square_root],
    aiming.aim_octagon: [aiming.by_octagon],
    aiming.aim_corrected: [aiming.by_corrected_octagon],
    contact.collide: [contact.contact_between],
    contact.collide_point: [contact.contact_with_point],
    impacts.time_of_impact: [impacts.time_to_touch],
    world.World: [impacts.impulse],
    wall.Wall: [vectors.nearest_on_segment],
    trajectory.launch: [
        trajectory.launch_velocity,
        vacuum.vacuum_position,
        vacuum.downward_speed_at_landing,
        vacuum.time_thrown_up,
    ],
    solvers.launch_angles: [solvers.vacuum_angles],
    video.Video.strobe: [pictures.Strobe],
    video.Video.follow: [following.Follower.goes_on],
    bodies.Body: [spin.spin_law],
    pool.ProjectilePool: [bodies.speed_kept, pool_step.advance],
    cache.TrajectoryCache: [cache.between],
    fitting.fit_flight: [least_squares.trial_acceleration],
    bodies.drag_factor: [bodies.drag_per_metre, bodies.drag, bodies.acceleration],
    bumpers.BumperGame: [bumpers.article_kick, *bumpers.SHOWN_RULES],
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
    return Shown(fenced("\n\n".join(map(_source_or_part, functions))))


def fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}python\n{code.rstrip()}\n{fence}"


def _source_or_part(function: Any) -> str:
    function = getattr(function, "__func__", function)
    if function not in _WORKERS:
        return plain_source(function)
    parts = "\n\n".join(map(plain_source, _WORKERS[function]))
    file = function.__module__.replace(".", "/")
    return f"# Part of {function.__name__}. The rest is in {file}.py.\n{parts}"


def plain_source(function: Any) -> str:
    """The source, less the decorators and type hints of its headings, which would wrap on a projector."""
    source = textwrap.dedent(inspect.getsource(function))
    node = ast.parse(source).body[0]
    if not isinstance(node, ast.FunctionDef) or node.body[0].lineno == node.lineno:
        return source
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    body = "".join(source.splitlines(keepends=True)[node.body[0].lineno - 1 :])
    body = re.sub(r"(?m)^ +assert \S+ is not None\n", "", body)  # only for the type checker
    body = re.sub(r"(?m)^( +def \w+\(.*\)) -> .*:$", lambda inner: re.sub(r": \w+", "", inner[1]) + ":", body)
    return f"def {node.name}({ast.unparse(node.args)}):\n{body}"


def show_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Shown:
    """A table with floats to five significant digits. Text stays text."""

    def line(cells: Sequence[Any]) -> str:
        texts = (f"{cell:z.5g}" if isinstance(cell, float) else " ".join(str(cell).split()) for cell in cells)
        # As character references, punctuation means nothing to Markdown or HTML.
        safe = (re.sub(r"[\\`*_\[\]<>|&~]", lambda mark: f"&#{ord(mark[0])};", text) for text in texts)
        return "| " + " | ".join(text.replace("$", r"\\$") for text in safe) + " |"

    return Shown("\n".join([line(header), "|:--" + "|--:" * (len(header) - 1) + "|", *map(line, rows)]))


def show_folded(result: Any) -> Shown:
    """A table, picture or value that waits behind "Show the result", so that it gives no Predict away."""
    if isinstance(result, Shown):
        body = repr(result)
    elif isinstance(result, Picture):
        about = html.escape(" ".join(result.description.split()))
        body = f'<img alt="{about}" src="data:image/png;base64,{base64.b64encode(result.png).decode()}">'
    else:
        body = fenced(str(result))
    return Shown(
        f'<details class="physlab-answer"><summary>Show the result</summary>\n\n{body}\n\n</details>'
    )
