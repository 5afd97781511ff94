import importlib.util
import os
import signal
import subprocess
import sys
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
        (["link", "https://gitlab.com/o/r/-/tree/main"], "OWNER/NAME"),
        (["link", "https://git.example/o/r/src/branch/main"], "OWNER/NAME"),
        (["link", "https://bitbucket.org/o/r/src"], "OWNER/NAME"),
        (["link", "https://git.example/projects/P/repos/r/browse"], "OWNER/NAME"),
        (["link", "https://git.example/o/r", "--hub", "https://h.example/lab/tree/a.ipynb"], "JupyterHub"),
        *(
            (["link", "https://git.example/o/r", "--hub", "https://h.example", "--ref", ref], "branch")
            for ref in ("HEAD", "v1.2", "0e67b83")
        ),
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
    assert "[teach]" in line and line.endswith("-m pip install voila jupyter-server-mathjax")


@pytest.mark.parametrize("command", ["copy", "present", "export", "link", "mark"])
def test_help_has_an_example(capsys, command):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    assert f"example: physlab {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    "page", ["", "/hub/home", "/user/a@b.example/lab", "/hub/user-redirect/lab/tree/a.ipynb"]
)
def test_any_page_of_a_hub_gives_its_links(capsys, page):
    assert (
        cli.main(["link", "https://git.example/src/tree", "--hub", f"https://hub.example/jupyter{page}"]) == 0
    )
    assert "- Hub: https://hub.example/jupyter/hub/user-redirect/git-pull?" in capsys.readouterr().out


def test_a_clone_knows_its_tags_from_its_branches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words in (
        "init -b 1.0",
        "-c user.name=t -c user.email=t@example.invalid commit --allow-empty -m a",
        "tag autumn",
    ):
        subprocess.run(["git", *words.split()], check=True, capture_output=True)
    link = ["link", "https://git.example/o/r", "--hub", "https://h.example", "--ref"]
    assert [cli.main([*link, ref]) for ref in ("autumn", "1.0")] == [1, 0]


@pytest.mark.parametrize("words", [["--help"], ["present", "--help"]])
def test_help_prints_under_any_code_page(words):
    printed = subprocess.check_output(
        [sys.executable, "-m", "physlab", *words], env={**os.environ, "PYTHONIOENCODING": "cp1251"}
    )
    assert b"projector" in printed


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C as a POSIX terminal does")
def test_a_server_is_left_to_shut_down_after_ctrl_c():
    server = "import time\ntry: print('up', flush=True); time.sleep(60)\n"
    server += "except KeyboardInterrupt: time.sleep(1); print('down')"
    starter = f"import sys; from physlab.cli import wait_for; sys.exit(wait_for([sys.executable, '-c', {server!r}]))"
    with subprocess.Popen(
        [sys.executable, "-c", starter], stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.stdout.read() == b"down\n" and process.wait() == 0


@pytest.mark.parametrize(("copy", "here"), [("mine", "mine"), ("mine/notebooks", "mine"), ("mine", "")])
def test_the_course_that_opens_is_the_one_that_we_stand_in(tmp_path, monkeypatch, capsys, copy, here):
    served = tmp_path / copy if here else lessons()[0].parent
    assert cli.main(["copy", str(tmp_path / copy)]) == 0
    monkeypatch.chdir(tmp_path / here)
    monkeypatch.setattr(cli, "trust_lessons", lambda: None)
    monkeypatch.setattr(cli, "_become", lambda command: print(*command, sep="\n"))
    cli.main([])
    printed = capsys.readouterr().out.splitlines()
    assert f"--ServerApp.root_dir={served}" in printed and f"Opening the lessons in {served}" in printed
