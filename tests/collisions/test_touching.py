"""What a disc stands on or leans against."""

import math

import pytest
from numpy.testing import assert_allclose

from physlab import Wall, World
from tests.collisions.helpers import run

G = 9.81


def others(world, disc):
    return [touch.other for touch in world.touching(disc)]


def test_a_stack_on_a_ledge_is_listed_from_both_sides_awake_or_asleep():
    ledge = Wall((0, 1), (2, 1), 0.1)
    world = World([(1, 1.3), (1, 1.7), (3, 5)], (0, 0), 0.2, 1, 0, G, (4, 6), walls=[ledge])
    for steps in 0, 1, 200:
        run(world, steps)
        assert others(world, 0) == [1, ledge] and others(world, 1) == [0]
        assert_allclose([touch.normal for touch in world.touching(0)], [(0, -1), (0, 1)], atol=1e-9)
        assert len(world.touching(-1)) == (steps == 200)
    ((floor, normal),) = world.touching(2)
    assert floor.start[1] == floor.end[1] == 0 and normal.tolist() == [0, 1] and not world.velocities.any()


def test_it_is_true_from_landing_until_the_edge():
    world = World([(0, 1.5)], (1, 0), 0.1, 1, 0, G, walls=[Wall((-1, 1), (1, 1))])
    for tick in range(1, 90):
        run(world, 1)
        if not 1 < tick / 60 < 1.2:  # it is going round the corner
            assert bool(world.touching(0)) == (math.sqrt(0.8 / G) < tick / 60 <= 1)


def test_a_ramp_gives_its_own_normal():
    world = World([(0, 0.5)], (0, 0), 0.1, 1, 0, G, walls=[Wall((-4, 3), (4, -3))])
    run(world, 40)
    assert_allclose([touch.normal for touch in world.touching(0)], [(0.6, 0.8)])


@pytest.mark.parametrize("speed", [-0.1, 2])
def test_a_lift_that_is_about_to_move_is_still_touched(speed):
    world = World([(0, 0.1)], (0, speed), 0.1, 1, 0, G, walls=[Wall((-1, 0), (1, 0))])
    for tick in range(1, 30):
        lift = world.move(world.walls[0], (-1, speed * tick / 60))
        assert others(world, 0) == [lift]
        run(world, 1)


def test_it_follows_changes_at_once():
    world = World([(0, 0), (2, 0), (4, 0)], (0, 0), 1)
    run(world, 1)
    world.remove(0)
    assert others(world, 0) == [1]
    world.positions[1, 0] += 0.05
    assert others(world, 0) == []


@pytest.mark.parametrize(("discs", "disc"), [(2, 2), (2, -3), (2, 0.0), (2, [0]), (0, 0)])
def test_a_disc_that_is_not_there_is_named(discs, disc):
    with pytest.raises((TypeError, ValueError), match="^disc must"):
        World([(0, 0), (5, 0)][:discs], (0, 0), 1).touching(disc)
