"""Lesson 09."""

from ..exercise import Exercise

EXERCISES = [
    Exercise(
        "**Predict.** A ball falls 8 m onto a floor with $e = 0.5$. How high, in metres, does it bounce?",
        "8 * 0.5**2",
        "It leaves at half the speed, and the height that a speed can reach goes as its square.",
        [
            "The restitution scales the speed, not the height.",
            "How did the height go with speed in lesson 04?",
        ],
        {"The speed halves, but height goes as the square of the speed.": ("**2", "")},
        tolerance=0.011,
    ),
    Exercise(
        "**Derive.** What is the steepest ramp, in radians, on which a still disc stays put with friction $\\mu$?",
        "sp.atan(mu)",
        "It just stays when $g\\sin\\theta = \\mu g\\cos\\theta$, that is when $\\tan\\theta = \\mu$.",
        [
            "Set the lesson's acceleration down the ramp to zero.",
            "Divide by $g\\cos\\theta$, then use `sp.atan`.",
        ],
        {
            "That is tan(theta). Take its sp.atan.": ("sp.atan", ""),
            "The ratio is upside down.": ("(mu)", "(1 / mu)"),
        },
        "mu",
        cases=[(0.2,), (0.7,), (1.5,)],
    ),
    Exercise(
        "**Write.** Return `(vx, vy)` after a bounce off a wall whose unit normal is `(nx, ny)`. "
        "Leave a ball alone if it is not moving into the wall.",
        "closing = max(-(vx * nx + vy * ny), 0)\nreturn vx + (1 + e) * closing * nx, vy + (1 + e) * closing * ny",
        "The wall adds $(1 + e)$ times the closing speed, along its normal.",
        [
            "The closing speed is minus the dot product.",
            "Add $(1 + e)$ times that along the normal, if it is positive.",
        ],
        {"The wall must stop the ball and then send it back: it has 1 + e.": ("(1 + e)", "e")},
        "vx vy nx ny e",
        "reflect",
        [(3, -4, 0, 1, 1), (-5, -1, 0.6, 0.8, 0.5), (2, 7, -1, 0, 0.2)],
        {(1, 2, 0, 1, 0.5): "This ball is already leaving the wall. Bounce it and it sticks."},
        draw_vectors=True,
    ),
    Exercise(
        "**Write.** A wall runs from the origin to `(dx, dy)`. Return its nearest point to `(x, y)`. "
        "A peg has `dx = dy = 0`.",
        "if dx == 0 and dy == 0:\n    return 0, 0\nshare = min(max((x * dx + y * dy) / (dx**2 + dy**2), 0), 1)\n"
        "return share * dx, share * dy",
        "Find the share of the way along, keep it between 0 and 1, and go that far.",
        [
            "Use the lesson's `share`.",
            "Keep it from 0 to 1 with `min` and `max`. A peg has no length to divide by.",
        ],
        {"The wall has ends: keep the share between 0 and 1.": (", 0), 1)", ", -9), 9)")},
        "x y dx dy",
        "nearest",
        [(1, 3, 4, 0), (9, 2, 4, 2), (-3, 1, 2, -1), (-1, 2, -3, 3)],
        {(2, 1, 0, 0): "A peg has no length, so return (0, 0) before you divide."},
        draw_vectors=True,
    ),
]
