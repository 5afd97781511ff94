"""Flights, pool, cache and aiming, each against a peer written as its own users would."""

import functools
import math

import numpy as np
import pymunk
from scipy.integrate import solve_ivp

from physlab import BODIES, ProjectilePool, TrajectoryCache, aim_octagon, aim_trig, drag_factor, launch
from physlab.rules.races import find_cupy
from tests.benchmarks.timing import medians, ms, peak_bytes

BALL = BODIES["baseball"]
K = drag_factor(BALL)
RANDOM = np.random.default_rng(0)
SPEEDS, ANGLES = RANDOM.uniform(10, 60, 10_000), RANDOM.uniform(10, 80, 10_000)


def law(t, state):
    _, _, vx, vy = state.tolist()
    drag = K * math.hypot(vx, vy)
    return vx, vy, -drag * vx, -9.81 - drag * vy


def ground(t, state):
    return state[1]


def apex(t, state):
    return state[3]


ground.terminal = True


def scipy_range(speed, angle_deg, rtol):
    start = 0, 1, speed * math.cos(math.radians(angle_deg)), speed * math.sin(math.radians(angle_deg))
    return solve_ivp(law, (0, 100), start, "DOP853", events=[ground, apex], rtol=rtol, atol=rtol).y[0, -1]


def scipy_ranges(count, rtol):
    return np.array([scipy_range(*shot, rtol) for shot in zip(SPEEDS[:count], ANGLES[:count], strict=True)])


def faster(name, ours, peer, theirs):
    return name, ms(ours), f"{peer} {ms(theirs)}", f"{theirs / ours:.3g}× faster"


def flights():
    truth = scipy_ranges(100, 1e-13)
    ours = abs(launch(SPEEDS[:100], ANGLES[:100], 1, BALL).range / truth - 1).max()
    for rtol in 10.0 ** -np.arange(6, 14):  # the loosest setting that is about as accurate
        if (theirs := abs(scipy_ranges(100, rtol) / truth - 1).max()) < 3 * ours:
            break
    yield "Worst error in range, 100 shots", f"{ours:.0e}", f"DOP853 at rtol {rtol:.0e}: {theirs:.0e}", ""
    batch, loop = medians(lambda: launch(SPEEDS, ANGLES, 1, BALL), lambda: scipy_ranges(200, rtol), rounds=7)
    yield faster("10,000 flights with drag", batch, "`solve_ivp`", 50 * loop)
    one, peer = medians(lambda: launch(40, 45, 1, BALL), lambda: scipy_range(40, 45, rtol), rounds=100)
    yield "One flight with drag", ms(one), f"`solve_ivp` {ms(peer)}", f"{one / peer:.2f}× its time"


def full_pool(count, body, xp=np, landing=False):
    pool = ProjectilePool(count, body, xp=xp)
    heights = RANDOM.uniform(0, 100, count) if landing else np.full(count, 1e6)
    pool.fire(np.column_stack([heights, heights]), RANDOM.uniform(-20, 20, (count, 2)))
    return functools.partial(pool.step, 1 / 60)


def pools():
    space = pymunk.Space()
    space.gravity = 0, -9.81
    bodies = [pymunk.Body(1, math.inf) for _ in range(100_000)]  # no shapes, so it looks for no collisions
    for body, velocity in zip(bodies, RANDOM.uniform(-20, 20, (100_000, 2)).tolist(), strict=True):
        body.velocity = velocity
    space.add(*bodies)
    cases = {"vacuum": (None, False), "drag": (BALL, False), "drag and landings": (BALL, True)}
    for name, (body, landing) in cases.items():
        ours, theirs = medians(
            full_pool(100_000, body, landing=landing), lambda: space.step(1 / 60), rounds=40
        )
        yield faster(f"Pool step, 100,000, {name}", ours, "pymunk, no drag,", theirs)
    large, small = medians(full_pool(1_000_000, BALL), full_pool(100_000, BALL), rounds=30)
    yield "Pool step, 1,000,000", ms(large), f"100,000: {ms(small)}", f"{large / small:.1f}×"
    velocities = RANDOM.uniform(0, 20, (1_000_000, 2))

    def make_fire_and_step():
        pool = ProjectilePool(1_000_000, BALL)
        pool.fire((0, 10), velocities)
        pool.step(1 / 60)

    yield (
        "Pool peak memory, each of 1,000,000",
        f"{peak_bytes(make_fire_and_step) / 1e6:.0f} B",
        "",
        "",
    )
    if cupy := find_cupy():
        step = full_pool(1_000_000, BALL, cupy)
        gpu, cpu = medians(lambda: (step(), cupy.cuda.Device().synchronize()), full_pool(1_000_000, BALL))
        yield faster("Pool step, 1,000,000, GPU", gpu, "NumPy", cpu)
    else:
        yield "Pool step on a GPU", "not measured: no GPU", "", ""


def rows():
    yield from flights()
    yield from pools()
    cache, t = TrajectoryCache((10, 60), (10, 80), 1, BALL), RANDOM.uniform(0, 2, 10_000)
    look, fly = medians(
        lambda: cache.position(SPEEDS, ANGLES, t), lambda: launch(SPEEDS, ANGLES, 1, BALL).position(t)
    )
    yield faster(
        f"Cache, 10,000 shots ({cache.nbytes / 1e6:.1f} MB, error {cache.error:.3%})",
        look,
        "flying",
        fly,
    )
    targets = RANDOM.uniform(-100, 100, (20_000, 2))
    aims = (functools.partial(aim, (1, 2), targets, 10) for aim in (aim_octagon, aim_trig))
    octagon, trig = medians(*aims, rounds=500)
    yield faster("`aim_octagon`, 20,000 vectors", octagon, "`aim_trig`", trig)
