"""A law of the caller's own: acceleration(t, position, velocity) -> (ax, ay)."""

import inspect
import math
import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..student_code import their_line
from .bodies import EARTH, Body, Environment

Law = Callable[[float, Any, Any], Any]


def checked_law(acceleration: Any, body: Body | None, environment: Environment, spins: bool = False) -> Law:
    """The law, given arrays of its own, and held to returning two finite numbers."""
    try:
        inspect.signature(acceleration).bind(0, 0, 0)
    except (TypeError, ValueError):
        raise TypeError(
            f"acceleration must be a function of (t, position, velocity), got {reprlib.repr(acceleration)}"
        ) from None
    for name, given in ("body", body is not None), ("spin_rpm", spins), ("environment", environment != EARTH):
        if given:
            raise ValueError(f"acceleration is the whole law, gravity included, so give no {name} with it")

    def law(t: float, position: Any, velocity: Any) -> tuple[float, float]:
        def when() -> str:
            return "at t = {:.6g}, position ({:.6g}, {:.6g}) and velocity ({:.6g}, {:.6g})".format(
                t, *position, *velocity
            )

        try:
            result = acceleration(float(t), np.array(position), np.array(velocity))
        except Exception as error:
            error.add_note(f"The law raised this {when()}, {their_line(error)}".rstrip(", "))
            raise
        try:
            ax, ay = np.asarray(result).tolist()
            finite = math.isfinite(ax) and math.isfinite(ay)
        except (TypeError, ValueError, OverflowError):
            forgot = ". Is a return missing?" if result is None else ""
            raise TypeError(
                f"acceleration must return two real numbers, (ax, ay), but gave {reprlib.repr(result)} {when()}{forgot}"
            ) from None
        if not finite:
            raise ValueError(f"acceleration must return finite numbers, but gave ({ax}, {ay}) {when()}")
        return float(ax), float(ay)

    return law
