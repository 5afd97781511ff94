"""Momentum and energy, over touching rows and clumps as well as gases, with very unequal masses."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import Wall, World
from tests.collisions.helpers import deepest_overlap, dropped, energy, run

G = 9.81
FLOOR = [Wall((-500, 0), (500, 0))]
PLACES = ["space", "floor", "tiles", "box", "table"]


def row(random, radii, speed):
    """Touching discs on a line, of which the last runs into the rest."""
    steps = 2 * np.sqrt(radii[1:] * radii[:-1])
    steps[-1] += random.choice([0, 0.05])
    velocities = np.zeros(radii.size, dtype=complex)
    velocities[-1] = -speed
    return np.append(0, steps.cumsum()) + 1j * radii, velocities


def clump(random, radii, speed):
    """Each disc touches an earlier one, and some are moving."""
    places = [0j]
    while (count := len(places)) < radii.size:
        old = random.integers(count)
        place = places[old] + (radii[old] + radii[count]) * np.exp(1j * random.integers(12) * np.pi / 6)
        if (abs(place - np.array(places)) > radii[:count] + radii[count] - 1e-12).all():
            places.append(place)
    moves = (random.random(radii.size) < 0.3) | (np.arange(radii.size) == 0)
    return np.array(places), speed * moves * np.exp(2j * np.pi * random.random(radii.size))


def gas(random, radii, speed):
    up, across = np.divmod(np.arange(radii.size), 3)
    return 0.65 * (across + 1j * up), speed * random.normal(size=(radii.size, 2)) @ (1, 1j)


def scene(arrange, where, count, decades, speed, restitution, seed):
    random = np.random.default_rng(seed)
    radii = random.uniform(0.1, 0.3, count) if seed % 2 else np.full(count, 0.2)
    masses = 10 ** (decades * (random.random(count) if seed % 3 else random.integers(2, size=count)))
    masses[0], masses[-1] = 1, 10**decades
    places, velocities = arrange(random, radii, speed)
    places -= (places.real - radii).min() + 1j * (places.imag - radii).min()
    size = (places.real.max() + 1, places.imag.max() + 1)
    options = {
        "space": {},
        "floor": {"gravity": G, "walls": FLOOR},
        "tiles": {"gravity": G, "walls": [Wall((x, 0), (x + 1, 0)) for x in range(-12, 18)]},
        "box": {"gravity": G, "size": size},
        "table": {"size": size},
    }[where]
    pairs = (np.column_stack([values.real, values.imag]) for values in (places, velocities))
    return World(*pairs, radii, masses, restitution, **options)


def scenes(where, restitutions):
    return st.builds(
        scene,
        st.sampled_from([row, clump, gas]),
        st.sampled_from(where),
        st.integers(2, 9),
        st.sampled_from([0.0, 1.0, 2.0, 3.0, 4.0]),
        st.sampled_from([0.02, 0.3, 1.0, 5.0]),
        restitutions,
        st.integers(0, 999),
    )


ANY_RESTITUTION = st.sampled_from([0, 0.1, 0.5, 0.9, 0.97, 1])


@settings(max_examples=60)
@given(scenes(["space", "floor"], ANY_RESTITUTION))
def test_momentum_is_kept_along_every_free_axis(world):
    axes = [0] if world.gravity else [0, 1]
    before = (world.masses @ world.velocities)[axes]
    scale = world.masses @ (np.hypot(*world.velocities.T) + world.gravity / 60)
    for _ in range(30):
        world.step(1 / 60)
        assert_allclose((world.masses @ world.velocities)[axes], before, rtol=0, atol=1e-12 * scale)


@settings(max_examples=60)
@given(scenes(PLACES, ANY_RESTITUTION), st.sampled_from([0, 0, 0.4]))
def test_energy_never_rises_and_nothing_is_squeezed(world, friction):
    world.friction = friction
    for _ in range(30):
        before = energy(world)
        capped = world.step(1 / 60).capped
        assert energy(world) <= before * (1 + 1e-10)
        assert deepest_overlap(world) < 0.1
        if capped:
            break


@settings(max_examples=40)
@given(scenes(PLACES, st.just(1)))
@example(scene(row, "box", 2, 3.0, 1.0, 1, seed=1))
def test_elastic_discs_keep_their_energy_or_say_capped(world):
    before = energy(world)
    for _ in range(30):
        if world.step(1 / 60).capped:
            break
        assert energy(world) == pytest.approx(before, rel=1e-3)


def test_a_heavy_disc_sweeps_up_a_touching_row():
    places = [(-0.33, 0)] + [(0.2 * n, 0) for n in range(10)]
    world = World(places, [(3, 0)] + [(0, 0)] * 10, 0.1, [100] + [1] * 10, restitution=0)
    start = world.masses @ world.positions
    run(world, 60)
    assert_allclose(world.masses @ world.velocities, (300, 0), atol=1e-10)
    assert_allclose(world.velocities, [(300 / 110, 0)] * 11, atol=1e-4)
    assert_allclose(world.masses @ world.positions - start, (300, 0), atol=1e-3)


@pytest.mark.parametrize("radius", [0.1, 0.3])
@pytest.mark.parametrize("mass", [1000, 10_000])
def test_a_heavy_disc_that_drives_a_light_one_against_a_side_comes_back_with_its_energy(mass, radius):
    world = World([(0.3, 0.1), (1, radius)], [(0, 0), (-1, 0)], [0.1, radius], [1, mass], 1, G, (5, 3))
    before = energy(world)
    for _ in range(90):
        world.step(1 / 60)
    assert energy(world) == pytest.approx(before, rel=1e-5) and world.velocities[1, 0] > 0


@pytest.mark.parametrize("speed", [1e-7, 1e-4, 0.01, 4])
@pytest.mark.parametrize("walls", [FLOOR, [Wall((x / 2, 0), (x / 2 + 0.5, 0)) for x in range(-1, 20)]])
def test_a_stack_glides_on_a_smooth_floor_however_slowly_and_over_its_joints(walls, speed):
    world = World([(0.2, 0.1), (0.2, 0.3), (0.2, 0.5)], (speed, 0), 0.1, [1e4, 1, 1], 0, G, walls=walls)
    run(world, 60)
    assert world.masses @ world.velocities[:, 0] == pytest.approx(10_002 * speed, rel=1e-6)
    assert_allclose(world.velocities, [(speed, 0)] * 3, atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_overlaps_are_pushed_apart_with_no_change_of_momentum(seed):
    random = np.random.default_rng(seed)
    start = random.uniform(0, 0.6, (8, 2)), random.normal(0, 1, (8, 2))
    world = World(*start, 0.2, 10 ** random.uniform(0, 4, 8), restitution=0.3)
    momentum, before = world.masses @ world.velocities, energy(world)
    run(world, 40)
    assert_allclose(world.masses @ world.velocities, momentum, rtol=1e-11)
    assert energy(world) <= before and deepest_overlap(world) < 0.031


@pytest.mark.parametrize("count", [60, 1100])  # the equations are solved by blocks, and by SciPy
def test_a_large_pile_of_unequal_masses_lands_on_a_smooth_floor_with_its_momentum(count):
    world = dropped(count, masses=10 ** np.random.default_rng(0).uniform(0, 4, count), friction=0)
    world.size, world.walls, world.velocities = None, FLOOR, (1, -3)
    world.check()
    for _ in range(20):
        before = energy(world)
        run(world, 1)
        assert energy(world) <= before * (1 + 1e-12)
    assert world.masses @ world.velocities[:, 0] == pytest.approx(world.masses.sum(), rel=1e-10)


def hit_by_hit(masses, restitution):
    """The velocities of a row with hairs between its discs, when the first comes in at 1 m/s."""
    velocities, gaps = np.eye(masses.size)[0], np.ones(masses.size - 1)
    while (closing := -np.diff(velocities)).max() > 1e-7:
        times = np.where(closing > 1e-7, gaps / closing.clip(1e-7), np.inf)
        i = times.argmin()
        gaps = (gaps - closing * times[i]).clip(0)
        push = (1 + restitution) * closing[i] / (1 / masses[i] + 1 / masses[i + 1])
        velocities[i : i + 2] += push * np.array([-1, 1]) / masses[i : i + 2]
    return velocities


@pytest.mark.parametrize("start", [-1.1, -1.107])  # the first meets the row at the very end of a step
@pytest.mark.parametrize("mass", [0.01, 3, 10, 100])
def test_a_cradle_ends_as_if_taken_hit_by_hit(mass, start):
    for restitution in 0.15, 0.3, 0.5, 0.7, 0.9:
        world = World([(start, 0), (0, 0), (0.3, 0), (0.6, 0), (0.9, 0)], (0, 0), 0.15, 1, restitution)
        world.masses[0], world.velocities[0] = mass, (1, 0)
        run(world, 60)
        expected = hit_by_hit(world.masses, restitution)
        assert_allclose(world.velocities[:, 0], expected, atol=0.04 * abs(expected).max())


def test_hits_that_were_taken_out_of_order_leave_no_overlap_and_add_no_energy():
    for seed in range(6):
        world = scene(row, "box", 11, 0.0, 14.0, 0.97, seed)
        for _ in range(40):
            before = energy(world)
            run(world, 1)
            assert deepest_overlap(world) < 0.05 and energy(world) <= before * (1 + 1e-12)
