"""The live views, driven by the requests that a browser would send."""

import itertools

import numpy as np
import pytest

from physlab import CannonGame, widgets
from physlab.rules.table_scenes import SCENES
from physlab.widgets.view import palette
from tests.widgets.requests import ask, drag, drawn, run, table_in, texts


@pytest.mark.parametrize("rate", [10, 37, 144])
def test_two_seconds_are_120_ticks_at_any_frame_rate(rate, monkeypatch):
    monkeypatch.setattr(widgets.view.runner, "_WORK_PER_FRAME", 60)
    view = widgets.BumperRing()
    ask(view, "sync", 1000)
    for clock in np.linspace(1000, 1002.001, 2 * rate):
        ask(view, "advance", clock)
    assert view.game.ticks == 120


@pytest.mark.parametrize("scene", SCENES)
def test_the_collision_lab_at_the_ends_of_its_sliders(scene):
    for restitution, (first, other) in itertools.product([0, 1], [(0.1, 10), (10, 0.1)]):
        view = widgets.CollisionLab(scene=scene, restitution=restitution, first_mass=first, other_mass=other)
        before = float(view.readouts["Kinetic energy"][:-2])
        frame = run(view, 70)
        energy = view.world.masses @ (view.world.velocities**2).sum(axis=1) / 2
        assert view.readouts["Kinetic energy"] == f"{energy:.3f} J"
        assert energy == pytest.approx(before, abs=1e-3) if restitution else energy < before
        assert float(table_in(frame, "Now")["Ball 1"]["vx (m/s)"]) == pytest.approx(
            view.world.velocities[0, 0], abs=5e-4
        )


def test_the_lessons_hit_by_hand_in_slow_motion_and_reset_keeps_the_masses():
    view = widgets.CollisionLab(slow_motion=True)
    view.controls["first_mass"].value = 3
    assert [row["vx (m/s)"] for row in table_in(run(view, 300), "Now").values()] == ["0.500", "1.500", ""]
    assert view.readouts["Time"] == "1.000 s"
    ball = table_in(ask(view, "lay_out_scene"), "Now")["Ball 1"]
    assert (ball["m (kg)"], ball["x (m)"]) == ("3", "0.700")


def test_a_ball_dragged_off_the_table_stays_on_it():
    view = widgets.CollisionLab()
    ask(view, "look", pointers=[[2, 1.25, True], [99, -99, True], None])
    assert view.world.positions[1].tolist() == [3.8, 0.2]


@pytest.mark.parametrize(("rule", "gains"), [("a fixed kick", True), ("true impulses", False)])
def test_only_the_kick_gains_energy(rule, gains):
    view = widgets.BumperLab(rule=rule)
    run(view, 60)
    (energies,) = drawn(view, "line", panel=1)
    assert len(energies) == 61 and (np.diff(energies[:, 1]).max() > 0) == gains


@pytest.mark.parametrize("end", ["min", "max"])
def test_the_fountain_at_the_ends_of_its_sliders(end):
    view = widgets.Fountain()
    for control in view.controls.values():
        control.value = getattr(control, end)
    run(view, 330)
    assert view.readouts["In the air"].startswith(f"{len(view.pool):,}")
    assert 60 < len(view.pool) < 200 if end == "min" else len(view.pool) > 7900


@pytest.mark.parametrize(("wind", "aim"), [(-12, "exact"), (12, "octagon")])
def test_a_click_shorter_than_a_tick_fires_the_cannon_even_at_itself(wind, aim):
    view = widgets.CannonRange(wind=wind, aim=aim)
    ask(view, "look", pointers=[[3, 2, True], [3, 2, False]])
    run(view, 30)
    assert view.readouts["Shots"] == "1" and (view.game.wind, view.game.octagon) == (wind, aim == "octagon")


def test_the_rings_arrow_stands_on_the_contact_and_follows_its_normal():
    view = widgets.BumperRing()
    run(view, 30)
    ((arrow,),) = drawn(view, "arrow", palette.FORCE)
    contact = view.game.last_contact
    assert np.allclose(arrow, [*contact.point, *(36 * contact.normal)])


def test_replay_runs_ones_own_set_up_again_and_reset_forgets_it():
    view = widgets.CollisionLab()
    drag(view, (2, 1.25), (2, 1.5))
    first = run(view, 90)["tables"]
    assert table_in(ask(view, "start_again"), "Now")["Ball 2"]["y (m)"] == "1.500"
    assert run(view, 90)["tables"] == first
    assert table_in(ask(view, "lay_out_scene"), "Now")["Ball 2"]["y (m)"] == "1.250"


def test_the_cannons_view_respects_a_subclass_and_a_keyword_overrules_it():
    class Lunar(CannonGame):
        wind, octagon, gravity = 0, True, 1.62

    class Stormy(CannonGame):
        def __init__(self):
            super().__init__(wind=20)

    game = widgets.CannonRange(Lunar).game
    assert (game.wind, game.octagon, game.world.gravity) == (0, True, 1.62)
    winds = [widgets.CannonRange(*rules).game.wind for rules in ([Stormy], [])]
    assert winds == [20, -3] and widgets.CannonRange(Stormy, wind=5).game.wind == 5


def test_a_tower_taller_than_the_picture_is_named_and_a_win_is_announced():
    view = widgets.CannonRange(type("Tall", (CannonGame,), {"towers": ((30, 15),)}))
    assert "towers is 36 m high" in ask(view, "look")["message"]
    view.game.knocked[:] = True
    view.step()
    assert "All down! Shots used: 0" in texts(view)


@pytest.mark.parametrize("make", [widgets.BumperLab, widgets.CollisionLab, widgets.CannonRange])
def test_a_saved_picture_is_in_action_and_leaves_the_view_as_it_was(make):
    view, twin = make(), make()
    posed = view._as_left().readouts
    assert list(posed.values()) != list(view.readouts.values()) and view.readouts == twin.readouts
    assert run(view, 40) == run(twin, 40)
