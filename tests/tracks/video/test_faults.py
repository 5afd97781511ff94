"""The kinds of trouble that classroom films have."""

import io

import av
import numpy as np
import pytest

from physlab import Video, fit_flight, read_video
from tests.tracks.video.clips import CLIPS, REAL, Studio, encode, needs_real_videos, throw
from tests.tracks.video.rooms import Painted, busy_room, film
from tests.tracks.video.test_following import followed


def gravity(track):
    return fit_flight(track).parabola.gravity


@pytest.mark.parametrize(("frame", "pixel"), [(5, (204, 50)), (14, (362, 177)), (16, (398, 240))])
def test_a_walkers_clothes_are_not_taken_for_the_ball(frame, pixel):
    track = read_video(CLIPS / "ball_beside_a_walker.mp4").follow(frame, pixel, 1)
    t = track.t
    assert np.hypot(track.x - 116 - 440 * t, 480 - track.y - 50 - 981 * (t - 0.2) ** 2).max() < 5
    assert t[-1] <= 20 / 25 and "Stopped at frame" in track.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "seeds", [range(15), range(15, 30), [45, 59, 229, 254, 1155, 1285, 1280, 2180, 2351, 2357]], ids=str
)
def test_in_a_busy_room_no_mark_is_a_radius_off(seeds):
    worst, seen = np.transpose(list(map(busy_room, seeds)))
    assert worst.max() < 1 and np.nanmean(seen) > 0.25


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(4171, id="it bounces as a twin comes by"),
        pytest.param(4200, id="its step across a bounce points at a patch"),
        pytest.param(4260, id="so does the bend of a bounce, after a gap"),
        pytest.param(5745, id="the twin is falling"),
        pytest.param(6294, id="it drifts over a patch"),
        pytest.param(7025, id="it covers a patch that is at rest"),
        pytest.param(7168, id="it keeps pace with a patch"),
    ],
)
def test_marks_that_go_on_from_a_lookalikes_path_come_off(seed):
    worst, seen = busy_room(seed)
    assert worst < 1 and seen > 0


@pytest.mark.parametrize("seed", [9013, 9305, 9475, 9670, 9697])
def test_so_does_a_doubtful_last_mark(seed):
    worst, seen = busy_room(seed)
    assert worst < 1 and seen > 0.2


@pytest.mark.parametrize("seed", [5112, 6854, 6739, 4010, 4111])
def test_a_path_that_only_crosses_a_lookalikes_is_followed_on(seed):
    worst, seen = busy_room(seed)
    assert worst < 1 and seen > 0.9


def test_a_bounce_between_two_frames_is_followed_through():
    track = read_video(CLIPS / "bounce_between_frames.mp4").follow(4, (104, 62), 1 / 200)
    assert track.t[-1] == pytest.approx(59 / 30)
    assert [bounce.restitution for bounce in track.bounces()] == pytest.approx([0.8, 0.8], abs=0.01)


@pytest.mark.parametrize("delay", [0, 0.008, 0.016, 0.024])
def test_so_is_a_bounce_at_any_moment(delay):
    track, off = followed(Studio(radius=0.025, path=lambda t: throw(t + delay, (1, 1.7), (0.1, 0), 0.85)))
    assert track.t[-1] > 1.1 and off.max() < 1


@pytest.mark.parametrize(("first_turn", "advice"), [(0, 270), (180, 90)])
def test_a_sideways_clip_is_named_and_can_be_turned(first_turn, advice):
    def follow(turn_deg):
        video, (column, row), size = (
            read_video(CLIPS / "sideways.mp4", turn_deg=turn_deg),
            (306, 546),
            [480, 640],
        )
        for _ in range(turn_deg // 90 % 4):
            column, row, size = row, size[0] - 1 - column, size[::-1]
        assert video.frame(0).shape == (size[1], size[0], 3)
        return video.follow(2, (column, row), 1 / 200)

    (warning,) = fit_flight(follow(first_turn)).warnings
    assert "falls sideways" in warning and f"turn_deg={advice}" in warning
    assert gravity(follow(first_turn + advice)) == pytest.approx(9.81, rel=0.005)
    with pytest.raises(ValueError, match="turn_deg must be a multiple of 90"):
        read_video(CLIPS / "sideways.mp4", turn_deg=45)


@pytest.mark.parametrize("frame_rate", [None, 240])
def test_dropped_frames_keep_their_gaps(frame_rate):
    track = read_video(CLIPS / "dropped_frames.mp4", frame_rate=frame_rate).follow(3, (68, 346), 1 / 200)
    assert gravity(track) == pytest.approx(9.81, rel=0.005) and "ramps" not in str(track.notes)


@pytest.mark.parametrize(("frame", "pixel"), [(1, (77, 332)), (12, (195, 194))])
def test_a_shared_copy_is_measured_between_its_ramps(frame, pixel):
    track = read_video(CLIPS / "ramped_slow_motion.mp4", frame_rate=240).follow(frame, pixel, 1 / 200)
    assert gravity(track) == pytest.approx(9.81, rel=0.01) and f"frames {max(frame, 9)} to 99" in str(
        track.notes
    )


@pytest.mark.parametrize("ramp", [[], [6, 4, 3, 2, 1.5]], ids=["none", "gradual"])
@pytest.mark.parametrize("velocity", [(2, 3.5), (0, 3.5)])
def test_gradual_ramps_and_none(ramp, velocity):
    ends = [8] * 3 + ramp if ramp else []
    times, studio = np.cumsum([0, *ends, *[1] * 120, *ends[::-1]]) / 240, Studio((480, 270))
    pictures = film(studio, times, lambda t: [(throw(t, (0.5, 0.8), velocity), 0.05, studio.ball)])
    track = Video(Painted(pictures, 30), frame_rate=240).follow(0, studio.pixel(0.5, 0.8), studio.scale)
    assert gravity(track) == pytest.approx(9.81, rel=0.01) and ("ramps" in str(track.notes)) == bool(ramp)


def test_a_coin_that_a_collision_slows_is_no_ramp():
    studio, xs = Studio((480, 270)), 0.3 + np.cumsum([0.05] * 15 + [0.015] * 60)
    pictures = film(studio, xs, lambda x: [((x, 1.6), 0.06, studio.ball)])
    track = Video(Painted(pictures, 30), frame_rate=240).follow(0, studio.pixel(xs[0], 1.6), studio.scale)
    assert len(track) == 75


def test_the_rate_that_android_records_is_used():
    studio = Studio(path=lambda t: throw(t / 4))
    file = io.BytesIO()
    with (
        av.open(io.BytesIO(studio.clip(2))) as plain,
        av.open(file, "w", "mp4", {"movflags": "use_metadata_tags"}) as tagged,
    ):
        tagged.metadata["com.android.capture.fps"] = "120.000000"
        stream = tagged.add_stream_from_template(plain.streams.video[0])
        for packet in filter(lambda packet: packet.size, plain.demux()):
            packet.stream = stream
            tagged.mux(packet)
    track = read_video(file.getvalue()).follow(0, studio.truth([0])[0], studio.scale)
    assert gravity(track) == pytest.approx(9.81, rel=0.01) and "120 frames a second" in str(track.notes)
    assert read_video(file.getvalue(), frame_rate=60).times[1] == 1 / 60


def test_a_shared_copy_with_a_bounce():
    track = read_video(CLIPS / "ramps_and_bounce.mp4", frame_rate=240).follow(4, (122, 334), 1 / 220)
    flight = track.between(track.t[0], track.bounces()[0].time - 0.01)
    assert gravity(flight) == pytest.approx(9.81, rel=0.01)


@needs_real_videos
@pytest.mark.parametrize("left", [110, 50, 130])
def test_a_swinging_rule_is_no_shaking_camera(left):
    whole = read_video(REAL / "ball_toss.mp4")
    cropped = read_video(encode(whole.frame(n)[:, left : left + 360] for n in range(len(whole))))
    assert "camera" not in str(cropped.follow(11, (153 - left, 178), 1).notes)


@pytest.mark.parametrize("size", [(1280, 720), (1954, 902)])
def test_shrinking_does_not_shift_a_coloured_ball(size):
    studio = Studio(size, path=lambda t: (0.5 + 6 * t, 1))
    video = read_video(studio.clip(0.4))
    track = video.follow(0, studio.truth([0])[0], 1)
    misses = np.c_[track.x, size[1] - track.y] - studio.truth(track.t)
    assert len(track) == 12 and abs(misses.mean(axis=0)).max() < 0.2
