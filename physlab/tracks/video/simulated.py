"""Simulated films, for lessons that must work with no camera."""

from typing import IO

import numpy as np

from ...checks import Floats
from ...collisions.world import World
from ...flight.bodies import BODIES
from ...flight.trajectory import launch
from .png import png
from .video import Video

_WIDTH, _HEIGHT, _FLOOR = 640, 360, 330
_RATE = 30
_ORANGE, _COPPER, _SILVER = (225, 95, 20), (200, 110, 50), (215, 220, 228)
Disc = tuple[
    Floats, float, tuple[int, int, int]
]  # its (x, y) in each frame and its radius, in pixels, and colour


def simulated_video(scene: str = "throw") -> Video:
    """A simulated clip at 30 frames a second: "throw", "bounce" or "coins". docs/api.md has their true values."""
    scenes = {"throw": _throw, "bounce": _bounce, "coins": _coins}
    if not isinstance(scene, str) or scene not in scenes:
        raise ValueError(f"scene must be one of {', '.join(map(repr, scenes))}, got {scene!r}")
    return Video(_SimulatedFilm(scene, *scenes[scene]()))


class _SimulatedFilm:
    """Each frame is painted when it is asked for, so it needs no decoder and next to no memory."""

    size = _WIDTH, _HEIGHT
    filmed_rate: float | None = None

    def __init__(self, scene: str, room: Floats, discs: list[Disc]) -> None:
        self.origin: IO[bytes] | str = scene
        chance = np.random.default_rng(1)  # no real ball is marked perfectly
        self._room, self._empty = room, room.astype(np.uint8)
        self._discs = [(chance.normal(places, 0.25), radius, colour) for places, radius, colour in discs]
        self.seconds = np.arange(len(discs[0][0])) / _RATE

    def full(self, index: int) -> np.ndarray:
        picture = self._empty.copy()
        for places, radius, colour in self._discs:
            (x, y), reach = places[index], int(radius) + 3
            row = int(_FLOOR - y)
            near = np.s_[max(row - reach, 0) : row + reach + 1, max(int(x) - reach, 0) : int(x) + reach + 1]
            rows, columns = np.mgrid[near]
            cover = np.clip(radius + 0.5 - np.hypot(columns - x, rows - (_FLOOR - y)), 0, 1)[..., None]
            behind = self._room[near]
            picture[near] = np.where(cover > 0, behind + cover * (colour - behind), picture[near])
        return picture

    small = full

    def packed(self, picture: np.ndarray) -> bytes:
        return png(picture)

    def close(self) -> None:
        """It holds no file."""


def _throw() -> tuple[Floats, list[Disc]]:
    flight = launch(5.2, 60, 0.55, BODIES["baseball"], x0=0.3)
    places = flight.position(np.arange(0, float(flight.flight_time) - 0.02, 1 / _RATE))
    return _room(), [(180 * places, 6.7, _ORANGE)]


def _bounce() -> tuple[Floats, list[Disc]]:
    world = World([(0.3, 1.6)], (0.45, 0), 6.7 / 180, restitution=0.8, gravity=9.81, size=(9, 9))
    return _room(), [(180 * _filmed(world, 84)[:, 0], 6.7, _ORANGE)]


def _coins() -> tuple[Floats, list[Disc]]:
    """From above, at 1,200 pixels a metre."""
    radii = np.array([0.013, 0.012])
    world = World([(0.05, 0.14), (0.25, 0.152)], [(0.4, 0), (0, 0)], radii, [0.007, 0.005], 0.8)
    table = np.full((_HEIGHT, _WIDTH, 3), (40.0, 80.0, 70.0))
    for stripe in range(10):
        table[326:334, 200 + 24 * stripe : 224 + 24 * stripe] = 130 if stripe % 2 else 250
    places = 1200 * _filmed(world, 33, slowing=0.03)
    return table, [(places[:, n], 1200 * radii[n], colour) for n, colour in enumerate([_COPPER, _SILVER])]


def _filmed(world: World, frames: int, slowing: float = 0) -> Floats:
    """Positions as (frame, disc, axis). `slowing` is by friction, in m/s²."""
    places, dt = [], 0.1 / _RATE
    for _ in range(10 * frames):
        places.append(world.positions)
        world.step(dt)
        world.velocities *= 1 - slowing * dt / np.maximum(np.hypot(*world.velocities.T)[:, None], 0.01)
    return np.array(places[::10])


def _room() -> Floats:
    rows = np.indices((_HEIGHT, _WIDTH))[0, ..., None]
    room = np.where(rows < _FLOOR, np.array([196, 208, 216]) - rows / 12, [150, 120, 90])
    room[60:150, 480:580], room[66:144, 486:574] = (110, 90, 70), (150, 190, 225)  # a window
    for stripe in range(10):
        room[_FLOOR - 18 * (stripe + 1) : _FLOOR - 18 * stripe, 316:324] = 30 if stripe % 2 else 250
    return room
