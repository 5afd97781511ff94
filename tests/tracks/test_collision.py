"""`fit_collision`, against `World`, the impulse laws and a real film's labels."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import Track, World, fit_collision, read_track
from tests.tracks.colliding import SCENES, collide, shares_held

FILES = Path(__file__).parent / "simulated"
LABELS = Path(__file__).resolve().parents[3] / "shared/videos/real/films.json"
MASSES = np.array([0.2, 0.3])
seeds = st.integers(0, 10**6)


def in_a_world(aside=0.05, restitution=0.9, slowing=0.0, wait=0.0, seconds=1.8, second=(0, 0)):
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
    t, places, (before, after) = in_a_world(**options)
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
    t, places, (_, after) = in_a_world()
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
    assert words in str(fitted(*in_a_world(**options)[:2], noise, masses=masses).warnings)


def from_file(name, mass):
    tracks = (read_track(FILES / f"{name}.csv", columns=columns) for columns in [(1, 2, 3), (1, 4, 5)])
    return fit_collision(*tracks, mass, mass)


def fit_of(collision):
    return fit_collision(*collision.tracks, *collision.masses)


@pytest.mark.parametrize(
    ("name", "mass", "restitution"), [("rough_pucks", 0.03, 0.9), ("springy_carts", 0.3, 1)]
)
def test_rough_pucks_and_springy_carts(name, mass, restitution):
    fit = from_file(name, mass)
    assert fit.restitution == pytest.approx(restitution, abs=0.005) and fit.warnings == ()


def test_a_slow_drift_is_not_blamed_on_friction():
    assert from_file("drifting_target", 0.03).warnings == ()


def test_gained_energy_is_warned_of():
    for fit in from_file("energy_gained", 0.3), fit_of(collide(0, restitution=1.15)):
        (warning,) = fit.warnings
        assert "more energy" in warning and "spring" in warning


@pytest.mark.parametrize(
    "scene", ["rough pucks", "carts", "springy carts", "a push, an edge and a second hit"]
)
def test_intervals_hold_the_truth_in_scenes_that_classes_film(scene):
    restitution, before, after, warned = shares_held(SCENES[scene], range(40))
    assert min(restitution, before, after) >= 0.85 and warned <= 0.05


@settings(max_examples=20)
@given(seeds, st.floats(0, 0.4), st.booleans(), st.floats(0, 1))
def test_fine_marks_give_the_restitution_whatever_the_rims_and_stickers(seed, rough, rail, restitution):
    collision = collide(seed, noise=1e-6, rough=rough, rail=rail, restitution=restitution)
    fit = fit_of(collision)
    assert fit.restitution == pytest.approx(restitution, abs=0.003) and fit.warnings == ()
    assert_allclose(fit.momentum_after, collision.masses @ collision.before, atol=0.001)


@settings(max_examples=10)
@given(seeds, st.floats(0.01, 100), st.floats(-100, 100))
def test_order_units_origin_and_a_mirror_change_nothing(seed, scale, shift):
    collision = collide(seed, rough=0.2, events=("push", "edge"))
    b, a = (Track(one.t + shift, scale * one.y + shift, scale * one.x) for one in collision.tracks)
    fit, other = fit_of(collision), fit_collision(a, b, *collision.masses[::-1])
    assert other.restitution == pytest.approx(fit.restitution, abs=0.1 * fit.restitution_error)
    assert other.energy_before == pytest.approx(scale**2 * fit.energy_before, rel=0.001)


def test_only_the_glides_round_the_first_collision_are_fitted():
    collision = collide(1, rail=True, touch=0.15, noise=1e-4, events=("push", "edge", "again"))
    fit = fit_of(collision)
    a, b = fit.tracks
    # The push ends by -0.3 s, the edge comes by 0.5 s and the second hit by 0.9 s.
    assert -0.55 < a.t[0] < -0.15 and 0.5 < a.t[-1] < 0.9 and 0.2 < b.t[-1] < 0.5 and abs(a.t).min() > 0.05
    assert fit.restitution == pytest.approx(collision.restitution, abs=0.01) and fit.warnings == ()
    for words in "A is left out before", "A is left out between", "B is left out after":
        assert words in str(fit.notes) and words in repr(fit)


def test_a_plain_collision_is_fitted_whole():
    collision = collide(0)
    fit = fit_of(collision)
    assert list(map(len, fit.tracks)) == list(map(len, collision.tracks)) and fit.notes == ()


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_ends_of_slow_motion_are_left_out(seed):
    collision, ramp = collide(seed, rate=240, noise=1e-4), [8, 8, 8, 8, 5, 3, 2]
    steps = [*ramp, *[1] * (len(collision.tracks[0]) - 2 * sum(ramp) - 1), *ramp[::-1]]
    frames = np.cumsum(steps)
    shared = (Track(np.arange(len(frames)) / 240, one.x[frames], one.y[frames]) for one in collision.tracks)
    fit = fit_collision(*shared, *collision.masses)
    assert fit.restitution == pytest.approx(collision.restitution, abs=0.005) and fit.warnings == ()
    assert_allclose(fit.velocities_before, collision.before, atol=0.003)


def test_a_stray_mark_is_left_out_and_named():
    (a, b), masses, restitution, *_ = collide(0)
    fit = fit_collision(Track(a.t, a.x, a.y + 0.1 * (np.arange(len(a)) == 8)), b, *masses)
    (note,) = fit.notes
    assert f"A is left out at {a.t[8]:.3g} s" in note and len(fit.tracks[0]) == len(a) - 1
    assert fit.restitution == pytest.approx(restitution, abs=3 * fit.restitution_error)


@pytest.mark.parametrize("seed", range(4))
def test_a_webcams_coarse_clock_is_evened(seed):
    tracks, masses, restitution, *_ = collide(seed, rail=True, noise=0.0008, events=("push", "edge", "again"))
    fit = fit_collision(*(Track(np.round(one.t / 0.016) * 0.016, one.x, one.y) for one in tracks), *masses)
    assert fit.restitution == pytest.approx(restitution, abs=3 * fit.restitution_error)
    assert "taken as even" in fit.notes[0] and fit.warnings == ()


def test_truly_uneven_times_are_kept():
    tracks, masses, restitution, *_ = collide(0, noise=1e-4, rate=240)
    frames = np.cumsum(np.random.default_rng(0).integers(7, 10, len(tracks[0]) // 9))
    fit = fit_collision(*(Track(one.t[frames], one.x[frames], one.y[frames]) for one in tracks), *masses)
    assert fit.restitution == pytest.approx(restitution, abs=0.005) and "taken as even" not in str(fit.notes)


@pytest.mark.skipif(not LABELS.is_file(), reason="other people's films are not in ../shared/videos/real")
def test_real_carts_keep_their_momentum_and_those_that_never_meet_are_told_so():
    def labelled(film):
        (things,) = (one["things"] for one in json.loads(LABELS.read_text()) if one["name"] == film)
        centres = {name: thing["centres"] for name, thing in things.items()}
        return {
            name: Track(np.array(list(map(int, marks))) / 30, *np.transpose(list(marks.values())))
            for name, marks in centres.items()
        }

    carts = labelled("carts")
    fit = fit_collision(carts["red"], carts["blue"], 0.774, 0.274)
    assert fit.momentum_after[0] == pytest.approx(fit.momentum_before[0], rel=0.05) and fit.warnings == ()
    assert "never seem to meet" in repr(fit_collision(*labelled("two_carts").values(), 1, 1))


def test_one_thing_tracked_twice_is_refused():
    a = collide(0).tracks[0]
    slips = np.random.default_rng(0).normal(0.01, 0.0005, (2, len(a)))
    for again in a, a.between(-0.4, 0.5), Track(a.t, a.x + slips[0], a.y + slips[1]):
        with pytest.raises(ValueError, match="follow the same thing"):
            fit_collision(a, again, 1, 1)


def test_bad_tracks_are_refused_and_still_ones_warned_of():
    still, beside = (Track(np.arange(9), np.full(9, x), np.zeros(9)) for x in (0, 1))
    assert "never seem to meet" in repr(fit_collision(still, beside, 1, 1))
    for other in beside.between(0, 2), Track(beside.t + 99, beside.x, beside.y):
        with pytest.raises(ValueError, match="overlap in time"):
            fit_collision(still, other, 1, 1)
    with pytest.raises(ValueError, match="mass_b"):
        fit_collision(still, beside, 1, 0)


@pytest.mark.parametrize("seed", range(3))
def test_marks_that_wander_after_the_hit_do_not_end_the_glide(seed):
    (a, b), masses, restitution, *_ = collide(seed, rate=240, noise=5e-5)
    wander = 0.02 * a.t * ((a.t > 0) & (a.t < 0.1))
    fit = fit_collision(Track(a.t, a.x + wander, a.y), b, *masses)
    assert len(fit.tracks[0]) > 0.95 * len(a) and fit.restitution == pytest.approx(restitution, abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_bad_marks_just_after_the_hit_do_not_end_the_glide(seed):
    (a, b), masses, restitution, *_ = collide(seed, noise=0.0002)
    pulled = 0.005 * np.isin(np.arange(len(a)), np.searchsorted(a.t, 0) + np.array([1, 2]))
    fit = fit_collision(Track(a.t, a.x + pulled, a.y), b, *masses)
    assert fit.tracks[0].t[-1] > 0.5 and fit.restitution == pytest.approx(restitution, abs=0.05)


def test_a_near_miss_before_the_collision_is_passed_over_with_a_note():
    t = np.arange(90) / 30
    # A passes B at about 0.5 s, turns at a cushion at 1.2 s, and hits B head on at 2 s. Their masses are equal.
    hit, turn = -0.1 * (0.7 + 0.3j) / abs(0.7 + 0.3j), -0.7 - 0.3j
    corners = np.array([0.5 - 0.3j, turn, hit, hit])
    a = np.interp(t, [0, 1.2, 2, 3], corners)
    b = (hit - turn) / 0.8 * np.maximum(t - 2, 0)
    fit = fit_collision(Track(t, a.real, a.imag), Track(t, b.real, b.imag), 1, 1)
    assert (fit.time, fit.restitution) == pytest.approx((2, 1), abs=1e-4)
    assert "also come close before" in fit.notes[0]


def test_carts_whose_stickers_pass_one_above_the_other():
    (a, b), masses, restitution, before, _ = collide(0, rail=True)
    across = 0.1 * before[0, ::-1] * (1, -1) / np.hypot(*before[0])
    at_hit = [np.interp(0, a.t, one - other) for one, other in [(a.x, b.x), (a.y, b.y)]]
    # At the hit the marks are 10 cm apart across the rail, and 5 mm along it.
    dx, dy = at_hit + across + 0.005 * before[0] / np.hypot(*before[0])
    fit = fit_collision(a, Track(b.t, b.x + dx, b.y + dy), *masses)
    assert fit.restitution == pytest.approx(restitution, abs=0.015) and fit.restitution_error < 0.01
