import importlib.util
from urllib.parse import parse_qs, urlsplit

import pytest

from physlab import cli
from physlab.kit.course import find_lesson, lessons


def test_links(capsys):
    assert (
        cli.main(
            ["link", "git@github.com:OWNER/NAME.git", "--hub", "https://hub.example/hub/", "--ref", "a/b"]
        )
        == 0
    )
    text = capsys.readouterr().out
    assert (
        "https://mybinder.org/v2/gh/OWNER/NAME/a%2Fb?urlpath=lab%2Ftree%2Fnotebooks%2F01_aiming.ipynb" in text
    )
    links = [urlsplit(line.removeprefix("- Hub: ")) for line in text.splitlines() if line.startswith("- Hub")]
    assert len(links) == text.count("badge_logo") == len(lessons())
    assert links[1].path == "/hub/user-redirect/git-pull"
    assert parse_qs(links[1].query)["urlpath"] == ["lab/tree/NAME/notebooks/01_aiming.ipynb"]


@pytest.mark.parametrize(
    ("repository", "source"),
    [
        ("https://gitlab.com/A/B/C", "gl/A%2FB%2FC/HEAD"),
        ("https://git.example/c", "git/https%3A%2F%2Fgit.example%2Fc/HEAD"),
    ],
)
def test_links_for_other_hosts(capsys, repository, source):
    cli.main(["link", repository])
    assert f"/v2/{source}?" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["5", "05", "drag", "Drag", "05_drag", "05_drag.ipynb"])
def test_a_lesson_goes_by_number_or_name(name):
    assert find_lesson(name).name == "05_drag.ipynb"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["present", "quantum"], "05_drag"),
        (["present", "bad.ipynb"], "not a notebook"),
        (["export", "bad.ipynb/site"], "bad.ipynb"),
        (["export", "."], "nothing is overwritten"),
        (["link", "javascript:alert(1)"], "https://"),
        (["link", "https://git.example/a)[x](y"], "https://"),
        (["link", "https://name:secret@git.example/a"], "password"),
        (["link", "https://github.com/OWNER/NAME/tree/main"], "OWNER/NAME"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    for name in "bad.ipynb", "index.html":
        (tmp_path / name).write_text("mine")
    assert cli.main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line and "secret" not in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine", "mine"]


@pytest.mark.parametrize("command", ["present", "export"])
def test_a_missing_extra_is_named(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    real = importlib.util.find_spec
    missing = ("voila", "jupyter_server_mathjax")
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name, *rest: None if name in missing else real(name, *rest)
    )
    assert cli.main([command, "5"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "[teach]" in line


@pytest.mark.parametrize("command", ["copy", "present", "export", "link", "mark"])
def test_help_has_an_example(capsys, command):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    assert f"example: physlab {command}" in capsys.readouterr().out
