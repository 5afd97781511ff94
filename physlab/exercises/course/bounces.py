"""Lesson 03."""

import math

import sympy as sp

from ..exercise import Exercise
from .cases import ANY, POSITIVE, SHARE, Spread

e, u_a = sp.symbols("e u_a", real=True)


def bounce(u_a: float, u_b: float, m_a: float, m_b: float, e: float) -> tuple[float, float]:
    closing = max(u_b - u_a, 0)
    push = (1 + e) * m_a * m_b / (m_a + m_b) * closing
    return u_a + push / m_a, u_b - push / m_b


def impact_time(p: float, q: float, reach: float, v: float) -> float:
    if abs(q) > reach or p < 0:
        return math.inf
    return (p - math.sqrt(reach**2 - q**2)) / v


def _with_no_masses(u_a: float, u_b: float, m_a: float, m_b: float, e: float) -> tuple[float, float]:
    push = m_a * (bounce(u_a, u_b, m_a, m_b, e)[0] - u_a)
    return u_a + push, u_b - push


def _start_apart(p: float, q: float, reach: float, v: float) -> bool:
    """A graze is fair only in whole numbers, where rounding cannot turn it into a miss."""
    return math.hypot(p, q) > 1.001 * reach and (abs(q) != reach or p % 1 == q % 1 == v % 1 == 0)


EXERCISES = [
    Exercise(
        "3.1",
        answer=2 / (1 + 3),
        hints=["With $e = 0$ they do not part at all.", "The total momentum is the same before and after."],
        mistakes={
            "The masses are missing: they do not share the speed equally.": 2 / 2,
            "Both balls move on, so divide by the total mass.": 2 / 3,
        },
        why="With $e = 0$ they move together. The momentum, 2 kg·m/s, is now carried by 4 kg.",
    ),
    Exercise(
        "3.2",
        answer=-e * u_a,
        cases=Spread(count=40, e=SHARE, u_a=(-1000, -0.001)),
        hints=["Put `impulse` into `v_a`, and set `u_b` to 0.", "Then take `sp.limit(..., m_b, sp.oo)`."],
        mistakes={
            "The sign is wrong: the ball comes back.": e * u_a,
            "That is the change in velocity.": -(1 + e) * u_a,
        },
        why="As $m_b$ grows, $J$ tends to $-(1 + e) m_a u_a$. So $v_a = u_a + J/m_a = -e\\,u_a$.",
    ),
    Exercise(
        "3.3",
        answer=bounce,
        cases=Spread(u_a=ANY, u_b=ANY, m_a=POSITIVE, m_b=POSITIVE, e=SHARE),
        hints=[
            "Start from the lesson's formula for $J$.",
            "a gains $J/m_a$ and b loses $J/m_b$. They close if $u_b > u_a$.",
        ],
        mistakes={
            "These balls are already parting, since u_a > u_b. Bounce them and they stick.": (
                lambda u_a, u_b, *rest: bounce(u_a, u_b, *rest) if u_a <= u_b else math.nan
            ),
            "A mass is missing: an impulse changes velocity by J / m.": _with_no_masses,
            "The normal is the wrong way round: a gains the impulse and b loses it.": (
                lambda u_a, u_b, m_a, m_b, e: bounce(u_a, u_b, m_a, m_b, -2 - e)
            ),
            "The impulse must stop them and then part them: it has 1 + e.": (
                lambda u_a, u_b, m_a, m_b, e: bounce(u_a, u_b, m_a, m_b, e - 1)
            ),
        },
        why="Find the impulse from the closing speed. Each ball's velocity changes by the impulse over its own mass.",
    ),
    Exercise(
        "3.4",
        answer=impact_time,
        cases=Spread(_start_apart, p=ANY, q=ANY, reach=POSITIVE, v=POSITIVE),
        hints=[
            "Use the earlier of the lesson's two roots.",
            "There are two ways to miss: wide on either side, and already past.",
        ],
        mistakes={
            "This bullet passes wide, so return math.inf. That can happen on either side.": (
                lambda p, q, reach, v: impact_time(p, q, reach, v) if abs(q) <= reach else math.nan
            ),
            "This target is behind the bullet, so return math.inf.": (
                lambda p, q, reach, v: impact_time(p, q, reach, v) if p >= 0 else math.nan
            ),
            "A bullet that only grazes the target still touches it.": (
                lambda p, q, reach, v: impact_time(p, q, reach, v) if abs(q) != reach else math.nan
            ),
            "That is the second root, when the bullet comes out again.": (
                lambda p, q, reach, v: (p + math.sqrt(reach**2 - q**2)) / v if p > 0 else math.nan
            ),
            "That is the distance. Divide by the speed.": lambda p, q, reach, v: impact_time(p, q, reach, 1),
        },
        why="Take the quadratic's first root. There is none if the bullet passes wide, "
        "and it is in the past if $p < 0$.",
    ),
]
