"""Every parameter of every public function refuses bad input by name."""

import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import physlab as p

CIRCLE = p.Circle((0, 0), 1)
AIM = {"start": (0, 0), "target": (1, 2), "speed": 3}
AIR = {"body": p.BODIES["baseball"], "environment": p.EARTH}
STEP = {"position": (0, 0), "velocity": (1, 2), "dt": 0.1, **AIR}
GOOD_CALLS = [
    *((aim, AIM) for aim in (p.aim_trig, p.aim_sqrt, p.aim_corrected)),
    (p.aim_octagon, {**AIM, "k": 0.4}),
    (p.octagon_error, {"angle_deg": 10, "k": 0.4}),
    (p.Circle, {"center": (0, 0), "radius": 1}),
    (p.collide, {"a": CIRCLE, "b": CIRCLE, "radius_a": 1, "radius_b": 1}),
    (p.collide_point, {"point": (0, 0), "circle": CIRCLE, "radius": 1}),
    (p.Body, {"mass": 1, "diameter": 1, "drag_coefficient": 1}),
    (p.Environment, {"gravity": 1, "air_density": 1, "wind": (0, 0)}),
    (p.air_density, {"altitude": 0}),
    (p.drag_factor, AIR),
    (p.launch, {"speed": 1, "angle_deg": 1, "height": 1, "x0": 1, "spin_rpm": 1, **AIR}),
    (p.launch(1, 1).position, {"t": 1}),
    (p.launch(1, 1).velocity, {"t": 1}),
    *((step, STEP) for step in (p.step_euler, p.step_semi_implicit, p.step_rk4, p.step_article_faulty)),
    (p.time_of_impact, {"a": CIRCLE, "velocity_a": (0, 0), "b": CIRCLE, "velocity_b": (0, 0)}),
    (p.overlapping_pairs, {"centers": ((0, 0),), "radii": 1}),
    (
        p.World,
        {"positions": ((1, 1),), "velocities": (0, 0), "size": (9, 9)}
        | dict.fromkeys(["radii", "masses", "restitution", "gravity", "friction"], 1),
    ),
    (p.Wall, {"start": (0, 0), "end": (1, 1), "radius": 1}),
    (p.World().add, {"position": (0, 0), "velocity": (0, 0), "radius": 1, "mass": 1}),
    (p.World([(0, 0)], (0, 0), 1).step, {"dt": 1}),
    (p.BumperGame, {"response": p.true_bounce}),
    (p.best_angle, {"speed": 1, "height": 1, "spin_rpm": 0, **AIR}),
    (p.launch_angles, {"speed": 1, "target": (9, 9), "height": 1, "x0": 1, "spin_rpm": 0, **AIR}),
    (p.lead_target, {**AIM, "target_velocity": (0, 0)}),
    (p.ProjectilePool, {"capacity": 1, "xp": np, **AIR}),
    (p.ProjectilePool(99).fire, {"positions": (0, 0), "velocities": (0, 0)}),
    (p.ProjectilePool(1).step, {"dt": 1}),
    (p.TrajectoryCache, {"speeds": [1, 2], "angles_deg": [1, 2], "height": 1, "size": 2, **AIR}),
    (p.TrajectoryCache((0, 2), (0, 2), size=2).position, {"speed": 1, "angle_deg": 1, "t": 1}),
    (p.CannonGame().tick, {"pointer": (0, 0)}),
    (p.fit_flight, {"track": p.simulated_track(), "gravity": 9, "mass": 1, "diameter": 1, "air_density": 1}),
    (p.launch(1, 1).to_csv, {"rows": 2}),
    (p.BumperGame().tick, {"pointer": (0, 0)}),
]
MAY_BE_NEGATIVE = {"angle_deg", "x0", "spin_rpm"}


def bad_values(name, good):
    yield from (math.nan, math.inf, "3", 1j, 10**400, [[1, 2], [3]], [None, 1], object())
    if isinstance(good, tuple):
        yield from ((0, math.nan), (-math.inf, 0), (1, 2, 3), 5, ("1", "2"))
    elif name not in MAY_BE_NEGATIVE:
        yield -1000


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        pytest.param(function, arguments, name, id=f"{function.__name__}-{name}")
        for function, arguments in GOOD_CALLS
        for name in arguments
    ],
)
def test_bad_input_names_its_parameter(function, arguments, name):
    function(**arguments)
    for bad in bad_values(name, arguments[name]):
        with pytest.raises((ValueError, TypeError), match=rf"^{name} must"):
            function(**{**arguments, name: bad})


def test_batches_that_do_not_fit_are_named():
    with pytest.raises(ValueError, match=r"speed \(2,\), angle_deg \(3,\)"):
        p.launch([1, 2], [1, 2, 3])


def test_an_oversized_batch_is_refused():
    with pytest.raises(ValueError, match="limit is 1,000,000"):
        p.launch(np.ones((100_000, 1)), np.ones(100_000))


def test_oversized_storage_is_refused():
    with pytest.raises(ValueError, match="capacity must be from 1 to 20,000,000"):
        p.ProjectilePool(10**12)
    with pytest.raises(ValueError, match="size must be from 2 to 128"):
        p.TrajectoryCache((1, 2), (1, 2), size=10**4)


def test_fractions_count_as_numbers():
    assert p.Body(Fraction(1, 2), 1, 1).mass == 0.5


def test_the_physics_imports_no_display_library():
    code = "import sys, physlab; print({'matplotlib', 'sympy', 'ipywidgets', 'av'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
