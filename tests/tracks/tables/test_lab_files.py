"""Files that a class brings. Those in simulated/ were made with g = 9.81."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import Track, fit_flight, read_track
from tests.tracks.tables.test_reading import ROWS, assert_clean, table, workbook

FILES = Path(__file__).with_name("simulated")


@pytest.mark.parametrize(
    ("name", "options", "rows"),
    [
        ("ditto_mark.csv", {}, 16),
        ("length_height.csv", {"columns": (1, 2, 3)}, 16),
        ("distance_height.csv", {}, 16),
        ("units_in_cells.csv", {}, 16),
        ("no_time_column.txt", {"columns": (None, 1, 2), "frame_rate": 50, "scale": 0.01}, 12),
        ("slow_motion.txt", {"frame_rate": 25}, 16),
        ("viana.csv", {"scale": 0.002}, 12),
        ("trailing_separator.csv", {"columns": (1, 2, 3)}, 12),
        ("formatted_last_row.xlsx", {}, 12),
    ],
)
def test_a_file_gives_every_row_and_gravity(name, options, rows):
    track = read_track(FILES / name, **options)
    assert (len(track), track.skipped_rows, len(track.x)) == (rows, 0, rows)
    assert fit_flight(track).parabola.gravity == pytest.approx(9.81, abs=0.02)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("thousands.txt", "',' as a thousands separator"),
        ("quoted_thousands.csv", "',' as a thousands separator"),
        ("length_height.csv", "'Length'.*columns="),
        ("no_time_column.txt", r"columns=\(None, 1, 2\) and frame_rate="),
        ("sheet.ods", "OpenDocument.*CSV"),
        ("logger_pro.cmbl", "Logger Pro.*CSV"),
        ("tracker_project.trz", "Tracker project.*export"),
        ("kinovea_timecode.txt", "timecode, such as 0:00:00:00"),
        ("trailing_separator.csv", "3 columns"),
    ],
)
def test_a_file_is_refused_by_name(name, words):
    with pytest.raises(ValueError, match=words):
        read_track(FILES / name, frame_rate=25, scale=0.002)


def test_a_hold_and_a_bounce_are_all_that_is_said():
    track = read_track(FILES / "held_then_bounces.csv")
    hold, bounce = fit_flight(track).warnings
    assert "held" in hold and "bounce at about 0.767" in bounce
    assert fit_flight(track.between(0.3, 0.74)).gravity == pytest.approx(9.80, abs=0.01)
    assert "bounce" not in " ".join(fit_flight(Track(track.t, None, -track.y).between(0, 0.74)).warnings)


def test_slow_motion_is_told_the_argument_that_mends_it():
    assert "frame_rate=" in " ".join(fit_flight(read_track(FILES / "slow_motion.txt")).warnings)
    slowed = "t,y\n" + "".join(f"{frame / 30:.3f},1\n" for frame in (0, 1, 2, 3, 5, 6, 9, 10))
    assert read_track(slowed, frame_rate=240).t[-1] == pytest.approx(10 / 240)


@given(
    st.lists(
        st.sampled_from(['"', "", "fine", '12"', '"a, b"', '"two\nlines"', '"oh', '" ']),
        min_size=8,
        max_size=8,
    ),
    st.sampled_from(",;\t"),
)
def test_no_note_hides_a_row(notes, separator):
    rows = [
        [before, *map(str, row), after] for before, row, after in zip(notes, ROWS, notes[4:], strict=False)
    ]
    track = read_track("".join(separator.join(row) + "\n" for row in [["note", *"txy", "more"], *rows]))
    assert_clean(track)


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize("bad", ["0.5?,1?,2?", ",,,7,8", "0.5;1;2", "#N/A,#N/A,#N/A", "nan,nan,nan"])
def test_a_row_that_cannot_be_read_is_counted(at, bad):
    lines = table("t,x,y,a,b").splitlines()
    track = read_track("\n".join([*lines[: at + 1], bad, *lines[at + 1 :], ""]))
    assert (len(track), track.skipped_rows) == (4, 1)


@pytest.mark.parametrize(
    "text",
    [
        table("t,y,Seite", rows=ROWS[:, [0, 2, 1]]),
        table("t,Distance,Height", rows=np.column_stack([ROWS[:, 0], 2 - ROWS[:, 2], ROWS[:, 2]])),
    ],
)
def test_a_column_that_may_be_x_is_asked_about(text):
    with pytest.raises(ValueError, match="columns="):
        read_track(text)


@pytest.mark.parametrize(
    "header",
    ["t,y,v", "t,y,Y Velocity", "t,y,Kraft (N)", '"Time (s) Run #1","Position, Ch 1+2 (m) Run #1",t^2'],
)
def test_a_column_that_cannot_be_x_is_left(header):
    track = read_track(table(header, rows=ROWS[:, [0, 2, 1]]))
    assert track.x is None and track.y.tolist() == ROWS[:, 2].tolist()


def test_a_column_with_no_heading_is_left_out_and_named():
    track = read_track(FILES / "unnamed_spare_column.csv")
    assert track.x is None and len(track) == 14 and "Column 3 has no heading" in " ".join(track.notes)
    assert fit_flight(track).parabola.gravity == pytest.approx(9.81, abs=0.02)


@pytest.mark.parametrize(
    ("header", "suggested"),
    [
        ("y (m),t (s),Seite", ["(2, 3, 1)", "(2, 1)"]),
        ("Länge,v,Höhe,Zeit", ["(4, 1, 3)", "(4, 3)"]),
        ("y,x,Uhr", ["(3, 2, 1)", "(3, 1)", "(None, 2, 1)"]),
        ("y,x", ["(None, 2, 1)"]),
        ("x,t,Lot", ["(2, 1, 3)", "(2, 3)"]),
    ],
)
def test_suggested_columns_agree_with_the_headings(header, suggested):
    with pytest.raises(ValueError) as caught:
        read_track(table(header, rows=np.hstack([ROWS, ROWS])[:, : header.count(",") + 1]))
    assert re.findall(r"columns=(\(.*?\))", str(caught.value)) == suggested


@pytest.mark.parametrize("unit", ["(m/s^2)", "(m/s²)", "[m s^-2]", "in m/s", "(cm/s)", "(m²)"])
def test_what_is_not_a_length_is_no_position(unit):
    text = (FILES / "acceleration.csv").read_text().replace("(m/s^2)", unit)
    with pytest.raises(ValueError, match="column 2 .* is not a length"):
        read_track(text, columns=(1, 2, 3))


def test_a_derived_heading_keeps_its_unit():
    assert_clean(read_track(table("t,Δx (cm),y' (mm)", rows=ROWS * (1, 100, 1000)), columns=(1, 2, 3)))


@pytest.mark.parametrize("header", ["t (ms);y (m)", "t;y (cm)", "Frame;y", "t (s);y (px)"])
@pytest.mark.parametrize("mark", ".,")
def test_thousands_of_a_small_unit_are_not_taken_for_decimals(header, mark):
    rows = "\n1.000;1.500\n1.100;2.191\n".replace(".", mark)
    with pytest.raises(ValueError, match="thousands separator"):
        read_track(header + rows)
    assert read_track("t (s);y (m)" + rows).y.tolist() == [1.5, 2.191]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *(("Zeit (s);x (m);Höhe (m)", name) for name in ("cp1252", "mac_roman", "cp850")),
        ("Temps (s);Abscisse (m);Ordonnée (m)", "mac_roman"),
        ("Čas (s);x (m);Výška (m)", "cp1250"),
        ("Χρόνος (s);x (m);Ύψος (m)", "cp1253"),
        ("Zaman (s);x (m);Yükseklik (m)", "cp1254"),
    ],
)
def test_code_pages(header, encoding):
    assert_clean(read_track(table(header, ";", ",").encode(encoding)))


def test_units_in_cells():
    assert_allclose(read_track("t y\n0 ms 5 cm\n40 ms 7cm\n").y, [0.05, 0.07])
    with pytest.raises(ValueError, match="mixes the units cm and m"):
        read_track("t,y\n0.1,95 cm\n0.2,1.2 m\n")


def test_with_no_times_a_skipped_row_keeps_its_frame_and_a_still_one_stays():
    track = read_track("1,5\n1,5\n?,4\n2,3\n", columns=(None, 1, 2), frame_rate=10)
    assert (track.t.tolist(), track.skipped_rows) == ([0, 0.1, 0.3], 1)


@pytest.mark.parametrize("kind", [bytearray, memoryview])
def test_what_an_upload_widget_gives(kind):
    assert_clean(read_track(kind(table("t,x,y").encode())))


def edited(old, new, part="xl/worksheets/sheet2.xml"):
    source, file = zipfile.ZipFile(io.BytesIO(workbook(A=[list("txy"), *ROWS.tolist()]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            assert name != part or old in source.read(name)
            copy.writestr(name, source.read(name).replace(old, new, 1) if name == part else source.read(name))
    return file.getvalue()


def test_workbooks_that_are_odd():
    assert_clean(read_track(edited(b"</row>", b'<c r="XFD1" s="0"/></row>')))
    assert_clean(read_track(workbook(A=[[*"txy", "v"], *([*row, "=1+1"] for row in ROWS.tolist())])))
    for content, words in [
        (edited(b"</row>", b"<c/>" * 4_900_000 + b"</row>"), "1,000 columns"),
        (workbook(A=[list("txy"), [0, 0, 1], ["=A2+0.1", 1, 2]]), "formulas with no saved values"),
        (workbook(A=[list("txy"), ["=0", "=1", "=2"]]), "formulas with no saved values"),
        (
            edited(
                b"schemas.openxmlformats.org/spreadsheetml/2006",
                b"purl.oclc.org/ooxml/spreadsheetml",
                "xl/workbook.xml",
            ),
            "Strict",
        ),
    ]:
        with pytest.raises(ValueError, match=words):
            read_track(content)
