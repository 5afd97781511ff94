"""Balances each pile's energy after its contacts are solved. Box2D has no such stage.

A solved step loses a little energy, and a contact that sank may give a little back. So the motion within a pile is
scaled: down where its energy would rise, and up where elastic discs would lose some. Its drift, which is the
velocity of its centre of mass along any direction in which no wall pushes, is left alone.
"""

import numpy as np

from ...checks import Floats
from ...vectors import dot
from .piles import Piles
from .rows import Rows
from .solids import Solids

_MOST_SCALING = 2
_NEGLIGIBLE = 1e-3  # of a pile's kinetic energy, with what would lift it by a radius
_TINY = 1e-300


def balance(
    solids: Solids,
    piles: Piles,
    rows: Rows,
    impulse: Floats,
    before: np.ndarray,
    travel: np.ndarray,
    velocity: np.ndarray,
    duration: float,
) -> tuple[np.ndarray, np.ndarray, bool]:
    """The discs' mean and final velocities, and whether elastic discs still lose energy."""
    group, mass, fall = piles.group, rows.mass[:-1], solids.gravity * duration

    def over_discs(values: Floats) -> np.ndarray:
        return np.bincount(group, mass * values[: mass.size])

    (at_wall,) = (rows.b == rows.wall).nonzero()

    def over_walls(values: Floats) -> np.ndarray:
        return np.bincount(group[rows.a[at_wall]], values[at_wall], group[-1] + 1)

    # A direction's square is the same as its opposite's, so these add up in full only if all lie on one line.
    pushed, squares = over_walls(abs(impulse)), abs(impulse) * rows.direction**2
    line = (over_walls(squares.real) + 1j * over_walls(squares.imag)) / (pushed + _TINY)
    mean = (over_discs(velocity.real) + 1j * over_discs(velocity.imag)) / np.bincount(group, mass)

    def unpushed_part(vector: np.ndarray) -> np.ndarray:
        across_the_line = (vector - line * np.conj(vector)) / 2 * (abs(line) > 1 - 1e-12)
        return np.where(pushed > 0, across_the_line, vector)[group]

    drift = unpushed_part(mean)
    carried = unpushed_part(mean + 0.5j * fall)  # so that it keeps to its exact parabola
    start, moves, within = before[:-1], travel[:-1] - drift, velocity[:-1] - drift

    # With that motion scaled by s, the energy changes by kinetic s² + lift s - spare.
    kinetic, lift = over_discs(abs(within) ** 2) / 2 + _TINY, over_discs(moves.imag) * fall
    spare = np.maximum(over_discs(dot(start - drift, start + drift) / 2 - carried.imag * fall), 0)
    is_closed = over_walls(abs(impulse * rows.wall_speed)) == 0  # a moving wall may do any work
    rises = (kinetic + lift > spare) & is_closed
    root = np.hypot(lift, 2 * np.sqrt(kinetic) * np.sqrt(spare)) - lift
    shrink = np.where(rises, np.minimum(root, 2 * kinetic) / (2 * kinetic), 1)
    scaling, loses = shrink.copy(), False
    if solids.restitution == 1:
        work = impulse * rows.parting(before + velocity) / 2
        work[: rows.pairs] = 0  # friction may take its share
        spare = spare + np.minimum(over_walls(work), 0)
        # A sinking pile loses energy by travelling at its final speed all the way. Its velocities are right.
        sinks = is_closed & ~rises & (lift < 0)
        shrink[sinks] = np.clip(kinetic - spare, -lift / 2, -lift)[sinks] / -lift[sinks]
        due = (spare - lift * shrink) * (is_closed & ~rises)
        given = due.clip(kinetic, _MOST_SCALING**2 * kinetic)
        scaling = scaling * np.sqrt(given / kinetic)
        stake = over_discs(abs(start) ** 2 / 2 + solids.gravity * solids.radius[piles.discs])
        loses = bool((due - given > _NEGLIGIBLE * stake).any())
    return carried + moves * shrink[group], drift + within * scaling[group], loses
