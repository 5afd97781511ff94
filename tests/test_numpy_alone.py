"""What runs with NumPy alone, and what the other features say."""

import importlib
import inspect
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import physlab as p

OPTIONAL = ["scipy", "matplotlib", "PIL", "av", "openpyxl", "chardet", "psutil", "sympy", "ipywidgets"]


def in_a_fresh_python(*functions, blocked, unused=OPTIONAL):
    """pytest's own process has loaded everything, so each function's source is run in another."""
    lines = [
        f"import sys; sys.modules.update(dict.fromkeys({blocked}))",
        "import importlib, math, numpy as np, physlab as p, pytest",
        "from pathlib import Path",
        "from numpy.testing import assert_allclose",
        *(f"{inspect.getsource(function)}\n{function.__name__}()" for function in functions),
        f"assert not (loaded := [name for name in {unused} if sys.modules.get(name)]), loaded",
    ]
    command, project = [sys.executable, "-c", "\n".join(lines)], Path(__file__).parents[1]
    run = subprocess.run(command, capture_output=True, text=True, cwd=project)
    assert run.returncode == 0, run.stderr


def import_the_physics():
    package = Path(p.__file__).parent
    folders = [package / name for name in ("collisions", "flight", "rules", "tracks")]
    for path in [
        *package.glob("[!_]*.py"),
        *(path for folder in folders for path in folder.rglob("[!_]*.py")),
    ]:
        if path.name != "cli.py":
            importlib.import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    assert all(getattr(p, name) for name in p.__all__)


def aim_and_collide():
    assert_allclose(p.aim_trig((0, 0), (3, 4), 10), (6, 8))
    assert_allclose(p.lead_target((0, 0), (10, 0), (0, 3), 5), (4, 3))
    assert p.collide(p.Circle((4, 3), 2), p.Circle((0, 0), 4)).depth == 1
    row = np.c_[np.arange(1000), np.zeros(1000)]
    assert p.overlapping_pairs(row, 0.5).tolist() == [[i, i + 1] for i in range(999)]


def bounce_a_gas_among_pegs():
    grid = np.mgrid[:20, :20].reshape(2, -1).T
    pegs = [p.Wall(place, radius=0.05) for place in np.mgrid[:25, :25].reshape(2, -1).T]
    velocities = np.random.default_rng(0).normal(0, 2, grid.shape)
    world = p.World(grid + 0.5, velocities, 0.2, size=(25, 25), walls=pegs)
    steps = [world.step(1 / 60) for _ in range(20)]
    assert sum(map(len, steps)) > 20 and sum(len(hits.at_walls) for hits in steps) > 20
    assert_allclose((world.velocities**2).sum(), (velocities**2).sum())


def rest_a_pile():
    places = np.mgrid[1:20:2, 1:20:2].reshape(2, -1).T
    pile = p.World(places, (0, 0), 1, restitution=0, gravity=9.81, size=(20, 40))
    for _ in range(30):
        pile.step(1 / 60)
    assert_allclose(pile.positions, places, atol=0.1)


def play_the_games():
    bumpers = p.BumperGame()
    for _ in range(60):
        bumpers.tick()
    assert bumpers.hit_count > 0

    cannon = p.CannonGame()
    for tick in range(20):
        cannon.tick((20, 9), held=tick < 10)
    assert cannon.shots_fired == 1 and cannon.world.positions[-1, 0] > 3


def fly_with_drag():
    ball = p.BODIES["baseball"]
    k = p.drag_factor(ball)
    top = math.log1p(k * 40**2 / 9.81) / (2 * k)
    assert_allclose(p.launch(40, 90, body=ball).max_height, top, rtol=1e-9)
    assert round(p.best_angle(40, 0, ball), 1) == 40.9
    flight = p.launch(40, 25, body=ball)
    assert_allclose(p.launch_angles(40, flight.position(1), 0, ball)[0], 25)

    start, pool = ((0, 0), flight.velocity(0)), p.ProjectilePool(1, ball)
    assert_allclose(p.step_rk4(*start, 0.05, ball)[0], flight.position(0.05), rtol=1e-6)
    shot = pool.fire(*start)
    pool.step(0.05)
    assert_allclose(pool.positions(shot), flight.position(0.05), rtol=1e-3)
    cache = p.TrajectoryCache((39, 41), (24, 26), 0, ball)
    assert_allclose(cache.position(40, 25, 1), flight.position(1), rtol=1e-2)


def follow_a_ball():
    video = p.simulated_video()
    row, column = np.argwhere(video.frame(6)[..., 2] == 20).mean(axis=0)  # only the ball has so little blue
    assert_allclose(p.fit_flight(video.follow(6, (column, row), 1 / 180)).gravity, 9.81, atol=0.05)


def measure_lift_a_bounce_and_a_collision():
    low, high = p.fit_flight(p.simulated_track(), lift=True).lift_factor_interval
    assert low < 0 < high
    bounce, *_ = p.simulated_video("bounce").follow(0, (54, 42), 1 / 180).bounces()
    assert_allclose(bounce.restitution, 0.8, atol=0.02)
    a, b = (p.simulated_video("coins").follow(0, place, 1 / 1200) for place in [(60, 162), (300, 148)])
    assert_allclose(p.fit_collision(a, b, 0.007, 0.005).restitution, 0.8, atol=0.02)


def measure_a_table_in_its_lab():
    from physlab.widgets import TrackLab
    from tests.widgets.requests import ask

    lab = TrackLab()
    assert ask(lab, "look")["readouts"] and lab.runner.error is None
    assert_allclose(lab.fit.gravity, 9.81, atol=0.1)


def measure_a_clip_in_its_lab():
    from physlab.widgets import VideoLab
    from tests.widgets.requests import press

    lab = VideoLab()
    frames = [press(lab, place) for place in [(320.5, 209.5), (320.5, 29.5), (54.5, 128.5)]]
    assert all(frame["hasPhoto"] for frame in frames) and lab.runner.error is None
    assert_allclose(lab.fit.gravity, 9.81, atol=0.05)


def ask_for_the_rest():
    for words, feature in [
        ("spin.* needs SciPy", lambda: p.launch(40, 30, body=p.BODIES["golf ball"], spin_rpm=3000)),
        ("law of your own needs SciPy", lambda: p.best_angle(9, acceleration=lambda t, at, v: (0, -9.81))),
        ("large crowd .* needs SciPy", lambda: p.overlapping_pairs(np.zeros((1001, 2)), 1)),
        ("workbook needs openpyxl", lambda: p.read_track(b"PK\x03\x04")),
        ("from a file needs chardet", lambda: p.read_track("t,höhe\n0,1\n".encode("cp1252"))),
        ("video files need PyAV", lambda: p.read_video(b"\0\0\0\x18ftypmp42")),
    ]:
        with pytest.raises(ImportError, match=f"{words}.*pip install"):
            feature()


CORE = [
    import_the_physics,
    aim_and_collide,
    bounce_a_gas_among_pegs,
    rest_a_pile,
    play_the_games,
    fly_with_drag,
    follow_a_ball,
    measure_lift_a_bounce_and_a_collision,
]


def test_the_core_runs_and_the_rest_says_what_it_needs():
    in_a_fresh_python(*CORE, ask_for_the_rest, blocked=OPTIONAL)


def test_the_core_loads_no_other_library_where_they_are_installed():
    in_a_fresh_python(*CORE, blocked=[])


@pytest.mark.parametrize("measure", [measure_a_table_in_its_lab, measure_a_clip_in_its_lab])
def test_the_measuring_labs_run_without_scipy_matplotlib_pillow_and_pyav(measure):
    blocked = ["scipy", "matplotlib", "PIL", "av"]
    in_a_fresh_python(measure, blocked=blocked, unused=blocked)


def test_names_that_load_on_use_are_listed_like_any_other():
    assert set(p.__all__) <= set(dir(p)) and not hasattr(p, "no_such_name")
