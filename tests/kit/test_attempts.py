"""A saved verdict counts for the answer that was checked, and for no other."""

import subprocess
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from physlab.exercises import Exercise
from physlab.kit.attempts import attempts
from physlab.verdicts import WORKING_KEY
from physlab.widgets.sharing.cell import Cell
from tests.test_releases import RELEASES, ROOT, git

SET_UP = "from physlab.exercises import Exercise\nten = Exercise('Ten', answer=10)"
LOOP = "mine = 0\nfor n in range(5):\n    step = n\n    mine += step"

WITH_OWN_VARIABLES = [
    "m = []\nfor k in [0, 1]:\n    m.append(? * k)",
    "m = [? * k for k in [0, 1]]",
    "m = list({k: ? * k for k in {n for n in [0, 1]}}.values())",
    "m = []\nfor k in [1]:\n    t = 0\n    while t < ?:\n        t += k\n    if t:\n        u = t\n        m += [u]",
    "k: int = ?\nm: list[int] = [k]",
]


def verdicts(cells):
    return [attempt.verdict for attempt in attempts(cells) if attempt.name]


@pytest.mark.parametrize("name", ["Is it: correct?", "A: not yet.", "B: not tried yet", "C: correct."])
@pytest.mark.parametrize(("answer", "verdict"), [(10, "correct"), (3, "not yet")])
def test_a_name_may_hold_a_verdicts_words(name, answer, verdict, monkeypatch):
    monkeypatch.setattr("physlab.exercises.exercise.MADE", {})
    text = Exercise(name, answer=10).check(answer).text
    cell = new_code_cell("a.check(b)", outputs=[nbformat.v4.new_output("display_data", {"text/plain": text})])
    assert list(attempts([cell])) == [("a", name, verdict)]


@pytest.mark.parametrize(
    ("sources", "old", "new", "verdict"),
    [
        (["mine = 10", "ten.check(mine)"], "10", "11", "not run"),
        (["mine = 10", "ten.check(mine)"], "10", "10\nmine = 11", "not run"),
        (["mine = 10", "print(ten.check(mine))"], "10", "11", "not run"),
        (["half = 5", "mine = 2 * half", "half = 7", "ten.check(mine)"], "5", "6", "not run"),
        (["mine = 5", "mine *= 2", "ten.check(mine)"], "5", "6", "not run"),
        (["def f(x):\n    return k * x", "k = 5", "ten.check(f(2))"], "5", "6", "not run"),
        (["%config Completer.greedy = False\nmine = 10", "ten.check(mine)"], "10", "11", "not run"),
        (["mine = []\nmine.append(10)", "ten.check(sum(mine))"], "10", "11", "not run"),
        (["mine = [0]", "mine[0] = 10", "ten.check(mine[0])"], "10", "11", "not run"),
        (["mine = [0]", "mine[0] = 10", "ten.check(mine[0])"], "mine[0] = 10", "", "not run"),
        (["mine = [0]", "mine[0] += 10", "ten.check(mine[0])"], "10", "11", "not run"),
        (["mine = [4]", "mine.append(6)", "ten.check(sum(mine))"], "4", "5", "not run"),
        (["mine = []", "mine.append(4)", "mine.append(6)", "ten.check(sum(mine))"], "4", "5", "not run"),
        (["a = 4\nm = []", "m.append(a)", "m.append(6)", "ten.check(sum(m))"], "4", "5", "not run"),
        (["class Mine: ...", "Mine.x = 10", "ten.check(Mine.x)"], "10", "11", "not run"),
        (["mine = [10]", "pass", "ten.check(mine[0])"], "pass", "mine[0] = 11", "not run"),
        (["mine = 10", "pass", "ten.check(mine)"], "pass", "mine += 1", "not run"),
        (["mine = 10", "pass", "ten.check(mine)"], "pass", "mine = 11", "not run"),
        (["mine = [10]", "ten.check(mine[0])", "pass"], "pass", "mine.append(3)", "correct"),
        (["mine = 10", "pass", "ten.check(mine)"], "pass", "other[0] = mine\nmine.bit_length()", "correct"),
        (["mine = 10", "mine.bit_length()", "ten.check(mine)"], "mine.bit_length()", "", "correct"),
        ([LOOP, "ten.check(mine)"], "    mine +=", "mine +=", "not run"),
        (["mine = 10", "result = ten.check(mine)", "result"], "10", "11", "not run"),
        (["mine = 10", "ten.check(mine)"], "= 10", "=10  # m\nprint(mine)\nten.hint()", "correct"),
        (["mine = 10\nother = 3", "ten.check(mine)\nprint(other)"], "3", "4", "correct"),
        (["mine = 3", "mine = 10", "ten.check(mine)"], "3", "4", "correct"),
        (["x = 3", "def f(x):\n    return 5 * x", "ten.check(f(2))"], "3", "4", "correct"),
        (["from math import sqrt", "ten.check(sqrt(100))"], "sqrt", "pi, sqrt", "correct"),
    ],
)
def test_a_verdict_falls_with_the_code_that_its_answer_came_from(execute, sources, old, new, verdict):
    notebook = new_notebook(cells=list(map(new_code_cell, [SET_UP, *sources])))
    execute(notebook)
    assert set(verdicts(notebook.cells)) == set(verdicts(notebook.cells[::-1])) == {"correct"}
    changed = next(cell for cell in notebook.cells[1:] if old in cell.source)
    changed.source = changed.source.replace(old, new)
    assert set(verdicts(notebook.cells)) == {verdict}


@pytest.mark.parametrize(
    ("runs", "page"),
    [
        (["m = [0]", "m[0] = 9", "m[0] = 10"], [0, 2, 3]),  # a first try was mended
        (["m = []", "m.append(9)", "m.append(10)"], [0, 2, 3]),
        (["a = 8\nm = [9]", "m[0] = a", "m = [10]"], [0, 1, 3, 2]),  # the answer stands below its check
        (["m = [0]", "m[0] = 9", "m = [10]"], [2, 1, 3]),  # the cells were run out of order
        *(([code.replace("?", "9"), code.replace("?", "10")], [1, 2]) for code in WITH_OWN_VARIABLES),
    ],
)
def test_an_earlier_try_costs_no_mark(execute, runs, page):
    notebook = new_notebook(cells=list(map(new_code_cell, [SET_UP, *runs, "ten.check(m[-1])"])))
    execute(notebook)
    set_up, *cells = notebook.cells
    assert verdicts([set_up, *(cells[n] for n in page)]) == ["correct"]


def test_a_skipped_cell_that_uses_the_same_letter_costs_no_mark(execute):
    notebook = new_notebook(
        cells=list(map(new_code_cell, [SET_UP, "g = 5", "mine = 2 * g\nten.check(mine)"]))
    )
    execute(notebook)
    notebook.cells.insert(2, new_code_cell("g = symbols('g')"))
    assert verdicts(notebook.cells) == ["correct"]
    notebook.cells[2].source = "g += 1"
    assert verdicts(notebook.cells) == ["not run"]


@pytest.mark.parametrize(
    ("code", "names"), list(zip(WITH_OWN_VARIABLES, ["km", "m", "m", "kmtu", "km"], strict=True))
)
def test_every_python_finds_the_same_names_since_a_teachers_is_not_a_students(code, names):
    assert "".join(sorted(Cell(code.replace("?", "1")).makes)) == names


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('answer = 14.1\ncheck("1.1", answer)', [("1.1", "", "not run")]),
        ('answer = ...\ncheck("1.1", answer)', [("1.1", "", "not tried")]),
        ("def f(t):\n    return t\n\n\nmoon.check(f)  # mine", [("moon", "", "not run")]),
        ("## moon.check(mine)", [("moon", "", "not run")]),
        ('Run `check("1.1", answer)`, and then moon.check(answer)', []),
        ("For example:\n```python\nmoon.check(answer)\n```", []),
    ],
)
def test_an_exercise_that_was_turned_into_text_keeps_its_place(source, found):
    assert list(attempts([new_markdown_cell(source)])) == found


def test_code_that_python_cannot_read_costs_no_other_cell_its_mark(recwarn):
    odd = ["x = " + "1 + " * 5000 + "1", "x = " + "-" * 9999 + "1", "x = (", "x = '\0'", r"x = '\d' is 3"]
    cells = list(map(new_code_cell, [*odd, "x = '\ud800'", "moon.check(3)"]))
    assert list(attempts(cells)) == [("moon", "", "not run")] and not recwarn


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_the_verdicts_that_an_earlier_release_saved_read_the_same(tmp_path, release):
    if not git("ls-tree", release):
        pytest.skip(f"not in a clone with commit {release}")
    subprocess.run(["git", "archive", "-o", tmp_path / "old.zip", release, "physlab"], cwd=ROOT, check=True)
    with zipfile.ZipFile(tmp_path / "old.zip") as archive:
        archive.extractall(tmp_path)
    answers = {
        'answer = 10 * 2**0.5\ncheck("1.1", answer)': "correct",
        'print(check("1.1", answer))': "correct",
        'check("1.2", "a: correct")': "not yet",
        'check("1.3", lambda angle_deg, speed: (1, 2))': "not yet",
        'answer = ...\ncheck("1.4", answer)': "not tried",
    }
    first = "import sys; sys.path.insert(0, '.')\nfrom physlab.exercises import check"
    notebook = new_notebook(cells=list(map(new_code_cell, [first, *answers])))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert WORKING_KEY not in str(notebook) and verdicts(notebook.cells) == list(answers.values())
