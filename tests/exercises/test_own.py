"""A teacher's own exercises."""

import itertools
from types import SimpleNamespace

import numpy as np
import pytest
import sympy as sp

from physlab.exercises import Exercise, progress

g, h = sp.symbols("g h")
x = sp.symbols("x", real=True)


@pytest.mark.parametrize(
    ("made", "right", "wrong"),
    [
        ({"answer": 0}, 0.0, 0.001),
        ({"answer": 1e-12}, 1e-12, 2e-12),
        ({"answer": 3.7123, "tolerance": 0.05}, 3.6, 3.5),
        ({"answer": (3, -4.567)}, [3, -4.57], (-4.567, 3)),
        ({"answer": (250, 4.2), "tolerance": 0.02}, (252, 4.25), (250, 4.5)),
        ({"answer": (6e-16, 10)}, (0, 10), (0.1, 10)),
        ({"answer": (10 * np.cos(np.pi / 2), 10)}, (2e-15, 10), (1e-6, 10)),
        ({"answer": (0, 1e6)}, (1e6 * np.cos(np.pi / 2), 1e6), (0.01, 1e6)),
        ({"answer": (6.674e-11, 5.97e24)}, (6.674e-11, 5.97e24), (0, 5.97e24)),
        ({"answer": (6.674e-11, 6.371e6)}, (6.67e-11, 6.37e6), (0, 6.371e6)),
        ({"answer": (1000, 0.01), "tolerance": 0.02}, (1010, 0.0101), (1000, 0.02)),
        *(
            (
                {"answer": lambda a, k=k: (a * k, a), "cases": [1, 2.5]},
                lambda a, k=k: (a * k, a),
                lambda a, k=k: (a * k, 0),
            )
            for k in (1e7, 1e15, 1e30)
        ),
        (
            {"answer": lambda a: (np.cos(a), np.sin(a)), "cases": [np.pi / 2, np.pi, 1]},
            lambda a: (np.sin(np.pi / 2 - a), np.cos(np.pi / 2 - a)),
            lambda a: (np.cos(a) + 1e-6, np.sin(a)),
        ),
        ({"answer": 9.81, "tolerance": 0.001}, 9.815, 9.83),
        ({"answer": 9.81}, 9.815, 9.83),
        ({"answer": 9.81, "tolerance": 0}, np.float32(9.81), 9.8101),
        ({"answer": np.arange(6).reshape(3, 2)}, [[0, 1], [2, 3], [4, 5]], np.ones((3, 2))),
        (
            {"answer": lambda n: np.array(["up", "down"] * n), "cases": [1, 2]},
            lambda n: np.tile(["up", "down"], n),
            lambda n: np.array(["up", "up"] * n),
        ),
        (
            {"answer": lambda n: np.ones((3, n)), "cases": [2]},
            lambda n: [[1] * n] * 3,
            lambda n: np.ones((n, 3)),
        ),
        ({"answer": lambda n: np.ones(n), "cases": [200_000]}, lambda n: [1] * n, lambda n: np.ones(100_007)),
        (
            {"answer": lambda v: ([v, v], 0.1 * v, "hit"), "cases": [3]},
            lambda v: ((v, v), 0.3, "hit"),
            lambda v: ([v, v], 0.4, "hit"),
        ),
        ({"answer": sp.sqrt(2)}, 1.41, 1.42),
        ({"answer": sp.sqrt(2 * g * h)}, 1.4142 * sp.sqrt(g) * sp.sqrt(h), sp.sqrt(g * h)),
        ({"answer": abs(x)}, sp.sqrt(x**2), x),
        ({"answer": sp.Matrix([g, -h])}, (g, -h), (g, h)),
        ({"answer": g - h, "cases": [(3, 1), (5, 2)]}, abs(g - h), h - g),
        ({"answer": lambda v: v > 0, "cases": [-1, 0, 2]}, lambda v: not v <= 0, lambda v: v >= 0),
        (
            {"answer": lambda v: "up" if v else None, "cases": [(0,), (1,)]},
            lambda v: [None, "up"][v],
            lambda v: "up",
        ),
        ({"answer": sum, "cases": [([1, 2],), ([3],)]}, lambda xs: xs.pop() + sum(xs), max),
    ],
)
def test_each_kind_of_answer(made, right, wrong):
    exercise = Exercise("Mine", **made, mistakes={"The usual <slip>.": wrong}, why="Because.")
    for _ in range(2):
        assert exercise.check(right).passed and "The usual <slip>." in exercise.check(wrong).text
    assert exercise.check(...).text == "Exercise Mine: not tried yet."
    assert "no hints" in repr(exercise.hint()) and "Because." in repr(exercise.solution())


@pytest.mark.parametrize(
    "made",
    [
        lambda k: {"answer": k * g},
        lambda k: {"answer": lambda t: k * t, "cases": [1, 2]},
        lambda k: {"answer": 5, "tolerance": k / 100},
    ],
)
def test_an_exercise_that_is_made_again_keeps_its_verdict_if_it_asks_the_same(made):
    Exercise("Again", **made(2)).check(made(2)["answer"])
    for k, verdict in (2, "correct"), (2, "correct"), (3, "not tried"):
        Exercise("Again", **made(k))
        assert f"| Again | {verdict} |" in repr(progress())


def test_a_whole_number_of_any_type_is_asked_for_its_third_digit():
    exercise = Exercise("Mine", answer=14.02)
    assert all("three digits" in exercise.check(short).text for short in (14, np.int64(14)))
    assert exercise.check(14.0).passed and Exercise("Mine", answer=14.02, tolerance=0.02).check(14).passed


def test_a_solution_shows_each_part_and_a_hint_names_the_variable(monkeypatch):
    earth = Exercise("Earth", answer=(6.674e-11, 5.97e24), hints=["Look it up."])
    monkeypatch.setattr(
        "physlab.exercises.exercise.get_ipython", lambda: SimpleNamespace(user_ns={"earth": earth})
    )
    assert "answer = 6.674e-11, 5.97e+24" in repr(earth.solution())
    assert repr(earth.hint()).endswith("Run `earth.solution()`.")
    assert earth.check(...).text.endswith("run earth.hint() in a new cell.")


@pytest.mark.parametrize(
    ("made", "words"),
    [
        ({"name": ""}, "name"),
        ({"name": "a\nb"}, "name"),
        ({"answer": "9.81"}, "answer must be"),
        ({"answer": float("nan")}, "answer must be"),
        ({"answer": abs}, "cases must list"),
        ({"answer": abs, "cases": [(1, 2)]}, "cases must each"),
        ({"answer": abs, "cases": itertools.count()}, "at most"),
        ({"answer": lambda v: 1 / v, "cases": [0]}, "ZeroDivisionError"),
        ({"answer": abs, "cases": [1], "mistakes": {"no": 3}}, "mistakes must be functions"),
        ({"mistakes": {3: "no"}}, "mistakes must"),
        ({"mistakes": ["no"]}, "mistakes must"),
        ({"cases": [(1,)]}, "cases are for"),
        ({"tolerance": -1}, "tolerance"),
    ],
)
def test_a_faulty_exercise_names_its_fault(made, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Exercise(**{"name": "Mine", "answer": 1, **made}).check(abs)
