"""The course's exercises, a file for each lesson. Their questions are in the lessons."""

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
for _exercise in EXERCISES.values():
    _exercise._goes_by_number = True


def answer_key(number: str) -> tuple[str, str, str]:
    """The solution's code, the verdict on it, and the reason for it."""
    exercise = EXERCISES[number]
    return exercise._marker.code(), exercise.check(exercise._marker.answer).text, exercise._why
