"""Polynomials in t, of one shot or of a batch. terms[n] is the coefficient of t**n.

A batch's shots are the last axis. A lone shot has no such axis, so its values are plain numbers: a call of
NumPy costs as much as dozens of sums on those, however short the array.
"""

import itertools
import operator
from typing import Any, TypeAlias

import numpy as np

from ..checks import Floats

PerShot: TypeAlias = Any  # a plain number for a lone shot, or an array with one for each shot of a batch
Series: TypeAlias = list[float] | Floats
SeveralSeries: TypeAlias = list[list[float]] | Floats


def is_batch(values: PerShot) -> bool:
    return isinstance(values, np.ndarray)


def where(condition: PerShot, chosen: PerShot, otherwise: PerShot) -> PerShot:
    """`np.where`, but a plain number stays one."""
    if is_batch(condition):
        return np.where(condition, chosen, otherwise)
    return chosen if condition else otherwise


def any_of(condition: PerShot) -> bool:
    return bool(condition.any() if is_batch(condition) else condition)


def all_of(condition: PerShot) -> bool:
    return bool(condition.all() if is_batch(condition) else condition)


def plain(values: PerShot) -> PerShot:
    """A lone number as Python's own float, which is quicker than NumPy's."""
    return values if is_batch(values) else float(values)


def starting_with(firsts: list[PerShot], length: int) -> SeveralSeries:
    """A series for each of these first terms, with its later terms still to be filled in."""
    if not is_batch(firsts[0]):
        return [[float(first)] * length for first in firsts]
    several = np.empty((length, len(firsts), firsts[0].size)).swapaxes(0, 1)
    for series, first in zip(several, firsts, strict=True):
        series[0] = first
    return several


def product_terms(factor: Series, several: SeveralSeries, n: int) -> Series:
    """The coefficient of t**n in the product of `factor` with each of several series."""
    backwards = factor[n::-1]
    if isinstance(several, list):
        return [sum(map(operator.mul, backwards, series)) for series in several]
    return np.einsum("ik,jik->jk", backwards, several[:, : n + 1])


def sum_of_products(a: Series, b: Series) -> PerShot:
    """a[0] b[0] + a[1] b[1] + ..., for each shot."""
    if isinstance(a, list):
        return sum(map(operator.mul, a, b))
    return np.einsum("ik,ik->k", a, b)


def evaluate(terms: Floats, t: PerShot) -> PerShot:
    """Each polynomial at its own t."""
    if not is_batch(t):
        return np.dot(t ** np.arange(len(terms), dtype=float), terms)
    powers = np.empty((len(terms), t.size))
    powers[0] = 1
    for lower, higher in itertools.pairwise(powers):
        np.multiply(lower, t, out=higher)
    return np.einsum("ik,i...k->...k", powers, terms)


def derivative(terms: Floats) -> Floats:
    """The terms of each polynomial's slope."""
    return (terms[1:].T * np.arange(1, len(terms))).T


def integral(terms: Floats, start: Floats) -> Floats:
    """The terms of each polynomial's integral, which is `start` at t = 0."""
    return np.concatenate([start[None], (terms.T / np.arange(1.0, len(terms) + 1)).T])


def falling_root(terms: Floats, end: PerShot) -> PerShot:
    """Where each polynomial falls through zero, given that it is >= 0 at 0 and <= 0 at `end`."""
    value_and_slope = np.zeros((len(terms), 2, *terms.shape[1:]))
    value_and_slope[:, 0], value_and_slope[:-1, 1] = terms, derivative(terms)
    low, high = 0 * end, end
    # A division that fails gives a guess outside the bracket, which bisection then replaces.
    with np.errstate(all="ignore"):
        # Starting from the parabola's root matters when the root is tiny beside `end`.
        c, b, a = terms[:3]
        root = np.sqrt(b * b - 4 * a * c)
        guess = where(b > 0, (b + root) / (-2 * a), 2 * c / (root - b))
        t = where((guess >= low) & (guess <= high), guess, high / 2)
        for _ in range(100):
            value, slope = evaluate(value_and_slope, t)
            low, high = where(value > 0, t, low), where(value > 0, high, t)
            guess = where(value == 0, t, t - value / slope)
            newton = (slope <= 0) & (guess >= low) & (guess <= high)
            previous, t = t, where(newton, guess, (low + high) / 2)
            # Newton's method doubles its digits, so a small move means that the new t is far better still.
            if all_of(abs(t - previous) <= where(newton, 1e-8, 1e-14) * t):
                break
    return t
