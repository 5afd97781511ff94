import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import BODIES, fit_flight, launch, read_track, simulated_track

ROWS = np.array([(0, -0.5, 1), (0.04, -0.25, 1.125), (0.08, 0, 1.25), (0.12, 0.25, -0.5)])


def table(header, separator=",", decimal=".", rows=ROWS, style="g", end="\n"):
    lines = [separator.join(f"{value:{style}}".replace(".", decimal) for value in row) for row in rows]
    return end.join([header, *lines, ""])


def assert_clean(track, rows=ROWS):
    assert_allclose(np.column_stack([track.t, track.x, track.y]), rows, atol=1e-12)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


FORMS = {
    "Tracker": table("mass_A\nt\tx\ty\t", "\t", style=".6E"),
    "Tracker, comma for both": table("#multi:\n,Masse A\nt,x,y,", ",", ",", style=".6E"),
    "Tracker, spaces": table("mass A\nt x y", " ", ",", style=".3f"),
    "Vernier text": table(
        "Vernier Format 2\nthrow.cmbl 1/2/2020 10:11:12\nLatest\nTime\tX\tY\nt\tx\ty\ns\tcm\tcm\n",
        "\t",
        rows=ROWS * (1, 100, 100),
    ),
    "Vernier CSV": table(
        '"VideoAnalysis: Time (s)","VideoAnalysis: X (m)","VideoAnalysis: Y (m)","VideoAnalysis: X Velocity (m/s)"',
        rows=ROWS[:, [0, 1, 2, 2]],
    ),
    "lined up": table("#   Time (s)   X position (m)   Y position (m)", " ", style="10.3f"),
    "comment header": table("# filmed at 25 fps, take 2\n# t (s) x (m) y (m)", " "),
    "units in names": table("t_ms;x/mm;y in ft", ";", ",", ROWS * (1000, 1000, 1 / 0.3048), ".15g"),
    "quoted decimal commas": 't,x,y\n"0","-0,5",1\n"0,04","-0,25","1,125"\n"0,08",0,"1,25"\n"0,12","0,25","-0,5"',
    "thousands": "t;x (mm);y (mm)\n0;-500;1.000,0\n0,04;-250;1 125\n0,08;0;1.250,0\n0,12;250;-500\n",
    "spare powers": table("t,x,y,t^2,t² (s²),x',y',Drop (m)", rows=np.hstack([ROWS, np.eye(4, 5, 1)])),
    "distance and height": table("Time (sec.),Horizontal distance (m),Height (m) measured"),
    "functions of t": table("t,x(t) (m),y(t)"),
    "units with slashes": table("t / s x / cm y / cm", " ", rows=ROWS * (1, 100, 100)),
    "long names, single spaces": table("Time (s) X position (m) Y position (m)", " "),
    "one unit, single spaces": table("t (s) x y", " "),
    "a row of units": table("t;x;y\n;in cm;/cm", ";", rows=ROWS * (1, 100, 100)),
    "constants beside the header": table("t,x,y,,g,9.81,m,0.05"),
    "pasted with an empty last cell": table("t\tx\ty\tvx", "\t", rows=ROWS[:, [0, 1, 2, 2]]).removesuffix(
        "-0.5\n"
    ),
    "newest first": table("t,x,y", rows=ROWS[::-1]),
    "frame and time": table("frame,t,x,y", rows=np.column_stack([range(4), ROWS])),
    "footer": table("sep=;\nfps;25\nt;x;y", ";") + ";;\nmeasured by group A\n",
    "Russian code page": table("Время (с);X (м);Высота (м)", ";", ",").encode("cp1251"),
    "Polish code page": table("Czas [s];Położenie x [m];Wysokość [m]", ";", ",").encode("cp1250"),
    "XLSX": workbook(
        Throw=[["My throw"], [], [None, "t (s)", "x", "y"], *([None, *row] for row in ROWS.tolist())]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_track(form):
    track = read_track(FORMS[form])
    assert_clean(track)
    assert track.skipped_rows == 0


@given(
    st.sampled_from([("\t", "."), ("\t", ","), (";", ","), (",", "."), (", ", "."), (" ", ","), ("|", ".")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["t x y", "Zeit X Höhe", "temps x hauteur", "tiempo x altura", "Tijd(s) x(m) y(m)"]),
    st.permutations(range(4)),
    st.sampled_from([str, str.upper]),
    st.sampled_from(["", "Wurf 1, 2; Gruppe 3", "# a note"]),
    st.booleans(),
)
def test_any_mix_of_habits(marks, encoding, end, names, order, case, title, unicode_minus):
    assume((encoding, end) != ("cp1252", "\r"))  # those line ends are an old Mac's, with its own code page
    header = marks[0].join(np.array([*case(names).split(), "vy"])[order])
    text = table(title + end + header + end, *marks, rows=ROWS[:, [0, 1, 2, 1]][:, order], end=end)
    text = text.replace("-", "−") if unicode_minus and encoding != "cp1252" else text
    assert_clean(read_track(io.BytesIO(text.encode(encoding))))


SECOND = ROWS[:3] + (0, 1, 2)
SEVERAL = {
    "Tracker": (
        "#multi:\n\tA\t\tB\t\nt\tx\ty\tx\ty\n0\t0\t0\t.5\t3\n.04\t1\t1\t.75\t3.125\n"
        ".08\t1\t1\t1\t3.25\n.12\t1\t1\t\t\n"
    ),
    "Vernier text": "".join(
        table(f"Vernier Format 2\nf\n{n}\nTime\tX\tY\nt\tx\ty\ns\tm\tm\n", "\t", rows=r)
        for n, r in [("A", ROWS), ("B", SECOND)]
    ),
    "Vernier CSV": table(
        ",".join(f'"{n}:{c}"' for n in "AB" for c in ("Time(s)", "X(m)", "Y(m)")),
        rows=np.hstack([ROWS[:3], SECOND]),
    )
    + "1,2,3,,,\n",
    "grouped by axis": table(",A,B\nt,x1,x2,y1,y2", rows=np.hstack([ROWS[:3], SECOND])[:, [0, 1, 4, 2, 5]]),
    "sheets": workbook(A=[list("txy"), *ROWS.tolist()], B=[list("txy"), *SECOND.tolist()]),
}


@pytest.mark.parametrize("form", SEVERAL)
def test_several_runs_are_listed_and_chosen_by_name_or_number(form):
    with pytest.raises(ValueError, match="2 runs.*run=.*1 'A', 2 'B'"):
        read_track(SEVERAL[form])
    for run in "b", 2:
        assert_clean(read_track(SEVERAL[form], run=run), SECOND)


def test_pasco_runs_and_a_clock_that_starts_again():
    pasco = table(
        '"Time (s) Run #1","Position (m) Run #1","Time (s) Run #2","Position (m) Run #2"',
        rows=ROWS[:, [0, 1, 0, 2]],
    )
    drop = read_track(pasco, run="Run #2")
    assert drop.x is None and drop.y.tolist() == ROWS[:, 2].tolist()
    assert_clean(read_track(table("t,x,y", rows=[*ROWS, *SECOND]), run=2), SECOND)


@pytest.mark.parametrize(
    ("text", "asks", "answer"),
    [
        (table(""), "no header.*columns=", {"columns": (1, 2, 3)}),
        (table("c,b,a", rows=ROWS[:, ::-1]), "'c'.*columns=", {"columns": ("a", "b", "c")}),
        (table("t,Seite,Höhe"), "Seite.*columns=", {"columns": (1, 2, 3)}),
        (table("t x y", " ", rows=np.column_stack([range(4), ROWS])), "columns=", {"columns": (2, 3, 4)}),
        (table("t,x,y (cm)", rows=ROWS * (1, 100, 100)), "scale=", {"scale": 0.01}),
        (table("Frame,x,y", rows=ROWS * (25, 1, 1)), "frame_rate=", {"frame_rate": 25}),
        (table("t,x,y", rows=ROWS * (25, 1, 1)), "frame_rate=", {"frame_rate": 25}),
        (
            table("t,x (px),y (px)", rows=ROWS * (1, 8, -8)),
            "scale=.*y_down",
            {"scale": 1 / 8, "y_down": True},
        ),
    ],
)
def test_a_doubt_names_the_argument_that_settles_it(text, asks, answer):
    with pytest.raises(ValueError, match=asks):
        read_track(text)
    assert_clean(read_track(text, **answer))


@pytest.mark.parametrize("separator", [",", " ", "\t"])
def test_skipped_rows_are_counted_and_located(separator):
    track = read_track("t,x,y\n0,0,0\n0.1,,1\n\n0.2,NaN,1\n0.3,1,1\n0.3,1,1\n0.4,,\n".replace(",", separator))
    assert (len(track), track.skipped_rows) == (2, 4) and "line 3, 5, 7, 8" in track.notes[-1]


def test_an_empty_cell_does_not_shift_lined_up_columns():
    track = read_track("t     x     y     v\n0.0   0.0   1.0   3.0\n0.1         1.2   2.5\n0.2   0.4   1.3\n")
    assert (track.y.tolist(), track.skipped_rows) == ([1, 1.3], 1)


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", bytes(21_000_000))
    return file.getvalue()


REFUSED = {
    "empty": [b"", "", " \n", b"\xef\xbb\xbf"],
    "binary": [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256))],
    "cut off": [
        FORMS["XLSX"][:900],
        FORMS["Tracker"][:-8],
        FORMS["Tracker"][:-3],
        FORMS["Tracker"][:-16],
        table("t,x,y").encode("utf-16")[:-1],
    ],
    "20 MB": [b"1" * 20_000_001, bomb()],
    "1,000 columns": ["t,x,y\n" + "1," * 5000 + "\n"],
    "no rows of numbers": ["t,x,y\n", "Dear reader,\nhello\n"],
    "2,000,000 lines": ["t,x,y" + "\n" * 2_000_001],
    "same time": ["t,y\n0.1,1\n0.1,2\n"],
    "thousands": ["t\ty\n0.1\t999.5\n0.2\t1,002\n"],
    "both separator": ["t,x,y\n0,1,2\n0,04,1,2,5\n"],
    "larger than": ["t,y\n0.1,1e999\n"],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    for content in REFUSED[cause]:
        with pytest.raises(ValueError, match=cause):
            read_track(content)


@given(
    st.sampled_from(list(FORMS.values()) + list(SEVERAL.values())),
    st.integers(0, 200),
    st.integers(0, 9),
    st.binary(max_size=3),
)
def test_damage_gives_a_track_or_a_plain_refusal(form, at, cut, inserted):
    content = form if isinstance(form, bytes) else form.encode()
    try:
        track = read_track(content[:at] + inserted + content[at + cut :], run=1)
    except ValueError as error:
        assert type(error) is ValueError and len(str(error)) < 1000
    else:
        assert np.isfinite(track.y).all() and np.all(np.diff(track.t) > 0)


def test_saved_flights_and_fits_open_again_and_never_overwrite(tmp_path):
    flight, path = launch(30, 40, 1, BODIES["baseball"]), tmp_path / "flight.csv"
    text = flight.to_csv(path)
    track = read_track(path)
    assert_allclose(np.column_stack([track.x, track.y]), flight.position(track.t), atol=1e-9)
    with pytest.raises(FileExistsError, match="never overwrites"):
        launch(1, 1).to_csv(path)
    assert path.read_text() == text
    assert read_track(launch([0, 20], 45).to_csv(), run=2).x[-1] == pytest.approx(400 / 9.81)
    assert len(read_track(launch(0, 0).to_csv())) == 1
    assert_allclose(read_track(fit_flight(simulated_track()).to_csv()).y, simulated_track().y)


def test_full_width_digits_are_digits():
    assert read_track("t,y\n０,１．５\n0.1,2\n0.2,3\n").y.tolist() == [1.5, 2, 3]
