"""Trying an answer on every case, simplest first, and naming the mistake in it."""

import itertools
import re
import reprlib
import statistics
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .outcomes import Outcome, without_noise

Case = dict[str, Any]  # inputs by name
MOST_CASES = 10_000
_LONGEST_CHECK, _LONGEST_DIAGNOSIS = 30, 5  # seconds


class Finding(NamedTuple):
    """Why an answer is wrong."""

    lines: Sequence[str]
    vectors: tuple[tuple[float, ...], ...] = ()


NOT_BEGUN = Finding([])


class Trial(NamedTuple):
    case: Case
    expected: Outcome
    actual: Outcome
    is_right: bool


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
        trials = self._trials(answer, self._expected, _LONGEST_CHECK)
        for count, trial in enumerate(trials, 1):
            if not trial.is_right:
                break
            if count == len(self._expected):
                return None
        else:
            return Finding(
                [f"It is right so far, but too slow: all the inputs must take under {_LONGEST_CHECK} s."]
            )
        if trial.actual.value is Ellipsis:
            return NOT_BEGUN
        advice, (case, expected, actual, _) = self._diagnosis(answer, trial)
        given = ", ".join(f"{name}={_written(value)}" for name, value in case.items())
        forgot = " (is a return missing?)" if actual.value is None and not actual.error else ""
        lines = [*advice, f"With {given or 'no input'}: expected {expected}, got {actual}{forgot}"]
        lines += [f"It printed:\n{actual.printed}"] if actual.printed else []
        vectors = [
            tuple(o.numbers) for o in (expected, actual) if o.numbers is not None and o.numbers.size == 2
        ]
        return Finding(lines, tuple(vectors) if self.draws_vectors and len(vectors) == 2 else ())

    def _trials(self, answer: Any, cases: list[tuple[Case, Outcome]], seconds: float) -> Iterator[Trial]:
        deadline = time.monotonic() + seconds
        for case, expected in cases:
            actual = Outcome.of(self.evaluate, answer, case)
            yield Trial(case, expected, actual, self._agree(expected, actual))
            if actual.endless or time.monotonic() > deadline:
                return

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
        """What may stand for 0, going by the smaller parts of the usual result."""
        results = (outcome.numbers for _, outcome in self._expected if outcome.size)
        parts = (abs(without_noise(np.nan_to_num(numbers))) for numbers in results if numbers is not None)
        return 1e-12 * statistics.median([sizes[sizes > 0].min() for sizes in parts] or [1])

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

    def _diagnosis(self, answer: Any, first: Trial) -> tuple[list[str], Trial]:
        """The mistake that the student has made, if it is a known one, and the simplest case that shows it."""
        if not first.actual.endless:
            # The intricate cases come first, since they soonest tell a mistake from what the student did.
            trials = self._trials(answer, self._expected[::-1], _LONGEST_DIAGNOSIS)
            copies = itertools.tee(trials, len(self.mistakes))
            for (message, mistake), copy in zip(self.mistakes.items(), copies, strict=True):
                if example := self._showing(mistake, copy):
                    return [message], example
        return [], first

    def _showing(self, mistake: Any, trials: Iterator[Trial]) -> Trial | None:
        """A mistake fits if it gives what the student's answer gives, wherever both give anything."""
        alike, undefined, raised = list[Trial](), list[Trial](), list[Trial]()
        unexplained = 0
        for trial in trials:
            theirs = Outcome.of(self.evaluate, mistake, trial.case)
            if not (theirs.broke or trial.actual.broke or self._agree(theirs, trial.actual)):
                return None
            if trial.is_right:
                continue
            if theirs.broke:
                (raised if theirs.error else undefined).append(trial)
            elif trial.actual.broke:
                unexplained += 1
            else:
                alike.append(trial)
        # Beside a mistake that is plain to see, the student's answer may also break now and then.
        examples = alike or undefined or raised
        return examples[-1] if examples and unexplained <= len(alike) else None


def _written(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else reprlib.repr(value)


def _intricacy(case: Case) -> tuple[int, list[str]]:
    """Fewer digits and signs first, and then the smaller ones."""
    text = "".join(map(_written, case.values()))
    return len(text), sorted(re.findall(r"\d", text), reverse=True)
