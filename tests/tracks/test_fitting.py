import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import BODIES, Body, Track, drag_factor, fit_flight, launch, read_track, simulated_track
from tests.tracks.spinning import share_held

REAL = Path(__file__).resolve().parents[3] / "shared/tracks"
needs_real_tracks = pytest.mark.skipif(
    not REAL.is_dir(), reason="other people's tracks are not in ../shared/tracks"
)
BALL = BODIES["table-tennis ball"]
GOOD = simulated_track()


@needs_real_tracks
@pytest.mark.parametrize(
    ("name", "rows", "g", "doubt"),
    [
        ("tracker_pingpong_unime.txt", 92, 9.10, None),
        ("tracker_balltoss_bmc.txt", 22, 9.98, "negative"),
        ("avimeca_semicolon.txt", 21, 9.60, None),
        ("avimeca_latin1_pixels.txt", 35, 975, "units"),
        ("regavi_ball.txt", 11, 24.0, "scale"),
    ],
)
def test_real_exports(name, rows, g, doubt):
    fit = fit_flight(read_track(REAL / name))
    assert (len(fit.track), float(f"{fit.parabola.gravity:.3g}")) == (rows, g)
    assert doubt is None or doubt in " ".join(fit.warnings)


@needs_real_tracks
def test_the_reference_fits():
    pingpong = read_track(REAL / "tracker_pingpong_unime.txt")
    assert repr(fit_flight(pingpong)).startswith("g = 9.132 ± 0.079 m/s²\nk = 0.2361 ± 0.0052 /m")
    assert fit_flight(pingpong, 9.81).drag_factor == pytest.approx(0.2355, abs=5e-5)
    toss = fit_flight(read_track(REAL / "tracker_balltoss_bmc.txt"))
    assert (toss.drag_factor, toss.drag_factor_error) == pytest.approx((-0.045, 0.002), abs=5e-4)
    drop = read_track(REAL / "bridge_drops.xls", run="Whiffle Ball 2, Drop 1")
    assert fit_flight(drop, 9.81).drag_factor == pytest.approx(0.0505, abs=5e-5)


@pytest.mark.parametrize(("body", "speed"), [(BALL, 12), (BALL, 0), (Body(0.001, 0.12, 1.2), 0)])
def test_exact_points_give_back_what_made_them(body, speed):
    flight = launch(speed, 40, 3, body, x0=5)
    t = np.linspace(0, flight.flight_time, 60)
    x, y = flight.position(t).T
    fit = fit_flight(Track(t + 100, x if speed else None, y), mass=body.mass, diameter=body.diameter)
    expected = 9.81, body.drag_coefficient, np.sqrt(9.81 / drag_factor(body)), *flight.velocity(0)
    assert_allclose(
        [fit.gravity, fit.drag_coefficient, fit.terminal_speed, *fit.launch_velocity], expected, 1e-5, 1e-5
    )
    assert_allclose(fit.position(t + 100)[:, 1], y, atol=1e-6)
    assert fit.warnings == ()


@pytest.mark.parametrize("drop", [False, True])
def test_95_percent_intervals_hold_the_truth_about_that_often(drop):
    t = np.linspace(0, 1.2, 14)
    truth, random = launch(0 if drop else 7, 55, 10, BALL).position(t), np.random.default_rng(3)
    held, false_alarms = np.zeros(2), 0
    for _ in range(200):
        x, y = (truth + random.normal(0, 0.005, truth.shape)).T
        fit = fit_flight(Track(t, None if drop else x, y))
        lows, highs = np.transpose([fit.gravity_interval, fit.drag_factor_interval])
        held += (lows <= (9.81, drag_factor(BALL))) & (highs >= (9.81, drag_factor(BALL)))
        false_alarms += bool(fit.warnings)
    assert np.all((held >= 182) & (held <= 197)) and false_alarms <= 2


def bounce():
    t = np.arange(40) / 30
    return Track(t, t, np.where(t < 0.8, 4.905 * (0.64 - t**2), 6 * (t - 0.8) - 4.905 * (t - 0.8) ** 2))


@pytest.mark.parametrize(
    ("track", "words"),
    [
        (Track(GOOD.t, GOOD.x, -GOOD.y), "y_down"),
        (Track(GOOD.t, GOOD.x * 100, GOOD.y * 100), "centimetres"),
        (Track(GOOD.t * 2, GOOD.x, GOOD.y), "frame rate"),
        (Track(GOOD.t, GOOD.x[::-1], GOOD.y[::-1]), "negative"),
        (GOOD.between(0.4, 0.6), "too few"),
        (GOOD.between(0.45, 0.6), "not detectable"),
        (Track(GOOD.t, GOOD.x, GOOD.y - 0.3 * (np.arange(len(GOOD)) == 15)), "point at 0.5 s"),
        (bounce(), "bounce at about 0.8"),
        (
            Track(
                np.arange(len(GOOD) + 6) / 30, np.pad(GOOD.x, (6, 0), "edge"), np.pad(GOOD.y, (6, 0), "edge")
            ),
            "held",
        ),
    ],
)
@pytest.mark.parametrize("gravity", [None, 9.81])
def test_it_says_what_the_data_cannot_support(track, words, gravity):
    assert words in " ".join(fit_flight(track, gravity).warnings)


@settings(max_examples=8)
@given(st.lists(st.floats(-1e3, 1e3), min_size=5, max_size=12), st.booleans())
def test_nonsense_gives_finite_numbers_and_a_warning(ys, drop):
    fit = fit_flight(Track(np.arange(len(ys)) / 30, None if drop else ys[::-1], ys))
    assert np.isfinite([fit.gravity, fit.drag_factor_error, *fit.position(0.1)]).all() and fit.warnings


def test_a_mass_in_grams_is_noticed():
    assert "in kg" in fit_flight(GOOD, mass=2.7, diameter=0.04).warnings[0]


def test_too_few_points_and_bad_tracks_are_refused():
    with pytest.raises(ValueError, match="too few points"):
        fit_flight(GOOD.between(0, 0.07))
    with pytest.raises(ValueError, match="t must increase"):
        Track([0, 0], None, [1, 2])
    with pytest.raises(ValueError, match="y must be a flat list as long"):
        Track([0, 1], None, [1])


def test_each_standard_error_is_the_scatter_of_its_value_over_many_markings():
    fits = [fit_flight(simulated_track(seed), mass=0.0027, diameter=0.04) for seed in range(60)]
    for name in "terminal_speed", "drag_coefficient", "gravity", "launch_velocity", "launch_position":
        values, errors = ([getattr(fit, name + end) for fit in fits] for end in ("", "_error"))
        assert_allclose(np.mean(errors, axis=0), np.std(values, axis=0), rtol=0.25, err_msg=name)


@pytest.mark.parametrize("seed", range(8))
def test_a_coffee_filter_at_terminal_speed_is_told_to_hold_g(seed):
    t = np.arange(40) / 30
    track = Track(t, None, 2 - 1.107 * t + np.random.default_rng(seed).normal(0, 0.005, 40))
    (advice,) = fit_flight(track).warnings
    held = fit_flight(track, 9.81)
    assert "hold g" in advice and held.warnings == () and held.drag_factor == pytest.approx(8.0, abs=0.12)


def test_a_low_g_may_be_buoyancy_or_spin():
    (doubt,) = fit_flight(Track(GOOD.t, 0.95 * GOOD.x, 0.95 * GOOD.y)).warnings
    assert "buoyancy" in doubt and "spin" in doubt and "length scale" in doubt


def test_two_strays_are_both_named_and_are_no_bounce():
    track = read_track(Path(__file__).parent / "simulated/two_strays.csv")
    (warning,) = fit_flight(track).warnings
    assert "points at 0.15 and 0.583 s are strays" in warning and track.bounces() == []


@settings(max_examples=15)
@given(st.dictionaries(st.integers(0, len(GOOD) - 1), st.floats(-3.14, 3.14), min_size=1, max_size=3))
def test_strays_are_named_wherever_they_are(angles):
    places, strays = GOOD.x + 1j * GOOD.y, sorted(angles)
    places[list(angles)] += 1.5 * np.exp(1j * np.array(list(angles.values())))
    (warning,) = fit_flight(Track(GOOD.t, places.real, places.imag)).warnings
    assert list(map(float, re.findall(r"\d[\d.]*", warning))) == pytest.approx(GOOD.t[strays], abs=0.001)


def test_with_lift_the_interval_for_g_holds_the_truth():
    assert share_held("physlab", range(24)) > 0.85


def test_a_finely_marked_lob_with_spin_gives_g_closely_and_honestly():
    flight = launch(7, 55, 1, BALL, spin_rpm=900)
    t = np.arange(0, flight.flight_time, 1 / 120)
    fit = fit_flight(Track(t, *np.random.default_rng(0).normal(flight.position(t), 0.0005).T), lift=True)
    assert abs(fit.gravity - 9.81) < 2 * fit.gravity_error < 0.06 and fit.warnings == ()
