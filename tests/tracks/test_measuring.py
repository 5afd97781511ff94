"""Velocities and bounces from tracks, against closed forms and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp

from physlab import Track, fit_collision, read_track, simulated_track, simulated_video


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


def test_a_stray_mark_makes_no_bounce_and_spoils_none():
    t, y, times = bouncing(60)
    y[[12, 55]] += -0.5, 0.4
    found = Track(t, None, y).bounces()
    assert [bounce.time for bounce in found] == pytest.approx(times[:2], abs=1e-4)
    assert [bounce.restitution for bounce in found] == pytest.approx([0.8, 0.8], abs=1e-4)


def test_what_does_not_bounce_has_no_bounces():
    throw, t = simulated_track(), np.arange(90) / 30
    noise = np.random.default_rng(0).normal(0, 1, t.size)
    for y in noise, 0 * t, np.cos(5 * t), (t - 1.5) ** 2:
        assert Track(t, None, y).bounces() == []
    assert throw.bounces() == Track([], None, []).bounces() == []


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
