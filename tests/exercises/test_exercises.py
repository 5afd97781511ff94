"""The course's exercises give true verdicts."""

import math
import re
import runpy
import time
from pathlib import Path

import nbformat
import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from physlab.exercises import check, hint, outcomes, solution
from physlab.exercises.course import EXERCISES, aiming, bounces, collisions, drag, kinematics
from physlab.exercises.course.cases import Spread
from physlab.kit.course import lessons
from tests.exercises.mutants import mutants
from tests.exercises.routes import ROUTES, d, r_a, r_b, t

each_number = pytest.mark.parametrize("number", EXERCISES)
GUESSES = [number for number in EXERCISES if not EXERCISES[number]._marker.cases]


def shown_code(number):
    return re.search(r"```python\n(.*)\n```", repr(solution(number)), re.S)[1]


def run(code):
    exec(code, names := {"math": math, "sp": sp})
    return names[re.match(r"def (\w+)", code)[1] if code.startswith("def") else "answer"]


@each_number
def test_the_solution_as_shown_passes_and_so_does_another_route(number):
    for answer in run(shown_code(number)), ROUTES[number]():
        assert (feedback := check(number, answer)).passed, feedback


@each_number
def test_each_usual_mistake_gets_its_own_message(number):
    for message, mistake in EXERCISES[number]._marker.mistakes.items():
        feedback = check(number, mistake)
        assert not feedback.passed and message in feedback.text


@each_number
def test_hints_come_in_steps(number):
    assert "Hint 2" not in repr(hint(number)) and f'hint("{number}", 2)' in repr(hint(number))
    assert "Hint 2" in repr(hint(number, 2)) and f'solution("{number}")' in repr(hint(number, 2))


def values(answer, cases):
    if not callable(answer):
        answer = sp.lambdify(
            list(map(sp.Symbol, cases[0])), sp.sympify(str(answer), {n: sp.Symbol(n) for n in cases[0]})
        )
    return np.array([answer(*case.values()) for case in cases], dtype=float).reshape(len(cases), -1)


@pytest.fixture(scope="module")
def unseen_cases():
    """From each exercise's own ranges, with another seed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Spread, "__iter__", lambda spread: spread.draw(1, 10 * spread.count))
        patch.setattr("physlab.exercises.exercise.MADE", {})
        files = [path for path in Path(aiming.__file__).parent.glob("[a-z]*.py") if path.stem != "cases"]
        made = [
            e
            for path in files
            for e in runpy.run_path(path, run_name="physlab.exercises.course.copy")["EXERCISES"]
        ]
        cases = {exercise.name: exercise._marker.cases for exercise in made}
    for number in cases.keys() - GUESSES:
        if cases[number] == EXERCISES[number]._marker.cases:  # a formula, for any positive values
            cases[number] = list(Spread(**dict.fromkeys(cases[number][0], (0.001, 1000))).draw(1, 800))
    return cases


@pytest.mark.slow
@pytest.mark.parametrize("number", sorted(EXERCISES.keys() - GUESSES))
def test_no_wrong_mutant_passes(number, monkeypatch, unseen_cases):
    """A mutant that passes must match the solution on ten times as many inputs, which the check never saw."""
    monkeypatch.setattr(EXERCISES[number]._marker, "mistakes", {})  # naming one takes every case
    code, unseen = shown_code(number), unseen_cases[number]
    right, caught = values(run(code), unseen), 0
    for mutant in set(mutants(code)):
        try:
            answer = run(mutant)
        except (ArithmeticError, NameError, TypeError):
            continue
        if not check(number, answer).passed:
            caught += 1
            continue
        size = np.nan_to_num(abs(right), posinf=0).max(axis=1, keepdims=True)
        assert np.isclose(values(answer, unseen), right, 0, 1e-3 * size + 1e-9).all(), mutant
    assert caught >= 3


def with_quadrants(ax, ay, bx, by, overhead=False):
    dx, dy = ax - bx, ay - by
    if overhead and dx == 0:
        return math.copysign(math.pi / 2, dy)
    return math.atan(dy / dx) + (0 if dx > 0 else math.pi if dy > 0 else -math.pi)


def first_time(p, q, reach, v):
    return (p - math.sqrt(reach**2 - q**2)) / v


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (
            "1.4",
            lambda x, y, s: (0, 0) if y == 0 else aiming.aim(x, y, s),
            "With dx=1, dy=0, speed=1: expected (1, 0)",
        ),
        ("2.3", with_quadrants, "Straight above"),
        (
            "2.4",
            lambda x, y, a, b: (max(a + b - abs(y), 0), 0) if x == 0 else collisions.push_apart(x, y, a, b),
            "dx=0",
        ),
        ("2.4", lambda x, y, a, b: collisions.push_apart(x, y, a, b if x or y else a), "zero vector"),
        (
            "3.3",
            lambda a, b, m, n, e: (a, b) if a > 0 > b else bounces.bounce(a, b, m, n, e) if a < b else (b, a),
            "parting",
        ),
        ("3.4", lambda p, q, r, v: math.inf if p < r or abs(q) > r else first_time(p, q, r, v), "got inf"),
        ("3.4", lambda p, q, r, v: math.inf if p < 0 or q < -r else first_time(p, q, r, v), "either side"),
        ("5.3", lambda x, y, k, wind: drag.drag(x, y, k, 0), "wind is missing"),
        ("5.4", lambda x, *rest: drag.drag_step(x, *rest) if x else (0, 0), "vx=0"),
        ("4.4", lambda vy, h, g: kinematics.landing_time(abs(vy), h, g), "vy=-"),
        ("6.4", lambda s, low, high, near, far: near + (far - near) * s / high, "With speed="),
        ("10.2", 1 - sp.Symbol("T_2") / sp.Symbol("T_1"), "With T_1="),
        ("10.3", lambda u_a, u_b, v_a, v_b: abs(v_b + v_a) / abs(u_a + u_b), "With u_a="),
        ("10.3", lambda u_a, u_b, v_a, v_b: (abs(v_b) - abs(v_a)) / (u_a - u_b), "With u_a="),
        ("10.3", lambda u_a, u_b, v_a, v_b: abs(u_a - u_b) / abs(v_a - v_b), "With u_a="),
        ("10.4", lambda mass, dx, dy, dt: mass * ((dx ^ 2) + (dy ^ 2)) / dt / dt / 2, "power with **"),
        ("2.2", r_a ^ r_b, "power with **"),
        ("1.1", 10 / 0.71, "not 14.085, but that is close. Keep more digits"),
        ("1.1", 10 / 0.7, "close. Keep more digits"),
        ("8.1", 3.1 * 0.04 * 50 / 25, "close. Keep more digits"),
        ("1.1", 15, "not 15."),
        ("6.1", 1490, "not 1490."),
        ("4.1", 89.1, "not 89.1"),
        ("1.1", 14, "three digits"),
        ("1.1", 14.09, "not 14.09"),
        ("7.1", (2, 45), "use a point and not a comma, as in 2.45"),
        ("1.1", (10, 10), "Give one number"),
        ("1.1", 14.2, "not 14.2"),
        ("3.1", (0.5, 1.5), "one number"),
        ("1.1", "14.1", "quotation marks"),
        ("1.1", math.nan, "got nan"),
        ("1.1", t, "one number"),
        ("1.2", t, "but has t"),
        ("2.2", (r_a + 9) ** (r_a + 9) ** (r_a + 9) ** (r_a + 9), "too large to work out"),
        ("2.2", sp.exp(sp.exp(sp.exp(sp.exp(9 * r_a)))), "too large to work out"),
        ("2.2", sp.Eq(-d, r_b - r_a), "sign is wrong"),
        ("2.2", sp.Eq(2 * d, r_b - r_a), "expected"),
        ("1.2", math.atan, "Give a formula"),
        ("2.2", sp.solve((d - r_b) ** 2 - r_a**2, d), "Pick the one"),
        (
            "1.4",
            lambda x, y, s: (s * math.cos(math.atan2(y, x)), s * math.sin(math.atan2(y, x))),
            "zero vector",
        ),
        ("1.4", lambda x, y, s: np.array([x, y]) * s / np.hypot(x, y), "zero vector"),
        ("1.4", lambda x, y, s: (s * math.cos(math.atan2(x, y)), s * math.sin(math.atan2(x, y))), "atan2"),
        ("1.4", lambda x, y, s: print("here", s), "return missing?)\nIt printed:\nhere 0"),
        ("1.4", lambda x, y, s: exit(), "SystemExit"),
        ("1.4", lambda x: x, "It takes (dx, dy, speed)"),
        ("1.4", (8, 6), "function itself"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_reason(number, answer, words, capsys):
    feedback = check(number, answer)
    assert not feedback.passed and words in feedback.text and capsys.readouterr().out == ""


def step_along_the_heading(vx, vy, c, mass, dt):
    speed = math.hypot(vx, vy)
    return [v - c * speed**2 / mass * dt * v / speed for v in (vx, vy)]


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        *(("1.1", typed) for typed in (14.1, 14.14, 14.142, 14.15, 10 / 0.7071, 10 * 1.414, 10 * sp.sqrt(2))),
        *(("7.1", typed) for typed in (2.45, 2.452, 2.453, 2.4525, 9.8 / 4)),
        ("8.1", 3.14 * 0.04 * 50 / 25),
        ("3.1", (0.5, 0.5)),
        ("4.1", 90),
        ("2.2", sp.Eq(r_b - r_a, d)),
        ("2.2", sp.Eq(d + r_a, r_b)),
        ("2.2", sp.solve((d - r_a + r_b) / 2 - d, d, dict=True)),
        ("2.3", lambda *centres: with_quadrants(*centres, overhead=True)),
        ("1.3", lambda a, s: (s * math.cos(a * 3.1416 / 180), s * math.sin(a * 3.1416 / 180))),
        ("5.4", step_along_the_heading),
        ("4.4", lambda vy, h, g: next(t for t in np.roots([-g / 2, vy, h]) if t > 0)),
        ("4.4", lambda vy, h, g: kinematics.landing_time(vy, h, g) if h else 2 * vy / g),
        ("6.4", lambda s, low, high, near, far: near + abs(near - far) * (s - low) / (high - low)),
        ("6.4", lambda s, low, high, *ranges: np.average(ranges, weights=[1 / (s - low), 1 / (high - s)])),
        ("10.2", sp.Min(1, sp.Symbol("T_2") / sp.Symbol("T_1"))),
        ("10.3", lambda u_a, u_b, v_a, v_b: abs(v_a - v_b) / abs(u_a - u_b)),
        ("10.3", lambda u_a, u_b, v_a, v_b: min(abs((v_a - v_b) / (u_a - u_b)), 1)),
        ("7.3", lambda y1, y2, y3, dt: abs((y3 - y2) / dt - (y2 - y1) / dt) / dt),
    ],
)
def test_a_right_answer_passes_in_any_form(number, answer):
    assert (feedback := check(number, answer)).passed, feedback


@pytest.mark.parametrize("number", GUESSES)
def test_a_wrong_guess_is_not_told_the_answer(number):
    marker = EXERCISES[number]._marker
    for guess in -77, 1.004 * marker.answer[0], *marker.mistakes.values(), (11, 12):
        told = re.findall(
            r"\d+\.?\d*",
            check(number, guess).text.partition("\n")[2].replace(f"{np.ravel(guess)[0]:.5g}", ""),
        )
        assert not any(check(number, float(text)).passed for text in told)


def test_a_pool_with_one_slot_too_few_is_wrong():
    assert check("6.1", 1500).passed and not check("6.1", 1499).passed


@pytest.mark.parametrize("number", sorted(set(GUESSES) - {"6.1"}))  # a count of slots, which must be exact
@given(st.floats(-0.01, 0.01), st.integers(1, 6), st.floats(-0.999, 0.999))
def test_whatever_is_nearer_than_an_accepted_answer_is_accepted(number, slip, digits, share):
    true = float(ROUTES[number]())
    for typed in float(f"{true * (1 + slip):.{digits}g}"), float(f"{true:.3g}"):
        reach = max(abs(float(f"{true:.3g}") - true), 1e-3 * abs(true))
        if check(number, typed).passed:
            assert check(number, true + share * (typed - true)).passed and abs(typed - true) < 1.001 * reach
        else:
            assert abs(typed - true) > 0.999 * reach


def by_heading(vx, vy, size, turn):
    heading = math.atan(vy / vx) + turn
    return size * (vx**2 + vy**2) * np.array([math.cos(heading), math.sin(heading)])


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("6.4", lambda speed, low_speed, high_speed, low_range, high_range: low_range * speed / low_speed),
        ("5.3", lambda vx, vy, k, wind: by_heading(vx - wind, vy, -k, 0)),
        ("8.3", lambda vx, vy, factor: by_heading(vx, vy, factor, math.pi / 2)),
        ("9.4", lambda x, y, dx, dy: (0, 0) if x == y == 0 else 1 / 0),
        ("1.4", lambda dx, dy, speed: (-speed * dx, 0) if abs(dx) == 1 and dy == 0 else 1 / 0),
    ],
)
def test_no_mistake_is_named_that_was_not_made(number, answer):
    feedback = check(number, answer)
    assert not feedback.passed and feedback.text.splitlines()[1].startswith("With ")


def test_the_example_shows_the_mistake_that_is_named():
    def bare(x, y, dx, dy):
        share = (x * dx + y * dy) / (dx**2 + dy**2)
        return share * dx, share * dy

    _, advice, example = check("9.4", bare).text.splitlines()
    inputs = {name: float(value) for name, value in re.findall(r"(\w+)=(-?[\d.]+)", example)}
    share = (inputs["x"] * inputs["dx"] + inputs["y"] * inputs["dy"]) / (
        inputs["dx"] ** 2 + inputs["dy"] ** 2
    )
    assert "between 0 and 1" in advice and not 0 <= share <= 1


def test_an_endless_loop_is_stopped_once(monkeypatch):
    monkeypatch.setattr(outcomes, "PATIENCE", 0.3)
    calls = []

    def endless(*_):
        calls.append(1)
        while True:
            time.sleep(0.01)

    assert "loop that never ends" in check("1.4", endless).text and len(calls) == 1


def test_a_function_that_solves_afresh_for_each_input_is_told_to_solve_once(monkeypatch):
    def landing_time(vy, height, g):
        t = sp.symbols("t")
        return max(sp.solve(height + vy * t - g * t**2 / 2, t))

    monkeypatch.setattr("physlab.exercises.marking._LONGEST_CHECK", 0)
    monkeypatch.setattr(outcomes, "PATIENCE", 600)
    text = check("4.4", landing_time).text
    assert "right so far" in text and "Solve once, outside the function" in text


@pytest.mark.parametrize("lesson", lessons()[1:-1], ids=lambda path: path.stem)
def test_each_lesson_holds_its_exercises_blank_and_ends_with_progress(lesson):
    cells = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    ours = [number for number in EXERCISES if number.startswith(f"{int(lesson.name[:2])}.")]
    found = [cell for cell in cells if "exercise" in cell.metadata.get("tags", [])]
    for number, cell in zip(ours, found, strict=True):
        assert cell.outputs[0].data["text/plain"].startswith(f"Exercise {number}: not tried yet")
        assert not shown_code(number).startswith("def") or cell.source.startswith(
            shown_code(number).split("\n")[0]
        )
    assert (
        cells[-1].source == "progress()"
        and f"0 of {len(ours)} done" in cells[-1].outputs[0].data["text/plain"]
    )


@pytest.mark.parametrize("lesson", lessons()[1:-1], ids=lambda path: path.stem)
def test_each_exercise_needs_nothing_from_its_lesson_but_the_set_up(lesson):
    def tagged(tag):
        return [cell.source for cell in cells if tag in cell.metadata.get("tags", [])]

    cells = nbformat.read(lesson, 4).cells
    (set_up,) = tagged("exercise-setup")
    for source in tagged("exercise"):
        *blank, checking = source.splitlines()
        code = shown_code(re.search(r'"(.+)"', checking)[1])
        typed = code if code.startswith("def") else code.splitlines()[-1]  # the cell makes the symbols
        exec("\n".join([set_up, *blank, typed]), names := {})
        assert eval(checking, names).passed


def test_feedback_draws_vectors_and_keeps_a_students_text_as_text():
    assert "<img alt=" in check("1.3", lambda angle, speed: (1, 2))._repr_html_()
    assert "<b>" not in check("1.3", lambda angle, speed: "<b>")._repr_html_()
    with pytest.raises(ValueError, match="number must be one of 1.1"):
        hint("9.9")
