import math
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from physlab import Circle, overlapping_pairs, time_of_impact
from physlab.collisions import broad_phase

vectors = st.tuples(st.floats(-10, 10), st.floats(-10, 10))
circles = st.builds(Circle, vectors, st.floats(0, 4))


@pytest.mark.parametrize(
    ("start", "velocity", "time"),
    [
        ((-1, 0), (120, 0), 1 / 150),
        ((-1e6, 0.12), (1, 0), 1e6 - 0.16),
        ((-1, 0.2), (1, 0), 1),
        ((0.1, 0), (5, 0), 0),
        ((-1, 0), (-1, 0), None),
        ((-1, 0), (0, 0), None),
        ((-1, 0.21), (1, 0), None),
    ],
)
def test_time_of_impact(start, velocity, time):
    found = time_of_impact(Circle(start, 0.1), velocity, Circle((0, 0), 0.1), (0, 0))
    assert found == (None if time is None else pytest.approx(time, rel=1e-12))


@given(circles, vectors, circles, vectors)
def test_time_of_impact_is_symmetric_and_the_first_touch(a, velocity_a, b, velocity_b):
    def gap(t):
        offset = a.center - b.center + np.multiply.outer(t, np.subtract(velocity_a, velocity_b))
        return np.hypot(*offset.T) - a.radius - b.radius

    time = time_of_impact(a, velocity_a, b, velocity_b)
    assert time == time_of_impact(b, velocity_b, a, velocity_a)
    if time != 0:
        assert gap(np.linspace(0, time or 100, 500)).min() > -1e-9
    if time is not None:
        assert gap(time) < 1e-9


either_search = pytest.mark.parametrize("most_without_trees", [1000, 0], ids=["along x", "trees"])


@either_search
@given(st.integers(0, 200), st.integers(0, 6), st.integers(0, 99))
def test_overlapping_pairs_agrees_with_brute_force_for_very_mixed_radii(
    most_without_trees, count, decades, seed
):
    random = np.random.default_rng(seed)
    centers = random.integers(0, 40, (count, 2))  # whole numbers, so that some touch exactly or coincide
    radii = np.where(
        random.random(count) < 0.5,
        random.integers(0, 3, count),
        30 * 10 ** -random.uniform(0, decades, count),
    )
    expected = [
        [i, j]
        for i in range(count)
        for j in np.flatnonzero(np.hypot(*(centers - centers[i]).T) <= radii + radii[i])
        if i < j
    ]
    with mock.patch.object(broad_phase, "_MOST_WITHOUT_TREES", most_without_trees):
        pairs = overlapping_pairs(centers, radii)
    assert pairs.shape == (len(expected), 2) and pairs.tolist() == expected


@either_search
@given(st.integers(1, 100), st.integers(0, 100), st.integers(0, 99))
def test_a_search_round_points_misses_no_circle(most_without_trees, circles, points, seed):
    random = np.random.default_rng(seed)
    centers, places = (random.uniform(0, 40, (count, 2)) @ (1, 1j) for count in (circles, points))
    radii, reach = (10 ** random.uniform(-2, 1, count) for count in (circles, points))
    with mock.patch.object(broad_phase, "_MOST_WITHOUT_TREES", most_without_trees):
        found = broad_phase.CircleSearch(centers, radii / 2).near(places, reach, radii, 10**6).T.tolist()
    expected = np.argwhere(abs(places[:, None] - centers) <= reach[:, None] + radii).tolist()
    assert len(set(map(tuple, found))) == len(found) and set(map(tuple, expected)) <= set(map(tuple, found))


def test_one_giant_among_many_specks_is_no_crowd():
    specks = np.stack(np.meshgrid(np.arange(200), np.arange(200)), axis=-1).reshape(-1, 2)
    pairs = overlapping_pairs(np.vstack([(0, 0), specks]), [150.2] + [0.1] * 40_000)
    assert len(pairs) == sum(math.hypot(*speck) <= 150.3 for speck in specks)


def test_too_many_pairs_are_refused():
    with pytest.raises(ValueError, match="20,000,000"):
        overlapping_pairs(np.zeros((50_000, 2)), 1)
