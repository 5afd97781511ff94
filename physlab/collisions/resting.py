"""Lasting contact, which hits alone cannot describe: holding up a pile, and pushing overlaps apart."""

from dataclasses import dataclass

import numpy as np

from ..checks import Floats
from ..vectors import direction, dot
from .discs import FLOOR, WALL_NORMALS, Discs
from .neighbours import Neighbours

_SUPPORT_PASSES = 100
_OVERLAP_PASSES = 20
_CREEP_HALF_LIFE = 0.03  # seconds


@dataclass
class Resting:
    """The contacts that are at rest in one stretch of time, and the forces in them."""

    pair_rows: np.ndarray
    walls: np.ndarray
    wall_discs: np.ndarray
    held: np.ndarray  # for each disc: does anything push on it?
    piled: np.ndarray  # and does another disc?
    keys: np.ndarray
    forces: Floats


def support(discs: Discs, near: Neighbours, duration: float, before: Resting | None) -> Resting | None:
    """If anything lies on the floor, give the resting discs the velocities that keep them from sinking."""
    if discs.size is None or discs.gravity * duration**2 < 1e-200:
        return None
    g, count = discs.gravity, discs.radius.size
    limits = np.full(count, 2 * discs.rest_speed(duration))
    if before and before.piled.size == count:
        # A pile jostles as it settles. If that broke its contacts, it would sink and be pushed up for ever.
        jostle = (1 - discs.restitution) * 2 * np.sqrt(g * discs.radius)
        limits = np.maximum(limits, jostle * before.piled)
        # Smooth discs would also rock and creep without end, so the very slow ones in a pile are damped.
        discs.velocity[abs(discs.velocity) < 0.05 * jostle * before.piled] *= 0.5 ** (
            duration / _CREEP_HALF_LIFE
        )

    def at_rest(gap: Floats, parting: Floats, limit: Floats) -> np.ndarray:
        return parting**2 + 2 * g * np.maximum(gap, 0) <= limit**2

    wall_gaps = discs.wall_gaps(discs.position, discs.radius)
    walls, wall_discs = np.nonzero(at_rest(wall_gaps, dot(discs.velocity, WALL_NORMALS[:, None]), limits))
    if FLOOR not in walls:
        return None
    a, b = near.first, near.second
    offset = discs.position[a] - discs.position[b]
    normal, gap = direction(offset), abs(offset) - discs.radius[a] - discs.radius[b]
    parting = dot(discs.velocity[a] - discs.velocity[b], normal)
    rows = np.flatnonzero(at_rest(gap, parting, np.maximum(limits[a], limits[b])))

    # The walls join in as one more disc, too heavy to move.
    a, b = np.append(a[rows], wall_discs), np.append(b[rows], np.full(walls.size, count))
    normal, gap = (
        np.append(normal[rows], WALL_NORMALS[walls]),
        np.append(gap[rows], wall_gaps[walls, wall_discs]),
    )
    keys = np.minimum(a, b) * (count + 4) + np.maximum(a, b) + np.append(np.zeros_like(rows), walls)
    guess = np.zeros(keys.size)
    if before:  # last time's forces are nearly right, so a tall pile converges over a few steps
        _, ours, theirs = np.intersect1d(keys, before.keys, assume_unique=True, return_indices=True)
        guess[ours] = before.forces[theirs] * duration
    falling = np.append(discs.velocity - 1j * g * duration, 0)
    pushes, velocity = _solve(
        a, b, normal, np.maximum(gap, 0) / duration, falling, discs.mass, guess, g * duration
    )

    held = np.bincount(np.append(a, b), np.append(pushes, pushes), count + 1)[:count] > 0
    # The sweep lets everything fall, so a held disc starts with the small hop that undoes the fall.
    discs.velocity[held] = velocity[:count][held] + 0.5j * g * duration
    piled = np.zeros(count, dtype=bool)
    stacked = np.flatnonzero(pushes[: rows.size] > 0)
    piled[a[stacked]] = piled[b[stacked]] = True
    return Resting(rows, walls, wall_discs, held, piled, keys, pushes / duration)


def _solve(
    a: np.ndarray,
    b: np.ndarray,
    normal: np.ndarray,
    may_close: Floats,
    free: np.ndarray,
    mass: Floats,
    guess: Floats,
    speed_scale: float,
) -> tuple[Floats, np.ndarray]:
    """The least pushes that stop each contact closing faster than it may, and the velocities that follow.

    This is projected gradient descent with Nesterov's momentum.
    """
    lightness = np.append(1 / mass, 0)
    crowding = np.bincount(np.append(a, b), minlength=free.size) * lightness
    stride = 1 / (crowding[a] + crowding[b])

    def velocities(pushes: Floats) -> np.ndarray:
        return free + _gather(a, b, pushes * normal, free.size) * lightness

    def energy(velocity: np.ndarray) -> float:
        return float((mass * abs(velocity[:-1]) ** 2).sum())

    pushes = ahead = guess
    for n in range(_SUPPORT_PASSES):
        velocity = velocities(ahead)
        better = np.maximum(ahead - stride * (dot(velocity[a] - velocity[b], normal) + may_close), 0)
        settled = (abs(better - ahead) / stride).max() < 1e-6 * speed_scale
        pushes, ahead = better, better + (better - pushes) * n / (n + 3)
        if settled:
            break
    if energy(velocities(pushes)) > energy(free) and guess.any():  # a stale guess must not add energy
        return _solve(a, b, normal, may_close, free, mass, np.zeros_like(guess), speed_scale)
    return pushes, velocities(pushes)


def separate(discs: Discs, near: Neighbours) -> None:
    """Push overlapping discs apart, the lighter one further. This never adds kinetic energy."""
    discs.keep_inside()
    a, b = near.first, near.second
    reach = discs.radius[a] + discs.radius[b]
    close = abs(discs.position[a] - discs.position[b]) < 1.2 * reach
    a, b, reach = a[close], b[close], reach[close]
    if _shove(discs, a, b, reach, discs.mass) > 0.02:
        # A jam: a light disc is caught between heavy things, and cannot move them.
        if discs.restitution < 1:
            _stop_closing(discs, a, b, reach)
        _shove(discs, a, b, reach, np.ones_like(discs.mass))


def _shove(discs: Discs, a: np.ndarray, b: np.ndarray, reach: Floats, mass: Floats) -> float:
    """Returns the deepest overlap met in the last pass, as a share of its pair's radii."""
    count = discs.radius.size
    for _ in range(_OVERLAP_PASSES):
        offset = discs.position[a] - discs.position[b]
        depth = reach - abs(offset)
        deep = np.flatnonzero(depth > 1e-9 * reach)
        if not deep.size:
            return 0
        i, j = a[deep], b[deep]
        crowding = np.maximum(np.bincount(np.append(i, j), minlength=count) / 1.5, 1) / mass
        shove = direction(offset[deep]) * depth[deep] / (crowding[i] + crowding[j])
        discs.position += _gather(i, j, shove, count) / mass
        discs.keep_inside()
    return float((depth / reach).max())


def _stop_closing(discs: Discs, a: np.ndarray, b: np.ndarray, reach: Floats) -> None:
    offset = discs.position[a] - discs.position[b]
    touch = abs(offset) <= reach
    a, b, normal = a[touch], b[touch], direction(offset[touch])
    if discs.size is not None:
        walls, which = np.nonzero(discs.wall_gaps(discs.position, discs.radius) <= 1e-9 * discs.radius)
        a, b = np.append(a, which), np.append(b, np.full(walls.size, discs.radius.size))
        normal = np.append(normal, WALL_NORMALS[walls])
    if a.size:
        free, none = np.append(discs.velocity, 0), np.zeros(a.size)
        _, velocity = _solve(a, b, normal, none, free, discs.mass, none, 1e-3 * abs(free).max())
        if discs.mass @ abs(velocity[:-1]) ** 2 <= discs.mass @ abs(discs.velocity) ** 2:
            discs.velocity = velocity[:-1]


def _gather(a: np.ndarray, b: np.ndarray, pushes: np.ndarray, count: int) -> np.ndarray:
    """Each disc's total, where a push acts on a and the opposite way on b."""
    total = np.zeros(count, dtype=complex)
    np.add.at(total, a, pushes)
    np.subtract.at(total, b, pushes)
    return total
