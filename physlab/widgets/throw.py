"""A throw in a vacuum, for lesson 04."""

from typing import Any

import numpy as np

from ..checks import Floats
from ..flight.bodies import WORLDS, Environment
from ..flight.trajectory import Trajectory, launch
from .base import palette
from .base.controls import button, choice, slider
from .base.figure import SliderFigure, arrow, fixed, show, with_gaps
from .base.files import download_button
from .base.shot import draw_ground, sample

_MOST_TRAILS = 8


class ThrowLab(SliderFigure):
    """A parabola with a time scrubber. Controls: speed, angle_deg, height, world, gravity, time_percent."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "speed": slider("Speed (m/s)", 20, 1, 50, 0.5, 1),
                "angle_deg": slider("Angle (°)", 45, -90, 90, 0.5, 1),
                "height": slider("Launch height (m)", 0, 0, 50, 0.5, 1),
                "time_percent": slider("Time (% of flight)", 25, 0, 100, 1),
                "world": choice("World", [*WORLDS, "custom"], "Earth"),
                "gravity": slider("Gravity (m/s²)", 9.81, 1, 25, 0.01, 2),
            },
            "The arc of a throw in a vacuum, with the velocity and its two components at one moment.",
        )
        self._axes = self._panel((88, 50, 792, 275), "x (m)", "y (m)")
        draw_ground(self._axes)
        self._flight: Trajectory
        self._kept: list[Floats] = []
        self._trails = self._line(self._axes, palette.THIRD, ":", label="kept trails")
        self._path = self._line(self._axes, palette.SUBJECT, label="path")
        self._parts = self._line(self._axes, palette.VELOCITY, linewidth=1.2, label="vx and vy")
        self._velocity = self._line(self._axes, palette.VELOCITY, linewidth=3, label="velocity")
        self._ball = self._line(self._axes, palette.SUBJECT, "o", markersize=10)
        self._legend()
        table = download_button("simulated-throw.csv", lambda: self._flight.to_csv())
        self._lay_out(
            settings, [button("Keep this trail", self._keep), button("Clear trails", self._clear), table]
        )

    def _keep(self) -> None:
        self._kept = [*self._kept, np.array(self._path.get_xydata())][-_MOST_TRAILS:]
        self._redraw()

    def _clear(self) -> None:
        self._kept = []
        self._redraw()

    def _restart(self) -> None:
        super()._restart()
        self._kept = []

    def _follow(self, name: str) -> None:
        world, gravity = self.controls["world"], self.controls["gravity"]
        if name == "world" and world.value in WORLDS:
            gravity.value = WORLDS[world.value].gravity
        elif name == "gravity":
            matches = (known for known in WORLDS if abs(WORLDS[known].gravity - gravity.value) < 1e-9)
            world.value = next(matches, "custom")

    def _draw(self) -> dict[str, str]:
        speed, angle, height, g, percent = self._values(
            "speed", "angle_deg", "height", "gravity", "time_percent"
        )
        flight = self._flight = launch(speed, angle, height, environment=Environment(gravity=g))
        times, path = sample(flight)
        t = flight.flight_time * (percent / 100)
        position, velocity = flight.position(t), flight.velocity(t)
        # Arrows keep one scale through a flight, and the frame has room for all of them.
        seconds = min(0.14 * np.hypot(*flight.impact_velocity) / g, 0.3 * flight.flight_time or np.inf)
        self._frame(
            self._axes, [(0, 0), path, path + seconds * flight.velocity(times), *self._kept], equal=True
        )
        head = np.ptp(self._axes.get_ylim()) / 32
        across, up = (arrow(position, seconds * part, head) for part in np.diag(velocity))
        show(self._trails, with_gaps(self._kept))
        show(self._path, path)
        show(self._parts, with_gaps([across, up]))
        show(self._velocity, arrow(position, seconds * velocity, head))
        show(self._ball, position)
        return {
            "t": f"{fixed(t)} s",
            "x": f"{fixed(position[0])} m",
            "y": f"{fixed(position[1])} m",
            "vx": f"{fixed(velocity[0])} m/s",
            "vy": f"{fixed(velocity[1])} m/s",
            "Flight time": f"{flight.flight_time:.3f} s",
            "Range": f"{flight.range:z.3f} m",
            "Highest point": f"{flight.max_height:.3f} m",
        }
