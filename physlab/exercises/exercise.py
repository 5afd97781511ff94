"""An exercise: its answer, its hints, and the mistakes that it knows."""

import reprlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from IPython.core.getipython import get_ipython

from .. import checks, verdicts
from ..widgets.text import Shown, fenced
from .feedback import Feedback, show_by_the_cells_end
from .formulas import FormulaMarker
from .functions import FunctionMarker
from .leeway import USUAL_TOLERANCE
from .marking import NOT_BEGUN, Finding, Marker
from .numbers import NumberMarker

MADE: dict[str, "Exercise"] = {}  # the latest of each name, for `progress`


class Exercise:
    """`answer` is a number, a SymPy formula, or a function with argument tuples in `cases`.

    `mistakes` maps a message to a wrong answer of the same kind. `hints` and `why` are Markdown.
    """

    def __init__(
        self,
        name: str,
        *,
        answer: Any,
        cases: Iterable[Any] = (),
        hints: Iterable[str] = (),
        mistakes: Mapping[str, Any] | None = None,
        why: str = "",
        tolerance: float = USUAL_TOLERANCE,
    ) -> None:
        if not (checks.instance("name", name, str).strip() and name.isprintable() and len(name) <= 80):
            raise ValueError(f"name must be one line of 1 to 80 characters, got {reprlib.repr(name)}")
        self.name, self._why = name, checks.instance("why", why, str)
        self._hints = [hints] if isinstance(hints, str) else list(_iterable("hints", hints))
        mistakes = checks.instance(
            "mistakes", dict(mistakes) if isinstance(mistakes, Mapping) else mistakes or {}, dict
        )
        if not all(isinstance(text, str) for text in [*self._hints, *mistakes]):
            raise TypeError("hints must be text, and mistakes must be {message: wrong answer}")
        self._marker = _marker(
            answer,
            _iterable("cases", cases),
            mistakes,
            checks.number("tolerance", tolerance, 0, 1),
        )
        if isinstance(cases, Collection) and callable(answer):
            _ = self._marker.cases  # so that a fault in them shows on this line
        earlier = MADE.get(name)  # a cell that makes it may be run again
        self._verdict: str = ""
        if earlier and earlier._verdict and self._marker.asks_the_same(earlier._marker):
            self._verdict = earlier._verdict
        self._goes_by_number = False
        MADE[name] = self

    def __repr__(self) -> str:
        return f"<Exercise {self.name!r}>"

    def check(self, answer: Any) -> Feedback:
        """Try an answer, and say what is wrong with it."""
        if answer is Ellipsis or answer is None:
            fault: Finding | None = NOT_BEGUN
        elif isinstance(answer, str):
            fault = Finding(["Write the answer without quotation marks."])
        else:
            fault = self._marker.fault(answer)
        if fault is None:
            count = len(self._marker.cases)
            ending = f" on all {count} inputs." if count > 1 else "."
            feedback = Feedback(True, verdicts.heading(self.name, verdicts.CORRECT) + ending)
        elif fault is NOT_BEGUN:
            where = "" if self._goes_by_number else " in a new cell"  # which a lesson says itself
            advice = f" For help, run {self._call('hint')}{where}." if self._hints else ""
            feedback = Feedback(
                False, f"{verdicts.heading(self.name, verdicts.NOT_TRIED)} yet.{advice}", _tried=False
            )
        else:
            text = "\n".join([f"{verdicts.heading(self.name, verdicts.NOT_YET)}.", *fault.lines])
            feedback = Feedback(False, text, fault.vectors)
        self._verdict = feedback.status
        show_by_the_cells_end(self.name, feedback)
        return feedback

    def hint(self, step: int = 1) -> Shown:
        """The hints up to this step."""
        hints = self._hints[: checks.count("step", step, 1, 99)]
        more = self._call("hint", step + 1) if step < len(self._hints) else self._call("solution")
        steps = "".join(f"**Hint {n}.** {text}\n\n" for n, text in enumerate(hints, 1))
        return Shown(f"{steps or 'This exercise has no hints. '}Still stuck? Run `{more}`.")

    def solution(self) -> Shown:
        """The worked solution."""
        code = self._marker.code()
        worked = f"{self._why}\n\n{fenced(code) if code else ''}".strip()
        return Shown(worked or "This exercise has no solution to show.")

    def _call(self, method: str, *arguments: int) -> str:
        if self._goes_by_number:
            return f"""{method}({", ".join([f'"{self.name}"', *map(str, arguments)])})"""
        variables = getattr(get_ipython(), "user_ns", {}).items()
        owner = next((name for name, value in variables if value is self and name[0] != "_"), "")
        return f"{owner}.{method}({', '.join(map(str, arguments))})"


def _iterable(name: str, items: Any) -> Iterable[Any]:
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list, got {reprlib.repr(items)}")
    return items


def _marker(answer: Any, cases: Iterable[Any], mistakes: Mapping[str, Any], tolerance: float) -> Marker:
    if getattr(answer, "free_symbols", None):
        return FormulaMarker(
            answer.rhs if getattr(answer, "is_Equality", False) else answer, cases, mistakes, tolerance
        )
    if callable(answer):
        return FunctionMarker(answer, cases, mistakes, tolerance)
    if any(True for _ in cases):
        raise ValueError("cases are for a function or a formula, and this answer is neither")
    return NumberMarker(answer, mistakes, tolerance)
