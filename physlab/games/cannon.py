"""The cannon game's rules, with no display: aiming from lesson 01, bounces from 03 and drag from 05."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..aiming import aim_octagon, aim_sqrt
from ..checks import Floats
from ..collisions.world import World
from ..flight.bodies import BODIES, Environment, drag_factor, speed_kept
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

    def __init__(self, wind: float = 0, octagon: bool = False) -> None:
        self.wind, self.octagon = check.number("wind", wind), check.instance("octagon", octagon, bool)
        self.homes = np.array(
            [
                (x, (2 * level + 1) * self.target_radius)
                for x, levels in self.towers
                for level in range(levels)
            ]
        ).reshape(-1, 2)
        self.world = World(
            self.homes, (0, 0), self.target_radius, self.target_mass, self.restitution, 9.81, self.size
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
        world, targets = self.world, len(self.homes)
        count = len(world.radii)
        keep = np.r_[:targets, max(targets, count - self.most_shots + 1) : count]
        world.positions = np.vstack([world.positions[keep], self.muzzle])
        world.velocities = np.vstack([world.velocities[keep], self.muzzle_velocity()])
        world.radii = np.append(world.radii[keep], self.ball_radius)
        world.masses = np.append(world.masses[keep], self.ball.mass)
        self.charge = 0
        self.shots_fired += 1

    def _air(self) -> Environment:
        return Environment(self.world.gravity, wind=(self.wind, 0))

    def _apply_drag(self, dt: float) -> None:
        air, shots = self._air(), self.world.velocities[len(self.homes) :]
        through_air = shots - air.wind
        shots[:] = air.wind + through_air * speed_kept(length(through_air), drag_factor(self.ball, air), dt)
