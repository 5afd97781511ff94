"""Grabbing, firing and hiding, through the requests that a browser would send."""

import json
import math

import numpy as np
import pytest

import physlab as p
from physlab import widgets
from physlab.widgets.lab_list import LISTED
from physlab.widgets.view import palette
from tests.widgets.requests import ask, controls_in, download, drag, drawn, press, run, shown, texts

FLIGHT_LABS = [widgets.ThrowLab, widgets.DragLab, widgets.TargetLab]
VIEWS = [getattr(widgets, name) for name in LISTED]


def handle(view, name):
    return np.array(view.runner.screen.handles[name][:2])


def ball(view):
    return drawn(view, "circle", palette.SUBJECT)[-1][-1, :2]


def values(view, *names):
    return [view.controls[name].value for name in names]


@pytest.mark.parametrize("make", FLIGHT_LABS)
def test_the_knob_and_the_sliders_follow_each_other(make):
    view, wanted = make(), make(speed=14, angle_deg=70)
    pull = handle(wanted, "aim") / wanted.runner.screen.pixel * view.runner.screen.pixel
    drag(view, handle(view, "aim"), pull)
    assert values(view, "speed", "angle_deg") == [14, 70]
    assert view.readouts == wanted.readouts


def test_the_cannon_the_target_and_the_circles_can_be_dragged():
    view = widgets.TargetLab()
    drag(view, (0, 0), (0, 8.1))
    drag(view, (25, 6), (12.1, 9.4))
    assert values(view, "height", "target_x", "target_y") == [8, 12, 9.5]
    assert drawn(view, "line", palette.ROCK)[0][:, 1].max() == pytest.approx(8 - 13 * view.lab.camera.dot)
    view = widgets.ContactLab()
    drag(view, (4, 3), (5.8, 0))
    drag(view, (7.8, 0), (7.6, 0))
    assert values(view, "x", "y", "radius_a") == [5.8, 0, 1.8] and view.readouts["Depth"] == "0.000 m"
    drag(view, (0, 0), (-1, 0))
    assert view.readouts["Depth"] == "apart"
    assert widgets.PointLab(x=3.9, radius=3.9).readouts["Depth"] == "0.000 m"


@pytest.mark.parametrize(("slow", "seconds"), [(False, 1), (True, 0.2)])
def test_fire_flies_in_real_time_and_the_slider_scrubs_the_same_flight(slow, seconds):
    view = widgets.ThrowLab(slow_motion=slow)
    ask(view, "fire")
    run(view, 60)
    assert ball(view) == pytest.approx(p.launch(20, 45).position(seconds), abs=1e-4)
    assert run(view, 1000)["halted"] and view.readouts["x"] == view.readouts["Range"]
    dots = drawn(view, "circle", palette.SUBJECT)[0][:-1]
    assert np.diff(dots[:, 0]) == pytest.approx(0.2 * 20 / math.sqrt(2), abs=1e-4)
    view.controls["time_percent"].value = 50
    assert view.readouts["vy"] == "0.000 m/s"


def test_the_graphs_hold_position_and_velocity():
    view, flight = widgets.ThrowLab(time_percent=75), p.launch(20, 45)
    t = 0.75 * flight.flight_time
    for panel, state in (1, flight.position(t)), (2, flight.velocity(t)):
        dots = np.vstack(drawn(view, "circle", panel=panel))[:, :2]
        assert dots == pytest.approx(np.array([(t, state[0]), (t, state[1])]), abs=0.01)


@pytest.mark.parametrize(("wind", "percent"), [(0, 20), (0, 80), (20, 90), (-20, 50)])
def test_the_drag_arrow_opposes_the_motion_through_the_air_at_the_weights_scale(wind, percent):
    view = widgets.DragLab(speed=20, wind=wind, time_percent=percent)
    flight = p.launch(20, 45, 0, p.BODIES["baseball"], p.Environment(wind=(wind, 0)))
    t = flight.flight_time * percent / 100
    velocity, weight, braking = (rows[0] for rows in drawn(view, "arrow")[-3:])
    through_air = flight.velocity(t) - (wind, 0)
    expected = -p.drag_factor(p.BODIES["baseball"]) * math.hypot(*through_air) * through_air
    assert weight[3] < 0 and braking[2:] == pytest.approx(expected * -weight[3] / 9.81, abs=1e-4)
    rim = 9 * view.lab.camera.dot * expected / np.hypot(*expected)
    assert braking[:2] == pytest.approx(flight.position(t) + rim, abs=1e-4)
    assert velocity[2:] / np.hypot(*velocity[2:]) == pytest.approx(
        flight.velocity(t) / np.hypot(*flight.velocity(t)), abs=1e-5
    )
    twin = drawn(view, "circle", palette.IDEAL)[-1][-1, :2]
    assert twin == pytest.approx(p.launch(20, 45).position(t), abs=1e-4)


def test_the_contact_arrow_is_the_normal():
    assert drawn(widgets.ContactLab(), "arrow")[0][0] == pytest.approx([2.8, 2.1, 2.4, 1.8])


@pytest.mark.parametrize("body", p.BODIES)
def test_a_flight_fills_its_picture(body):
    view = widgets.DragLab(body=body)
    flight = p.launch(50, 45, 0, p.BODIES[body])
    assert flight.range / view.runner.screen.pixel > 0.28 * view.runner.screen.pixels[0]


@pytest.mark.parametrize("body", [{}, {"body": "pumpkin", "wind": -8}])
def test_a_hit_is_never_out_of_reach(body):
    view, verdicts = widgets.TargetLab(show_answers=True, **body), set()
    for x in np.arange(18, 38, 0.5):
        view.controls["target_x"].value = x
        verdicts.add((view.readouts["Within half a metre?"], "out of reach" in texts(view)))
        assert ("out of reach" in texts(view)) == (view.readouts["Angles that hit"] == "out of reach")
    assert verdicts == {("Hit!", False), ("Not yet", False), ("Not yet", True)}


def test_the_target_reacts_when_the_ball_arrives():
    view = widgets.TargetLab(angle_deg=34.8, hide=["path"])
    ask(view, "fire")
    run(view, 85)
    assert "Hit!" not in texts(view)
    run(view, 10)
    assert "Hit!" in texts(view)


def test_a_hidden_path_gives_nothing_away_until_it_is_fired():
    view = widgets.ThrowLab(hide=["path", "gravity", "world"], gravity=3.7)
    frame = ask(view, "look")
    assert shown(frame)["Range"] == "?" and view.readouts["Range"] == "108.108 m"
    assert np.ptp(np.vstack(drawn(view, "line", palette.SUBJECT)), axis=0).max() == 0
    assert frame["panels"][0]["limits"] == ask(widgets.ThrowLab(hide=["path"]), "look")["panels"][0]["limits"]
    ask(view, "fire")
    assert shown(run(view, 600))["Range"] == "108.108 m"


def test_curves_that_end_together_have_their_labels_apart():
    view = widgets.ThrowLab(angle_deg=90)  # x and y both end at 0
    _, bottom, _, top = ask(view, "look")["panels"][1]["limits"]
    heights = np.vstack(drawn(view, "text", panel=1))[:, 1]
    assert len(heights) == 2 and np.ptp(heights) > 0.05 * (top - bottom)


@pytest.mark.parametrize(
    ("spin", "angle", "call"),
    [(0, 5, "Long"), (-6000, 5, "On the table!"), (-6000, 1, "In the net"), (0, -15, "Short")],
)
def test_the_table_tennis_shot_needs_topspin(spin, angle, call):
    view = widgets.SpinLab(spin_rpm=spin, angle_deg=angle, scene="table tennis", hide=["path"])
    assert shown(ask(view, "fire"))["The shot is"] == "?"
    assert shown(run(view, 600))["The shot is"] == call and call in texts(view)


def test_the_forces_on_a_drive():
    readouts = widgets.SpinLab(time_percent=0).readouts
    ratio, pressure = 0.0215 * 2686 * math.pi / 30 / 74.7, 1.225 / 2 * math.pi * 0.0215**2 * 74.7**2
    assert readouts["Lift"] == f"{pressure * ratio / (0.244 + 2.721 * ratio):.4f} N"
    assert readouts["Drag"] == f"{pressure * (0.25 + 0.173 * ratio):.3f} N"


def test_the_octagons_are_grabbed_and_their_shots_then_race():
    view = widgets.OctagonLab()
    drag(view, handle(view, "angle_deg"), (0, -0.9))
    drag(view, handle(view, "k"), (0.8, -0.8))
    assert values(view, "angle_deg", "k") == [270, 0.25]
    assert not run(view, 36)["halted"]
    exact, ours = (
        np.hypot(*drawn(view, "circle", color)[0][:, :2].T) for color in ("#aaaaaa", palette.SUBJECT)
    )
    assert exact == pytest.approx(0.5) and ours == pytest.approx(
        0.5 + 0.5 * p.octagon_error(np.arange(0, 361, 15), 0.25)
    )
    assert run(view, 40)["halted"]
    view, best = widgets.AlphaBetaLab(), widgets.AlphaBetaLab(alpha=0.96, beta=0.398)
    for corner in "alpha", "beta":
        drag(view, handle(view, corner), 1.2 * handle(view, corner))
        drag(view, handle(view, corner), handle(best, corner))
    assert view.readouts == best.readouts


def test_a_drag_takes_the_circle_on_top_as_far_as_the_grid_goes():
    view = widgets.ContactLab(x=2.5, y=0, radius_a=3)
    drag(view, (0.9, 0), (0.9, 7))
    assert values(view, "x", "y", "b_x", "b_y") == [2.5, 7, 0, 0]


@pytest.mark.parametrize("angle", [225, 291, 313, 315])
def test_each_of_the_octagons_knobs_moves_only_its_own_control(angle):
    view = widgets.OctagonLab(angle_deg=angle)
    x, y = np.sign(corner := handle(view, "k"))
    drag(view, corner, (0.8 * x, 0.8 * y))
    drag(view, handle(view, "angle_deg"), (0, 0.9))
    assert values(view, "angle_deg", "k") == [90, 0.25]


def test_a_click_on_a_ball_leaves_the_set_up_that_replay_runs():
    view = widgets.CollisionLab()
    start = view.world.positions.tolist()
    view.step(40)
    press(view, view.world.positions[0])
    ask(view, "start_again")
    assert view.world.positions.tolist() == start


@pytest.mark.parametrize("restitution", [0, 0.05, 0.5, 0.95, 1])
@pytest.mark.parametrize("scene", ["head-on", "glancing", "cradle", "billiard break"])
def test_the_collision_lab_shows_a_steady_momentum_until_a_rail_is_touched(scene, restitution):
    view = widgets.CollisionLab(scene=scene, restitution=restitution)
    for first, other in (10, 0.1), (0.1, 10), (10, 1), (1, 0.1), (1, 1):
        view.controls["first_mass"].value, view.controls["other_mass"].value = first, other
        ask(view, "lay_out_scene")
        world, ticks = view.world, 0
        speed, radius, start = world.velocities[0, 0], world.radii[0], world.positions.copy()
        while ticks < 150 and (abs(world.positions - (2, 1.25)) < np.array([2, 1.25]) - radius - 0.12).all():
            energy = world.masses @ (world.velocities**2).sum(axis=1)
            assert not world.step(1 / 60).capped
            assert world.masses @ (world.velocities**2).sum(axis=1) <= energy * (1 + 1e-12)
            ticks += 1
        assert world.velocities[1:].any()
        assert world.masses @ (world.positions - start) == pytest.approx(
            [first * speed * ticks / 60, 0], abs=1e-3
        )
        ask(view, "look")
        assert view.readouts["Total momentum (kg·m/s)"] == f"{first * speed:.3f}, 0.000"


@pytest.mark.parametrize(
    "settings",
    [
        {"first_velocity": 0.3},
        {"scene": "glancing"},
        {"scene": "cradle", "first_mass": 10, "restitution": 0},
        {"scene": "cradle", "first_mass": 3},
    ],
)
def test_nothing_on_the_collision_table_covers_a_text(settings):
    view = widgets.CollisionLab(**settings)
    for _ in range(40):
        run(view, 6)
        world, pixel, (arrows,) = view.world, view.runner.screen.pixel, drawn(view, "arrow")
        shafts = np.vstack(np.linspace(arrows[:, :2], arrows[:, :2] + arrows[:, 2:], 50))
        marks = np.vstack([shafts, *drawn(view, "line", palette.INK)])
        for place in np.vstack(drawn(view, "text")):
            assert np.hypot(*(marks - place).T).min() > 8 * pixel
            assert (np.hypot(*(world.positions - place).T) - world.radii).min() > 5 * pixel
        assert texts(view) == [str(ball + 1) for ball in range(len(world.radii))]


@pytest.mark.parametrize(
    "settings", [{}, {"speed": 150}, {"speed": 150, "angle_deg": 90}, {"body": "table-tennis ball"}]
)
def test_the_key_says_when_the_twin_leaves_the_picture(settings):
    (words, _), *_ = ask(widgets.DragLab(**settings), "look")["panels"][0]["key"]
    assert words == ("in a vacuum (flies out of view)" if settings else "in a vacuum")


@pytest.mark.parametrize(("make", "name"), [(widgets.CacheLab, "size"), (widgets.StepperLab, "frame_rate")])
def test_a_graph_that_is_to_be_predicted_goes_only_as_far_as_the_slider(make, name):
    ends = []
    for value in 2, 3, 13, 24:
        view = make(**{name: value})
        mark = (drawn(view, "circle", panel=1) or drawn(view, "text", panel=1))[0][0, 0]
        ends.append(np.vstack(drawn(view, "line", panel=1))[:, 0].max())
        assert ends[-1] == pytest.approx(mark)
    assert (np.diff(ends) > 0).all()


@pytest.mark.parametrize("make", VIEWS, ids=lambda make: make.__name__)
def test_no_lab_speaks_of_an_article_that_its_link_does_not_name(make):
    assert "article" not in json.dumps(ask(make(), "look")).lower()


def test_the_articles_rules_go_by_what_they_do():
    assert widgets.BumperLab(rule="a fixed kick").game.response is p.article_kick
    assert widgets.PointLab().readouts["If the point had radius 1"] == "hit"
    assert widgets.StepperLab().readouts["Error after 1 s: faulty code"] == "44.2 m"


def test_the_cannon_game_gives_the_angle_at_which_the_octagon_is_slowest():
    view = widgets.CannonRange(aim="octagon")
    view.step(200, pointer=np.add(view.game.muzzle, (10, 4.3)), pressed=True)
    assert "23°" in texts(view)
    assert view.readouts["Muzzle speed"] == f"{42 / math.hypot(1, 0.43):.2f} m/s"


def share_of_the_picture(view, metres):
    left, _, right, _ = ask(view, "look")["panels"][0]["limits"]
    return metres / (right - left)


def test_the_scale_follows_the_shot_and_the_stage():
    view = widgets.DragLab(hide=["path"])
    for size in (300, 100, 14), (900, 420, 14):
        ask(view, "look", pixels=size)
    assert share_of_the_picture(view, 255) > 0.7
    for body in "cannonball", "table-tennis ball", "baseball":
        view.controls["body"].value = body
        ask(view, "fire")
        run(view, 500)
        assert share_of_the_picture(view, p.launch(50, 45, 0, p.BODIES[body]).range) > 0.3


@pytest.mark.parametrize(
    ("make", "settings", "ground"),
    [
        (widgets.DragLab, {}, 0),
        (widgets.DragLab, {"body": "table-tennis ball"}, 0),
        (widgets.SpinLab, {"spin_rpm": -3000}, 0),
        (widgets.SpinLab, {"scene": "table tennis", "spin_rpm": 500}, -0.76),
    ],
)
def test_nothing_hangs_in_the_air_at_the_end(make, settings, ground):
    view = make(**settings, time_percent=100)
    for color in palette.IDEAL, palette.SUBJECT:
        assert drawn(view, "circle", color)[-1][-1, 1] == pytest.approx(ground, abs=1e-5)


def test_a_ball_in_the_net_ends_there():
    view = widgets.SpinLab(scene="table tennis", angle_deg=-4)
    track = p.read_track(download(view)[1])
    assert (view.readouts["Range"], view.readouts["Lift"]) == ("1.6700 m", "0 N")
    assert view.readouts["Time in the air"] == f"{track.t[-1]:#.4g} s" and track.x[-1] == pytest.approx(
        1.67, 1e-4
    )


def test_what_was_seen_stays_known_and_what_was_not_is_in_no_table():
    view = widgets.SpinLab(scene="table tennis", hide=["path"])
    ask(view, "fire")
    numbers = shown(run(view, 30))
    assert numbers["Range"] == numbers["Range, no spin"] == "?"
    assert p.read_track(download(view)[1]).t[-1] == pytest.approx(0.1)
    run(view, 600)
    view.controls["time_percent"].value = 20
    assert shown(ask(view, "look"))["Range"] == view.readouts["Range"]
    assert download(widgets.ThrowLab(hide=["vy", "Range"]))[1].startswith("t (s),y (m),vx (m/s)\n")


def test_the_wind_is_in_the_scene_and_the_body_in_the_tables_name():
    view = widgets.DragLab(wind=-8)
    assert (drawn(view, "arrow", "#7fafcf")[0][:, 2] < 0).all()
    assert download(view)[0] == "simulated-throw-in-air_baseball_speed-50_angle_deg-45_wind-minus-8.csv"


@pytest.mark.parametrize("make", VIEWS, ids=lambda make: make.__name__)
def test_a_view_opens_with_few_controls_and_readouts_that_it_has(make):
    frame = ask(make(), "look")
    controls = [control for control in controls_in(frame).values() if not control["more"]]
    most = 4 if make is widgets.VideoLab else 3  # it must ask what is measured
    assert len(controls) <= most and 0 < sum(not more for *_, more in frame["readouts"]) <= 5
