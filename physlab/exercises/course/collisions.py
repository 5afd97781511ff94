"""Lesson 02."""

from ..exercise import Exercise

EXERCISES = [
    Exercise(
        "**Predict.** Circle a is at (0, −3) with radius 2, and b is at the origin with radius 4. "
        "What is the normal's angle, in degrees from 0 to 360?",
        "270",
        "The normal points from b to a, which is straight down: three quarters of a turn anticlockwise from +x.",
        ["The normal points from b to a.", "Angles turn anticlockwise from the x axis, and y points up."],
        {
            "The normal is the wrong way round: it points from b to a.": ("270", "90"),
            "The atan2 arguments are swapped: y comes first.": ("270", "180"),
            "The right direction, but add 360 to bring it into range.": ("270", "-90"),
            "That is in radians. Give degrees.": ("270", "math.radians(270)"),
        },
        tolerance=0.002,
    ),
    Exercise(
        "**Derive.** At which distance $d$ is the lesson's `middle` exactly at the centre of circle a?",
        "r_b - r_a",
        "The centre of a is at $d$, so solve $(d - r_a + r_b)/2 = d$. That is where a just fits inside b.",
        ["Along the normal, the centre of a is at $d$.", "Try `sp.solve(middle - d, d)`."],
        {
            "That is where they first touch.": ("-", "+"),
            "The sign is wrong: b is the bigger circle here.": ("r_b - r_a", "r_a - r_b"),
        },
        "r_a r_b",
        cases=[(1, 5), (2, 2.5), (0.5, 3)],
    ),
    Exercise(
        "**Write.** Circle a is at `(ax, ay)` and b is at `(bx, by)`. Return the normal's angle "
        "in radians, from −π to π.",
        "return math.atan2(ay - by, ax - bx)",
        "The offset from b to a is a minus b, and `atan2` takes its y first.",
        ["The offset from b to a is a minus b.", "`math.atan2` takes y, then x."],
        {
            "The atan2 arguments are swapped: y comes first.": ("ay - by, ax - bx", "ax - bx, ay - by"),
            "The normal is the wrong way round: it points from b to a.": (
                "ay - by, ax - bx",
                "by - ay, bx - ax",
            ),
            "That is in degrees. Give radians.": ("return", "return 180 / math.pi *"),
            "Plain atan cannot tell left from right. Use atan2.": (
                "atan2(ay - by, ax - bx)",
                "atan((ay - by) / (ax - bx))",
            ),
        },
        "ax ay bx by",
        "normal_angle",
        [(4, 3, 0, 0), (1, 2, 3, 1), (-2, -5, 1, 1), (3, 0, 1, 4)],
    ),
    Exercise(
        "**Write.** Return how far to move a, as `(x, y)`, so that it only just touches b. The offset from b to a is "
        "`(dx, dy)`. Return `(0, 0)` if they are apart, and move along +x if the centres coincide.",
        "distance = math.hypot(dx, dy)\ndepth = max(r_a + r_b - distance, 0)\nif distance == 0:\n    return depth, 0\n"
        "return depth * dx / distance, depth * dy / distance",
        "Move by the depth, along the normal. Circles that are apart have no depth.",
        [
            "You need the depth and the normal.",
            "The normal is the offset over the distance. Guard against 0.",
        ],
        {
            "The normal is the wrong way round: that pushes a further into b.": ("depth * ", "-depth * "),
            "The offset is not the normal: divide it by the distance first.": (" / distance", ""),
        },
        "dx dy r_a r_b",
        "push_apart",
        [(4, 3, 2, 4), (-1, 0, 1, 3), (0.5, -1.2, 1, 1)],
        {
            (6, 8, 1, 2): "These circles are apart, so nothing should move.",
            (0, 0, 1, 1): "The zero vector: with the same centre, use the normal (1, 0).",
        },
        draw_vectors=True,
    ),
]
