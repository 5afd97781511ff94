"""The copies of the drag law that speed calls for, against the one that lesson 05 shows."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import BODIES, Environment, ProjectilePool, drag_factor, launch
from physlab.flight.bodies import acceleration, speed_kept
from physlab.rules import races

bodies = st.sampled_from(list(BODIES.values()))
pairs = st.tuples(st.floats(-40, 40), st.floats(-3, 3))
INSTANT = 1e-7


@given(bodies, st.floats(1, 60), st.floats(-180, 180), pairs)
def test_the_series(body, speed, angle, wind):
    air = Environment(wind=wind)
    before, after = launch(speed, angle, 50, body, air).velocity([0.1, 0.1 + INSTANT])
    assert_allclose((after - before) / INSTANT, acceleration(before, drag_factor(body), air), 1e-4, 1e-4)


@given(bodies, pairs, pairs)
def test_the_pools_step(body, velocity, wind):
    air = Environment(wind=wind)
    pool = ProjectilePool(1, body, air)
    handle = pool.fire((0, 50), velocity)
    pool.step(INSTANT)
    expected = acceleration(np.array(velocity), drag_factor(body), air)
    assert_allclose((pool.velocities(handle) - velocity) / INSTANT, expected, 1e-4, 1e-4)


@given(st.floats(0, 100), st.floats(0, 1))
def test_the_division(speed, k):
    slowing, _ = acceleration(np.array([speed, 0]), k, Environment())
    assert_allclose(speed * (speed_kept(speed, k, INSTANT) - 1) / INSTANT, slowing, 1e-4, 1e-4)


def test_the_object_that_lesson_06_times(monkeypatch):
    monkeypatch.setattr(races, "_DT", INSTANT)
    shot = races._Projectile()
    before = np.array([shot.vx, shot.vy])
    shot.step(0.01)
    assert_allclose(((shot.vx, shot.vy) - before) / INSTANT, acceleration(before, 0.01, Environment()), 1e-4)
