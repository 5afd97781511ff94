"""The lessons' races between methods: steppers for accuracy, and the rest for speed on the reader's machine."""

import functools
import math
import textwrap
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

from ..checks import Floats
from ..flight.bodies import BODIES, drag_factor
from ..flight.pool import ProjectilePool
from ..flight.trajectory import Trajectory, launch

BALL = BODIES["baseball"]
_DT = 1 / 60
_BLOWN_UP = 1e3  # metres, or metres a second: well beyond anything in the true flight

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


@functools.cache
def true_throw(body: str) -> Trajectory:
    return launch(40, 45, 0, BODIES[body])


@functools.cache
def stepped_throw(
    step: Callable[..., Any], body: str, rate: int, to_the_ground: bool
) -> tuple[Floats, float]:
    """The stepped path, and its distance from the true one after one second (infinite if it blew up)."""
    position, velocity = np.zeros(2), true_throw(body).velocity(0)
    path = [position]
    while len(path) <= rate or (to_the_ground and position[1] >= 0 and len(path) < 20 * rate):
        position, velocity = step(position, velocity, 1 / rate, BODIES[body])
        if max(*abs(position), *abs(velocity)) > _BLOWN_UP:
            break
        path.append(position)
    error = math.dist(path[rate], true_throw(body).position(1)) if len(path) > rate else math.inf
    return np.array(path), error


def seconds(work: Any, setup: str = "", rounds: int = 1, tries: int = 5) -> float:
    """For one round, at the best try."""
    return min(timeit.repeat(work, setup, number=rounds, repeat=tries)) / rounds


def aiming_inline(recipe: str) -> float:
    return seconds(recipe, _IMPORTS + "sx, sy, tx, ty, speed = 24.2, 18.1, 158.9, -29.8, 10.0", 50_000)


def aiming_as_a_call(recipe: str) -> float:
    setup = f"{_IMPORTS}def aim(sx, sy, tx, ty, speed):{textwrap.indent(recipe, '    ')}\n    return vx, vy"
    return seconds("aim(58.11, 38.29, -29.1, -9.88, 200.0)", setup, 50_000)


def all_pairs(centers: Floats, radius: float) -> int:
    """How many equal circles touch, by trying each against all the later ones."""
    x, y = centers.T.copy()
    return sum(
        int(np.count_nonzero((x[i + 1 :] - x[i]) ** 2 + (y[i + 1 :] - y[i]) ** 2 <= 4 * radius**2))
        for i in range(len(x))
    )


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


def objects_frame(count: int) -> float:
    objects, k = [_Projectile() for _ in range(count)], drag_factor(BALL)
    return seconds(lambda: [shot for shot in objects if shot.step(k)])


def pool_frame(count: int, xp: Any = np) -> float:
    pool = ProjectilePool(count, BALL, xp=xp)
    handles = pool.fire((0, 1000), np.broadcast_to((20.0, 20.0), (count, 2)))
    # Reading a number back makes a GPU finish its work before the clock stops.
    return seconds(lambda: (pool.step(_DT), xp is np or float(pool.positions(handles[:1])[0, 0])))


def find_cupy() -> Any:
    """CuPy, if it is installed and has a GPU to run on."""
    try:
        import cupy

        return cupy if cupy.cuda.runtime.getDeviceCount() else None
    except (ImportError, RuntimeError):
        return None
