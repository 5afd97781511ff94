import math
import re

import nbformat
import numpy as np
import pytest
import sympy as sp

import physlab as p
from physlab.exercises import check, hint, solution
from physlab.exercises.course import EXERCISES
from physlab.kit.course import lessons

each_exercise = pytest.mark.parametrize(("number", "exercise"), EXERCISES.items(), ids=list(EXERCISES))


def run(code, exercise):
    names = {"math": math, "sp": sp}
    exec(code, names)
    return names[exercise.variable]


@each_exercise
def test_the_solution_as_shown_passes_and_the_blank_is_not_tried(number, exercise):
    (shown,) = re.findall(r"```python\n(.*)```", repr(solution(number)), re.S)
    assert check(number, run(shown, exercise)).passed
    blank = check(number, run(exercise.code(), exercise))
    assert blank.status == "not tried" and "not tried yet" in blank.text


@each_exercise
def test_each_usual_mistake_gets_its_own_message(number, exercise):
    for message, change in exercise.mistakes.items():
        feedback = check(number, exercise.build(change))
        assert not feedback.passed and message in feedback.text and "xpected" in feedback.text
    for awkward, message in exercise.special.items():
        right = exercise.build()
        assert (
            message in check(number, lambda *case, c=awkward, f=right: 1 / 0 if case == c else f(*case)).text
        )


@each_exercise
def test_hints_come_in_steps(number, exercise):
    assert exercise.hints[1] not in repr(hint(number)) and exercise.hints[1] in repr(hint(number, 2))


@pytest.mark.parametrize("lesson", lessons()[1:], ids=lambda path: path.stem)
def test_each_lesson_holds_its_exercises_as_their_source_has_them(lesson):
    cells = nbformat.read(lesson, 4).cells
    ours = {number: e for number, e in EXERCISES.items() if number.startswith(f"{int(lesson.name[:2])}.")}
    found = [
        (cells[i - 1], cell) for i, cell in enumerate(cells) if "exercise" in cell.metadata.get("tags", [])
    ]
    assert len(ours) >= 4
    for (number, exercise), (question, cell) in zip(ours.items(), found, strict=True):
        assert exercise.question in question.source and cell.source == exercise.cell(number)
        assert "not tried yet" in cell.outputs[0].data["text/plain"]


def world_bounce(u_a, u_b, m_a, m_b, e):
    world = p.World([(2, 0), (0, 0)], [(u_a, 0), (u_b, 0)], 1, [m_a, m_b], e)
    world.step(0.1)
    return world.velocities[:, 0]


def push_apart(dx, dy, r_a, r_b):
    contact = p.collide(p.Circle((dx, dy), r_a), p.Circle((0, 0), r_b))
    return contact.depth * contact.normal if contact else [0, 0]


def euler_drag(vx, vy, c, mass, dt, wind=0):
    air = p.Environment(0, 1, (wind, 0))
    return p.step_euler((0, 0), (vx, vy), dt, p.Body(mass, 1, 8 * c / math.pi), air)[1]


t, v_0, k, g, h, v, theta = sp.symbols("t v_0 k g h v theta", positive=True)
OTHER_ROUTES = {
    "1.1": round(math.hypot(*p.aim_octagon((0, 0), (1, 1), 10, k=0)), 1),
    "1.2": sp.acos(sp.Symbol("alpha") / sp.sqrt(sp.Symbol("alpha") ** 2 + sp.Symbol("beta") ** 2)),
    "1.4": lambda dx, dy, speed: p.aim_trig((0, 0), (dx, dy), speed),
    "2.1": p.collide(p.Circle((0, -3), 2), p.Circle((0, 0), 4)).degrees,
    "2.2": sp.solve((t - sp.Symbol("r_a") + sp.Symbol("r_b")) / 2 - t, t),
    "2.3": lambda ax, ay, bx, by: p.collide(p.Circle((ax, ay), 9), p.Circle((bx, by), 9)).radians,
    "2.4": push_apart,
    "3.1": world_bounce(0, 2, 3, 1, 0)[0],
    "3.3": world_bounce,
    "3.4": lambda x, y, r, v: (
        p.time_of_impact(p.Circle((0, 0), r), (v, 0), p.Circle((x, y), 0), (0, 0)) or math.inf
    ),
    "4.2": sp.Eq(t, sp.Matrix([v * sp.cos(theta), sp.sqrt(2 * g * h + (v * sp.sin(theta)) ** 2)]).norm()),
    "4.3": lambda speed, angle, t: p.launch(speed, angle).position(t),
    "4.4": lambda vy, h, g: p.launch(abs(vy), math.copysign(90, vy), h, None, p.Environment(g)).flight_time,
    "5.3": lambda vx, vy, k, wind: euler_drag(vx, vy, k, 1, 1, wind) - (vx, vy),
    "5.4": euler_drag,
    "6.2": sp.Integral(v_0 / (1 + k * v_0 * v), (v, 0, t)),
    "6.4": lambda speed, *table: np.interp(speed, table[:2], table[2:]),
    "7.3": lambda y1, y2, y3, dt: -2 * np.polyfit([0, dt, 2 * dt], [y1, y2, y3], 2)[0],
}


@pytest.mark.parametrize("number", OTHER_ROUTES)
def test_an_equivalent_answer_by_another_route_is_accepted(number):
    assert check(number, OTHER_ROUTES[number]).passed


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (
            "1.4",
            lambda x, y, s: (s * math.cos(math.atan2(y, x)), s * math.sin(math.atan2(y, x))),
            "zero vector",
        ),
        ("1.4", lambda x, y, s: np.array([x, y]) * s / np.hypot(x, y), "zero vector"),
        ("1.4", lambda x, y, s: (s * math.cos(math.atan2(x, y)), s * math.sin(math.atan2(x, y))), "atan2"),
        ("1.4", lambda x, y, s: None, "return missing"),
        ("1.4", lambda x: x, "It takes (dx, dy, speed)"),
        ("1.4", (8, 6), "function itself"),
        ("1.1", "14.1", "quotation marks"),
        ("1.1", math.nan, "got nan"),
        ("1.2", t, "but has t"),
    ],
)
def test_what_students_really_type(number, answer, words):
    feedback = check(number, answer)
    assert not feedback.passed and words in feedback.text


def test_feedback_draws_vectors_and_keeps_a_students_text_as_text():
    assert "<img alt=" in check("1.3", lambda angle, speed: (1, 2))._repr_html_()
    assert "<b>" not in check("1.3", lambda angle, speed: "<b>")._repr_html_()
    with pytest.raises(ValueError, match="number must be one of 1.1"):
        hint("9.9")
