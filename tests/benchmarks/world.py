"""World.step against pymunk, on the same elastic gas."""

import functools
import math

import numpy as np
import pymunk

from physlab import Wall, World
from tests.benchmarks.timing import medians, ms, peak_bytes

DT = 1 / 60


def gas(count, speed):
    """Unit discs covering 20% of a square, with this spread in each part of the velocity."""
    random, across = np.random.default_rng(0), math.ceil(math.sqrt(count))
    side = math.sqrt(count * math.pi / 0.2)
    cell = side / across
    grid = (np.stack(np.divmod(np.arange(count), across), axis=-1) + 0.5) * cell
    positions = grid + random.uniform(1 - cell / 2, cell / 2 - 1, (count, 2))
    return World(positions, random.normal(0, speed, (count, 2)), 1, size=(side, side))


def as_pymunk(world, spatial_hash):
    space, side = pymunk.Space(), world.size[0]
    if spatial_hash:
        space.use_spatial_hash(4, 10 * len(world.radii))
    corners = [(-5, -5), (side + 5, -5), (side + 5, side + 5), (-5, side + 5)]
    shapes = [pymunk.Segment(space.static_body, corners[i - 1], corners[i], 5) for i in range(4)]
    for position, velocity in zip(world.positions.tolist(), world.velocities.tolist(), strict=True):
        body = pymunk.Body(1, math.inf)
        body.position, body.velocity = position, velocity
        space.add(body)
        shapes.append(pymunk.Circle(body, 1))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*shapes)
    return space


def stepper(world):
    def step():
        assert not world.step(DT).capped

    return step


def among_pegs(count):
    """100 falling discs in a field of pegs, which grows with their count."""
    across = math.ceil(math.sqrt(count))
    pegs = [Wall(divmod(n, across), radius=0.1) for n in range(count)]
    start = np.stack(np.divmod(np.arange(100), 10), axis=-1) * 3 + 0.5
    return World(start, np.random.default_rng(0).normal(0, 2, (100, 2)), 0.1, gravity=9.81, walls=pegs)


def ten_times(name, large, small, usual):
    medians(large, small, rounds=20)
    big, little = medians(large, small)
    yield f"{name}, time", ms(big), f"{usual}: {ms(little)}", f"{big / little:.1f}×"
    big, little = peak_bytes(large) / 1e6, peak_bytes(small) / 1e6
    yield f"{name}, peak memory", f"{big:.3g} MB", f"{usual}: {little:.3g} MB", f"{big / little:.1f}×"


def rows():
    for speed in 3, 10, 30:
        world = gas(10_000, speed)
        peers = [functools.partial(as_pymunk(world, hashed).step, DT) for hashed in (False, True)]
        medians(stepper(world), *peers, rounds=30)  # lets the grid melt into a gas
        ours, *theirs = medians(stepper(world), *peers, rounds=40)
        name = f"10,000 discs, σ = {speed} radii/s"
        yield name, ms(ours), f"pymunk {ms(min(theirs))}", f"{ours / min(theirs):.2f}× its time"
    yield from ten_times("100,000 discs", stepper(gas(100_000, 10)), stepper(gas(10_000, 10)), "10,000")
    yield from ten_times("10,000 walls", stepper(among_pegs(10_000)), stepper(among_pegs(1000)), "1,000")
