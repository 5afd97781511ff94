"""A lab of one's own, as docs/contributing.md shows it, and a view's controls as a program uses them."""

import ast
import math
import re
from pathlib import Path

import ipywidgets as w
import pytest

from physlab import widgets
from physlab.widgets import Lab, Slider, View
from physlab.widgets.labs.throw import ThrowLab
from physlab.widgets.sharing.running import last_view
from physlab.widgets.view.screen import Screen
from tests.widgets.requests import ask, controls_in, drag, shown

PAGE = (Path(__file__).resolve().parents[2] / "docs/contributing.md").read_text("utf-8")
EXAMPLE, ITS_TEST = re.findall(r"```python\n(.*?)```", PAGE, re.S)


def test_the_example_swings_is_dragged_and_hides():
    view = last_view(EXAMPLE, "example")
    period = float(view.readouts["Period"].split()[0])
    assert period == pytest.approx(2 * math.pi * math.sqrt(2 / 40), abs=5e-4)
    assert "Period" not in shown(ask(view, "look")) and list(controls_in(ask(view, "look"))) == [
        "mass",
        "stiffness",
        "amplitude",
    ]
    start = view.runner.screen.handles["amplitude"][:2]
    drag(view, start, (start[0] - 1, start[1]))
    assert view.controls["amplitude"].value == 2
    view.step(round(30 * period))
    assert float(view.readouts["x"].split()[0]) == pytest.approx(-2, abs=0.01)


def test_the_examples_test_passes():
    exec(EXAMPLE + ITS_TEST, {})


def test_no_lab_imports_a_widget():
    for path in Path(widgets.__file__).with_name("labs").rglob("*.py"):
        imports = [
            node
            for node in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        assert not re.search(
            r"widget|traitlets|view\.(view|models|saved)", "\n".join(map(ast.unparse, imports))
        ), path


def test_a_lab_of_the_course_runs_with_no_widget():
    made = []
    w.Widget.on_widget_constructed(made.append)
    try:
        lab, screen = ThrowLab(), Screen()
        lab.start(screen)
        lab.set("world", "Moon")
        lab.advance(screen, 2000)
        lab.paint(screen)
    finally:
        w.Widget.on_widget_constructed(None)
    assert screen.readouts["x"] == f"{400 / 1.62:.3f} m" and not made


def test_two_labs_share_no_values():
    first, second = widgets.ThrowLab(speed=10, height=3), widgets.ThrowLab()
    first.controls["angle_deg"].value = 30
    assert [second.controls[name].value for name in ("speed", "angle_deg")] == [20, 45]
    assert controls_in(ask(second, "look"))["height"]["more"]


def test_controls_can_be_observed_linked_and_reshaped():
    air, vacuum, heard = widgets.DragLab(), widgets.ThrowLab(), []
    w.link((vacuum.controls["speed"], "value"), (air.controls["speed"], "value"))
    air.controls["mass"].observe(lambda change: heard.append((change.new, air.readouts["Weight"])), "value")
    ask(air, "look", sets=[("speed", 33), ("body", "pumpkin")])
    assert heard == [(5, "49.050 N")] and vacuum.readouts["Range"] == f"{33**2 / 9.81:.3f} m"
    speed = vacuum.controls["speed"]
    speed.max, speed.description, speed.value = 80, "Pace", 999
    assert air.controls["speed"].value == 80 and controls_in(ask(vacuum, "look"))["speed"]["label"] == "Pace"
    assert w.HBox([air, vacuum]).children == (air, vacuum)


def test_an_observer_may_correct_the_value_that_it_hears():
    view = widgets.ThrowLab()
    speed = view.controls["speed"]
    speed.observe(lambda change: speed.set_trait("value", round(change.new, -1)), "value")
    view.tell = lambda *_: None
    view.answer(
        {"id": "x", "action": "look", "pixels": None, "deliberate": True, "sets": [("speed", 28)]}
        | dict.fromkeys(["pointers", "keys", "tapped"], ())
    )
    assert speed.value == view.lab.speed == 30


def test_a_beginners_slips_are_named():
    class Blank(Lab):
        size = Slider("Size", 1, 0, 2, 0.1)

    assert "Blank needs a method draw" in ask(View(Blank()), "look")["message"]
    for slip, words in (
        (lambda: View(Blank), r"View\(MyLab\(\)\)"),
        (lambda: View(Blank(), sise=1), "no control 'sise'; it has size"),
        (lambda: Slider("Size", 0, 2, 1, 0.1), r"\(label, value, low, high, step\)"),
    ):
        with pytest.raises((TypeError, ValueError), match=words):
            slip()
