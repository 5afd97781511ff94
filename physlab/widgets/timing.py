"""The aiming article's two timing experiments, rerun on this machine."""

import functools
import textwrap
import timeit

import numpy as np

from ..aiming import aim_octagon, aim_sqrt, aim_trig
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
