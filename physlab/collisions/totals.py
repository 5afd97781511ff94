"""The quantities that hits keep, or lose."""

from ..checks import Floats
from .world import World


def momenta(world: World) -> Floats:
    return world.masses[:, None] * world.velocities


def kinetic_energies(world: World) -> Floats:
    return world.masses * (world.velocities**2).sum(axis=1) / 2


def centre_of_mass(world: World) -> Floats:
    return world.masses @ world.positions / world.masses.sum()


def energy(world: World) -> float:
    """Of motion, and of height above y = 0."""
    return float(kinetic_energies(world).sum() + world.gravity * world.masses @ world.positions[:, 1])
