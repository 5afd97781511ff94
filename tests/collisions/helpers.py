import itertools

import numpy as np

from physlab import World


def energy(world):
    return world.masses @ ((world.velocities**2).sum(axis=1) / 2 + world.gravity * world.positions[:, 1])


def gas(side, seed=0, speed=1.0, walls=True, **options):
    """Discs of mixed size and mass on a unit grid, covering about 45% of it."""
    random, count = np.random.default_rng(seed), side * side
    grid = np.array(list(itertools.product(range(side), repeat=2))) + 0.5
    velocities, radii = random.normal(0, speed, (count, 2)), random.uniform(0.3, 0.45, count)
    masses = 10 ** random.uniform(-0.7, 0.7, count)
    return World(grid, velocities, radii, masses, size=(side, side) if walls else None, **options)


def assert_inside(world):
    radii = world.radii[:, None]
    assert np.all((world.positions >= radii) & (world.positions <= world.size - radii))


def run(world, steps, dt=1 / 60):
    hits = [world.step(dt) for _ in range(steps)]
    assert not any(step.capped for step in hits)
    return sum(map(len, hits))
