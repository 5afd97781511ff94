"""A lab's link gives the lab as it was set."""

import base64
import json
import subprocess
import sys
import zlib

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from physlab import widgets
from physlab.widgets.lab_list import LISTED
from physlab.widgets.sharing.links import hideable, opened, pairs_of, readouts_if_other
from physlab.widgets.view.controls import Choice, Slider
from tests.widgets.requests import ask, shown


def unpacked(text):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(text + "==")))


def followed(make, pairs):
    """As link.js would pass it on."""
    secrets = dict(pairs).get("packed")
    return opened(make, [pair for pair in pairs if pair[0] != "packed"], unpacked(secrets) if secrets else {})


def values(view):
    return {
        name: control.value
        for name, control in view.lab.all_controls.items()
        if name not in view.lab.unlinked
    }


@pytest.mark.parametrize("name", LISTED)
@settings(max_examples=6, derandomize=True, deadline=None, phases=[Phase.generate])
@given(data=st.data())
def test_a_link_gives_the_lab_as_it_was_set(name, data):
    view = (make := getattr(widgets, name))()
    controls = view.lab.all_controls
    assert not controls.keys() & {"lab", "game", "code", "v", "ask", "hide", "packed"}
    for moved in data.draw(st.lists(st.sampled_from(list(values(view))), max_size=4)) if controls else ():
        control = controls[moved]
        if isinstance(control, Slider):
            value = control.low + data.draw(st.integers(0, 7)) / 7 * (control.high - control.low)
        else:
            value = data.draw(
                st.sampled_from(control.options if isinstance(control, Choice) else [True, False])
            )
        ask(view, "look", sets=[(moved, value)])
    again = followed(make, pairs_of(view, make, []))
    assert values(again) == values(view)
    assert view.lab.autoplay or again.readouts == view.readouts


@pytest.mark.parametrize("name", LISTED)
def test_all_that_is_offered_can_be_hidden(name):
    view = (make := getattr(widgets, name))()
    frame = ask(followed(make, pairs_of(view, make, hideable(view))), "look")
    assert (
        not (frame["readouts"] or frame["layout"]["controls"] or frame["tables"])
        and len(frame["panels"]) == 1
    )


def test_a_hidden_value_cannot_be_read_off_or_unhidden():
    view = widgets.ThrowLab(speed=17.5, gravity=3.25, time_percent=50)
    pairs = pairs_of(view, widgets.ThrowLab, ["gravity", "path"])
    assert "3.25" not in str(pairs) and ("speed", "17.5") in pairs and "time_percent" not in dict(pairs)
    again = followed(widgets.ThrowLab, [pair for pair in pairs if pair[0] != "hide"])
    assert values(again)["gravity"] == 3.25 and "gravity" in again.runner.screen.hidden
    assert "3.25" not in str(pairs_of(again, widgets.ThrowLab, []))


def test_what_would_give_a_hidden_thing_away_is_hidden_too():
    assert "Mars" not in str(pairs_of(widgets.ThrowLab(world="Mars"), widgets.ThrowLab, ["gravity"]))
    assert ("hide", "show_answers") in pairs_of(widgets.TargetLab(), widgets.TargetLab, ["Angles that hit"])


def test_a_teacher_is_told_when_the_link_opens_with_other_numbers():
    view = widgets.CollisionLab(first_velocity=2)
    assert readouts_if_other(view, widgets.CollisionLab) == ""
    view.world.velocities[0, 1] = 1
    ask(view, "look")
    assert "Kinetic energy" in readouts_if_other(view, widgets.CollisionLab)


def test_a_link_as_a_person_types_it():
    view = followed(
        widgets.ThrowLab, [("world", "moon"), ("slow_motion", "TRUE"), ("hide", "range,Flight time")]
    )
    assert values(view)["gravity"] == 1.62 and values(view)["slow_motion"] is True
    assert not {"Range", "Flight time"} & set(shown(ask(view, "look")))
    labels = shown(ask(followed(widgets.SpinLab, [("hide", "Range, no spin")]), "look"))
    assert "Range" in labels and "Range, no spin" not in labels


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        (("sped", "3"), "no control 'sped'; it has speed"),
        (("speed", "fast"), "speed must be a number"),
        (("speed", "nan"), "speed must be"),
        (("speed", "900"), "speed must be .* 900"),
        (("world", "Pluto"), "world must be one of"),
        (("slow_motion", "maybe"), "true or false"),
        (("hide", "Rnage"), "hide must list some of"),
    ],
)
def test_a_bad_link_says_what_is_wrong(pair, words):
    with pytest.raises(ValueError, match=words):
        followed(widgets.ThrowLab, [pair])


def test_a_page_imports_no_jupyter_and_no_other_lab():
    code = """import sys
from physlab.widgets.sharing.host import start
assert callable(start('{"lab": "ThrowLab", "pairs": [], "unpacked": {}}', print))
assert callable(start('{"code": "from physlab.widgets import play\\\\ndef g(s): yield\\\\nplay(g)"}', print))
print(*(name for name, module in sys.modules.items() if hasattr(module, "__file__")))"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "physlab.widgets.labs.throw" in loaded
    assert not {"IPython", "ipywidgets", "traitlets", "physlab.widgets.labs.drag", "physlab.tracks"} & set(
        loaded
    )


def test_the_spin_lab_without_scipy_says_what_is_missing():
    code = """import sys; sys.modules["scipy"] = None
from physlab.widgets import SpinLab
from tests.widgets.requests import ask
view = SpinLab()
actions = "look", "fire", "advance", "keep", "reset"
print(view._as_left().outputs(), *(ask(view, action)["message"] for action in actions), sep="|")"""
    _, *messages = subprocess.check_output([sys.executable, "-c", code], text=True).rsplit("|", 5)
    assert all("needs SciPy" in message for message in messages), messages
