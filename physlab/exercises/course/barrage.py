"""Lesson 06."""

from ..exercise import Exercise

EXERCISES = [
    Exercise(
        "**Predict.** A gun fires 500 shots a second, and each flies for 3 s. How many slots "
        "does its pool need for a 60 s battle?",
        "500 * 3",
        "Only the shots of the last 3 s are in the air. Every other slot has been freed.",
        ["A slot is freed when its shot lands.", "How many are in the air at one moment?"],
        {"That counts every shot ever fired. Slots are reused.": ("3", "60")},
        tolerance=0.011,
    ),
    Exercise(
        "**Derive.** With drag alone, the speed is $v_0/(1 + k v_0 t)$. How far has the shot gone at time $t$?",
        "sp.log(1 + k * v_0 * t) / k",
        "Add up the speed over time. The logarithm never stops growing, so drag alone never halts a shot.",
        [
            "Distance is the integral of speed.",
            "Use `sp.integrate(..., (t, 0, t))`, so that it starts from 0.",
        ],
        {
            "That uses the final speed for the whole trip.": (
                "sp.log(1 + k * v_0 * t) / k",
                "v_0 * t / (1 + k * v_0 * t)",
            )
        },
        "v_0 k t",
        cases=[(10, 0.5, 0.5), (40, 0.006, 3), (3, 2, 10)],
    ),
    Exercise(
        "**Write.** Return the speed after one step of drag alone. It must be right however long the step is.",
        "return speed / (1 + k * speed * dt)",
        "The slowness $1/v$ grows by exactly $k\\,dt$.",
        ["Do not subtract. Divide.", "The lesson's formula, with `dt` as the time."],
        {
            "That is Euler's step, which a long dt can reverse.": ("/ (1 +", "* (1 -"),
            "The time step is missing: multiply by dt.": (" * dt", ""),
        },
        "speed k dt",
        "slowed",
        [(10, 0.5, 0.5), (40, 0.006, 0.1), (300, 8, 2)],
        {(0, 1, 0.1): "A speed of zero stays zero, so do not divide by it."},
    ),
    Exercise(
        "**Write.** A cache knows the range at two speeds. Return its estimate for a speed between them.",
        "share = (speed - low_speed) / (high_speed - low_speed)\nreturn (1 - share) * low_range + share * high_range",
        "Find how far along the gap the speed is, from 0 to 1. Go that far from one range to the other.",
        [
            "What share of the way from `low_speed` to `high_speed` is it?",
            "At a share of 0 you must get `low_range`.",
        ],
        {
            "The weights are swapped: the nearer entry should count for more.": (
                "speed - low_speed) /",
                "high_speed - speed) /",
            ),
            "That is the plain average, wherever the speed lies.": (
                "(1 - share) * low_range + share *",
                "0.5 * low_range + 0.5 *",
            ),
        },
        "speed low_speed high_speed low_range high_range",
        "look_up",
        [(37, 30, 40, 63, 92), (10, 10, 15, 9.7, 20.6), (21, 20, 25, 34, 48)],
    ),
]
