"""Right working passes with constants of three digits or a rounded result, and wrong working still fails."""

import math

import numpy as np
import pytest
import sympy as sp
from hypothesis import example, given
from hypothesis import strategies as st

from physlab import aim_corrected
from physlab.exercises import Exercise, check
from physlab.exercises.course import EXERCISES, aiming, collisions, kinematics, own_collision
from tests.exercises.routes import A, C_d, alpha, beta, d, g, h, k, m, mu, rho, v

FUNCTIONS = [number for number, exercise in EXERCISES.items() if callable(exercise._marker.answer)]


def shoot(degree):
    return lambda angle, speed: (speed * math.cos(angle * degree), speed * math.sin(angle * degree))


def where(degree=math.pi / 180, half_g=4.905):
    return lambda speed, angle, t: np.subtract(shoot(degree)(angle, speed * t), (0, half_g * t**2))


def up_and_down(root):
    return lambda vy, height, g: vy / g + root * math.sqrt((height + vy**2 / (2 * g)) / g)


def rocket(gravity):
    return lambda t, thrust, burn_time: (0, thrust * (t < burn_time) - gravity)


def turned_back(pi):
    def normal_angle(ax, ay, bx, by):
        backwards = math.atan2(by - ay, bx - ax)
        return backwards - math.copysign(pi, backwards)

    return normal_angle


def aim_in_degrees(pi):
    return lambda x, y, speed: shoot(pi / 180)(math.degrees(math.atan2(y, x)), speed) if x or y else (0, 0)


def rounded(function, places):
    return lambda *inputs: np.round(function(*inputs), places)


@pytest.mark.parametrize(
    ("number", "with_constant", "near", "far"),
    [
        ("1.2", lambda pi: pi / 2 - sp.atan(alpha / beta), [3.14], [3, 3.1]),
        ("1.3", lambda pi: shoot(pi / 180), [3.14, 22 / 7], [3, 3.1, 3.2]),
        ("1.3", shoot, [0.0175, 1 / 57.3], [0.017, 1 / 57, 1 / 60]),
        ("1.3", lambda pi: rounded(shoot(pi / 180), 2), [3.14], [3.1]),
        ("1.4", aim_in_degrees, [3.14], [3, 3.1]),
        ("2.3", turned_back, [3.14], [3, 3.1]),
        ("4.2", lambda root: root * sp.sqrt(g * h + v**2 / 2), [1.41], [1.4, 1.42, 1.5]),
        ("4.3", lambda pi: where(pi / 180), [3.14, 0.0175 * 180], [3, 3.1]),
        ("4.3", lambda gravity: where(3.14 / 180, gravity / 2), [9.81], [9.8, 9.83, 10]),
        ("4.3", lambda gravity: rounded(where(half_g=gravity / 2), 1), [9.81], [9.8, 9.83]),
        ("4.4", up_and_down, [1.41], [1.4, 1.42, 1.5]),
        ("5.2", lambda root: root * sp.sqrt(m * g / (rho * C_d * A)), [1.41, 1 / 0.707], [1.4, 1.42, 1.5]),
        ("7.2", lambda factor: factor * m * k / (rho * d**2), [2.55, 8 / 3.14], [2.5, 2.56, 8 / 3]),
        ("8.4", rocket, [9.81], [9.8, 9.82, 10]),
        ("8.4", lambda gravity: rounded(rocket(gravity), 2), [9.81], [9.8, 9.82]),
        ("9.2", lambda quarter: quarter - sp.atan(1 / mu), [1.57], [1.5, 1.6]),
    ],
)
def test_a_constant_needs_three_digits(number, with_constant, near, far):
    for constant in near + far:
        feedback = check(number, with_constant(constant))
        assert feedback.passed == (constant in near), (constant, feedback)


@pytest.mark.parametrize("number", FUNCTIONS)
def test_a_rounded_result_passes_only_if_it_was_right(number):
    right = EXERCISES[number]._marker.answer
    assert (feedback := check(number, rounded(right, 2))).passed, feedback
    assert not check(number, rounded(lambda *inputs: np.multiply(1.01, right(*inputs)), 2))
    assert not check(number, lambda *inputs: np.multiply(1.005, right(*inputs)))


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        ("1.4", rounded(aiming.aim, 0), "rounded too far"),
        ("10.3", rounded(own_collision.restitution_from, 1), "rounded too far"),
        ("4.4", lambda *throw: math.floor(100 * kinematics.landing_time(*throw)) / 100, "With vy="),
        ("1.4", lambda dx, dy, speed: aim_corrected((0, 0), (dx, dy), speed), "With dx="),
        ("1.4", lambda x, y, speed: np.array([x, y]) * speed / (math.hypot(x, y) + 1e-4), "With dx="),
        ("1.3", lambda angle, speed: (0, 0) if speed < 0.02 else aiming.shoot(angle, speed), "got (0, 0)"),
        ("1.3", lambda angle, speed: shoot(3.14 / 180)(angle, speed)[::-1], "swapped"),
        (
            "2.4",
            rounded(lambda x, y, *radii: collisions.push_apart(x, y, *radii) if x or y else 1 / 0, 2),
            "zero vector",
        ),
        ("4.3", where(half_g=4.9), "not 9.8"),
        ("4.3", where(3.14 / 180, 4.9), "not 9.8"),
        ("8.4", rocket(9.8), "not 9.8"),
        ("8.4", lambda t, thrust, end: (0, thrust - 9.81 if t < end else -9.8), "got (0, -9.8)"),
    ],
)
def test_rounding_hides_no_mistake(number, answer, words):
    feedback = check(number, answer)
    assert not feedback.passed and words in feedback.text, feedback


@given(st.floats(1, 10))
@example(1.00499)
def test_any_factor_of_three_digits_passes_in_a_teachers_exercise(factor):
    exercise = Exercise("Mine", answer=lambda x: factor * x**2, cases=[0, 0.3, 1, -7, 250])
    assert exercise.check(lambda x: float(f"{factor:.3g}") * x**2)
    assert not exercise.check(lambda x: 1.007 * factor * x**2)


def period(swing):
    return 2 * math.pi * (1 + swing**2 / 16)


@pytest.mark.parametrize(
    ("made", "right", "wrong"),
    [
        ({"answer": sp.sqrt(2 * g * h)}, 1.41 * sp.sqrt(g * h), 1.4 * sp.sqrt(g * h)),
        ({"answer": sp.sin(sp.pi * v), "cases": [(0.5,), (1,), (2,)]}, sp.sin(3.14 * v), sp.sin(3.1 * v)),
        ({"answer": lambda x: x - math.pi, "cases": [0, 3.1, 3.2]}, lambda x: x - 3.14, lambda x: x - 3.1),
        (
            {"answer": lambda x: (x / 3, "hit"), "cases": [1, 10]},
            lambda x: (round(x / 3, 2), "hit"),
            lambda x: (round(x / 4, 2), "hit"),
        ),
        (
            {"answer": lambda shape, r: {"disc": math.pi}[shape] * r**2, "cases": [("disc", 2)]},
            lambda shape, r: 3.14 * r**2,
            lambda shape, r: 3.1 * r**2,
        ),
        # A count is exact, a jump earns no leeway, and a small part may not be rounded away.
        ({"answer": lambda n: 500 * n, "cases": [1, 2]}, lambda n: 500.0 * n, lambda n: 501 * n),
        (
            {"answer": lambda x: np.sign(x - 2.0), "cases": [1, 2, 3]},
            lambda x: (x > 2) - (x < 2),
            lambda x: x - 2 or 1,
        ),
        ({"answer": lambda x: float(x > 2), "cases": [1, 2.001]}, lambda x: x > 2, lambda x: x > 2.002),
        (
            {"answer": lambda x: (x / 900, 99 * x), "cases": [1, 2.5]},
            lambda x: (x / 900, 99 * x),
            lambda x: (0, 99 * x),
        ),
        # The point of these is a difference of 0.25%.
        ({"answer": period, "cases": [0.1, 0.2], "tolerance": 0.0005}, period, lambda _: 2 * math.pi),
        (
            {"answer": period, "cases": [0.1, 0.2], "mistakes": {"It swings widely.": lambda _: 2 * math.pi}},
            period,
            lambda _: 6.28,
        ),
    ],
)
def test_a_teachers_exercise_has_leeway_unless_it_is_about_a_small_difference(made, right, wrong):
    exercise = Exercise("Mine", **made)
    assert (feedback := exercise.check(right)).passed, feedback
    assert not exercise.check(wrong)
