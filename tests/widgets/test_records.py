"""A measuring lab keeps a record of each measurement, and only a confirmed delete removes one."""

import itertools
import json
import re
import shutil
from pathlib import Path

import pytest

from physlab import fit_flight, read_video, simulated_track, simulated_video
from physlab.widgets import TrackLab, VideoLab
from physlab.widgets.catalogue import opener
from physlab.widgets.lab_list import LISTED
from physlab.widgets.labs.parts import owner
from physlab.widgets.view.static import joined
from tests.tracks.video.clips import Studio
from tests.widgets.requests import ask, controls_in, upload
from tests.widgets.test_video import COINS, click, load_and_mark, mark_the_throw

FOLDER = Path("physlab_work")
FORMAT_1 = Path(__file__).with_name("format_1")
RUNS = itertools.count()


@pytest.fixture(autouse=True)
def go_to(tmp_path, monkeypatch):
    """Each lab is made by a run of its own, unless one is named."""

    def go_to(notebook="Zoë", cell="a cell", run=None):
        Path(f"{notebook}.ipynb").touch()
        monkeypatch.setenv("JPY_SESSION_NAME", f"week 1/{notebook}.ipynb")
        monkeypatch.setattr(owner, "_running_cell", lambda: ("", cell, run or str(next(RUNS))))

    monkeypatch.chdir(tmp_path)
    go_to()
    return go_to


def said(lab):
    return ask(lab, "look")["aside"]


def listed(lab):
    return [label for label in lab.controls["record"].options if label != "a new one"]


def reopen(lab, index):
    ask(lab, "look", sets=[("record", listed(lab)[index])])
    return lab


def files():
    return {path.name: path.read_bytes() for path in FOLDER.iterdir()}


def test_a_links_page_stores_the_work_of_every_lab_that_has_records():
    labs = {name for name in LISTED if hasattr(opener(name)().lab, "records")}
    assert labs == set(json.loads(re.search(r"KEEP_WORK = (.*);", joined(["worker.js"]))[1]))


def test_looking_keeps_nothing():
    lab = VideoLab()
    lab.controls["frame"].value, lab.controls["graph"].value = 5, "energy"
    assert not FOLDER.exists() and controls_in(ask(lab, "look"))["record"]["more"]


def test_the_clip_rule_marks_and_controls_come_back():
    load_and_mark(lab := VideoLab())
    lab.controls["rule_length"].value, lab.controls["turn_deg"].value = 1.01, 90
    again = VideoLab()
    assert again.readouts == lab.readouts and again.video.size == lab.video.size
    again.controls["turn_deg"].value = 0
    assert again.fit.gravity == pytest.approx(1.01 * 9.81, rel=0.01) and again.source == "mine.mp4"
    (file,) = FOLDER.glob("Zoë-*.json")
    assert file.name in said(VideoLab())
    assert VideoLab(simulated_video("bounce")).track is None


@pytest.mark.parametrize("place", ["a notebook", "a script", "a folder that cannot be written"])
@pytest.mark.parametrize("leave", ["another clip", "start_afresh", "mark_again"])
def test_no_way_of_leaving_a_measurement_loses_it(go_to, place, leave):
    go_to(cell="" if place == "a script" else "a cell")
    if place == "a folder that cannot be written":
        FOLDER.write_text("mine")
    load_and_mark(lab := VideoLab())
    g = lab.fit.gravity
    if leave == "another clip":
        upload(lab, "mine.mp4", Studio().clip(0.5))
    else:
        ask(lab, leave)
    assert lab.fit is None and not controls_in(ask(lab, "look"))["record"]["more"]
    click(lab, 10, 10)
    assert len(listed(lab)) == 2 and reopen(lab, 0).fit.gravity == g
    assert ("not being kept" in said(lab)) == (place == "a folder that cannot be written")
    if place == "a notebook":
        assert VideoLab().fit.gravity == g and reopen(VideoLab(), 1).fit is None and VideoLab().fit is None
    else:
        assert not FOLDER.is_dir()


@pytest.mark.parametrize("turn_deg", [0, 90])
def test_marks_that_a_stray_click_replaced_come_back_after_a_reload(turn_deg):
    lab = VideoLab(simulated_video("coins"))
    for pixel in (200, 300), (440, 300), (60, 162):
        click(lab, *pixel)
    first = lab.track.x
    assert "Undo brings them back" in click(lab, 300, 148)["aside"]
    lab.controls["turn_deg"].value = turn_deg
    ask(again := VideoLab(simulated_video("coins")), "undo")
    again.controls["turn_deg"].value = 0
    assert again.track.x == pytest.approx(first) and "nothing more to undo" in ask(again, "undo")["aside"]


def test_a_clip_that_another_lab_measured_is_pointed_to_and_a_change_to_it_is_told_of(go_to):
    upload(first := VideoLab(), "mine.mp4", clip := Studio().clip(0.2))
    click(first, 10, 10)
    go_to(cell="another cell")
    upload(lab := VideoLab(), "mine.mp4", clip)
    assert "measured this before" in said(lab)
    assert "yours is now a new one" in click(reopen(lab, 0), 99, 99)["aside"] and len(listed(lab)) == 3


def test_a_clip_that_is_given_again_comes_back_with_its_marks():
    studio, lab = Studio(), VideoLab()
    upload(lab, "mine.mp4", clip := studio.clip())
    for pixel in *studio.rule, studio.truth([0])[0]:
        click(lab, *pixel)
    g = lab.fit.gravity
    ask(lab, "start_afresh")
    next(FOLDER.glob("*.mp4")).unlink()
    assert "its file is gone" in said(reopen(lab, 0)) and lab.source == "a simulated clip"
    upload(lab, "mine.mp4", clip)
    assert lab.fit.gravity == VideoLab().fit.gravity == g and len(listed(lab)) == 1


def test_a_clip_from_a_cell_is_kept_though_its_file_is_replaced():
    studio = Studio()
    Path("take.mp4").write_bytes(studio.clip())
    lab = VideoLab(read_video("take.mp4", start=0.1, end=0.7, turn_deg=360, frame_rate=30))
    for pixel in *studio.rule, studio.truth([0.1])[0]:
        click(lab, *pixel)
    picture = lab.video.frame(0)
    Path("take.mp4").write_bytes(Studio(noise=5).clip())
    retake = VideoLab(read_video("take.mp4", start=0.1, end=0.7, turn_deg=360, frame_rate=30))
    assert retake.track is None and reopen(retake, 0).fit.gravity == pytest.approx(lab.fit.gravity)
    assert (retake.video.frame(0) == picture).all() and len(retake.video) == len(lab.video)


def test_delete_asks_first_and_removes_only_that_record():
    load_and_mark(lab := VideoLab())
    ask(lab, "mark_again")
    click(lab, 10, 10)
    assert [button.label for button in lab.lab.buttons if button.asks] == ["Delete measurement"]
    ask(lab, "delete_record")
    assert "nothing to delete" in ask(lab, "delete_record")["aside"]
    assert len(listed(lab)) == 1 and reopen(VideoLab(), 0).fit and reopen(lab, 0).fit
    ask(lab, "delete_record")
    assert listed(VideoLab()) == [] and [path.suffix for path in FOLDER.iterdir()] == [".open"]


def test_two_labs_in_one_cell_have_their_own(go_to):
    go_to(run="first")
    first, second = VideoLab(), VideoLab()
    load_and_mark(first)
    mark_the_throw(second)
    go_to(run="second")
    assert [VideoLab().readouts, VideoLab().readouts] == [first.readouts, second.readouts]


def test_two_kernels_on_one_cell_lose_neither_ones_marks():
    mark_the_throw(first := VideoLab())
    second = VideoLab()
    first.controls["rule_length"].value = 2
    ask(second, "delete_later_marks")
    later = VideoLab()
    assert [reopen(later, n).readouts for n in (0, 1)] == [first.readouts, second.readouts]


def test_a_copy_of_the_notebook_starts_empty_and_never_changes_the_work(go_to):
    load_and_mark(first := VideoLab())
    before = files()
    go_to("Copy")
    copy = VideoLab()
    assert copy.source == "a simulated clip" and listed(copy)[0].endswith("in Zoë")
    assert reopen(copy, 0).readouts == first.readouts
    ask(copy, "delete_later_marks")
    assert before.items() < files().items() and VideoLab().readouts == copy.readouts != first.readouts
    go_to("Zoë")
    assert VideoLab().readouts == first.readouts


def test_a_renamed_notebook_finds_its_work(go_to):
    load_and_mark(first := VideoLab())
    Path("Zoë.ipynb").rename("Throw.ipynb")
    go_to("Throw")
    assert VideoLab().readouts == first.readouts


def test_a_keyword_that_is_changed_in_the_cell_counts():
    mark_the_throw(lab := VideoLab(rule_length=1, hold_gravity=False))
    lab.controls["frame_rate"].value = 60
    assert VideoLab(rule_length=0.25).fit.gravity == pytest.approx(9.81, rel=0.01)


def test_a_table_comes_back_with_its_run_and_columns():
    lab = TrackLab()
    upload(lab, "../two runs.csv", "\n".join(simulated_track(seed).to_csv() for seed in (1, 2)).encode())
    assert "Choose one under Run" in said(TrackLab())
    lab.controls["run"].index = 2
    lab.controls["x_column"].index, lab.controls["end_percent"].value = 0, 80
    upload(lab, "photo.jpg", b"\0\1")
    first = lab.readouts
    assert TrackLab().readouts == first == lab._as_left().readouts != {}
    upload(lab, "pasted text", simulated_track(3).to_csv().encode())
    assert lab.fit.gravity == pytest.approx(fit_flight(simulated_track(3)).gravity)
    ask(lab, "start_afresh")
    assert "simulated" in said(TrackLab()) and reopen(TrackLab(), 0).readouts == first
    assert listed(VideoLab()) == []


def test_format_1_opens_whole_and_is_never_changed(go_to):
    """The numbers are those that commit aef0de1 showed."""
    shutil.copytree(FORMAT_1, FOLDER)
    before = files()
    go_to("lesson", "throw")
    throw = VideoLab()
    assert (len(throw.fit.track), throw.fit.gravity) == (25, pytest.approx(9.80798103))
    throw.controls["rule_length"].value = 1
    assert VideoLab().fit.gravity == pytest.approx(2 * 9.80798103)
    go_to("lesson", "coins")
    coins = VideoLab(simulated_video("coins"), **COINS)
    assert coins.readouts["Marks"] == "33, 33" and coins.fit.restitution == pytest.approx(0.806, abs=0.004)
    assert coins.fit.momentum_after[0] == pytest.approx(2.708e-3, abs=6e-6)
    assert "check them" in said(reopen(coins, [label[3:11] for label in listed(coins)].index("sideways")))
    go_to("lesson", "table")
    table = TrackLab()
    assert (len(table.fit.track), table.fit.gravity) == (30, pytest.approx(9.84439093))
    assert before.items() < files().items()


def test_format_1_keeps_its_throw_where_a_collision_would_now_open(go_to):
    shutil.copytree(FORMAT_1, FOLDER)
    go_to("lesson", "throw")
    path = FOLDER / "lesson-d3cc1283.json"
    simulated = {"source": "a simulated clip", "file": "", "turn_deg": 0, "marks": [[[0, 54, 231]], []]}
    path.write_text(json.dumps(json.loads(path.read_text()) | simulated))
    lab = VideoLab(measure="a collision")
    assert lab.video.origin == "throw" and lab.readouts["Marks"].startswith("1")


@pytest.mark.parametrize(
    "change",
    [
        lambda work: "my own notes",
        lambda work: "[1]",
        lambda work: json.dumps(work | {"physlab_work": 3}),
        lambda work: json.dumps(work | {"made": 1e300}),
        lambda work: json.dumps(work | {"file": "../../elsewhere.mp4"}),
        lambda work: json.dumps(work | {"file": "00000000-gone.mp4", "opening": {}}),
        lambda work: json.dumps(work | {"marks": [[[999, 1, 1]], []]}),
        lambda work: json.dumps(work | {"marks": 7}),
        lambda work: json.dumps(work | {"controls": {"rule_length": "long"}}),
    ],
)
def test_a_record_that_cannot_be_used_is_left_alone_and_new_work_is_kept(change):
    click(VideoLab(), 320, 150)
    (file,) = FOLDER.glob("*.json")
    file.write_text(text := change(json.loads(file.read_text())))
    assert "cannot be" in said(lab := VideoLab())
    mark_the_throw(lab)
    assert VideoLab().fit.gravity == lab.fit.gravity and file.read_text() == text
