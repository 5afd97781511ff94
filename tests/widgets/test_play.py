"""`play`, as a student uses it and gets it wrong."""

import base64
import io
import itertools
import math
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from PIL import Image

from physlab import BODIES, CannonGame, Circle, Wall, World, launch, launch_angles
from physlab.widgets import BumperLab, CannonRange, play
from physlab.widgets.view import palette, runner
from tests.widgets.games import CELLS, start
from tests.widgets.requests import ask, drag, drawn, request, run, texts


def fall(screen, gravity=9.81, count=3, color="red", trail=False, start=8):
    y, vy = start, 0
    while True:
        screen.circle((8, y), 0.3, color=color)
        screen.readout("y", y)
        screen.readout("Settings", [gravity, count, color, trail])
        screen.graph("vy", vy)
        yield
        vy -= gravity * screen.dt
        y += vy * screen.dt


def test_a_game_runs_a_frame_a_tick_and_reset_calls_it_again():
    view = play(fall)
    view.step(60)
    y = 8 - 9.81 * 61 / 120
    assert view.readouts["y"] == f"{y:.6g}"
    assert_allclose(drawn(view, "circle", palette.FORCE), [[(8, y, 0.3)]], 1e-6)
    assert_allclose(drawn(view, "line", panel=1)[0][[0, -1]], [(0, 0), (1, -9.81)], 1e-6)
    view.reset()
    assert view.readouts["y"] == "8"


def test_keywords_make_controls_that_start_at_the_defaults_and_a_change_restarts():
    view = play(fall, gravity=(1, 25), count=range(1, 9), color=["blue", "red"], trail=True, start=5)
    assert list(view.controls) == ["gravity", "count", "color", "trail"]
    assert view.readouts == {"y": "5", "Settings": "9.81, 3, red, True"}
    view.step(5)
    view.controls["count"].value = 8
    assert view.readouts == {"y": "5", "Settings": "9.81, 8, red, True"}


@pytest.mark.parametrize("default", [(1, 1), [1, 1], np.ones(2)])
@pytest.mark.parametrize("point", [(2, 7), (7, 2), (0, 1, 0.5)])
def test_a_tuple_is_passed_on_where_the_default_is_a_point(default, point):
    def game(screen, start=default, stop=(0, 0), speed=3):
        screen.readout("Given", repr((start, stop, speed)))
        yield

    view = play(game, start=point, stop=[(0, 0), (4, 5)], speed=(2, 7))
    assert list(view.controls) == ["stop", "speed"]
    assert view.readouts == {"Given": repr((point, (0, 0), 3))}


@pytest.mark.parametrize(
    "bad",
    [
        {"gravity": (5, 1)},
        {"gravity": (0, math.inf)},
        {"color": []},
        {"sped": 1},
        {"size": (0, 9)},
        {"size": 4},
    ],
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises((TypeError, ValueError), match=next(iter(bad))):
        play(fall, **bad)


def test_a_click_or_a_tap_shorter_than_a_tick_lasts_one_tick():
    seen = []

    def game(screen):
        while True:
            seen.append((screen.pointer, screen.pressed, screen.clicked, set(screen.keys)))
            yield

    view = play(game)
    view._repr_mimebundle_()
    ask(view, "look", pointers=[[1, 2, True], [1, 2, False], None], keys=["left"], tapped=["a", "left"])
    view.step(2)
    ask(view, "step", pointers=[[3, 4, True]])
    view.step()
    assert seen[1:] == [
        ((1, 2), False, True, {"a", "left"}),
        (None, False, False, {"left"}),
        ((3, 4), True, True, set()),
        ((3, 4), True, False, set()),
    ]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda screen: 1 / 0, "ZeroDivisionError"),
        (lambda screen: screen.circle((1, 1), 1, color="bleu"), "color must be a name such as blue"),
        (lambda screen: screen.circle((1, math.nan), 1), "center must be a finite number"),
        (lambda screen: screen.circle((1, 1), -1), "radius must"),
        (lambda screen: screen.circle((1, 1, 1), 1), "center must have (x, y)"),
        (lambda screen: screen.circle(1, 1, 1), "center must be a pair"),
        (lambda screen: screen.circle(("1", "1"), 1), "real numbers"),
        (lambda screen: screen.line((1, 1), "red"), "points must be one list"),
        (lambda screen: screen.rect((1, 1), 2), "size must"),
        (lambda screen: screen.text("score", (1, 1)), "position must"),
        (lambda screen: screen.draw(3), "thing must"),
        (lambda screen: screen.graph("y", math.nan), "value must"),
        (lambda screen: [screen.graph(n, n) for n in range(9)], "at most 4 graphs"),
        (lambda screen: [screen.readout(n, n) for n in range(99)], "at most 24 readouts"),
        (lambda screen: [screen.circle((1, 1), 1) for _ in range(10**9)], "at most 20,000 shapes"),
        (lambda screen: exit(), "SystemExit"),
    ],
)
def test_a_mistake_shows_on_the_canvas_with_its_line_and_step_raises_it(mistake, words):
    def game(screen):
        screen.circle((2, 2), 1)
        yield
        mistake(screen)

    view = play(game)
    frame = ask(view, "step")
    assert frame["halted"] and words in frame["message"] and ": (lambda screen" in frame["message"]
    assert drawn(view, "circle")[0].tolist() == [[2, 2, 1]]
    with pytest.raises((Exception, SystemExit)):
        view.step()
    assert ask(view, "resume")["message"] == ""


def never_yields(screen):
    while True:
        screen.circle((1, 1), 1)


def takes_nothing():
    yield


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (
            never_yields,
            "no `yield`. Put one at the end of its loop, to show each frame\nin never_yields, line",
        ),
        (lambda screen: screen.circle((1, 1), 1), "no `yield`"),
        (takes_nothing, "def takes_nothing(screen)"),
    ],
)
def test_what_is_not_a_game_says_so_on_the_canvas(game, words):
    view = play(game)
    assert words in ask(view, "look")["message"] and view._repr_mimebundle_()["image/png"]


def test_a_loop_that_neither_draws_nor_yields_is_stopped_at_its_line(monkeypatch):
    def stuck(screen):
        while True:
            screen.time += 1

    monkeypatch.setattr(runner, "LONGEST_FRAME", 0.2)
    assert "never reaches a `yield`?\nin stuck, line" in ask(play(stuck), "look")["message"]


def test_a_game_may_hand_on_to_another_even_after_a_loop():
    def game(screen):
        for level in range(4):
            screen.readout("Level", level)
        return fall(screen, start=level)

    assert play(game).readouts["y"] == "3"
    assert play(lambda screen: fall(screen, start=2)).readouts["y"] == "2"


def test_a_game_that_returns_ends_with_its_last_words_over_its_last_frame():
    def game(screen):
        screen.circle((2, 2), 1)
        yield
        screen.text((1, 1), "<b>$Done$")

    view = play(game)
    frame = run(view, 5)
    assert (
        frame["halted"] and frame["message"] == "" and drawn(view, "circle") and texts(view) == ["<b>$Done$"]
    )
    assert "Done" in view._repr_mimebundle_()["text/plain"]


def test_print_shows_under_the_view_and_is_capped():
    def game(screen):
        for n in range(10**6):
            print(n, "x" * 999)
            yield

    lines = run(play(game), 50)["printed"].splitlines()
    assert [line.split()[0] for line in lines] == [str(n) for n in range(43, 51)] and len(lines[0]) == 200


def test_an_endless_rule_is_stopped_once_and_choosing_another_clears_it(monkeypatch):
    def stuck(contact, v, bumper):
        print("hit")
        while v @ contact.normal < 0:
            v + contact.normal

    monkeypatch.setattr(runner, "LONGEST_FRAME", 0.5)
    view = BumperLab(stuck)
    with pytest.raises(TimeoutError, match="never ends.*\nin stuck, line"):
        view.step(60)
    for action in "sync", "advance":
        frame = ask(view, action, clock=len(action))
        assert frame["halted"] and frame["printed"] == "hit"
    view.controls["rule"].value = "true impulses"
    assert run(view, 60)["message"] == "" and view.game.hit_count > 0


def test_every_kind_of_thing_is_drawn_where_it_is():
    def game(screen):
        screen.draw(World([(1, 2), (3, 4)], (0, 0), [0.5, 0.25], walls=[Wall((1, 1), (2, 1), 0.125)]))
        screen.draw(Circle((5, 6), 2), color="orange")
        screen.draw(launch(20, [30, 45]))
        screen.circle([], 1, color=(1, 0, 0))
        screen.rect((1, 2), (3, 4))
        screen.arrow((1, 2), (3, 4))
        yield

    view = play(game)
    assert [rows.tolist() for rows in drawn(view, "circle")] == [[[1, 2, 0.5], [3, 4, 0.25]], [[5, 6, 2]], []]
    assert drawn(view, "capsule")[0].tolist() == [[1, 1, 2, 1, 0.125]]
    assert drawn(view, "rect")[0].tolist() == drawn(view, "arrow")[0].tolist() == [[1, 2, 3, 4]]
    assert_allclose([path[-1] for path in drawn(view, "line")], [(35.312, 0), (40.775, 0)], atol=1e-3)


def test_a_world_plays_as_it_is_and_a_disc_is_thrown_but_not_through_a_wall():
    wall = Wall((5, 0), (5, 9))
    world = World([(2, 2)], (0, 0), 0.3, restitution=0.5, size=(16, 9), walls=[wall])
    view = play(world)
    view._repr_mimebundle_()
    ask(view, "step", pointers=[[2, 2, True], [2, 2.5, True]])
    drag(view, (2, 2.5), (2, 2.5))
    view.step(6)
    assert_allclose([world.velocities[0], world.positions[0]], [(0, 10), (2, 2 + 7 / 6)])
    ask(view, "look", pointers=[[*world.positions[0], True], [12, 4, True]])
    view.step(60)
    assert world.positions[0, 0] < 4.71
    view.reset()
    assert world.positions.tolist() == [[2, 2]] and world.walls == [wall]


@pytest.mark.parametrize("world", [World(), World([(1e9, 0)], (1, 0), 1e-9), World(walls=[Wall((1, 1))])])
def test_odd_worlds_have_a_picture(world):
    view = play(world)
    assert run(view, 2)["message"] == "" and view._repr_mimebundle_()["image/png"]


def test_flights_fly_together_in_real_time_and_end_at_the_last_landing():
    high, low = launch(20, 60), launch(20, 30, body=BODIES["pumpkin"])
    view = play(high, low)
    view.step(60)
    assert_allclose(np.vstack(drawn(view, "circle"))[:, :2], [high.position(1), low.position(1)], 1e-6)
    assert run(view, 999)["halted"] and view.readouts["Time"] == f"{high.flight_time:.3f} s"
    assert run(play(launch(0, 0)), 1)["halted"]
    with pytest.raises(ValueError, match="200 shots"):
        play(launch(1, np.arange(999)))


@pytest.mark.parametrize(
    "game", ["01 turret", "02 bulldozer", "03 crash", "04 basket", "05 air_race", "08 glider"]
)
def test_a_lessons_last_game_waits_for_the_exercise_and_then_runs_the_answer(game):
    (cell,) = (cell for cell in CELLS[game[:2]] if "exercise-play" in cell.metadata.get("tags", []))
    assert "not tried yet" in cell.outputs[0].data["text/plain"]
    view = start(game)
    view.step(30)
    before = np.vstack(drawn(view, "circle"))
    view.step(200)
    assert "not tried" not in " ".join(texts(view))
    assert not np.array_equal(before, np.vstack(drawn(view, "circle")))


@pytest.fixture(scope="module")
def lesson_09():
    names = {}
    for cell in CELLS["09"]:
        if ("screen" in cell.source or "import" in cell.source) and "share()" not in cell.source:
            assert len([line for line in cell.source.splitlines() if line]) <= 32
            exec(cell.source, names)
    return names


@pytest.mark.slow
def test_breakout_can_be_won(lesson_09):
    view, random = play(lesson_09["breakout"], speed=16), np.random.default_rng(0)
    for _ in range(3000):
        balls = drawn(view, "circle")[0]
        x = float(balls[0, 0] + random.uniform(-0.8, 0.8)) if len(balls) else 8
        if ask(view, "look", pointers=[[x, 1, True], [x, 1, False]])["halted"]:
            break
        view.step(3)
    assert texts(view) == ["You win!"]


@pytest.mark.slow
def test_the_peg_game_can_be_won(lesson_09):
    view = play(lesson_09["peg_game"])
    while not texts(view):
        (angle, *_) = launch_angles(9, drawn(view, "capsule", palette.OTHER)[0][0, :2], 8.6, x0=8)
        aim = 8 + math.cos(math.radians(angle)) / 3, 8.6 + math.sin(math.radians(angle)) / 3
        ask(view, "look", pointers=[[*aim, True], [*aim, False]])
        view.step(30)
        assert int(view.readouts["Shots"]) < 50
    assert texts(view)[0].startswith("Cleared in")


@pytest.mark.parametrize(
    ("friction", "verdict"), [(0.2, "Not in the zone"), (0.25, "Parked!"), (0.6, "Not in the zone")]
)
def test_the_ramp_is_as_its_lesson_says(lesson_09, friction, verdict):
    view = play(lesson_09["ramp"], friction=friction)
    view.step(10)
    assert float(view.readouts["Acceleration (m/s²)"]) == float(view.readouts["Formula for the ramp"])
    view.step(900)
    assert texts(view) == [verdict]


def test_a_cell_and_the_page_may_run_a_game_at_the_same_time():
    def game(screen):
        for frame in itertools.count():
            time.sleep(0.001)
            screen.readout("Frame", frame)
            yield

    view = play(game)
    view.tell = lambda *_: None
    with ThreadPoolExecutor() as page:
        answered = page.submit(lambda: [view.answer(request(view, "step")) for _ in range(30)])
        for _ in range(30):
            view.step()
        answered.result()
    assert view.readouts == {"Frame": "60"}


def test_showing_a_game_changes_nothing_of_the_students():
    class Game:
        world, lives = World([(8, 8)], (0, 0), 0.5, gravity=9.81, size=(16, 9)), 99

    def game(screen):
        while True:
            yield
            Game.world.step(screen.dt)
            Game.lives -= 1

    def response(contact, player, bumper):
        Game.lives -= 1
        return player, bumper

    class Rules(CannonGame):
        def fire(self):
            Game.lives -= 1

    for view in play(game), BumperLab(response), CannonRange(Rules):
        assert view._repr_mimebundle_()["image/png"]
    assert (Game.lives, Game.world.positions.tolist()) == (99, [[8, 8]])


def saved_picture(game):
    content = base64.b64decode(play(game)._repr_mimebundle_()["image/png"])
    return np.array(Image.open(io.BytesIO(content)).convert("RGB"))


@pytest.mark.parametrize(
    ("center", "radius", "share"), [((1, 1), 1e12, 1), ((8 - 1e6, 4), 1e6, 0.5), ((2e12, 1), 1e12, 0)]
)
def test_a_huge_circle_is_saved_as_it_is_seen(center, radius, share):
    def game(screen):
        screen.circle(center, radius, "black")
        screen.draw(Wall((0, -1e13), (1, -1e13), 1e12))
        screen.line([(-1e12, 20), (1e12, 20)], dashed=True)
        yield

    assert (saved_picture(game) < 50).mean() == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize(
    "color", ["Light Blue", "#3a8", "#33AA88", (0.2, 0.6, 1), "tab:blue", "white", "0.5", "r"]
)
def test_a_colour_is_what_matplotlib_takes_it_for(color):
    assert to_hex(palette.code(color)) == to_hex(color.replace(" ", "") if isinstance(color, str) else color)
