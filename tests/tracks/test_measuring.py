"""Velocities, bounces and collisions from tracks, against `World` and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp

from physlab import Track, World, fit_collision, read_track, simulated_track, simulated_video

MASSES = np.array([0.2, 0.3])


def test_velocities_are_exact_on_a_parabola_at_uneven_times():
    t = np.cumsum([0, 1, 2, 1, 1, 3]) / 30
    assert_allclose(Track(t, 2 * t, 3 * t - 5 * t**2).velocities, np.c_[2 + 0 * t, 3 - 10 * t])
    assert Track([0, 2], None, [0, 1]).velocities.tolist() == [[0, 0.5], [0, 0.5]]
    with pytest.raises(ValueError, match="at least 2 points"):
        Track([0], None, [0]).velocities  # noqa: B018


@pytest.mark.parametrize("track", [simulated_track(), Track([0, 1, 2], None, [3, 2, 0])])
def test_a_track_is_saved_to_a_new_file_and_read_back(track, tmp_path):
    track.to_csv(tmp_path / "a.csv")
    again = read_track(tmp_path / "a.csv")
    assert_allclose(again.y, track.y, 1e-14)
    assert (again.x is None) == (track.x is None)
    with pytest.raises(FileExistsError):
        track.to_csv(tmp_path / "a.csv")


def bouncing(rate, k=0.0, hold=0.0, seconds=2.2, restitution=0.8):
    """Times, heights and the times of the bounces."""

    def floor(_, state):
        return state[0]

    floor.terminal, floor.direction = True, -1
    t, state, times = np.arange(0, seconds, 1 / rate), (1.5, 0), [hold]
    y = np.where(t <= hold, 1.5, 0)
    while state[0] or state[1] > 0.05:
        flight = solve_ivp(
            lambda _, s: (s[1], -9.81 - k * abs(s[1]) * s[1]),
            (times[-1], 99),
            state,
            events=floor,
            dense_output=True,
            rtol=1e-10,
            atol=1e-12,
        )
        during = (t > times[-1]) & (t <= flight.t[-1])
        y[during] = flight.sol(t[during])[0] if during.any() else []
        state = 0, -restitution * flight.y[1, -1]
        times.append(flight.t[-1])
    return t, y, times[1:]


@pytest.mark.parametrize("options", [{}, {"k": 0.13}, {"hold": 0.4, "seconds": 9}])
@pytest.mark.parametrize("rate", [30, 240])
def test_a_bounces_interval_holds_the_truth_19_times_in_20(rate, options):
    (t, y, times), chance, slips = bouncing(rate, **options), np.random.default_rng(0), []
    for _ in range(100):
        found = Track(t, None, chance.normal(y, 0.003)).bounces()
        assert [bounce.time for bounce in found[:2]] == pytest.approx(times[:2], abs=0.01)
        slips += [(bounce.restitution - 0.8) / bounce.restitution_error for bounce in found]
    assert 0.9 < np.mean(np.abs(slips) < 1.96) < 0.99


def test_what_does_not_bounce_has_no_bounces():
    throw, t = simulated_track(), np.arange(90) / 30
    noise = np.random.default_rng(0).normal(0, 1, t.size)
    for y in noise, 0 * t, np.cos(5 * t), (t - 1.5) ** 2:
        assert Track(t, None, y).bounces() == []
    assert throw.bounces() == Track([], None, []).bounces() == []


def collision(aside=0.05, restitution=0.9, slowing=0.0, wait=0.0, seconds=1.8, second=(0, 0)):
    """Times, true places as (thing, time, axis), and velocities just before and after, from a `World`."""
    world = World([(0, 0), (0.6, aside)], [(0.8, 0), second], 0.05, MASSES, restitution)
    places, met, dt = [world.positions] * round(wait * 600), None, 1 / 600
    while len(places) < seconds * 600:
        places.append(world.positions)
        before = world.velocities.copy()
        if len(world.step(dt)) and not met:
            met = before, world.velocities.copy()
        world.velocities *= np.maximum(1 - slowing * dt / (np.hypot(*world.velocities.T)[:, None] + 1e-12), 0)
    places = np.array(places[::20]).swapaxes(0, 1)
    return np.arange(places.shape[1]) / 30, places, met


def fitted(t, places, noise=0.001, seed=0, masses=MASSES):
    noisy = np.random.default_rng(seed).normal(places, noise)
    return fit_collision(*(Track(t, *path.T) for path in noisy), *masses)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{}, {"aside": 0, "restitution": 0}, {"slowing": 0.35, "wait": 0.3, "seconds": 3}, {"second": (-0.3, 0)}],
    ids=str,
)
def test_a_collisions_intervals_hold_the_truth_19_times_in_20(options):
    t, places, (before, after) = collision(**options)
    truth = {"restitution": options.get("restitution", 0.9)}
    for side, velocities in ("before", before), ("after", after):
        energy = MASSES @ np.square(velocities).sum(axis=1) / 2
        truth |= {
            f"velocities_{side}": velocities,
            f"momentum_{side}": MASSES @ velocities,
            f"energy_{side}": energy,
        }
    fits = [fitted(t, places, seed=seed) for seed in range(100)]
    for name, value in truth.items():
        held = [abs(getattr(fit, name) - value) < 1.96 * getattr(fit, f"{name}_error") for fit in fits]
        assert 0.87 < np.mean(held) < 1, name
    assert sum(bool(fit.warnings) for fit in fits) == pytest.approx(100 * ("slowing" in options), abs=3)


def test_exact_tracks_give_exact_answers():
    t, places, (_, after) = collision()
    fit = fitted(t, places, noise=0)
    assert_allclose(fit.velocities_after, after, atol=1e-6)
    assert fit.time == pytest.approx((0.6 - 0.0075**0.5) / 0.8, abs=1e-6) and fit.warnings == ()


@pytest.mark.parametrize("noise", [0, 0.001])
@pytest.mark.parametrize(
    ("options", "masses", "words"),
    [
        ({"aside": 0.3}, MASSES, "never seem to meet"),
        ({"second": (1, 1)}, MASSES, "never seem to meet"),
        ({"aside": 0.3, "slowing": 0.3}, MASSES, "never seem to meet"),
        ({"slowing": 0.3}, MASSES, "slows down a lot by friction"),
        ({}, MASSES[::-1], "Check the masses"),
    ],
)
def test_a_doubt_is_named(options, masses, words, noise):
    assert words in str(fitted(*collision(**options)[:2], noise, masses=masses).warnings)


def test_bad_tracks_are_refused_and_still_ones_warned_of():
    still = Track(np.arange(9), np.zeros(9), np.zeros(9))
    assert "never seem to meet" in repr(fit_collision(still, still, 1, 1))
    for other in still.between(0, 2), Track(still.t + 99, still.x, still.y):
        with pytest.raises(ValueError, match="overlap in time"):
            fit_collision(still, other, 1, 1)
    with pytest.raises(ValueError, match="mass_b"):
        fit_collision(still, still, 1, 0)


@given(st.integers(0, 10**6), st.integers(7, 60), st.sampled_from([1e-9, 1, 1e9]), st.booleans())
def test_nonsense_gives_finite_numbers(seed, count, size, is_rounded):
    chance = np.random.default_rng(seed)
    t, paths = np.cumsum(chance.uniform(0.01, 1, count)), chance.normal(0, 1, (2, 2, count))
    for _ in range(seed % 3):
        paths = paths.cumsum(axis=2)
    paths = abs(paths) if seed % 2 else paths
    a, b = (Track(t, *size * path) for path in (paths.round() if is_rounded else paths))
    fit = fit_collision(a, b, 1, 2)
    assert np.isfinite([fit.time, fit.restitution, fit.restitution_error, fit.energy_after_error]).all()
    assert np.isfinite(a.bounces()).all()


def test_the_simulated_clips_give_their_true_values():
    video = simulated_video("coins")
    fit = fit_collision(
        *(video.follow(0, pixel, 1 / 1200) for pixel in [(60, 162), (300, 148)]), 0.007, 0.005
    )
    assert fit.restitution == pytest.approx(0.8, abs=3 * fit.restitution_error) and fit.warnings == ()
    bounces = simulated_video("bounce").follow(0, (54, 42), 1 / 180).bounces()
    assert [bounce.restitution for bounce in bounces] == pytest.approx([0.8] * 3, abs=0.01)
