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
# Only an exercise whose working may hold π or √2 has leeway for it. Any result may be rounded.
_LEEWAYS = {
    **dict.fromkeys(["1.3", "4.3"], Leeway(0, ["angle_deg"])),
    **dict.fromkeys(["1.2", "2.3", "9.2"], Leeway(0.003, [], least=0.002)),  # an angle measured from 3.14
    **dict.fromkeys(["4.2", "5.2"], Leeway(0.003, [])),  # 1.41
    "4.4": Leeway(0.0045, []),  # 1.41, in a throw downwards
    "7.2": Leeway(0.002, []),  # 2.55
    **dict.fromkeys(["1.4", "2.4", "5.3", "5.4", "8.3"], Leeway(0.002, [])),  # an arrow turned by 3.14
}
for _exercise in EXERCISES.values():
    _exercise._goes_by_number = True
    _exercise._marker.leeway = _LEEWAYS.get(_exercise.name, Leeway(0, []))


def answer_key(number: str) -> tuple[str, str, str]:
    """The solution's code, the verdict on it, and the reason for it."""
    exercise = EXERCISES[number]
    return exercise._marker.code(), exercise.check(exercise._marker.answer).text, exercise._why
