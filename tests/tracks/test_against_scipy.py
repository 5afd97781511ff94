"""The fits' own integrator, search and Student's t, with SciPy as the oracle."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, optimize, stats

from physlab import BODIES, Body, Track, drag_factor, fit_flight, launch, simulated_track
from physlab.tracks import least_squares
from physlab.tracks.student import student_95
from tests.tracks.spinning import spinning_track

BALL, FILTER = BODIES["table-tennis ball"], Body(0.001, 0.12, 1.2)


def scipy_path(t, x0, y0, vx, vy, g, k):
    def rates(time, state):
        return *state[2:], *(-k * np.hypot(*state[2:]) * state[2:] - (0, g))

    return (
        integrate.solve_ivp(rates, (0, t[-1]), [x0, y0, vx, vy], "DOP853", t, rtol=1e-11, atol=1e-12).y[:2].T
    )


def test_students_t_is_scipys():
    freedoms = [*range(1, 200), 1000, 30_000, 200_000]
    assert_allclose([student_95(freedom) for freedom in freedoms], stats.t.ppf(0.975, freedoms), rtol=1e-8)


@settings(max_examples=25)
@given(st.just(0) | st.floats(-5, 5), st.floats(-5, 5), st.floats(-10, 10), st.floats(-0.05, 30))
def test_a_trial_flight_is_scipys(vx, vy, g, k):
    t, values = np.linspace(0, 1, 101), [0.1, 0.2, vx, vy, g, k]
    path = least_squares.paths(np.c_[np.pad(values, (0, 7))], t, mean_speed=1)[:, 0]
    assert_allclose(path, scipy_path(t, *values), atol=1e-6)


def test_a_trial_flight_that_blows_up_is_far_from_every_track():
    thrust = np.pad([0.0, 0, 1, 0, 0, -2], (0, 7))  # its speed is 1 / (1 - 2t)
    assert least_squares.paths(np.c_[thrust], np.linspace(0, 1, 5), mean_speed=1).min() > 1e15


def marked(seed, body=BALL, speed=8, angle_deg=50, count=30, noise=0.004, uneven=0, stray=0, is_drop=False):
    """A track, and the (x0, y0, vx, vy, g, k) that made it."""
    chance, flight = np.random.default_rng(seed), launch(speed, angle_deg, 2, body)
    steps = np.cumsum([0, *chance.uniform(1 - uneven, 1 + uneven, count - 1)])
    t = steps / steps[-1] * flight.flight_time
    x, y = chance.normal(flight.position(t), noise).T
    y[chance.integers(count)] += stray
    return Track(t, None if is_drop else x, y), np.array([0, 2, *flight.velocity(0), 9.81, drag_factor(body)])


AWKWARD = {
    "usual": {},
    "four points": {"count": 4},
    "a short drop": {"count": 5, "speed": 0, "is_drop": True},
    "hardly any drag": {"body": BODIES["cannonball"]},
    "huge drag": {"body": FILTER, "count": 60},
    "a coffee filter": {"body": FILTER, "speed": 0, "count": 60, "noise": 0.002, "is_drop": True},
    "straight up": {"angle_deg": 90},
    "uneven times": {"uneven": 0.99},
    "fine marks": {"noise": 0.00005, "count": 240},
    "a stray": {"stray": 1},
}


@pytest.mark.parametrize(("seed", "gravity"), [(0, None), (1, 9.81)])
@pytest.mark.parametrize("kind", AWKWARD)
def test_values_errors_and_intervals_are_scipys(kind, seed, gravity):
    track, values = marked(seed, **AWKWARD[kind])
    is_throw = track.x is not None
    free = np.array([is_throw, True, is_throw, True, gravity is None, True])

    def model(t, *trial):
        values[free] = trial
        return scipy_path(track.t, *values)[:, free[:2]].ravel()

    seen = np.column_stack([track.x, track.y]).ravel() if is_throw else track.y
    search = {"method": "trf", "jac": "3-point", "ftol": 1e-10, "gtol": None}
    values[free], covariance = optimize.curve_fit(model, seen, seen, values[free], **search)
    errors = np.sqrt(covariance.diagonal())
    reach = stats.t.ppf(0.975, seen.size - free.sum()) * errors[-1]

    fit = fit_flight(track, gravity)
    names = "launch_position", "launch_velocity", "gravity", "drag_factor"
    ours, our_errors = (np.hstack([getattr(fit, name + end) for name in names]) for end in ("", "_error"))
    assert_allclose((ours - values)[free] / errors, 0, atol=0.01)
    assert_allclose(our_errors[free], errors, rtol=0.002)
    assert_allclose(fit.drag_factor_interval, values[-1] + np.array([-reach, reach]), atol=0.01 * reach)
    assert not any("settle" in warning for warning in fit.warnings)


def scipy_search(trial, values):
    best = optimize.least_squares(lambda at: trial(at)[0], values, lambda at: trial(at)[1], method="lm")
    return best.x, best.fun, best.jac, best.success


@pytest.mark.parametrize("seed", range(3))
def test_with_lift_the_search_ends_where_scipys_does(seed, monkeypatch):
    track = spinning_track(seed, "physlab", noise=0.001, decay=0.05)
    ours = fit_flight(track, lift=True)
    monkeypatch.setattr(least_squares, "least_squares", scipy_search)
    theirs = fit_flight(track, lift=True)
    for name in "gravity", "drag_factor", "lift_factor":
        near = 0.01 * getattr(theirs, f"{name}_error")
        assert_allclose(getattr(ours, f"{name}_interval"), getattr(theirs, f"{name}_interval"), atol=near)


def test_a_track_with_no_best_flight_says_that_it_did_not_settle():
    t = np.arange(30) / 30  # the more drag, the better a level glide fits under gravity
    assert "did not settle" in fit_flight(Track(t, t, 0 * t), 9.81).warnings[-1]


def test_a_held_gravity_that_no_trial_can_fly_is_refused():
    track = simulated_track()
    with pytest.raises(ValueError, match="check its units"):
        fit_flight(Track(track.t * 1e6, track.x, track.y), 9.81)
