"""Tunnelling and its cure, for lesson 03."""

from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from ..collisions.contact import Circle, collide
from ..collisions.impacts import time_of_impact
from .base import palette
from .base.controls import slider
from .base.figure import SliderFigure, circle, show

_BULLET = Circle((0, 0), 0.1)
_TARGET = Circle((5, 0), 0.2)
_LANE = 8


class BulletLab(SliderFigure):
    """A bullet checked once a frame, against one whose impact is solved for. Controls: speed, frame_rate."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "speed": slider("Bullet speed (m/s)", 120, 10, 900, 5),
                "frame_rate": slider("Frames a second", 60, 20, 240, 5),
            },
            "Two lanes with a bullet's position in each frame. Above, it may skip the target. Below, it hits.",
        )
        self._lanes: list[tuple[Line2D, Line2D]] = []
        for bottom, title in (195, "Look for an overlap once a frame"), (55, "Solve for the time of impact"):
            first = not self._lanes
            axes = self._panel((40, bottom, 840, 100), "" if first else "x (m)", "", yticks=[])
            axes.set(xlim=(-0.4, _LANE), ylim=(-0.5, 0.5))
            axes.tick_params(labelbottom=not first)
            axes.set_title(title, loc="left", fontsize=13)
            (target,) = axes.fill(*circle(_TARGET.center, _TARGET.radius).T, color=palette.OTHER)
            frames = self._line(axes, palette.SUBJECT, "o", markersize=14, fillstyle="none", mew=1.5)
            hit = self._line(axes, palette.FORCE, "X", markersize=14)
            self._lanes.append((frames, hit))
        for artist, label in (target, "target"), (frames, "the bullet, frame by frame"), (hit, "hit"):
            artist.set_label(label)
        self._legend()
        self._lay_out(settings)

    def _draw(self) -> dict[str, str]:
        speed, rate = self._values("speed", "frame_rate")
        xs = speed * np.arange(_LANE * rate / speed) / rate
        seen = [x for x in xs[abs(xs - 5) < 1] if collide(Circle((x, 0), _BULLET.radius), _TARGET)][:1]
        time = time_of_impact(_BULLET, (speed, 0), _TARGET, (0, 0))
        assert time is not None
        for (frames, hit), stop in zip(self._lanes, (seen, [speed * time]), strict=True):
            show(frames, [(x, 0) for x in [*xs[xs < min(stop, default=np.inf)], *stop]])
            show(hit, [(x, 0) for x in stop])
        return {
            "Move per frame": f"{speed / rate:.3f} m",
            "Stretch where they overlap": f"{2 * (_BULLET.radius + _TARGET.radius):.3f} m",
            "Hits seen by looking": str(len(seen)),
            "Time of impact": f"{1000 * time:.3f} ms",
        }
