"""The course's exercises, a file for each lesson."""

from . import aiming, barrage, bounces, collisions, drag, kinematics, own_game, own_throw

_LESSONS = {
    1: aiming,
    2: collisions,
    3: bounces,
    4: kinematics,
    5: drag,
    6: barrage,
    7: own_throw,
    9: own_game,
}
EXERCISES = {
    f"{lesson}.{place}": exercise
    for lesson, module in _LESSONS.items()
    for place, exercise in enumerate(module.EXERCISES, 1)
}
