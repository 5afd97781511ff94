"""Lesson 01."""

from ..exercise import Exercise

_OFFSETS = [(4, 3, 10), (-5, 12, 26), (1, -7, 3), (-2, -0.5, 8), (0, 2, 5)]
_ZERO = "The zero vector: with dx = dy = 0 there is no direction, so return (0, 0) before you divide."

EXERCISES = [
    Exercise(
        "**Predict.** With $k = 0$, you ask for a speed of 10 along the diagonal. How fast does the shot go?",
        "10 * math.sqrt(2)",
        "The offset (1, 1) is guessed to be 1 long, so it is scaled to (10, 10), which is $10\\sqrt2 = 14.1$ long.",
        [
            "With $k = 0$ the guessed length is just the longer side.",
            "Try the offset (1, 1). What is it scaled to?",
        ],
        {"Upside down: a guess that is too short makes a shot that is too fast.": ("*", "/")},
        tolerance=0.011,
    ),
    Exercise(
        "**Derive.** With $\\alpha$ and $\\beta$, the guess is $\\alpha\\cos\\theta + \\beta\\sin\\theta$. "
        "At which $\\theta$, in radians, is it largest?",
        "sp.atan(beta / alpha)",
        "The slope is $-\\alpha\\sin\\theta + \\beta\\cos\\theta$. It is zero where $\\tan\\theta = \\beta/\\alpha$.",
        [
            "Find the slope with `sp.diff`. Set it to zero on paper, since `sp.solve` gives two messy roots.",
            "Divide by $\\cos\\theta$, then use `sp.atan`.",
        ],
        {
            "The ratio is upside down: with alpha = 1 it must give the lesson's atan(k).": (
                "beta / alpha",
                "alpha / beta",
            ),
            "That is tan(theta). Take its sp.atan.": ("sp.atan", ""),
            "That is in degrees. Give radians.": ("sp.atan", "180 / sp.pi * sp.atan"),
        },
        "alpha beta",
        cases=[(1, 0.43), (0.96, 0.4), (1.1, 0.25)],
    ),
    Exercise(
        "**Write.** Return the velocity `(vx, vy)` of a shot at an angle given in degrees from the x axis.",
        "angle = math.radians(angle_deg)\nreturn speed * math.cos(angle), speed * math.sin(angle)",
        "Cosine gives the part along x, and sine the part along y. Both need radians.",
        [
            "At 0° all of the speed is along x. Is that sine or cosine?",
            "`math.cos` wants `math.radians(angle_deg)`.",
        ],
        {
            "Degrees for radians: math.cos and math.sin need math.radians(angle_deg).": ("math.radians", ""),
            "Sine and cosine are swapped: that measures the angle from the y axis.": (
                "(angle_deg)",
                "(90 - angle_deg)",
            ),
        },
        "angle_deg speed",
        "shoot",
        [(30, 10), (0, 2), (135, 5), (-80, 7)],
        draw_vectors=True,
    ),
    Exercise(
        "**Write.** Return the exact velocity `(vx, vy)` along the offset `(dx, dy)`. "
        "Return `(0, 0)` if that is zero.",
        "length = math.sqrt(dx**2 + dy**2)\nif length == 0:\n    return 0, 0\n"
        "return speed * dx / length, speed * dy / length",
        "Dividing by the length leaves an arrow 1 long, and multiplying by the speed stretches it.",
        [
            "Find the length by Pythagoras.",
            "Divide each part by it and multiply by the speed. What if it is 0?",
        ],
        {
            "The square root is missing: you divide by the length squared.": ("math.sqrt", ""),
            "The direction is right, but the speed is missing.": ("speed * ", ""),
            "The shot goes backwards, away from the target.": ("speed", "-speed"),
            "x and y are swapped. If you used atan2, it takes dy first.": (
                "dx / length, speed * dy",
                "dy / length, speed * dx",
            ),
        },
        "dx dy speed",
        "aim",
        _OFFSETS,
        {(0, 0, 10): _ZERO},
        draw_vectors=True,
    ),
]
