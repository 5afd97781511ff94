import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import aim_corrected, aim_octagon, aim_sqrt, aim_trig, octagon_error

AIMS = [aim_trig, aim_sqrt, aim_octagon, aim_corrected]
ANGLES = np.linspace(0, 360, 360_001)
CIRCLE = np.stack([np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))], axis=-1)
points = st.tuples(st.floats(-1e15, 1e15), st.floats(-1e15, 1e15))


@pytest.mark.parametrize(
    ("shot", "exact", "octagon"),
    [
        (((24.2, 18.1), (158.9, -29.8), 10), (9.421999699, -3.350510658), (8.673702647, -3.084412448)),
        (((58.11, 38.29), (-29.1, -9.88), 200), (-175.0695488, -96.69877498), (-161.6150759, -89.2672653)),
    ],
)
def test_the_articles_shots(shot, exact, octagon):
    assert_allclose(
        [aim_trig(*shot), aim_sqrt(*shot), aim_octagon(*shot)], [exact, exact, octagon], rtol=1e-9
    )


def test_the_articles_constant_is_never_fast_and_worst_at_its_arctangent():
    error = octagon_error(ANGLES)
    assert error.max() < 1e-15
    assert error.min() == pytest.approx(-0.081331, abs=5e-7)
    assert ANGLES[error[:45_000].argmin()] == pytest.approx(23.268, abs=1e-3)
    assert octagon_error(45) == pytest.approx(-0.011039, abs=5e-7)


def test_root_two_minus_one_puts_the_corners_on_the_circle():
    k = math.sqrt(2) - 1
    assert_allclose(octagon_error(np.arange(0, 360, 45), k), 0, atol=1e-15)
    assert octagon_error(22.5, k) == pytest.approx(-0.076120, abs=5e-7)


def test_the_minimax_constants():
    ks = np.array([[-1e-4], [0], [1e-4]])
    speed_error = abs(octagon_error(ANGLES, 0.3420045 + ks)).max(axis=1)
    length_error = abs(1 / (1 + octagon_error(ANGLES, 0.3363573 + ks)) - 1).max(axis=1)
    assert speed_error.argmin() == length_error.argmin() == 1
    assert speed_error[1] == pytest.approx(0.053807, abs=5e-7)


def test_alpha_and_beta_both_free():
    alpha, beta = 0.9604339, 0.3978247
    length = 1 / np.hypot(*aim_octagon((0, 0), CIRCLE, 1 / alpha, beta / alpha).T)
    assert_allclose([length.min(), length.max()], [1 - 0.039566, 1 + 0.039566], atol=5e-7)


def test_the_follow_up_formula():
    ratio = np.hypot(*aim_corrected((0, 0), CIRCLE, 1).T)
    assert_allclose([ratio.min(), ratio.max()], [0.950698, 1.000005], atol=5e-7)
    assert ANGLES[ratio[:45_000].argmin()] == pytest.approx(20.58, abs=0.005)


def test_the_error_formula_describes_the_aim():
    assert_allclose(
        np.hypot(*aim_octagon((0, 0), CIRCLE, 1, 0.3).T) - 1, octagon_error(ANGLES, 0.3), atol=1e-14
    )


@pytest.mark.parametrize(("aim", "slowest"), list(zip(AIMS, [1, 1, 0.9186, 0.9506], strict=True)))
@given(start=points, target=points)
def test_direction_is_exact_and_speed_is_within_its_bound(aim, slowest, start, target):
    vx, vy = aim(start, target, 7)
    if start == target:
        assert (vx, vy) == (0, 0)
        return
    angle = math.atan2(target[1] - start[1], target[0] - start[0])
    assert math.remainder(math.atan2(vy, vx) - angle, math.tau) == pytest.approx(0, abs=1e-12)
    assert slowest - 1e-12 <= math.hypot(vx, vy) / 7 <= 1.000006


@pytest.mark.parametrize("aim", AIMS)
def test_batches_broadcast_with_zero_and_tiny_vectors_among_them(aim):
    targets = np.array([(0, 0), (5e-324, 0), (0, -3)])
    velocities = aim((0, 0), targets, [[1], [2]])
    assert_allclose(velocities, [[(0, 0), (1, 0), (0, -1)], [(0, 0), (2, 0), (0, -2)]], atol=1e-15)
    assert aim((0, 0), np.empty((0, 2)), 1).shape == (0, 2)


@pytest.mark.parametrize("aim", AIMS)
def test_narrow_integers_do_not_wrap(aim):
    assert_allclose(aim(np.uint8([200, 9]), np.uint8([10, 9]), np.int8(100)), (-100, 0), atol=1e-12)
