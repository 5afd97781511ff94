"""Flight under any law, by SciPy, one shot at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

from ..checks import Floats
from ..student_code import TookTooLong, their_line, time_limit
from .laws import Law

MOST_LAW_SHOTS = 2000
_MOST_EVALUATIONS = 100_000  # of the law, in one flight
_LONGEST_FLIGHT = 1e9  # seconds
_PATIENCE = 5  # seconds of the computer's time, for one flight
_LEAST_STEPS = 40
_RETRY = (math.nan,) * 4


class _Flight(NamedTuple):
    path: Callable[[Any], Floats]  # (x, y, vx, vy) at any times
    time: float
    end: Floats
    apex_time: float
    max_height: float


class LawFlights:
    """A flat batch, each shot with its own law. A law that is not known to be `smooth` may switch on and off."""

    def __init__(self, starts: Floats, laws: Sequence[Law], smooth: bool) -> None:
        with np.errstate(all="ignore"):
            self._flights = list(map(_fly_smooth if smooth else _fly_warily, laws, starts))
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


def _fly_smooth(law: Law, start: Floats) -> _Flight:
    return _fly(law, start, 3e-10, math.inf)


def _fly_warily(law: Law, start: Floats) -> _Flight:
    """A rough flight first, to learn how long it is. Long steps could stride over a short push."""

    def above_ground(t: float, position: Any, velocity: Any) -> Any:  # the last step looks under it
        return law(t, (position[0], max(position[1], 0)), velocity)

    try:
        with time_limit(_PATIENCE):
            rough = _fly(above_ground, start, 1e-6, math.inf)
            return _fly(above_ground, start, 1e-11, rough.time / _LEAST_STEPS) if rough.time else rough
    except TookTooLong as error:
        raise ValueError(
            f"acceleration took over {_PATIENCE} s for one flight. Has it a loop that never ends? {their_line(error)}"
        ) from None


def _fly(law: Law, start: Floats, tolerance: float, longest_step: float) -> _Flight:
    x, y, vx, vy = start.tolist()
    lift_off = vy or law(0, (x, y), (vx, vy))[1] or law(1e-6, (x, y), (vx, vy))[1]
    if y == 0 and lift_off <= 0:
        return _Flight(lambda t: np.multiply.outer(start, np.ones_like(t)), 0.0, start, 0.0, 0.0)
    budget = iter(range(_MOST_EVALUATIONS))
    failures: list[Exception] = []

    def rates(t: float, state: Floats) -> tuple[float, ...]:
        """A step that is too long may try a state that the flight never reaches. NaN has it shortened."""
        x, y, vx, vy = state.tolist()
        if next(budget, None) is None:
            raise ValueError(
                f"the shot never lands: at t = {t:.3g} s, where the solver gives up, y is {y:.3g} m. "
                "Its law must bring it down, and must not flicker or be violently strong"
            )
        try:
            return (
                (vx, vy, *law(t, (x, y), (vx, vy))) if abs(x) + abs(y) + abs(vx) + abs(vy) < 1e30 else _RETRY
            )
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
    solved = solve_ivp(
        rates,
        (0, _LONGEST_FLIGHT),
        start,
        "DOP853",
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
            time = brentq(lambda t: landing(t, solved.sol(t)), before, t, xtol=1e-14)
            return _Flight(solved.sol, time, solved.sol(time), top[1], top[0])
        top = max(top, (state[1], t))
    if not solved.t_events[0].size:
        raise ValueError(
            f"the shot never lands: at t = {time:.3g} s it is at y = {end[1]:.3g} m, with vy = {end[3]:.3g} m/s. "
            "Its law must bring it down, and y points up"
        )
    return _Flight(solved.sol, time, end, top[1], top[0])
