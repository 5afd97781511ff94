"""Frames that are repeated or lost."""

import numpy as np
import pytest

from physlab import read_video
from physlab.tracks.video.hitches import without_hitches
from physlab.tracks.video.jobs import at_once
from tests.tracks.video.clips import CLIPS, Studio, encode


def test_repeated_frames_are_left_out_and_named():
    followed = at_once(read_video(CLIPS / "repeated_frames.mp4").marks_from(0, (20, 150)))
    assert list(followed.marks) == [0, 2, 3, 4, 5, 6, 8, 9] and not followed.stop
    assert [column for column, _ in followed.marks.values()] == pytest.approx(20 + 36 * np.arange(8), abs=0.5)
    (note,) = followed.notes
    assert "timing" in note and "frame 1, 7" in note


def test_of_a_picture_that_came_too_early_the_showing_on_time_is_kept():
    track = read_video(CLIPS / "lost_frame.mp4").follow(0, (20, 150), 1)
    assert len(track) == 9 and track.x == pytest.approx(20 + 900 * track.t, abs=0.5)
    assert "timing" in track.notes[1] and "frame 6." in track.notes[1]


@pytest.mark.parametrize(
    ("shown", "words"),
    [([*range(6), *range(7, 14)], "lost before frame 6"), (np.repeat(range(9), 2), "frame 1, 3, 5")],
    ids=["one lost", "all doubled"],
)
def test_a_throw_is_followed_through_them(shown, words):
    studio, times = Studio(), np.divide(shown, 30)
    pictures = {t: studio.picture(t) for t in times}
    followed = at_once(read_video(encode(pictures[t] for t in times)).marks_from(0, studio.truth([0])[0]))
    assert not followed.stop and words in followed.notes[0]
    assert list(followed.marks.values()) == pytest.approx(studio.truth(times[list(followed.marks)]), abs=1)


@pytest.mark.parametrize(
    "steps",
    [
        [9, 6, 3, 0, -3, -6, -9],
        [20, 20, 0, -16, -16],
        [9, 9, 0, 0, 0],
        [9, 9, *[0] * 7, 9, 9],
        [3, 3, 24, 24],
    ],
    ids=["the top of a throw", "a bounce between frames", "a stop", "a wait", "a hit"],
)
def test_true_motion_is_no_hitch(steps):
    places = dict(enumerate(1j * np.cumsum([0, *steps])))
    assert without_hitches(places, np.arange(len(places)) / 30) == (places, [])


def test_nor_is_a_long_step_that_the_time_stamps_explain():
    frames = np.array([0, 1, 2, 4, 5, 6])
    places = dict(enumerate(10 * frames + 0j))
    assert without_hitches(places, frames / 30) == (places, [])
