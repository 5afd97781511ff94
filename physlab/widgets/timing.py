"""The lessons' timing experiments, as tables and a graph."""

from functools import partial

import numpy as np

from ..aiming import aim_octagon, aim_sqrt, aim_trig
from ..collisions.broad_phase import overlapping_pairs
from ..flight.cache import TrajectoryCache
from ..rules import races
from ..rules.races import RECIPES, seconds
from .pictures import Picture, new_graph, painted
from .text import Shown, show_table
from .view import palette
from .view.drawing import log_ticks

_VECTORS = 20_000


def time_aiming() -> Shown:
    """Nanoseconds per shot for trig, octagon and square root, beside Nick Vogt's figures from 2010."""
    targets = np.random.default_rng(0).uniform(-100, 100, (_VECTORS, 2))
    on_arrays = [partial(aim, (24.2, 18.1), targets, 10) for aim in (aim_trig, aim_octagon, aim_sqrt)]
    times = {
        "2010, ActionScript, inline": [2.231 / 5_000_000, 0.227 / 5_000_000],
        "2010, ActionScript, as a call": [0.667 / 500_000, 0.448 / 500_000],
        "Here, plain Python, inline": [races.aiming_inline(recipe) for recipe in RECIPES.values()],
        "Here, plain Python, as a call": [races.aiming_as_a_call(recipe) for recipe in RECIPES.values()],
        f"Here, NumPy, {_VECTORS:,} at once": [seconds(aim, rounds=10) / _VECTORS for aim in on_arrays],
    }
    rows = []
    for name, (trig, octagon, *root) in times.items():
        texts = [f"{1e9 * time:.0f}" for time in (trig, octagon, *root)] + ["not tried"]
        rows.append([name, *texts[:3], f"{trig / octagon:.2f}"])
    return show_table(["Experiment", *(f"{name} (ns)" for name in RECIPES), "trig ÷ octagon"], rows)


def time_broad_phase() -> Picture | Shown:
    """Time to find the touching pairs among more and more circles, which always cover 20% of their square."""
    counts = [10, 30, 100, 300, 1000, 3000, 10_000, 30_000]
    random = np.random.default_rng(0)
    crowds = [random.uniform(0, np.sqrt(count * np.pi / 0.2), (count, 2)) for count in counts]
    try:
        broad, every = (
            [
                1000 * seconds(partial(method, crowd, 1), tries=3 if len(crowd) < 5000 else 1)
                for crowd in crowds
            ]
            for method in (overlapping_pairs, races.all_pairs)
        )
    except ImportError as error:
        return Shown(f"This cannot be timed here: {error}")

    low, high = np.log10([min(broad + every) / 2, max(broad + every) * 4])
    graph = new_graph((0.9, low, 4.6, high), "circles", "time (ms)")
    graph.ticks = log_ticks(10 ** np.arange(1, 5)), log_ticks(10.0 ** np.arange(np.ceil(low), high))
    graph.legend = [("╌ all pairs", palette.FORCE), ("━ broad phase (overlapping_pairs)", palette.SUBJECT)]
    for times, color in (every, palette.FORCE), (broad, palette.SUBJECT):
        graph.line(
            points := np.log10(np.column_stack([counts, times])), color, width=3, dashed=times is every
        )
        graph.dots(points, color)
    picture = painted(graph, "Time against number of circles, for all pairs and for the broad phase.")
    rows = zip(counts, every, broad, strict=True)
    return picture or show_table(["Circles", "All pairs (ms)", "Broad phase (ms)"], rows)


def time_projectiles() -> Shown:
    """Milliseconds for one frame: one object each, against the pool, against the cache."""
    cache, random = TrajectoryCache((10, 50), (10, 80), body=races.BALL), np.random.default_rng(0)
    rows = []
    for count in 10, 100, 1000, 10_000, 100_000:
        look_up = partial(cache.position, *random.uniform((10, 10, 0), (50, 80, 3), (count, 3)).T.copy())
        times = races.objects_frame(count), races.pool_frame(count), seconds(look_up)
        rows.append([f"{count:,}", *(f"{1000 * time:.3f}" for time in times)])
    return show_table(["Projectiles", "One object each (ms)", "Pool (ms)", "Cache (ms)"], rows)


def time_gpu() -> Shown:
    """Milliseconds for one pool step on NumPy, and on a GPU if there is one."""
    cupy = races.find_cupy()
    namespaces = {"NumPy (ms)": np} | ({"GPU, with CuPy (ms)": cupy} if cupy else {})
    rows = [
        [f"{count:,}", *(f"{1000 * races.pool_frame(count, xp):.3f}" for xp in namespaces.values())]
        for count in [100, 10_000, 100_000, *([1_000_000] if cupy else [])]
    ]
    note = "" if cupy else "**No GPU with CuPy was found here, so this ran on NumPy only.**\n\n"
    return Shown(note + repr(show_table(["Projectiles", *namespaces], rows)))
