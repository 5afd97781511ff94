"""The lessons' timing experiments, run on the reader's machine."""

import functools
import textwrap
import timeit

import numpy as np

from ..aiming import aim_octagon, aim_sqrt, aim_trig
from ..checks import Floats
from ..collisions.broad_phase import overlapping_pairs
from .base import palette
from .base.figure import Graph
from .text import Shown, show_table

# Text, so that the very same lines can be timed both inline and inside a function.
RECIPES = {
    "trig": """
angle = atan2(ty - sy, tx - sx)
vx, vy = speed * cos(angle), speed * sin(angle)""",
    "octagon": """
dx, dy = tx - sx, ty - sy
across, up = (dx if dx > 0 else -dx), (dy if dy > 0 else -dy)
scale = speed / (across + 0.43 * up if across > up else up + 0.43 * across)
vx, vy = dx * scale, dy * scale""",
    "square root": """
dx, dy = tx - sx, ty - sy
scale = speed / sqrt(dx * dx + dy * dy)
vx, vy = dx * scale, dy * scale""",
}
_IMPORTS = "from math import atan2, cos, sin, sqrt\n"
_VECTORS = 20_000


def _nanoseconds(timer: timeit.Timer, rounds: int, shots_per_round: int = 1) -> float:
    return min(timer.repeat(5, rounds)) * 1e9 / (rounds * shots_per_round)


def _inline(recipe: str) -> float:
    setup = _IMPORTS + "sx, sy, tx, ty, speed = 24.2, 18.1, 158.9, -29.8, 10.0"
    return _nanoseconds(timeit.Timer(recipe, setup), 50_000)


def _as_a_call(recipe: str) -> float:
    setup = f"{_IMPORTS}def aim(sx, sy, tx, ty, speed):{textwrap.indent(recipe, '    ')}\n    return vx, vy"
    return _nanoseconds(timeit.Timer("aim(58.11, 38.29, -29.1, -9.88, 200.0)", setup), 50_000)


def time_aiming() -> Shown:
    """Nanoseconds per shot for trig, octagon and square root, beside the article's figures from 2010."""
    targets = np.random.default_rng(0).uniform(-100, 100, (_VECTORS, 2))
    on_arrays = [
        functools.partial(aim, (24.2, 18.1), targets, 10) for aim in (aim_trig, aim_octagon, aim_sqrt)
    ]
    times = {
        "2010, ActionScript, inline": [2231e6 / 5_000_000, 227e6 / 5_000_000],
        "2010, ActionScript, as a call": [667e6 / 500_000, 448e6 / 500_000],
        "Here, plain Python, inline": [_inline(recipe) for recipe in RECIPES.values()],
        "Here, plain Python, as a call": [_as_a_call(recipe) for recipe in RECIPES.values()],
        f"Here, NumPy, {_VECTORS:,} at once": [
            _nanoseconds(timeit.Timer(f), 10, _VECTORS) for f in on_arrays
        ],
    }
    rows = [
        [
            name,
            f"{trig:.0f}",
            f"{octagon:.0f}",
            f"{root[0]:.0f}" if root else "not tried",
            f"{trig / octagon:.2f}",
        ]
        for name, (trig, octagon, *root) in times.items()
    ]
    return show_table(["Experiment", *(f"{name} (ns)" for name in RECIPES), "trig ÷ octagon"], rows)


def all_pairs(centers: Floats, radius: float) -> int:
    """How many equal circles touch, by trying each against all the later ones."""
    x, y = centers.T.copy()
    return sum(
        int(np.count_nonzero((x[i + 1 :] - x[i]) ** 2 + (y[i + 1 :] - y[i]) ** 2 <= 4 * radius**2))
        for i in range(len(x))
    )


def time_broad_phase() -> Graph:
    """Time to find the touching pairs among more and more circles, which always cover 20% of their square."""
    counts = [10, 30, 100, 300, 1000, 3000, 10_000, 30_000]
    random = np.random.default_rng(0)
    crowds = [random.uniform(0, np.sqrt(count * np.pi / 0.2), (count, 2)) for count in counts]
    graph = Graph(
        "Time against number of circles, for all pairs and for the broad phase.", "circles", "time (ms)"
    )
    for name, method, color, style in [
        ("all pairs", all_pairs, palette.OTHER, "s--"),
        ("broad phase (overlapping_pairs)", overlapping_pairs, palette.SUBJECT, "o-"),
    ]:
        runs = [
            timeit.repeat(functools.partial(method, c, 1), number=1, repeat=3 if len(c) < 5000 else 1)
            for c in crowds
        ]
        graph.axes.loglog(counts, 1e3 * np.array([min(run) for run in runs]), style, color=color, label=name)
    return graph
