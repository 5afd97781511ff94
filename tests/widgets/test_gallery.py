"""Each game of the gallery, played to a score by a program that sees only what a player sees."""

import math
import random

import numpy as np
import pytest

from tests.widgets.games import SOURCES, start
from tests.widgets.requests import drawn, texts

pytestmark = pytest.mark.slow


def test_each_game_is_one_short_cell_that_needs_no_other():
    for source in SOURCES["gallery"]:
        assert len(source.splitlines()) <= 40
        exec(source, {})


def pinball_score(flips):
    view = start("gallery pinball")
    while not texts(view) and view.runner.screen.time < 60:
        x, y, _ = drawn(view, "circle")[0][0]
        assert 0 < x < 8 and 0 < y < 10
        view.step(3, keys=["left" if x < 4 else "right"] * int(flips and y < 1.9 and 0.4 < abs(x - 4) < 1.5))
    return int(view.readouts["Score"]), bool(texts(view))


def test_pinball_ends_if_left_alone_and_flipping_scores_more():
    (idle, has_ended), (played, _) = pinball_score(False), pinball_score(True)
    assert has_ended and played >= idle + 50


def test_pool_can_be_cleared():
    view, chance = start("gallery pool"), np.random.default_rng(0)
    pockets = np.array([(x, y) for x in (0.2, 8, 15.8) for y in (0.1, 7.9)])
    while not texts(view):
        assert view.runner.screen.time < 400
        balls = np.vstack(drawn(view, "circle")[1:])[:, :2]
        if not drawn(view, "arrow") or len(balls) < 2:
            view.step(20, pointer=(8, 4))
            continue
        shots = []
        for ball in balls[:-1]:
            for way in (pockets - ball) / np.hypot(*(pockets - ball).T)[:, None]:
                aim = ball - 0.68 * way - balls[-1]
                shots.append((aim @ way / math.hypot(*aim), aim / math.hypot(*aim)))
        aim = max(shots, key=lambda shot: shot[0])[1]
        view.step(pointer=balls[-1] + chance.uniform(5, 7) * aim, pressed=True)
        view.step(20, pointer=(8, 4))
    assert view.readouts["Potted"] == "6" and texts(view) == [f"Cleared in {view.readouts['Shots']} shots!"]


@pytest.mark.parametrize("row", [(1, 1.7, 2.4), (1.7, 1, 2.4), (1, 2.4, 1.7)])
def test_a_fruit_between_two_alike_merges_once_while_another_pair_merges_too(row):
    view = start("gallery fruit_merge")
    world = view.lab._frames.gi_frame.f_locals["world"]
    for x in *row, 5, 5.7:
        world.add((x, 3), (0, 0), 0.35, tag=0)
    view.step()
    assert world.tags == [0, 1, 1] and view.readouts["Score"] == "4"


def test_fruit_merges_and_the_jar_fills():
    random.seed(0)
    view = start("gallery fruit_merge")
    view.controls["growth"].value = 1.3
    while not any("Full" in text for text in texts(view)):
        assert view.runner.screen.time < 400
        view.step(pointer=(random.uniform(0, 7), 9), pressed=True)
        view.step(62)
    assert int(view.readouts["Score"]) > 50 and view.runner.screen.time > 20


@pytest.mark.parametrize("is_flown", [True, False])
def test_the_lander_lands_if_it_is_flown(is_flown):
    view, last = start("gallery lander"), np.array([0, 16])
    while not any("!" in text or "Missed" in text for text in texts(view)):
        *place, _, tilt = drawn(view, "sprite")[-1][-1]
        (vx, vy), last, gap = (place - last) * 60, np.array(place), 48 - place[0]
        wanted_tilt = np.clip(20 * (vx - np.clip(gap / 3, -4, 4)), -30, 30)
        wanted_vy = (15 - place[1]) / 2 if abs(gap) > 7 else -max(1.2, (place[1] - 4) / 3)
        keys = ["left" if (tilt + 180) % 360 - 180 < wanted_tilt else "right", *["up"] * int(vy < wanted_vy)]
        view.step(keys=keys * is_flown)
    assert texts(view)[-1].startswith("Landed!" if is_flown else "Missed")
