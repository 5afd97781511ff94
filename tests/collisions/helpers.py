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


def dropped(count, seed=0, radii=0.2, masses=1, width=None, restitution=0, friction=0.5):
    """Discs in rough rows, about to fall into a box. Its width grows as the root of their count."""
    random, cell = np.random.default_rng(seed), 2.3 * np.max(radii)
    width = width or 8 * np.sqrt(count / 200)
    rows, columns = np.divmod(np.arange(count), int(width / cell))
    places = (np.column_stack([columns, rows]) + random.uniform(0.46, 0.54, (count, 2))) * cell
    size = (width, max(11, places[:, 1].max() + 1))
    return World(places, (0, 0), radii, masses, restitution, 9.81, size, friction=friction)


def deepest_overlap(world):
    """As a share of the smaller radius."""
    i, j = np.triu_indices(len(world.radii), 1)
    depth = world.radii[i] + world.radii[j] - np.hypot(*(world.positions[i] - world.positions[j]).T)
    return (depth / np.minimum(world.radii[i], world.radii[j])).max()


def assert_inside(world):
    radii = world.radii[:, None]
    assert np.all((world.positions >= radii) & (world.positions <= world.size - radii))


def run(world, steps, dt=1 / 60):
    hits = [world.step(dt) for _ in range(steps)]
    assert not any(step.capped for step in hits)
    return sum(map(len, hits))
