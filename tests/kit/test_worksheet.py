"""The worksheets of docs/worksheet.md, as a class works them."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from physlab.kit.mark import as_csv, marks

GUIDE = (Path(__file__).parents[2] / "docs/worksheet.md").read_text(encoding="utf-8")
PLANET, OWN_NUMBERS = (re.findall(r"(?s)```python\n(.*?)```", part) for part in GUIDE.split("## Numbers of"))
ADAS_ANSWER = "23.8**2 / (2 * 5.8)"


def notebook_of(sources):
    return nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))


@pytest.mark.slow
def test_the_guides_worksheet_runs_and_is_marked(tmp_path):
    file, *cells = PLANET
    (tmp_path / "planet_exercises.py").write_text(file, encoding="utf-8")
    answered = [
        cell.replace("answer = ...", "answer = 5.4")
        .replace("check(answer)", "check(answer)\nprint(answer)")
        .replace("return ...", "return speed / g")
        for cell in cells
    ]
    for name, sources in ("blank", cells), ("worked", answered):
        notebook = notebook_of(sources)
        NotebookClient(
            notebook, store_widget_state=False, resources={"metadata": {"path": tmp_path}}
        ).execute()
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    assert "1 of 2 done" in notebook.cells[-1].outputs[0].data["text/plain"]
    assert "Paused by" not in str(notebook)
    notebook.cells[1].source = notebook.cells[1].source.replace("5.4", "6")
    notebook.cells[2].outputs, notebook.cells[2].execution_count = [], None
    nbformat.write(notebook, tmp_path / "edited.ipynb")
    assert as_csv(marks(tmp_path)).splitlines() == [
        "notebook,student,score,Gravity,Hang time,problem",
        "blank.ipynb,blank,0,not tried,not tried,",
        "edited.ipynb,edited,0,not run,not run,",
        "worked.ipynb,worked,1,correct,not yet,",
    ]


def test_an_answer_is_right_only_for_the_student_whose_numbers_it_has(tmp_path, execute):
    file, asking, answering = OWN_NUMBERS
    (tmp_path / "own_throw.py").write_text(file, encoding="utf-8")
    for student, typed in ("Nobody", ""), ("Emmy", "Emmy Noether"), ("Ada", " ada  LOVELACE"):
        answer = ADAS_ANSWER if typed else "..."
        notebook = notebook_of([asking.replace('""', f'"{typed}"'), answering.replace("...", answer)])
        execute(notebook, allow_errors=True)
        assert ("Type your name" in str(notebook.cells[0].outputs)) == (not typed)
        nbformat.write(notebook, tmp_path / f"throw - {student}.ipynb")
    notebook.cells[0].source = asking.replace('""', '"Lise Meitner"')
    nbformat.write(notebook, tmp_path / "throw - Lise.ipynb")
    assert {row.student: row.verdicts["Height"] for row in marks(tmp_path)} == {
        "Ada": "correct",
        "Emmy": "not yet",
        "Lise": "not run",
        "Nobody": "not tried",
    }


def test_progress_keeps_a_verdict_until_the_student_has_other_numbers(tmp_path, execute):
    file, asking, answering = OWN_NUMBERS
    (tmp_path / "own_throw.py").write_text(file, encoding="utf-8")
    ada, emmy = (asking.replace('""', f'"{name}"') for name in ("Ada Lovelace", "Emmy Noether"))
    look = "from physlab.exercises import progress\nprogress()"
    execute(notebook := notebook_of([ada, answering.replace("...", ADAS_ANSWER), ada, look, emmy, look]))
    again, other = (notebook.cells[n].outputs[0].data["text/markdown"] for n in (3, 5))
    assert "| Height | correct |" in again and "| Height | not tried |" in other
