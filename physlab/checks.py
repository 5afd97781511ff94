"""Input checks for the public edge. Every error names the parameter, the value and what is allowed."""

import math
import reprlib
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
T = TypeVar("T")

# Inside these limits no formula in the package overflows.
LARGEST = 1e15
SMALLEST = 1e-15


def _as_floats(name: str, value: Any) -> Floats:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length, got {reprlib.repr(value)}") from None
    kind = array.dtype.kind
    # Objects cover fractions and SymPy numbers; None and text must not slip in among them.
    if kind in "iuf" or (kind == "O" and all(hasattr(item, "__float__") for item in array.flat)):
        try:
            return array.astype(float, copy=False)
        except OverflowError:
            raise ValueError(f"{name} must be at most {LARGEST:g} in size, got a larger integer") from None
        except TypeError:
            pass
    raise TypeError(f"{name} must be made of real numbers, got {reprlib.repr(value)}")


def numbers(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> Floats:
    """`value` as a float array with every entry from `low` to `high`. It may be the caller's own array."""
    array = _as_floats(name, value)
    if array.size == 0:
        return array
    least, most = (array.min(), array.max()) if array.ndim else (float(array),) * 2
    if not low <= least <= most <= high:
        bad = array[~((array >= low) & (array <= high))].flat[0]
        raise ValueError(f"{name} must be a finite number from {low:g} to {high:g}, got {bad}")
    return array


def number(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    """`value` as one float from `low` to `high`."""
    if isinstance(value, float) and low <= value <= high:
        return float(value)
    array = numbers(name, value, low, high)
    if array.ndim:
        raise ValueError(f"{name} must be a single number, got shape {array.shape}")
    return float(array)


def count(name: str, value: Any, low: int, high: int) -> int:
    """`value` as a whole number from `low` to `high`."""
    if not isinstance(value, int | np.integer) or isinstance(value, bool):
        raise TypeError(f"{name} must be a whole number, got {reprlib.repr(value)}")
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, got {reprlib.repr(value)}")
    return int(value)


def gravity(value: Any) -> float:
    """The size of gravity: zero, or at least SMALLEST."""
    size = number("gravity", value, low=0)
    if 0 < size < SMALLEST:
        raise ValueError(f"gravity must be 0 or at least {SMALLEST:g}, got {size}")
    return size


def points(name: str, value: Any) -> Floats:
    """`value` as a float array whose last axis is (x, y)."""
    array = numbers(name, value)
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must have (x, y) as its last axis, got shape {array.shape}")
    return array


def point(name: str, value: Any) -> Floats:
    """A copy of `value` as one (x, y)."""
    array = numbers(name, value)
    if array.shape != (2,):
        raise ValueError(f"{name} must be one (x, y) pair, got shape {array.shape}")
    return array.copy()


def rows(name: str, value: Any, most: int) -> Floats:
    """`value` as an (n, 2) array of at most `most` points."""
    array = _as_floats(name, value)
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"{name} must be rows of (x, y), got shape {array.shape}")
    if len(array) > most:
        raise ValueError(f"{name} must have at most {most:,} rows, got {len(array):,}")
    return numbers(name, array)


def one_each(name: str, value: Any, count: int, low: float) -> Floats:
    """`count` numbers, from that many or from one for all."""
    array = numbers(name, value, low)
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} must be one number or {count} of them, got shape {array.shape}")
    return np.broadcast_to(array, count)


def one_point_each(name: str, value: Any, count: int) -> Floats:
    """`count` points, from that many or from one for all."""
    array = numbers(name, value)
    if count == array.size == 0:
        return array.reshape(0, 2)
    if array.shape not in ((2,), (count, 2)):
        raise ValueError(f"{name} must be one (x, y) or {count} of them, got shape {array.shape}")
    return np.broadcast_to(array, (count, 2))


def selection(name: str, value: Any, count: int) -> np.ndarray:
    """True for each of `count` things that `value` picks: by an index, by several, or by True and False."""
    try:
        picked = np.asarray(
            list(value) if isinstance(value, Iterable) and not hasattr(value, "dtype") else value
        )
    except ValueError:
        picked = np.asarray(None)
    if picked.dtype == bool and picked.shape == (count,):
        return picked
    if picked.size and picked.dtype.kind not in "iu":
        raise TypeError(
            f"{name} must be whole numbers, or {count} of True and False, got {reprlib.repr(value)}"
        )
    if (bad := picked[(picked < -count) | (picked >= count)]).size:
        raise ValueError(f"{name} must each be the index of one of the {count:,} there are, got {bad[0]}")
    marks = np.zeros(count, dtype=bool)
    marks[picked.astype(int)] = True
    return marks


def instance(name: str, value: Any, kind: type[T]) -> T:
    """`value`, if it is a `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, got {reprlib.repr(value)}")
    return value


def batch_shape(limit: int = 50_000_000, /, **shapes: tuple[int, ...]) -> tuple[int, ...]:
    """The shape that the named batches broadcast to, if it has at most `limit` entries."""
    try:
        shape = np.broadcast_shapes(*shapes.values())
    except ValueError:
        found = ", ".join(f"{name} {shape}" for name, shape in shapes.items())
        raise ValueError(f"these batch shapes do not broadcast together: {found}") from None
    if math.prod(shape) > limit:
        raise ValueError(
            f"{', '.join(shapes)} make a batch of {math.prod(shape):,}; the limit is {limit:,} in one call"
        )
    return shape


def read_only(array: Floats) -> Floats:
    """`array`, locked, so that a caller's `+=` cannot change the object that holds it."""
    array.flags.writeable = False
    return array
