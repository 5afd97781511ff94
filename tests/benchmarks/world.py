"""World.step against pymunk, on the same gas and the same pile."""

import functools
import math
import timeit

import numpy as np
import pymunk

from physlab import Wall, World
from tests.benchmarks.timing import medians, ms, peak_bytes
from tests.collisions.helpers import dropped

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
    space, (width, height), radius = pymunk.Space(), world.size, world.radii[0]
    space.gravity = (0, -world.gravity)
    if spatial_hash:
        space.use_spatial_hash(4 * radius, 10 * len(world.radii))
    corners = [(-5, -5), (width + 5, -5), (width + 5, height + 5), (-5, height + 5)]
    shapes = [pymunk.Segment(space.static_body, corners[i - 1], corners[i], 5) for i in range(4)]
    for position, velocity in zip(world.positions.tolist(), world.velocities.tolist(), strict=True):
        body = pymunk.Body(1, math.inf)
        body.position, body.velocity = position, velocity
        space.add(body)
        shapes.append(pymunk.Circle(body, radius))
    for shape in shapes:
        shape.elasticity = world.restitution
        # It multiplies the two shapes' frictions, and ours acts only at walls.
        shape.friction = 100 * world.friction if shape.body is space.static_body else 0.01
    space.collision_slop = 0.03 * radius
    space.add(*shapes)
    return space


def stepper(world):
    def step():
        assert not world.step(DT).capped

    return step


def kept_awake(world):
    def step():
        world.friction = np.nextafter(world.friction, 1)  # any change wakes it
        assert not world.step(DT).capped

    return step


def piles():
    steps = {}
    for count in 30, 200, 2000:
        world = dropped(count)
        spaces = [as_pymunk(world, hashed) for hashed in (False, True)]
        step = steps[count] = kept_awake(world)
        peers = [functools.partial(space.step, DT) for space in spaces]
        medians(step, *peers, rounds=600)
        # In tens, or pymunk's time would be mostly that of a cold cache.
        ours, *theirs = medians(*(in_tens(call) for call in (step, *peers)))
        ratio = f"{ours / min(theirs):.1f}× its time"
        yield f"A resting pile of {count:,}, awake", ms(ours / 10), f"pymunk {ms(min(theirs) / 10)}", ratio
    large, small = medians(steps[2000], steps[200])
    yield "Ten times the pile", ms(large), f"200: {ms(small)}", f"{large / small:.1f}×"
    falls = [
        [timeit.timeit(step, number=1) for _ in range(600)]
        for step in map(kept_awake, [dropped(200) for _ in range(3)])
    ]
    times = np.min(falls, axis=0)  # the same fall each time, so the least is free of the machine's pauses
    worst, rest = times.max(), np.median(times[-60:])
    yield "The worst step as 200 fall and settle", ms(worst), f"at rest {ms(rest)}", f"{worst / rest:.1f}×"
    radii = np.linspace(0.25, 0.7, 20)
    resting, flying = (
        dropped(20, 0, radii, radii**2, 8, bounce, rub) for bounce, rub in [(0.15, 0.3), (1, 0)]
    )
    medians(stepper(resting), stepper(flying), rounds=600)
    rest, flight = (time / 10 for time in medians(in_tens(stepper(resting)), in_tens(stepper(flying))))
    yield "20 discs, asleep", ms(rest), f"in flight {ms(flight)}", f"{rest / flight:.2f}×"


def settling():
    """The first two seconds, in which the discs fall, strike and find their places."""

    def ours(count):
        step = stepper(dropped(count))
        return [step() for _ in range(120)]

    def theirs(count):
        space = as_pymunk(dropped(count), False)
        return timeit.timeit(functools.partial(space.step, DT), number=120)

    for count in 30, 200:
        times = [(timeit.timeit(functools.partial(ours, count), number=1), theirs(count)) for _ in range(7)]
        our, their = np.median(times, axis=0) / 120
        yield (
            f"A pile of {count} while it settles",
            ms(our),
            f"pymunk {ms(their)}",
            f"{our / their:.1f}× its time",
        )


def in_tens(call):
    return lambda: [call() for _ in range(10)]


def few():
    world = gas(5, 3)
    peer = functools.partial(as_pymunk(world, False).step, DT)
    ours, theirs = (time / 10 for time in medians(in_tens(stepper(world)), in_tens(peer), rounds=100))
    yield "5 free discs", ms(ours), f"pymunk {ms(theirs)}", f"{ours / theirs:.0f}× its time"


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
    yield from few()
    yield from settling()
    yield from piles()
    for speed in 3, 10, 30:
        world = gas(10_000, speed)
        peers = [functools.partial(as_pymunk(world, hashed).step, DT) for hashed in (False, True)]
        medians(stepper(world), *peers, rounds=30)  # lets the grid melt into a gas
        ours, *theirs = medians(stepper(world), *peers, rounds=40)
        name = f"10,000 discs, σ = {speed} radii/s"
        yield name, ms(ours), f"pymunk {ms(min(theirs))}", f"{ours / min(theirs):.2f}× its time"
    yield from ten_times("100,000 discs", stepper(gas(100_000, 10)), stepper(gas(10_000, 10)), "10,000")
    yield from ten_times("10,000 walls", stepper(among_pegs(10_000)), stepper(among_pegs(1000)), "1,000")
