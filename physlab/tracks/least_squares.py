"""The numbers of a fit: parameters (x0, y0, vx, vy, g, k, l) and their covariance."""

import functools
from dataclasses import dataclass

import numpy as np

from ..checks import Floats
from ..flight.bodies import drag
from ..libraries import load
from ..vectors import length
from .track import Track, points_of

X0, Y0, VX, VY, G, K, L = range(7)
_MOST_EVALUATIONS = 2500  # of the law, in one flight
_NUDGE = 1e-6


class _Runaway(Exception):
    """Trial values with which the flight blows up."""


@dataclass(frozen=True)
class Solution:
    """`paths` works in units of the track's own duration and extent, so that any scale fits equally well."""

    values: Floats
    covariance: Floats
    residuals: Floats
    freedom: int
    settled: bool
    duration: float
    extent: float

    def position(self, elapsed: Floats) -> Floats:
        times, which = np.unique(elapsed / self.duration, return_inverse=True)
        scaled = self.values / _units(self.duration, self.extent)
        return paths(scaled[:, None], times)[which.reshape(np.shape(elapsed)), :, 0] * self.extent


def _units(duration: float, extent: float) -> Floats:
    return np.array(
        [extent, extent, extent / duration, extent / duration, extent / duration**2, 1 / extent, 1 / extent]
    )


def trial_acceleration(velocity: Floats, g: Floats, k: Floats) -> Floats:
    """Gravity plus drag, for trial values of g and k."""
    down = np.array([0, -1])
    return g * down + drag(velocity, k)


def trial_lift(velocity: Floats, lift_factor: Floats) -> Floats:
    """Like drag, but at right angles: to the left of the motion if the factor is positive."""
    return lift_factor * length(velocity) * velocity[..., ::-1] * (-1, 1)


def paths(trials: Floats, t: Floats) -> Floats:
    """Positions as (time, axis, trial). Unlike `launch`, it has no ground and lets g and k be negative."""
    g, k = trials[G], trials[K]
    lift = trials[L] if trials[L].any() else None
    if not trials[K:].any() or not t.any():
        t = t[:, None, None]
        return trials[:VX] + trials[VX:G] * t - np.array([0 * g, g]) * t**2 / 2
    budget = iter(range(_MOST_EVALUATIONS))

    def rates(_: float, state: Floats) -> Floats:
        velocity = state.reshape(4, -1)[2:]
        acceleration = trial_acceleration(velocity.T, g[:, None], k[:, None])
        if lift is not None:
            acceleration += trial_lift(velocity.T, lift[:, None])
        change = np.append(velocity, acceleration.T)
        if next(budget, None) is None or abs(change).max() > 1e15:
            raise _Runaway
        return change

    solve_ivp = load("scipy.integrate", "fitting a flight").solve_ivp
    flight = solve_ivp(rates, (0, 1), trials[:G].ravel(), "DOP853", dense_output=True, rtol=1e-9, atol=1e-11)
    if not flight.success:
        raise _Runaway
    return flight.sol(t).T.reshape(t.size, 4, -1)[:, :2]


def solve(track: Track, gravity: float | None, with_drag: bool, with_lift: bool = False) -> Solution:
    """The least-squares flight, with gravity held if given, and k and l held at 0 unless they are wanted."""
    points = points_of(track)
    axes = [1] if track.x is None else [0, 1]
    duration, extent = track.t[-1] - track.t[0], max(np.ptp(points, axis=0).max(), 1e-9)
    t, seen, units = (
        (track.t - track.t[0]) / duration,
        (points - points[0]) / extent,
        _units(duration, extent),
    )
    free = [Y0, VY] if track.x is None else [X0, Y0, VX, VY]
    if gravity is None:
        free.append(G)
    if with_drag:
        free.append(K)
    if with_lift:
        free.append(L)

    (x0, vx), (y0, vy, bend) = (np.polynomial.polynomial.polyfit(t, seen[:, i], i + 1) for i in (0, 1))
    start = np.array([x0, y0, vx, vy, -2 * bend if gravity is None else gravity / units[G], 0, 0])

    @functools.lru_cache(1)
    def misfits_and_slopes(*values: float) -> tuple[Floats, Floats]:
        # The nudged flights share the solver's steps, so they cost little and their differences are smooth.
        steps = _NUDGE * np.maximum(np.abs(values), 1)
        trials = np.repeat(start[:, None], 2 * len(free) + 1, axis=1)
        trials[free] = np.c_[list(values)] + np.c_[0 * steps, np.diag(steps), -np.diag(steps)]
        try:
            misfits = (paths(trials, t) - seen[..., None])[:, axes].reshape(-1, trials.shape[1])
        except _Runaway:  # the optimiser then takes a shorter step
            return np.full(t.size * len(axes), np.inf), np.zeros((t.size * len(axes), len(free)))
        up, down = np.hsplit(misfits[:, 1:], 2)
        return misfits[:, 0], (up - down) / (2 * steps)

    with np.errstate(all="ignore"):
        best = load("scipy.optimize", "fitting a flight").least_squares(
            lambda values: misfits_and_slopes(*values)[0],
            start[free],
            lambda values: misfits_and_slopes(*values)[1],
            method="lm",
            ftol=1e-7,  # what is left is under a thousandth of a standard error
            xtol=1e-10,
            gtol=1e-12,
            max_nfev=30,
        )
    freedom = best.fun.size - len(free)
    _, strengths, directions = np.linalg.svd(best.jac, full_matrices=False)
    spread = directions.T / np.maximum(
        strengths, 1e-12
    )  # what the data cannot fix gets a huge error, not none
    values, covariance = start.copy(), np.zeros((start.size, start.size))
    values[free] = best.x
    covariance[np.ix_(free, free)] = spread @ spread.T * max(best.fun @ best.fun / freedom, 1e-18)
    values *= units
    values[:VX] += points[0]
    misses = -best.fun.reshape(t.size, -1) * extent
    settled = bool(best.success and best.jac.any())
    return Solution(values, covariance * np.outer(units, units), misses, freedom, settled, duration, extent)
