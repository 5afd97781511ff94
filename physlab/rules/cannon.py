"""The cannon game's rules, with no display: aiming from lesson 01, bounces from 03 and drag from 05."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..aiming import aim_octagon, aim_sqrt
from ..checks import Floats
from ..collisions.world import World
from ..flight.bodies import BODIES, Body, Environment, drag_factor, speed_kept
from ..flight.trajectory import Trajectory, launch
from ..vectors import length


class CannonGame:
    """Knock every target from its place. To change the game, subclass it and override a value or a method.

    The discs of `world` are the targets, followed by the shots, oldest first.
    """

    ticks_per_second = 60
    size = (60, 200)  # metres, walled, with room for the highest shot
    muzzle = (3, 2)
    ball = BODIES["pumpkin"]  # its mass and its drag
    ball_radius = 0.6  # larger than life, so that it can be seen and can hit things
    most_shots = 4
    slowest, fastest = 10, 42  # m/s
    seconds_to_charge = 1.5
    target_radius, target_mass = 1.2, 2
    towers = ((32, 2), (42, 4), (52, 3))  # x, and how many targets high
    restitution = 0.4
    ground_braking = 1.5  # per second
    gravity = 9.81
    wind: float = 0  # m/s along +x
    octagon = False  # aim by lesson 01's shortcut

    def __init__(self, wind: float | None = None, octagon: bool | None = None) -> None:
        self.wind = check.number("wind", self.wind if wind is None else wind)
        self.octagon = check.instance("octagon", self.octagon if octagon is None else octagon, bool)
        _check_rules(self)
        self.homes = np.array(
            [
                (x, (2 * level + 1) * self.target_radius)
                for x, levels in self.towers
                for level in range(levels)
            ]
        ).reshape(-1, 2)
        self.world = World(
            self.homes,
            (0, 0),
            self.target_radius,
            self.target_mass,
            self.restitution,
            self.gravity,
            self.size,
        )
        self.knocked = np.zeros(len(self.homes), dtype=bool)
        self.pointer: Floats = np.add(self.muzzle, (12.0, 6.0))
        self.charge = 0.0  # from 0 to 1
        self.shots_fired = 0

    def tick(self, pointer: ArrayLike | None = None, held: bool = False) -> None:
        """Play one tick: aim at the pointer, charge while held, and fire on release."""
        dt = 1 / self.ticks_per_second
        if pointer is not None:
            self.pointer = check.point("pointer", pointer)
        if held:
            self.charge = min(self.charge + dt / self.seconds_to_charge, 1)
        elif self.charge:
            self.fire()
        # Half of the drag either side of the step keeps the shot on its predicted arc.
        self._apply_drag(dt / 2)
        self.world.step(dt)
        self._apply_drag(dt / 2)
        world, targets = self.world, len(self.homes)
        world.velocities[world.positions[:, 1] < 1.01 * world.radii, 0] /= 1 + self.ground_braking * dt
        self.knocked |= np.hypot(*(world.positions[:targets] - self.homes).T) > self.target_radius

    def won(self) -> bool:
        return len(self.homes) > 0 and bool(self.knocked.all())

    def muzzle_velocity(self) -> Floats:
        """The velocity of a shot fired now."""
        speed = self.slowest + self.charge * (self.fastest - self.slowest)
        aim = aim_octagon if self.octagon else aim_sqrt
        return aim(self.muzzle, self.pointer, speed)

    def predicted_flight(self) -> Trajectory:
        """The flight of a shot fired now, if it met nothing. Its y is that of the ball's underside."""
        vx, vy = self.muzzle_velocity()
        x, y = self.muzzle
        angle_deg = math.degrees(math.atan2(vy, vx))
        return launch(math.hypot(vx, vy), angle_deg, y - self.ball_radius, self.ball, self._air(), x0=x)

    def fire(self) -> None:
        """Add a shot to the world, and take away the oldest if there are too many."""
        shot = self.world.add(self.muzzle, self.muzzle_velocity(), self.ball_radius, self.ball.mass)
        oldest = len(self.homes)  # the shots come after the targets
        if shot - oldest >= self.most_shots:
            self.world.remove(oldest)
        self.charge = 0
        if not self.won():
            self.shots_fired += 1

    def _air(self) -> Environment:
        return Environment(self.world.gravity, wind=(self.wind, 0))

    def _apply_drag(self, dt: float) -> None:
        air, shots = self._air(), self.world.velocities[len(self.homes) :]
        through_air = shots - air.wind
        shots[:] = air.wind + through_air * speed_kept(length(through_air), drag_factor(self.ball, air), dt)


def _check_rules(game: CannonGame) -> None:
    """A subclass's mistakes, each by the name of its setting."""
    width, height = check.point("size", game.size)
    for name in (
        "ticks_per_second",
        "seconds_to_charge",
        "target_radius",
        "target_mass",
        "ball_radius",
        "gravity",
    ):
        check.number(name, getattr(game, name), 0 if name == "gravity" else check.SMALLEST)
    for name in "slowest", "fastest", "ground_braking", "most_shots":
        check.number(name, getattr(game, name), low=0)
    check.instance("ball", game.ball, Body)
    if game.ball_radius > (room := check.point("muzzle", game.muzzle).min()):
        raise ValueError(
            f"ball_radius must be at most {room:g} for the ball to fit at muzzle = {game.muzzle}, "
            f"got {game.ball_radius}: make it smaller, or move the muzzle up and out"
        )
    if check.numbers("towers", game.towers).shape[1:] != (2,) and len(np.ravel(game.towers)):
        raise ValueError(
            f"towers must be pairs of (x, targets high), got {game.towers!r}. "
            "A single tower needs a comma after it, as in ((25, 6),)"
        )
    for x, levels in game.towers:
        check.number("each x in towers", x, 0, width)
        check.count("each height in towers", levels, 0, int(height / (2 * game.target_radius) + 0.5))
