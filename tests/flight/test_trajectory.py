import csv
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import cosdg, sindg

from physlab import BODIES, EARTH, WORLDS, Body, Environment, drag_factor, launch
from tests.oracles import scipy_flight

BASEBALL = BODIES["baseball"]
COFFEE_FILTER = Body(0.001, 0.12, 1.2)
REFERENCE = list(csv.DictReader((Path(__file__).parent / "flights.csv").read_text().splitlines()))


def summary(flight):
    return [flight.flight_time, flight.range, flight.max_height, *flight.impact_velocity.T]


def assert_matches_scipy(*shot, method="DOP853"):
    flight, truth = launch(*shot), scipy_flight(*shot, method=method)
    x, _, vx, vy = truth.y[:, -1]
    top = max([shot[2], *(state[1] for state in truth.y_events[1])])
    assert_allclose(summary(flight), [truth.t[-1], x, top, vx, vy], rtol=1e-7, atol=1e-8)
    t = np.linspace(0, flight.flight_time, 23)
    assert_allclose(np.hstack([flight.position(t), flight.velocity(t)]), truth.sol(t).T, rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: row["case"])
def test_reference_flights(row):
    speed, angle, height, mass, diameter, cd, g, density, wind, *expected = map(float, list(row.values())[1:])
    flight = launch(speed, angle, height, Body(mass, diameter, cd), Environment(g, density, (wind, 0)))
    assert_allclose(summary(flight), expected, rtol=1e-9)


def test_vacuum_landing_and_apex_are_solved_for():
    assert_allclose(summary(launch(20, 45))[:3], [2.8832, 40.775, 10.194], atol=5e-4)


def test_a_fast_shot_down_from_a_low_height_keeps_its_digits():
    assert launch(1e6, -90, 1e-6).flight_time == pytest.approx(1e-12, rel=1e-12, abs=0)


@pytest.mark.parametrize("shot", [(300, 45, 0), (300, 89.99, 2), (300, -30, 500), (300, 170, 0)])
def test_a_coffee_filter_at_300_metres_a_second(shot):
    assert_matches_scipy(*shot, COFFEE_FILTER, Environment(wind=(-3, 0)), method="LSODA")


@pytest.mark.parametrize("body", [BASEBALL, COFFEE_FILTER])
@pytest.mark.parametrize("height", [1e-9, 2, 1e4, 1e9])
def test_a_drop_matches_the_closed_form(body, height):
    k = drag_factor(body)
    terminal, landing_share = math.sqrt(9.81 / k), math.sqrt(-math.expm1(-2 * k * height))
    time = terminal / 9.81 * (k * height + math.log1p(landing_share))
    assert_allclose(
        summary(launch(0, 0, height, body)), [time, 0, height, 0, -terminal * landing_share], 1e-9
    )


@pytest.mark.parametrize("body", [BASEBALL, COFFEE_FILTER])
@pytest.mark.parametrize("angle", [90, 90 - 1e-9, 90 + 1e-5])
def test_straight_up_matches_the_closed_form(body, angle):
    k = drag_factor(body)
    terminal = math.sqrt(9.81 / k)
    ratio = 300 / terminal
    flight = launch(300, angle, 0, body)
    assert flight.max_height == pytest.approx(math.log1p(ratio**2) / (2 * k), rel=1e-9)
    assert flight.flight_time == pytest.approx(
        terminal / 9.81 * (math.atan(ratio) + math.asinh(ratio)), rel=1e-9
    )
    assert (flight.range == 0) == (angle == 90)


@pytest.mark.parametrize("angle", [1e-7, 1e-12, 1e-40])
def test_a_grazing_shot_is_too_brief_for_drag(angle):
    assert_allclose(summary(launch(30, angle, 0, BASEBALL)), summary(launch(30, angle)), rtol=1e-7)


@pytest.mark.parametrize("body", [None, BASEBALL])
def test_backwards_is_the_mirror_image(body):
    forward, backward = launch(30, 40, 2, body), launch(30, 140, 2, body, x0=7)
    assert backward.range == pytest.approx(-forward.range)
    assert_allclose(backward.position(1), forward.position(1) * (-1, 1) + (7, 0))


@pytest.mark.parametrize("body", [None, BASEBALL])
@pytest.mark.parametrize(("speed", "angle"), [(0, 45), (10, 0), (10, 180), (10, -30)])
def test_a_shot_along_or_into_the_ground_lands_at_once(body, speed, angle):
    flight = launch(speed, angle, 0, body)
    assert summary(flight)[:3] == [0, 0, 0]
    assert flight.position(1).tolist() == [0, 0]


@pytest.mark.parametrize("body", [None, BASEBALL])
def test_it_rests_where_it_landed(body):
    flight = launch(20, 30, 3, body, x0=5)
    assert flight.position([flight.flight_time, 1e300]).tolist() == [[5 + flight.range, 0]] * 2
    assert_allclose(flight.velocity([flight.flight_time, 99]), [flight.impact_velocity, (0, 0)])


@pytest.mark.parametrize(
    ("body", "environment", "why"),
    [
        (None, Environment(gravity=0), "gravity is 0"),
        (BASEBALL, Environment(gravity=0), "gravity is 0"),
        (COFFEE_FILTER, Environment(wind=(0, 5)), "wind blows upwards"),
    ],
)
def test_a_flight_that_never_lands_says_why(body, environment, why):
    with pytest.raises(ValueError, match=f"never lands.*{why}"):
        launch(10, 45, 1, body, environment)


def test_a_shot_down_can_land_without_gravity_or_against_an_updraught():
    assert launch(10, -90, 5, environment=Environment(gravity=0)).flight_time == 0.5
    assert_matches_scipy(10, -60, 5, BASEBALL, Environment(gravity=0))
    assert_matches_scipy(30, -90, 0.1, COFFEE_FILTER, Environment(wind=(0, 5)))


def test_the_ground_is_not_missed_at_the_bottom_of_a_dip():
    updraught = Environment(wind=(0, 60))
    t = np.linspace(0, 1, 100_001)
    dip = 100 - scipy_flight(10, -90, 100, BASEBALL, updraught, until=1).sol(t)[1].min()
    assert launch(10, -90, dip * 0.9999, BASEBALL, updraught).impact_velocity[1] < 0
    with pytest.raises(ValueError, match="never lands"):
        launch(10, -90, dip * 1.0001, BASEBALL, updraught)


def test_a_dip_to_the_ground_is_found_among_shots_that_do_not_turn():
    updraught, speeds, heights = Environment(wind=(0, 60)), [10, 50, 10], [2.738, 5, 0.1]
    batch = launch(speeds, -90, heights, BASEBALL, updraught)
    singles = [launch(v, -90, h, BASEBALL, updraught) for v, h in zip(speeds, heights, strict=True)]
    assert_allclose(batch.flight_time, [single.flight_time for single in singles], 1e-12)


any_shot = given(
    st.floats(1, 200),
    st.floats(-180, 180),
    st.floats(0.1, 100),
    st.sampled_from(list(BODIES.values())),
    st.tuples(st.floats(-20, 20), st.floats(-5, 5)),
)


@settings(max_examples=40)
@any_shot
def test_any_flight_matches_scipy(speed, angle, height, body, wind):
    assert_matches_scipy(speed, angle, height, body, Environment(wind=wind))


@any_shot
def test_a_lone_shot_equals_itself_in_a_batch(speed, angle, height, body, wind):
    air = Environment(wind=wind)
    lone, batch = launch(speed, angle, height, body, air), launch([speed, 30], angle, height, body, air)
    assert_allclose(summary(lone), np.array(summary(batch))[:, 0], rtol=1e-11, atol=1e-11)
    t = np.linspace(0, 0.99 * lone.flight_time, 9)
    assert_allclose(lone.state(t), np.array(batch.state(t[:, None]))[:, :, 0], rtol=1e-11, atol=1e-11)


@given(st.floats(0, 500), st.floats(-360, 360), st.floats(0, 1000), st.sampled_from(list(WORLDS.values())))
def test_a_vacuum_conserves_energy(speed, angle, height, world):
    flight = launch(speed, angle, height, environment=world)
    t = np.linspace(0, flight.flight_time, 9)
    energy = (flight.velocity(t) ** 2).sum(axis=-1) / 2 + world.gravity * flight.position(t)[:, 1]
    assert_allclose(energy, speed**2 / 2 + world.gravity * height, rtol=1e-9, atol=1e-12)


sizes = st.floats(0, 1e15) | st.floats(-15, 15).map(lambda power: 10**power)
positive = sizes.filter(lambda size: size >= 1e-15)


@pytest.mark.parametrize("shape", [(), (2,)], ids=["lone", "batch"])
@given(sizes, st.floats(-1e15, 1e15), sizes, positive, sizes, st.just(0) | positive, sizes, sizes)
def test_extreme_input_gives_finite_numbers_or_a_reason(
    shape, speed, angle, height, mass, diameter, g, air, wind
):
    try:
        flight = launch(
            np.full(shape, speed), angle, height, Body(mass, diameter, 1), Environment(g, air, (wind, 0))
        )
    except ValueError as error:
        assert "never lands" in str(error)
    else:
        assert np.isfinite([*summary(flight), *flight.position(flight.flight_time / 2).T]).all()
        assert np.all(flight.flight_time >= 0) and np.all(flight.max_height >= height)


@pytest.mark.parametrize("body", [None, BASEBALL, COFFEE_FILTER])
def test_a_batch_of_short_and_long_flights_equals_its_single_shots(body):
    speeds, angles = np.array([[0], [0.01], [30], [900]]), np.array([-10, 0.01, 45, 90, 150])
    batch = launch(speeds, angles, 1, body, EARTH)
    positions = batch.position(np.array([0.1, 2])[:, None, None])
    for i, j in np.ndindex(4, 5):
        single = launch(speeds[i, 0], angles[j], 1, body)
        assert_allclose(
            [batch.range[i, j], batch.flight_time[i, j]], [single.range, single.flight_time], 1e-12
        )
        assert_allclose(positions[:, i, j], single.position([0.1, 2]), 1e-12)
    assert launch([], 45, 0, body).position(1).shape == (0, 2)


def test_a_trajectory_does_not_follow_later_changes_to_its_input():
    height, x0 = np.ones(2), np.ones(2)
    flight = launch(10, 45, height, x0=x0)
    height += 5
    x0 += 5
    assert flight.position(0).tolist() == [[1, 1], [1, 1]]


def test_sines_of_degrees_are_exact_at_right_angles_and_good_to_rounding_elsewhere():
    start = launch(1, np.arange(-720, 720, 90), 1).velocity(0)
    assert start.tolist() == [[1, 0], [0, 1], [-1, 0], [0, -1]] * 4
    angles = np.r_[np.random.default_rng(0).uniform(-360, 360, 1000), 1e-200, 90 + 1e-12, 180 - 1e-12]
    assert_allclose(launch(1, angles, 1).velocity(0).T, [cosdg(angles), sindg(angles)], rtol=5e-16)
