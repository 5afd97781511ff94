"""`share` and `site`, as far as they go with no browser."""

import base64
import io
import json
import re
import subprocess
import sys
import zipfile
from urllib.parse import parse_qsl

import nbformat
import pytest

from physlab import cli
from physlab.kit.links import link_list
from tests.widgets.test_links import unpacked

PLAY = "from physlab.widgets import play\n"
GAME = "def game(screen):\n    screen.readout('Value', VALUE)\n    yield\n"


def test_a_page_carries_physlab_and_nothing_of_this_computer(tmp_path):
    (tmp_path / "my game.py").write_text(
        f"\ufeff{PLAY}VALUE = '</script>é'\n{GAME}play(game)", encoding="utf-8"
    )
    subprocess.run(
        [sys.executable, "-m", "physlab", "share", "my game.py", "out.html"], cwd=tmp_path, check=True
    )
    text = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert text.count("</script>") == 2
    game = json.loads(re.search('id="given">(.*?)</script>', text)[1])
    archive = zipfile.ZipFile(
        io.BytesIO(base64.b64decode(game["python"]["own"]["physlab.zip"].partition(",")[2]))
    )
    assert "'</script>é'" in unpacked(dict(parse_qsl(game["link"]))["code"])["code"]
    assert "physlab/widgets/static/live.js" in archive.namelist()
    assert any("ipywidgets" in name and "LICENSE" in name for name in archive.namelist())
    everything = text.encode() + b"".join(map(archive.read, archive.namelist()))
    assert str(tmp_path).encode() not in everything and sys.prefix.encode() + b"/lib" not in everything


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("a.py", PLAY + GAME, "makes no view"),
        ("a.py", "import pygame", "imports pygame, which a page cannot have"),
        ("a.py", "def later():\n    from turtle import forward", "imports turtle"),
        ("a.py", "open('a.py')", "line 1: open('a.py')\nA page has no other files"),
        ("a.py", "x = 1\nx +", "is not Python: invalid syntax, in line 2"),
        ("a.py", "from physlab.widgets import *\nTrackLab()", "needs Jupyter"),
        ("a.py", "#" * 1_000_001, "limit of 1,000,000"),
        ("a.txt", "", "a .py file or a notebook"),
        ("a.ipynb", "[]", "not a notebook"),
        (
            "a.ipynb",
            nbformat.writes(
                nbformat.v4.new_notebook(
                    cells=[
                        nbformat.v4.new_code_cell(source)
                        for source in (PLAY + GAME + "play(game)", "play(other")
                    ]
                )
            ),
            "is not Python",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_shared_is_refused_with_its_cause(name, code, words, tmp_path, capsys):
    (tmp_path / name).write_text(code)
    assert cli.main(["share", str(tmp_path / name), str(tmp_path / "a.html")]) == 1
    assert words in capsys.readouterr().err and not (tmp_path / "a.html").exists()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("share a.py mine.html", "nothing is overwritten"),
        ("share a.py b.py", "must end in .html"),
        ("share a.py a.html --pyodide folder", "web address"),
        ("site .", "nothing is overwritten"),
        ("site new --pyodide folder", "holds pyodide.mjs"),
        ("site new #1.ipynb", "rename"),
        ("site new nothing.ipynb", "no lesson"),
    ],
)
def test_a_mistaken_command_changes_nothing(command, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {
        "a.py": PLAY + GAME + "play(game)",
        "mine.html": "mine",
        "#1.ipynb": nbformat.writes(nbformat.v4.new_notebook()),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert cli.main(command.split()) == 1
    assert words in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_site_says_how_to_get_its_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert cli.main(["site", str(tmp_path)]) == 1
    with open("pyproject.toml") as file:
        assert f'site = ["{capsys.readouterr().err.split()[-1]}"]' in file.read()


@pytest.mark.parametrize(
    ("repository", "site"),
    [
        ("https://github.com/OWNER/Name.git", "owner.github.io/Name"),
        ("git@github.com:OWNER/owner.github.io", "owner.github.io"),
    ],
)
def test_link_prints_the_sites_links_for_github_only(repository, site):
    assert f"- Site: https://{site}/notebooks/index.html?path=05_drag.ipynb\n- Binder" in link_list(
        repository, None, None
    )
    assert "Site" not in link_list("https://gitlab.com/OWNER/NAME", None, None)
