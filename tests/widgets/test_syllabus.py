"""A textbook collision, the table of shots, energy bars and a drop, against closed forms."""

import csv
import io
import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import physlab as p
from physlab import widgets
from physlab.widgets.labs.parts.kept_shots import MOST_SHOTS
from physlab.widgets.view import palette
from tests.widgets.requests import ask, drag, drawn, run, table_in, texts

FLIGHT_LABS = [widgets.ThrowLab, widgets.DragLab, widgets.SpinLab, widgets.TargetLab]
masses, speeds = st.floats(0.1, 10), st.floats(-5, 5)


def rows_of(view, caption):
    (name,) = (table["name"] for table in ask(view, "look")["tables"] if table["caption"] == caption)
    return list(csv.DictReader(io.StringIO(ask(view, "csv", table=name)["download"][1])))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(masses, masses, speeds, speeds, st.floats(0, 1))
def test_a_head_on_hit_pauses_at_contact_with_the_textbooks_table(m1, m2, u1, u2, e):
    assume(u1 - u2 > 0.3)
    given = {"first_velocity": u1, "other_velocity": u2, "first_mass": m1, "other_mass": m2, "restitution": e}
    view = widgets.CollisionLab(**given, walls=False, pause_at_hit=True)
    assert run(view, 999)["halted"]
    assert float(view.readouts["Time"].split()[0]) == pytest.approx(0.9 / (u1 - u2), abs=6e-4)
    assert np.diff(view.world.positions[:, 0]) == pytest.approx(0.4, abs=1e-5)
    momentum = m1 * u1 + m2 * u2
    v1, v2 = (momentum - m2 * e * (u1 - u2)) / (m1 + m2), (momentum + m1 * e * (u1 - u2)) / (m1 + m2)
    energies = m1 * u1**2 / 2, m2 * u2**2 / 2, m1 * v1**2 / 2, m2 * v2**2 / 2
    rows = rows_of(view, "Hit 1")
    assert [float(row["vx (m/s)"]) for row in rows if row["vx (m/s)"]] == pytest.approx(
        [u1, u2, v1, v2], abs=1e-8
    )
    assert [float(row["px (kg·m/s)"]) for row in rows] == pytest.approx(
        [m1 * u1, m2 * u2, momentum, m1 * v1, m2 * v2, momentum], abs=1e-8
    )
    assert [float(row["energy (J)"]) for row in rows] == pytest.approx(
        [*energies[:2], sum(energies[:2]), *energies[2:], sum(energies[2:])], abs=1e-7
    )
    view.step(300)  # no second pause, even for balls that stick
    assert view.lab.is_over or float(view.readouts["Time"].split()[0]) > 5
    assert view.world.masses @ view.world.velocities == pytest.approx([momentum, 0], abs=1e-8)


def test_with_no_walls_the_run_ends_off_the_picture_and_play_starts_it_again():
    view = widgets.CollisionLab(scene="glancing", walls=False, first_mass=2)
    assert not [table for table in ask(view, "look")["tables"] if not table["more"]]
    frame = run(view, 9999)
    assert frame["halted"] and "left the picture" in frame["message"]
    assert [text for text, _ in frame["panels"][0]["key"]] == ["● ball 1: 2 kg", "● ball 2: 1 kg"]
    hit = table_in(frame, "Hit 1")
    assert hit["Total"]["py (kg·m/s)"] == "0.000" != hit["After 1"]["py (kg·m/s)"]
    assert not ask(view, "resume")["halted"] and view.readouts["Time"] == "0.000 s"


def test_the_velocities_follow_the_scene_and_the_knobs_in_any_order():
    for keywords in {"scene": "cradle", "first_velocity": 2}, {"first_velocity": 2, "scene": "cradle"}:
        view = widgets.CollisionLab(**keywords)
        assert view.world.velocities[:, 0].tolist() == [2, 0, 0, 0, 0]
    view.controls["scene"].value = "head-on"
    view.step(100)
    view.controls["other_velocity"].value = -0.5
    assert view.world.velocities[:, 0].tolist() == [1, -0.5] and view.readouts["Time"] == "0.000 s"
    drag(view, (1.3, 1.25), (1.51, 1.25))
    assert view.controls["first_velocity"].value == 1.5
    ask(view, "lay_out_scene")
    assert view.world.velocities[:, 0].tolist() == [1, -0.5] and view.controls["first_velocity"].value == 1
    view.reset()
    assert view.world.velocities[:, 0].tolist() == [2, 0, 0, 0, 0]


def test_many_balls_add_up_to_their_total():
    view = widgets.CollisionLab(scene="gas", first_mass=3)
    ask(view, "look")
    *balls, total = rows_of(view, "Now")
    for heading in "px (kg·m/s)", "py (kg·m/s)", "energy (J)":
        assert sum(float(ball[heading]) for ball in balls) == pytest.approx(float(total[heading]))
    assert f"{float(total['energy (J)']):.3f} J" == view.readouts["Kinetic energy"]


def test_every_kept_shot_is_in_the_table_and_none_is_dropped():
    view, angles = widgets.ThrowLab(world="Mars"), np.linspace(1, 89, MOST_SHOTS + 1)
    for angle in angles:
        frame = ask(view, "keep", sets=[("angle_deg", angle)])
    assert "table is full" in frame["message"]
    assert frame["tables"][0]["rows"][0] == [
        "Shot",
        "Speed (m/s)",
        "Angle (°)",
        "Range (m)",
        "Highest (m)",
        "Time (s)",
    ]
    rows = rows_of(view, "Kept shots")
    up = 20 * np.sin(np.radians(angles[:-1]))
    for heading, expected in {
        "Angle (°)": angles[:-1],
        "Gravity (m/s²)": [3.71] * MOST_SHOTS,
        "Range (m)": 400 * np.sin(np.radians(2 * angles[:-1])) / 3.71,
        "Highest (m)": up**2 / (2 * 3.71),
        "Time (s)": 2 * up / 3.71,
    }.items():
        assert [float(row[heading]) for row in rows] == pytest.approx(expected)
    assert "as number 1" in ask(view, "keep", sets=[("angle_deg", 1)])["message"]
    for emptying in "clear", "reset":
        frame = ask(view, emptying)
        assert not frame["tables"] and "Bring trails back" in frame["message"]
        ask(view, "bring_back")
        assert rows_of(view, "Kept shots") == rows


@pytest.mark.parametrize("make", FLIGHT_LABS)
def test_a_kept_trail_can_be_read(make):
    view = make(speed=13, angle_deg=40)
    x, y = view.lab.playback.shot.flight.position(1.2)
    ask(view, "keep")
    ask(view, "look", sets=[("speed", 20)], pointers=[[x, y, False]])
    assert {"1", f"t = 1.20 s, x = {x:.2f} m, y = {y:.2f} m"} <= set(texts(view))


def test_the_table_shows_what_tells_shots_apart_and_outlasts_a_change_of_scene():
    view = widgets.DragLab()
    for sets in [], [("body", "piano")], [("scene", "straight drop")]:
        headings, *rows = ask(view, "keep", sets=sets)["tables"][0]["rows"]
    assert (
        headings[1:-3] == ["Scene", "Body", "Speed (m/s)", "Angle (°)", "Launch height (m)"]
        and len(rows) == 3
    )
    assert "Mass (kg)" in ask(view, "keep", sets=[("mass", 3)])["tables"][0]["rows"][0]


def bars(view):
    panel = len(view.runner.screen.panels)
    heights = np.vstack(drawn(view, "rect", panel=panel))[:, 3]
    return dict(zip((name for _, name in view.runner.screen.panels[-1].ticks[0]), heights, strict=True))


def test_the_energy_bars_in_a_vacuum():
    view = widgets.ThrowLab(energy_bars=True, height=10, angle_deg=0, time_percent=50)
    assert bars(view) == pytest.approx({"motion": 200 + 98.1 / 4, "height": 98.1 * 3 / 4, "total": 298.1})


@pytest.mark.parametrize("wind", [0, 20])
def test_the_airs_bar_is_the_work_against_drag(wind):
    view, ball = (
        widgets.DragLab(energy_bars=True, speed=15, wind=wind, time_percent=100),
        p.BODIES["baseball"],
    )
    flight = p.launch(15, 45, 0, ball, p.Environment(wind=(wind, 0)))
    velocity = flight.velocity(times := np.linspace(0, flight.flight_time, 2001))
    through_air = velocity - (wind, 0)
    power = ball.mass * p.drag_factor(ball) * np.hypot(*through_air.T) * (through_air * velocity).sum(axis=1)
    work = (power[1:] + power[:-1]) @ np.diff(times) / 2
    assert bars(view)["air"] == pytest.approx(work, rel=1e-5) and (work < 0) == bool(wind)


@pytest.mark.parametrize("body", ["baseball", "table-tennis ball"])
def test_a_drop_levels_off_at_its_terminal_speed(body):
    view = widgets.DragLab(scene="straight drop", body=body, time_percent=100)
    terminal = math.sqrt(9.81 / p.drag_factor(p.BODIES[body]))
    t, speed = drawn(view, "line", palette.VELOCITY, panel=1)[-1].T
    assert speed == pytest.approx(terminal * np.tanh(9.81 * t / terminal), abs=1e-4)
    assert drawn(view, "line", palette.INK, panel=1)[0][:, 1] == pytest.approx(terminal)
    assert "terminal speed" in str(view.runner.screen.panels[0].legend) and speed[-1] > 0.995 * terminal


@pytest.mark.parametrize("pixels", [(1040, 310, 14), (220, 170, 14)])
@pytest.mark.parametrize("make", FLIGHT_LABS)
def test_no_arrow_leaves_the_stage_and_no_shot_goes_through_rock(make, pixels):
    view, chance = make(), np.random.default_rng(0)
    sliders = [name for name in ("speed", "angle_deg", "height", "wind", "spin_rpm") if name in view.controls]
    for percent in [0, 100, 50, 97] * 8:
        ends = [(name, view.controls[name].min, view.controls[name].max) for name in sliders]
        sets = [(name, chance.choice([low, high, chance.uniform(low, high)])) for name, low, high in ends]
        left, bottom, right, top = ask(view, "look", pixels=pixels, sets=[*sets, ("time_percent", percent)])[
            "panels"
        ][0]["limits"]
        for color in palette.VELOCITY, palette.FORCE, palette.DRAG, palette.LIFT:
            for arrows in drawn(view, "arrow", color):
                tips = arrows[:, :2] + arrows[:, 2:]
                assert (tips >= (left, bottom)).all() and (tips <= (right, top)).all(), sets
        for rock in drawn(view, "line", palette.ROCK):
            assert rock[:, 0].max() < view.lab.playback.shot.path.places.real.min(), sets


@pytest.mark.parametrize(
    ("make", "share"), [(widgets.ThrowLab, 0.5), (widgets.DragLab, 0.33), (widgets.SpinLab, 0.33)]
)
def test_the_opening_arc_fills_a_wide_stage(make, share):
    _, bottom, _, top = ask(view := make(), "look", pixels=(1040, 310, 14))["panels"][0]["limits"]
    assert view.lab.playback.shot.highest > share * (top - bottom)


def test_only_the_earth_has_grass():
    for world in [*p.WORLDS, "custom"]:
        view = widgets.ThrowLab(world=world)
        assert (
            bool(drawn(view, "rect", palette.GRASS))
            == (view.runner.screen.background == palette.SKY)
            == (world == "Earth")
        )


def test_spins_forces_show_at_the_start_and_both_ranges_are_where_the_balls_land():
    view = widgets.SpinLab(scene="table tennis", spin_rpm=500, time_percent=0)
    assert all(
        np.abs(drawn(view, "arrow", color)[0][0, 2:]).max() > 0 for color in (palette.DRAG, palette.LIFT)
    )
    view.controls["time_percent"].value = 100
    for label, color in ("Range", palette.SUBJECT), ("Range, no spin", palette.IDEAL):
        assert float(view.readouts[label].split()[0]) == pytest.approx(
            drawn(view, "circle", color)[-1][-1, 0], abs=1e-4
        )


def test_going_back_to_a_menus_first_option_brings_back_the_question():
    for view, menu, other in (
        (widgets.CollisionLab(first_velocity=2.35), "scene", "glancing"),
        (widgets.DragLab(speed=30, height=2, wind=3), "scene", "straight drop"),
        (widgets.ThrowLab(gravity=6.37), "world", "Moon"),
    ):
        first, readouts = view.controls[menu].value, view.readouts
        view.controls[menu].value = other
        assert view.readouts != readouts
        view.controls[menu].value = first
        assert view.readouts == readouts


def test_a_new_mass_starts_again_and_each_hit_has_its_number():
    view = widgets.CollisionLab(pause_at_hit=True)
    assert [run(view, 999)["tables"][0]["caption"] for _ in range(2)] == ["Hit 1", "Hit 2"]
    view.controls["first_mass"].value = 5
    assert view.readouts["Total momentum (kg·m/s)"] == "5.000, 0.000" and view.readouts["Time"] == "0.000 s"
