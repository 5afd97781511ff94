"""How far right working may stray, when it has a constant of three digits or rounds its result."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checks import Floats
from .outcomes import Case, Outcome

USUAL_TOLERANCE = 1e-3  # with less, an exercise allows no rounding at all
_NUDGE = 0.003  # of an input: 0.0175 for π/180 is 0.27% out, and 1.41 for √2 is 0.298%
_MOST_PLACES = 10


@dataclass(frozen=True)
class Leeway:
    share: float = 0.005  # of the result, which is the most that three digits can be out
    inputs: Collection[str] | None = None  # those that a rounded constant may scale, or None for all
    least: float = 0  # in the result's own unit
    may_round: bool = True
    step: float = 0  # the last decimal place of a rounded result

    def sway(self, work: Callable[[Case], Any], case: Case, result: Floats) -> Floats:
        """How far each part of the result moves when one input is nudged. Near a zero, that is more than a share."""
        names = [name for name in case if self.inputs is None or name in self.inputs]
        return np.max([np.zeros_like(result), *(_sway(work, case, name, result) for name in names)], axis=0)


NO_LEEWAY = Leeway(share=0, inputs=(), may_round=False)


def _sway(work: Callable[[Case], Any], case: Case, name: str, result: Floats) -> Floats:
    def change(share: float) -> Floats:
        moved = Outcome.of(lambda: work({**case, name: case[name] * (1 + share)})).numbers
        if moved is None or moved.shape != result.shape:
            return np.full_like(result, np.nan)
        with np.errstate(invalid="ignore"):
            return abs(moved - result)

    tiny = change(_NUDGE / 1000)
    if np.isnan(tiny).all():  # the input may be text, or have to be whole
        return np.zeros_like(result)
    # A jump earns nothing. One nearby is on one side only, and one just here is as large for a tiny nudge.
    smaller = np.fmin(change(_NUDGE), change(-_NUDGE))
    return np.where(np.isfinite(smaller) & (tiny < smaller / 2), smaller, 0)


def last_place(results: Iterable[Outcome]) -> float:
    """0.01 if all of these were rounded to two decimals, and so on. 0 if they were not rounded."""
    places, is_all_zero = 0, True
    for numbers in (numbers for result in results for numbers in numbers_in(result)):
        finite = numbers[abs(numbers) < 1e15]
        is_all_zero &= not finite.any()
        while not np.array_equal(finite.round(places), finite):
            places += 1
            if places > _MOST_PLACES:
                return 0
    return 0 if is_all_zero else 10.0**-places


def numbers_in(result: Outcome) -> Iterator[Floats]:
    """Its numbers, also where they stand among other things, as in (2.5, "hit")."""
    if result.numbers is not None:
        yield result.numbers
    elif isinstance(result.value, dict | tuple | list):
        for part in result.value.values() if isinstance(result.value, dict) else result.value:
            yield from numbers_in(Outcome(part))
