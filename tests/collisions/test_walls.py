"""Walls, pegs, friction, and discs that lie on the floor."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import brentq

from physlab import Wall, World
from tests.collisions.helpers import energy, run

G = 9.81


def on_the_floor(xs, speeds, restitution=1, radii=0.1, size=(5, 5), **options):
    places = np.column_stack([xs, np.broadcast_to(radii, len(xs))])
    return World(places, np.outer(speeds, (1, 0)), radii, 1, restitution, G, size, **options)


def wall_hits(world, steps, dt=1 / 60):
    return [hit for _ in range(steps) for hit in world.step(dt).at_walls]


def ring(corners, **options):
    return [Wall(corners[i - 1], corners[i], **options) for i in range(len(corners))]


def clearance(world):
    """The least gap between a disc and a wall, as a share of the disc's radius."""
    gaps = []
    for wall in world.walls:
        along = wall.end - wall.start
        share = np.clip((world.positions - wall.start) @ along / (along @ along or 1), 0, 1)
        distance = np.hypot(*(world.positions - wall.start - np.outer(share, along)).T)
        gaps.append((distance - wall.radius) / world.radii - 1)
    return np.min(gaps)


@pytest.mark.parametrize("gap", [0.0101, 0])
@pytest.mark.parametrize(
    ("speed", "restitution", "after"), [(0.3, 0.9, (0.015, 0.285)), (0.02, 0.5, (0.005, 0.015))]
)
def test_a_slow_hit_on_the_floor_is_the_same_as_in_space(speed, restitution, after, gap):
    world = on_the_floor([1, 1.2 + gap], [speed, 0], restitution)
    assert run(world, 60) == 1
    assert_allclose(world.velocities, np.outer(after, (1, 0)), atol=1e-12)


def test_a_slow_slide_comes_back_from_a_side():
    world = on_the_floor([4.85], [0.2], 0.9)
    (hit,) = wall_hits(world, 60)
    assert_allclose([*world.velocities, hit.point, hit.normal], [(-0.18, 0), (5, 0.1), (-1, 0)], atol=1e-12)
    assert hit.disc == 0 and hit.wall.start[0] == hit.wall.end[0] == 5 and world.walls == []


def test_the_floor_gives_no_energy():
    world = on_the_floor([1, 2, 3], [2, 0, 0], radii=[0.2, 0.3, 0.1])
    for _ in range(1200):
        run(world, 1)
        assert 7.8859 < energy(world) < 7.886 + 1e-9


@settings(max_examples=20)
@given(st.floats(0.01, 3), st.floats(0, 1), st.floats(0.05, 0.3), st.floats(0.1, 10))
def test_any_hit_on_the_floor_keeps_sideways_momentum_and_adds_no_energy(speed, restitution, radius, mass):
    world = on_the_floor([50, 51], [speed, 0], restitution, [0.1, radius], (100, 5))
    world.positions[1, 0] = 50.001 + 2 * math.sqrt(0.1 * radius)
    world.masses[1] = mass
    before = energy(world)
    assert run(world, 40) > 0
    assert world.masses @ world.velocities[:, 0] == pytest.approx(speed, rel=1e-6)
    assert energy(world) <= before * (1 + 1e-9)


@pytest.mark.parametrize("restitution", [0, 0.6, 1])
@pytest.mark.parametrize("pieces", [1, 30])
@pytest.mark.parametrize(("friction", "acceleration"), [(0, 4.905), (0.2, 3.206), (0.7, 0)])
def test_a_ramp_of_30_degrees(friction, acceleration, pieces, restitution):
    down, up = np.array([math.sqrt(3) / 2, -0.5]), np.array([0.5, math.sqrt(3) / 2])
    joints = np.outer(np.linspace(-1, 5, pieces + 1), down)
    walls = [Wall(start, end, 0.05) for start, end in zip(joints, joints[1:], strict=False)]
    world = World([0.15 * up], (0, 0), 0.1, 1, restitution, G, walls=walls, friction=friction)
    assert wall_hits(world, 60) == []
    exact = max(G * (0.5 - friction * math.sqrt(3) / 2), 0)
    assert round(exact, 3) == acceleration
    assert_allclose(
        [*world.velocities, *world.positions], [exact * down, 0.15 * up + exact / 2 * down], atol=1e-7
    )


@pytest.mark.parametrize("dt", [1 / 60, 0.7])
def test_friction_stops_a_slide_where_the_formula_says(dt):
    world = on_the_floor([1], [3], friction=0.3)
    run(world, math.ceil(2 / dt), dt)
    assert_allclose([*world.positions, *world.velocities], [(1 + 9 / (0.6 * G), 0.1), (0, 0)], atol=1e-9)
    assert round(world.positions[0, 0] - 1, 3) == 1.529


@pytest.mark.parametrize(("friction", "sideways"), [(0.1, 3 - 0.1 * 1.5 * 4), (2, 0)])
def test_friction_in_a_bounce_is_coulombs_and_never_reverses_the_slide(friction, sideways):
    world = World([(1, 0.2)], (3, -4), 0.1, restitution=0.5, size=(5, 5), friction=friction)
    run(world, 6)
    assert_allclose(world.velocities, [(sideways, 2)], atol=1e-12)


@pytest.mark.parametrize("restitution", [0, 1])
@pytest.mark.parametrize(("speed", "thickness"), [(0.3, 0), (3, 0), (-40, 0.2)])
def test_a_floor_of_twenty_walls_does_not_snag(speed, thickness, restitution):
    walls = [Wall((x * speed / 10, 0), ((x + 1) * speed / 10, 0), thickness) for x in range(20)]
    world = World([(0, 0.1 + thickness)], (speed, 0), 0.1, 1, restitution, G, walls=walls)
    for _ in range(115):
        assert world.step(1 / 60).at_walls == []
        assert_allclose([*world.velocities[0], world.positions[0, 1]], [speed, 0, 0.1 + thickness], atol=1e-8)


def test_a_disc_that_slides_off_a_table_falls_from_its_very_edge():
    world = World([(0, 2.1)], (3, 0), 0.1, gravity=G, walls=[Wall((-1, 2), (0.52, 2))])
    run(world, 30)
    assert_allclose(world.positions, [(1.5, 2.1 - G * (0.5 - 0.52 / 3) ** 2 / 2)], atol=1e-7)


@pytest.mark.parametrize(("restitution", "gravity"), [(1, 0), (1, G), (0.5, G)])
@pytest.mark.parametrize("aim", [(1, 0.37), (3, -1), (-1, -1)])  # the last two go straight at corners
def test_nothing_leaks_from_a_triangle_at_300_metres_a_second(aim, restitution, gravity):
    velocity = 300 * np.divide(aim, math.hypot(*aim))
    world = World([(1, 1)], velocity, 0.1, 1, restitution, gravity, walls=ring([(0, 0), (4, 0), (0, 3)]))
    for _ in range(90):
        run(world, 1)
        x, y = world.positions[0]
        assert min(x, y, (12 - 3 * x - 4 * y) / 5) > 0.1 - 1e-8


@given(st.floats(-0.35, 0.35), st.floats(-0.1, 0.1), st.sampled_from([1 / 60, 1]), st.booleans())
def test_a_falling_disc_meets_a_peg_or_a_walls_end_where_scipy_says(x, vx, dt, as_end):
    wall = Wall((0, 0), (0, -3) if as_end else None, 0.3)
    world = World([(x, 2)], (vx, 0), 0.1, gravity=G, walls=[wall])

    def place(t):
        return np.array([x + vx * t, 2 - G * t**2 / 2])

    if abs(place(math.sqrt(4 / G))[0]) < 0.399:
        t = brentq(lambda t: math.hypot(*place(t)) - 0.4, 0, math.sqrt(4 / G), xtol=1e-14)
        hit = wall_hits(world, round(1 / dt), dt)[0]
        assert hit.wall is wall and np.allclose(
            [hit.normal, hit.point], [place(t) / 0.4, 0.75 * place(t)], 0, 1e-9
        )
        assert energy(world) == pytest.approx(2 * G + vx**2 / 2, rel=1e-11)


def test_a_disc_slides_off_a_smooth_peg_at_two_thirds_of_its_height():
    world = World(
        [(math.sin(0.05), math.cos(0.05))], (0, 0), 0.1, gravity=G, walls=[Wall((0, 0), radius=0.9)]
    )
    before = energy(world)
    run(world, 100)
    height = 2 / 3 * math.cos(0.05)
    assert world.velocities[0, 0] == pytest.approx(math.sqrt(G * height) * height, rel=1e-2)
    assert energy(world) == pytest.approx(before, rel=1e-5)


@pytest.mark.parametrize("friction", [0, 0.4])
@pytest.mark.parametrize(("count", "slope"), [(1, 0.2), (1, 1), (1, 8), (12, 1)])
def test_discs_come_to_rest_in_a_funnel(count, slope, friction):
    walls = [Wall((0, 0), (side * 9, 9 * slope)) for side in (-1, 1)]
    start = [(0.03 + 0.02 * math.sin(n), 2 + 0.25 * n) for n in range(count)]
    world = World(start, (0, 0), 0.1, 1, 0.4, G, walls=walls, friction=friction)
    for _ in range(30):
        run(world, 60)
        if abs(world.velocities).max() < 1e-5:
            break
    rest = world.positions.copy()
    run(world, 60)
    assert_allclose(world.positions, rest, atol=1e-5)
    assert abs(clearance(world)) < 0.03 and abs(world.velocities).max() < 1e-5
    if not friction:
        assert world.positions[:, 1].min() == pytest.approx(0.1 * math.hypot(1, slope), rel=0.03)


@pytest.mark.parametrize("gravity", [0, G])
@pytest.mark.parametrize("place", [(0, 0.05), (0, 0), (1.1, -0.1)])
def test_a_wall_put_onto_a_disc_pushes_it_out_and_gives_it_no_speed(place, gravity):
    world = World([place], (0.5, -4), 0.1, gravity=gravity)
    world.walls.append(Wall((-1, 0), (1, 0), 0.2))
    run(world, 1)
    assert clearance(world) > -1e-6
    assert math.hypot(*world.velocities[0]) == pytest.approx(math.hypot(0.5, 4), abs=gravity / 60 + 1e-9)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
@pytest.mark.parametrize("masses", [(1, 1e4), (1e4, 1), (1, 1e9)])
def test_a_stack_of_very_unlike_masses_stands_and_takes_no_hits(masses, restitution):
    world = World([(1, 0.1), (1, 0.3)], (0, 0), 0.1, masses, restitution, G, (2, 2))
    assert run(world, 60) == 0
    assert_allclose(world.positions, [(1, 0.1), (1, 0.3)], atol=0.003)
    assert_allclose(world.velocities, 0, atol=1e-6)


def test_a_pyramid_stands_only_with_enough_friction():
    world = World(
        [(1, 0.1), (1.2, 0.1), (1.1, 0.1 + math.sqrt(0.03))], (0, 0), 0.1, 1, 0.5, G, (5, 5), friction=0.3
    )
    start = world.positions.copy()
    run(world, 60)
    assert_allclose(world.positions, start, atol=1e-4)  # a pyramid needs a friction of 1 / (3 √3), or 0.19
    world.friction = 0.15
    run(world, 120)
    assert_allclose(world.positions[:, 1], 0.1, atol=1e-6)


def random_room(seed, count, **options):
    """A closed hexagon with walls and pegs strewn about it, and discs in the spaces between them."""
    random = np.random.default_rng(seed)
    walls = ring([(4 * math.cos(turn), 4 * math.sin(turn)) for turn in np.arange(6) * math.pi / 3 + seed])
    for start in random.uniform(-3, 3, (12, 2)):
        end = start + random.normal(0, 1, 2) if random.random() < 0.6 else None
        walls.append(Wall(start, end, random.choice([0, 0.05, 0.3])))
    world = World(walls=walls, **options)
    for cell in random.permutation(81)[:count]:
        disc = world.add(
            0.5 * np.array(divmod(cell, 9)) - 2,
            random.normal(0, 8, 2),
            random.uniform(0.05, 0.24),
            random.uniform(0.2, 5),
        )
        if clearance(world) < 0:
            world.remove(disc)
    world.add((0, 9), (0, 0), 0.1)  # one outside, so that there always is one
    return world


def crossings(before, after, walls):
    """How many of the moves cut a wall. Only a short move is nearly straight."""

    def side(start, end, point):
        along, to = end - start, point - start
        return np.sign(along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0])

    return sum(
        (
            (side(w.start, w.end, before) != side(w.start, w.end, after))
            & (side(before, after, w.start) != side(before, after, w.end))
        ).sum()
        for w in walls
    )


@settings(max_examples=12)
@given(st.integers(0, 999), st.integers(1, 50), st.sampled_from([0, G]), st.sampled_from([1 / 60, 0.1]))
def test_random_walls_keep_the_energy_and_keep_the_discs_in(seed, count, gravity, dt):
    world = random_room(seed, count, gravity=gravity)
    before = energy(world)
    for _ in range(round(0.6 / dt)):
        run(world, 1, dt)
        assert clearance(world) > -1e-6 and np.hypot(*world.positions[:-1].T).max(initial=0) < 4
    assert energy(world) == pytest.approx(before, rel=1e-9)


@settings(max_examples=10)
@given(st.integers(0, 999), st.integers(1, 40), st.floats(0, 0.9), st.sampled_from([0, 0.1, 1]))
def test_random_walls_with_losses_are_never_crossed_and_give_no_energy(seed, count, restitution, friction):
    world = random_room(seed, count, gravity=G, restitution=restitution, friction=friction)
    world.velocities /= 8
    start = energy(world)
    for _ in range(100):
        before = world.positions
        run(world, 1)
        assert crossings(before, world.positions, world.walls) == 0 and clearance(world) > -0.05
        assert energy(world) <= start + 1e-9


def test_many_walls_are_searched_and_give_the_same_hits_as_a_few():
    pegs = [Wall((x, y), radius=0.1) for x in range(100) for y in range(60)]
    start = [(2 * n + 0.05, 0.5) for n in range(40)]
    many, few = (World(start, (0, -3), 0.1, walls=walls) for walls in (pegs, pegs[::60]))
    assert [hit.wall for hit in many.step(0.2).at_walls] == [hit.wall for hit in few.step(0.2).at_walls] != []
    assert_allclose(many.positions, few.positions)


def test_wall_hits_come_in_order_of_time_and_do_not_count_as_pairs():
    near, far = Wall((1, -1), (1, 1)), Wall((2, 9), (2, 11))
    hits = World([(0, 10), (0, 0)], (3, 0), 0.1, walls=[far, near]).step(1)
    assert [(hit.disc, hit.wall) for hit in hits.at_walls] == [(1, near), (0, far)] and len(hits) == 0


def test_discs_are_added_and_removed_as_in_a_list():
    world = World(size=(16, 9))
    assert len(world.step(1)) == 0 and "discs 0" in repr(world)
    assert [world.add((x, 1), (0, x), x / 20, 2 * x) for x in range(1, 8)] == list(range(7))
    for indices in 0, [-1, 0, 0], {1}, [], world.radii[:3] > 1, np.array([False, False, True]):
        world.remove(indices)
    state = np.column_stack([world.positions, world.velocities, world.radii, world.masses])
    assert state.tolist() == [[3, 1, 0, 3, 0.15, 6], [5, 1, 0, 5, 0.25, 10]]


@pytest.mark.parametrize(
    ("spoil", "name"),
    [
        (lambda world: world.remove([0, 1]), "indices"),
        (lambda world: world.remove(0.0), "indices"),
        (lambda world: world.remove([True, False]), "indices"),
        (lambda world: world.add((9, 1), (0, 0), 0.1), "position"),
        (lambda world: world.add((1, 1), (0, 0), 3), "radius"),
        (lambda world: (world.walls.append((1, 2)), world.step(1)), "walls"),
        (lambda world: World(walls=Wall((0, 0))), "walls"),
        (lambda world: World(walls=[Wall((0, 0))] * 100_001), "walls"),
        (lambda world: World([(1, 1)]), "radii"),
    ],
)
def test_a_mistake_is_named_and_loses_no_disc(spoil, name):
    world = World([(1, 1)], (1, 0), 0.1, size=(5, 5))
    with pytest.raises((TypeError, ValueError), match=f"^{name} must"):
        spoil(world)
    assert world.positions.tolist() == [[1, 1]] and len(world.radii) == 1
