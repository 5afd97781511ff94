import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar

from physlab import BODIES, EARTH, Body, Environment, best_angle, launch, launch_angles, lead_target
from tests.oracles import scipy_flight

BASEBALL = BODIES["baseball"]
FEATHERWEIGHT_DRAG = Body(1e9, 0.01, 0.1)  # takes the numerical route to the vacuum's answers


def closest_pass(flight, target):
    t = np.linspace(0, flight.flight_time, 4001)
    path = flight.position(t) - target
    pieces = np.diff(path, axis=0)
    along = np.clip(-(path[:-1] * pieces).sum(axis=1) / ((pieces**2).sum(axis=1) + 1e-300), 0, 1)
    return np.hypot(*(path[:-1] + along[:, None] * pieces).T).min()


@pytest.mark.parametrize("body", [None, FEATHERWEIGHT_DRAG])
@pytest.mark.parametrize(
    ("target", "height", "angles"),
    [
        ((11, 0), 0, []),
        ((10, 0), 0, [39.41, 50.59]),
        ((-10, 0), 0, [140.59, 129.41]),
        ((0, 4), 0, [90]),
        ((0, 6), 0, []),
        ((0, 100 / 19.62), 0, [90]),
        ((100 / 9.81, 0), 0, [45]),
        ((100 / 9.81 + 1e-3, 0), 0, []),
        ((0, 0), 5, [-90, 90]),
        ((0, 5), 5, [90]),
        ((0, 0), 0, [90]),
        ((0.01, 0), 0, [0.03, 89.97]),
        ((0.01, 4), 0, [89.895, 89.962]),
        ((-10, 0), 4.905, [180, 116.13]),
    ],
)
def test_known_targets_at_ten_metres_a_second(body, target, height, angles):
    found = launch_angles(10, target, height, body)
    assert len(found) == len(angles) and all(-180 < angle <= 180 for angle in found)
    assert [math.remainder(a - b, 360) for a, b in zip(found, angles, strict=True)] == pytest.approx(
        [0] * len(found), abs=0.006
    )


@settings(max_examples=30)
@given(
    st.floats(3, 150),
    st.floats(-179, 179),
    st.floats(0.5, 30),
    st.sampled_from([*BODIES.values(), Body(0.001, 0.12, 1.2)]),
    st.floats(-15, 15),
    st.floats(0.02, 1),
)
def test_a_point_on_scipys_path_gives_back_its_angle(speed, angle, height, body, wind, share):
    windy = Environment(wind=(wind, 0))
    truth = scipy_flight(speed, angle, height, body, windy, "LSODA", rtol=1e-11)
    x, y = truth.sol(share * truth.t[-1])[:2]
    target = (x + 7, max(y, 0))
    found = launch_angles(speed, target, height, body, windy, x0=7)
    assert min(abs(math.remainder(angle - other, 360)) for other in found) < 0.06
    assert all(closest_pass(launch(speed, a, height, body, windy, x0=7), target) < 1e-3 for a in found)


@pytest.mark.parametrize("angle", [89.7, 90.3, 93.25])
@pytest.mark.parametrize("share", [0.95, 1.04])
def test_both_hits_are_found_beside_a_steep_apex(angle, share):
    flight = launch(8, angle)
    target = flight.position(share * flight.flight_time / 2)
    assert_allclose(launch_angles(8, target, 0, FEATHERWEIGHT_DRAG), launch_angles(8, target), atol=1e-4)


@pytest.mark.parametrize("angle", [1e-4, 180 - 1e-4])
def test_a_shot_that_barely_leaves_the_ground_is_found(angle):
    target = (launch(150, angle, 0, BASEBALL).range, 0)
    assert launch_angles(150, target, 0, BASEBALL)[0] == pytest.approx(angle, abs=1e-7)


@given(st.floats(0.1, 100), st.floats(-300, 300), st.floats(0, 100), st.floats(0, 100))
def test_in_a_vacuum_everything_under_the_envelope_is_hit(speed, x, y, height):
    found = launch_angles(speed, (x, y), height)
    spare = height + speed**2 / 19.62 - 9.81 * x**2 / (2 * speed**2) - y
    assert bool(found) == (spare >= 0) or abs(spare) < 1e-9
    assert all(closest_pass(launch(speed, angle, height), (x, y)) < 1e-3 for angle in found)


@pytest.mark.parametrize(("height", "wind"), [(0, 0), (20, 0), (1, -12), (1, 12)])
def test_the_best_angle_matches_scipy_and_is_the_edge_of_reach(height, wind):
    air = height, BASEBALL, Environment(wind=(wind, 0))
    truth = minimize_scalar(lambda a: -scipy_flight(40, a, *air).y[0, -1], bounds=(5, 80), method="bounded")
    assert best_angle(40, *air) == pytest.approx(truth.x, abs=2e-3)
    counts = [len(launch_angles(40, (beyond - truth.fun, 0), *air)) for beyond in (-1e-3, 0, 1e-3)]
    assert counts == [2, 1, 0]


def test_the_best_angle_in_a_vacuum():
    assert [best_angle(20), best_angle(20, 20), best_angle(0)] == pytest.approx([45, 35.39, 45], abs=5e-3)


@pytest.mark.parametrize("body", [None, BASEBALL])
def test_a_drop_hits_only_what_is_below_it(body):
    assert [launch_angles(0, target, 5, body) for target in [(0, 1), (1, 1), (0, 6)]] == [(-90,), (), ()]


def test_no_gravity_and_targets_under_the_ground():
    assert launch_angles(1, (5, 5), environment=Environment(gravity=0)) == (45,)
    with pytest.raises(ValueError, match="target must be on or above"):
        launch_angles(10, (1, -1), 5, None, EARTH)


def test_a_target_as_fast_as_the_shot():
    assert_allclose(lead_target((0, 0), (10, 0), (-5, 0), 5), (5, 0))
    assert lead_target((0, 0), (10, 0), (0, 5), 5) is None
    assert lead_target((0, 0), (10, 0), (3, 4), 5) is None


@given(*[st.tuples(st.integers(-9, 9), st.integers(-9, 9))] * 2, st.integers(1, 9))
def test_a_led_shot_meets_its_target_at_the_first_root(target, velocity, speed):
    shot = lead_target((0, 0), target, velocity, speed)
    if target == (0, 0):
        assert shot.tolist() == [0, 0]
        return
    roots = np.roots(
        [np.dot(velocity, velocity) - speed**2, 2 * np.dot(target, velocity), np.dot(target, target)]
    )
    times = [root.real for root in roots if abs(root.imag) < 1e-6 and root.real > 0]
    if times:
        assert_allclose(shot, np.divide(target, min(times)) + velocity, atol=1e-5)
    else:
        assert shot is None
