"""Lesson 07."""

from ..exercise import Exercise

EXERCISES = [
    Exercise(
        "**Predict.** A video has 60 frames a second, but the software was told 30. What $g$ does the fit find?",
        "9.81 / 2**2",
        "Every time seems twice as long. An acceleration has seconds squared below the line, so it seems a quarter.",
        ["Does the throw seem to take more time, or less?", "The unit of $g$ has seconds *squared*."],
        {
            "Time comes into an acceleration twice.": ("**2", ""),
            "The throw seems slower, so gravity seems weaker.": ("/", "*"),
        },
        tolerance=0.025,
    ),
    Exercise(
        "**Derive.** A fit gives $k$. Write $C_d$ in terms of $k$, the mass, the air density and the ball's diameter.",
        "8 * m * k / (rho * sp.pi * d**2)",
        "Put $A = \\pi d^2/4$ into $k = \\rho C_d A / (2m)$, and solve for $C_d$.",
        ["Lesson 05 has $k = \\rho C_d A / (2m)$.", "The area is that of a circle of *diameter* $d$."],
        {"You used the diameter as the radius.": ("8", "2"), "The mass is missing.": ("m * ", "")},
        "k m rho d",
        cases=[(0.134, 0.0027, 1.225, 0.04), (0.006, 0.145, 1.2, 0.074), (0.02, 5, 0.9, 0.37)],
    ),
    Exercise(
        "**Write.** Return $g$, as a positive size, from three heights measured `dt` apart.",
        "return -(y1 - 2 * y2 + y3) / dt**2",
        "The two velocities are differences over `dt`. Their difference over `dt` is the acceleration, $-g$.",
        [
            "Find the velocity between each pair of neighbours.",
            "Then find how much velocity is lost in each second.",
        ],
        {
            "A dt is missing: divide by it twice.": ("dt**2", "dt"),
            "That is the acceleration. g is its size.": ("-(", "("),
        },
        "y1 y2 y3 dt",
        "gravity_from",
        [(1, 1.251, 1.404, 0.1), (10, 9.7975, 9.19, 0.5), (0, 1, 1.85, 0.2)],
    ),
    Exercise(
        "**Write.** A mark is at pixel `(column, row)`, from the top left corner. The bottom edge is at `rows`. "
        "A metre rule is `rule` pixels long. Return `(x, y)` in metres from the bottom left.",
        "return column / rule, (rows - row) / rule",
        "Count y up from the bottom of the picture, then divide both by the pixels in a metre.",
        ["Rows count downwards, and y points up.", "Divide pixels by pixels per metre."],
        {
            "Screen y points down: take the row from the picture's height.": ("rows - row", "row"),
            "The scale is upside down.": ("/", "*"),
        },
        "column row rows rule",
        "in_metres",
        [(400, 100, 720, 200), (0, 1080, 1080, 350), (90, 300, 480, 120)],
        draw_vectors=True,
    ),
]
