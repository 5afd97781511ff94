"""The contact solver's mathematics, against SciPy's."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import nnls

from physlab import World, overlapping_pairs
from physlab.collisions.engine.bands import solve_symmetric


@pytest.mark.parametrize(("size", "reach"), [(6, 5), (101, 1), (257, 30), (400, 399), (2000, 7), (2002, 40)])
def test_banded_equations_are_solved(size, reach):
    random = np.random.default_rng(size)
    first = random.integers(size, size=3 * size)
    second = np.minimum(first + random.integers(reach + 1, size=first.size), size - 1)
    tie, every = random.uniform(0, 100, first.size), np.arange(size)
    rows, columns = np.r_[first, second, first, second, every], np.r_[first, second, second, first, every]
    values, x = np.r_[tie, tie, -tie, -tie, np.ones(size)], random.normal(size=size)
    right = np.bincount(rows, values * x[columns])
    assert_allclose(solve_symmetric(rows, columns, values, right), x, atol=1e-9)


def nearest_velocities_that_close_no_contact(world):
    """Gauss's principle of least constraint, as least squares with impulses that cannot pull."""
    pairs = overlapping_pairs(world.positions, world.radii * (1 + 1e-9))
    pushes = np.zeros((len(world.radii), 2, len(pairs)))
    for column, (i, j) in enumerate(pairs):
        pushes[i, :, column] = normal = (world.positions[i] - world.positions[j]) / 2
        pushes[j, :, column] = -normal
    root = np.sqrt(world.masses)[:, None]
    impulses, _ = nnls((pushes / root[..., None]).reshape(-1, len(pairs)), -(root * world.velocities).ravel())
    return world.velocities + pushes @ impulses / root**2


@settings(max_examples=25)
@given(st.lists(st.floats(0, 4), min_size=3, max_size=12), st.integers(0, 99))
def test_a_touching_row_with_no_bounce_ends_as_least_squares_says(decades, seed):
    count = len(decades)
    velocities = np.outer(np.random.default_rng(seed).normal(0, 1, count), (1, 0))
    world = World(np.outer(range(count), (2, 0)), velocities, 1, 10 ** np.array(decades), restitution=0)
    expected = nearest_velocities_that_close_no_contact(world)
    for _ in range(5):
        world.step(1 / 60)
    assert_allclose(world.velocities, expected, atol=2e-3)
