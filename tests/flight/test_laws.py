"""Flights under a law of the caller's own."""

import math
import time

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import (
    BODIES,
    WORLDS,
    Body,
    Environment,
    best_angle,
    launch,
    launch_angles,
    read_track,
    step_euler,
    step_rk4,
    step_semi_implicit,
)
from physlab.flight import law_steps, laws


def gravity(t, position, velocity):
    return 0, -9.81


def linear(t, position, velocity):
    return (0, -9.81) - 0.5 * velocity


def shell(thinning):
    def law(t, position, velocity):
        return (0, -9.8) - 4e-5 * (1 - thinning * position[1] / 300) ** 2.5 * math.hypot(*velocity) * velocity

    return law


@pytest.mark.parametrize(
    ("thinning", "reach", "angle"), [(0, 21_699.792, 38.780), (0.0065, 24_497.104, 43.558)]
)
def test_the_shell(thinning, reach, angle):
    assert launch(700, 45, acceleration=shell(thinning)).range == pytest.approx(reach, abs=5e-4)
    assert best_angle(700, acceleration=shell(thinning)) == pytest.approx(angle, abs=5e-4)


def test_linear_drag_against_its_closed_form():
    flight = launch(20, 45, acceleration=linear, x0=3)
    t, start = np.linspace(0, flight.flight_time, 9)[:, None], math.sqrt(200) + np.array([0, 19.62])
    assert_allclose(
        flight.position(t[:, 0]), (3, 0) + start * 2 * -np.expm1(-t / 2) - (0, 19.62) * t, atol=1e-8
    )
    assert flight.range == pytest.approx(19.809301, abs=5e-7)
    assert read_track(flight.to_csv()).x[-1] == pytest.approx(3 + flight.range)


@settings(max_examples=25)
@given(st.floats(0, 300), st.floats(-180, 180), st.sampled_from([0, 1e-6, 2, 900]))
def test_gravity_alone_is_the_vacuum(speed, angle, height):
    ours, exact = launch(speed, angle, height, acceleration=gravity), launch(speed, angle, height)
    for name in "range", "flight_time", "max_height", "impact_velocity":
        assert_allclose(getattr(ours, name), getattr(exact, name), 1e-8, 1e-8)


@pytest.mark.parametrize(("on", "off", "speed"), [(0, 1, 0), (0, 2.345, 10), (1.3, 1.4, 30), (0.7, 0.75, 30)])
def test_a_push_that_switches_on_and_off(on, off, speed):
    flight = launch(speed, 90, acceleration=lambda t, *_: (4, 30 - 9.81) if on <= t < off else (0, -9.81))
    burn = off - on
    y, vy = speed * off - 9.81 * off**2 / 2 + 15 * burn**2, speed - 9.81 * off + 30 * burn
    coast = (vy + math.sqrt(vy**2 + 2 * 9.81 * y)) / 9.81
    expected = off + coast, 2 * burn**2 + 4 * burn * coast, y + vy**2 / (2 * 9.81)
    assert_allclose([flight.flight_time, flight.range, flight.max_height], expected, 1e-8)


FRAME = 1 / 60


def push_from(on, push=600):
    return lambda t, *_: (push if on <= t < on + FRAME else 0, -9.81)


def pushed_range(speed, angle_deg, on, push=600):
    vx, vy = speed * np.cos(np.radians(angle_deg)), speed * np.sin(np.radians(angle_deg))
    time = 2 * vy / 9.81
    burn = np.clip(time - on, 0, FRAME)
    return vx * time + push * burn * (time - on - burn / 2)


def test_a_push_of_one_frame():
    assert launch(20, 45, acceleration=push_from(0.77)).range == pytest.approx(61.823, abs=5e-4)


@settings(max_examples=30)
@given(st.floats(0, 1), st.sampled_from([2, 20, 700]), st.sampled_from([0.01, -600, 1e5]))
@example(0.999, 20, 1e5)  # it lands during the push
def test_a_push_of_one_frame_is_felt_wherever_it_starts(share, speed, push):
    on = share * speed * math.sqrt(2) / 9.81
    flight = launch(speed, 45, acceleration=push_from(on, push))
    assert flight.range == pytest.approx(pushed_range(speed, 45, on, push), rel=1e-8)


@settings(max_examples=20)
@given(st.floats(0, 2.8), st.sampled_from([600, -600, -800]))
def test_a_band_that_is_crossed_in_one_frame_is_felt_wherever_it_is(on, push):
    near = math.sqrt(200) * on
    far = near + math.sqrt(200) * FRAME + push * FRAME**2 / 2
    flight = launch(20, 45, acceleration=lambda t, p, v: (push if near <= p[0] < far else 0, -9.81))
    assert flight.range == pytest.approx(pushed_range(20, 45, on, push), rel=1e-6)


@pytest.mark.parametrize("near", range(1, 9))
def test_a_shot_that_only_just_gets_through_a_band_is_not_thrown_back(near):
    left = 0.1  # m/s, of 10
    far = near + (10**2 - left**2) / (2 * 600)
    flight = launch(10, 0, 20, acceleration=lambda t, p, v: (-600 if near <= p[0] < far else 0, -9.81))
    assert flight.impact_velocity[0] == pytest.approx(left, rel=1e-4)


def test_every_push_of_a_train_is_felt():
    flight = launch(20, 45, acceleration=lambda t, *_: (60 if t % 0.3 < FRAME else 0, -9.81))
    gains = pushed_range(20, 45, 0.3 * np.arange(10), 60) - 400 / 9.81
    assert flight.range == pytest.approx(400 / 9.81 + gains.sum(), rel=1e-8)


@pytest.fixture
def patient(monkeypatch):
    """So that a long flight does not depend on how busy the computer is."""
    monkeypatch.setattr(laws, "_PATIENCE", 600)


@pytest.mark.usefixtures("patient")
def test_a_hard_push_late_in_a_flight_of_nearly_an_hour():
    flight = launch(0, 0, 9.81 * 3500**2 / 2, acceleration=push_from(3210.123, 1e5))
    assert flight.range == pytest.approx(1e5 * FRAME * (3500 - 3210.123 - FRAME / 2), rel=1e-8)


@pytest.mark.usefixtures("patient")
def test_a_flight_of_over_an_hour_is_refused():
    with pytest.raises(ValueError, match=r"within an hour.*t = 3600 s, with y = 1 m"):
        launch(1, -90, 3601, acceleration=lambda *_: (0, 0))


@pytest.mark.parametrize(("rate", "top"), [(600, 40.1), (6313.96, 23.3), (8e4, 25.53)])
def test_a_stiff_law_carries_the_shot_along_with_a_thin_layer_of_wind(rate, top):
    def law(t, position, velocity):
        return rate * ((1 if top - FRAME < position[1] < top else 0, -1) - velocity)

    assert launch(1, -90, 60, acceleration=law).range == pytest.approx(FRAME, rel=1e-6)


def test_a_push_of_one_frame_brings_down_a_shot_that_would_never_land():
    flight = launch(1, 90, acceleration=lambda t, *_: (0, -120 if 7.7 <= t < 7.7 + FRAME else 0))
    assert flight.flight_time == pytest.approx(2 * 7.7 + FRAME)


def test_the_solvers_feel_a_push_of_one_frame():
    law, angles = push_from(3.3, 6000), np.linspace(30, 90, 600_001)
    assert best_angle(20, acceleration=law) == pytest.approx(
        angles[pushed_range(20, angles, 3.3, 6000).argmax()], abs=1e-3
    )
    hits = launch_angles(20, (70, 0), acceleration=law)  # out of reach without the push
    assert_allclose(pushed_range(20, np.array(hits), 3.3, 6000), [70, 70], 1e-6)


def test_a_law_sees_the_true_position_and_never_one_under_the_ground():
    def law(t, position, velocity):
        assert position[0] >= 100 and position[1] >= 0
        velocity *= 0  # its own copy
        return 0, -9.81

    assert launch(20, 45, x0=100, acceleration=law).range == pytest.approx(400 / 9.81)


@pytest.mark.parametrize("speed", [0, 40])
def test_a_parachute_that_opens_with_a_jolt(speed):
    def law(t, position, velocity):
        return (0, -9.81) - (0.003 if t < 10 else 0.3) * math.hypot(*velocity) * velocity

    before = launch(speed, 0, 1000, Body(0.6125 * math.pi / 4 / 0.003, 1, 1))
    (x, y), (vx, vy) = before.position(10), before.velocity(10)
    after = launch(
        math.hypot(vx, vy), math.degrees(math.atan2(vy, vx)), y, Body(0.6125 * math.pi / 4 / 0.3, 1, 1)
    )
    flight = launch(speed, 0, 1000, acceleration=law)
    assert_allclose([flight.flight_time, flight.range], [10 + after.flight_time, x + after.range], 1e-7)


def test_a_thrust_that_builds_up_from_nothing_lifts_off():
    flight = launch(0, 90, acceleration=lambda t, *_: (0, 10 * t if t < 2 else -9.81))
    assert flight.max_height == pytest.approx(40 / 3 + 20**2 / (2 * 9.81))


def test_a_shot_that_only_grazes_the_ground_lands():
    flight = launch(2, -90, 0.999, acceleration=lambda *_: (0, 2))
    assert flight.flight_time == pytest.approx(1 - math.sqrt(0.001))


def test_the_highest_of_two_apexes_counts():
    flight = launch(10, 90, acceleration=lambda t, *_: (0, 40 if 1.5 < t < 2 else -10))
    assert flight.max_height == pytest.approx(3.75 + 2.5 + 15**2 / 20)


@pytest.mark.parametrize(
    ("law", "words"),
    [
        (lambda *_: None, "gave None.*return missing"),
        (lambda *_: (0, math.nan), r"finite numbers.*at t = 0"),
        (lambda t, *_: (0, -9.81 if t < 1 else math.nan), "finite numbers.*at t = 1,"),
        (lambda t, *_: None if 0.77 < t < 0.79 else (0, -9.81), "gave None at t = 0.7"),
        (lambda t, *_: (0, math.sqrt(1 - t) - 9), r"(?s)math domain error|nonnegative"),
        (lambda *_: -9.81, "two real numbers"),
        (lambda *_: (0, 1, 2), "two real numbers"),
        (lambda *_: (0, (-8) ** 0.5), "two real numbers"),
        (lambda *_: ("0", "-9"), "two real numbers"),
        (lambda t: (0, -9), r"function of \(t, position, velocity\)"),
        ((0, -9.81), "function of"),
        (lambda *_: (0, 9.81), "never lands"),
        (lambda t, p, v: v * math.hypot(*v), "never lands"),
        (lambda t, p, v: (0, 50 - p[1]), "never lands"),
    ],
)
@pytest.mark.usefixtures("patient")
def test_a_faulty_law_is_named(law, words, monkeypatch):
    monkeypatch.setattr(law_steps, "_MOST_EVALUATIONS", 10_000)
    with pytest.raises((TypeError, ValueError), match=words):
        launch(2, 45, 50, acceleration=law)


def test_an_error_and_an_endless_loop_show_their_line(monkeypatch):
    def endless(*_):
        while True:
            time.sleep(0.01)

    with pytest.raises(ZeroDivisionError, match=r"line \d+: .*1 / t"):
        launch(1, 1, acceleration=lambda t, *_: (0, 1 / t))
    monkeypatch.setattr(laws, "_PATIENCE", 0.2)
    with pytest.raises(ValueError, match="never ends.*in endless"):
        launch(1, 1, acceleration=endless)


def test_a_slow_law_is_not_taken_for_an_endless_one(monkeypatch):
    monkeypatch.setattr(laws, "_PATIENCE", 0.2)
    with pytest.raises(ValueError, match="answers each time, but too slowly"):
        launch(20, 45, acceleration=lambda t, p, v: (0, -9.81 + 99 * math.sin(1e5 * t)))


@pytest.mark.usefixtures("patient")
@pytest.mark.parametrize(("rate", "height"), [(1e4, 0), (1e4, 2), (1e7, 1e-4), (300, 50)])
def test_a_stiff_law_against_its_closed_form(rate, height):
    flight = launch(20, 45, height, acceleration=lambda t, p, v: (0, -9.81) - rate * v)
    coast, sinking = math.sqrt(200) / rate, 9.81 / rate
    assert_allclose([flight.range, flight.flight_time], [coast, (height + coast) / sinking + 1 / rate], 1e-6)


@pytest.mark.parametrize(
    ("air", "words"),
    [(Environment(0), "Gravity is 0"), (Environment(wind=(3, 90)), "wind blows upwards at 90 m/s")],
)
@pytest.mark.parametrize("body", ["golf ball", "table-tennis ball"])
def test_a_spinning_ball_that_stays_up_is_told_why_in_few_steps(air, words, body, monkeypatch):
    monkeypatch.setattr(law_steps, "_MOST_EVALUATIONS", 10_000)
    with pytest.raises(ValueError, match=rf"never lands.*{words}.*t = 1e\+09 s") as caught:
        launch(20, 45, 100, BODIES[body], air, spin_rpm=3000)
    assert "law" not in str(caught.value)


def test_with_no_gravity_topspin_can_still_bring_a_ball_down():
    assert launch(20, 5, 0, BODIES["golf ball"], Environment(0), spin_rpm=-3000).range > 0


@pytest.mark.parametrize(
    "extra", [{"body": BODIES["piano"]}, {"spin_rpm": 1}, {"environment": WORLDS["Moon"]}]
)
def test_a_law_is_the_whole_law(extra):
    for solve in launch, best_angle:
        with pytest.raises(ValueError, match=f"no {min(extra)}"):
            solve(20, 45, acceleration=gravity, **extra)


def test_a_batch_has_a_limit():
    assert launch([], 1, acceleration=gravity).range.shape == (0,)
    with pytest.raises(ValueError, match="2,000 shots"):
        launch(np.ones(2001), 1, acceleration=gravity)


@pytest.mark.parametrize(
    ("speed", "target", "height"),
    [
        (20, (25, 6), 0),
        (10, (10, 0), 0),
        (10, (10.1935, 0), 0),
        (10, (11, 0), 0),
        (10, (0, 4), 0),
        (30, (-0.5, 0), 0),
        (9, (3, 1), 7),
        (0, (0, 1), 7),
    ],
)
def test_aiming_under_gravity_alone_is_aiming_in_a_vacuum(speed, target, height):
    ours = launch_angles(speed, (target[0] + 5, target[1]), height, x0=5, acceleration=gravity)
    assert_allclose(ours, launch_angles(speed, target, height), atol=1e-3)


@pytest.mark.parametrize(("step", "order"), [(step_euler, 1), (step_semi_implicit, 1), (step_rk4, 4)])
def test_a_stepper_keeps_its_order_under_a_law_of_time_and_place(step, order):
    def error(rate):
        state = [(0, 1)] * 2, (1, 0)
        for n in range(rate):
            state = step(*state, 1 / rate, acceleration=lambda t, p, v: (math.exp(t), -p[1]), t=n / rate)
        return math.dist(state[0][1], (math.e - 1, math.cos(1)))

    assert math.log2(error(16) / error(32)) == pytest.approx(order, abs=0.1)
