"""Flights computed once, and looked up from then on."""

import itertools
import warnings

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..vectors import as_complex, as_pairs
from .bodies import EARTH, Body, Environment
from .trajectory import Trajectory, launch

LARGEST_SIZE = 128
_WANTED_ERROR = 2.5e-4  # along each of the three axes, as a share of a path's length
_MOST_REFINEMENTS = 14
_AT_REST = 2.0  # a share of the flight time at which a wrong flight time shows in full


class TrajectoryCache:
    """Paths for every speed and angle from the least to the greatest given.

    The table holds each shot's flight time, and its mean velocity so far at set shares of that time. Those
    vary far more evenly than position does, so straight lines between entries follow them well.
    By default it grows wherever it errs. `size` fixes the number of entries along each axis instead.
    """

    def __init__(
        self,
        speeds: ArrayLike,
        angles_deg: ArrayLike,
        height: float = 0,
        body: Body | None = None,
        environment: Environment = EARTH,
        *,
        size: int | None = None,
    ) -> None:
        self._speed_span, self._angle_span = (
            _span("speeds", speeds, 0),
            _span("angles_deg", angles_deg, -360, 360),
        )
        self._height, self._air = check.number("height", height, low=0), (body, environment)
        count = 5 if size is None else check.count("size", size, 2, LARGEST_SIZE)
        self._axes = [
            np.unique(np.linspace(low, high, count))
            for low, high in (self._speed_span, self._angle_span, (0, 1))
        ]
        if self._height == 0:  # flight time has a corner where a shot starts to leave the ground
            corners = [
                angle for angle in range(-360, 361, 180) if self._angle_span[0] < angle < self._angle_span[1]
            ]
            self._axes[1] = np.union1d(self._axes[1], corners)
        self._fill()
        for _ in range(_MOST_REFINEMENTS if size is None else 0):
            if not self._refine():
                break
        self.error = self._measure()
        if size is None and self.error > 1e-3:
            message = (
                f"the cache is at its size limit and errs by {self.error:.2%}: narrow speeds or angles_deg"
            )
            warnings.warn(message, stacklevel=2)

    @property
    def nbytes(self) -> int:
        """The memory that the table takes."""
        return sum(array.nbytes for array in (self._flight_time, self._mean_velocity, *self._axes))

    def position(self, speed: ArrayLike, angle_deg: ArrayLike, t: ArrayLike) -> Floats:
        """(x, y) of these shots, t seconds after launch. All three broadcast."""
        speed = _within("speed", speed, self._speed_span)
        angle_deg = _within("angle_deg", angle_deg, self._angle_span)
        t = check.numbers("t", t, 0, np.finfo(float).max)
        check.batch_shape(speed=speed.shape, angle_deg=angle_deg.shape, t=t.shape)
        return as_pairs(self._look_up(speed, angle_deg, t))

    def _look_up(self, speed: Floats, angle_deg: Floats, t: Floats) -> np.ndarray:
        """Blend the four stored shots round each one, between two stored moments."""
        speeds, angles, shares = self._axes
        corners = [
            (i * angles.size + j, weight_i * weight_j)
            for (i, weight_i), (j, weight_j) in itertools.product(
                between(speeds, speed), between(angles, angle_deg)
            )
        ]
        end = sum(weight * self._flight_time.take(shot) for shot, weight in corners)
        t = np.minimum(t, end)
        mean_velocity = sum(
            weight_n * sum(w * self._mean_velocity.take(shot * shares.size + n) for shot, w in corners)
            for n, weight_n in between(shares, t / (end + 1e-300))
        )
        moved = np.asarray(mean_velocity * t)
        return moved.real + 1j * np.maximum(moved.imag + self._height, 0) * (t < end)

    def _fly(self, speeds: Floats, angles: Floats) -> Trajectory:
        return launch(speeds, angles, self._height, *self._air)

    def _fill(self) -> None:
        speeds, angles, shares = self._axes
        flights = self._fly(speeds[:, None, None], angles[:, None])
        t = flights.flight_time * shares
        moved = as_complex(flights.position(t)) - 1j * self._height
        self._flight_time = np.array(flights.flight_time)
        self._mean_velocity = np.where(t > 1e-9, moved / np.maximum(t, 1e-9), as_complex(flights.velocity(0)))

    def _errors(self, speeds: Floats, angles: Floats, shares: Floats) -> Floats:
        """Distances from the true paths, as shares of those paths' lengths. Time is the last axis."""
        flights = self._fly(speeds, angles)
        t = flights.flight_time * shares
        outline = as_complex(flights.position(flights.flight_time * np.linspace(0, 1, 7)))
        length = abs(np.diff(outline)).sum(axis=-1, keepdims=True)
        error = abs(self._look_up(speeds, angles, t) - as_complex(flights.position(t)))
        return error / np.maximum(length, 1e-6)

    def _refine(self) -> bool:
        """Halve each gap in which the error is too large. Says whether the table grew."""
        refined = []
        for number, axis in enumerate(self._axes):
            middles = (axis[:-1] + axis[1:]) / 2
            # At the thirds, since an S-shaped error is zero in the middle.
            thirds = (axis[:-1, None] + np.diff(axis)[:, None] * (1 / 3, 2 / 3)).ravel()
            speeds, angles, shares = (thirds if other is axis else _thinned(other) for other in self._axes)
            if axis is not self._axes[2]:
                shares = np.append(shares, _AT_REST)
            errors = self._errors(speeds[:, None, None], angles[:, None], shares)
            worst = errors.max(axis=tuple({0, 1, 2} - {number}), initial=0).reshape(-1, 2).max(axis=1)
            refined.append(np.union1d(axis, middles[worst > _WANTED_ERROR]))
        entries = np.prod([axis.size for axis in refined])
        if entries == self._mean_velocity.size or entries > LARGEST_SIZE**3:
            return False
        self._axes = refined
        self._fill()
        return True

    def _measure(self) -> float:
        """The worst error of 1,000 seeded shots spread over the table's cells, at 40 moments each."""
        random = np.random.default_rng(0)
        speeds, angles, shares = (
            np.interp(random.uniform(0, axis.size - 1, (1000, count)), np.arange(axis.size), axis)
            for axis, count in zip(self._axes, (1, 1, 40), strict=True)
        )
        shares[:, 0] = _AT_REST
        return float(self._errors(speeds, angles, shares).max())


def _thinned(axis: Floats) -> Floats:
    """At most 12 entries, both ends among them."""
    return np.unique(axis[np.linspace(0, axis.size - 1, 12).round().astype(int)])


def between(axis: Floats, values: Floats) -> list[tuple[np.ndarray, Floats]]:
    """The entries either side of each value, and the weight of each."""
    place = np.interp(values, axis, np.arange(axis.size))  # 2.7 is 7/10 of the way from entry 2 to entry 3
    below = place.astype(int)
    above = np.minimum(below + 1, axis.size - 1)
    share = place - below
    return [(below, 1 - share), (above, share)]


def _span(name: str, values: ArrayLike, low: float, high: float = check.LARGEST) -> tuple[float, float]:
    values = check.numbers(name, values, low, high)
    if values.ndim > 1 or not values.size:
        raise ValueError(f"{name} must be a number or a flat list of them, got shape {values.shape}")
    return float(values.min()), float(values.max())


def _within(name: str, values: ArrayLike, span: tuple[float, float]) -> Floats:
    try:
        return check.numbers(name, values, *span)
    except ValueError as error:
        raise ValueError(f"{error}: the cache's table covers nothing else") from None
