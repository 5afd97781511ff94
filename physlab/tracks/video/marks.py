"""Where a ball has been seen, and where that says it is going. A place is column + row·i."""

from typing import NamedTuple

KNOCK = 4  # widths that a blow may move it in a frame


class Mark(NamedTuple):
    frame: int
    time: float
    place: complex
    others: tuple[complex, ...] = ()  # where things like the ball were, beside it
    is_expected: bool = True


def velocity(marks: list[Mark]) -> complex:
    """Between the last two."""
    return (marks[-1].place - marks[-2].place) / (marks[-1].time - marks[-2].time) if len(marks) > 1 else 0


def fall(marks: list[Mark], time: float) -> complex:
    """How far the last three marks bend away from a straight line, by this time."""
    if len(marks) < 3:
        return 0
    first, before, last = (mark.time for mark in marks[-3:])
    return (velocity(marks) - velocity(marks[-3:-1])) / (last - first) * (time - last) * (time - before)
