"""Students keep their copies of the lessons, so each release's lessons must run on today's package."""

import json
import subprocess
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ["0e67b83", "2bd64d1", "aef0de1"]


def git(*arguments):
    """What git prints, or "" outside a clone that has the commit."""
    try:
        return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8").stdout
    except FileNotFoundError:
        return ""


def code(text):
    return [cell["source"] for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]


def released_lessons():
    """Those whose code is not today's, which nbval runs."""
    for release in RELEASES:
        paths = git("ls-tree", "--name-only", release, "notebooks/").split()
        if not paths:
            yield pytest.param("", marks=pytest.mark.skip(reason=f"not in a clone with commit {release}"))
        for path in paths:
            if code(git("show", f"{release}:{path}")) != code((ROOT / path).read_text("utf-8")):
                yield f"{release}:{path}"


@pytest.mark.slow
@pytest.mark.parametrize("lesson", list(released_lessons()))
def test_a_released_lesson_runs_without_error_or_warning(lesson, execute):
    notebook = nbformat.reads(git("show", lesson), 4)
    execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs and [output for output in outputs if output.get("name") == "stderr"] == []
