"""A lab of one's own, as docs/contributing.md shows it, and a view's controls as a program uses them."""

import ast
import math
import re
from pathlib import Path

import ipywidgets as w
import pytest

from physlab import widgets
from physlab.widgets import Button, Choice, Lab, Readout, Slider, View
from physlab.widgets.labs.throw import ThrowLab
from physlab.widgets.sharing.running import Game, view_of
from physlab.widgets.view.runner import Runner
from tests.widgets.requests import ask, controls_in, drag, shown

PAGE = (Path(__file__).resolve().parents[2] / "docs/contributing.md").read_text("utf-8")
EXAMPLE, ITS_TEST = re.findall(r"```python\n(.*?)```", PAGE, re.S)


def test_the_example_swings_is_dragged_and_hides():
    view = view_of(Game(EXAMPLE), "example")
    period = float(view.readouts["Period"].split()[0])
    assert period == pytest.approx(2 * math.pi * math.sqrt(2 / 40), abs=5e-4)
    assert "Period" not in shown(ask(view, "look")) and list(controls_in(ask(view, "look"))) == [
        "mass",
        "stiffness",
        "amplitude",
    ]
    view.step(10)
    start = view.runner.screen.handles["amplitude"][:2]
    drag(view, start, (10, start[1]))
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
        runner = Runner(ThrowLab(), world="Moon")
        runner.step(2000)
        runner.paint()
    finally:
        w.Widget.on_widget_constructed(None)
    assert runner.screen.readouts["x"] == f"{400 / 1.62:.3f} m" and not made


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


def test_a_link_takes_any_number_and_an_observer_hears_only_what_the_lab_takes():
    a, b, heard = widgets.ThrowLab(), widgets.ThrowLab(), []
    w.link((a.controls["speed"], "value"), (b.controls["speed"], "value"))
    a.controls["speed"].value = 100 / 3.6
    with pytest.raises(ValueError, match="Speed"):
        a.controls["speed"].value = math.nan
    assert b.lab.speed == 100 / 3.6 and a.readouts == b.readouts
    rate = widgets.StepperLab().controls["frame_rate"]
    rate.observe(lambda change: heard.append(change.new), "value")
    rate.value = 4.59
    assert heard == [5]


def a_lab(**attributes):
    def draw(self, screen):
        screen.readout("period", 2)
        screen.readout("Frequency", 0.5)
        screen.readout("Shows", screen.shows("Friction Coefficient"))

    mu = Slider("Friction coefficient", 0.3, 0, 1, 0.1)
    return type("Mine", (Lab,), {"draw": draw, "mu": mu} | attributes)()


@pytest.mark.parametrize("tells", ["period", ["PERIOD (s)"], ["Friction coefficient"]])
def test_tells_and_shows_take_any_spelling_that_hide_does(tells):
    lab = a_lab(readouts=[Readout("Period (s)"), Readout("frequency", tells=tells)])
    assert shown(ask(View(lab, hide=["Period (s)", "mu"]), "look")) == {"Frequency": "?", "Shows": "False"}


def test_a_menu_may_have_numbers_and_a_lab_that_does_not_tick_has_no_play():
    view = View(a_lab(g=Choice("Gravity", 9.81, [9.81, 1.62])))
    frame = ask(view, "look", sets=[("g", "1.62")])
    assert view.lab.g == view.controls["g"].value == 1.62 and controls_in(frame)["g"]["value"] == "1.62"
    assert [button["label"] for button in frame["layout"]["buttons"]] == ["Reset"]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: View(Lab), r"View\(MyLab\(\)\); got a class"),
        (lambda: View(Lab()).step(), "needs a method draw"),
        (lambda: Lab(mu=1), r"as in View\(Lab\(\), mu=1\)"),
        (lambda: View(a_lab(), mew=1), "no control 'mew'; it has mu"),
        (lambda: Slider("Size", 0, 2, 1, 0.1), r"\(label, value, low, high, step\)"),
        (lambda: Slider("Size", 70, 0, 60, 1), "value=70"),
        (lambda: Choice("Planet", ["Earth", "Mars"], "Earth"), r"\(label, value, options\)"),
        (lambda: View(a_lab(grab=lambda self, x, y: None)), "another name"),
        (lambda: View(a_lab(tick=lambda self: None)), r"tick\(self, screen\)"),
        (lambda: View(a_lab(hint=Slider("Hint", 0, 0, 1, 1))), "its own 'hint'"),
        (lambda: View(a_lab(readouts=["Time"])), "Readout"),
        (lambda: View(a_lab(readouts=[Readout("Force", tells=["frictoin"])])), "tells must list"),
        (lambda: View(a_lab(buttons=[Button("Push", "psh")])), "name of a method"),
        (lambda: View(a_lab(buttons=[Button("Push", print)])), "in quotes"),
        (lambda: View(a_lab(push=Button("Push", "draw"))), "goes in the list"),
        (lambda: View(a_lab(buttons=[*Lab.buttons, Button("Push", "reset", "r")])), "of its own"),
        (
            lambda: View(a_lab(draw=lambda _, screen: setattr(screen, "limits", (-5, 5, -4, 1)))).step(),
            "left, bottom",
        ),
    ],
)
def test_a_beginners_slip_is_named(slip, words):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=words):
        slip()
