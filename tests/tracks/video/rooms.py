"""Simulated rooms and tables in which other things move. Their frames are painted, with no encoding."""

import math

import numpy as np

from physlab import Video, World
from tests.tracks.video.clips import Studio, encode, throw


class Painted:
    filmed_rate = None

    def __init__(self, pictures, rate):
        self.full = self.small = pictures.__getitem__
        self.size, self.seconds = pictures[0].shape[1::-1], np.arange(len(pictures)) / rate


def film(studio, times, discs):
    """`discs(t)` gives the (place, radius, colour) of each, from the back."""
    pictures = []
    for t in times:
        picture = studio.room.copy()
        for place, radius, colour in discs(t):
            studio._paint(picture, [place], radius, colour)
        picture += studio.grain[studio.chance.integers(3)][studio.chance.integers(16) :][: studio.size[1]]
        pictures.append(picture.clip(0, 255).astype(np.uint8))
    return pictures


def misses(studio, track, path):
    found = np.array([studio.pixel(x, y) for x, y in zip(track.x, track.y, strict=True)])
    return np.hypot(*(found - [studio.pixel(*path(t)) for t in track.t]).T)


class BusyRoom:
    """A thrown ball, a walker with patches like it, and for an odd seed a second ball. It has 30 frames."""

    def __init__(self, seed):
        self.seed, chance = seed, np.random.default_rng(seed)
        self.colour = chance.choice([(235, 235, 225), (230, 110, 30), (200, 30, 60), (220, 230, 60)])
        self.radius = chance.uniform(0.03, 0.06)
        self.wall = chance.integers(70, 150) + chance.integers(0, 30, 3)
        self.ours, self.theirs = (
            {"start": chance.uniform((0.2, 0.6), (far, 1.2)), "velocity": chance.uniform((left, 0), (2.2, 3))}
            for far, left in [(0.8, 0), (3, -2)]
        )
        self.walker, self.pace = chance.uniform(0.4, 2), chance.uniform(-1, 2)
        self.walks_in_front = chance.random() < 0.3
        self.patches = chance.uniform((-0.1, 0.4, 0.8), (0.1, 1.3, 1.2), (3, 3))
        self.clicked = int(chance.integers(12))

    def ball(self, t):
        return throw(t, **self.ours)

    def discs(self, t):
        x = self.walker + self.pace * t
        body = [((x, y), 0.18, (40, 70, 110)) for y in np.linspace(0.35, 1.35, 9)]
        body += [((x + dx, y), size * self.radius, self.colour) for dx, y, size in self.patches]
        places = [throw(t, **self.theirs)] * (self.seed % 2) + [self.ball(t)]
        balls = [(place, self.radius, self.colour) for place in places]
        return balls + body if self.walks_in_front else body + balls

    def is_within(self, radii, frame):
        """Of a lookalike."""
        ball, discs = self.ball(frame / 25), self.discs(frame / 25)
        return any(0 < math.dist(ball, other) < radii * self.radius for other, size, _ in discs if size < 0.1)

    def invites_a_click(self):
        t = self.clicked / 25
        is_at_walker = abs(self.ball(t)[0] - (self.walker + self.pace * t)) < 0.18 + self.radius
        return not (is_at_walker and self.walks_in_front or self.is_within(2.2, self.clicked))

    def has_a_close_pass(self):
        return sum(self.is_within(2.5, frame) for frame in range(self.clicked + 1, 28)) >= 2


def busy_room(seed):
    """Follows the ball. Returns the worst miss in radii, and the share seen."""
    room = BusyRoom(seed)
    if not room.invites_a_click():
        return 0, np.nan
    studio, start = Studio((480, 270), wall=room.wall, seed=seed), room.clicked
    video = Video(Painted(film(studio, np.arange(30) / 25, room.discs), 25))
    try:
        track = video.follow(start, studio.pixel(*room.ball(start / 25)), studio.scale)
    except ValueError:
        return 0, 0
    worst = misses(studio, track, room.ball).max() * studio.scale / room.radius
    return worst, (track.t[-1] * 25 + 1 - start) / (30 - start)


def cyclist(seed):
    """A rider, in a shirt and helmet nearly as pale as the ball, lets it drop. Returns the studio and the clip."""
    chance = np.random.default_rng(seed)
    pace, ahead, pale = chance.uniform(1.5, 3), chance.uniform(0.1, 0.3), chance.integers(200, 240, 3)
    ball = lambda t: (0.5 + ahead + pace * t, throw(max(t - 0.2, 0), (0, 1.35), (0, 0), 0.6)[1])  # noqa: E731
    studio = Studio(wall=(70, 100, 80), ball=(240, 240, 235), radius=0.03, path=ball, seed=seed)
    wheels = [x + 0.5j + 0.25 * np.exp(1j * turn) for x in (-0.35, 0.35) for turn in np.arange(0, 6.3, 0.15)]
    rider = [
        *((place, 0.02, (20, 20, 20)) for place in wheels),
        *((1j * y, 0.07, (40, 50, 90)) for y in np.linspace(0.5, 0.95, 8)),
        *((1j * y, 0.1, pale) for y in np.linspace(1, 1.3, 6)),
        *((x + 1.39j, 0.025, (205, 150, 120)) for x in np.linspace(0.05, ahead, 8)),
        (1.48j, 0.06, (205, 150, 120)),
        (1.54j, 0.045, pale),
        (0.05 + 0.45j, 0.03, pale),  # a shoe
    ]

    def pictures():
        for t in np.arange(24) / 30:
            parts = [((0.5 + pace * t + place.real, place.imag), *looks) for place, *looks in rider]
            picture = film(studio, [t], lambda _, parts=parts: parts)[0].astype(np.float32)
            studio._paint(
                picture, [ball(t + blur) for blur in np.linspace(-0.006, 0.006, 7)], 0.03, studio.ball
            )
            yield picture.clip(0, 255).astype(np.uint8)

    return studio, encode(pictures())


def two_alike(seed, aside, wait=0):
    """A puck strikes its resting twin, this far off its centre. Returns the studio, the video and the true places."""
    chance, studio = np.random.default_rng(seed), Studio((480, 270), seed=seed)
    studio.room[:] = 200
    speed, masses = chance.uniform(1, 3), [1, chance.choice([1, 1, 2])]
    world = World(
        [(1.4 - 0.3 * speed, 0.9), (1.6, 0.9 + aside)],
        [(speed, 0), (0, 0)],
        0.1,
        masses,
        chance.uniform(0.6, 1),
    )
    places = [world.positions] * (wait + 1) + [(world.step(1 / 30), world.positions)[1] for _ in range(22)]
    pictures = film(
        studio, range(len(places)), lambda n: [(place, 0.1, (220, 30, 30)) for place in places[n]]
    )
    return studio, Video(Painted(pictures, 30)), np.array(places)
