"""An answer that is a number, or a few. A wrong guess is never told the right one."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..checks import Floats
from .leeway import USUAL_TOLERANCE
from .marking import Finding, Marker
from .outcomes import Outcome, without_noise

_NEAR = 0.02  # as far as a constant of two digits usually leads


class NumberMarker(Marker):
    """Right is within the tolerance, or at least as near as the true value rounded to three digits."""

    def __init__(self, answer: Any, mistakes: Mapping[str, Any], tolerance: float) -> None:
        wrong = {message: _finite("mistakes", value) for message, value in mistakes.items()}
        super().__init__(_finite("answer", answer), (), wrong, tolerance)

    def fault(self, answer: Any) -> Finding | None:
        given, true = Outcome(answer), Outcome(self.answer)
        typed = given.numbers
        if typed is None or not np.isfinite(typed).all():
            return self._wrong_kind(answer)
        is_repeated = self.answer.size == 1 < typed.size and np.ptp(typed) == 0
        if is_repeated:  # two things that move as one may each be given their speed
            given = Outcome(typed.flat[0])
        elif typed.shape != self.answer.shape:
            return self._wrong_kind(answer)

        # 14.0 may be a rounding to three digits, but 14 is not.
        is_short = isinstance(answer, int | np.integer) and abs(int(answer)) < 100
        may_round = self.tolerance >= USUAL_TOLERANCE and not is_short
        rounding = abs(_rounded(self.answer, 3) - self.answer) * may_round
        if true.agrees(given, self.tolerance, rounding + 1e-12 * (not self.answer.any())):
            return None
        wanted = "three digits or more" if self.tolerance >= USUAL_TOLERANCE else "more digits"
        if any(Outcome(_rounded(self.answer, digits)).agrees(given, 0) for digits in (2, 3)):
            return Finding([f"That is close. Give {wanted}."])
        for message, mistake in self.mistakes.items():
            if Outcome(mistake).agrees(given, 0.01) or Outcome(_rounded(mistake, 2)).agrees(given, 0):
                return Finding([message])
        is_miscounted = given.is_a_count and not (self.answer % 1).any()
        if true.agrees(given, _NEAR) and not is_miscounted:
            return Finding([f"It is not {given}, but that is close. Keep more digits as you work."])
        return self._wrong_kind(answer) if is_repeated else Finding([f"It is not {given}."])

    def _question(self) -> str:
        return repr([self.tolerance, self.answer.tolist()])

    def _wrong_kind(self, answer: Any) -> Finding:
        wanted = "one number" if self.answer.size == 1 else f"{self.answer.size} numbers"
        if self.answer.ndim > 1:
            wanted += f" in the shape {self.answer.shape}"
        lines = [f"Give {wanted}; got {Outcome(answer)}"]
        parts = answer if type(answer) is tuple and len(answer) > self.answer.size else ()
        if len(set(map(repr, parts))) > 1 and all(type(part) is int for part in parts):
            lines.append(f"For decimals, use a point and not a comma, as in {answer[0]}.{answer[1]}")
            if len(str(answer[1])) == 3:
                lines.append(f"Write thousands with no comma, as in {answer[0]}{answer[1]}")
        return Finding(lines)

    def code(self) -> str:
        digits = 6 if self.tolerance > 1e-5 else 17

        def written(part: Any) -> str:
            return f"[{', '.join(map(written, part))}]" if part.ndim else f"{part:.{digits}g}"

        return f"answer = {', '.join(map(written, self.answer))}"


def _finite(name: str, value: Any) -> Floats:
    numbers = Outcome(value).numbers
    if numbers is None or not numbers.size or not np.isfinite(numbers).all():
        kinds = (
            "a finite number, a SymPy formula or a function"
            if name == "answer"
            else "numbers, as the answer is"
        )
        raise TypeError(f"{name} must be {kinds}, got {Outcome(value)}")
    return without_noise(numbers)


def _rounded(numbers: Floats, digits: int) -> Floats:
    return np.reshape([float(f"{number:.{digits}g}") for number in numbers.flat], numbers.shape)
