"""The video lab, through the messages that a browser would send."""

import functools
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from physlab import read_track, read_video, simulated_track, simulated_video
from physlab.widgets import TrackLab, VideoLab
from tests.tracks.video.clips import Studio, throw
from tests.widgets.requests import ask, download, drag, drawn, texts, upload

COINS = {"measure": "a collision", "rule_length": 0.2, "mass_a": 0.007, "mass_b": 0.005}


def click(lab, column, row):
    place = column + 0.5, lab.video.size[1] - row - 0.5
    return ask(lab, "look", pointers=[[*place, True], [*place, False]])


def send(lab, content, size=None):
    return upload(lab, "mine.mp4", content, size)


def mark_the_throw(lab):
    for pixel in (320, 150), (320, 330), (54, 231):
        click(lab, *pixel)


@pytest.fixture
def lab():
    lab = VideoLab()
    assert lab.fit is lab.track is None and "one end of the rule" in ask(lab, "look")["aside"]
    mark_the_throw(lab)
    assert "simulated" in lab.source and lab.fit.gravity == pytest.approx(9.81, abs=0.02)
    return lab


@pytest.mark.parametrize(
    "too_soon", [[(54, 231), (320, 150)], [(320, 150), (56, 229)], [(54, 231), (55, 231), (320, 330)]]
)
def test_a_click_on_the_ball_does_not_stay_an_end_of_the_rule(too_soon):
    lab = VideoLab()
    assert "one end of the rule" in texts(lab)[0]
    click(lab, *too_soon[0])
    assert "other end" in texts(lab)[0] and "Undo" in texts(lab)[1]
    for pixel in too_soon[1:]:
        click(lab, *pixel)
    assert "the rule is taken off" in click(lab, 54, 231)["aside"] and lab.fit is None
    for pixel in (320, 150), (320, 330):
        click(lab, *pixel)
    assert lab.fit.gravity == pytest.approx(9.81, abs=0.02) and "end" not in " ".join(texts(lab))


def test_two_coins_that_are_clicked_first_do_not_stay_the_rule():
    lab = VideoLab(simulated_video("coins"), **COINS)
    for pixel in [(60, 162), (300, 148)] * 2:
        click(lab, *pixel)
    assert lab.fit is None and "other end" in texts(lab)[0]


@pytest.mark.parametrize(("measure", "scene"), [("a collision", "coins"), ("a bounce", "bounce")])
def test_with_no_clip_it_opens_on_an_example_of_what_it_measures(measure, scene):
    lab = VideoLab(measure=measure, rule_length=0.3, frame=5)
    assert lab.video.origin == scene and lab.controls["frame"].value == 5
    send(lab, filmed_throw())
    assert lab.controls["rule_length"].value == 0.3
    ask(lab, "start_afresh")
    assert lab.video.origin == scene and VideoLab(simulated_video(), measure=measure).video.origin == "throw"


def test_a_mass_that_looks_like_grams_is_asked_about():
    for make, name in (
        (functools.partial(VideoLab, **COINS), "mass_b"),
        (VideoLab, "mass"),
        (TrackLab, "mass"),
    ):
        assert "For 7.1 grams, type 0.0071." in ask(make(**{name: 7.1}), "look")["aside"]
        for quiet in make(**{name: 1.5}), make(**{name: 7.1}, hide=[name]):
            assert "grams" not in ask(quiet, "look")["aside"]


def test_each_lab_points_the_others_file_to_it():
    table = simulated_track().to_csv().encode()
    for size in None, 10**8:
        assert "Give it to VideoLab" in upload(TrackLab(), "IMG_1.MOV", filmed_throw(), size)["aside"]
    assert "Give it to TrackLab" in upload(VideoLab(), "throw.csv", table)["aside"]
    assert "misnamed.mp4: fitting" in upload(TrackLab(), "misnamed.mp4", table)["aside"]


def test_the_rule_and_the_rate_scale_the_result(lab):
    g = lab.fit.gravity
    drag(lab, (320.5, 209.5), (320.5, 119.5))
    lab.controls["rule_length"].value, lab.controls["frame_rate"].value = 0.25, 60
    assert lab.fit.gravity == pytest.approx(2 * g) and read_track(lab.fit.to_csv()).y == pytest.approx(
        lab.track.y
    )
    lab.controls["rule_length"].value = 0
    assert lab.fit is None and list(lab.readouts) == ["Time", "Marks"] and not download(lab)


def test_marks_are_moved_deleted_added_and_followed_again(lab):
    marks = dict(lab.lab.clip.marking.things[0].marks)
    drag(lab, (54.5, 128.5), (60.5, 120.5))
    assert 180 * lab.track.x[0] == pytest.approx(60)
    for action in "go_on", "delete_mark", "go_on", "delete_later_marks":
        ask(lab, action)
    assert (30 * lab.track.t).round().tolist() == [0, 2] and lab.fit is None
    lab.controls["click"].value, lab.controls["frame"].value = "marks this frame", 3
    click(lab, 100, 100)
    lab.controls["click"].value = "follows the ball"
    assert "nothing can be made out" in click(lab, 500, 250)["aside"]
    click(lab, *marks[4])
    lab.controls["end_percent"].value = 100
    assert len(lab.track) == 30 and 180 * lab.track.x[2] == pytest.approx(100) and lab.fit.warnings


@functools.cache
def filmed_throw():
    return Studio().clip()


def load_and_mark(lab):
    send(lab, filmed_throw())
    for pixel in *Studio().rule, Studio().truth([0])[0]:
        click(lab, *pixel)


def test_a_refused_file_changes_nothing_and_a_good_one_opens(lab):
    before = lab.fit, lab.video, lab._as_left().readouts
    for bad, size, cause in (
        (b"\xff\xd8 a photo", None, "a photo"),
        (b"", 2 * 10**9, "1 GB"),
    ):
        send(lab, bad, size=size)
        assert (lab.fit, lab.video, lab._as_left().readouts) == before and cause in ask(lab, "look")["aside"]
    assert send(lab, b"part", size=99)["wantsMore"] and lab.fit is before[0]
    load_and_mark(lab)
    assert lab.fit.gravity == pytest.approx(9.81, rel=0.01) and len(lab.fit.track) < len(lab.track)
    assert float(lab.readouts["Restitution"].split()[0]) == pytest.approx(0.7, abs=0.01)
    copy = lab.video.origin
    ask(lab, "start_afresh")
    assert copy.closed


def test_undo_takes_back_each_change_of_the_marks(lab):
    results = [lab.readouts]
    for change in (
        lambda: ask(
            lab, "look", pointers=[[54.5, 128.5, True], [58, 125, True], [60, 120, True], [60, 120, False]]
        ),
        lambda: ask(lab, "delete_mark"),
        lambda: ask(lab, "delete_later_marks"),
    ):
        change()
        results.append(lab.readouts)
    assert results[0] != results[1] != results[2] != results[3] and lab.fit is None
    for earlier in results[2::-1]:
        ask(lab, "undo")
        assert lab.readouts == earlier


def test_deleting_later_marks_keeps_the_windows_frames():
    load_and_mark(lab := VideoLab())
    fitted = len(lab.fit.track)
    lab.controls["frame"].value = fitted + 2
    ask(lab, "delete_later_marks")
    assert len(lab.fit.track) == fitted


@pytest.mark.parametrize("frames", [[0], [0, 17], [17, 8], [13]])
def test_the_hold_is_left_out_wherever_the_ball_is_clicked(frames):
    studio, lab = Studio(path=lambda t: throw(max(t - 0.5, 0))), VideoLab()
    send(lab, studio.clip(1.3))
    for pixel in studio.rule:
        click(lab, *pixel)
    for frame in frames:
        lab.controls["frame"].value = frame
        click(lab, *studio.truth([frame / 30])[0])
    assert 15 <= round(30 * lab.fit.track.t[0]) <= 18 and lab.fit.gravity == pytest.approx(9.81, rel=0.01)
    assert round(30 * lab.track.t[0]) == min(frames) and not lab.fit.warnings[1:]


def test_a_failed_click_is_forgotten_at_the_next_thing_done(lab):
    for act in lambda: ask(lab, "go_on"), lambda: lab.controls["strobe"].set_trait("value", True):
        assert "Nothing was marked" in click(lab, 500, 250)["aside"]
        act()
        assert "Nothing was marked" not in ask(lab, "look")["aside"]


def test_advice_names_the_labs_controls_and_turning_keeps_the_marks(lab):
    g = lab.fit.gravity
    for name, value, words in (
        ("rule_length", 100, "typed in metres"),
        ("turn_deg", 90, "“Turn (°)” set to 0"),
        ("turn_deg", 180, "“Turn (°)” set to 0"),
    ):
        old, lab.controls[name].value = lab.controls[name].value, value
        assert words in (said := ask(lab, "look")["aside"]) and "=" not in said
        lab.controls[name].value = old
        assert lab.fit.gravity == pytest.approx(g)


def test_two_coins_give_momentum_and_energy():
    lab = VideoLab(simulated_video("coins"), measure="a collision", rule_length=0.2, mass_a=0.007)
    for pixel in (200, 330), (440, 330), (60, 162):
        said = click(lab, *pixel)["aside"]
    assert "the other, B" in said and "both masses" in click(lab, 300, 148)["aside"]
    lab.controls["mass_b"].value = 0.005
    assert lab.fit.momentum_after == pytest.approx([0.007 * 0.386, 0], abs=2e-5) and lab.fit.warnings == ()
    assert lab.fit.energy_after / lab.fit.energy_before == pytest.approx(8 / 9, abs=0.02)
    arrows = np.vstack(drawn(lab, "arrow", panel=2))
    assert arrows[:, 2:].sum(axis=0) == pytest.approx(lab.fit.momentum_after, abs=1e-8)
    assert download(lab)[1].startswith("t (s),x A (m),y A (m),x B (m)")
    lab.controls["graph"].value = "energy"
    assert drawn(lab, "line", panel=1)[-1][-5:, 1].mean() == pytest.approx(lab.fit.energy_after, rel=0.15)


def test_a_bouncing_track_shows_its_graphs_and_each_restitution():
    lab = TrackLab(simulated_video("bounce").follow(0, (54, 42), 1 / 180), graph="velocity")
    assert [float(part.split()[0]) for part in lab.readouts["Restitution"].split(", ")] == pytest.approx(
        [0.8] * 3, abs=0.01
    )
    t, vy = drawn(lab, "line", panel=2)[0][:15].T
    assert vy == pytest.approx(-9.81 * t, abs=0.25) and lab.fit.gravity == pytest.approx(9.81, rel=0.01)
    lab.controls["graph"].value = "energy"
    assert drawn(lab, "line", panel=1)[2][:15, 1] == pytest.approx(9.81 * 1.56, rel=0.05)


@pytest.mark.parametrize("av", [None, SimpleNamespace(__version__="12.3.0")], ids=["missing", "old"])
def test_trouble_with_pyav_costs_only_video_files(av, monkeypatch, request):
    monkeypatch.setitem(sys.modules, "av", av)
    lab = request.getfixturevalue("lab")
    assert lab._as_left().readouts and simulated_video().strobe().shape == (360, 640, 3)
    with pytest.raises(ImportError, match="pip install"):
        read_video(b"a clip")
    send(lab, b"a clip")
    assert "need PyAV 18" in ask(lab, "look")["aside"]
