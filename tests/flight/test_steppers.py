import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from physlab import BODIES, Body, Environment, step_article_faulty, step_euler, step_rk4, step_semi_implicit
from tests.oracles import scipy_flight

BASEBALL = BODIES["baseball"]


@pytest.mark.parametrize(("step", "order"), [(step_euler, 1), (step_semi_implicit, 1), (step_rk4, 4)])
def test_order_of_convergence(step, order):
    windy = Environment(wind=(-5, 1))
    truth = scipy_flight(50, math.degrees(math.atan2(4, 3)), 0, BASEBALL, windy).sol(2)[:2]

    def error(rate):
        state = (0, 0), (30, 40)
        for _ in range(2 * rate):
            state = step(*state, 1 / rate, BASEBALL, windy)
        return math.dist(state[0], truth)

    assert math.log2(error(16) / error(32)) == pytest.approx(order, abs=0.1)


@pytest.mark.parametrize(("step", "fallen"), [(step_euler, 0), (step_semi_implicit, 9.81), (step_rk4, 4.905)])
def test_one_second_in_a_vacuum_for_a_batch(step, fallen):
    position, velocity = step([(0, 0), (1, 0)], (2, 0), 1)
    assert_allclose([position, velocity], [[(2, -fallen), (3, -fallen)], [(2, -9.81)] * 2])


def test_euler_lets_drag_reverse_the_motion():
    half_per_metre = Body(math.pi / 4, 1, 1), Environment(gravity=0, air_density=1)
    assert_allclose(step_euler((0, 0), (10, 0), 0.5, *half_per_metre)[1], (-15, 0))


def test_the_articles_baseball_flies_backwards_after_one_frame_whatever_its_mass():
    _, velocity = step_article_faulty((0, 0), (40, 0), 1 / 60, BASEBALL)
    assert velocity[0] == pytest.approx(-19.0, abs=0.05)
    assert np.array_equal(velocity, step_article_faulty((0, 0), (40, 0), 1 / 60, Body(99, 0.074, 0.35))[1])


def test_a_step_that_overflows_blames_dt():
    with pytest.raises(ValueError, match="dt"):
        step_rk4((0, 0), (1e15, 0), 1e15, BASEBALL)
