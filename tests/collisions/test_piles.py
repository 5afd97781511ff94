"""Discs in lasting contact."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from physlab import Wall, World
from physlab.collisions.engine import step, sweep
from tests.collisions.helpers import assert_inside, deepest_overlap, dropped, energy, run

G = 9.81


@pytest.fixture
def rounds(monkeypatch):
    """Counts the sweep's rounds, which are what a stalled step spends its time on."""
    counter, original = itertools.count(), sweep.Sweep._round
    monkeypatch.setattr(sweep.Sweep, "_round", lambda *arguments: (next(counter), original(*arguments)))

    def in_a_step(world):
        before, hits = next(counter), world.step(1 / 60)
        return next(counter) - before - 1, hits

    return in_a_step


def settled(world):
    for _ in range(15):
        run(world, 60)
        if not world.velocities.any():
            run(world, 30)  # it may be still before it is asleep
            return world
    raise AssertionError(f"still moving at {abs(world.velocities).max()}")


@pytest.mark.slow
@pytest.mark.parametrize("may_sleep", [True, False])
def test_200_discs_rest_after_ten_seconds_and_stay_so_for_five(may_sleep):
    world = dropped(200)
    for tick in range(900):
        if tick == 600:
            rest = world.positions
        if not may_sleep:
            world.friction = np.nextafter(world.friction, 1)
        hits = world.step(1 / 60)
        assert not hits.capped
        assert tick < 600 or (abs(world.positions - rest).max() < 1e-3 and not hits and not hits.at_walls)
    assert deepest_overlap(world) < 0.031
    assert_inside(world)


@pytest.mark.parametrize("seed", range(3))
def test_masses_from_a_hundredth_to_a_hundred_settle_with_no_stall(seed, rounds):
    random = np.random.default_rng(seed)
    world = dropped(18, seed, random.uniform(0.2, 0.4, 18), 10 ** random.uniform(-2, 2, 18), 3, 0.3)
    start = energy(world)
    for _ in range(150):
        count, hits = rounds(world)
        assert count < 60 and not hits.capped and energy(world) <= start * (1 + 1e-9)
        assert deepest_overlap(world) < 0.15
    settled(world)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_a_light_disc_in_a_nip_stalls_no_step(restitution, rounds):
    world = World([(1, 5), (3, 5)], [(0, 0), (-10, 0)], [0.2, 0.5], [1, 1e4], restitution, size=(10, 10))
    start, total = energy(world), 0
    for _ in range(50):
        count, hits = rounds(world)
        total += len(hits) + len(hits.at_walls)
        assert count < 100 and deepest_overlap(world) < 0.05
    if restitution == 1:  # Galperin's blocks count the digits of π
        assert total == 314 and energy(world) == pytest.approx(start)
    else:
        assert 0 <= world.velocities[1, 0] + 1e-3 < 10 * restitution + 0.1


@pytest.mark.parametrize(("mass", "hits"), [(400, 62), (10_000, 314)])
def test_a_smooth_floor_does_not_change_galperins_count(mass, hits):
    world = World([(1, 0.5), (2.5, 0.5)], [(0, 0), (-3, 0)], 0.5, [1, mass], 1, G, (99, 5))
    steps = [world.step(1 / 60) for _ in range(100)]
    assert sum(len(step) + len(step.at_walls) for step in steps) == hits


@pytest.mark.parametrize("restitution", [0, 1])
@pytest.mark.parametrize("friction", [0, 0.57])
def test_a_touching_row_slides_down_a_ramp_as_one_disc_would(friction, restitution):
    down, up = np.array([np.sqrt(3) / 2, -0.5]), np.array([0.5, np.sqrt(3) / 2])
    places, ramp = [up / 2 + n * down for n in range(3)], Wall(-9 * down, 99 * down)
    world = World(places, (0, 0), 0.5, [1e4, 1, 1], restitution, G, walls=[ramp], friction=friction)
    run(world, 120)
    assert_allclose(world.velocities @ down, 2 * G * (0.5 - friction * np.sqrt(3) / 2), rtol=1e-3)


@pytest.mark.parametrize(
    "disturb",
    [
        lambda world: world.remove(world.positions[:, 1] < 0.21),
        lambda world: world.velocities.__setitem__(-1, (0, 3)),
        lambda world: world.radii.__imul__(0.8),
        lambda world: setattr(world, "size", (4, 11)),
        lambda world: world.walls.append(Wall((0.5, 0), (0.5, 1))),
    ],
)
def test_a_sleeping_pile_costs_no_step_and_any_change_wakes_it(disturb, monkeypatch):
    world = settled(dropped(8, width=1))
    with monkeypatch.context() as patch:
        patch.setattr(step, "Neighbours", None)
        before = world.positions
        world.remove([])
        run(world, 5)
        assert world.positions is not before and (world.positions == before).all()
    disturb(world)
    before = world.positions.copy()
    run(world, 20)
    assert abs(world.positions - before).max() > 1e-3


def test_what_is_slow_but_gathering_speed_does_not_sleep():
    world = World([(0, 0.1)], (0, 0), 0.1, gravity=G, walls=[Wall((-1, 1e-6), (1, -1e-6))])
    run(world, 300)
    assert world.velocities[0, 0] == pytest.approx(5 * G * 1e-6, rel=1e-3)


@pytest.mark.parametrize("restitution", [0, 0.5, 0.9])
def test_a_disc_dropped_on_a_stack_is_a_hit_and_bounces_no_higher_than_off_a_floor(restitution):
    world = World([(1, 0.1), (1, 0.3), (1, 1.5)], (0, 0), 0.1, 1, restitution, G, (2, 3))
    hits = next(hits for hits in (world.step(1 / 60) for _ in range(40)) if hits)
    assert hits.pairs[0].tolist() == [1, 2] and hits.speeds[0] == pytest.approx(np.sqrt(2 * G), rel=0.02)
    assert 0.3 * restitution - 0.03 < world.velocities[2, 1] / np.sqrt(2 * G) < restitution + 0.03


def test_elastic_discs_poured_into_a_box_keep_their_energy():
    world = dropped(30, restitution=1, friction=0)
    before = energy(world)
    run(world, 240)
    assert energy(world) == pytest.approx(before, rel=1e-5)


@pytest.mark.parametrize("speed", [20, 300])
def test_a_bullet_does_not_pass_through_a_pile(speed):
    world = World([(1, 0.1 + 0.2 * n) for n in range(6)], (0, 0), 0.1, 1, 0.2, G, (2, 9))
    run(world, 10)
    world.add((1, 8), (0, -speed), 0.1)
    run(world, 40)
    assert (np.diff(world.positions[:, 1]) > 0.19).all()


def test_a_row_that_fills_its_box_exactly_stays_there_with_its_energy():
    world = World([(0.5, 1), (1.5, 1), (2.5, 1)], [(1, 0), (0, 0), (0, 0)], 0.5, size=(3, 2))
    assert sum(world.step(1 / 60).capped for _ in range(10)) < 10
    assert_allclose(world.positions[:, 0], [0.5, 1.5, 2.5], atol=0.02)
    assert energy(world) == pytest.approx(0.5)
