"""The saved lessons, the docs, and the command from a built wheel."""

import doctest
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

import physlab
import physlab.exercises
import physlab.widgets
from physlab import cli
from physlab.kit.course import lessons
from tests.widgets.games import start

ROOT = Path(__file__).resolve().parents[2]
NAMES = [lesson.name for lesson in lessons()]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_lesson_is_saved_with_outputs_and_no_dead_widgets(lesson):
    text = lesson.read_text(encoding="utf-8")
    assert "image/png" in text and "jupyter.widget" not in text and str(ROOT) not in text
    for cell in nbformat.reads(text, 4).cells:
        assert cell.get("execution_count", 1) is not None
        if any(tag.startswith("nbval") for tag in cell.metadata.get("tags", [])):
            # nbval keeps no history of cells, which `share` reads. The browser tests run it.
            assert re.search(r"\b(time_\w+|share)\(", cell.source), "only timings may ignore their output"
    assert set(re.findall(r"\((\w+\.ipynb)\)", text)) <= set(NAMES)


@pytest.mark.parametrize("module", [physlab, physlab.widgets, physlab.exercises])
def test_the_api_page_lists_every_public_name(module):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in module.__all__ if not re.search(rf"`{name}\b", page)] == []


def test_the_api_pages_examples_print_what_it_shows():
    text = "\n".join(
        re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.S)
    )
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "api.md", None, 0))
    assert results.attempted > 50 and not results.failed


def test_the_readmes_example_runs(capsys):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.S)
    exec(code, {})
    assert "[0.8 0.6]" in capsys.readouterr().out


def test_the_games_pages_example_runs():
    (view := start("docs bounce")).step(60)
    assert float(view.readouts["Height (m)"]) == pytest.approx(8 - 9.81 * 61 * 62 / 7200, abs=1e-5)


def test_the_games_pages_player_jumps_from_ledge_to_ledge_but_not_from_the_air():
    view = start("docs ledges")
    view.step(15, keys=["right"])
    view.step(10, keys=["right", "space"])
    view.step(1, keys=["right"])
    view.step(22, keys=["right", "space"])
    assert float(view.readouts["Height (m)"]) == pytest.approx(2.5 + 11**2 / 40, abs=1e-3)
    view.step(25, keys=["right"])
    view.step(60)
    assert float(view.readouts["Height (m)"]) == pytest.approx(4.5)


def test_copy_keeps_the_users_files_and_does_not_write_through_links(tmp_path):
    (tmp_path / NAMES[0]).write_text("mine")
    (tmp_path / NAMES[1]).symlink_to(tmp_path / "elsewhere")
    assert cli.main(["copy", str(tmp_path)]) == 0
    assert (tmp_path / NAMES[0]).read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == NAMES


@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_an_unusable_folder_gets_one_line(tmp_path, capsys, folder):
    (tmp_path / "file").touch()
    assert cli.main(["copy", str(tmp_path / folder)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert str(tmp_path / "file") in line


def test_a_built_wheel_opens_a_copy_of_the_course_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    home = str(tmp_path / "home")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "HOME": home, "USERPROFILE": home}

    def python(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    settings = python("-m", "physlab", "--port=9123", "--show-config")
    assert "9123" in settings and "physlab-course" in settings and "00_start_here" in settings
    assert sorted(path.name for path in (tmp_path / "home/physlab-course").iterdir()) == NAMES
    count = "from physlab.kit.trust import shipped_lessons; print(len(shipped_lessons()))"
    assert int(python("-c", count)) == len(NAMES)
    assert str(tmp_path) in python("-c", "import physlab.widgets as w; print(w.__file__)")
