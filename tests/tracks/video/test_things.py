"""Things that are not plain balls, and things that meet."""

import numpy as np
import pytest

from physlab import Video, fit_collision, read_video
from physlab.tracks.video.jobs import at_once
from tests.tracks.video.clips import CLIPS, Studio, encode, throw
from tests.tracks.video.rooms import Painted, cyclist, film, misses, two_alike


def pixels(video, frame, click):
    """The marked frames, and the (column, row) in each."""
    marks = at_once(video.marks_from(frame, click)).marks
    return np.array(list(marks)), np.array(list(marks.values()))


def round_about(centre, radius):
    return [centre, *(centre + radius * np.array([np.cos(angle), np.sin(angle)]) for angle in range(0, 6))]


def test_spoked_pucks_that_turn():
    video = read_video(CLIPS / "spoked_pucks.mp4")
    a, b = (video.follow(0, pixel, 1 / 400) for pixel in [(64, 110), (204, 187)])
    assert len(a) == len(b) == 30
    assert fit_collision(a, b, 1, 1).restitution == pytest.approx(0.7, abs=0.02)


@pytest.mark.parametrize("click", round_about((60, 200), 2.5))
def test_a_steel_ball_that_is_partly_the_walls_colour(click):
    frames, found = pixels(read_video(CLIPS / "steel_ball.mp4"), 0, click)
    t = frames / 30
    assert len(frames) == 24
    assert np.hypot(found[:, 0] - 60 - 240 * t, found[:, 1] - 200 + 800 * t - 1000 * t**2).max() < 1


@pytest.mark.parametrize("click", round_about((160, 126), 4))
def test_a_sticker_that_comes_back_to_where_it_was(click):
    frames, found = pixels(read_video(CLIPS / "sticker_on_swinging_cart.mp4"), 0, click)
    assert len(frames) == 45
    assert np.hypot(found[:, 0] - 160 - 40 * np.sin(frames / 5), found[:, 1] - 126).max() < 1


@pytest.mark.parametrize("sticker", [False, True])
def test_a_cart_needs_no_sticker(sticker):
    def cart(t):
        body = [((0.5 + t + dx, 0.6), 0.06, (30, 60, 160)) for dx in np.linspace(-0.2, 0.2, 17)]
        return body + [((0.5 + t, 0.6), 0.035, (250, 230, 40))] * sticker

    studio = Studio()
    video = Video(Painted(film(studio, np.arange(50) / 25, cart), 25))
    track = video.follow(0, studio.pixel(0.5, 0.6), studio.scale)
    assert len(track) == 50 and misses(studio, track, lambda t: (0.5 + t, 0.6)).max() < 1


def test_a_streak_that_turns_at_a_bounce():
    studio = Studio(exposure=1 / 45, radius=0.03, path=lambda t: throw(t, (0.2, 1.2), (3.5, -3), 0.9))
    studio.room[:] = studio.wall
    frames, found = pixels(read_video(studio.clip(0.6)), 1, studio.truth([1 / 30])[0])
    assert len(frames) >= 16 and np.hypot(*(found - studio.truth(frames / 30)).T).max() < 6


@pytest.mark.parametrize("seed", range(6))
def test_a_ball_dropped_beside_a_cyclist_is_not_exchanged_for_the_rider(seed):
    studio, clip = cyclist(seed)
    frames, found = pixels(read_video(clip), 2, studio.truth([2 / 30])[0])
    assert np.hypot(*(found - studio.truth(frames / 30)).T).max() < studio.radius / studio.scale
    assert frames[-1] > 10


def test_two_pucks_of_which_one_rests():
    video = read_video(CLIPS / "two_pucks.mp4")
    a, b = (video.follow(0, pixel, 1 / 400) for pixel in [(80, 192), (320, 172)])
    fit = fit_collision(a, b, 0.2, 0.3)
    assert len(a) == len(b) == 54 and fit.warnings == ()
    assert fit.velocities_after == pytest.approx(np.array([(0.087, -0.296), (0.342, 0.197)]), abs=0.005)
    assert fit.restitution == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("aside", "wait"), [(0, 0), (0.05, 40), (0.12, 0), (-0.18, 0)])
def test_two_alike_are_never_swapped(seed, aside, wait):
    studio, video, places = two_alike(seed, aside, wait)
    for path in places.swapaxes(0, 1):
        track = video.follow(0, studio.pixel(*path[0]), studio.scale)
        assert misses(studio, track, lambda t, path=path: path[round(30 * t)]).max() < 1.5
        assert track.t[-1] > video.times[-3]


@pytest.mark.parametrize("step", [0.08, 0.15, 0.22])
def test_nor_is_a_puck_that_stops_dead_swapped_for_its_twin_that_goes_on(step):
    def pucks(n):
        beyond = (n - 5.6) * step
        return [((x, 0.9), 0.06, (220, 30, 30)) for x in (1.3 + min(beyond, 0), 1.42 + max(beyond, 0))]

    studio = Studio((480, 270))
    studio.room[:] = 200
    video = Video(Painted(film(studio, range(10), pucks), 30))
    for which in 0, 1:
        track = video.follow(0, studio.pixel(*pucks(0)[which][0]), studio.scale)
        assert track.t[-1] == video.times[-1] and "repeats" not in str(track.notes)
        assert misses(studio, track, lambda t, n=which: pucks(30 * t)[n][0]).max() < 1.5


@pytest.mark.parametrize(
    ("name", "clicks", "rate", "frames"),
    [
        ("coins_240", [(107, 359), (480, 340)], 240, (0, 189)),
        ("coins_ramped", [(107, 359), (480, 340)], 240, (10, 85)),
        ("coins_then_edge", [(122, 299), (520, 280)], 30, (0, 23)),
    ],
)
def test_a_coin_of_7_grams_hits_one_of_5(name, clicks, rate, frames):
    video = read_video(CLIPS / f"{name}.mp4", frame_rate=rate)
    tracks = [video.follow(0, click, 1 / 2000) for click in clicks]
    assert [track.t[-1] for track in tracks] == [video.times[-1]] * 2
    fit = fit_collision(*(track.between(*video.times[list(frames)]) for track in tracks), 0.007, 0.005)
    assert fit.restitution == pytest.approx(0.8, abs=0.02)


def test_a_plain_ball_in_a_vp9_avi_is_followed_in_full():
    studio = Studio((320, 180), radius=0.08, path=lambda t: throw(t / 8, velocity=(2.3, 3)))
    clip = encode(map(studio.picture, np.arange(247) / 30), "libvpx-vp9", "avi", options={"crf": "40"})
    frames, found = pixels(read_video(clip), 0, studio.truth([0])[0])
    assert len(frames) == 247 and np.hypot(*(found - studio.truth(frames / 30)).T).max() < 2
