import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from physlab import Circle, collide, collide_point, overlapping_pairs

circles = st.builds(Circle, st.tuples(st.floats(-5, 5), st.floats(-5, 5)), st.floats(0, 8))


def test_a_contact_worked_by_hand():
    contact = collide(Circle((4, 3), 2), Circle((0, 0), 4))
    assert_allclose([contact.normal, contact.point], [(0.8, 0.6), (2.8, 2.1)])
    assert contact.depth == 1
    assert contact.degrees == pytest.approx(36.8698976)
    assert contact.opposite_radians == pytest.approx(contact.radians - math.pi)


def test_touching_counts_and_a_gap_beyond_rounding_does_not():
    assert collide(Circle((2, 0), 1), Circle((0, 0), 1)).depth == 0
    assert collide(Circle((2 + 1e-14, 0), 1), Circle((0, 0), 1)) is None


@pytest.mark.parametrize("origin", [0, 7.3, -1000.1])
def test_circles_that_touch_in_tenths_touch_in_both_functions(origin):
    for a, b in itertools.product(range(0, 35), range(3, 56)):
        for gap in 0, 1:
            centers, radii = [(round(origin + (a + b + gap) / 10, 1), 0), (origin, 0)], [a / 10, b / 10]
            contact = collide(*map(Circle, centers, radii))
            assert (contact is None) == gap and (gap or 0 <= contact.depth < 1e-12)
            assert a % 7 or len(overlapping_pairs(centers, radii)) == 1 - gap


def test_depth_of_an_overlap():
    assert collide(Circle((0, 0), 1), Circle((1.5, 0), 1)).depth == 0.5


@pytest.mark.parametrize(("a", "b"), [((5, 5), (5, 5)), ((5e-324, 5e-324), (0, 0))])
def test_the_same_centre_has_a_unit_normal(a, b):
    contact = collide(Circle(a, 1), Circle(b, 1))
    assert (contact.depth, math.hypot(*contact.normal)) == pytest.approx((2, 1))


@pytest.mark.parametrize(
    ("center", "degrees"), [((1, 0), 0), ((0, 1), 90), ((-1, -0.0), 180), ((0, -1), 270), ((1, -1e-20), 0)]
)
def test_angles_run_anticlockwise_from_x(center, degrees):
    assert collide(Circle(center, 1), Circle((0, 0), 1)).degrees == degrees


def test_a_given_radius_overrides_even_when_it_is_zero():
    a, b = Circle((3, 0), 2), Circle((0, 0), 2)
    assert collide(a, b, radius_a=0) is None
    assert collide(a, b, radius_b=0) is None
    assert collide(a, b, 3, 4).depth == 4


def test_the_point_has_no_size_and_the_radius_is_the_circles():
    circle = Circle((0, 0), 2)
    assert collide_point((2.5, 0), circle) is None
    assert collide_point((1.5, 0), circle, radius=1) is None
    contact = collide_point((2.5, 0), circle, radius=3)
    assert_allclose([*contact.point, *contact.normal, contact.depth], [2.5, 0, 1, 0, 0.5])


def test_a_circle_keeps_its_own_centre():
    center = np.zeros(2)
    circle = Circle(center, 1)
    center += 1
    assert circle.center.tolist() == [0, 0]


@given(circles, circles)
def test_contacts_are_symmetric_and_inside_both_shapes(a, b):
    forward, backward = collide(a, b), collide(b, a)
    assert (forward is None) == (backward is None) == (math.dist(a.center, b.center) > a.radius + b.radius)
    if forward:
        assert all(math.dist(forward.point, c.center) <= c.radius + 1e-12 for c in (a, b))
        assert_allclose([*forward.point, forward.depth], [*backward.point, backward.depth], atol=1e-12)
        assert_allclose(b.center + forward.normal * math.dist(a.center, b.center), a.center, atol=1e-12)
        assert 0 <= forward.degrees < 360
