"""Balls, trails, arrows and graphs, as far as a playback has come."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ....vectors import as_pairs
from ...view import palette
from ...view.drawing import Drawing
from ...view.screen import Screen, round_up
from .camera import Camera
from .playback import Playback
from .shot import Results, Shot, pair

_BALL_PIXELS = 9
_NO_RESULTS = Results()
_ARROWS = {  # each with the letter at its tip, its colour and its width
    "velocity": ("v", palette.VELOCITY, 3),
    "weight": ("W", palette.FORCE, 5),
    "drag": ("D", palette.DRAG, 3),
    "lift": ("L", palette.LIFT, 4),
}


class Curve(NamedTuple):
    label: str
    times: np.ndarray
    values: np.ndarray
    color: str
    dashed: bool = False


class FlightDrawing:
    def __init__(self, playback: Playback, camera: Camera) -> None:
        self._playback, self._camera = playback, camera

    @property
    def dot_seconds(self) -> float:
        return round_up(self._playback.shot.duration / 20)

    def shot(self, screen: Screen, color: str = palette.SUBJECT) -> tuple[complex, complex]:
        """The ball, and its trail with a dot at equal times. Returns its position and velocity."""
        shot, now = self._playback.shot, self._playback.time
        times, places, _ = shot.path
        position, velocity = shot.state(now)
        if not self._playback.is_secret:
            screen.line(as_pairs(places), color + "77")
        screen.line(as_pairs(np.append(places[times < now], position)), color, width=3)
        self._ball(screen, shot, now, position, color)
        return position, velocity

    def twin(self, screen: Screen, twin: Shot) -> None:
        """What the shot is compared with. One that is out of view lands with the rest."""
        now = twin.duration if 0 < self._playback.time == self._playback.duration else self._playback.time
        screen.line(as_pairs(twin.path.places), palette.IDEAL, dashed=True)
        self._ball(screen, twin, now, twin.state(now)[0], palette.IDEAL)

    def _ball(self, screen: Screen, shot: Shot, now: float, position: complex, color: str) -> None:
        dots = np.arange(0, min(now, shot.duration), self.dot_seconds)[1:200]
        screen.circle(
            as_pairs(np.interp(dots, shot.path.times, shot.path.places)), 4 * self._camera.dot, color
        )
        screen.circle(pair(position), _BALL_PIXELS * self._camera.dot, color)

    def motion(self, velocity: complex) -> dict[str, complex]:
        """The velocity's arrow, on one scale through a flight. Before that, the cannon's stands for it."""
        fastest = abs(self._playback.shot.path.velocities).max()
        return {"velocity": velocity / fastest} if self._playback.time else {}

    def arrows(self, screen: Screen, position: complex, shares: Mapping[str, complex]) -> None:
        """Each is given as a share of the longest that there is room for."""
        for name, share in shares.items():
            (letter, color, width), way = _ARROWS[name], share / (abs(share) or 1)
            # From the ball's centre, a weak force would be covered.
            rim = 0 if name == "velocity" else _BALL_PIXELS * self._camera.dot
            tail, arrow = position + rim * way, share * (self._camera.arrow - rim)
            screen.arrow(pair(tail), pair(arrow), color, width=width)
            screen.legend.append((f"{letter} {name}", color))
            if abs(arrow) + rim > 14 * screen.pixel:
                # Beside the head, and for velocity on the other side, since it may lie along the weight.
                aside = (-1j if name == "velocity" else 1j) * 13 - 4
                screen.text(pair(tail + arrow + aside * screen.pixel * way), letter, color)

    def read_off(self, screen: Screen, others: Iterable[Shot], theirs: Results = _NO_RESULTS) -> None:
        """Where the pointer is on a path, say when and where that is."""
        if not screen.pointer or screen.pressed or screen.handle_at(*screen.pointer):
            return
        playback, pixel, pointer = self._playback, screen.pixel, complex(*screen.pointer)
        passes = [(*shot.path.nearest(pointer), shot) for shot in (playback.shot, *others)]
        distance, when, shot = min(passes, key=lambda found: found[0])
        if distance > 16 * pixel or (shot is playback.shot and playback.is_secret and when > playback.seen):
            return
        t = min(round(float(when), 2), shot.duration)
        (left, _, right, _), (place, _) = screen.limits, shot.state(t)
        numbers = zip("txy", (t, *pair(place)), "smm", playback.results, theirs, strict=True)
        text = ", ".join(
            f"{name} = {value:z.2f} {unit}" if screen.shows(name, *ours, *its) else f"{name} = ?"
            for name, value, unit, ours, its in numbers
        )
        half = 0.28 * len(text) * screen.font * pixel
        x, y = min(max(place.real, left + half), right - half), place.imag + 26 * pixel
        screen.circle(pair(place), 7 * pixel, palette.INK, fill=False)
        screen.rect((x - half, y - 12 * pixel), (2 * half, 24 * pixel), "white")
        screen.text((x, y), text)

    def graph(self, screen: Screen, caption: str, curves: Iterable[Curve], most: float = math.inf) -> Drawing:
        """Curves against time, drawn as far as the ball has come. The scale goes no higher than `most`."""
        playback = self._playback
        curves = list(curves) if playback.is_begun else []
        values = np.concatenate([curve.values for curve in curves] or [np.ones(1)])
        low, high = min(values.min(), 0), max(min(values.max(), most), 1e-3)
        end = playback.duration if curves and playback.duration else 1
        graph = screen.panel(
            caption, (0, 1.05 * low, 1.16 * end, high + 0.12 * (high - low)), ("time (s)", "")
        )
        labels = []
        for label, times, values, color, dashed in curves:
            now = min(playback.time, times[-1])
            here, points = (now, float(np.interp(now, times, values))), np.column_stack([times, values])
            if not playback.is_secret:
                graph.line(points, color + "55", dashed=dashed)
            graph.line(np.vstack([points[times < now], here]), color, width=3, dashed=dashed)
            graph.dots(here, color, 4)
            if label:
                x, y = here if playback.is_secret else points[-1]
                labels.append((y, x, label, color))
        above = low
        for y, x, label, color in sorted(labels):  # each clear of the axis, and of the one below
            above = max(y, above + 0.17 * (high - low))
            graph.text((x + 0.03 * end, above), label, color, align="left")
        return graph
