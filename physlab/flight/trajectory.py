"""Launch a shot, or many at once, and ask where it is and where it lands."""

import os

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..files import save_table
from .bodies import EARTH, Body, Environment, drag_factor
from .laws import MOST_LAW_SHOTS, Law, LawFlights, checked_law
from .spin import feels_spin, spin_law
from .taylor import NEGLIGIBLE_DRAG, DragFlights
from .vacuum import VacuumFlights

MOST_SHOTS = 1_000_000


class Trajectory:
    """A flight from launch to landing, or a batch of them. Made by `launch`."""

    def __init__(self, flights: VacuumFlights | DragFlights | LawFlights, x0: Floats) -> None:
        self._flights = flights
        self._x0 = x0.flatten()
        self._shots = np.arange(x0.size).reshape(x0.shape)
        self.flight_time = self._per_shot(flights.flight_time)
        self.range = self._per_shot(flights.range)
        self.max_height = self._per_shot(flights.max_height)
        self.impact_velocity = self._per_shot(flights.impact_velocity)
        self.apex_time = self._per_shot(flights.apex_time)

    def position(self, t: ArrayLike) -> Floats:
        """(x, y) at t seconds after launch. After landing the shot rests where it landed."""
        return self.state(t)[0]

    def velocity(self, t: ArrayLike) -> Floats:
        """(vx, vy) at t seconds: the impact velocity at `flight_time`, and zero after it."""
        return self.state(t)[1]

    def to_csv(self, path: str | os.PathLike[str] | None = None, *, rows: int = 101) -> str:
        """Each flight at evenly spaced times as CSV text, also saved to a new file if `path` is given."""
        rows = check.count("rows", rows, 2, MOST_SHOTS)
        check.batch_shape(MOST_SHOTS, rows=(rows,), shots=(self._shots.size, 1))
        t = np.multiply.outer(np.linspace(0, 1, rows), self.flight_time)
        states = np.concatenate([t[..., None], *self.state(t)], axis=-1).reshape(rows, self._shots.size, 5)
        # A shot that lands at once has only one moment.
        shot, row = np.nonzero((states[..., 0].T > 0) | (np.arange(rows) == 0))
        columns = dict(
            zip(["t (s)", "x (m)", "y (m)", "vx (m/s)", "vy (m/s)"], states[row, shot].T, strict=True)
        )
        return save_table({"shot": shot.astype(float) + 1, **columns} if self._shots.ndim else columns, path)

    def __repr__(self) -> str:
        if self._shots.ndim:
            return f"<Trajectory: a batch of shape {self._shots.shape}>"
        return (
            f"<Trajectory: flight_time {self.flight_time:.6g} s, range {self.range:.6g} m, "
            f"max_height {self.max_height:.6g} m>"
        )

    def _per_shot(self, values: Floats) -> Floats:
        return check.read_only(values.reshape(self._shots.shape + values.shape[1:]))[()]

    def state(self, t: ArrayLike) -> tuple[Floats, Floats]:
        """Position and velocity, for the price of one."""
        t = check.numbers("t", t, 0, np.finfo(float).max)
        shape = check.batch_shape(t=t.shape, shots=self._shots.shape)
        shots, t = np.broadcast_to(self._shots, shape).ravel(), np.broadcast_to(t, shape).ravel()
        end = self._flights.flight_time[shots]
        position, velocity = self._flights.state(shots, np.minimum(t, end))
        position[:, 0] = np.where(t < end, position[:, 0], self._flights.range[shots]) + self._x0[shots]
        position[:, 1] = np.where(t < end, np.maximum(position[:, 1], 0), 0)
        velocity[t > end] = 0
        return position.reshape(*shape, 2), velocity.reshape(*shape, 2)


def launch(
    speed: ArrayLike,
    angle_deg: ArrayLike,
    height: ArrayLike = 0,
    body: Body | None = None,
    environment: Environment = EARTH,
    *,
    x0: ArrayLike = 0,
    spin_rpm: ArrayLike = 0,
    acceleration: Law | None = None,
) -> Trajectory:
    """Fly from (x0, height) to the ground at y = 0. With no body, the flight is in a vacuum.

    Spin is anticlockwise, which is backspin for a ball that moves right. `acceleration(t, position, velocity)`
    is a whole law of your own, gravity included, and returns (ax, ay).
    """
    given = {
        "speed": check.numbers("speed", speed, low=0),
        "angle_deg": check.numbers("angle_deg", angle_deg),
        "height": check.numbers("height", height, low=0),
        "x0": check.numbers("x0", x0),
        "spin_rpm": check.numbers("spin_rpm", spin_rpm),
    }
    check.batch_shape(MOST_SHOTS, **{name: values.shape for name, values in given.items()})
    speed, angle_deg, height, x0, spin_rpm = np.broadcast_arrays(*given.values())
    vx, vy = launch_velocity(speed.ravel(), np.fmod(angle_deg.ravel(), 360))
    vx, vy = vx + 0.0, vy + 0.0  # clears -0.0
    k, spins = drag_factor(body, environment), bool(given["spin_rpm"].any())
    if acceleration is not None or (spins and feels_spin(body, environment)):
        if x0.size > MOST_LAW_SHOTS:
            raise ValueError(
                f"with spin_rpm or acceleration, the limit is {MOST_LAW_SHOTS:,} shots; got {x0.size:,}"
            )
        if acceleration is None and body:
            laws = [spin_law(body, environment, spin) for spin in spin_rpm.ravel().tolist()]
        else:
            laws = [checked_law(acceleration, body, environment, spins)] * x0.size
        starts = np.column_stack([x0.ravel(), height.ravel(), vx, vy])
        return Trajectory(LawFlights(starts, laws, environment, acceleration), x0)
    if k < NEGLIGIBLE_DRAG:
        return Trajectory(VacuumFlights(vx, vy, height.flatten(), environment.gravity), x0)
    return Trajectory(DragFlights(vx, vy, height.flatten(), k, environment), x0)


def launch_velocity(speed: Floats, angle_deg: Floats) -> tuple[Floats, Floats]:
    """(vx, vy). `cosdg` and `sindg` are the cosine and sine of an angle in degrees."""
    return speed * cosdg(angle_deg), speed * sindg(angle_deg)


def cosdg(angle_deg: Floats) -> Floats:
    return _heading(angle_deg).real


def sindg(angle_deg: Floats) -> Floats:
    return _heading(angle_deg).imag


def _heading(angle_deg: Floats) -> np.ndarray:
    """cos + i sin. Whole quarter turns are made without π, so that a vertical shot has no sideways speed at all."""
    quarters = np.trunc(angle_deg / 90 + np.copysign(0.5, angle_deg)).astype(np.int64)
    return np.array([1, 1j, -1, -1j])[quarters % 4] * np.exp(1j * np.radians(angle_deg - 90 * quarters))
