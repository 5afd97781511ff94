import inspect
import math
from types import SimpleNamespace

import array_api_strict
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import BODIES, Body, Environment, ProjectilePool, drag_factor, launch
from physlab.rules.races import find_cupy
from tests.oracles import scipy_flight

BASEBALL = BODIES["baseball"]
WINDY = Environment(wind=(-6, 1))


def land(rate, body=BASEBALL, environment=WINDY):
    pool = ProjectilePool(1, body, environment)
    pool.step(0.7)
    pool.fire((0, 1), (24, 32))
    while not (landings := pool.step(1 / rate)):
        pass
    assert len(pool) == 0
    return np.r_[landings.points[0], landings.velocities[0], landings.times[0]]


def test_it_is_second_order_and_within_a_thousandth_at_thirty_frames():
    truth = scipy_flight(40, math.degrees(math.atan2(4, 3)), 1, BASEBALL, WINDY)
    expected = [*truth.y[:, -1], truth.t[-1]]
    for rate in 30, 240:
        assert_allclose(land(rate), expected, rtol=1e-3, atol=1e-9)
    coarse, fine = (abs(land(rate)[0] - expected[0]) for rate in (30, 120))
    assert math.log(coarse / fine, 4) == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize("dt", [1 / 60, 0.7, 100])
def test_in_a_vacuum_the_landing_is_exact_whatever_the_step(dt):
    pool = ProjectilePool(1)
    pool.fire((0, 0), (math.sqrt(200), math.sqrt(200)))
    assert len(pool.step(0)) == 0
    while not (landings := pool.step(dt)):
        pass
    assert_allclose(
        [*landings.points[0], landings.times[0]], [400 / 9.81, 0, 2 * math.sqrt(200) / 9.81], 1e-9
    )


def test_drag_does_not_reverse_the_motion():
    pool = ProjectilePool(1, Body(math.pi / 4, 1, 1), Environment(gravity=0, air_density=1))
    handle = pool.fire((0, 1), (10, 0))
    pool.step(0.5)
    assert_allclose(pool.velocities(handle), (10 / 3.5, 0))


@given(st.floats(-9, 3), st.floats(-4, 4), st.floats(0, 1e4), st.floats(-4, 4), st.sampled_from([0, 1, 1e9]))
def test_any_drag_and_step_is_stable(log_mass, log_dt, speed, angle, height):
    body, dt = Body(10**log_mass, 0.1, 1), 10**log_dt
    terminal = math.sqrt(9.81 / drag_factor(body))
    pool = ProjectilePool(1, body)
    handle = pool.fire((0, height), (speed * math.cos(angle), speed * math.sin(angle)))
    for step in range(20):
        if landings := pool.step(dt):
            assert (
                np.isfinite(landings.points).all() and 0 <= landings.times[0] / dt - step + 1e-9 <= 1 + 2e-9
            )
            break
        assert math.hypot(*pool.velocities(handle)) <= 1.5 * max(speed, terminal)


def test_a_coffee_filter_falls_at_its_terminal_speed_with_long_steps():
    body = Body(0.001, 0.12, 1.2)
    pool = ProjectilePool(1, body)
    handle = pool.fire((0, 1000), (300, 0))
    for _ in range(30):
        pool.step(1)
    assert_allclose(pool.velocities(handle), launch(0, 0, 1000, body).impact_velocity, atol=1e-9)


def test_a_stale_handle_is_refused_and_the_new_shot_lives():
    pool = ProjectilePool(1)
    a = pool.fire((0, 1), (1, 1))
    pool.release(a)
    b = pool.fire((5, 5), (1, 1))
    for use in pool.release, pool.positions, pool.velocities:
        for handles in a, [b, a], b + 1, 0, -1:
            with pytest.raises(ValueError, match="stale"):
                use(handles)
    with pytest.raises(ValueError, match="twice"):
        pool.release([b, b])
    assert pool.alive([a, b]).tolist() == [False, True] and pool.positions(b).tolist() == [5, 5]


def test_a_refused_volley_changes_nothing():
    pool = ProjectilePool(3)
    handles = pool.fire((0, 1), [(1, 1), (2, 2)])
    with pytest.raises(ValueError, match="full"):
        pool.fire((0, 1), [(1, 1), (2, 2)])
    with pytest.raises(ValueError, match="above the ground"):
        pool.fire((0, -1), (1, 1))
    assert len(pool) == 2 and pool.velocities(handles).tolist() == [[1, 1], [2, 2]]
    assert pool.fire(np.empty((0, 2)), (1, 1)).shape == (0,) and pool.positions([]).shape == (0, 2)


def test_landings_across_many_chunks_keep_their_handles():
    speeds = np.linspace(1, 5, 20_000)
    pool = ProjectilePool(20_000)
    handles = pool.fire((0, 0), np.column_stack([speeds, speeds])[::-1])[::-1]
    landings = pool.step(2)
    assert_allclose(landings.points[np.searchsorted(landings.handles, handles), 0], 2 * speeds**2 / 9.81)


def barrage(to_numpy, **where):
    """Fire, release and land with slots reused, and list all that the pool reports."""
    pool, random, seen = ProjectilePool(60, BASEBALL, WINDY, **where), np.random.default_rng(0), []
    for _ in range(12):
        handles = pool.fire((0, 1), random.uniform(-8, 8, (9, 2)))
        pool.release(handles[2:4])
        copies = pool.fire([pool.positions(handles[n]) for n in (0, 1)], pool.velocities(handles[:2]))
        seen += [pool.positions(copies), *vars(pool.step(0.4)).values(), pool.alive([handles[0], handles[3]])]
    return [to_numpy(array) for array in seen]


def assert_same_as_numpy(found):
    for ours, expected in zip(found, barrage(np.asarray), strict=True):
        assert_allclose(ours, expected, rtol=1e-9, atol=1e-9)


def test_the_array_api_on_a_device_that_numpy_cannot_read():
    device = array_api_strict.Device("device1")

    def to_numpy(array):
        assert array.device == device
        return np.from_dlpack(array.to_device(array_api_strict.Device("CPU_DEVICE")))

    assert_same_as_numpy(barrage(to_numpy, xp=array_api_strict, device=device))


@pytest.mark.skipif(find_cupy() is None, reason="no GPU with CuPy")
@pytest.mark.parametrize("device", [None, 0])
def test_on_a_gpu(device):
    assert_same_as_numpy(barrage(lambda array: array.get(), xp=find_cupy(), device=device))


def test_a_namespace_that_chooses_its_device_as_cupy_does():
    current = []

    class Device:
        def __init__(self, number):
            self.number = number

        def __enter__(self):
            current.append(self.number)

        def __exit__(self, *_):
            current.pop()

    class LikeCupy:
        cuda = SimpleNamespace(Device=Device)

        def __getattr__(self, name):
            def call(*arguments, **options):
                assert current == [1] and "device" not in options
                return found(*arguments, **options)

            if name == "concat":  # CuPy 13 has only the older name
                raise AttributeError(name)
            found = getattr(array_api_strict, {"concatenate": "concat"}.get(name, name))
            return call if inspect.isfunction(found) else found

    assert_same_as_numpy(barrage(np.from_dlpack, xp=LikeCupy(), device=1))


@pytest.mark.parametrize("name", ["baseball", "table-tennis ball"])
@pytest.mark.parametrize("dt", [0.3, 1, 10, 1e15])
def test_a_step_that_is_too_long_for_its_drag_is_split(name, dt):
    pool, truth = ProjectilePool(2, BODIES[name]), launch([math.hypot(30, 30), 3], 45, 0, BODIES[name])
    pool.fire((0, 0), truth.velocity(0))
    landed = [pool.step(dt) for _ in range(30)]
    assert_allclose(np.concatenate([each.points[::-1, 0] for each in landed[::-1]]), truth.range, rtol=2e-3)
