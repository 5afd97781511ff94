"""Lesson 06's timing experiments, run on the reader's machine."""

import functools
import math
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

from ..flight.bodies import BODIES, drag_factor
from ..flight.cache import TrajectoryCache
from ..flight.pool import ProjectilePool
from .text import Shown, show_table

_BALL = BODIES["baseball"]
_DT = 1 / 60


class _Projectile:
    """One object for each projectile, with the cheapest update that is stable."""

    __slots__ = ("vx", "vy", "x", "y")

    def __init__(self) -> None:
        self.x, self.y, self.vx, self.vy = 0.0, 1000.0, 20.0, 20.0

    def step(self, k: float) -> bool:
        kept = 1 / (1 + k * math.hypot(self.vx, self.vy) * _DT)
        self.vx, self.vy = self.vx * kept, (self.vy - 9.81 * _DT) * kept
        self.x += self.vx * _DT
        self.y += self.vy * _DT
        return self.y < 0


def _milliseconds(frame: Callable[[], Any]) -> float:
    return 1000 * min(timeit.repeat(frame, number=1, repeat=5))


def _objects_frame(count: int) -> float:
    objects, k = [_Projectile() for _ in range(count)], drag_factor(_BALL)
    return _milliseconds(lambda: [shot for shot in objects if shot.step(k)])


def _pool_frame(count: int, xp: Any = np) -> float:
    pool = ProjectilePool(count, _BALL, xp=xp)
    handles = pool.fire((0, 1000), np.broadcast_to((20.0, 20.0), (count, 2)))
    # Reading a number back makes a GPU finish its work before the clock stops.
    return _milliseconds(lambda: (pool.step(_DT), xp is np or float(pool.positions(handles[:1])[0, 0])))


def time_projectiles() -> Shown:
    """Milliseconds for one frame: one object each, against the pool, against the cache."""
    cache, random = TrajectoryCache((10, 50), (10, 80), body=_BALL), np.random.default_rng(0)
    rows = []
    for count in 10, 100, 1000, 10_000, 100_000:
        look_up = functools.partial(
            cache.position, *random.uniform((10, 10, 0), (50, 80, 3), (count, 3)).T.copy()
        )
        times = _objects_frame(count), _pool_frame(count), _milliseconds(look_up)
        rows.append([f"{count:,}", *(f"{time:.3f}" for time in times)])
    return show_table(["Projectiles", "One object each (ms)", "Pool (ms)", "Cache (ms)"], rows)


def find_cupy() -> Any:
    """CuPy, if it is installed and has a GPU to run on."""
    try:
        import cupy

        return cupy if cupy.cuda.runtime.getDeviceCount() else None
    except (ImportError, RuntimeError):
        return None


def time_gpu() -> Shown:
    """Milliseconds for one pool step on NumPy, and on a GPU if there is one."""
    cupy = find_cupy()
    namespaces = {"NumPy (ms)": np} | ({"GPU, with CuPy (ms)": cupy} if cupy else {})
    counts = [100, 10_000, 100_000, *([1_000_000] if cupy else [])]
    rows = [
        [f"{count:,}", *(f"{_pool_frame(count, xp):.3f}" for xp in namespaces.values())] for count in counts
    ]
    note = "" if cupy else "**No GPU with CuPy was found here, so this ran on NumPy only.**\n\n"
    return Shown(note + repr(show_table(["Projectiles", *namespaces], rows)))
