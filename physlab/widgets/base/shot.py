"""What the flight views share."""

import numpy as np
from matplotlib.axes import Axes

from ...checks import Floats
from ...flight.trajectory import Trajectory


def sample_times(flight: Trajectory) -> Floats:
    """Times along each flight, on the first axis. They are closer early on, where drag bends it most."""
    return np.multiply.outer(np.linspace(0, 1, 81) ** 2, flight.flight_time)


def sample(flight: Trajectory) -> tuple[Floats, Floats]:
    t = sample_times(flight)
    return t, flight.position(t)


def draw_ground(axes: Axes) -> None:
    axes.axhspan(-1e5, 0, color="#ece7dc", zorder=0)
    axes.axhline(0, color="#8a8272", linewidth=1)
