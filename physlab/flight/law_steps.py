"""Flies one shot under a law, by SciPy's steps, until it meets the ground."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats
from ..libraries import load

Law = Callable[[float, Any, Any], Any]

_MOST_EVALUATIONS = 100_000  # of the law by the solver, in one flight
_STRETCH = 100  # steps between looks at whether the law is stiff
_SHARES = np.linspace(0, 1, 33)  # of a step, at which to see whether the shot has turned
_RETRY = (math.nan,) * 4
FEATURE = "flight with spin or a law of your own"


class Flight(NamedTuple):
    path: Callable[[Any], Floats]  # (x, y, vx, vy) at any times
    time: float
    end: Floats
    apex_time: float
    max_height: float


class Plan(NamedTuple):
    """How to solve a flight. Times are in seconds."""

    tolerance: float
    longest_flight: float
    why_aloft: str
    longest_step: float = math.inf
    first_overlooked: Callable[[Any], float | None] = lambda step: None


def _slopes(law: Law, t: float, state: Floats) -> Floats:
    """How (vx, vy, ax, ay) changes with (x, y, vx, vy). The gentler side counts, since the other may have a jump."""

    def rates(state: Floats) -> Floats:
        try:
            return np.array([*state[2:], *law(t, state[:2], state[2:])])
        except (ArithmeticError, ValueError):
            return np.array(_RETRY)

    here, sizes = rates(state), 1e-7 * (abs(state) + 1e-2)
    ahead, behind = (
        np.array([rates(state + nudge) - here for nudge in np.diag(side * sizes)]).T / (side * sizes)
        for side in (1, -1)
    )
    return np.nan_to_num(np.where(abs(ahead) < abs(behind), ahead, behind))


def stiffness(law: Law, t: float, state: Floats) -> Floats:
    """How many times a second the law would undo a small change of vx, and of vy."""
    return -_slopes(law, t, state).diagonal()[2:]


def fly(law: Law, start: Floats, plan: Plan) -> Flight:
    """Take steps until one meets the ground."""
    x, y, vx, vy = start.tolist()
    lift_off = vy or law(0, (x, y), (vx, vy))[1] or law(1e-6, (x, y), (vx, vy))[1]
    if y == 0 and lift_off <= 0:
        return Flight(lambda t: np.multiply.outer(start, np.ones_like(t)), 0.0, start, 0.0, 0.0)
    steps, top, coming = [], (y, 0.0), _steps(law, start, plan)
    while True:
        steps.append(step := next(coming))
        before = step.t_old
        for t, height in turns_and_end(step):  # it may meet the ground and rise again within one step
            if t and height <= 0:
                time = _root(lambda t: step(t)[1] if t else 1, before, t)  # starting on it is not landing
                path = load("scipy.integrate", FEATURE).OdeSolution([0, *(each.t for each in steps)], steps)
                return Flight(path, time, step(time), top[1], top[0])
            top, before = max(top, (height, t)), t


def turns_and_end(step: Any) -> list[tuple[float, float]]:
    """The time and height at each change of sign of vx or vy within a step, and at its end."""
    times = step.t_old + (step.t - step.t_old) * _SHARES
    states = step(times)

    def turn(axis: int, n: int) -> tuple[float, float]:
        time = _root(lambda t: step(t)[2 + axis] or 1e-300, times[n], times[n + 1])
        return time, step(time)[1]

    return [*sorted(map(turn, *np.diff(states[2:] >= 0).nonzero())), (times[-1], states[1, -1])]


def _root(value: Callable[[float], float], early: float, late: float) -> float:
    if (value(early) > 0) == (value(late) > 0):
        return early  # rounding has put it just before
    return load("scipy.optimize", FEATURE).brentq(value, early, late, xtol=1e-15, disp=False)


def _steps(law: Law, start: Floats, plan: Plan) -> Iterator[Any]:
    """SciPy's steps, each a function from times to states. One that overlooked a push is taken again, to end in it."""
    integrate = load("scipy.integrate", FEATURE)
    evaluations, taken = itertools.count(1), itertools.count(1)
    failures: list[Exception] = []
    t, state, looked_at = 0.0, start, 0.0

    def never_lands() -> ValueError:
        return ValueError(
            f"the shot never lands. {plan.why_aloft}. The solver gave up at t = {t:.4g} s, "
            f"with y = {state[1]:.3g} m and vy = {state[3]:.3g} m/s"
        )

    def rates(t: float, state: Floats) -> tuple[float, ...]:
        """A step that is too long may try a state that the flight never reaches. NaN has it shortened."""
        x, y, vx, vy = state.tolist()
        if next(evaluations) > _MOST_EVALUATIONS:
            raise never_lands()
        if not abs(x) + abs(y) + abs(vx) + abs(vy) < 1e30:
            return _RETRY
        try:
            return vx, vy, *law(t, (x, y), (vx, vy))
        except (ArithmeticError, ValueError) as error:
            if not t:
                raise
            failures[:] = [error]
            return _RETRY

    def solver_until(stop: float) -> Any:
        rtol = plan.tolerance
        return method(rates, t, state, stop, rtol=rtol, atol=10 * rtol, max_step=plan.longest_step)

    method = explicit = integrate.DOP853
    solver = solver_until(plan.longest_flight)
    while t < plan.longest_flight:
        if solver.status == "finished":
            solver = solver_until(plan.longest_flight)
        solver.step()
        if solver.status == "failed":
            # A hard push can begin more sharply than t has digits for, so stride over its edge.
            solver = explicit(rates, t, state, t + 64 * math.ulp(t), atol=1)
            solver.step()
        if solver.status == "failed":
            raise failures[0] if failures else never_lands()
        step = solver.dense_output()
        if overlooked := plan.first_overlooked(step):
            solver = solver_until(overlooked)
            continue
        yield step
        t, state = solver.t, solver.y
        if method is explicit and next(taken) % _STRETCH == 0:
            # The law is stiff if it undoes a change in less than a step.
            if stiffness(law, t, state).max() * (t - looked_at) > _STRETCH:
                method = functools.partial(integrate.Radau, jac=functools.partial(_slopes, law))
                solver = solver_until(plan.longest_flight)
            looked_at = t
    raise never_lands()
