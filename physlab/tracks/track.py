"""A measured path."""

import os
from dataclasses import dataclass, replace

import numpy as np

from .. import checks as check
from ..checks import Floats
from ..files import save_table
from ..flight.bodies import BODIES
from ..flight.trajectory import launch
from .bounces import Bounce, bounces_of


@dataclass(frozen=True, eq=False)
class Track:
    """Times in s and positions in m, y up. x is None for a plain drop. `notes` say how a file was read."""

    t: Floats
    x: Floats | None
    y: Floats
    name: str = ""
    skipped_rows: int = 0
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("t", "y") if self.x is None else ("t", "x", "y"):
            values = check.numbers(name, getattr(self, name))
            if values.ndim != 1 or values.shape != np.shape(self.t):
                raise ValueError(f"{name} must be a flat list as long as t, got shape {values.shape}")
            object.__setattr__(self, name, check.read_only(values.copy()))
        if (stuck := np.flatnonzero(np.diff(self.t) <= 0)).size:
            raise ValueError(f"t must increase, got {self.t[stuck[0]]} and then {self.t[stuck[0] + 1]}")

    def __len__(self) -> int:
        return len(self.t)

    def __repr__(self) -> str:
        span = f" from {self.t[0]:.4g} to {self.t[-1]:.4g} s" if len(self) else ""
        return "\n".join([f"<Track {self.name!r}: {len(self)} points{span}>", *self.notes])

    def between(self, start: float, end: float) -> "Track":
        """The points from `start` to `end` seconds, both included."""
        keep = (self.t >= check.number("start", start)) & (self.t <= check.number("end", end))
        return replace(self, t=self.t[keep], x=None if self.x is None else self.x[keep], y=self.y[keep])

    @property
    def velocities(self) -> Floats:
        """Rows of (vx, vy) at the track's times, each from a parabola through that point and its neighbours."""
        if len(self) < 2:
            raise ValueError(f"velocities need at least 2 points, and the track has {len(self)}")
        return np.gradient(points_of(self), self.t, axis=0, edge_order=2 if len(self) > 2 else 1)

    def bounces(self) -> list[Bounce]:
        """Each bounce on a level floor, with its `time`, `restitution` and `restitution_error`."""
        return bounces_of(self.t, points_of(self))

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """The points as CSV text, also saved to a new file if `path` is given."""
        across = {} if self.x is None else {"x (m)": self.x}
        return save_table({"t (s)": self.t, **across, "y (m)": self.y}, path)


def points_of(track: Track) -> Floats:
    """Rows of (x, y), in which a drop has x = 0."""
    return np.column_stack([0 * track.y if track.x is None else track.x, track.y])


def simulated_track(seed: int = 0) -> Track:
    """A simulated table-tennis ball, filmed at 30 frames a second and marked to within about 5 mm."""
    flight = launch(7, 55, 1, BODIES["table-tennis ball"])
    t = np.arange(0, float(flight.flight_time), 1 / 30)
    noise = np.random.default_rng(check.count("seed", seed, 0, 2**63)).normal(0, 0.005, (t.size, 2))
    x, y = (flight.position(t) + noise).T
    return Track(t, x, y, "simulated table-tennis ball")
