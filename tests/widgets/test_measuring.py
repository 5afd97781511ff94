"""A result comes from the clip, the clicks and the settings, in any order, and a lesson's cell agrees with it."""

import itertools
from pathlib import Path

import nbformat
import pytest

from physlab import read_video, simulated_video
from physlab.kit.course import lessons
from physlab.widgets import VideoLab
from tests.tracks.video.test_following import REAL, needs_real_videos
from tests.widgets.requests import ask, upload
from tests.widgets.test_video import COINS, click, mark_the_throw

CLIPS = Path(__file__).parents[1] / "tracks/video/simulated"


def said(lab):
    return ask(lab, "look")["aside"]


def set_controls(lab, **values):
    ask(lab, "look", sets=list(values.items()))


def mark(lab, rule_pixels, frame, *things):
    """`things` are pixels of the clip as it came, wherever they are now shown."""
    set_controls(lab, frame=frame)
    for column, row in [(20, 20), (20 + rule_pixels, 20)] * bool(rule_pixels) + list(things):
        if lab.controls["turn_deg"].value:
            column, row = lab.video.size[0] - 1 - column, lab.video.size[1] - 1 - row
        click(lab, column, row)


def test_g_is_the_same_in_any_order():
    video, results = read_video(CLIPS / "ramps_and_bounce.mp4"), []
    steps = [
        lambda lab: mark(lab, 220, 4, (122, 334)),
        lambda lab: set_controls(lab, frame_rate=240),
        lambda lab: set_controls(lab, turn_deg=180 - lab.controls["turn_deg"].value),
    ]
    for order in itertools.permutations(steps):
        lab = VideoLab(video)
        for step in [*order, steps[-1]]:
            step(lab)
        results.append(lab.fit.gravity)
    assert results == pytest.approx([results[0]] * 6, rel=1e-6)
    assert results[0] == pytest.approx(9.81, abs=0.05)


@pytest.mark.parametrize("clip", ["coins_240.mp4", "coins_ramped.mp4"])
def test_a_slow_motion_collision_is_the_same_in_any_order(clip):
    video, results = read_video(CLIPS / clip), []
    steps = [
        lambda lab: mark(lab, 400, 0, (107, 359), (480, 340)),
        lambda lab: set_controls(lab, frame_rate=240),
    ]
    for order in itertools.permutations(steps):
        lab = VideoLab(video, **COINS)
        for step in order:
            step(lab)
        results.append(lab.readouts)
        assert lab.fit.restitution == pytest.approx(0.8, abs=0.02) and lab.fit.warnings == ()
        assert lab.fit.momentum_after[0] == pytest.approx(0.00315, rel=0.02)
    assert results[0]["Momentum after"] == results[1]["Momentum after"]


def lessons_cell(lab, capsys):
    """Lesson 10's `fit`, and what its cell prints."""
    (lesson,) = [path for path in lessons() if path.name.startswith("10")]
    cells = [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    names = {"lab": lab, "coins": simulated_video("coins")}
    exec("\n".join([cells[0], cells[2]]), names)
    return names["fit"], capsys.readouterr().out


def test_the_lessons_cell_gives_the_labs_numbers_for_the_first_collision(capsys):
    lab = VideoLab(CLIPS / "coins_then_edge.mp4", **COINS)
    mark(lab, 400, 0, (122, 299), (520, 280))
    results = set()
    for start in 0, 5:
        set_controls(lab, start_percent=start)
        fit, printed = lessons_cell(lab, capsys)
        assert fit.restitution == lab.fit.restitution == pytest.approx(0.8, abs=0.02) and fit.warnings == ()
        assert "coins_then_edge.mp4" in printed
        results.add(fit.restitution)
    assert len(results) == 2


def test_the_lessons_cell_says_when_its_numbers_are_not_the_labs(capsys):
    lab = VideoLab()
    assert "SIMULATED" in lessons_cell(lab, capsys)[1]
    mark_the_throw(lab)
    assert lab.fit and "SIMULATED" in lessons_cell(lab, capsys)[1]


def test_one_coin_cannot_be_both():
    lab = VideoLab(simulated_video("coins"), **COINS)
    mark(lab, 240, 0, (60, 162), (62, 160))
    assert "that is A already" in said(lab) and lab.fit is None
    click(lab, 300, 148)
    assert lab.fit.restitution == pytest.approx(0.8, abs=0.02)


def test_choosing_a_collision_after_the_first_click_goes_on_to_the_other():
    lab = VideoLab(simulated_video("coins"), mass_a=0.007, mass_b=0.005)
    mark(lab, 240, 0, (60, 162))
    set_controls(lab, measure="a collision")
    click(lab, 300, 148)
    assert lab.fit.restitution == pytest.approx(0.8, abs=0.02) and "Momentum is kept to" in said(lab)


def test_the_examples_numbers_do_not_go_with_a_real_clip_and_typed_ones_stay():
    lab = VideoLab(simulated_video("coins"), **COINS)
    set_controls(lab, mass_a=0.5)
    upload(lab, "mine.mp4", (CLIPS / "coins_then_edge.mp4").read_bytes())
    mark(lab, 400, 0, (122, 299), (520, 280))
    assert lab.fit is None and "type the rule's length" in said(lab)
    set_controls(lab, rule_length=0.3)
    ask(lab, "mark_again")
    assert [lab.controls[name].value for name in ("rule_length", "mass_a", "mass_b")] == [0.3, 0.5, 0]
    assert lab.source == "mine.mp4" and lab.readouts["Marks"] == "0, 0"


def test_replaced_marks_are_told_of_and_can_be_undone_after_a_visit_elsewhere():
    lab = VideoLab(simulated_video("coins"))
    mark(lab, 240, 0, (60, 162))
    first = lab.track.x
    assert "Undo brings them back" in click(lab, 300, 148)["aside"]
    ask(lab, "start_afresh")
    set_controls(lab, record=lab.controls["record"].options[0])
    ask(lab, "undo")
    assert lab.track.x == pytest.approx(first)


def test_a_bounce_takes_one_click_and_no_rule():
    lab = VideoLab(CLIPS / "bounce_between_frames.mp4", measure="a bounce")
    assert "rule" not in said(lab)
    mark(lab, 0, 4, (104, 62))
    assert float(lab.readouts["Restitution"].split()[0]) == pytest.approx(0.8, abs=0.02)
    assert "end of the rule" not in said(lab)


def test_a_throw_has_no_bounce_and_gives_its_scale():
    mark(lab := VideoLab(simulated_video(), measure="a bounce"), 0, 0, (54, 231))
    set_controls(lab, measure="one ball")
    for pixel in (320, 150), (320, 330):
        click(lab, *pixel)
    assert "bounce" not in said(lab) and lab.readouts["Metres per pixel"] == f"{1 / 180:.4g}"
    set_controls(lab, measure="a bounce")
    assert lab.fit and "no bounce is found" in said(lab)


@needs_real_videos
def test_a_real_rule_that_trembles_by_two_pixels_is_not_taken_for_the_ball():
    mark(lab := VideoLab(REAL / "ball_toss.mp4"), 400, 13, (278, 450))
    assert "does not move" in said(lab) and lab.track is None


@needs_real_videos
def test_two_real_carts_keep_their_momentum():
    lab = VideoLab(REAL / "real/carts.webm", measure="a collision", mass_a=0.774, mass_b=0.274)
    mark(lab, 500, 60, (133, 282), (310, 282))
    # The model-labelled centres move 5.8 pixels a frame before, and 2.6 and 8.2 after.
    in_pixels = 500 / 30
    assert lab.fit.momentum_before[0] * in_pixels == pytest.approx(0.774 * 5.8, rel=0.04)
    assert lab.fit.momentum_after[0] * in_pixels == pytest.approx(0.774 * 2.6 + 0.274 * 8.2, rel=0.04)
    assert {"Momentum before", "Momentum after"} <= lab.readouts.keys()
