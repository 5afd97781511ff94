"""Flight under any law, acceleration(t, position, velocity) -> (ax, ay), by SciPy, one shot at a time."""

import contextlib
import functools
import inspect
import itertools
import math
import reprlib
from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats
from ..libraries import load
from ..student_code import Runaway, limited, their_line
from .bodies import EARTH, Body, Environment

Law = Callable[[float, Any, Any], Any]

MOST_LAW_SHOTS = 2000
_MOST_EVALUATIONS = 100_000  # of the law by the solver, in one flight
_PATIENCE = 5  # seconds of the computer's time, for one flight
# Under half of 1/60 s: a shot that a band brakes for 1/60 s would cross it in half that time if it went unnoticed.
_CHECK_EVERY = 2**-7
_MOMENT = 2**-16  # seconds, over which to measure a path's acceleration
_STRETCH = 100  # steps between looks at whether the law is stiff
_SHARES = np.linspace(0, 1, 33)  # of a step, at which to see whether the shot has turned
_RETRY = (math.nan,) * 4
_FEATURE = "flight with spin or a law of your own"


def checked_law(acceleration: Any, body: Body | None, environment: Environment, spins: bool = False) -> Law:
    """The law, given arrays of its own, and held to returning two finite numbers."""
    try:
        inspect.signature(acceleration).bind(0, 0, 0)
    except (TypeError, ValueError):
        raise TypeError(
            f"acceleration must be a function of (t, position, velocity), got {reprlib.repr(acceleration)}"
        ) from None
    for name, given in ("body", body is not None), ("spin_rpm", spins), ("environment", environment != EARTH):
        if given:
            raise ValueError(f"acceleration is the whole law, gravity included, so give no {name} with it")

    def law(t: float, position: Any, velocity: Any) -> tuple[float, float]:
        def when() -> str:
            return "at t = {:.6g}, position ({:.6g}, {:.6g}) and velocity ({:.6g}, {:.6g})".format(
                t, *position, *velocity
            )

        try:
            result = acceleration(float(t), np.array(position), np.array(velocity))
        except Exception as error:
            error.add_note(f"The law raised this {when()}, {their_line(error)}".rstrip(", "))
            raise
        try:
            ax, ay = np.asarray(result).tolist()
            finite = math.isfinite(ax) and math.isfinite(ay)
        except (TypeError, ValueError, OverflowError):
            forgot = ". Is a return missing?" if result is None else ""
            raise TypeError(
                f"acceleration must return two real numbers, (ax, ay), but gave {reprlib.repr(result)} {when()}{forgot}"
            ) from None
        if not finite:
            raise ValueError(f"acceleration must return finite numbers, but gave ({ax}, {ay}) {when()}")
        return float(ax), float(ay)

    return law


class _Flight(NamedTuple):
    path: Callable[[Any], Floats]  # (x, y, vx, vy) at any times
    time: float
    end: Floats
    apex_time: float
    max_height: float


class _Plan(NamedTuple):
    """How to solve a flight. Times are in seconds."""

    tolerance: float
    longest_flight: float
    why_aloft: str
    longest_step: float = math.inf
    first_overlooked: Callable[[Any], float | None] = lambda step: None


class LawFlights:
    """A flat batch, each shot with its own law: that of spin in this `air`, or else the caller's `own`, checked."""

    def __init__(self, starts: Floats, laws: Sequence[Law], air: Environment, own: Law | None) -> None:
        load("scipy.integrate", _FEATURE)  # now, so that loading it does not count as the law's own time
        smooth = _Plan(tolerance=3e-10, longest_flight=1e9, why_aloft=_why_aloft(air))
        with np.errstate(all="ignore"):
            self._flights = [
                _fly(law, start, smooth) if own is None else _OwnLaw(law, own).fly(start)
                for law, start in zip(laws, starts, strict=True)
            ]
        self._x0 = starts[:, 0]
        self.flight_time, self.apex_time, self.max_height = (
            np.array([(flight.time, flight.apex_time, flight.max_height) for flight in self._flights])
            .reshape(-1, 3)
            .T
        )
        ends = np.array([flight.end for flight in self._flights]).reshape(-1, 4)
        self.range, self.impact_velocity = ends[:, 0] - self._x0, ends[:, 2:]

    def state(self, shots: np.ndarray, t: Floats) -> tuple[Floats, Floats]:
        """Positions, from x0, and velocities of these shots at these times within their flights."""
        states = np.empty((t.size, 4))
        for shot in np.unique(shots):
            states[shots == shot] = self._flights[shot].path(t[shots == shot]).T
        states[:, 0] -= self._x0[shots]
        return states[:, :2], states[:, 2:]


def _why_aloft(air: Environment) -> str:
    if air.wind[1] > 0:
        return f"The wind blows upwards at {air.wind[1]:g} m/s, and holds it up"
    return f"Gravity is {air.gravity:g}, and does not bring it down"


class _OwnLaw:
    """A law that may do anything at any moment, so that each of the solver's steps is checked against it."""

    def __init__(self, checked: Law, unchecked: Law) -> None:
        self._checked, self._unchecked = checked, unchecked
        self._last_asked, self._reached = monotonic(), 0.0

    def fly(self, start: Floats) -> _Flight:
        advice = "Its law must bring it down (y points up) within an hour, and must not flicker"
        plan = _Plan(1e-11, 3600, advice, longest_step=4, first_overlooked=self._first_overlooked)
        try:
            with limited(_PATIENCE):
                return _fly(self._above_ground, start, plan)
        except Runaway as error:
            cause = f"Has it a loop that never ends? {their_line(error)}"
            if monotonic() - self._last_asked < 0.1:
                cause = (
                    "It answers each time, but too slowly, or with a force that changes too often to follow. "
                    f"The shot was still in the air at t = {self._reached:.4g} s."
                )
            raise ValueError(f"acceleration took over {error} for one flight. {cause}") from None

    def _above_ground(self, t: float, position: Any, velocity: Any) -> Any:  # the last step looks under it
        self._last_asked = monotonic()
        return self._checked(t, (position[0], max(position[1], 0)), velocity)

    def _first_overlooked(self, step: Any) -> float | None:
        """The first check within this step at which the path's acceleration is not the law's."""
        self._reached = step.t_old
        first, last = step.t_old + _MOMENT, step.t - _MOMENT  # the solver has looked at both ends
        if first >= last:
            return None
        beats = _CHECK_EVERY * np.arange(math.ceil(first / _CHECK_EVERY), last / _CHECK_EVERY)
        # Where it turns back, it may have reached only just past the edge of a band.
        times = np.sort(np.append(beats, [t for t, _ in _turns_and_end(step) if first < t < last]))
        early, late = times - _MOMENT, times + _MOMENT
        before, states, after = step(np.concatenate([early, times, late])).T.reshape(3, -1, 4)
        flown = (after - before)[:, 2:] / (late - early)[:, None]
        count = np.append(states[:, 1] < 0, True).argmax() + 1  # up to the first check after landing
        times, states, flown = times[:count], states[:count], flown[:count]
        gaps = abs(self._answers(times, states) - flown)
        negligible = 1e-9 * (10 + np.hypot(*states[:, 2:].T))  # m/s
        for n in np.flatnonzero(~(gaps.max(axis=1) * _CHECK_EVERY <= negligible)):
            # A stiff law answers the path's least error with a great force, which is soon spent.
            spent_in = 1 / _stiffness(self._above_ground, times[n], states[n]).clip(min=1 / _CHECK_EVERY)
            if not (gaps[n] * spent_in).max() <= negligible[n]:
                return float(times[n])
        return None

    def _answers(self, times: Floats, states: Floats) -> Floats:
        """Unchecked, for speed. A fault gives NaN, which sends the solver there to report it."""
        positions, velocities = np.maximum(states[:, :2], (-math.inf, 0)), states[:, 2:].copy()
        answers = np.full_like(positions, math.nan)
        with contextlib.suppress(Exception):
            for n, (t, position, velocity) in enumerate(
                zip(times.tolist(), positions, velocities, strict=True)
            ):
                self._last_asked = monotonic()
                answers[n] = self._unchecked(t, position, velocity)
        return answers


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


def _stiffness(law: Law, t: float, state: Floats) -> Floats:
    """How many times a second the law would undo a small change of vx, and of vy."""
    return -_slopes(law, t, state).diagonal()[2:]


def _fly(law: Law, start: Floats, plan: _Plan) -> _Flight:
    """Take steps until one meets the ground."""
    x, y, vx, vy = start.tolist()
    lift_off = vy or law(0, (x, y), (vx, vy))[1] or law(1e-6, (x, y), (vx, vy))[1]
    if y == 0 and lift_off <= 0:
        return _Flight(lambda t: np.multiply.outer(start, np.ones_like(t)), 0.0, start, 0.0, 0.0)
    steps, top, coming = [], (y, 0.0), _steps(law, start, plan)
    while True:
        steps.append(step := next(coming))
        before = step.t_old
        for t, height in _turns_and_end(step):  # it may meet the ground and rise again within one step
            if t and height <= 0:
                time = _root(lambda t: step(t)[1] if t else 1, before, t)  # starting on it is not landing
                path = load("scipy.integrate", _FEATURE).OdeSolution([0, *(each.t for each in steps)], steps)
                return _Flight(path, time, step(time), top[1], top[0])
            top, before = max(top, (height, t)), t


def _turns_and_end(step: Any) -> list[tuple[float, float]]:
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
    return load("scipy.optimize", _FEATURE).brentq(value, early, late, xtol=1e-15, disp=False)


def _steps(law: Law, start: Floats, plan: _Plan) -> Iterator[Any]:
    """SciPy's steps, each a function from times to states. One that overlooked a push is taken again, to end in it."""
    integrate = load("scipy.integrate", _FEATURE)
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
        if (
            solver.status == "failed"
        ):  # a hard push can begin more sharply than t has digits for: stride over its edge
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
            if (
                _stiffness(law, t, state).max() * (t - looked_at) > _STRETCH
            ):  # each step outlasts that undoing
                method = functools.partial(integrate.Radau, jac=functools.partial(_slopes, law))
                solver = solver_until(plan.longest_flight)
            looked_at = t
    raise never_lands()
