"""A shared game is the same game, or is refused with what is missing. The oracle is IPython, running the cells."""

import json
import re
import subprocess
import sys
import zlib
from urllib.parse import parse_qsl

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from physlab import CannonGame
from physlab.kit.course import lessons
from physlab.widgets.sharing.cells import code_of_game, up_to_the_last_view
from physlab.widgets.sharing.giving import tried
from physlab.widgets.sharing.running import Game
from physlab.widgets.view import widget
from tests.widgets.requests import ask
from tests.widgets.test_links import unpacked

PLAY = "from physlab.widgets import play"
GAME = "def game(screen, speed=2):\n    screen.readout('Value', repr((VALUE, speed)))\n    yield\n"
START = "view = play(game, speed=(1, 9))"
ON_A_PAGE = """import json, sys
from physlab.widgets.sharing.host import start
request = dict(id="", action="look", pixels=None, sets=[], deliberate=False, keys=[], tapped=[], pointers=[])
answer = start(sys.argv[1], lambda frame, _: print(json.dumps(json.loads(frame)["readouts"]), file=sys.stderr))
answer(json.dumps(request))"""


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """Runs cells, and returns the shell's names."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(CannonGame, "gravity", CannonGame.gravity)
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    monkeypatch.setattr(widget, "get_ipython", lambda: shell)
    widget.MADE.clear()

    def run(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=True)
        return shell.user_ns

    yield run
    shell.cleanup()


def shared(view):
    return ask(view, "share")["given"]


def as_a_friend_sees_it(given):
    task = json.dumps(unpacked(dict(parse_qsl(given["link"]))["code"]))
    page = subprocess.run([sys.executable, "-c", ON_A_PAGE, task], capture_output=True, text=True)
    assert page.returncode == 0, page.stderr
    return {label: text for label, text, _ in json.loads(page.stderr)}


SAME = {
    "set again": ["VALUE = 1", "VALUE = 2", GAME + START],
    "added to": ["VALUE = 1", GAME + "VALUE += 1\n" + START],
    "by a second name": ["VALUE = [1]", "other = VALUE", "other.append(2)", GAME + START],
    "by a function": ["VALUE = [0]", "def fill(a): a[0] = 5", "fill(VALUE)", GAME, START],
    "by global": ["def set_up():\n    global VALUE\n    VALUE = 8", "set_up()", GAME + START],
    "a class attribute": ["class Rules: g = 1", "Rules.g = 2", "VALUE = Rules.g\n" + GAME + START],
    "a library's class attribute": [
        "from physlab import CannonGame",
        "Rules = CannonGame\nRules.gravity = 3",
        "VALUE = CannonGame.gravity\n" + GAME + START,
    ],
    "a seed": ["import random", "random.seed(4)", "VALUE = random.random()\n" + GAME + START],
    "a seed by name": [
        "from random import seed\nseed(4)",
        "import random\nVALUE = random.random()\n" + GAME + START,
    ],
    "a seed by a star": ["from random import *", "seed(4)", "VALUE = random()\n" + GAME + START],
    "NumPy's seed": ["import numpy as np\nnp.random.seed(1)", "VALUE = np.random.rand()\n" + GAME + START],
    "% and ! in a string": ['VALUE = """\n%wall\n!door\n"""\n%time x = 1\n' + GAME + START],
    "a timed line": ["VALUE = 1", "%time VALUE = 2", GAME + START],
    "cells that failed": ["VALUE = 1", "VALUE = oops\nVALUE = 9", "oops (", "import no_such", GAME + START],
    "a cell that was mended": ["VALUE = [1]\noops", "VALUE = [2]", GAME + START],
    "a library that it does not need": ["import pytest", "VALUE = 3", GAME + START],
    "the first of two": ["VALUE = 1\n" + GAME + START + "\nplay(game, speed=7)"],
    "its controls": ["VALUE = 1\n" + GAME + START + "\nview.controls['speed'].value = 5"],
    "an exercise's function": [
        "from physlab.exercises import check",
        "def f(*_): return 6\ncheck('9.4', f)",
        "VALUE = f()\n" + GAME + START,
    ],
}


@pytest.mark.parametrize("cells", SAME.values(), ids=SAME)
def test_a_friend_gets_the_same_game(notebook, cells):
    view = notebook(PLAY, *cells)["view"]
    assert as_a_friend_sees_it(shared(view)) == view.readouts != {}


def test_a_game_that_stands_alone_takes_only_its_imports_and_its_sliders(notebook):
    cells = (
        "import sympy, math\nsecret = VALUE = 'my notes'",
        "VALUE = math.pi\n" + GAME + START,
        "secret = 2",
    )
    view = notebook(PLAY, *cells)["view"]
    ask(view, "look", sets=[("speed", 8)])
    given = shared(view)
    assert as_a_friend_sees_it(given) == view.readouts and "8" in view.readouts["Value"]
    assert "sympy" not in given["code"] and "secret" not in given["code"]
    assert given["link"].startswith("game=Game&") and given["name"] == "game.html" and shared(view) == given


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["VALUE = 1", "VALUE = 2\noops", GAME + START], "needs VALUE.*NameError"),
        (["VALUE = []", "VALUE.append(1)\n1 / 0", GAME + START], "needs VALUE.*ZeroDivisionError"),
        (
            ["%%writefile a.txt\n1", "VALUE = open('a.txt').read()", GAME + START],
            "needs VALUE(?s:.*)no other files",
        ),
        (["import pytest", "VALUE = pytest.__name__\n" + GAME + START], "imports pytest"),
        (["VALUE = !echo 1", GAME + START], "uses VALUE, which no cell"),
        (
            ["from physlab.widgets import *\nlab = ThrowLab()", "VALUE = lab.readouts", GAME + START],
            "uses lab",
        ),
        (["VALUE = 1", GAME + START, "VALUE = 2"], "later cell has changed VALUE"),
        (["VALUE = 1 / 0", "def game(screen, speed):\n    yield\n    VALUE\n" + START], "needs VALUE"),
        ([GAME.replace("VALUE", "1 / 0") + START], "mend Game.*ZeroDivisionError"),
    ],
)
def test_or_else_it_is_refused(notebook, cells, words):
    assert re.search(words, shared(notebook(PLAY, *cells)["view"])["refusal"])


def test_text_that_was_changed_or_deleted_is_not_shared(notebook):
    gone = ["import random\noops", "VALUE = random.randint(3, 3)  # my phone", "notes = 'deleted'"]
    cells = [PLAY, "from physlab.exercises import check, hint", "VALUE = random.randint(4, 4)", GAME + START]
    view = notebook(*cells[:2], *gone, *cells[2:])["view"]
    given = ask(view, "share", cells=cells)["given"]
    assert as_a_friend_sees_it(given) == view.readouts
    assert not re.search("phone|deleted|oops|exercises", given["code"])
    assert "changed or deleted" in ask(view, "share", cells=cells[:2] + cells[3:])["given"]["refusal"]


def test_a_game_that_was_edited_and_run_again_still_stands_alone(notebook):
    game = "import random\nrandom.seed(1)\nVALUE = random.random()\n" + GAME + START
    view = notebook(PLAY, "notes = 1", game + "  # old", game, game)["view"]
    assert ask(view, "share", cells=[PLAY, "notes = 1", game])["given"]["code"] == f"{PLAY}\n\n{game}\n"


def test_an_old_button_gives_the_newest_game(notebook):
    button = notebook(PLAY + ", share", "VALUE = 1\n" + GAME + START, "button = share()")["button"]
    notebook("VALUE = 'newer'\n" + GAME + START)
    button.send = (sent := []).append
    button._handle_custom_msg({}, [])
    link = json.loads(sent[0]["text"].partition('id="given">')[2].partition("</script>")[0])["link"]
    assert "newer" in as_a_friend_sees_it({"link": link})["Value"]


def test_a_history_that_was_reset_gives_no_older_game(notebook):
    notebook(
        PLAY, "x = 1", "x = 2", "VALUE = 'older'\n" + GAME + START, "get_ipython().reset(new_session=True)"
    )
    button = notebook(
        PLAY + ", share", GAME.replace("game", "newer") + "VALUE = 1\nplay(newer)", "b = share()"
    )["b"]
    assert button.name == "newer.html"


def test_a_game_too_long_for_a_link_is_still_a_file(notebook):
    noise = "".join(f"{zlib.crc32(bytes(n)):x}" for n in range(9000))
    view = notebook(PLAY, f"VALUE = len('{noise}')\n" + GAME + START)["view"]
    assert shared(view)["link"] == "" and "game=Game" in ask(view, "file")["given"]["text"]


def test_a_notebook_that_is_not_running_gives_its_last_view():
    cells = [
        "from physlab.widgets import play as go",
        GAME,
        "def main():\n    go(game)",
        "main()",
        "# go(game)",
        "x = 1",
    ]
    assert up_to_the_last_view(cells) == cells[:4]


@pytest.mark.slow
@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_game_of_the_course_can_be_shared(lesson):
    cells = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    for end, cell in enumerate(cells, 1):
        if (
            "A game: " in str(cell.outputs)
            and "exercise" not in str(cell.metadata)
            and lesson.name[:2] != "10"
        ):
            code = code_of_game([cell.source for cell in cells[:end]])
            assert cell.source in code and len(code) < len(cell.source) + 200
            assert not tried(Game(code), lesson.name).error
