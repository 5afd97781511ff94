"""The course's exercises, a file for each lesson. Their questions are in the lessons."""

from ..leeway import Leeway
from . import aiming, barrage, bounces, collisions, drag, kinematics, own_collision, own_game, own_throw, spin

EXERCISES = {
    exercise.name: exercise
    for lesson in (
        aiming,
        collisions,
        bounces,
        kinematics,
        drag,
        barrage,
        own_throw,
        spin,
        own_game,
        own_collision,
    )
    for exercise in lesson.EXERCISES
}
_ANGLES = {"1.2", "2.3", "9.2"}  # whose answers may be measured from a turn of 3.14, however small they are
for _exercise in EXERCISES.values():
    _exercise._goes_by_number = True
    # The course's constants are known: 1.41 is the furthest out, and only an angle is scaled on its way in.
    _exercise._marker.leeway = Leeway(0.003, ["angle_deg"], least=0.002 * (_exercise.name in _ANGLES))


def answer_key(number: str) -> tuple[str, str, str]:
    """The solution's code, the verdict on it, and the reason for it."""
    exercise = EXERCISES[number]
    return exercise._marker.code(), exercise.check(exercise._marker.answer).text, exercise._why
