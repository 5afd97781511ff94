"""The course's exercises, a file for each lesson."""

from . import aiming, barrage, bounces, collisions, drag, kinematics, own_throw

EXERCISES = {
    f"{lesson}.{place}": exercise
    for lesson, module in enumerate([aiming, collisions, bounces, kinematics, drag, barrage, own_throw], 1)
    for place, exercise in enumerate(module.EXERCISES, 1)
}
