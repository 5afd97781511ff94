"""Tables that hold more than a plain t, x and y: summaries, a third axis, remarks, or several things."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import fit_flight, read_track
from physlab.tracks.advice import Setting
from physlab.tracks.tables.runs import find_runs
from tests.tracks.tables.test_lab_files import FILES
from tests.tracks.tables.test_reading import assert_clean, table, workbook

T = np.arange(12) / 20
X, Y = 1 + 3 * T, (1 + 4 * T - 4.905 * T**2).round(4)
THROW = np.column_stack([T, X, Y])
DROP = (2 - 4.905 * T**2).round(4)
STATISTICS = [np.sum, np.mean, np.median, np.min, np.max, np.std]


def columns(header, *values):
    return table(header, rows=np.column_stack(values))


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("row_of_sums.csv", "sums, means or the like of the others: 1 (line 15)"),
        ("z_is_up.csv", "y is column 4 'z (m)'"),
        ("unit_in_title.csv", "in cm"),
        ("unheaded_x.csv", "x is column 2"),
    ],
)
def test_a_file_gives_the_throw_and_says_how(name, note):
    track = read_track(FILES / name)
    assert_allclose(np.column_stack([track.t, track.x, track.y]), THROW, atol=2e-4)
    assert fit_flight(track).gravity == pytest.approx(9.81, abs=0.01) and note in " ".join(track.notes)


@given(
    st.lists(st.sampled_from(STATISTICS), max_size=2, unique=True),
    st.lists(st.sampled_from(STATISTICS), max_size=5, unique=True),
    st.integers(5, 12),
    st.sampled_from([("t,x,y", None), ("", (1, 2, 3))]),
    st.sampled_from([1, -1]),
)
def test_summaries_at_either_end_are_skipped(above, below, count, heading, order):
    top, bottom = ([statistic(THROW[:count], axis=0) for statistic in end] for end in (above, below))
    text = table(heading[0], rows=[*top, *THROW[:count][::order], *bottom], style=".4f")
    track = read_track(text, columns=heading[1])
    assert_clean(track, THROW[:count])
    assert track.skipped_rows == len(above) + len(below)


@pytest.mark.parametrize(
    "summary",
    ["0.3,1.8,1.6", "3.3,21.9,19.0", "0.55,2.65,1.82", "0.052,0.156,0.076", "3,22,19", "2.75,19.25,17.279"],
)
def test_a_summary_may_be_rounded_or_miss_a_row(summary):
    assert_clean(read_track(table("t,x,y", rows=THROW) + summary + "\n"), THROW)


def test_summaries_with_labels_in_trials_and_with_no_times():
    rows = [[None, *row] for row in THROW.tolist()]
    assert_clean(read_track(workbook(A=[[None, *"txy"], *rows, ["Total", *THROW.sum(axis=0)]])), THROW)
    trials = [(trial, *row) for trial in (1, 2) for row in [*THROW, THROW.mean(axis=0)]]
    assert_clean(read_track(table("Trial,t,x,y", rows=trials), run=1), THROW)
    untimed = table("x,y", rows=[*THROW[:, 1:], THROW[:, 1:].sum(axis=0)])
    assert_clean(read_track(untimed, columns=(None, 1, 2), frame_rate=20), THROW)


@given(st.sets(st.integers(0, 40), min_size=4, max_size=20), st.sampled_from([0, 4]), st.sampled_from([0, 3]))
def test_real_points_stay_however_they_are_spaced(frames, up, across):
    t = np.array(sorted(frames)) / 25
    assert len(read_track(columns("t (s),x,y", t, across * t, up * t - 4.905 * t**2))) == len(t)


def test_a_last_point_that_is_by_chance_the_sum_stays():
    assert len(read_track("t (s),x,y\n0,0,0\n1,2,1\n2,4,2\n3,6,3\n")) == 4


@given(st.integers(0, 99), st.floats(-1, 1), st.sampled_from(["x,y,z", "x,z,y", "y,x,z", "z,x,y"]))
def test_the_axis_that_gravity_bends_is_up(seed, drift, order):
    noise = np.random.default_rng(seed).normal(0, 0.004, (3, len(T)))
    drift *= 0.1 if order[0] != "x" else 1  # x gives way only if it hardly moves
    across, depth, up = (noise + [X, 2 + drift * T, Y]).round(4)
    track = read_track(columns(f"t,{order}", T, across, depth, up))
    assert_clean(track, np.column_stack([T, across, up]))
    assert f"Column 3 '{order[2]}' was left out." in track.notes


@pytest.mark.parametrize(
    ("heading", "third"),
    [("z", 0.03 * (-1) ** np.arange(12)), ("z", 0 * T), ("h", Y + 1), ("h (px)", 500 * Y)],
)
def test_y_stays_up_beside_noise_or_a_copy_of_itself(heading, third):
    assert_clean(read_track(columns(f"t,x,y,{heading}", T, X, Y, third)), THROW)


def test_two_axes_that_both_bend_are_asked_about():
    text = columns("t,x,y,z", T, X, Y / 2, Y)
    with pytest.raises(ValueError, match="columns 3 and 4 both curve.*columns="):
        read_track(text)
    assert_clean(read_track(text, columns=("t", "x", "z")), THROW)


@pytest.mark.parametrize(
    ("remark", "factors"),
    [
        ("# Units: mm", (1, 1000, 1000)),
        ("ALL LENGTHS IN CM", (1, 100, 100)),
        ("Alle Längen in Zentimeter", (1, 100, 100)),
        ("Throw 3. Positions in inches, 30 fps", (1, 1 / 0.0254, 1 / 0.0254)),
        ("time in ms, position in cm", (1000, 100, 100)),
        ("# t [ms]; x [cm]; y [mm]", (1000, 100, 1000)),
        ("Units: ms, cm", (1000, 100, 100)),
        ("unit,cm", (1, 100, 100)),
        ("Drop from 2 m with a 30 cm ruler; x and y in mm", (1, 1000, 1000)),
        *(
            (title, (1, 1, 1))
            for title in [
                "30 cm ruler",
                "drop from 2 m",
                "drop from 150cm",
                "Ball diameter (mm),40",
                "Height in cm: 150",
                "Teacher: Ms Lee",
                "cm A",
                "speeds in cm/s",
                "date as dd/mm/yyyy",
                "filmed in class at 30 frames per second",
            ]
        ),
    ],
)
@pytest.mark.parametrize("layout", ["{remark}\nt,x,y{rows}", "t,x,y{rows}\n{remark}\n"])
def test_a_remark_gives_the_units_only_if_it_is_about_the_table(remark, factors, layout):
    text = layout.format(remark=remark, rows=table("", rows=THROW * factors, style=".15g"))
    assert_clean(read_track(text), THROW)


def test_a_heading_outweighs_a_title_and_a_title_holds_for_every_run():
    assert_clean(read_track(table("Lengths in cm\nt,x (m),y (m)", rows=THROW)), THROW)
    block = table("40 mm ball\nt,x,y", rows=THROW * (1, 100, 100))
    assert_clean(read_track("Lengths in cm\n" + 2 * block, run=2), THROW)


@pytest.mark.parametrize(
    "title", ["Ball toss (cm)", "Ruler marked in cm", "Gruppe B, cm", "Throw 2, cm", "1 unit = 1 cm"]
)
def test_a_remark_that_may_give_the_unit_is_asked_about(title):
    text = table(f"{title}\nt,x,y", rows=THROW * (1, 100, 100))
    with pytest.raises(ValueError, match="line 1 mentions 'cm'") as caught:
        read_track(text)
    assert Setting("scale", 0.01) in caught.value.args[0].parts
    assert_clean(read_track(text, scale=0.01), THROW)
    assert_clean(read_track(table(f"{title}\nt,x,y", rows=THROW)), THROW)  # it falls as metres would


@pytest.mark.parametrize("title", ["30 cm ruler", "Puck diameter (mm),40", "Teacher: Ms Lee", "cm A"])
def test_a_glide_is_not_asked_about_a_unit_that_is_not_its_own(title):
    assert_allclose(read_track(columns(f"{title}\nt,x,y", T, X, X)).y, X)


@pytest.mark.parametrize(
    "lead", ["t,x,y\n(all lengths in cm)", "t,x,y,,all in cm", "# time in s, lengths in cm"]
)
def test_a_remark_under_beside_or_in_place_of_the_header(lead):
    assert_clean(read_track(table(lead, rows=THROW * (1, 100, 100)), columns=(1, 2, 3)), THROW)


@pytest.mark.parametrize(
    ("header", "values"), [("t,y,", (T, Y, X)), (",t,y", (X, T, Y)), ("t,,y", (T, Y**2, Y))]
)
def test_an_unheaded_column_that_may_be_x_is_asked_about(header, values):
    with pytest.raises(
        ValueError, match=f"column {header.split(',').index('') + 1} has no heading.*columns="
    ):
        read_track(columns(header, *values))


def test_an_unheaded_x_is_read_with_the_columns_reversed():
    assert_clean(read_track(columns("y,,t", Y, X, T)), THROW)


@pytest.mark.parametrize("working", [T**2, 2 - DROP, 9.81 * T, np.arange(12), 1000 * T, 0 * T + 1])
def test_unheaded_working_leaves_a_drop(working):
    track = read_track(columns("t,y,", T, DROP, working))
    assert track.x is None and "Column 3 has no heading" in " ".join(track.notes)


def test_two_things_in_one_long_file():
    with pytest.raises(ValueError, match="2 runs.*1 'id 0', 2 'id 1'"):
        read_track(FILES / "two_things_long.csv", frame_rate=30)
    track = read_track(FILES / "two_things_long.csv", run="id 1", frame_rate=30)
    assert_allclose([track.t, track.x], [np.arange(12) / 30, 1 - 0.02 * np.arange(12)])


def long_table(heading, labels, delay=0, interleaved=True):
    rows = [(t + n * delay, label, x + n, y) for n, label in enumerate(labels) for t, x, y in THROW]
    rows = sorted(rows, key=lambda row: row[0]) if interleaved else rows
    return "".join(",".join(map(str, row)) + "\n" for row in [("t", heading, "x", "y"), *rows])


@given(
    st.sampled_from(["id", "TRACK_ID", "particle", "Object", "Ball #", "trackId", "Name"]),
    st.sampled_from([(0, 1), (7.0, 3.0, 5.0), ("red", "blue")]),
    st.sampled_from([0, 0.01, 0.55, 2]),
    st.booleans(),
)
def test_each_thing_is_a_run(heading, labels, delay, interleaved):
    text = long_table(heading, labels, delay, interleaved)
    assert len(find_runs(text)) == len(labels)
    assert_clean(read_track(text, run=2), THROW + (delay, 1, 0))


def test_any_column_that_tells_apart_rows_of_one_time_names_the_things():
    assert_clean(read_track(long_table("colour", ["red", "blue"]), run="colour red"), THROW)
    assert len(read_track(long_table("phase", ["up", "down"], delay=2))) == 24
    assert len(read_track(columns("id,t,x,y", range(12), T, X, Y))) == 12


@pytest.mark.parametrize("spelling", ["Red", "red.", "ｒｅｄ"])
def test_a_thing_spelled_two_ways_is_one_run(spelling):
    text = long_table("id", ["red", "blue"]).replace("red", spelling, 3)
    assert_clean(read_track(text, run=1), THROW)


def test_things_in_blocks_keep_the_names_that_kept_work_knows():
    runs = find_runs(long_table("id", "AB", interleaved=False))
    assert [run.name for run in runs] == ["from line 2", "from line 14"]
