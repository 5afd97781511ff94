"""Flight with quadratic drag, by Taylor series.

Each step expands the velocity as a polynomial in time and goes as far as that polynomial can be trusted.
Every shot takes steps of its own length, so its answer does not depend on the rest of the batch. Landing
and apex are roots of the polynomials. A lone shot runs the same code on plain numbers, which is far quicker.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from ..checks import LARGEST, Floats
from .bodies import Environment
from .polynomials import (
    PerShot,
    all_of,
    any_of,
    evaluate,
    falling_root,
    integral,
    is_batch,
    plain,
    product_terms,
    starting_with,
    sum_of_products,
    where,
)

NEGLIGIBLE_DRAG = 1e-60  # per metre: changes no digit of any flight within the input limits

_ORDER = 16
_TOLERANCE = 1e-10  # the last terms of a step, as a share of the airspeed
_CHUNK = 4096  # shots that share each call of NumPy; their series take a few megabytes
_MOST_STEPS = 5000


class _Step(NamedTuple):
    """One step of a lone shot, or of some shots, which are then the last axis of every part."""

    shots: PerShot
    start: PerShot  # in seconds
    tick: PerShot
    reach: PerShot  # in ticks
    path: Floats
    velocity: Floats

    def only(self, which: PerShot) -> "_Step":
        """The shots marked in `which`, of which there is at least one."""
        if all_of(which):
            return self
        marked = np.flatnonzero(which)
        return _Step(*(part[..., marked] for part in self))


def _gathered(steps: list[_Step]) -> list[_Step]:
    """A batch's steps as one, to be solved together. A lone shot's stay plain numbers."""
    if steps and is_batch(steps[0].shots):
        return [_Step(*(np.concatenate(parts, axis=-1) for parts in zip(*steps, strict=True)))]
    return steps


class DragFlights:
    """A flat batch of flights that start at x = 0. Inside, vectors have (x, y) as their first axis."""

    def __init__(self, vx: Floats, vy: Floats, height: Floats, k: float, environment: Environment) -> None:
        self._k, self._g = k, environment.gravity
        self._wind = environment.wind
        self._terminal_speed = math.sqrt(self._g / k)
        self._settled = 1e-12 * (self._terminal_speed + math.hypot(*environment.wind)) + 1e-100

        self.flight_time, self.range = np.zeros_like(vx), np.zeros_like(vx)
        self.max_height, self.apex_time = height.copy(), np.zeros_like(vx)
        self.impact_velocity = np.stack([vx, vy], axis=-1)

        shots = np.arange(vx.size)
        position, velocity = np.array([np.zeros_like(vx), height]), np.array([vx, vy])
        # A lone shot keeps its steps. A batch's would fill the memory, so it keeps only where they start.
        self._lone_steps: list[_Step] = []
        self._starts = [(shots, np.zeros_like(vx), position, velocity)]
        airborne = shots[(height > 0) | (vy > 0)]
        if airborne.size == shots.size == 1:
            self._fly(0, 0.0, position[:, 0], velocity[:, 0])
        else:
            for first in range(0, airborne.size, _CHUNK):
                chunk = airborne[first : first + _CHUNK]
                self._fly(chunk, np.zeros(chunk.size), position[:, chunk], velocity[:, chunk])

    def state(self, shots: np.ndarray, t: Floats) -> tuple[Floats, Floats]:
        """Positions and velocities of these shots at these times within their flights."""
        position, velocity = np.empty((t.size, 2)), np.empty((t.size, 2))
        for first in range(0, t.size, _CHUNK):
            part = slice(first, first + _CHUNK)
            steps, which = self._steps_at(shots[part], t[part])
            ticks = (t[part] - steps.start[which]) / steps.tick[which]
            position[part] = evaluate(steps.path.take(which, axis=-1), ticks).T
            velocity[part] = evaluate(steps.velocity.take(which, axis=-1), ticks).T
        return position, velocity

    def _steps_at(self, shots: np.ndarray, t: Floats) -> tuple[_Step, np.ndarray]:
        """Some steps, and for each of these shots and times, which of them it lies in."""
        if self._lone_steps:
            steps = self._stacked_lone_steps
            return steps, np.searchsorted(steps.start, t, side="right") - 1
        keys, positions, velocities = self._sorted_starts
        found = np.searchsorted(keys, shots + 1j * t, side="right") - 1
        distinct, which = np.unique(found, return_inverse=True)
        key = keys[distinct]
        return self._step(key.real, key.imag, positions[:, distinct], velocities[:, distinct]), which

    @functools.cached_property
    def _stacked_lone_steps(self) -> _Step:
        stacks = (np.array(parts) for parts in zip(*self._lone_steps, strict=True))
        return _Step(*(stack.transpose(*range(1, stack.ndim), 0) for stack in stacks))

    @functools.cached_property
    def _sorted_starts(self) -> tuple[np.ndarray, Floats, Floats]:
        shots, t, position, velocity = (
            np.concatenate(part, axis=-1) for part in zip(*self._starts, strict=True)
        )
        order = np.argsort(shots, kind="stable")
        # NumPy orders complex numbers by real part first, so one search finds the shot and then the time.
        return (shots + 1j * t)[order], position[:, order], velocity[:, order]

    def _step(self, shots: PerShot, t: PerShot, position: Floats, velocity: Floats) -> _Step:
        """The motion from here as series in ticks, and how many ticks they hold for.

        With the airspeed as the unit of speed, and a tick of airspeed / (g + k airspeed²), the law is
        u' = -fall ŷ - brake |u| u with fall + brake = 1. No term can overflow, whatever the body.
        """
        air_x, air_y = velocity[0] - self._wind[0], velocity[1] - self._wind[1]
        airspeed = np.hypot(air_x, air_y)
        # |u| has a corner at zero that no series can pass. So slow, drag is under 1e-9 of gravity: drop it.
        crawl = 1e-5 * self._terminal_speed
        slow = airspeed < crawl
        # At terminal velocity the rest of the flight is one straight line, however long.
        steady = np.hypot(air_x, air_y + self._terminal_speed) < self._settled
        unit = where(steady, 1, where(slow, crawl, airspeed))
        drag = where(slow, 0, self._k * unit**2)
        tick = unit / where(steady, 1, self._g + drag)
        rate = where(steady, 0, tick / unit)
        u = _unit_series(air_x / unit, air_y / unit, self._g * rate, drag * rate)

        last_terms = abs(u[-2:]).sum(axis=(0, 1)) + 1e-300
        trusted = (_TOLERANCE / last_terms) ** (1 / _ORDER)
        # Rising, the airspeed needs a whole tick to reach its corner. Falling, 4 ticks keeps steps stable.
        most = where(slow, 2.5, where(air_y > 0, 0.9, 4))
        reach = where(steady, 2 * LARGEST, where(trusted < most, trusted, most))
        u *= unit
        u[0] = velocity
        path = integral(u * tick, position)
        return _Step(shots=shots, start=t, tick=tick, reach=reach, path=path, velocity=u)

    def _fly(self, shots: PerShot, t: PerShot, position: Floats, velocity: Floats) -> None:
        """Step these shots until all have landed, then solve for their apexes and landings."""
        apexes, landings = [], []
        for _ in range(_MOST_STEPS):
            self._refuse_endless(t, velocity)
            step = self._step(shots, t, position, velocity)
            if not is_batch(shots):
                self._lone_steps.append(step)
            rising = velocity[1] > 0
            position, velocity = evaluate(step.path, step.reach), evaluate(step.velocity, step.reach)
            landed = position[1] <= 0
            if any_of(turned := ~rising & (velocity[1] > 0)):
                # An updraught can turn a shot round within a step, after it has already met the ground.
                lowest = falling_root(-step.velocity[:, 1], where(turned, step.reach, 0))
                touched = turned & (evaluate(step.path[:, 1], lowest) <= 0)
                step, landed = step._replace(reach=where(touched, lowest, step.reach)), landed | touched
            if any_of(peaked := rising & (velocity[1] <= 0)):
                apexes.append(step.only(peaked))
            t = t + step.reach * step.tick
            if any_of(landed):
                landings.append(step.only(landed))
                if all_of(landed):
                    break
                shots, t, position, velocity = (part[..., ~landed] for part in (shots, t, position, velocity))
            if is_batch(shots):
                self._starts.append((shots, t, position, velocity))
        else:
            raise ValueError(f"the shot does not land within {_MOST_STEPS} steps of the solver")

        for step in _gathered(apexes):
            self._find_apexes(step)
        for step in _gathered(landings):
            self._find_landings(step)

    def _find_apexes(self, step: _Step) -> None:
        ticks = falling_root(step.velocity[:, 1], step.reach)
        np.maximum.at(self.max_height, step.shots, evaluate(step.path[:, 1], ticks))
        np.maximum.at(self.apex_time, step.shots, step.start + ticks * step.tick)

    def _find_landings(self, step: _Step) -> None:
        ticks = falling_root(step.path[:, 1], step.reach)
        self.flight_time[step.shots] = step.start + ticks * step.tick
        self.range[step.shots] = evaluate(step.path[:, 0], ticks)
        self.impact_velocity[step.shots] = evaluate(step.velocity, ticks).T

    def _refuse_endless(self, t: PerShot, velocity: Floats) -> None:
        updraught = self._wind[1]
        if updraught >= self._terminal_speed and any_of(velocity[1] >= 0):
            if self._g == 0:
                raise ValueError("the shot never lands: gravity is 0 and it is not moving towards the ground")
            raise ValueError(
                f"the shot never lands: the wind blows upwards at {updraught:g} m/s, "
                f"and the body's terminal speed is only {self._terminal_speed:.4g} m/s"
            )
        if any_of(t > LARGEST):
            raise ValueError(
                f"the shot never lands: with this gravity and air it is still aloft after {LARGEST:g} s"
            )


def _unit_series(start_x: PerShot, start_y: PerShot, fall: PerShot, brake: PerShot) -> Floats:
    """The Taylor terms of u = (x, y), where u' = -fall ŷ - brake s u and s = |u| starts at 1.

    The square q = s² then has q' = -2 (fall y + brake s q). Matching powers of t in those laws gives the
    next terms of x, y and q, and in s² = q the next term of s.
    """
    fall, brake = plain(fall), plain(brake)
    x, y, q, s = series = starting_with([start_x, start_y, 1, 1], _ORDER + 1)
    for n in range(1, _ORDER + 1):
        s_x, s_y, s_q = product_terms(s, series[:3], n - 1)
        slowing = brake / -n
        x[n] = slowing * s_x
        y[n] = slowing * s_y - fall if n == 1 else slowing * s_y
        q[n] = (fall * y[n - 1] + brake * s_q) * (-2 / n)
        s[n] = (q[n] - sum_of_products(s[1:n], s[n - 1 : 0 : -1])) / 2
    return np.asarray(series[:2]).swapaxes(0, 1)
