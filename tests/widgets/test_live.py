"""The live views, driven by the requests that a browser would send."""

import itertools
import json

import numpy as np
import pytest

from physlab import widgets
from physlab.games.table_scenes import SCENES


def ask(view, action, clock=0.0, pointers=()):
    sent = []
    view._surface.send = lambda content, buffers: sent.append((content, buffers[0]))
    view._answer({"id": "x", "action": action, "clock": clock, "pointers": pointers, "keys": [0, 0]})
    content, numbers = sent[-1]
    json.dumps(content, allow_nan=False)
    assert content["failure"] == "" and np.isfinite(np.frombuffer(numbers, "<f4")).all()
    return content


def play(view, ticks):
    for _ in range(ticks):
        view._tick()
    return ask(view, "look")


@pytest.mark.parametrize("rate", [10, 37, 144])
def test_two_seconds_are_120_ticks_at_any_frame_rate(rate, monkeypatch):
    monkeypatch.setattr(widgets.base.live, "_WORK_PER_FRAME", 60)
    view = widgets.BumperRing()
    ask(view, "play", 1000)
    for clock in np.linspace(1000, 1002.001, 2 * rate):
        ask(view, "advance", clock)
    assert view.game.ticks == 120


@pytest.mark.parametrize("scene", SCENES)
def test_the_collision_lab_at_the_ends_of_its_sliders(scene):
    for restitution, (first, other) in itertools.product([0, 1], [(0.1, 10), (10, 0.1)]):
        view = widgets.CollisionLab(scene=scene, restitution=restitution, first_mass=first, other_mass=other)
        before = float(view.readouts["Kinetic energy"][:-2])
        frame = play(view, 70)
        energy = view.world.masses @ (view.world.velocities**2).sum(axis=1) / 2
        assert view.readouts["Kinetic energy"] == f"{energy:.3f} J"
        assert energy == pytest.approx(before, abs=1e-3) if restitution else energy < before
        assert float(frame["table"][1][4]) == pytest.approx(view.world.velocities[0, 0], abs=5e-4)


def test_the_lessons_hit_by_hand_in_slow_motion_and_reset_keeps_the_masses():
    view = widgets.CollisionLab(slow_motion=True)
    view.controls["first_mass"].value = 3
    assert [row[4] for row in play(view, 300)["table"][1:]] == ["0.500", "1.500"]
    assert view.readouts["Time"] == "1.000 s"
    assert ask(view, "reset")["table"][1][:3] == ["1", "3.000", "0.700"]


def test_a_ball_dragged_off_the_table_stays_on_it():
    view = widgets.CollisionLab()
    ask(view, "look", pointers=[[2, 1.25, True], [99, -99, True], None])
    assert view.world.positions[1].tolist() == [3.8, 0.2]


@pytest.mark.parametrize(("rule", "gains"), [("the article's kick", True), ("true impulses", False)])
def test_only_the_kick_gains_energy(rule, gains):
    view = widgets.BumperLab(rule=rule)
    play(view, 60)
    assert (np.diff([energy for _, energy in view._energies]).max() > 0) == gains


@pytest.mark.parametrize("end", ["min", "max"])
def test_the_fountain_at_the_ends_of_its_sliders(end):
    view = widgets.Fountain()
    for control in view.controls.values():
        control.value = getattr(control, end)
    play(view, 330)
    assert view.readouts["In the air"].startswith(f"{len(view.pool):,}")
    assert 60 < len(view.pool) < 200 if end == "min" else len(view.pool) > 7900


@pytest.mark.parametrize(("wind", "aim"), [(-12, "exact"), (12, "octagon")])
def test_a_click_shorter_than_a_tick_fires_the_cannon_even_at_itself(wind, aim):
    view = widgets.CannonRange(wind=wind, aim=aim)
    ask(view, "look", pointers=[[3, 2, True], [3, 2, False]])
    play(view, 30)
    assert view.readouts["Shots"] == "1" and (view.game.wind, view.game.octagon) == (wind, aim == "octagon")


def test_the_rings_arrow_stands_on_the_contact_and_follows_its_normal():
    view = widgets.BumperRing()
    play(view, 30)
    (arrow,) = (group.array()[0] for group in view._scene().panels[0].shapes if group.kind == "arrows")
    contact = view.game.last_contact
    assert np.allclose(arrow, [*contact.point, *(36 * contact.normal)])
