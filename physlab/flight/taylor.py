"""Flight with quadratic drag, by Taylor series.

Each step expands the velocity as a polynomial in time and goes as far as that polynomial can be trusted.
Every shot takes steps of its own length, so its answer does not depend on the rest of the batch. Landing
and apex are roots of the polynomials. In a batch of polynomials, terms[n] is the coefficient of t**n.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from ..checks import LARGEST, Floats
from .bodies import Environment

NEGLIGIBLE_DRAG = 1e-60  # per metre: changes no digit of any flight within the input limits

_ORDER = 16
_TOLERANCE = 1e-10  # the last terms of a step, as a share of the airspeed
_CHUNK = 2048  # shots whose series fit in the processor's cache together
_MOST_STEPS = 5000


class _Step(NamedTuple):
    """One step of some shots, which are the last axis of every part."""

    shots: np.ndarray
    start: Floats  # in seconds
    tick: Floats
    reach: Floats  # in ticks
    path: Floats
    velocity: Floats

    def only(self, which: np.ndarray) -> "_Step":
        return _Step(*(part[..., which] for part in self))

    @staticmethod
    def joined(steps: "list[_Step]") -> "_Step":
        return _Step(*(np.concatenate(parts, axis=-1) for parts in zip(*steps, strict=True)))


class DragFlights:
    """A flat batch of flights that start at x = 0. Inside, vectors have (x, y) as their first axis."""

    def __init__(self, vx: Floats, vy: Floats, height: Floats, k: float, environment: Environment) -> None:
        self._k, self._g = k, environment.gravity
        self._wind = np.array(environment.wind)[:, None]
        self._terminal_speed = math.sqrt(self._g / k)
        self._settled = 1e-12 * (self._terminal_speed + math.hypot(*environment.wind)) + 1e-100

        self.flight_time, self.range = np.zeros_like(vx), np.zeros_like(vx)
        self.max_height, self.apex_time = height.copy(), np.zeros_like(vx)
        self.impact_velocity = np.stack([vx, vy], axis=-1)

        # Only the start of each step is kept; `state` expands it again when asked.
        shots = np.arange(vx.size)
        position, velocity = np.stack([np.zeros_like(vx), height]), np.stack([vx, vy])
        self._steps = [(shots, np.zeros_like(vx), position, velocity)]
        airborne = shots[(height > 0) | (vy > 0)]
        for first in range(0, airborne.size, _CHUNK):
            chunk = airborne[first : first + _CHUNK]
            self._fly(chunk, position[:, chunk], velocity[:, chunk])

    def state(self, shots: np.ndarray, t: Floats) -> tuple[Floats, Floats]:
        """Positions and velocities of these shots at these times within their flights."""
        keys, positions, velocities = self._sorted_steps
        position, velocity = np.empty((t.size, 2)), np.empty((t.size, 2))
        for first in range(0, t.size, _CHUNK):
            part = slice(first, first + _CHUNK)
            step = np.searchsorted(keys, shots[part] + 1j * t[part], side="right") - 1
            distinct, which = np.unique(step, return_inverse=True)
            terms, tick, _ = self._expand(velocities[:, distinct])
            ticks = (t[part] - keys[step].imag) / tick[which]
            position[part] = _evaluate(_integral(terms * tick, positions[:, distinct])[..., which], ticks).T
            velocity[part] = _evaluate(terms[..., which], ticks).T
        return position, velocity

    @functools.cached_property
    def _sorted_steps(self) -> tuple[np.ndarray, Floats, Floats]:
        shots, t, position, velocity = (
            np.concatenate(part, axis=-1) for part in zip(*self._steps, strict=True)
        )
        order = np.argsort(shots, kind="stable")
        # NumPy orders complex numbers by real part first, so one search finds the shot and then the time.
        return (shots + 1j * t)[order], position[:, order], velocity[:, order]

    def _expand(self, velocity: Floats) -> tuple[Floats, Floats, Floats]:
        """The velocity as a series in ticks, the tick in seconds, and how many ticks the series holds for.

        With the airspeed as the unit of speed, and a tick of airspeed / (g + k airspeed²), the law is
        u' = -fall ŷ - brake |u| u with fall + brake = 1. No term can overflow, whatever the body.
        """
        through_air = velocity - self._wind
        airspeed = np.hypot(*through_air)
        # |u| has a corner at zero that no series can pass. So slow, drag is under 1e-9 of gravity: drop it.
        slow = airspeed < 1e-5 * self._terminal_speed
        # At terminal velocity the rest of the flight is one straight line, however long.
        steady = np.hypot(through_air[0], through_air[1] + self._terminal_speed) < self._settled
        unit = np.where(steady, 1, np.maximum(airspeed, 1e-5 * self._terminal_speed))
        drag = np.where(slow, 0, self._k * unit**2)
        tick = unit / np.where(steady, 1, self._g + drag)
        rate = np.where(steady, 0, tick / unit)
        u = _unit_series(np.where(steady, 0, through_air / unit), self._g * rate, drag * rate)

        last_terms = abs(u[-2:]).sum(axis=(0, 1)) + 1e-300
        # Rising, the airspeed needs a whole tick to reach its corner. Falling, 4 ticks keeps steps stable.
        most = np.where(slow, 2.5, np.where(through_air[1] > 0, 0.9, 4))
        reach = np.where(steady, 2 * LARGEST, np.minimum((_TOLERANCE / last_terms) ** (1 / _ORDER), most))
        u *= unit
        u[0] = velocity
        return u, tick, reach

    def _fly(self, shots: np.ndarray, position: Floats, velocity: Floats) -> None:
        """Step these shots until all have landed, then solve for their apexes and landings."""
        t = np.zeros(shots.size)
        apexes, landings = [], []
        for _ in range(_MOST_STEPS):
            self._refuse_endless(t, velocity)
            terms, tick, reach = self._expand(velocity)
            path = _integral(terms * tick, position)
            rising = velocity[1] > 0
            position, velocity = _evaluate(path, reach), _evaluate(terms, reach)
            landed = position[1] <= 0
            if self._wind[1] > 0:
                # An updraught can turn a shot round within a step, after it has already met the ground.
                turned = np.flatnonzero(~rising & (velocity[1] > 0))
                lowest = _falling_root(-terms[:, 1, turned], reach[turned])
                touched = _evaluate(path[:, 1, turned], lowest) <= 0
                reach[turned[touched]], landed[turned[touched]] = lowest[touched], True
            step = _Step(shots=shots, start=t, tick=tick, reach=reach, path=path, velocity=terms)
            if (peaked := np.flatnonzero(rising & (velocity[1] <= 0))).size:
                apexes.append(step.only(peaked))
            if (down := np.flatnonzero(landed)).size:
                landings.append(step.only(down))
            t = t + reach * tick
            if down.size == shots.size:
                break
            if down.size:
                shots, t, position, velocity = (part[..., ~landed] for part in (shots, t, position, velocity))
            self._steps.append((shots, t, position, velocity))
        else:
            raise ValueError(f"the shot does not land within {_MOST_STEPS} steps of the solver")

        if apexes:
            self._find_apexes(_Step.joined(apexes))
        self._find_landings(_Step.joined(landings))

    def _find_apexes(self, step: _Step) -> None:
        ticks = _falling_root(step.velocity[:, 1], step.reach)
        np.maximum.at(self.max_height, step.shots, _evaluate(step.path[:, 1], ticks))
        np.maximum.at(self.apex_time, step.shots, step.start + ticks * step.tick)

    def _find_landings(self, step: _Step) -> None:
        ticks = _falling_root(step.path[:, 1], step.reach)
        self.flight_time[step.shots] = step.start + ticks * step.tick
        self.range[step.shots] = _evaluate(step.path[:, 0], ticks)
        self.impact_velocity[step.shots] = _evaluate(step.velocity, ticks).T

    def _refuse_endless(self, t: Floats, velocity: Floats) -> None:
        updraught = self._wind[1, 0]
        if updraught >= self._terminal_speed and np.any(velocity[1] >= 0):
            if self._g == 0:
                raise ValueError("the shot never lands: gravity is 0 and it is not moving towards the ground")
            raise ValueError(
                f"the shot never lands: the wind blows upwards at {updraught:g} m/s, "
                f"and the body's terminal speed is only {self._terminal_speed:.4g} m/s"
            )
        if t.max() > LARGEST:
            raise ValueError(
                f"the shot never lands: with this gravity and air it is still aloft after {LARGEST:g} s"
            )


def _unit_series(start: Floats, fall: Floats, brake: Floats) -> Floats:
    """The Taylor terms of u, where u' = -fall ŷ - brake s u and s = |u| starts at 1.

    Matching powers of t in s² = u·u gives each term of s, and in the law itself the next term of u.
    """
    u, s = np.empty((_ORDER + 1, *start.shape)), np.empty((_ORDER, fall.size))
    u[0], s[0] = start, 1
    u[1] = -brake * start
    u[1, 1] -= fall
    for n in range(1, _ORDER):
        squared = np.einsum("ijk,ijk->k", u[: n + 1], u[n::-1])
        s[n] = (squared - np.einsum("ik,ik->k", s[1:n], s[n - 1 : 0 : -1])) / 2
        u[n + 1] = np.einsum("ik,ijk->jk", s[: n + 1], u[n::-1]) * (brake / -(n + 1))
    return u


def _evaluate(terms: Floats, t: Floats) -> Floats:
    """Each polynomial at its own t, by Horner's rule."""
    total = terms[-1] * t
    for term in terms[-2:0:-1]:
        total += term
        total *= t
    return total + terms[0]


def _derivative(terms: Floats) -> Floats:
    """The terms of each polynomial's slope."""
    return (terms[1:].T * np.arange(1, len(terms))).T


def _integral(terms: Floats, start: Floats) -> Floats:
    """The terms of each polynomial's integral, which is `start` at t = 0."""
    return np.concatenate([start[None], (terms.T / np.arange(1, len(terms) + 1)).T])


def _falling_root(terms: Floats, end: Floats) -> Floats:
    """Where each polynomial falls through zero, given that it is >= 0 at 0 and <= 0 at `end`."""
    value_and_slope = np.zeros((len(terms), 2, end.size))
    value_and_slope[:, 0], value_and_slope[:-1, 1] = terms, _derivative(terms)
    low, high = np.zeros_like(end), end
    # A division that fails gives a guess outside the bracket, which bisection then replaces.
    with np.errstate(all="ignore"):
        # Starting from the parabola's root matters when the root is tiny beside `end`.
        c, b, a = terms[:3]
        root = np.sqrt(b * b - 4 * a * c)
        guess = np.where(b > 0, (b + root) / (-2 * a), 2 * c / (root - b))
        t = np.where((guess >= low) & (guess <= high), guess, high / 2)
        for _ in range(100):
            value, slope = _evaluate(value_and_slope, t)
            low, high = np.where(value > 0, t, low), np.where(value > 0, high, t)
            guess = np.where(value == 0, t, t - value / slope)
            newton = (slope <= 0) & (guess >= low) & (guess <= high)
            previous, t = t, np.where(newton, guess, (low + high) / 2)
            # Newton's method doubles its digits, so a small move means that the new t is far better still.
            if np.all(abs(t - previous) <= np.where(newton, 1e-8, 1e-14) * t):
                break
    return t
