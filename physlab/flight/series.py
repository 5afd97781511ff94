"""Batches of polynomials: terms[n] is the coefficient of t**n, and the last axis is the batch."""

import numpy as np

from ..checks import Floats


def evaluate(terms: Floats, t: Floats) -> Floats:
    """Each polynomial at its own t, by Horner's rule."""
    total = terms[-1] * t
    for term in terms[-2:0:-1]:
        total += term
        total *= t
    return total + terms[0]


def derivative(terms: Floats) -> Floats:
    """The terms of each polynomial's slope."""
    return (terms[1:].T * np.arange(1, len(terms))).T


def integral(terms: Floats, start: Floats) -> Floats:
    """The terms of each polynomial's integral, which is `start` at t = 0."""
    return np.concatenate([start[None], (terms.T / np.arange(1, len(terms) + 1)).T])


def falling_root(terms: Floats, end: Floats) -> Floats:
    """Where each polynomial falls through zero, given that it is >= 0 at 0 and <= 0 at `end`."""
    value_and_slope = np.zeros((len(terms), 2, end.size))
    value_and_slope[:, 0], value_and_slope[:-1, 1] = terms, derivative(terms)
    low, high = np.zeros_like(end), end
    # A division that fails gives a guess outside the bracket, which bisection then replaces.
    with np.errstate(all="ignore"):
        # Starting from the parabola's root matters when the root is tiny beside `end`.
        c, b, a = terms[:3]
        root = np.sqrt(b * b - 4 * a * c)
        guess = np.where(b > 0, (b + root) / (-2 * a), 2 * c / (root - b))
        t = np.where((guess >= low) & (guess <= high), guess, high / 2)
        for _ in range(100):
            value, slope = evaluate(value_and_slope, t)
            low, high = np.where(value > 0, t, low), np.where(value > 0, high, t)
            guess = np.where(value == 0, t, t - value / slope)
            newton = (slope <= 0) & (guess >= low) & (guess <= high)
            previous, t = t, np.where(newton, guess, (low + high) / 2)
            # Newton's method doubles its digits, so a small move means that the new t is far better still.
            if np.all(abs(t - previous) <= np.where(newton, 1e-8, 1e-14) * t):
                break
    return t
