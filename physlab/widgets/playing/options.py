"""The controls that `play` makes from a game's keywords."""

import math
import numbers
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ... import checks as check
from ..view.controls import Choice, Control, Slider, Switch
from ..view.drawing import Limits

_MOST_OPTIONS = 200


class Option(NamedTuple):
    control: Control[Any]
    value: Callable[[], Any]  # what the game is given


def option(name: str, given: Any, default: Any) -> Option | None:
    """A control that starts at the game's own default, or None for a value that is passed on as it is."""
    label = name.removesuffix("_deg").replace("_", " ").capitalize() + (
        " (°)" if name.endswith("_deg") else ""
    )
    if isinstance(given, bool):
        box = Switch(label, given, restarts=True)
        return Option(box, lambda: box.value)
    if isinstance(given, list):
        return _drop_down(name, label, given, default)
    if isinstance(given, tuple) and isinstance(default, tuple | list | np.ndarray):
        return None  # a point or a colour, like its default, and not a slider's ends
    if isinstance(given, range):
        given = (given[0], given[-1], given.step) if given else (given.start, given.start)
    if (
        isinstance(given, tuple)
        and len(given) in (2, 3)
        and all(isinstance(end, numbers.Real) for end in given)
    ):
        return _slider(name, label, given, default)
    return None


def _drop_down(name: str, label: str, values: list[Any], default: Any) -> Option:
    if not 0 < len(values) <= _MOST_OPTIONS:
        raise ValueError(f"{name} must list from 1 to {_MOST_OPTIONS} choices, got {len(values)}")
    texts = [str(getattr(value, "__name__", value))[:60] for value in values]
    texts = [text if texts.count(text) == 1 else f"{n}: {text}" for n, text in enumerate(texts, 1)]
    start = next((n for n, value in enumerate(values) if repr(value) == repr(default)), 0)
    menu = Choice(label, texts[start], texts, restarts=True)
    return Option(menu, lambda: values[menu.index])


def _slider(name: str, label: str, ends: tuple[Any, ...], default: Any) -> Option:
    low, high, *stride = check.numbers(name, ends).tolist()
    if low >= high or min(stride, default=1) <= 0:
        raise ValueError(f"{name} must be (low, high) or (low, high, step), with low below high, got {ends}")
    start = default if isinstance(default, numbers.Real) and math.isfinite(default) else None
    whole = all(isinstance(value, numbers.Integral) for value in (*ends, start or 0)) and not isinstance(
        start, float
    )
    whole &= bool(stride) or high - low > 1  # (0, 1) is a share
    step = stride[0] if stride else 1 if whole else 10 ** math.floor(math.log10((high - low) / 50))
    middle = low + step * round((high - low) / 2 / step)
    control = Slider(
        label,
        min(max(middle if start is None else float(start), low), high),
        low,
        high,
        step,
        whole=whole,
        restarts=True,
    )
    return Option(control, lambda: round(control.value) if whole else control.value)


def limits_of(size: Any) -> Limits:
    width, height = check.point("size", size).tolist()
    if not (min(width, height) >= 1e-9 and 1 / 20 <= width / height <= 20):
        raise ValueError(f"size must be a positive (width, height), neither 20 times the other, got {size!r}")
    return 0, 0, width, height
