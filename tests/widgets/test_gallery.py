"""Each game of the gallery, played to a score by a program that sees only what a player sees."""

import math
import random
import re

import nbformat
import numpy as np
import pytest

from physlab.kit.course import find_lesson
from physlab.widgets.view import palette
from tests.widgets.games import SOURCES, start
from tests.widgets.requests import ask, drawn, texts

pytestmark = pytest.mark.slow


def test_each_game_is_one_short_cell_that_needs_no_other():
    for source in SOURCES["gallery"]:
        assert len(source.splitlines()) <= 40
        exec(source, {})


def changed(name):
    """The game, after its "Change it" has been followed to the letter."""
    cells = nbformat.read(find_lesson("gallery"), 4).cells
    (number,) = (n for n, cell in enumerate(cells) if f"def {name}(" in cell.source)
    words = cells[number + 1].source.partition("\n## ")[0]
    replacements = re.findall(r"replace `(.+?)` with `(.+?)`", words)
    for line, added in re.findall(
        r"end of the line `(.+?)`, and press Enter.*```python\n(.+?)\n```", words, re.S
    ):
        indent = re.search(f"( *){re.escape(line)}", cells[number].source)[1]
        replacements.append((line, f"{line}\n{indent}{added}"))  # as a paste: only its first line is indented
    assert words.startswith("**Change it:**") and replacements

    def change(code):
        for old, new in replacements:
            assert code.count(old) == 1
            code = code.replace(old, new)
        return code

    return start(f"gallery {name}", change)


def world_of(view):
    return view.lab._frames.gi_frame.f_locals["world"]


@pytest.mark.parametrize(("gravity", "pointer"), [(9.81, (1.5, 2.5)), (2, (-9, 3.8)), (15, (2.7, 0))])
def test_the_slings_shot_flies_through_every_dot(gravity, pointer):
    view = start("gallery sling")
    view.controls["gravity"].value = gravity
    ask(view, "step", pointers=[[3.5, 4, True], [*pointer, True]])
    dots = drawn(view, "circle")[0][1:, :2]
    dots = dots[dots[:, 1] > 0]
    ask(view, "step", pointers=[[*pointer, False], None])  # as a finger lifts
    assert len(dots) > 10 and view.readouts["Shots"] == "1"
    view.step(2)
    for dot in dots:
        assert drawn(view, "circle", palette.SUBJECT)[-1][-1, :2] == pytest.approx(dot, abs=1e-5)
        view.step(3)


def tower(view):
    return np.vstack(drawn(view, "circle", palette.OTHER))[:, :2]


def test_the_tallest_tower_stands_until_it_is_hit():
    view = start("gallery sling")
    view.controls["floors"].value = 8
    built = tower(view)
    view.step(300)
    assert len(built) == 16 and tower(view) == pytest.approx(built, abs=1e-3)


@pytest.mark.parametrize(("is_changed", "stiffness"), [(False, 6), (True, 4)])
def test_the_tower_can_be_knocked_into_the_sea(is_changed, stiffness):
    view = changed("sling") if is_changed else start("gallery sling")
    while not view.lab.is_over:
        assert int(view.readouts["Shots"]) < 8
        x, y = min(tower(view).tolist(), key=lambda place: place[::-1])
        seconds = (x - 1) / (2.5 * stiffness)
        pull = (y + 0.2 - 4 + 9.81 * seconds**2 / 2) / (1 - stiffness * seconds)
        view.step(pointer=(1, 4 + pull), pressed=True)
        view.step(240)
    assert texts(view) == [f"All down with shot {view.readouts['Shots']}!"]


def test_a_changed_bumper_vanishes_at_its_third_hit():
    view = changed("pinball")
    world, bumpers_seen = world_of(view), []
    for _ in range(4):
        world.positions[0], world.velocities[0] = (4, 6.8), (0, -5)
        view.step(2)
        bumpers_seen.append(len(drawn(view, "circle", palette.FORCE)[0]))
    assert bumpers_seen == [3, 3, 2, 2] and view.readouts["Score"] == "30"


def test_a_changed_white_ball_is_heavy():
    world = world_of(changed("pool"))
    assert world.masses[world.tags.index("white")] == 3


def test_changed_fruit_bounces_and_the_game_goes_on():
    view, heights = changed("fruit_merge"), []
    view.step(pointer=(3, 9), pressed=True)
    for _ in range(100):
        view.step()
        heights.append(world_of(view).positions[0, 1])
    assert max(heights[60:]) > 4 and world_of(view).friction == 0


def test_a_changed_lander_gains_speed_faster_as_its_fuel_burns():
    view = changed("lander")
    view.step(300, keys=["up"])
    rocket_equation = 9000 / 50 * math.log(2000 / 1750) - 1.62 * 5
    assert drawn(view, "line", panel=1)[1][-1, 1] == pytest.approx(rocket_equation, abs=0.05)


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
    world = world_of(view)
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
    while not view.lab.is_over:
        *place, _, tilt = drawn(view, "sprite")[-1][-1]
        (vx, vy), last, gap = (place - last) * 60, np.array(place), 48 - place[0]
        wanted_tilt = np.clip(20 * (vx - np.clip(gap / 3, -4, 4)), -30, 30)
        wanted_vy = (15 - place[1]) / 2 if abs(gap) > 7 else -max(1.2, (place[1] - 4) / 3)
        keys = ["left" if (tilt + 180) % 360 - 180 < wanted_tilt else "right", *["up"] * int(vy < wanted_vy)]
        view.step(keys=keys * is_flown)
    assert texts(view)[-1].startswith("Landed!" if is_flown else "Missed")
