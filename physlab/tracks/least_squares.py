"""The numbers of a fit: parameters (x0, y0, vx, vy, g, k, l), how k and l drift, and their covariance."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..checks import Floats
from ..flight.bodies import drag
from ..libraries import load
from ..vectors import length
from .track import Track, points_of

X0, Y0, VX, VY, G, K, L = range(7)
_DRIFTS = slice(7, 13)
# A spinning ball's k and l are not steady. Their logarithms drift with u = ln(speed / mean speed), with u², and
# with the share of the flight that has passed. A track seldom fixes all six rates, so each is drawn to what is
# usual for balls: l lies between steady and 1 / speed, k changes far less, and spin dies away slowly.
_USUAL_DRIFTS, _DRIFT_SPREADS = np.transpose(
    [
        (-0.05, 0.12),  # k with u
        (0, 0.05),  # k with u²
        (0, 0.03),  # k with time
        (-0.45, 0.35),  # l with u
        (-0.05, 0.08),  # l with u²
        (-0.05, 0.12),  # l with time
    ]
)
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
    mean_speed: float  # in those units

    def position(self, elapsed: Floats) -> Floats:
        times, which = np.unique(elapsed / self.duration, return_inverse=True)
        scaled = self.values / _units(self.duration, self.extent)
        places = paths(scaled[:, None], times, self.mean_speed)
        return places[which.reshape(np.shape(elapsed)), :, 0] * self.extent


def _units(duration: float, extent: float) -> Floats:
    speed, drifts = extent / duration, np.ones_like(_USUAL_DRIFTS)
    return np.array([extent, extent, speed, speed, extent / duration**2, 1 / extent, 1 / extent, *drifts])


def trial_acceleration(velocity: Floats, g: Floats, k: Floats) -> Floats:
    """Gravity plus drag, for trial values of g and k."""
    down = np.array([0, -1])
    return g * down + drag(velocity, k)


def trial_lift(velocity: Floats, lift_factor: Floats) -> Floats:
    """Like drag, but at right angles: to the left of the motion if the factor is positive."""
    return lift_factor * length(velocity) * velocity[..., ::-1] * (-1, 1)


def _drifted(trials: Floats, speed_ratio: Floats, time: float) -> Floats:
    """Each trial's k and l at one moment."""
    u = np.log(np.maximum(speed_ratio, 0.01))
    with_u, with_u_squared, with_time = trials[_DRIFTS].reshape(2, 3, -1).swapaxes(0, 1)
    return trials[K : L + 1] * np.exp(with_u * u + with_u_squared * u**2 + with_time * (time - 0.5))


def paths(trials: Floats, t: Floats, mean_speed: float) -> Floats:
    """Positions as (time, axis, trial). Unlike `launch`, it has no ground and lets g and k be negative."""
    g, has_lift = trials[G], trials[L:].any()
    if not trials[K:].any() or not t.any():
        t = t[:, None, None]
        return trials[:VX] + trials[VX:G] * t - np.array([0 * g, g]) * t**2 / 2
    budget = iter(range(_MOST_EVALUATIONS))

    def rates(time: float, state: Floats) -> Floats:
        velocity = state.reshape(4, -1)[2:]
        k, lift = _drifted(trials, np.hypot(*velocity) / mean_speed, time) if has_lift else trials[K : L + 1]
        acceleration = trial_acceleration(velocity.T, g[:, None], k[:, None])
        if has_lift:
            acceleration += trial_lift(velocity.T, lift[:, None])
        change = np.append(velocity, acceleration.T)
        if next(budget, None) is None or not abs(change).max() < 1e15:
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
        free += range(L, _DRIFTS.stop)

    (x0, vx), (y0, vy, bend) = (np.polynomial.polynomial.polyfit(t, seen[:, i], i + 1) for i in (0, 1))
    g = -2 * bend if gravity is None else gravity / units[G]
    values = np.array([x0, y0, vx, vy, g, 0, 0, *(with_lift * _USUAL_DRIFTS)])
    mean_speed = max(np.hypot(vx, vy + 2 * bend * t).mean(), 1e-9)

    def misfits(trials: Floats, scatter: float) -> Floats:
        """A drift that is one spread from the usual counts as much as a mark that is out by the scatter."""
        try:
            places = paths(trials, t, mean_speed)
        except _Runaway:
            places = np.full((t.size, 2, trials.shape[1]), np.inf)
        of_marks = (places - seen[..., None])[:, axes].reshape(-1, trials.shape[1])
        of_drifts = scatter * (trials[_DRIFTS].T - _USUAL_DRIFTS) / _DRIFT_SPREADS
        return np.vstack([of_marks, of_drifts.T]) if with_lift else of_marks

    scatter = 0.001
    if with_lift:  # while k and l are still 0, their drifts would only lead the search astray
        values, *_ = _minimise(functools.partial(misfits, scatter=0), values, free[: free.index(L) + 1])
    for _ in range(4):  # only a fit can tell the scatter
        values, misses, slopes, settled = _minimise(functools.partial(misfits, scatter=scatter), values, free)
        freedom = misses.size - len(free)
        assumed, scatter = scatter, np.sqrt(max(float(misses @ misses) / freedom, 1e-18))
        if not with_lift or 0.9 < scatter / assumed < 1.1:
            break
    _, strengths, directions = np.linalg.svd(slopes, full_matrices=False)
    spread = directions.T / np.maximum(strengths, 1e-12)  # what the data cannot fix gets a huge error
    covariance = np.zeros((values.size, values.size))
    covariance[np.ix_(free, free)] = spread @ spread.T * scatter**2
    covariance *= np.outer(units, units)
    values *= units
    values[:VX] += points[0]
    residuals = -misses[: t.size * len(axes)].reshape(t.size, -1) * extent
    return Solution(values, covariance, residuals, freedom, settled, duration, extent, mean_speed)


def _minimise(
    misfits: Callable[[Floats], Floats], start: Floats, free: list[int]
) -> tuple[Floats, Floats, Floats, bool]:
    """The best values, their misfits, the misfits' slopes with the free values, and whether the search settled."""

    @functools.lru_cache(1)
    def misfits_and_slopes(*values: float) -> tuple[Floats, Floats]:
        # The nudged flights share the solver's steps, so they cost little and their differences are smooth.
        steps = _NUDGE * np.maximum(np.abs(values), 1)
        trials = np.repeat(start[:, None], 2 * len(free) + 1, axis=1)
        trials[free] = np.c_[list(values)] + np.c_[0 * steps, np.diag(steps), -np.diag(steps)]
        found = misfits(trials)
        if not np.isfinite(found).all():  # the optimiser then takes a shorter step
            return np.full(len(found), np.inf), np.zeros((len(found), len(free)))
        up, down = np.hsplit(found[:, 1:], 2)
        return found[:, 0], (up - down) / (2 * steps)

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
    values = start.copy()
    values[free] = best.x
    return values, best.fun, best.jac, bool(best.success and best.jac.any())
