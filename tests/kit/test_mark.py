import csv
import io
import os
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output

from physlab import cli
from physlab.exercises import check
from physlab.kit import handed_in, mark
from physlab.kit.course import find_lesson
from tests.test_releases import RELEASES, git


def lines(folder):
    return mark.as_csv(mark.marks(folder)).splitlines()


def table(folder):
    return {row.pop("notebook"): row for row in csv.DictReader(lines(folder))}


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
        "fresh.ipynb": ["fresh", "0", *["not tried"] * 4, ""],
        "group/worked.ipynb": ["group", "1", "correct", "not yet", "not run", "not tried", ""],
    }
    assert not (tmp_path / "ran").exists()


def test_a_bad_file_gets_its_row_and_names_stay_text(tmp_path, monkeypatch):
    good = find_lesson("2").read_bytes()
    monkeypatch.setattr(handed_in, "MOST_BYTES", len(good))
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
    assert header == "notebook,student,score,9.1,9.2,9.3,9.4,problem"
    assert row.startswith("Zoë 李.ipynb,Zoë 李,0,not tried")


@pytest.mark.parametrize(("folder", "words"), [("", "no notebooks"), ("missing", "not a folder")])
def test_nothing_to_mark_is_an_error(tmp_path, capsys, folder, words):
    assert cli.main(["mark", str(tmp_path / folder)]) == 1 and words in capsys.readouterr().err


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def saved(*sources):
    return nbformat.writes(new_notebook(cells=list(map(new_code_cell, sources)))).encode()


WORK = saved('answer = 3\ncheck("1.1", answer)')
CLASS = {
    **dict.fromkeys(["a.ipynb.json", "b.ipynb.txt", "c", ".Smith.ipynb", "Zoë/D.IPYNB"], WORK),
    "e.zip": zipped({"e/work.ipynb": WORK, "e/.ipynb_checkpoints/work-checkpoint.ipynb": WORK}),
    "f.zip": zipped({"work.ipynb": WORK})[:-30],
    "g": WORK[:-30],
    "essay.docx": zipped({"word/document.xml": b"<a/>"}),
    "scan.pdf": b"%PDF",
    **dict.fromkeys([".Trash/a.ipynb", ".Trash/b/.c/d.ipynb", "Zoë/.venv/a.ipynb"], WORK),
    "__MACOSX/._c.ipynb": b"\0\5\26\7",
}


@pytest.mark.parametrize("packed", [False, True])
def test_every_file_gets_a_row_or_is_named_as_skipped(tmp_path, capsys, packed):
    for name, content in ({"class": zipped(CLASS)} if packed else CLASS).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    rows = table(tmp_path / "class" if packed else tmp_path)
    assert {name: row["1.1"] or row["problem"].partition(":")[0] for name, row in rows.items()} == {
        **dict.fromkeys([*list(CLASS)[:5], "e.zip/e/work.ipynb"], "not run"),
        "f.zip": "cannot be read",
        "g": "damaged",
    }
    assert {line.split("'")[1] for line in capsys.readouterr().err.splitlines()} == {
        "essay.docx",
        "scan.pdf",
        "__MACOSX",
        ".Trash",
        "Zoë/.venv",
    }


def test_linked_folders_are_followed_but_not_round_in_circles(tmp_path, capsys):
    for name in "class", "elsewhere":
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere/work.ipynb").write_bytes(WORK)
    for link, target in ("class/late", "elsewhere"), ("elsewhere/back", "class"), ("class/gone", "nowhere"):
        (tmp_path / link).symlink_to(tmp_path / target)
    assert list(table(tmp_path / "class")) == ["gone", "late/work.ipynb"]
    assert "skipped 'late/back': a link back" in capsys.readouterr().err


def test_a_zip_has_a_limit_which_covers_the_zips_in_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(handed_in, "MOST_UNPACKED", 10_000)
    large = zipped({"large.ipynb": WORK + b" " * 10_000})
    (tmp_path / "large.zip").write_bytes(large)
    (tmp_path / "class.zip").write_bytes(zipped({"a.zip": large, "b.ipynb": WORK}))
    assert cli.main(["mark", str(tmp_path / "large.zip")]) == 1 and "when unpacked" in capsys.readouterr().err
    assert [row["problem"][:9] for row in table(tmp_path / "class.zip").values()] == ["too large", ""]


def test_the_marks_go_to_a_new_file_that_excel_reads(tmp_path, capsys):
    (tmp_path / "Zoë.ipynb").write_bytes(WORK)
    command = ["mark", str(tmp_path), "-o", str(path := tmp_path / "marks.csv")]
    assert cli.main(command) == 0
    assert (
        path.read_bytes() == "\ufeffnotebook,student,score,1.1,problem\nZoë.ipynb,Zoë,0,not run,\n".encode()
    )
    path.write_text("mine")
    assert cli.main(command) == 1 and path.read_text() == "mine" and "exists" in capsys.readouterr().err


def test_a_call_for_help_in_place_of_the_check_keeps_its_column(tmp_path):
    sources = 'answer = ...\nhint("1.1")', "answer = 5\ngravity.hint()", "hang.solution()", "moon.check(1.62)"
    (tmp_path / "work.ipynb").write_bytes(saved(*sources, '# check("1.2", a)'))
    assert lines(tmp_path) == [
        "notebook,student,score,1.1,gravity,hang,moon,problem",
        "work.ipynb,work,0,not tried,not run,not tried,not run,",
    ]


@pytest.mark.slow
def test_an_answer_that_raised_is_not_yet_until_it_is_changed(tmp_path):
    gap = "\n" * 9
    slips = {
        "answer = alfa  # a note": "answer = 14.1",
        "\n\nanswer = 2 +": "answer = 2",
        "answer = sqrt(2)": "from math import sqrt\nanswer = sqrt(2)",
        f"def half(x):\n    return x / 0{gap}answer = half(1)": f"def half(x):\n    return 1{gap}answer = half(1)",
    }
    notebook = nbformat.reads(
        saved(*(f'{slip}\ncheck("1.{n}", answer)' for n, slip in enumerate(slips, 1))), 4
    )
    NotebookClient(notebook, allow_errors=True).execute()
    nbformat.write(notebook, tmp_path / "raised.ipynb")
    for cell, (slip, mended) in zip(notebook.cells, slips.items(), strict=True):
        cell.source = cell.source.replace(slip, mended)
    nbformat.write(notebook, tmp_path / "mended.ipynb")
    assert lines(tmp_path)[1:] == [
        "mended.ipynb,mended,0," + "not run," * 4,
        "raised.ipynb,raised,0," + "not yet," * 4,
    ]


@pytest.mark.parametrize(
    "name",
    ["Björn".encode(), "Bjo\u0308rn".encode(), "Björn".encode("cp437")],
    ids=["Linux", "Mac", "Windows"],
)
@pytest.mark.parametrize("form", ["{}/work.ipynb", "./{}/work.ipynb", "{}\\work.ipynb"])
def test_a_zip_that_does_not_say_how_its_names_are_written(tmp_path, name, form):
    stand_in = "x" * len(name)
    (tmp_path / "class.zip").write_bytes(
        zipped({form.format(stand_in): WORK}).replace(stand_in.encode(), name)
    )
    assert lines(tmp_path / "class.zip")[1] == "Björn/work.ipynb,Björn,0,not run,"


def judged(**verdicts):
    cells = [
        new_code_cell(f"{name}.check(3)", outputs=[new_output("stream", text=f"Exercise {name}: {verdict}.")])
        for name, verdict in verdicts.items()
    ]
    return nbformat.writes(new_notebook(cells=cells))


def test_scores_and_how_many_got_each_exercise_right(tmp_path, capsys):
    files = {
        "Submitted files/=Ada/Week 1/Version 1/w.ipynb": judged(moon="not yet", mars="correct"),
        "Submitted files/=Ada/Week 1/Version 2/w.ipynb": judged(moon="correct", mars="correct"),
        "Submitted files/Bo/Week 1/Version 1/w.ipynb": judged(moon="not yet"),
        "Submitted files/Cy/Week 1/Version 1/w.ipynb": "{",
    }
    (path := tmp_path / "class.zip").write_bytes(zipped(files))
    counts = ["moon: 1 of 2 correct (1 not yet)", "mars: 1 of 1 correct"]
    assert cli.main(["mark", str(path)]) == 0
    printed = capsys.readouterr()
    scores = [(row["student"], row["score"]) for row in csv.DictReader(io.StringIO(printed.out))]
    assert scores == [("'=Ada", "1"), ("'=Ada", "2"), ("Bo", "0"), ("Cy", "")]
    assert printed.err.splitlines() == counts
    assert cli.main(["mark", str(path), "-o", str(tmp_path / "marks.csv")]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == counts
