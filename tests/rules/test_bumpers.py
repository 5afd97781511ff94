import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from physlab import BumperGame, true_bounce
from physlab.rules.bumpers import kinetic_energy


def resting_game():
    game = BumperGame()
    game.velocities[:] = 0
    return game


def test_forty_bumpers_at_whole_radians():
    game = BumperGame()
    ring = [(90 * math.cos(i), 90 * math.sin(i)) for i in range(40)]
    assert_allclose(game.positions[1:] - game.positions[0], ring, atol=1e-12)


def test_a_hit_kicks_the_player_nudges_the_bumper_and_is_remembered():
    game = resting_game()
    game.positions[:2] = (50, 50), (50 + 0.6 * 18, 50 + 0.8 * 18)
    game.tick()
    assert_allclose(game.velocities[:2], [(-4.8, -6.4), (0.6, 0.8)])
    for _ in range(3):
        game.tick()
    assert game.hit_count == 1
    assert_allclose(game.last_contact.point, (50 + 0.6 * 14, 50 + 0.8 * 14))


def test_the_nudge_adds_to_the_bumpers_velocity():
    game = resting_game()
    game.positions[:2], game.velocities[1] = [(50, 50), (68, 48)], (0, 2)
    game.tick()
    assert_allclose(game.velocities[1], (1, 2 * 0.99))


def test_a_pointer_above_the_centre_sends_the_player_down_and_one_outside_does_nothing():
    game = resting_game()
    game.tick(game.positions[0] + (0, 15.5))
    assert not game.velocities.any()
    game.tick(game.positions[0] + (0, 10))
    assert_allclose(game.velocities[0], (0, -5))


def test_everything_stays_on_the_table_when_chased():
    game, random = BumperGame(), np.random.default_rng(1)
    for _ in range(3000):
        game.tick(game.positions[0] + random.normal(0, 40, 2))
        assert np.all(abs(game.positions - (240, 160)) <= (240, 160) - game.radii[:, None])
    assert game.hit_count > 20


def test_true_impulses_keep_momentum_and_energy():
    game = BumperGame(true_bounce)
    masses = np.array([9] + [1] * 40)
    for _ in range(45):
        game.tick()
    friction = 0.99**45
    assert game.hit_count > 0
    assert_allclose(masses @ game.velocities, np.multiply((27, 9), friction))
    assert_allclose(masses @ (game.velocities**2).sum(axis=1), 90 * friction**2)


@pytest.mark.parametrize("answer", [None, (1, 2), ((0, 0), (math.nan, 0)), "no"])
def test_a_bad_response_is_named_and_spoils_nothing(answer):
    game = BumperGame(lambda *_: answer)
    with pytest.raises((TypeError, ValueError), match="response"):
        for _ in range(45):
            game.tick()
    assert np.isfinite(game.velocities).all()


@pytest.mark.parametrize(
    ("start", "velocity", "place", "mirror"),
    [
        ((17, 40), (-4, 1), (15, 41), (-1, 1)),
        ((463, 40), (4, 1), (465, 41), (-1, 1)),
        ((40, 17), (1, -4), (41, 15), (1, -1)),
        ((40, 303), (1, 4), (41, 305), (1, -1)),
        ((10, 40), (2, 1), (15, 41), (1, 1)),  # already on its way back
    ],
)
def test_a_wall_reverses_the_velocity_across_it(start, velocity, place, mirror):
    game = resting_game()
    game.positions[0], game.velocities[0] = start, velocity
    game.tick()
    assert_allclose([game.positions[0], game.velocities[0]], [place, 0.99 * np.multiply(velocity, mirror)])


def test_kinetic_energy_weighs_the_player_nine_times():
    game = resting_game()
    game.velocities[:2] = (3, 4), (0, 2)
    assert kinetic_energy(game) == 9 * 25 / 2 + 4 / 2
