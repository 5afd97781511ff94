"""Flight under any law, acceleration(t, position, velocity) -> (ax, ay), by SciPy, one shot at a time."""

import inspect
import itertools
import math
import reprlib
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats
from ..libraries import load
from ..student_code import Runaway, limited, their_line
from .bodies import EARTH, Body, Environment

Law = Callable[[float, Any, Any], Any]

MOST_LAW_SHOTS = 2000
_MOST_EVALUATIONS = 100_000  # of the law, in one flight
_LONGEST_FLIGHT = 1e9  # seconds
_PATIENCE = 5  # seconds of the computer's time, for one flight
_LEAST_STEPS = 40
_STRETCH = 1500  # evaluations, or about 100 steps, between looks at whether the law is stiff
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


class _Stiff(Exception):
    """The law pulls the velocity back so hard that only an implicit method can take steps of a useful length."""


class LawFlights:
    """A flat batch, each shot with its own law: that of spin in this `air`, or without one, the caller's own."""

    def __init__(self, starts: Floats, laws: Sequence[Law], air: Environment | None) -> None:
        load("scipy.integrate", _FEATURE)  # now, so that loading it does not count as the law's own time
        with np.errstate(all="ignore"):
            self._flights = [
                _fly(law, start, 3e-10, math.inf, _why_aloft(air)) if air else _fly_warily(law, start)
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


def _fly_warily(law: Law, start: Floats) -> _Flight:
    """A rough flight first, to learn how long it is. Long steps could stride over a short push."""
    last_asked = monotonic()

    def above_ground(t: float, position: Any, velocity: Any) -> Any:  # the last step looks under it
        nonlocal last_asked
        last_asked = monotonic()
        return law(t, (position[0], max(position[1], 0)), velocity)

    advice = "Its law must bring it down (y points up), and must not flicker"
    try:
        with limited(_PATIENCE):
            rough = _fly(above_ground, start, 1e-6, math.inf, advice)
            return (
                _fly(above_ground, start, 1e-11, rough.time / _LEAST_STEPS, advice) if rough.time else rough
            )
    except Runaway as error:
        cause = f"Has it a loop that never ends? {their_line(error)}"
        if monotonic() - last_asked < 0.1:
            cause = "It answers each time, but too slowly, or with a force that changes too often to follow."
        raise ValueError(f"acceleration took over {error} for one flight. {cause}") from None


def _fly(law: Law, start: Floats, tolerance: float, longest_step: float, why_aloft: str) -> _Flight:
    try:
        return _solve(law, start, "DOP853", tolerance, longest_step, why_aloft)
    except _Stiff:
        return _solve(law, start, "Radau", tolerance, longest_step, why_aloft)


def _stiffness(law: Law, t: float, state: Floats) -> float:
    """How many times a second the law would undo a small change of velocity."""
    place, velocity, nudge = state[:2], state[2:], 1e-6 * (abs(state[2:]).max() + 1e-3)
    nudged = np.array([law(t, place, velocity + change) for change in nudge * np.eye(2)])
    return -(nudged - law(t, place, velocity)).diagonal().min() / nudge


def _solve(
    law: Law, start: Floats, method: str, tolerance: float, longest_step: float, why_aloft: str
) -> _Flight:
    x, y, vx, vy = start.tolist()
    lift_off = vy or law(0, (x, y), (vx, vy))[1] or law(1e-6, (x, y), (vx, vy))[1]
    if y == 0 and lift_off <= 0:
        return _Flight(lambda t: np.multiply.outer(start, np.ones_like(t)), 0.0, start, 0.0, 0.0)
    evaluations, looked_at = itertools.count(1), 0.0
    failures: list[Exception] = []

    def never_lands(t: float, state: Floats) -> ValueError:
        return ValueError(
            f"the shot never lands. {why_aloft}. The solver gave up at t = {t:.3g} s, "
            f"with y = {state[1]:.3g} m and vy = {state[3]:.3g} m/s"
        )

    def rates(t: float, state: Floats) -> tuple[float, ...]:
        """A step that is too long may try a state that the flight never reaches. NaN has it shortened."""
        nonlocal looked_at
        x, y, vx, vy = state.tolist()
        if (count := next(evaluations)) > _MOST_EVALUATIONS:
            raise never_lands(t, state)
        if not abs(x) + abs(y) + abs(vx) + abs(vy) < 1e30:
            return _RETRY
        try:
            if method == "DOP853" and count % _STRETCH == 0:
                if _stiffness(law, t, state) * (t - looked_at) > 100:  # each step outlasts that undoing
                    raise _Stiff
                looked_at = t
            return vx, vy, *law(t, (x, y), (vx, vy))
        except (ArithmeticError, ValueError) as error:
            if not t:
                raise
            failures[:] = [error]
            return _RETRY

    def landing(t: float, state: Floats) -> float:
        return state[1] if t else 1  # a shot that starts on the ground has not landed

    def turning(t: float, state: Floats) -> float:
        return state[3] or 1e-300

    landing.terminal = True  # type: ignore[attr-defined]
    solved = load("scipy.integrate", _FEATURE).solve_ivp(
        rates,
        (0, _LONGEST_FLIGHT),
        start,
        method,
        dense_output=True,
        events=[landing, turning],
        rtol=tolerance,
        atol=10 * tolerance,
        max_step=longest_step,
    )
    if failures and not (solved.success and np.isfinite(solved.y).all()):
        raise failures[0]
    time, end, top = solved.t[-1], solved.y[:, -1], (y, 0.0)
    for before, t, state in zip(
        [0, *solved.t_events[1]], solved.t_events[1], solved.y_events[1], strict=False
    ):
        if state[1] < 0:  # it met the ground and rose again within one step
            brentq = load("scipy.optimize", _FEATURE).brentq
            time = brentq(lambda t: landing(t, solved.sol(t)), before, t, xtol=1e-14)
            return _Flight(solved.sol, time, solved.sol(time), top[1], top[0])
        top = max(top, (state[1], t))
    if not solved.t_events[0].size:
        raise never_lands(time, end)
    return _Flight(solved.sol, time, end, top[1], top[0])
