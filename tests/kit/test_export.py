import os
import re
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from physlab import cli
from physlab.kit import export
from physlab.kit.course import copy_lessons, lessons
from physlab.kit.handout import for_reading
from physlab.widgets.view.saved import WIDGET_TYPE
from tests.test_releases import RELEASES, git


@pytest.fixture
def course(tmp_path, monkeypatch):
    """An installed physlab's copy of the lessons, with the teacher standing elsewhere."""
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    copy_lessons(tmp_path / "physlab-course")
    return tmp_path / "physlab-course"


def is_an_answer(cell):
    is_tagged = cell.cell_type == "markdown" and "answer" in cell.metadata.get("tags", [])
    return is_tagged or cell.source.startswith("<details")


def exercises(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]


@pytest.mark.parametrize("lesson", lessons()[1:-1], ids=lambda path: path.stem)
def test_a_handout_is_blank_whatever_the_teacher_typed(lesson):
    fresh, solved = nbformat.read(lesson, 4), nbformat.read(lesson, 4)
    for cell in exercises(solved):
        cell.source = "# secret\nsecret = 7\n" + cell.source.replace("...", "secret")
    for cell in solved.cells:
        if "exercise" in str(cell.metadata) and cell.cell_type == "code" or cell.source == "progress()":
            cell.outputs = [new_output("stream", text="secret")] * ("setup" not in str(cell.metadata))
    solved.cells.append(new_code_cell("solution('1.1')", outputs=[new_output("stream", text="secret")]))
    handout = for_reading(solved, solutions=False)
    assert [cell.source for cell in exercises(handout)] == [cell.source for cell in exercises(fresh)]
    assert not re.search(r"secret|: correct|Why\.|Run its cell", str(handout))


@pytest.mark.parametrize("lesson", lessons()[1:-1], ids=lambda path: path.stem)
def test_a_handout_loses_the_folded_answers_and_the_recap_and_nothing_else(lesson):
    whole, key = nbformat.read(lesson, 4), for_reading(nbformat.read(lesson, 4), solutions=True)
    handout = for_reading(nbformat.read(lesson, 4), solutions=False)
    assert str(key).count("<details") >= str(whole).count("Show the answer<") > 0
    assert "<details" not in str(handout)
    *kept, recap = (cell.source for cell in whole.cells if not is_an_answer(cell))
    onward = recap.split("\n\n", 2)[2]  # after its heading and its list
    assert [cell.source for cell in handout.cells] == [*kept, onward] and key.cells[-1].source == recap
    with_results = {cell.id for cell in whole.cells if cell.get("outputs") and cell not in exercises(whole)}
    assert all(cell.outputs for cell in handout.cells if cell.id in with_results)


def test_a_recap_stays_where_nothing_was_to_be_predicted():
    cells = [new_markdown_cell("## Recap\n\n- g is 9.81.")]
    assert "9.81" in str(for_reading(new_notebook(cells=cells), solutions=False))


def test_the_keys_answers_are_open_so_that_they_print(course, tmp_path):
    assert cli.main(["export", "key", "--solutions", "drag"]) == 0
    page = BeautifulSoup((tmp_path / "key/05_drag.html").read_text("utf-8"), "html.parser")
    shown = " ".join(fold.text for fold in page.select("details[open]"))
    assert "The air takes about half" in shown and "-19.0 m/s" in shown
    assert not page.select("details:not([open])")


def test_a_teachers_own_answers_are_left_out_and_their_other_folds_stay():
    answer, hint = (
        f"<details>\n<summary>{label}</summary>\n\n{text}\n\n</details>"
        for label, text in [("Show the answer", "secret"), ("A hint", "Halve it.")]
    )
    tagged, printed = {"tags": ["answer"]}, [new_output("stream", text="secret")]
    cells = [
        new_markdown_cell(f"First? {answer} Second? {hint} {answer}"),
        new_code_cell("needed = 1", metadata=tagged, outputs=printed),
        new_markdown_cell("secret", metadata=tagged),
    ]
    handout = for_reading(new_notebook(cells=cells), solutions=False)
    assert [cell.source for cell in handout.cells] == [f"First?  Second? {hint} ", "needed = 1"]
    assert "secret" not in str(handout)


@pytest.mark.parametrize(("question", "is_ours"), [("", True), (" And on the Moon?", False)])
def test_a_handout_shows_a_predictions_lab_as_it_was_before_the_teacher_tried_it(
    monkeypatch, question, is_ours
):
    monkeypatch.setattr("physlab.kit.handout.shipped_lessons", lambda: [lessons()[4].read_bytes()])
    tried = nbformat.read(lessons()[4], 4)
    tried.cells[0].source += question
    tried.cells[1].outputs = [new_output("display_data", {"text/html": "Range: 163.1 m"})]
    page = str(for_reading(tried, solutions=False).cells[1].outputs)
    assert ("<img" in page) == ("163.1 m" not in page) == is_ours


def test_an_edited_lesson_and_ones_own_notebook_are_exported_by_name(course, tmp_path, capsys):
    drag = nbformat.read(course / "05_drag.ipynb", 4)
    drag.cells[0].source += "\n\nMy edit."
    drag.cells[1].outputs.insert(0, new_output("display_data", {WIDGET_TYPE: {"model_id": "gone"}}))
    nbformat.write(drag, course / "05_drag.ipynb")
    own = [
        new_code_cell("mine = 424242"),
        new_code_cell("gravity.check(mine)"),
        new_code_cell("def fall(t):\n    return 424242\nmoon.check(fall)"),
        new_markdown_cell("# On the <Moon>"),
    ]
    nbformat.write(new_notebook(cells=own), course / "my moon.ipynb")
    assert cli.main(["export", "site", "drag", "my moon"]) == 0
    (warning,) = capsys.readouterr().err.splitlines()
    assert "my moon.ipynb have no saved output" in warning
    drag, moon, index = (
        (tmp_path / f"site/{name}.html").read_text("utf-8") for name in ("05_drag", "my moon", "index")
    )
    assert "My edit." in drag and "gone" not in drag and "06_barrage" not in drag and "Range in air" in drag
    assert "424242" not in moon and '<a href="my%20moon.html">On the &lt;Moon&gt;' in index


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_lesson_is_exported_with_its_pictures_and_readouts(release):
    if not (text := git("show", f"{release}:notebooks/05_drag.ipynb")):
        pytest.skip(f"not in a clone with commit {release}")
    outputs = for_reading(nbformat.reads(text, 4), solutions=True).cells[1].outputs
    page = "".join(output.data["text/html"] for output in outputs)
    assert "<img" in page and "Range in air" in page


def test_an_interrupted_export_leaves_nothing_and_runs_again(course, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(export.shutil, "copytree", interrupt)
        assert cli.main(["export", "site", "0"]) == 130
    assert not (tmp_path / "site").exists()
    assert cli.main(["export", "site", "--solutions", "0"]) == 0 and (tmp_path / "site/index.html").is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_names_that_are_not_utf_8(course, tmp_path):
    name, folder = os.fsdecode(b"Zo\xeb.ipynb"), os.fsdecode(b"\xe9t\xe9")
    nbformat.write(new_notebook(cells=[new_code_cell("unrun = 1")]), course / name)
    subprocess.run([sys.executable, "-m", "physlab", "export", folder, name], check=True)
    assert '<a href="Zo_.html">Zo_</a>' in (tmp_path / folder / "index.html").read_text("utf-8")
    assert "unrun" in (tmp_path / folder / "Zo_.html").read_text("utf-8")


def test_links_and_pictures_work_whatever_their_names(course, tmp_path):
    name = "Zoë & week (1)"
    links = {
        f"[a](<{name}.ipynb>)": "Zo%C3%AB%20%26%20week%20%281%29.html",
        "[a](./my%20moon.ipynb#Part-2 'A title')": "my%20moon.html#Part-2",
        "<a class='next' href='my moon.ipynb'>a</a>": "my%20moon.html",
        "[a](https://git.example/my%20moon.ipynb)": "https://git.example/my%20moon.ipynb",
    }
    pictures = [
        "![a](my%20moon.png)",
        "<img src='my moon.png'>",
        "![a](attachment:a.png)",
        "![a](../out.png)",
    ]
    cell = new_markdown_cell("\n\n".join([*links, "[Not exported](<my mars.ipynb>)", *pictures]))
    cell.attachments = {"a.png": {"image/png": "bW9vbg=="}}
    for path in course / "my moon.png", tmp_path / "out.png":
        path.write_bytes(b"moon")
    for each in name, "my moon":
        nbformat.write(new_notebook(cells=[cell]), course / f"{each}.ipynb")
    assert cli.main(["export", "site", name, "my moon"]) == 0
    page = BeautifulSoup((tmp_path / "site/my moon.html").read_text("utf-8"), "html.parser").main
    assert [link["href"] for link in page.select("a")] == list(links.values()) and "Not exported" in page.text
    assert [each["src"] for each in page.select("img")] == ["data:image/png;base64,bW9vbg=="] * 3 + [
        "../out.png"
    ]
