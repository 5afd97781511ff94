"""Many projectiles in fixed storage, stepped together on NumPy or on a GPU."""

import contextlib
import functools
import math
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import numpy as np

from .. import checks as check
from .bodies import EARTH, Body, Environment, drag_factor, speed_kept
from .pool_step import Array, advance, airspeed, landing
from .taylor import NEGLIGIBLE_DRAG

MOST_PROJECTILES = 20_000_000
_CHUNK = 12_500  # on NumPy, so that the temporaries stay in the processor's cache
_MOST_LOST = 0.05  # the share of a speed that drag may take in one part of a step
_MOST_PARTS = 1000  # by then every shot is at its terminal velocity, for which any step is exact
Method = TypeVar("Method", bound=Callable[..., Any])


def _on_its_device(method: Method) -> Method:
    @functools.wraps(method)
    def placed(pool: "ProjectilePool", *arguments: Any, **options: Any) -> Any:
        with pool._device:
            return method(pool, *arguments, **options)

    return cast(Method, placed)


@dataclass(frozen=True, eq=False)
class Landings:
    """The projectiles that landed in one step. `times` are their flight times, from being fired."""

    handles: Array
    points: Array
    velocities: Array
    times: Array

    def __len__(self) -> int:
        return self.handles.shape[0]


class ProjectilePool:
    """Up to `capacity` projectiles of one body. Arrays come back in the namespace `xp`, on `device`.

    A handle is slot + capacity * (how often the slot has been used), so an old one never matches again.
    A free slot is parked at y = infinity, where it never lands, so a step needs no mask.
    """

    def __init__(
        self,
        capacity: int,
        body: Body | None = None,
        environment: Environment = EARTH,
        xp: Any = np,
        *,
        device: Any = None,
    ) -> None:
        self.capacity = check.count("capacity", capacity, 1, MOST_PROJECTILES)
        k = drag_factor(body, environment)
        self._k, self._g, self._wind = k if k >= NEGLIGIBLE_DRAG else 0, environment.gravity, environment.wind
        if not all(hasattr(xp, name) for name in ("asarray", "take", "float64")):
            raise TypeError(f"xp must be an array namespace such as numpy or cupy, got {reprlib.repr(xp)}")
        # CuPy's constructors take no device: it makes and uses its arrays on the current one.
        gpu = getattr(getattr(xp, "cuda", None), "Device", None)
        self._device = gpu(None if device is None else int(device)) if gpu else contextlib.nullcontext()
        self._xp, self._on_device = xp, {} if device is None or gpu else {"device": device}
        with self._device:
            self._x, self._y, self._u, self._v, self._fired_at = (
                xp.full(self.capacity, start, dtype=xp.float64, **self._on_device)
                for start in (0, math.inf, 0, 0, 0)
            )
            self._handle = xp.arange(self.capacity, 2 * self.capacity, dtype=xp.int64, **self._on_device)
        self._clock = 0.0
        self._excess = 0.0  # no airspeed is further than this above the terminal speed
        self._flying = 0
        self._used = 0  # no slot from here on is flying

    def __len__(self) -> int:
        return self._flying

    @_on_its_device
    def fire(self, positions: Array, velocities: Array) -> Array:
        """Add projectiles, and return a handle for each. If they do not all fit, none is added."""
        xp = self._xp
        positions, velocities = self._points("positions", positions), self._points("velocities", velocities)
        shape = check.batch_shape(positions=positions.shape[:-1], velocities=velocities.shape[:-1])
        count = math.prod(shape)
        if count > self.capacity - self._flying:
            raise ValueError(
                f"the pool is too full for {count:,} more: {self._flying:,} are in use, "
                f"and its capacity is {self.capacity:,}"
            )
        if xp.any(positions[..., 1] < 0):
            raise ValueError(
                f"positions must be on or above the ground, got y = {float(xp.min(positions[..., 1]))}"
            )
        slots = xp.nonzero(self._y[: min(self._used + count, self.capacity)] == math.inf)[0][:count]
        starts = (
            positions[..., 0],
            positions[..., 1],
            velocities[..., 0] - self._wind[0],
            velocities[..., 1] - self._wind[1],
        )
        for array, values in zip((self._x, self._y, self._u, self._v), starts, strict=True):
            self._put(array, slots, xp.reshape(xp.broadcast_to(values, shape), (-1,)))
        if count and self._k:
            self._excess = max(self._excess, float(xp.max(airspeed(xp, *xp.broadcast_arrays(*starts[2:])))))
        self._put(self._fired_at, slots, self._clock)
        self._flying += count
        self._used = max(self._used, int(slots[-1]) + 1 if count else 0)
        return xp.reshape(xp.take(self._handle, slots), shape)

    @_on_its_device
    def step(self, dt: float) -> Landings:
        """Advance every projectile by dt seconds. Those that land are reported and freed."""
        left = check.number("dt", dt, low=0)
        parts: list[Landings] = []
        while left or not parts:
            rate = math.sqrt(self._g * self._k) + self._k * self._excess
            whole = rate * left <= _MOST_LOST or not self._flying or len(parts) == _MOST_PARTS
            part = left if whole else left / math.ceil(rate * left / _MOST_LOST)
            parts.append(self._step_whole(part))
            self._excess *= speed_kept(self._excess, self._k, part) if self._flying else 0
            left -= part
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return Landings(*map(self._joined, columns)) if parts[1:] else parts[0]

    def _step_whole(self, dt: float) -> Landings:
        xp, (wind_x, wind_y) = self._xp, self._wind
        chunk = _CHUNK if xp is np else self.capacity
        landed = []
        for first in range(0, self._used, chunk):
            part = slice(first, min(first + chunk, self._used))
            state = self._x[part], self._y[part], self._u[part], self._v[part]
            dx, dy, u, v = advance(xp, state[2], state[3], dt, self._g, self._k)
            dy += state[1] + wind_y * dt if wind_y else state[1]  # now the new height
            if xp.min(dy) < 0:
                down = xp.nonzero(dy < 0)[0]
                landed.append((down + first, *(xp.take(values, down) for values in state)))
            self._x[part] += dx + wind_x * dt if wind_x else dx
            self._y[part], self._u[part], self._v[part] = dy, u, v
        landings = self._land(landed, dt)
        self._clock += dt
        return landings

    @_on_its_device
    def positions(self, handles: Array) -> Array:
        """(x, y) for each handle."""
        slots, shape = self._slots(handles)
        return self._pairs(self._xp.take(self._x, slots), self._xp.take(self._y, slots), shape)

    @_on_its_device
    def velocities(self, handles: Array) -> Array:
        """(vx, vy) for each handle."""
        slots, shape = self._slots(handles)
        u, v = self._xp.take(self._u, slots), self._xp.take(self._v, slots)
        return self._pairs(u + self._wind[0], v + self._wind[1], shape)

    @_on_its_device
    def alive(self, handles: Array) -> Array:
        """For each handle: is its projectile still flying?"""
        handles = self._handles(handles)
        return self._xp.reshape(self._flies(self._xp.reshape(handles, (-1,))), handles.shape)

    @_on_its_device
    def release(self, handles: Array) -> None:
        """Remove these projectiles. If any handle is stale or repeated, none is removed."""
        slots = self._xp.sort(self._slots(handles)[0])
        if slots.shape[0] > 1 and self._xp.any(slots[1:] == slots[:-1]):
            raise ValueError("handles must not name the same projectile twice")
        self._free(slots)

    def _land(self, landed: list[tuple[Array, ...]], dt: float) -> Landings:
        xp = self._xp
        if not landed:
            nothing = xp.zeros((0, 2), dtype=xp.float64, **self._on_device)
            return Landings(self._handle[:0], nothing, nothing, nothing[:, 0])
        slots, x, y, u, v = landed[0] if len(landed) == 1 else map(self._joined, zip(*landed, strict=True))
        t, dx, u, v = landing(xp, y, u, v, dt, self._g, self._k, self._wind[1])
        landings = Landings(
            xp.take(self._handle, slots),
            self._pairs(x + dx + self._wind[0] * t, xp.zeros_like(y), t.shape),
            self._pairs(u + self._wind[0], v + self._wind[1], t.shape),
            self._clock - xp.take(self._fired_at, slots) + t,
        )
        self._free(slots)
        return landings

    def _free(self, slots: Array) -> None:
        self._put(self._y, slots, math.inf)
        self._put(self._handle, slots, self._xp.take(self._handle, slots) + self.capacity)
        self._flying -= slots.shape[0]
        self._used = self._used if self._flying else 0

    def _put(self, array: Array, slots: Array, values: Array) -> None:
        """array[slots] = values, for ascending slots."""
        xp = self._xp
        if hasattr(xp, "put"):
            array[slots] = values
        elif slots.shape[0]:  # the standard itself can assign only through a mask
            every = xp.arange(self.capacity, **self._on_device)
            array[xp.take(slots, xp.searchsorted(slots, every) % slots.shape[0]) == every] = values

    def _joined(self, arrays: tuple[Array, ...]) -> Array:
        """The standard's name is `concat`, which CuPy has only from version 14."""
        return (getattr(self._xp, "concat", None) or self._xp.concatenate)(arrays)

    def _pairs(self, x: Array, y: Array, shape: tuple[int, ...]) -> Array:
        return self._xp.reshape(self._xp.stack([x, y], axis=-1), (*shape, 2))

    def _is_native(self, value: Any) -> bool:
        """Is this one of the namespace's own arrays, which must be checked where it is?"""
        return self._xp is not np and isinstance(value, type(self._x))

    def _gathered(self, value: Any) -> Any:
        """A list that holds the namespace's own arrays, as one such array. NumPy could not read them."""
        if self._xp is np or not isinstance(value, list | tuple):
            return value
        items = [self._gathered(item) for item in value]
        if not any(map(self._is_native, items)):
            return value
        return self._xp.stack([self._xp.asarray(item, **self._on_device) for item in items])

    def _points(self, name: str, value: Any) -> Array:
        xp, value = self._xp, self._gathered(value)
        if not self._is_native(value):
            return xp.asarray(check.points(name, value), **self._on_device)
        points = xp.asarray(value, dtype=xp.float64, **self._on_device)
        if points.shape[-1:] != (2,):
            raise ValueError(f"{name} must have (x, y) as its last axis, got shape {points.shape}")
        if not xp.all(xp.abs(points) <= check.LARGEST):
            raise ValueError(f"{name} must be finite and at most {check.LARGEST:g} in size")
        return points

    def _handles(self, handles: Any) -> Array:
        try:
            handles = self._gathered(handles)
            array = handles if self._is_native(handles) else np.asarray(handles)
        except ValueError:
            array = None
        if array is None or ("int" not in str(array.dtype) and math.prod(array.shape)):
            raise TypeError(f"handles must be integers from fire(), got {reprlib.repr(handles)}")
        return self._xp.asarray(array, dtype=self._xp.int64, **self._on_device)

    def _flies(self, handles: Array) -> Array:
        slots = handles % self.capacity
        return (self._xp.take(self._handle, slots) == handles) & (self._xp.take(self._y, slots) < math.inf)

    def _slots(self, handles: Any) -> tuple[Array, tuple[int, ...]]:
        handles = self._handles(handles)
        flat = self._xp.reshape(handles, (-1,))
        if not self._xp.all(flying := self._flies(flat)):
            stale = int(flat[~flying][0])
            raise ValueError(
                f"handles must be of flying projectiles; {stale} is stale (landed, released or never fired)"
            )
        return flat % self.capacity, handles.shape
