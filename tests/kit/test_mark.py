import csv
import io
import os
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_output

from physlab import cli
from physlab.exercises import check
from physlab.kit import mark
from physlab.kit.course import find_lesson
from tests.test_releases import RELEASES, git


def table(folder):
    return {row.pop("notebook"): row for row in csv.DictReader(io.StringIO(mark.marks(folder)))}


def exercise_cells(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]


@pytest.mark.parametrize("release", [None, *RELEASES])
def test_each_verdict_is_read_and_nothing_is_run(tmp_path, release):
    text = (
        git("show", f"{release}:notebooks/01_aiming.ipynb")
        if release
        else find_lesson("1").read_text("utf-8")
    )
    if not text:
        pytest.skip(f"not in a clone with commit {release}")
    notebook = nbformat.reads(text, 4)
    (tmp_path / "group/.ipynb_checkpoints").mkdir(parents=True)
    nbformat.write(notebook, tmp_path / "fresh.ipynb")
    first, second, third, _ = exercise_cells(notebook)
    first.source = 'answer = 14.1\nprint(check("1.1", answer))'
    first.outputs = [new_output("stream", text=check("1.1", 14.1).text)]
    second.source = second.source.replace("...", "...\nanswer = alfa")
    second.outputs = [new_output("error", ename="NameError", evalue="alfa", traceback=[])]
    third.source = third.source.replace("...", f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in "group/worked.ipynb", "group/.ipynb_checkpoints/old.ipynb":
        nbformat.write(notebook, tmp_path / name)
    assert {name: list(row.values()) for name, row in table(tmp_path).items()} == {
        "fresh.ipynb": ["not tried"] * 4 + [""],
        "group/worked.ipynb": ["correct", "not yet", "not run", "not tried", ""],
    }
    assert not (tmp_path / "ran").exists()


def test_a_bad_file_gets_its_row_and_names_stay_text(tmp_path, monkeypatch):
    good = find_lesson("2").read_bytes()
    monkeypatch.setattr(mark, "MOST_BYTES", len(good))
    files = {
        "=1+1": good,
        "cut": good[:999],
        "deep": b"[" * 9999,
        "odd": b'{"cells": [3]}',
        "big": good + b" ",
        "bare": b'{"cells": []}',
    }
    for name, content in files.items():
        (tmp_path / f"{name}.ipynb").write_bytes(content)
    assert {name: row["problem"].partition(":")[0] for name, row in table(tmp_path).items()} == {
        "'=1+1.ipynb": "",
        "bare.ipynb": "no exercises in it",
        "big.ipynb": "too large",
        **dict.fromkeys(["cut.ipynb", "deep.ipynb", "odd.ipynb"], "damaged"),
    }


def test_the_command_writes_any_name_under_any_code_page(tmp_path):
    (tmp_path / "Zoë 李.ipynb").write_bytes(find_lesson("9").read_bytes())
    command, environment = (
        [sys.executable, "-m", "physlab", "mark", tmp_path],
        {**os.environ, "PYTHONIOENCODING": "cp1251"},
    )
    header, row = subprocess.check_output(command, env=environment).decode("utf-8-sig").splitlines()
    assert header == "notebook,9.1,9.2,9.3,9.4,problem" and row.startswith("Zoë 李.ipynb,not tried")


@pytest.mark.parametrize(("folder", "words"), [("", "no notebooks"), ("missing", "not a folder")])
def test_nothing_to_mark_is_an_error(tmp_path, capsys, folder, words):
    assert cli.main(["mark", str(tmp_path / folder)]) == 1 and words in capsys.readouterr().err
