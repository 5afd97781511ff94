"""The video lab, through the messages that a browser would send."""

import sys
from types import SimpleNamespace

import pytest

from physlab import read_track, read_video, simulated_video
from physlab.widgets import VideoLab
from tests.tracks.video.clips import Studio
from tests.widgets.requests import ask, download, drag


def click(lab, column, row):
    place = column + 0.5, lab.video.size[1] - row - 0.5
    return ask(lab, "look", pointers=[[*place, True], [*place, False]])


def send(lab, content, start=0, size=None):
    piece = {"id": 1, "name": "mine.mp4", "size": size or len(content), "start": start, "unreadable": False}
    lab.children[0]._take(piece, [memoryview(content)])


@pytest.fixture
def lab():
    lab = VideoLab()
    assert lab.fit is lab.track is None and "one end of the rule" in ask(lab, "look")["aside"]
    for pixel in (320, 150), (320, 330), (54, 231):
        frame = click(lab, *pixel)
    assert "simulated" in frame["aside"] and lab.fit.gravity == pytest.approx(9.81, abs=0.02)
    return lab


def test_the_rule_and_the_rate_scale_the_result(lab):
    g = lab.fit.gravity
    drag(lab, (320.5, 209.5), (320.5, 119.5))
    lab.controls["rule_length"].value, lab.controls["frame_rate"].value = 0.25, 60
    assert lab.fit.gravity == pytest.approx(2 * g) and read_track(lab.fit.to_csv()).y == pytest.approx(
        lab.track.y
    )
    lab.controls["rule_length"].value = 0
    assert lab.fit is None and lab.readouts == {} and not download(lab)


def test_marks_are_moved_deleted_added_and_followed_again(lab):
    marks = dict(lab._marking.marks)
    drag(lab, (54.5, 128.5), (60.5, 120.5))
    assert 180 * lab.track.x[0] == pytest.approx(60)
    for action in "on", "delete", "on", "cut":
        ask(lab, action)
    assert (30 * lab.track.t).round().tolist() == [0, 2] and lab.fit is None
    lab.controls["click"].value, lab.controls["frame"].value = "marks this frame", 3
    click(lab, 100, 100)
    lab.controls["click"].value = "follows the ball"
    assert "no ball can be made out" in click(lab, 500, 250)["aside"]
    click(lab, *marks[4])
    lab.controls["end_percent"].value = 100
    assert len(lab.track) == 30 and 180 * lab.track.x[2] == pytest.approx(100) and lab.fit.warnings


def test_a_new_file_or_a_failed_one_leaves_no_old_result(lab):
    studio = Studio()
    content = studio.clip()
    send(lab, content[:999], size=len(content))
    assert lab.fit is lab.track is lab.video is None and "loading" in lab._as_left().note
    send(lab, content[999:], 999, len(content))
    for pixel in *studio.rule, studio.truth([0])[0]:
        click(lab, *pixel)
    assert lab.fit.gravity == pytest.approx(9.81, rel=0.01) and len(lab.fit.track) < len(
        lab.track
    )  # it bounces
    copy = lab.video._frames._close_file.peek()[1].__self__
    for bad, size, cause in (content[:999], None, "cut off"), (b"", 2 * 10**9, "1 GB"):
        send(lab, bad, size=size)
        assert lab.fit is None and cause in ask(lab, "look")["aside"] and not lab._as_left().readouts
    assert copy.closed


@pytest.mark.parametrize("av", [None, SimpleNamespace(__version__="12.3.0")], ids=["missing", "old"])
def test_trouble_with_pyav_costs_only_video_files(av, monkeypatch, request):
    monkeypatch.setitem(sys.modules, "av", av)
    lab = request.getfixturevalue("lab")
    assert lab._as_left().readouts and simulated_video().strobe().shape == (360, 640, 3)
    with pytest.raises(ImportError, match="pip install"):
        read_video(b"a clip")
    send(lab, b"a clip")
    assert "need PyAV 18" in ask(lab, "look")["aside"]
