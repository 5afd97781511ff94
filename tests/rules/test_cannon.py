import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from physlab import Body, CannonGame, octagon_error


def shoot(game, pointer, held_ticks, then):
    for tick in range(held_ticks + then):
        game.tick(pointer, held=tick < held_ticks)


def test_the_towers_stand_until_hit():
    game = CannonGame(wind=12)
    shoot(game, None, 0, 300)
    assert_allclose(game.world.positions, game.homes, atol=1e-3)


def test_a_shot_follows_its_predicted_arc_through_the_wind():
    game = CannonGame(wind=-8)
    shoot(game, (10, 14), 60, 0)
    predicted = game.predicted_flight()
    shoot(game, (10, 14), 0, 150)
    assert math.dist(game.world.positions[-1], predicted.position(2.5) + (0, game.ball_radius)) < 0.01


def test_a_full_charge_is_the_top_speed_and_the_octagon_falls_short_of_it():
    game = CannonGame(octagon=True)
    shoot(game, (3 + math.cos(0.4), 2 + math.sin(0.4)), 200, 0)
    assert math.hypot(*game.muzzle_velocity()) == pytest.approx(42 * (1 + octagon_error(math.degrees(0.4))))


def test_a_hit_knocks_targets_down_and_old_shots_go():
    game = CannonGame()
    for _ in range(6):
        shoot(game, (30, 7), 90, 60)
    assert game.knocked.any() and len(game.world.radii) == 9 + 4


def test_the_oldest_shot_is_the_one_that_goes():
    game = CannonGame()
    for number in range(6):
        game.fire()
        game.world.positions[-1] = (5 + 2 * number, 50)
    assert game.world.positions[9:, 0].tolist() == [9, 11, 13, 15] and game.shots_fired == 6
    assert_allclose(game.world.positions[:9], game.homes)


def test_the_ground_brakes_what_lies_on_it_and_nothing_else():
    game = CannonGame()
    game.world.positions[:2], game.world.velocities[:2] = [(10, 1.2), (10, 100)], (4, 0)
    shoot(game, None, 0, 60)
    assert_allclose(game.world.velocities[:2, 0], [4 / (1 + 1.5 / 60) ** 60, 4])


def test_a_target_is_knocked_down_by_moving_a_radius_and_stays_so():
    game = CannonGame()
    game.world.positions[[1, 8], 0] += 1.25, 1.1
    game.tick()
    game.world.positions[:9] = game.homes
    game.tick()
    assert np.flatnonzero(game.knocked).tolist() == [1]


def test_half_the_charging_time_is_half_way_from_slowest_to_fastest():
    game = CannonGame()
    shoot(game, (6, 6), 45, 0)
    assert_allclose(game.muzzle_velocity(), (0.6 * 26, 0.8 * 26))


def test_a_subclass_sets_the_masses_sizes_and_bounce():
    class Mine(CannonGame):
        ball, ball_radius, restitution = Body(7, 0.1, 0.4), 0.3, 0.8
        towers, target_mass, target_radius = ((20, 2),), 3, 0.5

    game = Mine()
    game.fire()
    assert [*game.world.masses, *game.world.radii, game.world.restitution] == [3, 3, 7, 0.5, 0.5, 0.3, 0.8]


def test_the_score_stops_at_the_win():
    game = CannonGame()
    game.fire()
    game.knocked[:] = True
    game.fire()
    assert game.shots_fired == 1


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("towers", (25, 6), "needs a comma"),
        ("towers", ((25, 2.5),), "whole number"),
        ("towers", ((90, 2),), "from 0 to 60"),
        ("towers", ((25, 10**9),), "from 0 to 83"),
        ("ball_radius", 3, "at most 2"),
        ("ball", "piano", "Body"),
        ("gravity", -1, "from 0"),
        ("seconds_to_charge", 0, "from 1e-15"),
    ],
)
def test_a_bad_rule_is_named(name, value, words):
    with pytest.raises((TypeError, ValueError), match=f"{name} must.*{words}"):
        type("Mine", (CannonGame,), {name: value})()
