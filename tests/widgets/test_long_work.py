"""What a film in a browser needs of Python: work in slices, a card, pictures with no Pillow, and a table of marks."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from physlab import read_track, read_video, simulated_video
from physlab.tracks.video.png import png
from physlab.widgets import VideoLab, show_picture
from physlab.widgets.view import plain
from tests.tracks.video.clips import Studio
from tests.widgets.requests import ask, press, request, upload

RULE, BALL = [(320.5, 209.5), (320.5, 29.5)], (54.5, 128.5)


@pytest.fixture
def following(monkeypatch):
    """A lab that has just been clicked on the ball, and what it sends from then on."""
    monkeypatch.setattr(plain, "_LONGEST_SLICE", 0)
    view, sent = VideoLab(), []
    for end in RULE:
        press(view, end)
    view.tell = lambda content, buffers=(): sent.append(content)
    view.answer(request(view, "look", pointers=[[*BALL, True], [*BALL, False]]))
    return view, sent


def test_input_waits_for_long_work_and_is_answered_in_order(following):
    view, sent = following
    view.answer(request(view, "delete_later_marks") | {"id": "later"})
    while "progress" in sent[-1]:
        view.answer({"id": "nudge", "action": "work"})
    shares = [each["progress"].share for each in sent if each.get("progress", [""])[0] == "Following it"]
    assert len(shares) > 20 and shares == sorted(shares) and 0.9 < shares[-1] < 1
    assert [each["id"] for each in sent if "progress" not in each] == ["x", "later"]
    assert view.readouts["Marks"] == "1"


def test_cancelled_work_changes_nothing(following):
    view, sent = following
    view.answer({"id": None, "action": "cancel"})
    assert sent[-1]["id"] == "x" and "progress" not in sent[-1] and view.readouts["Marks"] == "0"
    press(view, BALL)
    assert view.fit.gravity == pytest.approx(9.81, rel=0.01)


def test_a_card_is_measured_by_its_marks_with_no_pictures():
    card = {"physlab_film": 1, "key": "0", "seconds": [n / 30 for n in range(20)], "size": [640, 360]}
    view = VideoLab(click="marks this frame")
    assert (
        "choose the same file again"
        in upload(view, "a.mp4", json.dumps(card | {"filmed_rate": ""}).encode())["message"]
    )
    for place in *RULE, *((50 + 200 * t, 100 + 180 * (3 * t - 4.9 * t**2)) for t in card["seconds"]):
        press(view, place)
    assert view.fit.gravity == pytest.approx(9.8)
    with pytest.raises(ValueError, match="damaged"):
        read_video(json.dumps(card).encode())


def test_marks_download_as_a_table_that_can_be_read_back():
    view = VideoLab(simulated_video("bounce"), measure="a bounce")
    assert "no marks to download" in ask(view, "download_marks")["aside"]
    press(view, (54.5, 318))
    name, text = ask(view, "download_marks")["download"]
    track, own = read_track(text, scale=1), simulated_video("bounce").follow(0, (54, 41.5), 1)
    assert name == "marks.csv" and np.c_[track.t, track.x, track.y] == pytest.approx(
        np.c_[own.t, own.x, own.y]
    )


@pytest.mark.parametrize("unmarked", [[0], [3, 4], [32], range(10, 33)])
@pytest.mark.parametrize("thing", "AB")
def test_a_missing_mark_is_an_empty_cell_and_both_tracks_are_read_back(thing, unmarked):
    view = VideoLab(measure="a collision", rule_length=0.2)
    for place in (200, 30), (440, 30), (60, 198), (300, 212):
        press(view, place)
    for frame in unmarked:
        ask(view, "delete_mark", sets=[("thing", thing), ("frame", frame)])
    _, text = ask(view, "download_marks")["download"]
    assert [cell for line in text.splitlines() for cell in line.split(",")].count("") == 2 * len(unmarked)
    for name, own in zip("AB", view.tracks, strict=True):
        track = read_track(text.encode(), run=name, scale=0.2 / 240)
        assert np.c_[track.t, track.x, track.y] == pytest.approx(np.c_[own.t, own.x, own.y])


@pytest.mark.parametrize("effort", [0, 6])
def test_pillow_reads_our_png(effort):
    picture = np.rot90(np.random.default_rng(0).integers(0, 256, (5, 7, 3), np.uint8))
    assert np.array_equal(Image.open(io.BytesIO(png(picture, effort))), picture)


def test_a_large_picture_is_shown_as_pillow_would_reduce_it():
    picture = np.random.default_rng(0).integers(0, 256, (1001, 1900), np.uint8)
    shown = np.array(Image.open(io.BytesIO(show_picture(picture).png)))[..., 0]
    assert shown == pytest.approx(np.array(Image.fromarray(picture).reduce(3), float), abs=1)


def test_a_frame_goes_to_the_page_as_a_small_jpeg_of_itself():
    video = read_video(Studio((1280, 720)).clip(0.1, turn=90))
    file = video.packed(picture := video.small(1))
    assert (
        abs(np.array(Image.open(io.BytesIO(file)), float) - picture).mean() < 2
        and len(file) < picture.size / 20
    )


def test_a_click_on_what_never_moves_marks_nothing():
    view = VideoLab()
    for place in RULE:
        press(view, place)
    assert "does not move" in press(view, (320, 60))["aside"] and view.readouts["Marks"] == "0"


def test_undo_takes_back_a_tap_that_came_in_the_same_request():
    view = VideoLab()
    for end in RULE:
        press(view, end)
    before = view.lab.clip.marking
    ask(view, "undo", pointers=[[*BALL, True], [*BALL, False]])
    assert view.lab.clip.marking == before
