"""Exercises that answer back. Each has a number such as "1.3": lesson 01, third exercise."""

from typing import Any

from .. import checks
from ..widgets.text import Shown
from .course import EXERCISES
from .exercise import Exercise
from .marking import Feedback, mark

__all__ = ["Feedback", "check", "hint", "solution"]


def check(number: str, answer: Any) -> Feedback:
    """Try an answer (a number, a SymPy formula or a function), and say what is wrong with it."""
    return mark(str(number), _find(number), answer)


def hint(number: str, step: int = 1) -> Shown:
    """The hints up to this step."""
    hints = _find(number).hints[: checks.count("step", step, 1, 99)]
    more = f'hint("{number}", {step + 1})' if step < len(_find(number).hints) else f'solution("{number}")'
    steps = "".join(f"**Hint {n}.** {text}\n\n" for n, text in enumerate(hints, 1))
    return Shown(f"{steps}Still stuck? Run `{more}`.")


def solution(number: str) -> Shown:
    """The worked solution."""
    exercise = _find(number)
    return Shown(f"{exercise.why}\n\n```python\n{exercise.code(exercise.solution).strip()}\n```")


def _find(number: str) -> Exercise:
    if str(number) not in EXERCISES:
        raise ValueError(f"number must be one of {', '.join(EXERCISES)}; got {number!r}")
    return EXERCISES[str(number)]
