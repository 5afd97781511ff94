"""Lesson 05."""

from ..exercise import Exercise

_NO_MASS = "The mass is missing: divide the force by it."

EXERCISES = [
    Exercise(
        "**Predict.** A ball's terminal speed is 20 m/s. What is it for one of the same size and four times the mass?",
        "20 * math.sqrt(4)",
        "Drag must now balance four times the weight. It goes as $v^2$, so that takes twice the speed.",
        ["At terminal speed, drag equals weight.", "Which speed gives four times the drag?"],
        {
            "Drag goes as the square of the speed, so a square root comes in.": ("math.sqrt", ""),
            "Mass matters once there is air: the weight grows and the drag does not.": (
                " * math.sqrt(4)",
                "",
            ),
        },
        tolerance=0.011,
    ),
    Exercise(
        "**Derive.** Write the terminal speed in terms of the mass, gravity, air density, drag coefficient and area.",
        "sp.sqrt(2 * m * g / (rho * C_d * A))",
        "Set $\\tfrac12 \\rho C_d A v^2 = mg$, and solve for $v$.",
        ["The lesson's `terminal` is in terms of $k$.", "Put in $k = \\rho C_d A / (2m)$."],
        {
            _NO_MASS: ("m * ", ""),
            "The half in the drag force is missing.": ("2 * ", ""),
            "That is the speed squared.": ("sp.sqrt", ""),
        },
        "m g rho C_d A",
        cases=[(0.145, 9.81, 1.225, 0.35, 0.0043), (80, 9.81, 1, 1.1, 0.7), (2, 3.71, 0.02, 0.5, 0.1)],
    ),
    Exercise(
        "**Write.** Return the acceleration `(ax, ay)` from drag alone, in a wind that blows along x.",
        "ux = vx - wind\nairspeed = math.hypot(ux, vy)\nreturn -k * airspeed * ux, -k * airspeed * vy",
        "Drag has size $k|u|^2$ and direction $-u/|u|$, where $u$ is the velocity through the air.",
        ["First take the wind from the velocity.", "Multiply each part by $-k$ and by the whole airspeed."],
        {
            "The wind is missing, or goes the wrong way: subtract it from vx.": ("vx - wind", "vx + wind"),
            "Each part needs the whole airspeed, not just its own.": (
                "airspeed * ux, -k * airspeed",
                "abs(ux) * ux, -k * abs(vy)",
            ),
            "That drag speeds the ball up. It must oppose the motion.": ("-k", "k"),
        },
        "vx vy k wind",
        "drag",
        [(30, 40, 0.006, 0), (10, -5, 0.1, -8), (2, 3, 0.5, 6)],
        {
            (
                4,
                0,
                0.2,
                4,
            ): "The zero vector: moving with the wind there is no drag, so do not divide by the airspeed."
        },
        draw_vectors=True,
    ),
    Exercise(
        "**Mend the article.** Return `(vx, vy)` after one Euler step of drag alone. The "
        "force's size is `c * speed**2`.",
        "speed = math.hypot(vx, vy)\nloss = c * speed / mass * dt\nreturn vx - loss * vx, vy - loss * vy",
        "The change is force over mass, times `dt`, along $-v/|v|$. One factor of the speed cancels.",
        [
            "Check the units: you may take only a velocity from a velocity.",
            "Divide by the speed and the mass; multiply by `dt`.",
        ],
        {
            "The time step is missing: multiply the acceleration by dt.": (" * dt", ""),
            _NO_MASS: (" / mass", ""),
            "The velocity is in there once too often.": ("c * speed", "c * speed**2"),
            "That is still the article's update, with all three bugs.": ("speed / mass * dt", "speed**2"),
        },
        "vx vy c mass dt",
        "drag_step",
        [(40, 0, 0.0009, 0.145, 0.1), (-6, 8, 0.05, 5, 0.5), (3, -4, 0.0004, 0.0027, 0.2)],
        {(0, 0, 0.1, 1, 0.1): "The zero vector: a still ball has no drag, so do not divide by its speed."},
    ),
]
