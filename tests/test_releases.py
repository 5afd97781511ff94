"""Students keep their copies of the lessons, so each release's lessons must run on today's package."""

import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ["0e67b83"]


def git(*arguments):
    """What git prints, or "" outside a clone that has the commit."""
    try:
        return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8").stdout
    except FileNotFoundError:
        return ""


def released_lessons():
    for release in RELEASES:
        paths = git("ls-tree", "--name-only", release, "notebooks/").split()
        if not paths:
            yield pytest.param("", marks=pytest.mark.skip(reason=f"not in a clone with commit {release}"))
        yield from (f"{release}:{path}" for path in paths)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", list(released_lessons()))
def test_a_released_lesson_runs_without_error_or_warning(lesson, tmp_path):
    notebook = nbformat.reads(git("show", lesson), 4)
    NotebookClient(notebook, store_widget_state=False, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs and [output for output in outputs if output.get("name") == "stderr"] == []
