import math

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import brentq

from physlab import BODIES, WORLDS, Body, Environment, Track, best_angle, fit_flight, launch, launch_angles
from physlab.kit.course import find_lesson

GOLF, BASEBALL, TABLE_TENNIS = (BODIES[name] for name in ("golf ball", "baseball", "table-tennis ball"))


@pytest.mark.parametrize(
    ("shot", "spin", "reach", "time"),
    [
        ((74.7, 10.9, 0, GOLF), 2686, 234.66886, 7.080506),
        ((49, 35, 1, BASEBALL), 2000, 135.96862, 6.478642),
        ((15, 5, 0.3, TABLE_TENNIS), -6000, 2.499316, 0.2004233),
    ],
)
def test_the_reference_flights(shot, spin, reach, time):
    flight = launch(*shot, spin_rpm=spin)
    assert_allclose([flight.range, flight.flight_time], [reach, time], 1e-7)


def test_one_law_meets_the_radar_for_every_club():
    (cell,) = (cell for cell in nbformat.read(find_lesson("spin"), 4).cells if "radar = {" in cell.source)
    exec(cell.source, names := {})
    mph, angle, spin, carry, height, _ = np.transpose(list(names["radar"].values()))
    flights = launch(0.44704 * mph, angle, body=GOLF, spin_rpm=spin)
    assert len(carry) == 12 and abs(flights.range / 0.9144 / carry - 1).max() < 0.07
    assert abs(flights.max_height / 0.9144 - height).max() < 6


@settings(max_examples=20)
@given(st.floats(0, 80), st.floats(-180, 180), st.floats(-9000, 9000), st.sampled_from([GOLF, TABLE_TENNIS]))
def test_a_mirror_a_steady_wind_and_lift_alone_change_what_they_should(speed, angle, spin, ball):
    flight = launch(speed, angle, 3, ball, spin_rpm=spin)
    assert launch(speed, 180 - angle, 3, ball, spin_rpm=-spin).range == pytest.approx(
        -flight.range, 1e-7, 1e-7
    )
    vx, vy = flight.velocity(0)
    carried = launch(
        math.hypot(vx + 6, vy),
        math.degrees(math.atan2(vy, vx + 6)),
        3,
        ball,
        Environment(wind=(6, 0)),
        spin_rpm=spin,
    )
    assert carried.range == pytest.approx(flight.range + 6 * flight.flight_time, 1e-7, 1e-6)
    no_drag = launch(speed, angle, 3, Body(1, 0.1, 0), spin_rpm=spin)
    assert math.hypot(*no_drag.impact_velocity) ** 2 == pytest.approx(speed**2 + 2 * 9.81 * 3)


def test_spin_broadcasts_and_needs_a_ball_in_air():
    assert_allclose(
        launch(40, [[20], [30]], 0, GOLF, spin_rpm=[0, 3000]).range[:, 0],
        launch(40, [20, 30], 0, GOLF).range,
        1e-8,
    )
    for air in (None,), (BODIES["arrow"],), (BODIES["piano"],), (GOLF, WORLDS["Moon"]):
        assert launch(40, 30, 0, *air, spin_rpm=3000).range == launch(40, 30, 0, *air).range
    assert (
        launch(75, 0, 0, GOLF, spin_rpm=5000).range > 100 and launch(9, 0, 0, GOLF, spin_rpm=5000).range == 0
    )


@pytest.mark.parametrize(
    ("speed", "target", "height", "ball", "spin"),
    [(74.7, 200, 0, GOLF, 2686), (15, 2.5, 0.3, TABLE_TENNIS, -6000), (40, -1, 1, TABLE_TENNIS, 9000)],
)
def test_aiming_finds_every_landing_that_a_fine_scan_does(speed, target, height, ball, spin):
    def miss(angle):
        return launch(speed, angle, height, ball, spin_rpm=spin).range - target

    angles = np.arange(-179.5, 180)
    roots = [brentq(miss, angles[i], angles[i + 1]) for i in np.flatnonzero(np.diff(miss(angles) > 0))]
    found = launch_angles(speed, (target, 0), height, ball, spin_rpm=spin)
    assert len(found) >= 2
    assert_allclose(sorted(found), [root for root in roots if abs(miss(root)) < 1e-6], atol=1e-4)
    assert miss(best_angle(speed, height, ball, spin_rpm=spin)) >= miss(angles[90:270]).max()


def marked(flight, seed):
    t = np.arange(0, flight.flight_time, 1 / 30)
    return Track(t, *(flight.position(t) + np.random.default_rng(seed).normal(0, 0.005, (t.size, 2))).T)


def test_lift_is_measured_with_an_honest_error():
    def law(t, position, v):
        return (0, -9.81) + math.hypot(*v) * (-0.13 * v + 0.08 * np.array([-v[1], v[0]]))

    flight = launch(7, 55, 1, acceleration=law)
    lifts, errors = np.transpose(
        [
            (fit.lift_factor, fit.lift_factor_error)
            for fit in (fit_flight(marked(flight, seed), lift=True) for seed in range(40))
        ]
    )
    assert abs(lifts.mean() - 0.08) < errors.mean() / 2 and lifts.std() == pytest.approx(
        errors.mean(), rel=0.25
    )


def test_backspin_is_suspected_and_then_allowed_for():
    lob, drive = (marked(launch(*shot, 1, TABLE_TENNIS, spin_rpm=900), 0) for shot in [(7, 55), (9, 15)])
    assert "spin, which the fit allows for with lift=True" in " ".join(fit_flight(lob).warnings)
    with_lift = fit_flight(lob, lift=True)
    assert with_lift.warnings == () and with_lift.gravity == pytest.approx(9.81, rel=0.012)
    assert (
        "hold g" in fit_flight(drive, lift=True).warnings[0]
        and fit_flight(drive, 9.81, lift=True).warnings == ()
    )
    with pytest.raises(ValueError, match="no x"):
        fit_flight(Track(lob.t, None, lob.y), lift=True)
