"""Flight under any law, acceleration(t, position, velocity) -> (ax, ay), by SciPy, one shot at a time."""

import contextlib
import inspect
import math
import reprlib
from collections.abc import Sequence
from time import monotonic
from typing import Any

import numpy as np

from ..checks import Floats
from ..libraries import load
from ..student_code import Runaway, limited, their_line
from .bodies import EARTH, Body, Environment
from .law_steps import FEATURE, Flight, Law, Plan, fly, stiffness, turns_and_end

MOST_LAW_SHOTS = 2000
_PATIENCE = 5  # seconds of the computer's time, for one flight
# Under half of 1/60 s: a shot that a band brakes for 1/60 s would cross it in half that time if it went unnoticed.
_CHECK_EVERY = 2**-7
_MOMENT = 2**-16  # seconds, over which to measure a path's acceleration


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


class LawFlights:
    """A flat batch, each shot with its own law: that of spin in this `air`, or else the caller's `own`, checked."""

    def __init__(self, starts: Floats, laws: Sequence[Law], air: Environment, own: Law | None) -> None:
        load("scipy.integrate", FEATURE)  # now, so that loading it does not count as the law's own time
        smooth = Plan(tolerance=3e-10, longest_flight=1e9, why_aloft=_why_aloft(air))
        with np.errstate(all="ignore"):
            self._flights = [
                fly(law, start, smooth) if own is None else _OwnLaw(law, own).fly(start)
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

    def fly(self, start: Floats) -> Flight:
        advice = "Its law must bring it down (y points up) within an hour, and must not flicker"
        plan = Plan(1e-11, 3600, advice, longest_step=4, first_overlooked=self._first_overlooked)
        try:
            with limited(_PATIENCE):
                return fly(self._above_ground, start, plan)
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
        times = np.sort(np.append(beats, [t for t, _ in turns_and_end(step) if first < t < last]))
        early, late = times - _MOMENT, times + _MOMENT
        before, states, after = step(np.concatenate([early, times, late])).T.reshape(3, -1, 4)
        flown = (after - before)[:, 2:] / (late - early)[:, None]
        count = np.append(states[:, 1] < 0, True).argmax() + 1  # up to the first check after landing
        times, states, flown = times[:count], states[:count], flown[:count]
        gaps = abs(self._answers(times, states) - flown)
        negligible = 1e-9 * (10 + np.hypot(*states[:, 2:].T))  # m/s
        for n in np.flatnonzero(~(gaps.max(axis=1) * _CHECK_EVERY <= negligible)):
            # A stiff law answers the path's least error with a great force, which is soon spent.
            spent_in = 1 / stiffness(self._above_ground, times[n], states[n]).clip(min=1 / _CHECK_EVERY)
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
