"""Which circles touch, without trying every pair."""

import functools
import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..libraries import load
from ..vectors import as_complex, as_pairs
from .contact import MOST_ROUNDING, rounding

MOST_CIRCLES = 1_000_000
MOST_PAIRS = 20_000_000
_MOST_WITHOUT_TREES = 1000  # circles. Even in one column, so few give only half a million pairs to try


class TooCrowded(ValueError):
    """More nearby pairs than there is room to list."""


def overlapping_pairs(centers: ArrayLike, radii: ArrayLike) -> np.ndarray:
    """Every (i, j) with i < j whose circles touch, in order, as an (m, 2) array."""
    centers = check.rows("centers", centers, MOST_CIRCLES)
    radii = check.one_each("radii", radii, len(centers), low=0)
    first, second = CircleSearch(as_complex(centers), radii * (1 + 2 * MOST_ROUNDING)).touching(MOST_PAIRS)
    a, b, reach = centers[first], centers[second], radii[first] + radii[second]
    touch = reach - np.hypot(*(a - b).T) >= -rounding(a, b, reach)
    pairs = np.stack([np.minimum(first, second), np.maximum(first, second)], axis=-1)[touch]
    return pairs[np.argsort(pairs[:, 0] * len(centers) + pairs[:, 1])]


class CircleSearch:
    """A small crowd is sorted along x, and a large one goes into KD-trees."""

    def __init__(self, centers: np.ndarray, radii: Floats) -> None:
        self._centers, self._radii = centers, radii

    def touching(self, most_pairs: int) -> tuple[np.ndarray, np.ndarray]:
        """The two indices of each touching pair, in no order."""
        is_small = self._radii.size <= _MOST_WITHOUT_TREES
        first, second = self._pairs_along_x() if is_small else self._pairs_in_trees(most_pairs)
        distance = abs(self._centers.take(first) - self._centers.take(second))
        touch = np.flatnonzero(distance <= self._radii.take(first) + self._radii.take(second))
        return first.take(touch), second.take(touch)

    def near(self, points: np.ndarray, reach: Floats, radii: Floats, most_pairs: int) -> np.ndarray:
        """Indices of a point and a circle, for all that may be within reach now that the circles have these radii."""
        if radii.size <= _MOST_WITHOUT_TREES:
            order, widest = self._centers.real.argsort(kind="stable"), reach + radii.max()
            x = self._centers.real[order]
            starts, ends = x.searchsorted(points.real - widest), x.searchsorted(points.real + widest, "right")
            if (ends - starts).sum() <= most_pairs:
                point, rank = _ranges(starts, ends)
                circle = order[rank]
                within = abs(points[point] - self._centers[circle]) <= reach[point] + radii[circle]
                return np.array([point[within], circle[within]])
        return self._near_in_trees(points, reach, radii, most_pairs)

    def _pairs_along_x(self) -> np.ndarray:
        """In order of left edges, a circle can touch only those that start before its own right edge."""
        x, radii = self._centers.real, self._radii * (1 + 1e-9)
        order = (x - radii).argsort(kind="stable")
        ends = (x - radii)[order].searchsorted((x + radii)[order], "right")
        return order.take(_ranges(np.arange(x.size) + 1, ends))

    @functools.cached_property
    def _classes(self) -> list[tuple[np.ndarray, Any]]:
        """A search must reach as far as its largest circle, so circles of unlike size get separate trees."""
        tree = load("scipy.spatial", "a large crowd of circles or walls").KDTree
        return [
            (members, tree(as_pairs(self._centers[members]), balanced_tree=False, compact_nodes=False))
            for members in _size_classes(self._radii)
        ]

    def _pairs_in_trees(self, most_pairs: int) -> np.ndarray:
        found, radii, room = [np.empty((2, 0), dtype=np.intp)], self._radii, most_pairs
        for (ours, tree), (theirs, other) in itertools.combinations_with_replacement(self._classes, 2):
            reach = (radii[ours].max() + radii[theirs].max()) * (1 + 1e-9)
            if _pair_bound(tree, other, reach, room) > room:
                raise TooCrowded(
                    f"centers and radii give more than {most_pairs:,} nearby pairs, which is the limit"
                )
            if tree is other:
                i, j = tree.query_pairs(reach, output_type="ndarray").T
            else:
                near = tree.sparse_distance_matrix(other, reach, output_type="ndarray")
                i, j = near["i"], near["j"]
            room -= i.size
            found.append(np.stack([ours.take(i), theirs.take(j)]))
        return np.concatenate(found, axis=1)

    def _near_in_trees(self, points: np.ndarray, reach: Floats, radii: Floats, most_pairs: int) -> np.ndarray:
        found = [np.empty((2, 0), dtype=np.intp)]
        for members, tree in self._classes:
            balls = as_pairs(points), reach + radii[members].max()
            if (
                points.size * tree.n > most_pairs
                and tree.query_ball_point(*balls, return_length=True).sum() > most_pairs
            ):
                raise TooCrowded
            lists = tree.query_ball_point(*balls, return_sorted=False)
            circles = members[np.fromiter(itertools.chain.from_iterable(lists), np.intp)]
            found.append(np.array([np.repeat(np.arange(points.size), list(map(len, lists))), circles]))
            most_pairs -= circles.size
        return np.concatenate(found, axis=1)


def _ranges(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every (i, j) with starts[i] <= j < ends[i]."""
    counts = ends - starts
    i = np.repeat(np.arange(counts.size), counts)
    return i, np.arange(i.size) + (ends - counts.cumsum())[i]


def _size_classes(radii: Floats) -> list[np.ndarray]:
    """Indices in groups whose radii differ by less than a factor of three."""
    classes: list[np.ndarray] = []
    left = np.arange(radii.size)
    while left.size:
        large = radii[left] >= radii[left].max() / 3 if len(classes) < 30 else np.full(left.size, True)
        classes.append(left[large])
        left = left[~large]
    return classes


def _pair_bound(tree: Any, other: Any, reach: float, room: int) -> float:
    """No fewer than the pairs within reach, and the true count if that could be more than `room`."""
    if tree.n * other.n <= room:
        return tree.n * other.n
    # On a grid of cells `reach` wide, a point's partners lie in 9 cells. Cells that share a bin only add to this.
    norms = []
    for points in [tree.data] if tree is other else [tree.data, other.data]:
        cells = np.floor(points / max(reach, 1e-18 * abs(points).max(), 1e-300)).astype(np.int64)
        counts = np.bincount((cells[:, 0] * 7919 + cells[:, 1]) % (4 * len(points) + 1))
        norms.append(np.sqrt(np.square(counts).sum()))
    share = 0.5 if tree is other else 1
    bound = 9 * norms[0] * norms[-1] * share
    return bound if bound <= room else tree.count_neighbors(other, reach) * share
