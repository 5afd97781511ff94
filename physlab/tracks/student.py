"""Student's t: how many standard errors make a 95% interval, when the errors too were measured."""

import functools
import math

import numpy as np


@functools.lru_cache(1000)
def student_95(freedom: int) -> float:
    """It is 12.7 with one degree of freedom, and falls to 1.96 with very many.

    With t = sqrt(freedom) tan(angle), the density is a power of cos(angle), which is smooth and has no long tail.
    """
    peak = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(math.pi)
    nodes, weights = np.polynomial.legendre.leggauss(16)
    angle = 0.0
    for _ in range(10):  # Newton's method. The density only falls, so it never overshoots
        held = peak * angle * (weights @ np.cos(angle * nodes) ** (freedom - 1))
        angle += (0.95 - held) / (2 * peak * math.cos(angle) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(angle)
