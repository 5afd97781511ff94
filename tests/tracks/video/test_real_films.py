"""Other people's films, with model-labelled centres. They are not part of the project."""

import json

import numpy as np
import pytest

from physlab import fit_collision, read_video
from physlab.tracks.video.jobs import at_once
from tests.tracks.video.clips import REAL, needs_real_videos

pytestmark = needs_real_videos


def film_named(name):
    (film,) = (film for film in json.loads((REAL / "real/films.json").read_text()) if film["name"] == name)
    return REAL / "real" / film["file"], film["things"]


@pytest.mark.parametrize("name", ["steel_toss", "cart_pendulum", "two_carts", "ramp", "softball"])
def test_each_thing_is_marked_where_it_is_labelled(name):
    path, things = film_named(name)
    video = read_video(path)
    for thing in things.values():
        labels = {int(frame): centre for frame, centre in thing["centres"].items()}
        marks = at_once(video.marks_from(min(labels), labels[min(labels)])).marks
        misses = [np.hypot(*np.subtract(marks[frame], labels[frame])) for frame in labels if frame in marks]
        assert len(misses) >= 0.75 * len(labels) and max(misses) < thing["radius"]


def test_two_carts_keep_their_momentum():
    path, things = film_named("carts")
    video = read_video(path, start=2.1, end=3.3)  # between the hand's push and the end stop
    red, blue = (video.follow(0, things[name]["centres"]["63"], 1) for name in ("red", "blue"))
    fit = fit_collision(red, blue, 0.774, 0.274)
    before, after = ([0.774, 0.274] @ each[:, 0] for each in (fit.velocities_before, fit.velocities_after))
    assert after == pytest.approx(before, rel=0.1)
