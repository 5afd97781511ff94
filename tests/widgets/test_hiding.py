"""`hide`: what it names is nowhere on the page, in a download or in the saved notebook."""

import json
import re

import numpy as np
import pytest

import physlab as p
from physlab import widgets
from tests.widgets.requests import ask, controls_in, download, run, shown, texts
from tests.widgets.test_labs import VIEWS

# Nothing round, so that no two numbers agree by chance.
FLIGHTS = [
    (widgets.ThrowLab, {"speed": 21.37, "angle_deg": 38.3, "height": 3.17}),
    (widgets.DragLab, {"speed": 21.37, "angle_deg": 38.3, "wind": 1.3}),
    (widgets.SpinLab, {"speed": 21.37, "angle_deg": 38.3}),
    (widgets.SpinLab, {"speed": 21.37, "angle_deg": 38.3, "spin_rpm": 0}),
    (widgets.TargetLab, {"speed": 21.37, "angle_deg": 68.3}),
]


def all_that_is_told(view):
    """The numbers in its frame, its tables and its saved caption."""
    frame = ask(view, "look")
    words = [frame["readouts"], frame["tables"], frame["aside"], frame["message"], texts(view)]
    words += [ask(view, "csv", table=table["name"])["download"][1] for table in frame["tables"]]
    words += view._as_left().outputs()[1].values()
    return [float(number) for number in re.findall(r"\d+\.\d+", json.dumps(words))]


def is_among(text, numbers):
    """To as many digits as either is shown with, or at least two decimals."""
    value = abs(float(text.split()[0]))
    return any(
        abs(number - value) <= (0.0051 if number == round(number, 2) else 1e-4 * value) for number in numbers
    )


@pytest.fixture(autouse=True)
def with_no_pictures(monkeypatch):
    monkeypatch.setattr(widgets.view.saved, "png_of", lambda *_: b"")


@pytest.mark.parametrize(("make", "settings"), FLIGHTS)
def test_no_flight_lab_prints_a_hidden_result(make, settings):
    plain = make(**settings)
    shot = plain.lab.playback.shot
    results = [name for name in plain.readouts if re.match("Range|High|Height|Flight|Time in|Nearest", name)]
    assert results
    for name in results:
        for hide, leaks in ([], True), ([name], False):
            view, numbers = make(**settings, hide=hide), []
            ask(view, "keep")
            for time in shot.flight.apex_time, shot.duration:
                view.controls["time_percent"].value = 100 * time / shot.duration
                ask(view, "look", pointers=[[*shot.flight.position(time), False]])
                numbers += all_that_is_told(view)
            numbers += map(float, download(view)[1].split()[-1].split(","))
            assert is_among(plain.readouts[name], numbers) == leaks, name


@pytest.mark.parametrize(
    ("make", "settings", "name", "number"),
    [
        (widgets.ThrowLab, {"height": 13.7, "angle_deg": 0}, "height", 13.7),
        (widgets.ThrowLab, {"height": 13.7, "angle_deg": 30}, "height", 13.7),
        (widgets.ThrowLab, {"speed": 17.3, "height": 20, "angle_deg": 0}, "speed", 17.3),
        (widgets.ThrowLab, {"speed": 17.3, "angle_deg": 90}, "speed", 17.3),
        (widgets.DragLab, {"speed": 17.3}, "speed", 17.3),
        (widgets.DragLab, {"scene": "straight drop", "height": 321.5}, "height", 321.5),
        (widgets.DragLab, {"scene": "straight drop", "body": "table-tennis ball"}, "terminal speed", 8.5568),
    ],
)
def test_no_flight_lab_prints_a_hidden_setting(make, settings, name, number):
    for hide, leaks in ([], True), ([name], False):
        view, numbers = make(**settings, hide=hide), []
        ask(view, "keep")
        for view.controls["time_percent"].value in 0, 100:
            numbers += all_that_is_told(view)
        _, first, *_, last = download(view)[1].splitlines()
        numbers += [abs(float(text)) for text in f"{first},{last}".split(",")]
        assert is_among(f"{number}", numbers) == leaks


@pytest.mark.parametrize("name", ["first_mass", "other_mass", "first_velocity"])
def test_the_collision_lab_prints_no_hidden_setting(name):
    for hide, leaks in ([], True), ([name], False):
        view = widgets.CollisionLab(**{name: 2.35}, restitution=0, pause_at_hit=True, hide=hide)
        numbers = all_that_is_told(view)
        view.step(99)
        assert is_among("2.35", numbers + all_that_is_told(view)) == leaks
        assert leaks or name not in view.runner.screen.handles
    assert shown(ask(widgets.CollisionLab(hide=[name]), "look"))["Momentum x, y (kg·m/s)"] == "1.000, 0.000"


def test_a_hidden_range_leaves_x_a_question():
    frame = ask(widgets.ThrowLab(hide=["range"], time_percent=100), "look")
    assert shown(frame)["x"] == "?" and shown(frame)["y"] == "0.000 m" and "Range" not in shown(frame)


@pytest.mark.parametrize("name", ["g (m/s²)", "g", "G"])
def test_no_warning_and_no_other_fit_gives_a_hidden_g(name):
    t = np.linspace(0, 2, 30)
    track = p.Track(t, 3 * t, 4 * t - 3.71 * t**2 / 2 + np.random.default_rng(0).normal(0, 1e-3, 30))
    assert "g comes out as 3.71" in ask(widgets.TrackLab(track), "look")["aside"]
    view = widgets.TrackLab(track, hide=[name])
    assert "g comes out as ? m/s²" in ask(view, "look")["aside"]
    assert not [number for number in all_that_is_told(view) if abs(number - 3.71) < 0.05]


def test_a_hidden_mass_is_on_no_disc_and_in_no_table():
    view = widgets.CollisionLab(first_mass=2.7, hide=["first_mass"])
    frame = run(view, 90)
    key = frame["panels"][0]["key"]
    assert key[0][0] == "● ball 1: ? kg"
    assert "2.7" not in json.dumps([key, texts(view), frame["tables"], frame["layout"]])
    assert frame["tables"][0]["rows"][0] == ["", "vx (m/s)", "vy (m/s)"]


def test_a_hidden_setting_has_no_knob_column_scenery_or_part_in_a_files_name():
    view = widgets.ThrowLab(world="Moon", speed=17, hide=["Speed (m/s)", "WORLD", "gravity"])
    frame = ask(view, "keep")
    table = ask(view, "csv", table="simulated-shots.csv")["download"][1]
    assert not re.search(r"Moon|1\.62|\b17\b", json.dumps([frame["tables"], table, download(view)[0]]))
    assert list(view.runner.screen.handles) == ["height"]
    assert (
        frame["panels"][0]["background"]
        == ask(widgets.ThrowLab(hide="world"), "look")["panels"][0]["background"]
    )


@pytest.mark.parametrize("make", VIEWS, ids=lambda make: make.__name__)
def test_every_view_hides_a_readout_and_a_control_in_any_case_and_keeps_them(make):
    plain = make()
    readout, controls = list(plain.readouts)[:1], list(plain.controls)[:1]
    view = make(hide=[name.swapcase() for name in [*readout, *controls, "graphs", "table"]])
    frame = ask(view, "look")
    assert view.readouts == plain.readouts and list(view.controls) == list(plain.controls)
    assert not set(readout) & {*shown(frame), *view._as_left().readouts}
    assert not set(controls) & controls_in(frame).keys() and len(frame["panels"]) == 1 and not frame["tables"]
    assert set(plain.readouts) <= {readout.name for readout in plain.lab.readouts}
    with pytest.raises(ValueError, match="hide must list .* got 'rnage'"):
        make(hide=["rnage"])


def test_in_a_game_an_exact_name_wins_and_a_later_readout_is_hidden_too():
    def game(screen, speed=3):
        screen.readout("Speed", speed)
        yield
        screen.readout("Score (points)", 1)
        yield

    for hide, readouts, controls in (
        (["Speed", "score"], [], ["speed"]),
        (["speed"], ["Speed", "Score (points)"], []),
        (["SPEED"], ["Score (points)"], []),
    ):
        frame = run(widgets.play(game, speed=(1, 9), hide=hide), 1)
        assert (list(shown(frame)), list(controls_in(frame))) == (readouts, controls)


def test_a_hidden_path_has_no_table_or_trail_until_it_is_fired():
    view = widgets.ThrowLab(hide=["path"])
    for action in "download", "keep":
        frame = ask(view, action)
        assert "Fire first" in frame["message"] and "download" not in frame and not frame["tables"]
    ask(view, "fire")
    view.step(10)
    assert not ask(view, "keep")["tables"] and "40.775" in json.dumps(run(view, 600)["tables"])
    assert len(download(widgets.ThrowLab())[1].splitlines()) == 102
