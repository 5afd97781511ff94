"""Tunnelling and its cure, for lesson 03."""

import numpy as np

from ...collisions.contact import Circle, collide
from ...collisions.impacts import time_of_impact
from ..view import palette
from ..view.controls import Readout, Slider
from ..view.lab import Lab
from ..view.screen import Screen

_BULLET = Circle((0, 0), 0.1)
_TARGET = Circle((5, 0), 0.2)
_LANE = 8
_LANES = {"Look for an overlap once a frame": 1, "Solve for the time of impact": -1}  # above or below


class BulletLab(Lab):
    """A bullet checked once a frame, against one whose impact is solved for."""

    summary = (
        "Two lanes with a bullet's position in each frame. Above, it may skip the target. Below, it hits."
    )
    speed = Slider("Bullet speed (m/s)", 120, 10, 900, 5)
    frame_rate = Slider("Frames a second", 60, 20, 240, 5)
    readouts = [
        Readout(name)
        for name in ("Move per frame", "Stretch where they overlap", "Hits seen by looking", "Time of impact")
    ]

    def draw(self, screen: Screen) -> None:
        speed, rate = self.speed, self.frame_rate
        xs = speed * np.arange(_LANE * rate / speed) / rate
        seen = [x for x in xs[abs(xs - 5) < 1] if collide(Circle((x, 0), _BULLET.radius), _TARGET)][:1]
        time = time_of_impact(_BULLET, (speed, 0), _TARGET, (0, 0))
        assert time is not None

        half = (_LANE + 0.4) / 2 * screen.pixels[1] / screen.pixels[0]
        screen.fill(-0.4, -half, _LANE, half)
        screen.axis_labels, screen.ticks, screen.aspect = ("x (m)", ""), (None, []), 1
        screen.legend = [("◯ the bullet", palette.SUBJECT), ("● target", "#9A6A00")]
        line = screen.font * screen.pixel  # the lanes are spaced by their text, whatever the stage's size
        for (title, side), stop in zip(_LANES.items(), (seen, [speed * time]), strict=True):
            y = side * (0.35 + 1.9 * line) - 0.8 * line
            screen.rect((-0.4, y - 0.35), (_LANE + 0.4, 0.7), "white")
            screen.text((-0.3, y + 0.35 + 0.8 * line), title, align="left")
            screen.circle((_TARGET.center[0], y), _TARGET.radius, palette.OTHER)
            frames = [(x, y) for x in xs[xs < min(stop, default=np.inf)]]
            screen.circle(frames, _BULLET.radius, palette.SUBJECT, fill=False)
            screen.circle([(x, y) for x in stop], _BULLET.radius, palette.FORCE)
            verdict = ("Hit", palette.FORCE) if stop else ("Straight through!", palette.INK)
            screen.text((_TARGET.center[0], y - 0.35 - 0.8 * line), *verdict)
        screen.readouts = {
            "Move per frame": f"{speed / rate:.3f} m",
            "Stretch where they overlap": f"{2 * (_BULLET.radius + _TARGET.radius):.3f} m",
            "Hits seen by looking": str(len(seen)),
            "Time of impact": f"{1000 * time:.3f} ms",
        }
