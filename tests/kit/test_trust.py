"""The command has Jupyter trust the lessons as shipped, and no other notebook."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from physlab import cli
from physlab.kit import trust
from physlab.kit.course import FIRST_LESSON

ROOT = Path(__file__).resolve().parents[2]
NAMES = [FIRST_LESSON, "gallery.ipynb"]


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    output = nbformat.v4.new_output("display_data", {"text/html": "<b>one\nand two</b>"})
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, outputs=[output])]), path
    )
    return path


def change(path):
    path.write_text(path.read_text().replace("and two", "and three"))
    return path


def git(folder, *arguments):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    for arguments in ["init"], ["add", "."], ["commit", "-m", "Lessons"]:
        git(folder, *arguments)


def is_trusted(path, **options):
    notary = NotebookNotary(data_dir=os.environ["JUPYTER_DATA_DIR"], **options)
    try:
        return notary.check_signature(nbformat.read(path, 4))
    finally:
        notary.store.close()


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs `physlab` as if the package lay in a given folder, up to where JupyterLab would take over."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "new/data"))
    monkeypatch.setattr(cli, "_become", lambda command: 0)

    def start(root):
        monkeypatch.setattr(trust, "_PACKAGE", root / "physlab")
        assert cli.main([]) == 0

    return start


@pytest.fixture
def course(tmp_path):
    for name in NAMES:
        write(tmp_path / "course/notebooks" / name, name)
    return tmp_path / "course"


def test_an_installed_package_signs_its_own_lessons_and_not_those_of_the_folder_it_opens(
    start, course, tmp_path, monkeypatch
):
    shutil.copytree(course / "notebooks", tmp_path / "site/physlab/notebooks")
    (course / "physlab").mkdir()
    (course / "physlab/cli.py").touch()  # so it passes for a checkout
    changed, own = change(course / "notebooks" / NAMES[0]), write(course / "notebooks/11_mine.ipynb", "mine")
    commit(course)
    monkeypatch.chdir(course)
    start(tmp_path / "site")
    assert is_trusted(course / "notebooks" / NAMES[1])
    assert not is_trusted(changed) and not is_trusted(own)


def test_a_clone_signs_its_lessons_as_committed(start, course, tmp_path):
    worksheet = write(course / "notebooks/worksheet.ipynb", "a teacher's")
    commit(course)
    original = shutil.copy(course / "notebooks" / NAMES[0], tmp_path)
    changed, own = change(course / "notebooks" / NAMES[0]), write(course / "notebooks/11_mine.ipynb", "mine")
    git(course, "add", ".")
    start(course)
    assert is_trusted(original) and is_trusted(course / "notebooks" / NAMES[1])
    assert not any(map(is_trusted, [changed, own, worksheet]))


def test_a_students_own_commit_is_not_signed(start, course, tmp_path):
    commit(course)
    git(tmp_path, "clone", "course", "mine")
    changed = change(tmp_path / "mine/notebooks" / NAMES[0])
    commit(tmp_path / "mine")
    start(tmp_path / "mine")
    assert is_trusted(course / "notebooks" / NAMES[0]) and not is_trusted(changed)


@pytest.mark.parametrize("lacking", ["a repository of its own", "git"])
def test_nothing_is_signed_where_a_change_could_not_be_told(start, course, tmp_path, monkeypatch, lacking):
    commit(course if lacking == "git" else tmp_path)
    if lacking == "git":
        monkeypatch.setenv("PATH", "")
    start(course)
    assert not any(is_trusted(course / "notebooks" / name) for name in NAMES)


@pytest.mark.parametrize("file", ["new", "new/data/notebook_secret/file"])
def test_a_store_that_cannot_be_written_gets_one_line_and_the_course_opens(
    start, course, tmp_path, capsys, file
):
    commit(course)
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).touch()  # unlike permissions, this stops root too
    start(course)
    (line,) = capsys.readouterr().err.splitlines()
    assert "run its cell again" in line


@pytest.mark.skipif(sys.platform != "linux", reason="Binder is Linux")
def test_after_binders_build_any_server_signs_the_lessons_in_its_own_store(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "etc/jupyter"))
    monkeypatch.setenv("NB_PYTHON_PREFIX", str(tmp_path))
    subprocess.run(["binder/postBuild"], cwd=ROOT, check=True)
    store = str(tmp_path / "elsewhere.db")
    load = "from jupyter_server.serverapp import ServerApp; ServerApp().initialize(new_httpserver=False)"
    subprocess.run([sys.executable, "-c", load, f"--NotebookNotary.db_file={store}"], cwd=ROOT, check=True)
    shipped = trust.shipped_lessons()
    assert len(shipped) > 10
    for lesson in shipped:
        (tmp_path / "copy.ipynb").write_bytes(lesson)
        assert is_trusted(tmp_path / "copy.ipynb", db_file=store)
