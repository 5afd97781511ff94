"""Walls that strike, and the names and speeds that a game reads."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import brentq

from physlab import Wall, World
from tests.collisions.helpers import assert_inside, dropped, run

DT, G = 1 / 60, 9.81


def drive(world, wall, ends, steps):
    """Moves the wall to ends(t) in each step, and returns the hits at walls."""
    hits = []
    for tick in range(1, steps + 1):
        wall = world.move(wall, *ends(tick * DT))
        step = world.step(DT)
        assert not step.capped
        hits += step.at_walls
    return hits


def turned(angle, length=2):
    return (0, 0), (length * math.cos(angle), length * math.sin(angle))


@pytest.mark.parametrize(
    ("speed", "restitution", "thickness", "after"),
    [(4, 0.5, 0.1, 6), (13, 1, 0, 26), (900, 1, 0, 1800), (4, 0, 0, 4)],
)
def test_a_bat_strikes_a_still_disc(speed, restitution, thickness, after):
    world = World([(1, 0)], (0, 0), 0.2, restitution=restitution, walls=[Wall((0, -1), (0, 1), thickness)])
    (hit,) = drive(world, world.walls[0], lambda t: [(speed * t, -1)], 30)
    assert_allclose([*world.velocities, hit.point, hit.normal], [(after, 0), (0.8, 0), (1, 0)], atol=1e-9)
    assert hit.speed == pytest.approx(speed)
    assert world.positions[0, 0] == pytest.approx(1 + after * (0.5 - (0.8 - thickness) / speed))


@pytest.mark.parametrize("start", np.linspace(-0.6, -0.43, 5))
def test_a_flipper_strikes_with_its_speed_at_the_point_of_contact(start):
    world = World([(1.5, 0.25)], (0, 0), 0.2, restitution=0.5, walls=[Wall(*turned(start), 0.05)])
    (hit,) = drive(world, world.walls[0], lambda t: turned(start + 10 * t), 6)
    assert world.velocities[0] @ hit.normal == pytest.approx(22.5, rel=0.02)


@given(st.floats(0.4, 1.2), st.floats(-3, 3), st.floats(1.2, 1.6))
def test_a_swinging_wall_meets_a_falling_disc_where_scipy_says(x, vx, turn):
    world = World([(x, 0.5)], (vx, 0), 0.1, gravity=G, walls=[Wall(*turned(0))])
    world.move(world.walls[0], *turned(turn))

    def place(t):
        return np.array([x + vx * t, 0.5 - G * t**2 / 2])

    def normal(t):
        along = (1 - t / DT) * np.array([2, 0]) + t / DT * np.array(turned(turn)[1])
        return np.array([-along[1], along[0]]) / math.hypot(*along)

    t = brentq(lambda t: place(t) @ normal(t) - 0.1, 0, DT, xtol=1e-15)
    hit = world.step(DT).at_walls[0]
    assert_allclose([hit.normal, hit.point], [normal(t), place(t) - 0.1 * normal(t)], atol=1e-7)


@settings(max_examples=30)
@given(
    st.floats(1, 3000), st.floats(0, 1), st.floats(-0.2, 0.2), st.floats(0.02, 0.3), st.sampled_from([0, G])
)
def test_no_disc_gets_behind_a_long_wall_however_it_slides_and_tilts(
    speed, restitution, tilt, radius, gravity
):
    world = World(
        [(1, 0), (2, 0.1)], (0, 0), radius, [1, 5], restitution, gravity, walls=[Wall((0, -900), (0, 900))]
    )
    for tick in range(1, 8):
        x, lean = speed * tick * DT, tilt * tick * 100
        wall = world.move(world.walls[0], (x - lean, -900), (x + lean, 900))
        if world.step(DT).capped:
            return
        along, to = wall.end - wall.start, world.positions - wall.start
        assert (along[1] * to[:, 0] - along[0] * to[:, 1] > 0).all()


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
@pytest.mark.parametrize("gravity", [0, G])
@pytest.mark.parametrize("moved", [True, False])
@pytest.mark.parametrize(("thickness", "last"), [(0.1, 4.88), (0.1, 4.98), (0.1, 4.7), (1, 3.98)])
def test_a_squeezed_disc_never_comes_out_behind_a_fixed_wall(restitution, gravity, moved, thickness, last):
    walls = [Wall((3, -90), (3, 90), thickness), Wall((5, -90), (5, 90))]
    world = World([(4.5, 2)], (0, 0), 0.2, restitution=restitution, gravity=gravity, walls=walls)
    for tick in range(50):
        x = min(3 + 4 * tick * DT, last)
        if moved:
            world.move(world.walls[0], (x, -90))
        else:
            world.walls[0] = Wall((x, -90), (x, 90), thickness)
        world.step(DT)
        assert world.positions[0, 0] < 5
    assert abs(world.velocities[0, 0]) < 50


@pytest.mark.parametrize("thickness", [0, 0.1, 0.2])
def test_a_lift_that_presses_a_disc_right_onto_a_floors_line_does_not_push_it_through(thickness):
    walls = [Wall((2, 2), (8, 2), thickness), Wall((0, 1), (8, 1))]
    world = World([(5, 1.4)], (0, 0), 0.4, 1, 0, 20, (8, 9), walls=walls)
    for tick in range(1, 90):
        world.move(world.walls[0], (2, max(1, 2 - tick / 60)))
        world.step(DT)
        assert world.positions[0, 1] > 1


@pytest.mark.parametrize("friction", [0, 0.3])
def test_friction_carries_a_disc_along(friction):
    world = World([(0, 0.1)], (0, 0), 0.1, gravity=G, walls=[Wall((-9, 0), (9, 0))], friction=friction)
    assert drive(world, world.walls[0], lambda t: [(2 * t - 9, 0)], 60) == []
    expected = [(2 - 2**2 / (2 * friction * G), 0.1), (2, 0)] if friction else [(0, 0.1), (0, 0)]
    assert_allclose([*world.positions, *world.velocities], expected, atol=1e-9)


def test_a_plank_that_is_slowly_tilted_lets_go_at_the_angle_of_friction():
    world = World([(1, 0.1)], (0, 0), 0.1, 1, 0, G, walls=[Wall(*turned(0))], friction=math.tan(0.3))
    drive(world, world.walls[0], lambda t: turned(0.2 * t), 84)
    # A disc never turns, so it rolls by its radius times the plank's angle.
    assert math.hypot(*world.positions[0]) == pytest.approx(math.hypot(1 + 0.1 * 0.28, 0.1), abs=1e-3)
    drive(world, world.walls[0], lambda t: turned(0.28 + 0.2 * t), 40)
    assert math.hypot(*world.positions[0]) < 1.0


def test_a_lift_raises_a_pile():
    world = dropped(12, width=2)
    world.positions[:, 1] += 1
    world.walls.append(Wall((0, 1), (2, 1)))
    run(world, 120)
    drive(world, world.walls[0], lambda t: [(0, 1 + t)], 120)
    assert_allclose(world.velocities[:, 1], 1, atol=0.05)
    assert world.positions[:, 1].min() == pytest.approx(3.2, abs=0.01)
    assert_inside(world)


def test_a_wall_moves_from_where_it_was_at_the_last_step_and_only_once():
    world = World([(1, 0)], (0, 0), 0.2, walls=[Wall((0, 0), radius=0.3)])
    old = world.walls[0]
    peg = world.move(world.move(old, (-50, 0)), (1, 0))
    assert world.walls == [peg] and peg.radius == 0.3 and repr(peg) == "Wall((1, 0), radius=0.3)"
    world.step(0)
    (hit,) = world.step(1).at_walls
    disc, wall, point, normal = hit
    assert wall is peg and hit.speed == pytest.approx(1)
    world.velocities[0] = (-1, 0)
    assert world.step(1).at_walls[0].speed == pytest.approx(1)
    with pytest.raises(ValueError, match="bat = world.move"):
        world.move(old, (0, 0))


def test_speeds_are_of_closing_along_the_normal():
    world = World([(-3, 1), (0, 0), (0, 9), (2.5, 9)], [(4, 0), (0, 0), (3, 0), (-2, 0)], 1)
    assert_allclose(world.step(1).speeds, [5, 4 * math.sqrt(3) / 2])
    assert world.step(1).speeds.shape == (0,)


def test_tags_keep_in_step_with_the_discs():
    world = World([(0, 0)], (0, 0), 0.1)
    tags = world.tags
    for x, tag in enumerate(["cue", 8, ("red", 1)], 1):
        world.add((x, 0), (0, 0), 0.1, tag=tag)
    world.remove(2)
    world.step(DT)
    assert world.tags is tags and tags == [None, "cue", ("red", 1)]
    world.tags.pop()
    with pytest.raises(ValueError, match="tags must have one value for each of the 3 discs"):
        world.step(DT)


def assign(world, count):
    world.positions, world.velocities = [(0.25, 1 + n) for n in range(count)], (0, 0)
    world.radii, world.masses = 0.2, 1


@pytest.mark.parametrize(
    ("before", "count", "after"),
    [(["a", "b"], 3, ["a", "b", None]), ([None, None], 1, [None]), (["a", "b"], 0, [])],
)
def test_arrays_of_another_count_can_be_assigned_where_no_tag_is_in_doubt(before, count, after):
    world = dropped(2, width=0.5)
    world.tags = list(before)
    run(world, 30)
    assign(world, count)
    run(world, 1)
    assert world.tags == after


def test_shorter_arrays_are_refused_until_the_tags_are_shortened_too():
    world = dropped(2, width=0.5)
    world.tags = [0, None]
    assign(world, 1)
    with pytest.raises(ValueError, match=r"world\.remove"):
        world.step(DT)
    assert world.tags == [0, None]
    world.tags.pop()
    run(world, 1)
    assert world.tags == [0]
