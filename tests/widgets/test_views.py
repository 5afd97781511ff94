"""Every control of every slider view: at both ends and in seeded mixes, against the package's own numbers."""

import math
import random
import re

import ipywidgets as w
import numpy as np
import pytest

import physlab as p
from physlab import widgets
from tests.widgets.requests import ask, controls_in, download, drawn, upload
from tests.widgets.test_labs import VIEWS

ANGLES = np.linspace(0, 45, 45_001)


def octagon(k, angle_deg):
    errors = 100 * p.octagon_error(ANGLES, k)
    return {
        "Your shot's speed error": 100 * p.octagon_error(angle_deg, k),
        "Error on the diagonal": errors[-1],
        "Worst error": errors[abs(errors).argmax()],
    }


def alpha_beta(alpha, beta, follow_up):
    errors = 100 * (alpha * np.cos(np.radians(ANGLES)) + beta * np.sin(np.radians(ANGLES)) - 1)
    return {"At its peak": errors.max(), "Worst length error": errors[abs(errors).argmax()]}


def contact_numbers(contact):
    if contact is None:
        return {"Depth": []}
    return {
        "Depth": contact.depth,
        "Point (m)": contact.point,
        "Normal": contact.normal,
        "Angle": [contact.degrees, contact.radians],
        "Opposite": contact.opposite_radians,
    }


def contact(x, y, radius_a, radius_b, b_x, b_y):
    return contact_numbers(p.collide(p.Circle((x, y), radius_a), p.Circle((b_x, b_y), radius_b)))


def point(x, y, radius, b_x, b_y):
    return contact_numbers(p.collide_point((x, y), p.Circle((b_x, b_y), radius)))


def throw(speed, angle_deg, height, time_percent, world, gravity, **_):
    assert world == "custom" or p.WORLDS[world].gravity == gravity
    flight = p.launch(speed, angle_deg, height, environment=p.Environment(gravity))
    t = flight.flight_time * (time_percent / 100)
    state = dict(zip(["x", "y", "vx", "vy"], [*flight.position(t), *flight.velocity(t)], strict=True))
    return {"t": t, **state, "Range": flight.range, "Highest point": flight.max_height}


def drag(
    body, speed, angle_deg, height, wind, time_percent, mass, diameter, drag_coefficient, air_density, **_
):
    shape = p.Body(mass, diameter, drag_coefficient)
    assert body == "custom" or p.BODIES[body] == shape
    air = p.launch(speed, angle_deg, height, shape, p.Environment(9.81, air_density, (wind, 0)))
    vacuum = p.launch(speed, angle_deg, height)
    airspeed = math.dist(air.velocity(air.flight_time * (time_percent / 100)), (wind, 0))
    pull = air_density * drag_coefficient * shape.area
    return {
        "Range in air": air.range,
        "Range, vacuum": vacuum.range,
        "Height in air": air.max_height,
        "Height, vacuum": vacuum.max_height,
        "Time in air": air.flight_time,
        "Time, vacuum": vacuum.flight_time,
        "Speed now": math.hypot(*air.velocity(air.flight_time * (time_percent / 100))),
        "Terminal speed": math.sqrt(2 * mass * 9.81 / pull) if pull else [],
        "Drag force": pull * airspeed**2 / 2,
    }


def spin(scene, spin_rpm, speed, angle_deg, **_):
    ball, height = (
        (p.BODIES["golf ball"], 0) if scene == "golf drive" else (p.BODIES["table-tennis ball"], 0.3)
    )
    flight, twin = (p.launch(speed, angle_deg, height, ball, spin_rpm=rpm) for rpm in (spin_rpm, 0))
    paths = [each.position(np.linspace(0, each.flight_time, 20_001)) for each in (flight, twin)]
    if scene == "table tennis":  # a ball in the net goes no further
        is_netted = [(y[x >= 1.67][:1] < 0.1725).any() for x, y in (path.T for path in paths)]
        paths = [
            path[path[:, 0] <= 1.67] if netted else path
            for path, netted in zip(paths, is_netted, strict=True)
        ]
    reach = [1.67 if len(path) < 20_001 else path[-1, 0] for path in paths]
    for n, rpm in enumerate((spin_rpm, 0)):  # one that misses the table falls to the floor
        if scene == "table tennis" and not 0.3 <= reach[n] <= 3.04:
            reach[n] = p.launch(speed, angle_deg, height + 0.76, ball, spin_rpm=rpm).range
    return {"Range": reach[0], "Range, no spin": reach[1], "Highest point": paths[0][:, 1].max()}


def steppers(frame_rate, body):
    truth, expected = p.launch(40, 45, 0, p.BODIES[body]), {}
    for name, step in {
        "Euler": p.step_euler,
        "semi-implicit": p.step_semi_implicit,
        "RK4": p.step_rk4,
    }.items():
        state, sane = ((0, 0), truth.velocity(0)), True
        for _ in range(round(frame_rate)):
            state = step(*state, 1 / frame_rate, p.BODIES[body])
            if not (sane := np.abs(state).max() <= 1000):
                break
        expected[f"Error after 1 s: {name}"] = math.dist(state[0], truth.position(1)) if sane else []
    return expected


def bullet(speed, frame_rate):
    frames = speed * np.arange(2000) / frame_rate
    seen = (abs(frames - 5) <= 0.3).any()
    return {
        "Move per frame": speed / frame_rate,
        "Time of impact": 4.7 / speed * 1000,
        "Hits seen by looking": int(seen),
    }


def target(angle_deg, speed, target_x, target_y, show_answers, height, body, wind, **_):
    air = height, p.BODIES.get(body), p.Environment(wind=(wind, 0))
    flight = p.launch(speed, angle_deg, *air)
    path = flight.position(np.linspace(0, flight.flight_time, 50_000))
    answers = p.launch_angles(speed, (target_x, target_y), *air) if show_answers else []
    return {
        "Nearest to the target": np.hypot(*(path - (target_x, target_y)).T).min(),
        "Angles that hit": answers,
    }


def scatter(angle_deg, angle_spread_deg, speed_spread):
    speeds, angles = np.random.default_rng(0).standard_normal((2, 1000))
    ranges = p.launch(
        30 + speed_spread * speeds, angle_deg + angle_spread_deg * angles, 0, p.BODIES["baseball"]
    ).range
    return {"Mean": ranges.mean(), "Spread (standard deviation)": ranges.std()}


def cache(size, angle_deg):
    table = p.TrajectoryCache((10, 50), (10, 80), body=p.BODIES["baseball"], size=round(size))
    return {"Memory": table.nbytes / 1000, "Worst error in the table": 100 * table.error}


EXPECTED = {
    widgets.TargetLab: target,
    widgets.ScatterLab: scatter,
    widgets.CacheLab: cache,
    widgets.BulletLab: bullet,
    widgets.OctagonLab: octagon,
    widgets.AlphaBetaLab: alpha_beta,
    widgets.ContactLab: contact,
    widgets.PointLab: point,
    widgets.ThrowLab: throw,
    widgets.DragLab: drag,
    widgets.StepperLab: steppers,
    widgets.SpinLab: spin,
}
each_view = pytest.mark.parametrize("make", EXPECTED, ids=lambda make: make.__name__)


def assert_readouts(view):
    """Each number is right to the last digit shown."""
    values = {name: control.value for name, control in view.controls.items()}
    for label, expected in EXPECTED[getattr(widgets, view.lab.title)](**values).items():
        shown = re.findall(r"(-?\d+\.?(\d*)(?:e([-+]\d+))?)", view.readouts[label])
        for (text, decimals, power), value in zip(shown, np.atleast_1d(expected), strict=True):
            half_digit = 0.501 * 10 ** (int(power or 0) - len(decimals))
            assert float(text) == pytest.approx(value, abs=half_digit), (label, values)


def settings(control, count=2):
    if isinstance(control, w.Checkbox):
        return [True, False]
    if isinstance(control, w.Dropdown):
        return [option for option in control.options if option != "custom"]
    if isinstance(control, w.FloatLogSlider):
        return [float(f"{value:.3g}") for value in np.logspace(control.min, control.max, count)]
    steps = np.linspace(0, round((control.max - control.min) / control.step), count).round()
    return np.minimum(control.min + control.step * steps, control.max).tolist()


def picture(view):
    return [
        (group.style, bytes(group.numbers), group.texts)
        for d in view.runner.screen.drawings()
        for group in d.groups
    ] + [view.runner.screen.legend]


def test_no_slider_view_is_left_out():
    games = {"BumperLab", "BumperRing", "CannonRange", "CollisionLab", "Fountain"}
    assert {view.__name__ for view in {*VIEWS} - {*EXPECTED}} == {*games, "TrackLab", "VideoLab"}


@each_view
def test_each_control_at_its_ends_changes_the_picture_and_reset_restores_it(make):
    view = make()
    first = picture(view)
    for name, control in view.controls.items():
        for value in settings(control):
            if value == control.value or name == "slow_motion" or (make, name) == (widgets.TargetLab, "wind"):
                continue
            before = picture(view)
            control.value = value
            assert picture(view) != before, (name, value)
            assert_readouts(view)
        view.reset()
        assert picture(view) == first, name


@each_view
def test_seeded_mixes(make):
    view, chance = make(), random.Random(1)
    for count in [2] * 25 + [40] * 15:
        control = chance.choice(list(view.controls.values()))
        control.value = chance.choice(settings(control, count))
        assert_readouts(view)


def test_the_target_lab_with_air():
    view = widgets.TargetLab(body="baseball", show_answers=True)
    for name in "body", "wind":
        for value in settings(view.controls[name]):
            view.controls[name].value = value
            assert_readouts(view)


def test_the_track_lab_refits_or_has_no_result():
    view, track = widgets.TrackLab(mass=0.0027, diameter=0.04), p.simulated_track()
    first = picture(view), view.readouts
    for name, value in (
        ("start_percent", 100),
        ("end_percent", 0),
        ("t_column", "none (a row for each frame)"),
        ("x_column", "1 t (s)"),
    ):
        view.controls[name].value = value
        assert view.fit is None and not view.readouts and "No result" in ask(view, "look")["aside"]
        assert not download(view) and not view._as_left().readouts
        view.reset()
        assert view.readouts == first[1]
    for name, value in (
        ("y_down", True),
        ("scale", 1e6),
        ("x_column", "none (a drop)"),
        ("hold_gravity", True),
        ("lift", True),
    ):
        view.controls[name].value = value
        assert picture(view) != first[0]
        view.reset()
    view.controls["end_percent"].value = 60
    expected = p.fit_flight(
        track.between(0, track.t[round(0.6 * (len(track) - 1))]), mass=0.0027, diameter=0.04
    )
    assert float(view.readouts["Cd"].split()[0]) == pytest.approx(expected.drag_coefficient, abs=5e-4)


def test_altitude_and_density_follow_each_other():
    view = widgets.DragLab(altitude=5000)
    assert view.controls["air_density"].value == 0.738
    view.controls["air_density"].value = float(p.air_density(2000))
    assert view.controls["altitude"].value == 2000


def test_a_typed_density_is_kept_and_going_up_and_down_again_changes_nothing():
    view = widgets.DragLab()
    first = view.readouts
    for altitude in 2000, 0:
        view.controls["altitude"].value = altitude
    assert view.readouts == first
    view.controls["air_density"].value = 1.0
    assert view.controls["air_density"].value == 1.0


def test_what_lesson_05_says_of_the_table_tennis_ball():
    ball = p.BODIES["table-tennis ball"]
    for rate, best in (3, min), (60, max):
        readouts = widgets.StepperLab(body="table-tennis ball", frame_rate=rate).readouts
        errors = [float(text.split()[0].replace("blew", "inf")) for text in readouts.values()]
        assert errors[-1] == best(errors)
    for step, share in (p.step_article_faulty, 0.58), (p.step_euler, 1.79):
        assert 1 - step((0, 0), (40, 0), 1 / 3, ball)[1][0] / 40 == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize(
    "bad", [{"speed": 1e6}, {"speed": math.nan}, {"body": "cat"}, {"mass": 0}, {"sped": 1}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises((ValueError, TypeError), match=next(iter(bad))):
        widgets.DragLab(**bad)


def test_the_track_lab_names_its_controls_and_leaves_a_files_own_words_alone():
    view = widgets.TrackLab()
    upload(view, "scale=2.csv", b"t,x (y_down=True),y (px)\n0,1,2\n0.1,2,3\n")
    said = ask(view, "look")["aside"]
    assert said.count("scale=2.csv: column 2 'x (y_down=True)") == 1
    assert "with “Metres per unit”, and with “y points down” ticked" in said
    assert not controls_in(ask(view, "look"))["scale"]["more"]


def test_a_reset_draws_once(monkeypatch):
    view, drawn = widgets.TrackLab(end_percent=60), []
    monkeypatch.setattr(view.lab, "draw", lambda _: drawn.append(view.lab.fitting.end_percent))
    view.reset()
    assert drawn == [60]


def test_the_octagons_arrow_points_the_right_way():
    dx, dy = drawn(widgets.OctagonLab(), "arrow")[0][0, 2:]
    assert math.degrees(math.atan2(dy, dx)) == pytest.approx(125, abs=1e-3)


def test_the_track_lab_keeps_a_file_through_reset_and_carries_nothing_over_to_the_next():
    view, tracks = widgets.TrackLab(), [p.simulated_track(seed) for seed in (1, 2)]
    files = [p.fit_flight(track).to_csv().encode() for track in tracks]
    upload(view, "first.csv", files[0])
    view.controls["start_percent"].value, view.controls["end_percent"].value = 60, 40
    assert "ends at 40%, before it starts at 60%" in ask(view, "look")["aside"]
    view.reset()
    assert view.fit.track.y == pytest.approx(tracks[0].y) and "first.csv" in view._as_left().note
    view.controls["hold_gravity"].value = True
    upload(view, "second.csv", files[1])
    assert view.fit.gravity == pytest.approx(p.fit_flight(tracks[1]).gravity)
