"""Stopping a student's code, and keeping what it prints apart from a cell's."""

import contextlib
import dataclasses
import os
import random
import subprocess
import sys
import threading
import time
import traceback
import weakref
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from physlab import student_code
from physlab.printed import Printed
from physlab.student_code import Runaway, limited, their_line


def spins():
    while True:
        pass


def swallows():
    while True:
        try:  # noqa: SIM105
            time.sleep(0.01)
        except:  # noqa: E722
            pass


def swallows_twice():
    while True:
        try:  # noqa: SIM105
            swallows()
        except:  # noqa: E722
            pass


def recurses(n=99):
    return n < 2 or recurses(n - 1) + recurses(n - 2)


def stopped(work, seconds=0.05):
    with pytest.raises(Runaway) as caught, limited(seconds):
        work()
    return caught.value


@pytest.mark.parametrize("work", [spins, swallows, swallows_twice, recurses])
def test_it_is_stopped_on_any_thread_and_its_line_is_known(work):
    with ThreadPoolExecutor() as pool:
        errors = stopped(work), pool.submit(stopped, work).result()
    assert all(
        str(error) == "0.05 s" and their_line(error).startswith(f"in {work.__name__}") for error in errors
    )
    assert sys.gettrace() is None


def test_a_loop_that_gathers_is_stopped_by_its_memory_and_lets_go_of_it(monkeypatch):
    monkeypatch.setattr(student_code, "MOST_MEGABYTES", 40)
    made = []

    def gathers():
        heap = []
        while len(heap) < 1000:
            heap.append(np.ones(125_000))
            made.append(weakref.ref(heap[-1]))
            time.sleep(0.001)

    assert str(error := stopped(gathers, 60)) == "40 MB" and "in gathers" in their_line(error)
    assert not any(array() is not None for array in made)


def test_each_of_two_limits_answers_for_itself():
    def inner(seconds):
        with contextlib.suppress(Runaway), limited(seconds):
            spins()

    assert str(stopped(lambda: inner(60))) == "0.05 s"
    with limited(60):
        inner(0.05)


def test_a_thousand_blocks_start_no_thread(monkeypatch):
    stopped(spins)
    monkeypatch.setattr(threading.Thread, "start", None)
    for _ in range(1000):
        with limited(1):
            pass
    assert str(stopped(spins)) == "0.05 s"


@pytest.mark.skipif(sys.version_info < (3, 12), reason="Python in a browser is 3.12 or newer")
def test_it_is_stopped_where_there_are_no_threads():
    program = """
import threading
from tests.test_student_code import *
def refuse(_):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
for work in 2 * [spins, swallows, swallows_twice, recurses]:
    print(their_line(stopped(work)).split()[1])
"""
    names = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60).split()
    assert names == 2 * ["spins,", "swallows,", "swallows_twice,", "recurses,"]


def test_pythons_own_library_is_not_blamed_where_it_is_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "python314.zip", "w") as library:
        for module in random, traceback:
            library.write(module.__file__, f"{module.__name__}.py")
    (tmp_path / "mine.py").write_text("""import random
from physlab.student_code import their_line
try:
    random.choice([])
except IndexError as error:
    print("python314.zip" in random.__file__, their_line(error))
""")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([library.filename, os.getcwd()])}
    said = subprocess.check_output([sys.executable, tmp_path / "mine.py"], env=environment, text=True)
    assert said == "True in <module>, line 4: random.choice([])\n"


def test_a_folder_whose_name_begins_like_physlabs_is_the_students():
    name = f"{os.path.dirname(student_code.__file__)}-homework{os.sep}mine.py"
    assert student_code._is_theirs(name) and not student_code._is_theirs(student_code.__file__)


def test_code_that_a_dataclass_wrote_is_not_blamed():
    frozen = dataclasses.make_dataclass("Frozen", ["x"], frozen=True)(1)
    with pytest.raises(AttributeError) as caught:
        frozen.x = 2
    assert their_line(caught.value).endswith(": frozen.x = 2")


def test_a_student_who_catches_everything_is_told_what_it_was():
    said = []

    def catches():
        try:
            spins()
        except BaseException as error:
            said.append(f"{type(error).__name__}: {error}")
            raise

    stopped(catches)
    assert said == ["Stopped: physlab stopped this code, which seems never to end"]


def test_two_threads_that_print_at_once_each_keep_their_own(capsys):
    game, check, entered, leave = Printed(), Printed(), threading.Event(), threading.Event()

    def frame():
        with game.catching():
            entered.set()
            leave.wait()
            print("game", flush=True)

    (thread := threading.Thread(target=frame)).start()
    entered.wait()
    print("cell", flush=True)
    assert sys.stdout.encoding
    with check.catching():  # it ends after the game's, though it began later
        leave.set()
        thread.join()
        print("check")
    print("after")
    assert (str(game), str(check), capsys.readouterr().out) == ("game", "check", "cell\nafter\n")
