import numpy as np
import pytest

from physlab import fit_flight, read_track, read_video
from physlab.tracks.first_flight import first_flight
from physlab.tracks.video import pictures
from physlab.tracks.video.jobs import at_once
from physlab.tracks.video.video import turned_pixel
from tests.tracks.video.clips import CLIPS, REAL, Studio, needs_real_videos, throw

SKIN = 205, 150, 120


def followed(studio, start=2, **encoding):
    """The track, and how many pixels each of its points is from the truth."""
    video = read_video(studio.clip(**encoding))
    track = video.follow(start, studio.truth(video.times)[start] + (1, -1), studio.scale)
    found = np.array([studio.pixel(x, y) for x, y in zip(track.x, track.y, strict=True)])
    return track, np.hypot(*(found - studio.truth(track.t)).T)


@pytest.mark.parametrize(
    "scene",
    [
        {"exposure": 1 / 40},
        {"shadow": 0.5, "ball": (30, 30, 35)},
        {"reflection": 0.6},
        {"hand": SKIN, "ball": (240, 240, 235), "wall": (40, 40, 45)},
        {"radius": 0.013},
        {"half": (30, 60, 200), "radius": 0.06},
        {"radius": 0.12, "noise": 9},
        {"path": lambda t: throw(t, (1, 1.6), (0, 0))},
        {"exposure": 1 / 60, "shadow": 0.3, "reflection": 0.35, "hand": SKIN},
    ],
    ids=lambda scene: " and ".join(scene),
)
def test_the_ball_is_followed_over_the_rule_and_through_a_bounce(scene):
    track, misses = followed(Studio(**scene))
    assert len(track) >= 32 and "camera" not in str(track.notes)
    assert np.sum(misses > 1.1) <= 1 and misses.max() < 2.5  # at the bounce, a streak is bent
    flight = first_flight(track)
    assert len(flight) > 11 and fit_flight(flight).parabola.gravity == pytest.approx(9.81, rel=0.01)


@pytest.mark.parametrize(
    "encoding",
    [{"rate": 8}, {"stamps": np.cumsum([0, *[20, 28, 19] * 10])}, {"turn": -90}, {"rate": 240, "seconds": 1}],
    ids=min,
)
def test_long_jumps_uneven_times_a_turned_clip_and_slow_motion(encoding):
    track, misses = followed(Studio(), start=0, **encoding)
    assert track.t[-1] > 0.95 and misses.max() < 1


@pytest.mark.parametrize(
    "scene",
    [
        {"shadow": 0.5, "ball": (30, 30, 35), "vanishes": 0.4},
        {"shadow": 0.6, "ball": (60, 60, 65), "vanishes": 0.09},
        {"reflection": 0.6, "vanishes": 0.7},
        {"hand": (220, 125, 60), "vanishes": 0.15},
    ],
    ids=min,
)
def test_when_the_ball_goes_nothing_else_is_taken_for_it(scene):
    track, misses = followed(Studio(**scene))
    assert misses.max() < 1 and f"Stopped at frame {np.ceil(30 * scene['vanishes']):.0f}:" in track.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_in_a_random_room_what_is_returned_is_the_ball(seed):
    chance = np.random.default_rng(seed)
    start, velocity = chance.uniform((0.3, 0.6), (0.8, 1.2)), chance.uniform((0.5, 1.5), (5, 3))
    studio = Studio(
        ball=chance.integers(0, 256, 3),
        wall=chance.integers(40, 220, 3),
        radius=chance.uniform(0.02, 0.07),
        hand=SKIN,
        seed=seed,
        path=lambda t: throw(t, start, velocity),
        exposure=chance.uniform(0, 1 / 50),
        shadow=chance.uniform(0, 0.5),
        reflection=chance.uniform(0, 0.6),
        vanishes=chance.uniform(0.3, 2),
    )
    try:
        _, misses = followed(studio, start=4)
    except ValueError as error:
        assert "nothing can be made out" in str(error)
    else:
        assert misses.max() < studio.radius / studio.scale


@pytest.mark.parametrize("shake", [0.8, 8])
def test_a_shaking_camera_is_reported(shake):
    assert "camera shakes" in followed(Studio(shake=shake))[0].notes[1]


def test_a_ball_at_rest_on_a_bare_wall_is_no_sign_of_shaking():
    studio = Studio(path=lambda t: throw(max(t - 0.9, 0), (1, 1.6), (0, 0)), radius=0.06)
    studio.room[:] = 200
    assert "camera" not in str(followed(studio, start=30, seconds=1.4)[0].notes)


def test_a_reflection_as_bright_as_the_ball_stops_it_at_the_bounce():
    track, misses = followed(Studio(reflection=0.95))
    assert len(track) > 17 and misses.max() < 2


@pytest.mark.parametrize(
    ("pixel", "words"),
    [((500, 50), "nothing.*frame 6"), ((120, 345), "nothing.*Click the middle"), ((700, 5), "pixel must")],
    ids=["wall", "floor", "outside"],
)
def test_a_click_on_nothing_is_refused(pixel, words):
    with pytest.raises(ValueError, match=words):
        read_video(Studio().clip(0.5)).follow(6, pixel, 1)


@pytest.mark.parametrize("velocity", [(5, 2), (-1.5, 2), (0.5, 6.5)])
def test_it_stops_at_the_edge_of_the_picture(velocity):
    studio = Studio(path=lambda t: throw(t, velocity=velocity))
    video = read_video(studio.clip(0.8))
    truth = studio.truth(video.times)
    gone = np.any((truth < 7) | (truth > np.subtract(studio.size, 8)), axis=1).argmax()
    followed = at_once(video.marks_from(0, truth[0]))
    assert list(followed.marks) == list(range(gone)) and not followed.is_lost
    assert followed.stop == f"Stopped at frame {gone}: it has reached the edge of the picture."


def test_marks_do_not_depend_on_the_rate_typed_or_the_turn():
    path = CLIPS / "ball_beside_a_walker.mp4"
    video = read_video(path)
    marks = at_once(video.marks_from(5, (204, 50))).marks
    assert at_once(read_video(path, frame_rate=240).marks_from(5, (204, 50))).marks == marks
    for quarters in 1, 2, 3:
        turned = at_once(
            video.turned(quarters).marks_from(5, turned_pixel((204, 50), quarters, video.size))
        ).marks
        expected = [turned_pixel(mark, quarters, video.size) for mark in marks.values()]
        assert list(turned.values()) == pytest.approx(np.array(expected), abs=1e-6)


def test_the_empty_room_is_the_median_and_the_strobe_has_the_ball_at_equal_times():
    stack = np.random.default_rng(0).integers(0, 255, (9, 4, 5, 3), dtype=np.uint8)
    assert np.array_equal(pictures.empty_room(list(stack)), np.median(stack, axis=0))
    studio = Studio((1280, 720), path=lambda t: throw(t, velocity=(3.4, 3)))
    video = read_video(studio.clip(0.7))
    columns, rows = studio.truth(video.times).round().astype(int).T
    is_ball = abs(video.strobe()[rows, columns] - np.array(studio.ball)).max(axis=1) < 30
    assert is_ball.tolist() == [True, False] * 10 + [True]


@needs_real_videos
@pytest.mark.parametrize(("frame", "pixel"), [(11, (153, 178)), (9, (108, 240))])
@pytest.mark.parametrize("name", ["ball_toss.mp4", "ball_toss_uneven.mov"])
def test_the_published_toss(name, frame, pixel):
    published, video = (
        read_track(REAL.parent / "tracks/tracker_balltoss_bmc.txt"),
        read_video(REAL / name, frame_rate=30),
    )
    track = video.follow(frame, pixel, 1 / 401.4).between(11 / 30, 1)
    rows = np.round(30 * track.t).astype(int) - 9
    offsets = 401.4 * np.column_stack([track.x - published.x[rows], track.y - published.y[rows]])
    assert len(track) >= 18 and np.hypot(*(offsets - np.median(offsets, axis=0)).T).max() < 1
    assert fit_flight(track).parabola.gravity == pytest.approx(10.02, rel=0.01) and "camera" not in str(
        track.notes
    )


@needs_real_videos
def test_the_bouncing_ball():
    track = read_video(REAL / "bouncing_ball.mp4").follow(12, (64, 113), 1 / 185.8)
    rising = np.diff(track.y) > 0
    assert np.sum(rising[1:] & ~rising[:-1]) >= 3 and track.y.min() > (394 - 368) / 185.8
    assert fit_flight(track.between(0.8, 1.42)).gravity == pytest.approx(9.81, rel=0.06)
