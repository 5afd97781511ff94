"""Keys, the camera, sprites, sounds, colours and graphs, and a beginner's slips with them."""

import copy
import io
import json
import math
from collections import deque

import numpy as np
import pytest
from matplotlib.figure import Figure

from physlab import World, aim_sqrt, simulated_track
from physlab.widgets import BumperRing, CannonRange, ThrowLab, play
from physlab.widgets.view import palette, snapshot
from tests.widgets.requests import ask, drawn


def each_frame(action, **settings):
    def game(screen):
        while True:
            action(screen)
            yield

    return play(game, **settings)


def test_step_holds_its_input_and_taps_a_new_key_once():
    seen = []
    view = each_frame(lambda s: seen.append((s.pointer, s.pressed, s.clicked, s.keys, s.tapped)))
    view.step(2, pointer=(3, 4), pressed=True, keys=["a"])
    view.step(pointer=np.array([5, 4]), pressed=True, keys={"A", "enter"})
    view.step()
    view.step(keys="shift", pressed=True)
    assert seen[1:] == [
        ((3, 4), True, True, {"a"}, {"a"}),
        ((3, 4), True, False, {"a"}, set()),
        ((5, 4), True, False, {"a", "enter"}, {"enter"}),
        (None, False, False, set(), set()),
        ((8, 4.5), True, True, {"shift"}, {"shift"}),
    ]
    ask(view, "step")
    assert seen[-1] == (None, False, False, set(), set()) and str(seen[1][3]) == "{'a'}"
    for bad in {"keys": ["ArrowLeft"]}, {"keys": 3}, {"pointer": 3}:
        with pytest.raises(ValueError, match=next(iter(bad))):
            view.step(**bad)


def test_each_press_is_released_once_however_short_it_or_the_gap_was():
    seen = []
    view = each_frame(lambda screen: seen.append(["a" in keys for keys in (screen.tapped, screen.released)]))
    for held, tapped in ("a", "a"), ("a", ""), ("a", "a"), ("", ""), ("", ""), ("", "a"), ("", ""), ("", ""):
        ask(view, "step", keys=list(held), tapped=list(tapped))
    assert np.transpose(seen[1:]).tolist() == [[1, 0, 1, 0, 0, 1, 0, 0], [0, 0, 1, 1, 0, 0, 1, 0]]


def test_a_game_that_reads_only_releases_gets_its_keys():
    view = each_frame(lambda screen: screen.readout("Up", "r" in screen.released))
    assert ask(view, "look")["keys"] == {"names": ["r"], "any": False}
    view.step(5, keys=["r"])
    view.step()
    assert view.readouts["Up"] == "True"


@pytest.mark.parametrize(
    ("held", "compare", "notice"),
    [
        ("left", lambda key: key == "Left", "No key is called 'Left'. Did you mean 'left'?"),
        ("up", lambda key: key != "ArrowUp", "No key is called 'ArrowUp'. Did you mean 'up'?"),
        ("w", lambda key: key in ("W", "S"), "No key is called 'W'. Did you mean 'w'?"),
        ("space", lambda key: key == " ", "No key is called ' '. Did you mean 'space'?"),
        ("w", lambda key: key in ("W", "w"), ""),
        ("left", lambda key: key in ("right", "Game over", None, 3), ""),
    ],
)
def test_a_wrong_name_in_a_loop_over_the_keys_gets_a_notice_and_the_game_goes_on(held, compare, notice):
    seen = []
    view = each_frame(lambda screen: seen.extend(map(compare, screen.tapped)))
    frame = ask(view, "step", keys=[held], tapped=[held])
    assert (frame["message"], frame["halted"], seen) == (notice, False, [compare(held)])


def test_a_key_from_a_loop_is_a_string_like_any_other():
    seen = []
    each_frame(lambda screen: seen.extend(screen.keys)).step(keys=["left"])
    (key,) = seen
    assert {"left": 1}[key] == {key: 1}["left"] and {key, "left"} == {"left"} and copy.deepcopy(key) == key
    assert (f"{key}", repr(seen), json.dumps(seen)) == ("left", "['left']", '["left"]')


@pytest.mark.parametrize("slip", [lambda screen: list(screen.pressed), lambda screen: "a" in screen.pressed])
def test_pressed_taken_for_the_keys_is_named(slip):
    assert "are in screen.keys" in ask(each_frame(slip), "look")["message"]


def test_any_key_that_types_a_character_may_be_asked_about():
    view = each_frame(lambda screen: screen.readout("Down", [key in screen.keys for key in ",é7"]))
    ask(view, "step", keys=["é"])
    assert view.readouts["Down"] == "False, True, False"


@pytest.mark.parametrize(
    "use",
    [
        lambda screen: screen.pointer[0],
        lambda screen: screen.pointer.x,
        lambda screen: [*screen.pointer],
        lambda screen: screen.pointer - np.zeros(2),
        lambda screen: math.dist(screen.pointer, (0, 0)),
        lambda screen: screen.circle(screen.pointer, 1),
        lambda screen: screen.line([(0, 0), screen.pointer]),
        lambda screen: screen.sprite(screen.pointer, "🚀"),
        lambda screen: aim_sqrt((0, 0), screen.pointer, 5),
    ],
)
def test_a_pointer_of_none_is_explained(use):
    assert "under `if screen.pointer:`" in ask(each_frame(use), "look")["message"]


def test_the_pointer_is_not_blamed_for_other_mistakes():
    def game(screen):
        yield screen.pointer
        yield len(None)

    for view in play(game), each_frame(lambda screen: screen.pointer or 1 + "1"):
        message = ask(view, "step")["message"]
        assert "TypeError" in message and "if screen.pointer" not in message


def test_step_drags_a_labs_knob():
    view = ThrowLab()
    view.step(pointer=view.runner.screen.handles["aim"][:2], pressed=True)
    view.step(pointer=(5, 15), pressed=True)
    assert view.controls["angle_deg"].value > 65


def test_the_page_is_told_which_keys_a_game_uses():
    def duel(screen):
        while "w" not in screen.keys:
            yield
        yield "s" in screen.tapped

    assert ask(view := play(duel), "look")["keys"] == {"names": ["w"], "any": False}
    assert ask(view, "step", keys=["w"])["keys"] == {"names": ["s", "w"], "any": False}
    for asking in lambda screen: screen.keys & {"a", "d"}, lambda screen: {"a", "d"} & screen.tapped:
        assert ask(each_frame(asking), "look")["keys"] == {"names": ["a", "d"], "any": False}
    assert ask(each_frame(lambda screen: sorted(screen.tapped)), "look")["keys"] == {"names": [], "any": True}
    assert ask(each_frame(lambda screen: screen.pointer), "look")["keys"] is None
    assert ask(BumperRing(), "step")["keys"] is None


def test_the_camera_moves_the_picture_and_a_resting_pointer_with_it():
    def game(screen):
        assert screen.camera == (8, 4.5)
        for x in range(100, 200):
            screen.readout("Pointer", screen.pointer)
            screen.camera = x, 0
            yield

    view = play(game)
    ask(view, "step", pointers=[[9, 4.5, False]])
    assert view.readouts["Pointer"] == "101, 0"
    assert ask(view, "step")["panels"][0]["shift"] == (94, -4.5) and view.readouts["Pointer"] == "102, 0"
    snapshot.paint_figure(figure := Figure(dpi=100), view.runner.screen)
    assert np.mean(figure.axes[0].get_xlim()) == pytest.approx(102)
    view.step(3, pointer=(7, 7))
    assert view.readouts["Pointer"] == "7, 7"


def test_sounds_are_sent_once_and_capped():
    view = each_frame(lambda screen: screen.clicked and [screen.sound(440 + n, 9) for n in range(99)])
    frame = ask(view, "step", pointers=[[1, 1, True]])
    assert frame["sounds"] == [(440 + n, 1) for n in range(93, 99)] and ask(view, "step")["sounds"] == []


def test_the_cannon_sounds_and_a_lab_does_not():
    view = CannonRange()
    view.step(80, pointer=(30, 5), pressed=True)
    heard = [sound for _ in range(120) for sound, _ in ask(view, "step")["sounds"]]
    assert heard[:2] == ["shot", "hit"]
    assert ask(ThrowLab(), "fire")["sounds"] == []


def test_each_disc_or_tag_has_its_colour():
    world = World()
    for x, tag in enumerate(["a", None, ["a list"], "b"]):
        world.add((x, 0), (0, 0), 0.25, tag=tag)

    def paint(screen):
        screen.draw(world, color={"a": "red", "b": "green"})
        screen.circle([(5, 0), (6, 0)], [1, 2], color=["red", (0, 0.62, 0.45)])
        screen.circle([(7, 0)] * 3, 1, color=[0, 0, 0])

    view = each_frame(paint)
    places = {
        color: np.vstack(drawn(view, "circle", color))[:, 0].tolist()
        for color in (palette.FORCE, palette.SUBJECT, palette.VELOCITY, "#000000")
    }
    assert list(places.values()) == [[0, 5], [1, 2], [3, 6], [7, 7, 7]]


def test_a_graph_has_a_curve_for_each_name():
    view = each_frame(lambda screen: screen.graph("v", {"_up": screen.time, "$x^$": -screen.time}))
    view.step(60)
    assert [rows[-1].tolist() for rows in drawn(view, "line", panel=1)] == [[1, 1], [1, -1]]
    assert [name for name, _ in ask(view, "look")["panels"][1]["key"]] == ["_up", "$x^$"]
    assert view._repr_mimebundle_()["image/png"]


def test_an_emoji_is_saved_as_its_name_and_never_as_a_box():
    def paint(screen):
        screen.sprite((3, 3), "🚀", 3, angle_deg=30)
        screen.sprite((5, 3), "❤️", 0)
        screen.sprite((5, 3), "👨‍👩‍👧", 1e12)
        screen.text((8, 8), "Win 🎉")

    snapshot.paint_figure(figure := Figure(dpi=100), each_frame(paint).runner.screen)
    figure.savefig(io.BytesIO())  # a missing letter's warning would be an error
    assert {"rocket", "Win (party popper)"} < {text.get_text() for text in figure.axes[0].texts}


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda screen: screen.circle(3, 4, 1), r"center must be a pair .* screen.circle\(\(3, 4\), 1"),
        (lambda screen: screen.circle((1, 1), 1, False), "False stands in the colour's place.*fill=False"),
        (lambda screen: screen.line((0, 0), (3, 3)), "one list of all the points"),
        (lambda screen: screen.line(0, 0, 3, 3), "one list of all the points"),
        (lambda screen: screen.line([(0, 0), (3, 3)], 4), "needs its name.*width=4"),
        (lambda screen: screen.rect(1, 2, 3, 4), "corner must be a pair"),
        (lambda screen: screen.rect((1, 2), 3, 4), r"size must be a pair \(width, height\)"),
        (lambda screen: screen.text(1, 2, "Hi"), "position must be a pair"),
        (lambda screen: screen.sprite("🚀", (1, 1)), "center must come first"),
        (lambda screen: screen.sprite((1, 1), "ship.png"), "one emoji"),
        (lambda screen: screen.circle([(1, 1)], 1, ["red", "blue"]), "one colour or 1, got a list of 2"),
        (lambda screen: screen.sound("boom"), "'hit', 'coin'"),
        (lambda screen: screen.sound(3), "pitch in hertz"),
        (lambda screen: screen.graph("v", dict.fromkeys(range(99), 1)), "at most 8 curves"),
        (lambda screen: setattr(screen, "camera", 3), "camera must be one"),
        (lambda screen: setattr(screen, "camra", (1, 1)), r"no 'camra'. Did you mean screen.camera\?"),
        (lambda screen: setattr(screen, "score", 0), "no 'score'.* plain variable"),
        (lambda screen: setattr(screen, "sound", "coin"), r"screen.sound\(...\)"),
        (lambda screen: screen.cirle((1, 1), 1), r"Did you mean screen.circle\?"),
        (lambda screen: "left" in screen.key, r"Did you mean screen.keys\?"),
        (lambda screen: "Left" in screen.keys, "no key is called 'Left'. Did you mean 'left'"),
        (lambda screen: "ArrowUp" in screen.tapped, "Did you mean 'up'"),
        (lambda screen: "spacebar" in screen.released, "Did you mean 'space'"),
        (lambda screen: " " in screen.keys, "Did you mean 'space'"),
        (lambda screen: "W" in screen.keys, "Did you mean 'w'"),
        (lambda screen: 1 in screen.keys, "Did you mean '1'"),
        (lambda screen: "escape" in screen.keys, "'escape'. The keys are 'left'"),
        (lambda screen: {"a", "rihgt"} & screen.keys, "Did you mean 'right'"),
        (lambda screen: screen.keys.isdisjoint(["Down"]), "Did you mean 'down'"),
        (lambda screen: {"shift", "A"} <= screen.keys, "Did you mean 'a'"),
        (lambda screen: screen.keys == "left", "'left' in screen.keys"),
    ],
)
def test_a_slip_is_named(slip, words):
    with pytest.raises((AttributeError, TypeError, ValueError), match=words):
        each_frame(slip).step()


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (42, "got 42"),
        (simulated_track(), "TrackLab"),
        (None, "no brackets"),
        ((x for x in ()), "no brackets"),
    ],
)
def test_what_is_no_game_is_refused_at_once(game, words):
    with pytest.raises(TypeError, match=words):
        play(game)


def test_a_games_own_size_is_never_silently_the_pictures():
    def grow(screen, size=2):
        yield screen.readout("Size", size)

    def needs_it(screen, size):
        yield screen.readout("Size", size)

    assert "has set the picture's width and height" in ask(play(grow, size=(1, 3)), "look")["message"]
    assert play(grow, size=3).readouts == {"Size": "3"}
    assert "size" in play(grow, size=(1, 3, 0.5)).controls and "size" in play(needs_it, size=(1, 3)).controls


@pytest.mark.parametrize(("value", "text"), [(deque([1, 2.5]), "1, 2.5"), (range(2), "0, 1"), ({1}, "{1}")])
def test_a_readout_takes_any_collection(value, text):
    assert each_frame(lambda screen: screen.readout("a", value)).readouts == {"a": text}
