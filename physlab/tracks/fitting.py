"""Measure gravity and drag from a track."""

import math
import os

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..files import save_table
from ..flight.bodies import EARTH, Body, Environment, drag_factor
from .doubts import doubts, margin
from .least_squares import VX, G, K, L, Solution, solve
from .track import Track

MOST_POINTS = 100_000


class Fit:
    """The flight that passes closest to a track. Made by `fit_flight`. Errors are standard errors."""

    def __init__(
        self,
        track: Track,
        solution: Solution,
        parabola: "Fit | None" = None,
        warnings: tuple[str, ...] = (),
        k_per_cd: float | None = None,
    ) -> None:
        self.track, self._solution = track, solution
        values, errors = solution.values, np.sqrt(solution.covariance.diagonal())
        self.launch_position, self.launch_position_error = values[:VX].copy(), errors[:VX]
        self.launch_velocity, self.launch_velocity_error = values[VX:G].copy(), errors[VX:G]
        self.gravity, self.gravity_error = float(values[G]), float(errors[G])
        self.drag_factor, self.drag_factor_error = float(values[K]), float(errors[K])
        self.lift_factor, self.lift_factor_error = float(values[L]), float(errors[L])
        self.gravity_interval, self.drag_factor_interval, self.lift_factor_interval = (
            (float(values[i] - margin(solution, i)), float(values[i] + margin(solution, i)))
            for i in (G, K, L)
        )
        self.residuals = (
            solution.residuals if track.x is not None else np.pad(solution.residuals, ((0, 0), (1, 0)))
        )
        self.rms_residual = float(np.sqrt(np.mean(solution.residuals**2)))
        self.terminal_speed: float | None = None
        self.terminal_speed_error: float | None = None
        if self.gravity > 0 and self.drag_factor > 0:
            self.terminal_speed = math.sqrt(self.gravity / self.drag_factor)
            slopes = self.terminal_speed / 2 * np.array([1 / self.gravity, -1 / self.drag_factor])
            self.terminal_speed_error = math.sqrt(abs(slopes @ solution.covariance[G:L, G:L] @ slopes))
        self.drag_coefficient = self.drag_factor / k_per_cd if k_per_cd else None
        self.drag_coefficient_error = self.drag_factor_error / k_per_cd if k_per_cd else None
        self.parabola = parabola or self
        self.warnings = warnings

    def position(self, t: ArrayLike) -> Floats:
        """The fitted (x, y) at times within the track."""
        start, end = self.track.t[0], self.track.t[-1]
        return self._solution.position(check.numbers("t", t, start, end) - start)

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """The points, both fits and the residuals as CSV text, also saved to a new file if `path` is given."""
        track, columns = self.track, {"t (s)": self.track.t}
        axes = [
            (i, name, seen)
            for i, (name, seen) in enumerate([("x", track.x), ("y", track.y)])
            if seen is not None
        ]
        columns |= {f"{name} (m)": seen for _, name, seen in axes}
        for label, fit in ("fitted", self), ("parabola", self.parabola):
            columns |= {f"{label} {name} (m)": seen - fit.residuals[:, i] for i, name, seen in axes}
        columns |= {f"residual {name} (m)": self.residuals[:, i] for i, name, _ in axes}
        return save_table(columns, path)

    def __repr__(self) -> str:
        lines = [
            f"g = {with_error(self.gravity, self.gravity_error)} m/s²",
            f"k = {with_error(self.drag_factor, self.drag_factor_error)} /m",
            f"typical residual {1000 * self.rms_residual:.3g} mm",
        ]
        if self.lift_factor_error:
            lines.insert(2, f"l = {with_error(self.lift_factor, self.lift_factor_error)} /m")
        if self.drag_coefficient is not None:
            lines.append(f"Cd = {with_error(self.drag_coefficient, self.drag_coefficient_error)}")
        if self.terminal_speed is not None:
            lines.append(f"terminal speed {with_error(self.terminal_speed, self.terminal_speed_error)} m/s")
        return "\n".join([*lines, *self.warnings])


def with_error(value: float, error: float | None) -> str:
    """The error to two significant digits, and the value to the same place."""
    if not error:
        return f"{value:g} (held)"
    decimals = 1 - math.floor(math.log10(float(f"{error:.1e}")))
    if not -4 < decimals < 9:
        return f"{value:.6g} ± {error:.1e}"
    return " ± ".join(f"{round(part, decimals):z.{max(decimals, 0)}f}" for part in (value, error))


def fit_flight(
    track: Track,
    gravity: float | None = None,
    *,
    mass: float | None = None,
    diameter: float | None = None,
    air_density: float = EARTH.air_density,
    lift: bool = False,
) -> Fit:
    """Fit the launch state, the drag factor and gravity, unless that is given. Mass and diameter give Cd.

    With `lift` it also fits l in a = l |v| (-vy, vx), which is positive for anticlockwise spin.
    """
    check.instance("track", track, Track)
    if check.instance("lift", lift, bool) and track.x is None:
        raise ValueError("lift pushes sideways, so it cannot be measured on a drop with no x")
    gravity = None if gravity is None else check.number("gravity", gravity, check.SMALLEST)
    air = Environment(air_density=check.number("air_density", air_density, check.SMALLEST))
    if (mass is None) != (diameter is None):
        raise ValueError("mass and diameter must be given together, to find Cd")
    body = None if mass is None else Body(mass, check.number("diameter", diameter, check.SMALLEST), 1)
    least = 5 if track.x is None or lift else 4
    if len(track) < least:
        raise ValueError(
            f"track has too few points to fit: {len(track)}. It needs {least}, and 10 or more are better"
        )
    if len(track) > MOST_POINTS:
        raise ValueError(
            f"track must have at most {MOST_POINTS:,} points, got {len(track):,}: use track.between()"
        )
    gaps = np.diff(track.t)
    if gaps.sum() < 1e-9 or np.count_nonzero(gaps > 1e-6 * gaps.sum()) < least - 1:
        raise ValueError(
            "track must have its times spread out, but nearly all are the same: check the time column"
        )

    free = solve(track, None, with_drag=True, with_lift=lift)
    solution = free if gravity is None else solve(track, gravity, with_drag=True, with_lift=lift)
    k_per_cd = drag_factor(body, air) if body else None
    parabola = solve(track, None, with_drag=False)
    warnings = doubts(track, solution, free, parabola, gravity or EARTH.gravity, k_per_cd)
    return Fit(track, solution, Fit(track, parabola), warnings, k_per_cd)
