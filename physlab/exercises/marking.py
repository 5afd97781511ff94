"""Trying an answer on every case, simplest first, and naming the mistake in it."""

import itertools
import re
import reprlib
import statistics
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from .outcomes import Outcome

Case = dict[str, Any]  # inputs by name
MOST_CASES = 10_000
_ENOUGH_FAILURES = 20  # to tell one mistake from another
_LONGEST_CHECK = 30  # seconds


class Finding(NamedTuple):
    """Why an answer is wrong."""

    lines: Sequence[str]
    vectors: tuple[tuple[float, ...], ...] = ()


NOT_BEGUN = Finding([])


class Marker:
    """For one kind of answer. A kind implements `named`, `evaluate` and `code`."""

    draws_vectors = False
    same_as: Mapping[float, float] = {}  # a result that is as right as another

    def __init__(
        self, answer: Any, cases: Iterable[Any], mistakes: Mapping[str, Any], tolerance: float
    ) -> None:
        self.answer, self._given, self.mistakes, self.tolerance = answer, cases, mistakes, tolerance

    @cached_property
    def cases(self) -> list[Case]:
        """Drawn when first needed, since a lesson uses few of the course's."""
        given = list(itertools.islice(self._given, MOST_CASES + 1))
        if len(given) > MOST_CASES:
            raise ValueError(f"cases must have at most {MOST_CASES:,} entries")
        return self.named(given)

    def named(self, given: list[Any]) -> list[Case]:
        return []

    def evaluate(self, answer: Any, case: Case) -> Any:
        raise NotImplementedError

    def code(self) -> str:
        """The right answer, as a student would type it."""
        raise NotImplementedError

    def fault(self, answer: Any) -> Finding | None:
        """None if the answer is right."""
        failed: list[tuple[Case, Outcome, Outcome]] = []
        expectations, deadline = self._expected, time.monotonic() + _LONGEST_CHECK
        for case, expected in expectations:
            actual = Outcome.of(self.evaluate, answer, case)
            if not self._agree(expected, actual):
                failed.append((case, expected, actual))
            if actual.endless or len(failed) == _ENOUGH_FAILURES or time.monotonic() > deadline:
                break
        else:
            if not failed:
                return None
        if not failed:
            return Finding(
                [f"It is right so far, but too slow: all the inputs must take under {_LONGEST_CHECK} s."]
            )
        if all(actual.value is Ellipsis for _, _, actual in failed):
            return NOT_BEGUN
        case, expected, actual = failed[-1] if failed[-1][2].endless else failed[0]
        given = ", ".join(f"{name}={_written(value)}" for name, value in case.items())
        forgot = " (is a return missing?)" if actual.value is None and not actual.error else ""
        lines = [
            *self._diagnosis(failed),
            f"With {given or 'no input'}: expected {expected}, got {actual}{forgot}",
        ]
        lines += [f"It printed:\n{actual.printed}"] if actual.printed else []
        vectors = [
            tuple(o.numbers) for o in (expected, actual) if o.numbers is not None and o.numbers.size == 2
        ]
        return Finding(lines, tuple(vectors) if self.draws_vectors and len(vectors) == 2 else ())

    @cached_property
    def _expected(self) -> list[tuple[Case, Outcome]]:
        found = [
            (case, Outcome.of(self.evaluate, self.answer, case))
            for case in sorted(self.cases, key=_intricacy)
        ]
        for case, outcome in found:
            if outcome.broke:
                raise ValueError(
                    f"cases must suit the exercise's own answer, which gives {outcome} for {case}"
                )
        return found

    @cached_property
    def _rounding(self) -> float:
        return 1e-12 * statistics.median(
            [outcome.size for _, outcome in self._expected if outcome.size] or [1]
        )

    def _agree(self, expected: Outcome, actual: Outcome) -> bool:
        twins = (
            Outcome(twin)
            for value, twin in self.same_as.items()
            if Outcome(value).agrees(actual, self.tolerance)
        )
        floor = max(
            self._rounding, self.tolerance * expected.size * self.draws_vectors
        )  # an arrow is judged whole
        return any(expected.agrees(each, self.tolerance, floor) for each in [actual, *twins])

    def _diagnosis(self, failed: list[tuple[Case, Outcome, Outcome]]) -> list[str]:
        """The mistake that gives what the student's answer gives, or that breaks wherever it fails."""
        for message, mistake in self.mistakes.items() if not failed[-1][2].endless else ():
            pairs = [(Outcome.of(self.evaluate, mistake, case), actual) for case, _, actual in failed]
            alike = [self._agree(theirs, ours) for theirs, ours in pairs if not (theirs.broke or ours.broke)]
            if all(alike or [theirs.broke for theirs, _ in pairs]):
                return [message]
        return []


def _written(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else reprlib.repr(value)


def _intricacy(case: Case) -> tuple[int, list[str]]:
    """Fewer digits and signs first, and then the smaller ones."""
    text = "".join(map(_written, case.values()))
    return len(text), sorted(re.findall(r"\d", text), reverse=True)
