"""The numbers of a fit: parameters (x0, y0, vx, vy, g, k, l), how k and l drift, and their covariance."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..checks import Floats
from ..flight.bodies import drag
from ..vectors import length
from .downhill import least_squares
from .track import Track, points_of
from .trial_flights import fly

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
_NUDGE = 1e-6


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
        return places[which.reshape(np.shape(elapsed)), 0] * self.extent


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


def _drifted(factor: Floats, drifts: Floats, u: Floats, time: float) -> Floats:
    """Each trial's k, or its l, at one moment."""
    with_u, with_u_squared, with_time = drifts
    return factor * np.exp(with_u * u + with_u_squared * u**2 + with_time * (time - 0.5))


def paths(trials: Floats, t: Floats, mean_speed: float) -> Floats:
    """Positions as (time, trial, axis). Unlike `launch`, it has no ground and lets g and k be negative."""
    position, start_velocity = trials[:VX].T, trials[VX:G].T
    g, k, lift = trials[G : L + 1, :, None]
    k_drifts, lift_drifts = trials[_DRIFTS].reshape(2, 3, -1, 1)
    if not trials[K:].any():
        t = t[:, None, None]
        return position + start_velocity * t - g * (0, 1) * t**2 / 2

    def with_drag(time: float, position: Floats, velocity: Floats) -> Floats:
        return trial_acceleration(velocity, g, k)

    def with_spin(time: float, position: Floats, velocity: Floats) -> Floats:
        u = np.log(np.maximum(length(velocity) / mean_speed, 0.01))
        acceleration = trial_acceleration(velocity, g, _drifted(k, k_drifts, u, time))
        return acceleration + trial_lift(velocity, _drifted(lift, lift_drifts, u, time))

    return fly(with_spin if trials[L:].any() else with_drag, position, start_velocity, t)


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
        places = paths(trials, t, mean_speed).swapaxes(1, 2)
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

    def misfits_and_slopes(values: Floats) -> tuple[Floats, Floats]:
        # The nudged flights are flown together, so they cost little more than one.
        steps = _NUDGE * np.maximum(np.abs(values), 1)
        trials = np.repeat(start[:, None], 2 * len(free) + 1, axis=1)
        trials[free] = np.c_[values] + np.c_[0 * steps, np.diag(steps), -np.diag(steps)]
        found = misfits(trials)
        up, down = np.hsplit(found[:, 1:], 2)
        return found[:, 0], (up - down) / (2 * steps)

    values = start.copy()
    values[free], misses, slopes, settled = least_squares(misfits_and_slopes, start[free])
    if not slopes.any():  # even the first trial blew up
        raise ValueError("track is far from any flight under this gravity: check its units, or leave g free")
    return values, misses, slopes, settled
