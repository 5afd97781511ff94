"""A simulated film, for a lesson that must work with no camera."""

import functools

import numpy as np

from ...flight.bodies import BODIES
from ...flight.trajectory import launch
from .video import Video

_WIDTH, _HEIGHT, _FLOOR = 640, 360, 330
_PIXELS_A_METRE = 180
_RATE = 30
_BALL = 225, 95, 20


def simulated_video() -> Video:
    """A simulated throw under g = 9.81, at 30 frames a second, beside a metre rule that is 180 pixels long."""
    return Video(_SimulatedFilm())


class _SimulatedFilm:
    """Each frame is painted when it is asked for, so it needs no decoder and next to no memory."""

    size, most_kept = (_WIDTH, _HEIGHT), 0

    def __init__(self) -> None:
        flight = launch(5.2, 60, 0.55, BODIES["baseball"], x0=0.3)
        self.seconds = np.arange(0, float(flight.flight_time) - 0.02, 1 / _RATE)
        exact = _PIXELS_A_METRE * flight.position(self.seconds)
        self._places = np.random.default_rng(1).normal(exact, 0.25)  # no real ball is marked perfectly

    def full(self, index: int) -> np.ndarray:
        x, y = self._places[index]
        picture = _room(np.uint8).copy()
        near = np.s_[max(int(_FLOOR - y) - 9, 0) : int(_FLOOR - y) + 10, max(int(x) - 9, 0) : int(x) + 10]
        rows, columns = np.mgrid[near]
        cover = np.clip(7.2 - np.hypot(columns - x, rows - (_FLOOR - y)), 0, 1)[..., None]
        behind = _room(float)[near]
        picture[near] = behind + cover * (_BALL - behind)
        return picture

    small = full

    def close(self) -> None:
        """It holds no file."""


@functools.cache
def _room(kind: type) -> np.ndarray:
    rows = np.indices((_HEIGHT, _WIDTH))[0, ..., None]
    room = np.where(rows < _FLOOR, np.array([196, 208, 216]) - rows / 12, [150, 120, 90])
    room[60:150, 480:580], room[66:144, 486:574] = (110, 90, 70), (150, 190, 225)  # a window
    for stripe in range(10):
        room[_FLOOR - 18 * (stripe + 1) : _FLOOR - 18 * stripe, 316:324] = 30 if stripe % 2 else 250
    return room.astype(kind)
