"""Tunnelling and its cure, for lesson 03."""

from typing import Any

import numpy as np

from ..collisions.contact import Circle, collide
from ..collisions.impacts import time_of_impact
from .base import palette
from .base.controls import slider
from .base.live import LiveCanvas
from .base.screen import Screen

_BULLET = Circle((0, 0), 0.1)
_TARGET = Circle((5, 0), 0.2)
_LANE = 8
_LANES = {
    "Look for an overlap once a frame": 0.65,
    "Solve for the time of impact": -0.95,
}  # and their heights


class BulletLab(LiveCanvas):
    """A bullet checked once a frame, against one whose impact is solved for. Controls: speed, frame_rate."""

    _controls_are_the_model = True

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "speed": slider("Bullet speed (m/s)", 120, 10, 900, 5),
                "frame_rate": slider("Frames a second", 60, 20, 240, 5),
            },
            "Two lanes with a bullet's position in each frame. Above, it may skip the target. Below, it hits.",
            buttons=["reset"],
        )
        self._lay_out(settings)

    def _draw(self, screen: Screen) -> None:
        speed, rate = self._values("speed", "frame_rate")
        xs = speed * np.arange(_LANE * rate / speed) / rate
        seen = [x for x in xs[abs(xs - 5) < 1] if collide(Circle((x, 0), _BULLET.radius), _TARGET)][:1]
        time = time_of_impact(_BULLET, (speed, 0), _TARGET, (0, 0))
        assert time is not None

        half = max(1.7, (_LANE + 0.4) / 2 * screen.pixels[1] / screen.pixels[0])
        screen.fill(-0.4, -half, _LANE, half)
        screen.axis_labels, screen.ticks = ("x (m)", ""), (None, [])
        screen.key = [("◯ the bullet, frame by frame", palette.SUBJECT), ("● target", "#9A6A00")]
        for (title, y), stop in zip(_LANES.items(), (seen, [speed * time]), strict=True):
            screen.rect((-0.4, y - 0.35), (_LANE + 0.4, 0.7), "white")
            screen.text((-0.3, y + 0.35 + screen.font * screen.pixel), title, size=1.15, align="left")
            screen.circle((_TARGET.center[0], y), _TARGET.radius, palette.OTHER)
            frames = [(x, y) for x in xs[xs < min(stop, default=np.inf)]]
            screen.circle(frames, _BULLET.radius, palette.SUBJECT, fill=False)
            screen.circle([(x, y) for x in stop], _BULLET.radius, palette.FORCE)
            verdict = ("Hit", palette.FORCE) if stop else ("Straight through!", palette.INK)
            screen.text((_TARGET.center[0], y - 0.35 - 0.8 * screen.font * screen.pixel), *verdict)
        screen.readouts = {
            "Move per frame": f"{speed / rate:.3f} m",
            "Stretch where they overlap": f"{2 * (_BULLET.radius + _TARGET.radius):.3f} m",
            "Hits seen by looking": str(len(seen)),
            "Time of impact": f"{1000 * time:.3f} ms",
        }
