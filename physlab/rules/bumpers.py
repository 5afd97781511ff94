"""The collision article's bumper game, with no display. Lengths are pixels and times are ticks."""

import reprlib
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..checks import Floats
from ..collisions.contact import Contact, contact_between, contact_with_point
from ..collisions.impacts import impulse

# From the article.
BUMPER_COUNT = 40
RING_RADIUS = 90
KICK_SPEED = 8
BUMPER_NUDGE = 1
POINTER_SPEED = 5

# Our choices, where the article gives none.
TICKS_PER_SECOND = 60
SIZE = (480, 320)
PLAYER_RADIUS = 15
BUMPER_RADIUS = 5
START_VELOCITY = (3, 1)
SPEED_KEPT_PER_TICK = 0.99
PLAYER_MASS = 9  # in proportion to area
BUMPER_MASS = 1

Response = Callable[[Contact, Floats, Floats], tuple[ArrayLike, ArrayLike]]


def article_kick(contact: Contact, player_velocity: Floats, bumper_velocity: Floats) -> tuple[Floats, Floats]:
    """The article's response to a hit: the new velocities of the player and the bumper."""
    return KICK_SPEED * contact.normal, bumper_velocity - BUMPER_NUDGE * contact.normal


def true_bounce(contact: Contact, player_velocity: Floats, bumper_velocity: Floats) -> tuple[Floats, Floats]:
    """An elastic hit, which keeps both momentum and energy."""
    closing_speed = (bumper_velocity - player_velocity) @ contact.normal
    push = impulse(closing_speed, PLAYER_MASS, BUMPER_MASS, 1) * contact.normal
    return player_velocity + push / PLAYER_MASS, bumper_velocity - push / BUMPER_MASS


class BumperGame:
    """A player in a ring of bumpers. Row 0 of `positions`, `velocities` and `radii` is the player."""

    def __init__(self, response: Response = article_kick) -> None:
        if not callable(response):
            raise TypeError(f"response must be a function, got {reprlib.repr(response)}")
        self.response = response
        angles = np.arange(BUMPER_COUNT)  # whole radians, so the ring fills in over six turns
        ring = RING_RADIUS * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        self.positions = np.vstack([(0, 0), ring]) + np.divide(SIZE, 2)
        self.velocities = np.zeros_like(self.positions)
        self.velocities[0] = START_VELOCITY
        self.radii = np.array([PLAYER_RADIUS] + [BUMPER_RADIUS] * BUMPER_COUNT, dtype=float)
        self.last_contact: Contact | None = None
        self.hit_count = 0
        self.ticks = 0

    def tick(self, pointer: ArrayLike | None = None) -> None:
        """Play one tick, with the pointer at (x, y) or absent."""
        pointer = None if pointer is None else check.point("pointer", pointer)
        self._move()
        self._hit_bumpers()
        if pointer is not None:
            self._flee(pointer)
        self.ticks += 1

    def _move(self) -> None:
        self.positions += self.velocities
        self.velocities *= SPEED_KEPT_PER_TICK
        low, high = self.radii[:, None], SIZE - self.radii[:, None]
        leaving = np.where(self.velocities < 0, self.positions < low, self.positions > high)
        self.velocities[leaving] *= -1
        np.clip(self.positions, low, high, out=self.positions)

    def _hit_bumpers(self) -> None:
        at, velocities, radii = self.positions, self.velocities, self.radii
        for i in self._bumpers_nearby():
            contact = contact_between(at[0], radii[0], at[i], radii[i])
            if contact:
                velocities[0], velocities[i] = self._respond(contact, velocities[0], velocities[i])
                self.last_contact = contact
                self.hit_count += 1

    def _bumpers_nearby(self) -> np.ndarray:
        near = abs(self.positions - self.positions[0]).max(axis=1) <= self.radii + self.radii[0]
        return np.flatnonzero(near)[1:]

    def _respond(self, contact: Contact, player_velocity: Floats, bumper_velocity: Floats) -> Floats:
        answer = self.response(contact, player_velocity.copy(), bumper_velocity.copy())
        name = "the response's (player_velocity, bumper_velocity)"
        if (velocities := check.numbers(name, answer)).shape != (2, 2):
            raise ValueError(f"{name} must be two (x, y) pairs, got {reprlib.repr(answer)}")
        return velocities

    def _flee(self, pointer: Floats) -> None:
        contact = contact_with_point(pointer, self.positions[0], self.radii[0])
        if contact:
            self.velocities[0] = -POINTER_SPEED * contact.normal


def kinetic_energy(game: BumperGame) -> float:
    """In kg·(px/tick)², with the masses of `true_bounce`."""
    player, *bumpers = (game.velocities**2).sum(axis=1)
    return float(PLAYER_MASS * player + BUMPER_MASS * sum(bumpers)) / 2


SHOWN_RULES = BumperGame._hit_bumpers, BumperGame._flee
