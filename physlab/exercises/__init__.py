"""Exercises that answer back. The course's have numbers such as "1.3": lesson 01, third exercise."""

from typing import Any

from ..libraries import load
from ..verdicts import CORRECT, NOT_TRIED
from ..widgets.text import Shown, show_table

load("sympy", "checking an exercise")  # in a browser it must be fetched before it is imported

from .course import EXERCISES  # noqa: E402
from .exercise import MADE, Exercise  # noqa: E402
from .feedback import Feedback  # noqa: E402
from .slips import explain_in_notebook  # noqa: E402

__all__ = ["Exercise", "Feedback", "check", "hint", "progress", "solution"]

explain_in_notebook()


def check(number: str, answer: Any) -> Feedback:
    """Try an answer (a number, a SymPy formula or a function), and say what is wrong with it."""
    return _find(number).check(answer)


def hint(number: str, step: int = 1) -> Shown:
    """The hints up to this step."""
    return _find(number).hint(step)


def solution(number: str) -> Shown:
    """The worked solution."""
    return _find(number).solution()


def progress() -> Shown:
    """The last verdict, since the kernel started, on each exercise of this lesson or worksheet."""
    begun = {number.partition(".")[0] for number, exercise in EXERCISES.items() if exercise._verdict}
    exercises = [exercise for number, exercise in EXERCISES.items() if number.partition(".")[0] in begun]
    exercises += [exercise for exercise in MADE.values() if not exercise._goes_by_number]
    if not exercises:
        return Shown(
            "No exercise has been checked since the kernel started. Run their cells, and then this one."
        )
    table = show_table(["Exercise", "Verdict"], [[e.name, e._verdict or NOT_TRIED] for e in exercises])
    return Shown(f"{table}\n\n**{sum(e._verdict == CORRECT for e in exercises)} of {len(exercises)} done.**")


def _find(number: str) -> Exercise:
    if str(number) not in EXERCISES:
        raise ValueError(f"number must be one of {', '.join(EXERCISES)}; got {number!r}")
    return EXERCISES[str(number)]
