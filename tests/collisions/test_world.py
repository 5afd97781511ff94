import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import Circle, World, overlapping_pairs, time_of_impact
from tests.collisions.helpers import assert_inside, energy, gas, run


def test_parting_discs_do_not_stick_and_lose_their_overlap():
    world = World([(0, 0), (1.5, 0)], [(-0.1, 0), (0.1, 0)], 1)
    assert run(world, 1) == 0
    assert world.velocities.tolist() == [[-0.1, 0], [0.1, 0]]
    assert_allclose(world.positions, [(-0.25, 0), (1.75, 0)])


@pytest.mark.parametrize("count", [2, 7])
def test_discs_with_the_same_centre_part_without_gaining_energy(count):
    world = World([(5, 5)] * count, (0, 0), 1)
    run(world, 20)
    assert len(overlapping_pairs(world.positions, 0.999)) == 0 and not world.velocities.any()


def test_a_hit_within_a_step_is_reported_where_it_happened():
    world = World([(-1, 0), (0, 0)], [(120, 0), (0, 0)], 0.1)
    hits = world.step(1 / 60)
    assert hits.pairs.tolist() == [[0, 1]]
    assert_allclose(
        [hits.points[0], hits.normals[0], *world.positions], [(-0.1, 0), (-1, 0), (-0.2, 0), (1.2, 0)]
    )


@given(st.floats(0.01, 100), st.floats(0, 1), st.floats(-1.9, 1.9), st.floats(1e-3, 1e3))
def test_one_hit_obeys_momentum_and_restitution(mass, restitution, aside, speed):
    world = World([(-3, aside), (0, 0)], [(speed, 0), (0, 0)], 1, [mass, 1], restitution)
    (normal,) = world.step(4 / speed).normals
    assert_allclose(world.masses @ world.velocities / speed, (mass, 0), atol=1e-10)
    parting = (world.velocities[0] - world.velocities[1]) @ normal
    assert parting / speed == pytest.approx(-restitution * normal[0], abs=1e-10)
    assert normal[1] == pytest.approx(aside / 2, abs=1e-10)


def one_hit_at_a_time(world, duration):
    """The plain method: try every pair, and go to the soonest hit."""
    at, velocity, radii, masses = world.positions.copy(), world.velocities.copy(), world.radii, world.masses
    while True:
        soonest = []
        for i, j in overlapping_pairs(at, radii + 0.3 + duration * np.hypot(*velocity.T)):
            if (at[i] - at[j]) @ (velocity[i] - velocity[j]) < 0:
                t = time_of_impact(Circle(at[i], radii[i]), velocity[i], Circle(at[j], radii[j]), velocity[j])
                soonest += [] if t is None else [(t, i, j)]
        t, i, j = min(soonest, default=(np.inf, 0, 0))
        if t > duration:
            return at + velocity * duration
        at, duration = at + velocity * t, duration - t
        offset = at[i] - at[j]
        change = (
            2 * offset * (offset @ (velocity[i] - velocity[j])) / (offset @ offset) / (masses[i] + masses[j])
        )
        velocity[i], velocity[j] = velocity[i] - change * masses[j], velocity[j] + change * masses[i]


@pytest.mark.parametrize(("side", "bullet"), [(4, 0), (8, 0), (8, 100)])
def test_it_agrees_with_taking_one_hit_at_a_time(side, bullet):
    world = gas(side, walls=False)
    world.velocities[0] += (bullet, 0.6 * bullet)
    duration = 0.04 if bullet else 0.4
    expected = one_hit_at_a_time(world, duration)
    assert run(world, 2, duration / 2) > 5
    assert_allclose(world.positions, expected, atol=1e-8)


@pytest.mark.parametrize("options", [{}, {"gravity": 9.81}, {"walls": False}], ids=str)
def test_a_crowded_gas_keeps_its_energy(options):
    world = gas(8, **options)
    before, momentum = energy(world), world.masses @ world.velocities
    assert run(world, 1000) > 50
    assert energy(world) == pytest.approx(before, rel=1e-6)
    assert len(overlapping_pairs(world.positions, world.radii * (1 - 1e-6))) == 0
    if world.size is None:
        assert_allclose(world.masses @ world.velocities, momentum, rtol=1e-9)


@pytest.mark.parametrize("rate", [20, 60, 240])
@pytest.mark.parametrize("company", [0, 1])
def test_an_elastic_ball_keeps_its_height_even_beside_a_resting_one(rate, company):
    world = World([(1, 1.1), (3, 0.1)][: 1 + company], (0, 0), 0.1, gravity=9.81, size=(4, 4))
    for _ in range(4 * rate):
        world.step(1 / rate)
        assert world.positions[0, 1] - 0.1 + world.velocities[0, 1] ** 2 / 19.62 == pytest.approx(1, rel=1e-9)
    assert_allclose(world.velocities[1:], 0, atol=1e-6)


def test_a_bounce_reaches_restitution_squared_of_its_height():
    world = World([(1, 1.1)], (0, 0), 0.1, restitution=0.5, gravity=9.81, size=(2, 2))
    run(world, 12, 0.05)
    assert energy(world) / 9.81 - 0.1 == pytest.approx(0.25)


@pytest.mark.parametrize(("count", "gap"), [(5, 0), (5, 1e-3), (80, 0)])
def test_a_cradle_passes_the_hit_along(count, gap):
    world = World([(-1.5, 0)] + [(i * (1 + gap), 0) for i in range(count - 1)], (0, 0), 0.5)
    world.velocities[0] = (2, 0)
    assert run(world, 30) == count - 1
    assert_allclose(world.velocities[:, 0], [0] * (count - 1) + [2], atol=1e-12)


def test_a_rifle_bullet_at_twenty_steps_a_second_hits_a_coin_and_stays_in_the_room():
    world = World([(1, 1), (7, 1)], [(900, 0), (0, 0)], [0.004, 0.01], [0.01, 0.008], size=(10, 2))
    for _ in range(20):
        assert run(world, 1, 0.05) > 0
        assert world.positions[0, 0] < world.positions[1, 0]
        assert_inside(world)


@pytest.mark.parametrize("dt", [1 / 20, 1 / 60])
def test_three_discs_come_to_rest_in_a_box(dt):
    world = World([(1.1, 1.5), (2.9, 4), (1.8, 7)], (0, 0), 1, restitution=0.5, gravity=9.81, size=(4, 10))
    run(world, round(15 / dt), dt)
    assert abs(world.velocities).max() < 1e-4
    assert_allclose(sorted(world.positions[:, 1])[:2], 1, atol=1e-3)
    assert (
        len(overlapping_pairs(world.positions, 0.999)) == 0 < len(overlapping_pairs(world.positions, 1.001))
    )
    assert_inside(world)


@pytest.mark.parametrize("restitution", [0, 0.3])
def test_a_pile_comes_to_rest(restitution):
    world = gas(8, restitution=restitution, gravity=9.81)
    for _ in range(60):  # smooth discs settle in avalanches, so the time that it takes varies
        run(world, 30, 1 / 30)
        if abs(world.velocities).max() < 1e-3:
            break
    assert abs(world.velocities).max() < 1e-3
    assert len(overlapping_pairs(world.positions, world.radii * 0.985)) == 0
    assert_inside(world)


@pytest.mark.parametrize(("mass", "restitution"), [(100, 0), (1000, 0), (1000, 0.3), (1e6, 0)])
def test_a_heavy_disc_does_not_crush_a_light_one_against_a_wall(mass, restitution):
    world = World([(0.1, 1), (0.5, 1)], [(0, 0), (-1, 0)], 0.1, [1, mass], restitution, size=(2, 2))
    for _ in range(60):
        world.step(1 / 60)
        assert world.positions[1, 0] - world.positions[0, 0] > 0.19


def test_elastic_discs_sliding_on_the_floor_swap_velocities_and_stay_down():
    world = World([(1, 0.1), (1.5, 0.1)], [(0.2, 0), (0, 0)], 0.1, gravity=9.81, size=(20, 2))
    run(world, 200)
    assert_allclose(world.velocities, [(0, 0), (0.2, 0)], atol=1e-5)


def test_past_its_cap_a_step_says_so_and_keeps_its_energy():
    world = gas(4, speed=1e9)
    before = energy(world)
    assert world.step(1).capped
    assert energy(world) == pytest.approx(before)
    assert_inside(world)


def test_a_heap_too_dense_to_list_is_capped():
    world = World(np.ones((5000, 2)), (1, 0), 0.5, size=(9, 9))
    assert world.step(0.1).capped
    assert_inside(world)


@settings(max_examples=25)
@given(st.integers(0, 70), st.floats(0, 1), st.sampled_from([0, 9.81]), st.floats(0, 0.1), st.integers(0, 99))
def test_any_jumble_stays_inside_and_gains_no_kinetic_energy(count, restitution, gravity, dt, seed):
    random = np.random.default_rng(seed)
    radii, masses = 10 ** random.uniform(-2, 0, (2, count))
    start = random.uniform(0, 10, (count, 2)), random.normal(0, 5, (count, 2))
    world = World(*start, radii, masses, restitution, gravity, (10, 10))
    before = energy(world)
    for _ in range(3):
        world.step(dt)
    assert_inside(world)
    assert gravity or energy(world) <= before * (1 + 1e-12)


def test_input_is_copied_and_later_changes_are_checked():
    positions = np.ones((1, 2))
    world = World(positions, (1, 0), 1)
    world.step(1)
    assert positions.tolist() == [[1, 1]]
    world.velocities[0, 0] = np.nan
    with pytest.raises(ValueError, match="velocities"):
        world.step(1)
    with pytest.raises(ValueError, match="positions must lie within"):
        World([(5, 1)], (0, 0), 1, size=(4, 4))


def test_hits_come_in_order_of_time_each_with_its_own_point_and_normal():
    gaps = [0.7, 0.1, 0.9, 0.4]
    lanes = [[(0, 10 * lane), (4 + gap, 10 * lane)] for lane, gap in enumerate(gaps)]
    world = World(np.concatenate(lanes), [(1, 0), (0, 0)] * 4, 2)
    hits = world.step(1)
    assert hits.pairs.tolist() == [[2, 3], [6, 7], [0, 1], [4, 5]]
    assert_allclose(hits.points, [(2.1, 10), (2.4, 30), (2.7, 0), (2.9, 20)])
    assert_allclose(hits.normals, [(-1, 0)] * 4, atol=1e-12)


def test_a_late_hit_found_early_still_comes_after_a_chain_of_sooner_ones():
    positions = [(0, 0), (4.1, 0), (8.2, 0), (12.3, 0), (0, 50), (4.9, 50)]
    crowd = [(10 * n, 100) for n in range(60)]  # with so many, hits that are far apart are taken together
    world = World(positions + crowd, (0, 0), 2)
    world.velocities[[0, 4]] = 1, 0
    assert world.step(1).pairs.tolist() == [[0, 1], [1, 2], [2, 3], [4, 5]]
