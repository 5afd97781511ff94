import math

import pytest

from physlab import BODIES, WORLDS, Body, air_density, drag_factor, launch


def test_air_by_altitude():
    assert air_density([0, 5000]) == pytest.approx([1.2266, 0.7377], abs=5e-5)


def test_presets_that_follow_phet():
    assert [BODIES[name] for name in ("cannonball", "pumpkin", "baseball", "golf ball", "piano")] == [
        Body(17.6, 0.18, 0.47),
        Body(5, 0.37, 0.6),
        Body(0.145, 0.074, 0.35),
        Body(0.046, 0.043, 0.25),
        Body(400, 2.2, 1.2),
    ]


def test_drag_factor():
    assert drag_factor(Body(2, 3, 0.5)) == pytest.approx(1.225 * 0.5 * math.pi * 9 / 16)
    assert drag_factor(None) == 0


def test_a_piano_on_the_moon_flies_a_parabola():
    assert launch(10, 45, 0, BODIES["piano"], WORLDS["Moon"]).range == pytest.approx(100 / 1.62)
