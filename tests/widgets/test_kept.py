"""A measuring lab's work comes back when its cell is run again."""

import json
from pathlib import Path

import pytest

from physlab import simulated_track, simulated_video
from physlab.widgets import TrackLab, VideoLab
from physlab.widgets.labs.parts import kept
from tests.widgets.requests import ask, upload
from tests.widgets.test_video import click, load_and_mark

FOLDER = Path("physlab_work")


@pytest.fixture(autouse=True)
def in_a_cell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(kept, "_running_cell", lambda: "a cell")
    monkeypatch.setenv("JPY_SESSION_NAME", "week 1/Zoë.ipynb")


def said(lab):
    return ask(lab, "look")["aside"]


def test_the_clip_rule_marks_and_controls_come_back_until_a_fresh_start():
    lab = VideoLab()
    assert not FOLDER.exists()
    load_and_mark(lab)
    lab.controls["rule_length"].value, lab.controls["turn_deg"].value = 1.01, 90
    again = VideoLab()
    again.controls["turn_deg"].value = lab.controls["turn_deg"].value = 0
    assert again.readouts == lab.readouts == VideoLab().readouts and again.fit
    (file,) = FOLDER.glob("Zoë-*.json")
    assert file.name in said(VideoLab()) and "mine.mp4" in said(again)
    assert VideoLab(simulated_video("bounce")).track is None
    ask(again, "start_afresh")
    assert VideoLab().track is None and list(FOLDER.iterdir()) == [file]


def test_a_table_comes_back_with_its_run_and_columns():
    rows = [simulated_track(seed).to_csv() for seed in (1, 2)]
    lab = TrackLab()
    upload(lab, "../two runs.csv", "\n".join(rows).encode())
    assert "Choose one under Run" in said(TrackLab())
    lab.controls["run"].index = 2
    lab.controls["x_column"].index, lab.controls["end_percent"].value = 0, 80
    upload(lab, "photo.jpg", b"\0\1")
    assert TrackLab().readouts == lab.readouts == lab._as_left().readouts != {}
    ask(TrackLab(), "start_afresh")
    assert "simulated" in said(TrackLab())


def test_a_copy_of_the_notebook_starts_from_the_work_and_never_changes_it(monkeypatch):
    load_and_mark(first := VideoLab())
    before = {path: path.read_bytes() for path in FOLDER.iterdir()}
    monkeypatch.setenv("JPY_SESSION_NAME", "Copy.ipynb")
    assert (second := VideoLab()).readouts == first.readouts
    ask(second, "start_afresh")
    assert VideoLab().track is None and all(path.read_bytes() == old for path, old in before.items())


def test_format_1_opens():
    FOLDER.mkdir()
    marks = [[n, 54 + 15 * n, 231 - 27 * n + 0.981 * n**2] for n in range(20)]
    work = {"physlab_work": 1, "source": "a simulated clip", "file": "", "turn_deg": 0, "notes": [[], []]}
    work |= {"rule": [[320, 150], [320, 240]], "marks": [marks, []], "controls": {"rule_length": 0.5}}
    (FOLDER / "Zoë-28104df7.json").write_text(json.dumps(work))
    assert VideoLab().fit.parabola.gravity == pytest.approx(9.81)


@pytest.mark.parametrize(
    "change",
    [
        lambda work: "my own notes",
        lambda work: "[1]",
        lambda work: json.dumps(work | {"physlab_work": 2}),
        lambda work: json.dumps(work | {"file": "../../elsewhere.mp4"}),
        lambda work: json.dumps(work | {"file": "00000000-gone.mp4"}),
        lambda work: json.dumps(work | {"marks": [[[999, 1, 1]], []]}),
        lambda work: json.dumps(work | {"controls": {"rule_length": "long"}}),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(change):
    click(VideoLab(), 320, 150)
    (file,) = FOLDER.iterdir()
    file.write_text(text := change(json.loads(file.read_text())))
    load_and_mark(lab := VideoLab())
    assert lab.fit and f"not being kept: physlab_work/{file.name}" in said(lab) and file.read_text() == text


def test_where_nothing_can_be_written_the_lab_works_and_says_so():
    FOLDER.write_text("mine")
    load_and_mark(lab := VideoLab())
    assert lab.fit and "not being kept" in said(lab) and FOLDER.read_text() == "mine"
