"""Lesson 03."""

from ..exercise import Exercise

EXERCISES = [
    Exercise(
        "**Predict.** A 1 kg ball at 2 m/s hits a still 3 kg ball head-on, with $e = 0$. How fast do they move on?",
        "2 / (1 + 3)",
        "With $e = 0$ they move together. The momentum, 2 kg·m/s, is now carried by 4 kg.",
        ["With $e = 0$ they do not part at all.", "The total momentum is the same before and after."],
        {
            "The masses are missing: they do not share the speed equally.": ("1 + 3", "2"),
            "Both balls move on, so divide by the total mass.": ("1 + 3", "3"),
        },
        tolerance=0.011,
    ),
    Exercise(
        "**Derive.** Let b be a wall: still, and of endless mass. What is a's velocity after the hit?",
        "-e * u_a",
        "As $m_b$ grows, $J$ tends to $-(1 + e) m_a u_a$. So $v_a = u_a + J/m_a = -e\\,u_a$.",
        ["Put `impulse` into `v_a`, and set `u_b` to 0.", "Then take `sp.limit(..., m_b, sp.oo)`."],
        {
            "The sign is wrong: the ball comes back.": ("-", ""),
            "That is the change in velocity.": ("-e", "-(1 + e)"),
        },
        "e u_a",
        cases=[(0.5, -2), (1, -3), (0.2, -0.7)],
    ),
    Exercise(
        "**Write.** Return `(v_a, v_b)` after a hit, along a normal that points from b to a. "
        "Leave parting balls alone.",
        "closing = max(u_b - u_a, 0)\npush = (1 + e) * m_a * m_b / (m_a + m_b) * closing\n"
        "return u_a + push / m_a, u_b - push / m_b",
        "Find the impulse from the closing speed. Each ball's velocity changes by the impulse over its own mass.",
        [
            "Start from the lesson's formula for $J$.",
            "a gains $J/m_a$ and b loses $J/m_b$. They close if $u_b > u_a$.",
        ],
        {
            "A mass is missing: an impulse changes velocity by J / m.": (
                "push / m_a, u_b - push / m_b",
                "push, u_b - push",
            ),
            "The normal is the wrong way round: a gains the impulse and b loses it.": ("(1 + e)", "-(1 + e)"),
            "The impulse must stop them and then part them: it has 1 + e.": ("(1 + e)", "e"),
        },
        "u_a u_b m_a m_b e",
        "bounce",
        [(0, 1, 1, 3, 1), (-2, 1, 2, 0.5, 0.5), (1, 4, 5, 2, 0)],
        {(1, -1, 1, 2, 1): "These balls are already parting. Bounce them and they stick."},
    ),
    Exercise(
        "**Write.** A target is `p` ahead of a bullet and `q` to one side, and the radii add up to `reach`. "
        "Return the time of impact at speed `v`, or `math.inf` for a miss. They start apart; "
        "`p` or `q` may be negative.",
        "if abs(q) > reach or p < 0:\n    return math.inf\nreturn (p - math.sqrt(reach**2 - q**2)) / v",
        "Take the quadratic's first root. There is none if the bullet passes wide, and it is in the past if $p < 0$.",
        ["Use the earlier of the lesson's two roots.", "There are two ways to miss: wide, and already past."],
        {
            "That is the second root, when the bullet comes out again.": ("p - math", "p + math"),
            "That is the distance. Divide by the speed.": (" / v", ""),
        },
        "p q reach v",
        "impact_time",
        [(5, 0, 0.3, 120), (10, 3, 5, 2), (4, -0.6, 1, 8)],
        {
            (5, -2, 1, 3): "This bullet passes wide, so return math.inf.",
            (-5, 0, 1, 3): "This target is behind the bullet, so return math.inf.",
        },
    ),
]
