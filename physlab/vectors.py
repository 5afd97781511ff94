"""Vectors, in the two forms that the package uses.

At the public edge a vector is a pair, (x, y), on an array's last axis. Inside a step it is often the complex
number x + iy, so that a flat array holds one vector for each disc or shot, and `abs` gives their lengths.
"""

import math

import numpy as np

from .checks import Floats


def length(pairs: Floats) -> Floats:
    """The length of each pair, in a shape that can multiply it."""
    return np.hypot(pairs[..., :1], pairs[..., 1:])


def unit(pair: Floats) -> Floats:
    """One pair, other than (0, 0), scaled to length 1."""
    pair = pair / abs(pair).max()  # keeps full precision for the very smallest floats
    return pair / math.hypot(*pair)


def as_complex(pairs: Floats) -> np.ndarray:
    return pairs[..., 0] + 1j * pairs[..., 1]


def as_pairs(vectors: np.ndarray) -> Floats:
    return np.array(vectors, dtype=complex, order="C")[..., None].view(float)


def dot(a: np.ndarray, b: np.ndarray) -> Floats:
    return (a * b.conj()).real


def cross(a: np.ndarray, b: np.ndarray) -> Floats:
    """Positive if b is anticlockwise from a."""
    return (a.conj() * b).imag


def direction(vectors: np.ndarray) -> np.ndarray:
    """Complex vectors scaled to length 1. Those of no length fan out, so that discs with one centre can part."""
    lengths = abs(vectors)
    if (none := np.flatnonzero(lengths < 1e-300)).size:
        vectors = vectors.copy()
        vectors[none], lengths[none] = np.exp(2.4j * np.arange(none.size)), 1
    return vectors / lengths


def nearest_on_segment(along: np.ndarray, point: np.ndarray) -> np.ndarray:
    """The nearest point to `point` of a segment that runs from the origin to `along`."""
    share = dot(point, along) / length_squared(along)
    return np.clip(share, 0, 1) * along


def length_squared(vectors: np.ndarray) -> Floats:
    """Never quite zero, so that it can be divided by."""
    return dot(vectors, vectors) + 1e-200
