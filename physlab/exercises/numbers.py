"""An answer that is a number, or a few. A wrong guess is never told the right one."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from .marking import Finding, Marker
from .outcomes import Outcome

USUAL_TOLERANCE = 1e-3  # told by identity from the same number given by a teacher
_LEAST_DIGITS = 3


class NumberMarker(Marker):
    def __init__(self, answer: Any, mistakes: Mapping[str, Any], tolerance: float) -> None:
        wrong = {message: _finite("mistakes", value) for message, value in mistakes.items()}
        super().__init__(_finite("answer", answer), (), wrong, tolerance)

    def fault(self, answer: Any) -> Finding | None:
        typed = Outcome(answer).numbers
        if typed is not None and self.answer.size == 1 and typed.size and np.all(typed == typed[0]):
            typed = typed[:1]  # two things that move as one may each be given their speed
        if typed is None or typed.shape != self.answer.shape or not np.isfinite(typed).all():
            wanted = "one number" if self.answer.size == 1 else f"{self.answer.size} numbers"
            return Finding([f"Give {wanted}; got {Outcome(answer)}"])
        # 14 has two digits, where 14.0 has three.
        least = 12 if isinstance(answer, int) and abs(answer) < 100 else _LEAST_DIGITS
        if self.tolerance >= USUAL_TOLERANCE and _rounds_to(self.answer, typed, least):
            return None
        if self.tolerance is not USUAL_TOLERANCE:
            if Outcome(self.answer).agrees(Outcome(typed), self.tolerance, 1e-12 * (not self.answer.any())):
                return None
        elif _rounds_to(self.answer, typed, 2) or _rounds_to(
            self.answer, typed, _LEAST_DIGITS, _LEAST_DIGITS
        ):
            return Finding(["That is close. Give three digits or more, with the last one right too."])
        for message, mistake in self.mistakes.items():
            if Outcome(mistake).agrees(Outcome(typed), 0.01) or _rounds_to(mistake, typed, 2):
                return Finding([message])
        return Finding([f"It is not {Outcome(typed)}."])

    def code(self) -> str:
        digits = 6 if self.tolerance > 1e-5 else 17
        return "answer = " + ", ".join(f"{value:.{digits}g}" for value in self.answer)


def _finite(name: str, value: Any) -> np.ndarray:
    numbers = Outcome(value).numbers
    if numbers is None or not numbers.size or not np.isfinite(numbers).all():
        kinds = (
            "a finite number, a SymPy formula or a function"
            if name == "answer"
            else "numbers, as the answer is"
        )
        raise TypeError(f"{name} must be {kinds}, got {Outcome(value)}")
    return np.where(abs(numbers) < 1e-14 * abs(numbers).max(), 0, numbers)  # as in cos(π/2)


def _rounds_to(true: np.ndarray, typed: np.ndarray, least: int, most: int = 10) -> bool:
    """Is each typed number the true one, rounded to as many digits as it has, within these bounds?"""

    def matches(value: float, given: float) -> bool:
        if not (value and given):
            return abs(value - given) < 1e-12 * (not value) or value == given
        digits = min(max(len(Decimal(f"{given:.12g}").normalize().as_tuple().digits), least), most)
        last_place = 10.0 ** (math.floor(math.log10(abs(value))) - digits + 1)
        return abs(given - value) <= 0.500001 * last_place

    return true.shape == typed.shape and all(map(matches, true.tolist(), typed.tolist()))
