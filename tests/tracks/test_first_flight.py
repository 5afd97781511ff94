"""Finding the first free flight, against tracks whose release and landing are known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from physlab import BODIES, Track, launch, read_track, simulated_track
from physlab.tracks.first_flight import first_flight
from tests.tracks.tables.test_lab_files import FILES
from tests.tracks.test_fitting import REAL, needs_real_tracks

G = 9.81


def marked(t, x, y, noise, seed):
    slips = np.random.default_rng(seed).normal(0, noise, (2, len(t)))
    return Track(t, x + slips[0], y + slips[1])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    rate=st.sampled_from([25, 30, 60, 240]),
    hold=st.sampled_from([0, 0.3, 2]),
    speed=st.sampled_from([0, 2, 4]),
    restitution=st.sampled_from([0, 0.3, 0.9]),
    noise=st.sampled_from([0.0002, 0.002]),
    seed=st.integers(0, 999),
)
def test_a_hold_a_throw_and_a_bounce_are_left_out(rate, hold, speed, restitution, noise, seed):
    push, arrival = 0.15 * bool(hold), np.sqrt(speed**2 + 2 * G * 1.5)
    landing = (speed + arrival) / G
    t = np.arange(-hold - push, landing + 0.15, 1 / rate) + seed / 1000 / rate
    in_hand = 1.5 + speed / 0.3 * (np.maximum(t + push, 0) ** 2 - push**2)
    bounced = np.maximum(restitution * arrival * (t - landing) - G / 2 * (t - landing) ** 2, 0)
    y = np.select([t < 0, t < landing], [in_hand, 1.5 + speed * t - G / 2 * t**2], bounced)
    flight = first_flight(marked(t, np.maximum(t, 0), y, noise, seed))
    assert -0.015 < flight.t[0] < 0.18 and landing - 0.13 < flight.t[-1] <= landing


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    body=st.sampled_from(sorted(BODIES)),
    angle=st.sampled_from([-60, 0, 30, 90]),
    rate=st.sampled_from([30, 240]),
    noise=st.sampled_from([0, 0.001, 0.01]),
    seed=st.integers(0, 999),
)
def test_a_plain_flight_stays_whole(body, angle, rate, noise, seed):
    flight = launch(5, angle, 3, BODIES[body])
    t = np.arange(0, float(flight.flight_time), 1 / rate)
    assert len(first_flight(marked(t, *flight.position(t).T, noise, seed))) == len(t)


@pytest.mark.parametrize("slip", [-0.2, 0.2])
def test_a_stray_mark_is_no_bounce(slip):
    track = simulated_track()
    for stray in range(2, len(track) - 2):
        y = track.y + slip * (np.arange(len(track)) == stray)
        flight = first_flight(Track(track.t, track.x, y))
        may_go = 5 * (stray in (2, len(track) - 3))  # an end, with the stray in it
        assert len(flight) >= len(track) - may_go


def test_a_steady_fall_and_a_level_glide_stay_whole():
    t = np.arange(90) / 30
    for x, y in (0 * t, 3 - t), (t, 0 * t):
        assert len(first_flight(marked(t, x, y, 0.003, 1))) == 90


def test_a_table_with_a_hold_and_bounces():
    flight = first_flight(read_track(FILES / "held_then_bounces.csv"))
    assert 0.3 <= flight.t[0] <= 0.36 and 0.7 <= flight.t[-1] <= 0.75


@needs_real_tracks
def test_other_peoples_flights_stay_whole():
    for path in sorted(set(REAL.glob("*.txt")) - {REAL / "bridge_drops_balls.txt"}):
        assert len(first_flight(track := read_track(path))) == len(track), path.name
