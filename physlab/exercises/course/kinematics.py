"""Lesson 04."""

from ..exercise import Exercise

EXERCISES = [
    Exercise(
        "**Predict.** A throw from the ground goes 10 m. How far does it go at three times the speed?",
        "10 * 3**2",
        "It stays up three times as long, and moves sideways three times as fast.",
        ["How does the time in the air change?", "And how does the sideways speed change?"],
        {"That is the article's mistake. Range goes as the square of the speed.": ("**2", "")},
        tolerance=0.011,
    ),
    Exercise(
        "**Derive.** A ball is thrown at speed $v$ and angle $\\theta$ from height $h$. Give a "
        "formula for its landing speed, and see whether $\\theta$ is in it.",
        "sp.sqrt(v**2 + 2 * g * h)",
        "At landing $v_y^2 = v^2\\sin^2\\theta + 2gh$. Adding $v_x^2 = v^2\\cos^2\\theta$ removes the angle.",
        [
            "Put `flight_time` into `velocity`.",
            "Square the two parts, add them, `sp.simplify`, and take the root.",
        ],
        {
            "That is the speed squared.": ("sp.sqrt", ""),
            "That is only the downward part. Add the sideways part.": ("v**2", "(v * sp.sin(theta))**2"),
            "Falling adds speed: check the sign.": ("+", "-"),
        },
        "v theta g h",
        cases=[(20, 0.6, 9.81, 12), (8, 1.2, 1.62, 3), (30, 0.2, 3.71, 40)],
    ),
    Exercise(
        "**Write.** Return `(x, y)` at time `t` for a throw from the origin, with $g = 9.81$.",
        "angle = math.radians(angle_deg)\n"
        "return speed * math.cos(angle) * t, speed * math.sin(angle) * t - 9.81 * t**2 / 2",
        "Each part moves at its launch velocity, and y also falls by $gt^2/2$.",
        ["Split the speed into its two parts first.", "Only y feels gravity. Mind the radians and the half."],
        {
            "Degrees for radians: math.cos and math.sin need math.radians(angle_deg).": ("math.radians", ""),
            "The half is missing: the fall is g t² / 2.": (" / 2", ""),
            "Gravity pulls the wrong way: y points up.": ("- 9.81", "+ 9.81"),
        },
        "speed angle_deg t",
        "where",
        [(20, 45, 1), (15, 70, 2), (30, 150, 0.5)],
        tolerance=3e-3,
        draw_vectors=True,
    ),
    Exercise(
        "**Write.** Return the flight time of a ball that starts at `height` with upward velocity `vy`.",
        "return (vy + math.sqrt(vy**2 + 2 * g * height)) / g",
        "Solve $h + v_y t - g t^2/2 = 0$, and take the later root.",
        ["Set $y(t) = 0$, and use the quadratic formula.", "One root is before the launch. Take the other."],
        {
            "That is the earlier root, from before the launch.": ("vy + math", "vy - math"),
            "That holds only from the ground. Use the height too.": (
                "math.sqrt(vy**2 + 2 * g * height)",
                "vy",
            ),
        },
        "vy height g",
        "landing_time",
        [(14, 0, 9.81), (5, 20, 9.81), (0, 3, 1.62), (-8, 10, 3.71)],
    ),
]
