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

Case = dict[str, Any]  # inputs by name
PATIENCE = 3  # seconds for one input
_ROUNDING = 1e-12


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
        """The value as an array, if it is made of real numbers. A row and a column are the same."""
        try:
            array = np.asarray(self.value)
            if self.value is None or array.dtype.kind not in "biufcO":
                return None
            if array.dtype in (np.float16, np.float32):  # 9.81, and not 9.8100004
                array = array.astype(str).astype(float)
            if array.dtype == object:  # astype would read text, and None
                array = np.reshape([complex(item + 0) for item in array.flat], array.shape)
        except (TypeError, ValueError, OverflowError):
            return None
        values = np.atleast_1d(array.astype(complex).squeeze())
        return None if np.any(abs(values.imag) > 1e-9 * abs(values.real)) else values.real

    @property
    def broke(self) -> bool:
        return bool(self.error) or (self.numbers is not None and bool(np.isnan(self.numbers).any()))

    @property
    def is_a_count(self) -> bool:
        """Or a truth value. No rounded constant explains a slip in one."""
        return self.numbers is not None and np.asarray(self.value).dtype.kind in "biu"

    def agrees(self, other: "Outcome", tolerance: float, floor: Any = 0, step: float = 0) -> bool:
        """Each part within this share of its own size, or within `floor`, before it was rounded to `step`."""
        ours, theirs = self.numbers, other.numbers
        if self.broke or other.broke:
            return False
        if ours is None or theirs is None:
            if pairs := _parts(self.value, other.value):
                return all(
                    Outcome(mine).agrees(Outcome(yours), tolerance, floor, step) for mine, yours in pairs
                )
            return ours is theirs and Outcome.of(lambda: bool(self.value == other.value)).value is True
        sizes = abs(without_noise(np.nan_to_num(ours, posinf=0, neginf=0)))
        noise = _ROUNDING * np.where(sizes, sizes, self.size)
        allowed = np.maximum(tolerance * sizes, floor) + step / 2 + noise
        return ours.shape == theirs.shape and bool(np.isclose(theirs, ours, 0, allowed).all())

    @property
    def size(self) -> float:
        return 0 if self.numbers is None else abs(self.numbers[np.isfinite(self.numbers)]).max(initial=0)

    def __str__(self) -> str:
        if self.error:
            return self.error
        if self.numbers is None or isinstance(self.value, bool | np.bool_):
            return reprlib.repr(self.value)
        first = ", ".join(f"{value:z.5g}" for value in without_noise(self.numbers).flat[:6])
        shape = self.numbers.shape
        if self.numbers.size > 6 or len(shape) > 1:
            return f"({first}{', …' * (self.numbers.size > 6)}) in the shape {shape}"
        return first if shape == (1,) else f"({first})"


def without_noise(numbers: Floats) -> Floats:
    """With 0 for what rounding left beside a far larger part, as in (10 cos 90°, 10 sin 90°).

    That is about 1e-16 of the larger part. A constant may be as small, but is written with few digits.
    """
    largest, cleaned = abs(numbers).max(initial=0), numbers.copy()
    for index in np.flatnonzero((abs(numbers) > 1e-18 * largest) & (abs(numbers) < 1e-13 * largest)):
        part = numbers.flat[index]
        if abs(part) < 1e-14 or float(f"{part:.10g}") != part:
            cleaned.flat[index] = 0
    return cleaned


def _parts(ours: Any, theirs: Any) -> list[tuple[Any, Any]]:
    """The matching parts of two results that hold more than numbers."""
    ours, theirs = (
        list(each) if isinstance(each, np.ndarray) and each.ndim else each for each in (ours, theirs)
    )
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        return [(ours[key], theirs[key]) for key in ours]
    if isinstance(ours, tuple | list) and isinstance(theirs, tuple | list) and len(ours) == len(theirs):
        return list(zip(ours, theirs, strict=True))
    return []
