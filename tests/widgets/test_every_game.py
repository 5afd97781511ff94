"""Every game that we show stands up to wild play, and removes its discs in the way that is safe to copy."""

import ast
import random
import re

import pytest

from tests.widgets.games import GAMES, SOURCES, start
from tests.widgets.requests import drawn

TICKS = 240
TICKS_WITH_HITS = 3000  # two hits in one step are rare
KEYS = "left", "right", "up", "down", "space"


def play_wildly(view, ticks, chance):
    """The pointer drifts, lunges and leaves. A game that ends starts again, with its sliders moved."""
    place = [0.5, 0.5]  # as shares of the picture
    while ticks > 0:
        is_lunge, hold = chance.random() < 0.7, chance.randint(1, 5)
        place = [chance.uniform(-0.1, 1.1) if is_lunge else share + chance.gauss(0, 0.02) for share in place]
        left, bottom, right, top = view.runner.screen.limits
        pointer = left + place[0] * (right - left), bottom + place[1] * (top - bottom)
        view.step(
            hold,
            pointer=pointer if chance.random() < 0.9 else None,
            pressed=chance.random() < 0.3,
            keys=[key for key in KEYS if chance.random() < 0.3],
        )
        ticks -= hold
        if view.lab.is_over:
            view.reset()
            for slider in (control for control in view.controls.values() if hasattr(control, "max")):
                slider.value = chance.choice([slider.min, slider.max, chance.uniform(slider.min, slider.max)])


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_wild_play_raises_nothing(game):
    random.seed(0)  # for the games that draw lots
    reads_hits = re.search(r"\.(at_walls|pairs)", GAMES[game][-1])
    play_wildly(start(game), TICKS_WITH_HITS if reads_hits else TICKS, random.Random(0))


@pytest.mark.parametrize("source", SOURCES["docs"])
def test_each_example_in_the_docs_ends_with_something_to_show(source):
    last = ast.parse(source).body[-1]
    assert isinstance(last, ast.Expr) and ast.unparse(last).startswith("play(")


def test_the_rabbit_of_the_docs_jumps_when_space_comes_up():
    view = start("docs hop")
    view.step(30, keys=["space"])
    assert view.readouts == {"Strength (m/s)": "6"} and drawn(view, "sprite")[0][0, 1] == 1
    view.step(37)
    assert drawn(view, "sprite")[0][0, 1] == pytest.approx(1 + 6**2 / (2 * 9.81), abs=0.1)


def test_no_game_is_left_out():
    defined = {
        f"{place} {name}"
        for place, sources in SOURCES.items()
        for name in re.findall(r"def (\w+)\(screen\b", "\n".join(sources))
    }
    assert {"09 breakout", "gallery pool", "docs bounce"} <= defined <= set(GAMES)


@pytest.mark.parametrize("place", SOURCES)
def test_no_disc_is_removed_inside_a_loop_over_hits(place):
    """Play cannot show this when the stale number is another disc's, and so raises nothing."""
    assert not [
        ast.unparse(loop)
        for loop in ast.walk(ast.parse("\n".join(SOURCES[place])))
        if isinstance(loop, ast.For)
        and re.search(r"at_walls|pairs|hits", ast.unparse(loop.iter))
        and "world.remove(" in ast.unparse(loop)
    ]
