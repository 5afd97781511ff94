"""What a student's answer gives for one input, and whether that agrees with another answer."""

import reprlib
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..checks import Floats
from ..printed import Printed
from ..student_code import Runaway, limited, their_line

PATIENCE = 3  # seconds for one input


@dataclass
class Outcome:
    value: Any = None
    error: str = ""
    printed: str = ""
    endless: bool = False

    @classmethod
    def of(cls, work: Callable[..., Any], *arguments: Any) -> "Outcome":
        outcome, printed = cls(), Printed()
        try:
            with warnings.catch_warnings(action="ignore"), printed.catching(), limited(PATIENCE):
                outcome.value = work(*arguments)
        except Runaway as error:
            stopped = f"no answer within {error}. Is there a loop that never ends?\n{their_line(error)}"
            outcome.error, outcome.endless = stopped.rstrip(), True
        except (Exception, SystemExit) as error:  # the student's code may raise anything
            outcome.error = f"{type(error).__name__}: {error}"[:200] + f"\n{their_line(error)}".rstrip()
        outcome.printed = str(printed)
        return outcome

    @cached_property
    def numbers(self) -> Floats | None:
        """The value as a flat array, if it is made of real numbers."""
        try:
            array = np.asarray(self.value)
            if self.value is None or array.dtype.kind not in "biufcO":
                return None
            values = np.array([complex(item) for item in array.flat[:100_000]], dtype=complex)
        except (TypeError, ValueError, OverflowError):
            return None
        return None if np.any(abs(values.imag) > 1e-9 * abs(values.real)) else values.real

    @property
    def broke(self) -> bool:
        return bool(self.error) or (self.numbers is not None and bool(np.isnan(self.numbers).any()))

    def agrees(self, other: "Outcome", tolerance: float, floor: float = 0) -> bool:
        """Each part within this share of its own size, or within `floor`, which allows for rounding where it is 0."""
        ours, theirs = self.numbers, other.numbers
        if self.broke or other.broke:
            return False
        if ours is None or theirs is None:
            if pairs := _parts(self.value, other.value):
                return all(Outcome(mine).agrees(Outcome(yours), tolerance, floor) for mine, yours in pairs)
            return ours is theirs and Outcome.of(lambda: bool(self.value == other.value)).value is True
        floor = max(floor, 1e-3 * tolerance * self.size)
        allowed = np.maximum(tolerance * np.nan_to_num(abs(ours), posinf=0), floor)
        return ours.shape == theirs.shape and bool(np.isclose(theirs, ours, 0, allowed).all())

    @property
    def size(self) -> float:
        return 0 if self.numbers is None else abs(self.numbers[np.isfinite(self.numbers)]).max(initial=0)

    def __str__(self) -> str:
        if self.error:
            return self.error
        if self.numbers is None or isinstance(self.value, bool | np.bool_):
            return reprlib.repr(self.value)
        numbers = ", ".join(f"{value:z.5g}" for value in self.numbers[:6]) + ", …" * (self.numbers.size > 6)
        return numbers if self.numbers.size == 1 else f"({numbers})"


def _parts(ours: Any, theirs: Any) -> list[tuple[Any, Any]]:
    """The matching parts of two results that hold more than numbers."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        return [(ours[key], theirs[key]) for key in ours]
    if isinstance(ours, tuple | list) and isinstance(theirs, tuple | list) and len(ours) == len(theirs):
        return list(zip(ours, theirs, strict=True))
    return []
