"""Flies a batch of trial flights from time 0 to 1, by the Runge-Kutta step of lesson 05."""

import inspect
from typing import Any

import numpy as np

from ..checks import Floats
from ..flight.laws import Law
from ..flight.steppers import step_rk4

_TOLERANCE = 1e-7  # between a step and its two halves, which are far closer than that to the truth
_MOST_TRIES = 400
_FAR_AWAY = 1e30
_WHOLE_AND_HALF = np.reshape([1, 0.5], (2, 1, 1))
_step = inspect.unwrap(step_rk4)  # its checks would take longer than the step, and refuse a law for a batch


@np.errstate(all="ignore")  # a step that overflows is tried again, shorter
def fly(law: Law, position: Floats, velocity: Floats, t: Floats) -> Floats:
    """Positions as (time, trial, axis). If any flight blows up, all are far away.

    All trials take the same steps, so the differences between them are smooth.
    """
    times, states, dt = [0.0], [np.array([position, velocity])], 0.1
    for _ in range(_MOST_TRIES):
        time, state = times[-1], states[-1]
        whole, half = _advanced(law, state, time, dt * _WHOLE_AND_HALF).swapaxes(0, 1)
        halves = _advanced(law, half, time + dt / 2, dt / 2)
        error = (abs(halves - whole) / (1 + abs(state))).max() / _TOLERANCE
        if error <= 1:
            times += [time + dt / 2, time + dt]
            states += [half, halves + (halves - whole) / 15]  # halving leaves a sixteenth of the error
        if times[-1] >= 1:
            return _between_steps(law, np.array(times), np.stack(states, axis=1), t)
        growth = min(0.9 / (error + 1e-9) ** 0.2, 5) if error < 1e5 else 0.1
        dt = min(dt * growth, 1 - times[-1] + 1e-9)
        if dt < 1e-9:
            break
    return np.full((t.size, *position.shape), _FAR_AWAY)


def _advanced(law: Law, state: Floats, time: float, dt: float | Floats) -> Floats:
    return np.array(_step(*state, dt, acceleration=law, t=time))


def _between_steps(law: Law, times: Any, states: Floats, t: Floats) -> Floats:
    """Hermite's curve of degree 5, which has the position, velocity and acceleration of the states on either side."""
    positions, velocities = states
    accelerations = law(times[:, None, None], positions, velocities)
    before = np.searchsorted(times[1:-1], t)
    places = np.zeros((t.size, *positions.shape[1:]))
    for near, far in (before, before + 1), (before + 1, before):
        dt = (t - times[near])[:, None, None]
        share = dt / (times[far] - times[near])[:, None, None]
        weight = (1 - share) ** 3
        places += weight * (1 + 3 * share + 6 * share**2) * positions[near]
        places += weight * (1 + 3 * share) * dt * velocities[near]
        places += weight * dt**2 / 2 * accelerations[near]
    return places
