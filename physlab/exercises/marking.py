"""Trying an answer on every case, simplest first, and naming the mistake in it."""

import itertools
import re
import reprlib
import statistics
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from .leeway import NO_LEEWAY, USUAL_TOLERANCE, Leeway, last_place, numbers_in
from .outcomes import Case, Outcome, without_noise
from .slips import POWER, is_about_a_power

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
    same_as: Mapping[float, float] = {}  # for a right result, another that is as right
    leeway = Leeway()
    to_be_quicker: Sequence[str] = ()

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

    def asks_the_same(self, other: "Marker") -> bool:
        try:
            return self._question() == other._question()
        except ValueError:  # its own answer is faulty, as `fault` will say
            return False

    def _question(self) -> str:
        """By its results, since a function that is made again is a new one."""
        return repr([self.tolerance, *((case, outcome.value) for case, outcome in self._expected)])

    def fault(self, answer: Any) -> Finding | None:
        """None if the answer is right."""
        leeway = self._fair_leeway
        count, trial = self._until_wrong(answer, leeway)
        if trial.actual.value is Ellipsis:
            return NOT_BEGUN
        if not (trial.is_right or trial.actual.endless) and (step := self._fair_step(answer, leeway)):
            leeway = replace(leeway, step=step)
            count, trial = self._until_wrong(answer, leeway)
        if trial.is_right:
            too_slow = f"It is right so far, but too slow: all the inputs must take under {_LONGEST_CHECK} s."
            return Finding([too_slow, *self.to_be_quicker]) if count < len(self._expected) else None
        advice, (case, expected, actual, _) = self._diagnosis(answer, trial, leeway)
        given = ", ".join(f"{name}={_written(value)}" for name, value in case.items())
        forgot = " (is a return missing?)" if actual.value is None and not actual.error else ""
        lines = [*advice, f"With {given or 'no input'}: expected {expected}, got {actual}{forgot}"]
        lines += [f"It printed:\n{actual.printed}"] if actual.printed else []
        vectors = [
            tuple(o.numbers) for o in (expected, actual) if o.numbers is not None and o.numbers.size == 2
        ]
        return Finding(lines, tuple(vectors) if self.draws_vectors and len(vectors) == 2 else ())

    def _results(self, answer: Any, cases: list[tuple[Case, Outcome]], seconds: float) -> Iterator[Outcome]:
        deadline = time.monotonic() + seconds
        for case, _ in cases:
            yield (result := Outcome.of(self.evaluate, answer, case))
            if result.endless or time.monotonic() > deadline:
                return

    def _trials(
        self, answer: Any, cases: list[tuple[Case, Outcome]], seconds: float, leeway: Leeway
    ) -> Iterator[Trial]:
        for (case, expected), actual in zip(cases, self._results(answer, cases, seconds), strict=False):
            yield Trial(case, expected, actual, self._agree(self.answer, case, expected, actual, leeway))

    def _until_wrong(self, answer: Any, leeway: Leeway) -> tuple[int, Trial]:
        """How many cases were tried, and the last of them."""
        for count, trial in enumerate(self._trials(answer, self._expected, _LONGEST_CHECK, leeway), 1):
            if not trial.is_right:
                return count, trial
        return count, trial

    def _passes(self, answer: Any, leeway: Leeway) -> bool:
        return self._until_wrong(answer, leeway)[1].is_right

    @cached_property
    def _fair_leeway(self) -> Leeway:
        """There is none if the exercise is about a small difference, as its tolerance or a listed mistake shows."""
        is_fine = self.tolerance < USUAL_TOLERANCE or any(
            self._passes(mistake, replace(self.leeway, step=self._fair_step(mistake, self.leeway)))
            for mistake in self.mistakes.values()
        )
        return NO_LEEWAY if is_fine else self.leeway

    def _step(self, answer: Any) -> float:
        return last_place(self._results(answer, self._expected[::-1], _LONGEST_DIAGNOSIS))

    def _fair_step(self, answer: Any, leeway: Leeway) -> float:
        """What the answer rounds to, if that keeps a decimal, and three digits of some right result."""
        step = self._step(answer) if leeway.may_round else 0
        return step if step < 1 and 100 * step <= max(self._smallest_parts, default=0) else 0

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
    def _smallest_parts(self) -> list[float]:
        """Of each right result, leaving out its zeros."""
        results = (np.concatenate([[], *map(np.ravel, numbers_in(outcome))]) for _, outcome in self._expected)
        parts = (abs(without_noise(np.nan_to_num(numbers, posinf=0, neginf=0))) for numbers in results)
        return [sizes[sizes > 0].min() for sizes in parts if sizes.any()]

    @cached_property
    def _noise(self) -> float:
        """What may stand for 0, going by the smaller parts of the usual result."""
        return 1e-12 * statistics.median(self._smallest_parts or [1])

    def _agree(self, model: Any, case: Case, expected: Outcome, actual: Outcome, leeway: Leeway) -> bool:
        """Is `actual` as good as `expected`, which is what the answer or a mistake gives for this case?"""
        leeway = NO_LEEWAY if expected.is_a_count else leeway
        share = max(self.tolerance, leeway.share)
        whole = share * expected.size * self.draws_vectors  # an arrow is judged whole
        floor = max(self._noise, leeway.least, whole)
        twins = (Outcome(twin) for value, twin in self.same_as.items() if expected.agrees(Outcome(value), 0))
        if any(each.agrees(actual, share, floor, leeway.step) for each in [expected, *twins]):
            return True
        if expected.numbers is None or actual.numbers is None or actual.broke:
            return False
        sway = leeway.sway(partial(self.evaluate, model), case, expected.numbers)
        return expected.agrees(actual, share, np.maximum(floor, sway), leeway.step)

    def _diagnosis(self, answer: Any, first: Trial, leeway: Leeway) -> tuple[list[str], Trial]:
        """The mistake that the student has made, if it is a known one, and the simplest case that shows it."""
        if first.actual.endless:
            return [], first
        # The intricate cases come first, since they soonest tell a mistake from what the student did.
        trials = self._trials(answer, self._expected[::-1], _LONGEST_DIAGNOSIS, leeway)
        ours, *copies = itertools.tee(trials, 1 + len(self.mistakes))
        for trial in first, next(ours):  # ^ raises an error only where there are decimals
            if is_about_a_power(trial.actual.error):
                return [POWER], trial
        for (message, mistake), copy in zip(self.mistakes.items(), copies, strict=True):
            if example := self._showing(mistake, copy, leeway):
                return [message], example
        step = self._step(answer)
        if step > leeway.step and self._passes(answer, replace(leeway, step=step)):
            return ["That is close, but it is rounded too far. Keep more decimal places."], first
        return [], first

    def _showing(self, mistake: Any, trials: Iterator[Trial], leeway: Leeway) -> Trial | None:
        """A mistake fits if it gives what the student's answer gives, wherever both give anything."""
        alike, undefined, raised = list[Trial](), list[Trial](), list[Trial]()
        unexplained = 0
        for trial in trials:
            theirs = Outcome.of(self.evaluate, mistake, trial.case)
            both_give = not (theirs.broke or trial.actual.broke)
            if both_give and not self._agree(mistake, trial.case, theirs, trial.actual, leeway):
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
