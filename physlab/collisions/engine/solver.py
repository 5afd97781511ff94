"""The contact solver, which moves piles. Its stages are those that Erin Catto describes for Box2D 3."""

from typing import NamedTuple

import numpy as np

from ...checks import Floats
from ..hits import Found
from .energy import balance
from .impulses import Problem, find_impulses
from .piles import Piles
from .rows import Rows
from .solids import Solids

_SINKING = 0.01  # of a radius, in one stretch
_HITS_IN_A_JAM = 32


class Motion(NamedTuple):
    """What the piles do in a stretch of time."""

    travel: np.ndarray  # each disc's mean velocity
    velocity: np.ndarray  # and that at the end
    force: np.ndarray  # in each pair: the real part along its normal, and the imaginary part friction
    hits: list[Found]
    loses_energy: bool  # that elastic discs should have kept


def solve(solids: Solids, piles: Piles, duration: float) -> Motion:
    """Prepare, warm start, solve, and then relax with restitution if anything was struck."""
    rows, duration = Rows(solids, piles), max(duration, 1e-50)
    before = np.concatenate([solids.velocity[piles.discs], [0]])
    closing = (rows.wall_speed - rows.parting(before))[: rows.pairs]
    problem = _prepare(solids, piles, rows, before, closing, duration)
    is_struck = rows.anywhere(piles.hard)
    biased = _bias(solids, piles, rows, problem, is_struck, duration)
    travel, impulse = find_impulses(rows, biased, before, _warm_start(piles, rows, problem, duration))
    _keep_out_of_walls(rows, problem, travel, impulse)

    loaded = impulse[: rows.pairs] > 0
    force = impulse[: rows.pairs] + 0j
    force[rows.rubbing] += 1j * impulse[rows.pairs :]
    velocity, hits, struck = travel, [], loaded & (closing > piles.soft)
    if (bounces := loaded & (is_struck | rows.anywhere(struck))).any():
        problem = _relax(solids, piles, rows, problem, closing, bounces)
        velocity, impulse = find_impulses(rows, problem, travel, impulse)
        hits = [_hits(solids, piles, struck & ~piles.jammed, closing, duration)]
    travel, velocity, loses = balance(solids, piles, rows, impulse, before, travel, velocity, duration)
    # A hit's impulse is no lasting force, however short the stretch that it fell in.
    usual = max(solids.usual_stretch, duration)
    force = piles.force + (force - piles.force * duration) / usual
    return Motion(travel, velocity, force * loaded, hits, loses)


def _prepare(
    solids: Solids, piles: Piles, rows: Rows, before: np.ndarray, closing: Floats, duration: float
) -> Problem:
    """A pair may close just quickly enough to use up its gap: Box2D's speculative contact."""
    fall, room = solids.gravity * duration, np.maximum(piles.gap, 0) / duration
    free = before - 1j * fall
    free[rows.wall] = 0
    leeway = -rows.wall_speed
    leeway[: rows.pairs] += room
    return Problem(
        free,
        leeway,
        sinking=_SINKING * solids.radius[piles.a[rows.pair]] / duration,
        stiffness=_stiffness(piles, rows),
        typical_speed=fall + max((closing - room).max(), 1e-4 * abs(before).max()),
        # A small pile is cheap to solve well.
        near_enough=min(piles.discs.size**2 / 10_000, 0.1),
        usual_solves=4 + 190 // piles.discs.size,
    )


def _stiffness(piles: Piles, rows: Rows) -> Floats:
    """Stiffer contacts are more exact, but in a large pile they take many more solves to sort out."""
    mass, heaviest = np.concatenate([rows.mass[:-1], [0]]), np.zeros(piles.group[-1] + 1)
    np.maximum.at(heaviest, piles.group, mass[:-1])
    for_piles = 1e7 * heaviest / np.bincount(piles.group) ** 4.0
    return np.maximum(for_piles[rows.group[rows.pair]], 100 * np.maximum(mass[rows.a], mass[rows.b]))


def _bias(
    solids: Solids, piles: Piles, rows: Rows, problem: Problem, is_struck: np.ndarray, duration: float
) -> Problem:
    """Have sunken pairs give back half of their overlap. That lifts discs, so only a struck pile can afford it."""
    radius, leeway = solids.radius[piles.a], problem.leeway.copy()
    overlap = (-piles.gap / radius - _SINKING / 2).clip(0, 10 * _SINKING) * radius
    leeway[: rows.pairs] -= np.minimum(overlap / (2 * duration), problem.typical_speed / 10) * is_struck
    return problem._replace(leeway=leeway)


def _warm_start(piles: Piles, rows: Rows, problem: Problem, duration: float) -> Floats:
    """The last forces, as impulses. They are limited, or a wall that crushes a disc would build them up for ever."""
    impulse = np.concatenate([piles.force.real, piles.force.imag[rows.rubbing]]) * duration
    most = 100 * rows.mass[:-1].sum() * problem.typical_speed
    return impulse.clip(-most, most)


def _keep_out_of_walls(rows: Rows, problem: Problem, travel: np.ndarray, impulse: Floats) -> None:
    """Discs may sink a little into each other, but walls do not give."""
    slack = rows.parting(travel) + problem.leeway
    (i,) = ((slack < 0) & (rows.b == rows.wall))[: rows.pairs].nonzero()
    np.subtract.at(travel, rows.a[i], slack[i] * rows.direction[i])
    impulse[i] -= slack[i] * rows.lighter[i]


def _relax(
    solids: Solids, piles: Piles, rows: Rows, problem: Problem, closing: Floats, bounces: np.ndarray
) -> Problem:
    """The pairs that bounce have used up their gaps, and must part at their restitution."""
    # A jam stands for a long run of hits, which leaves little speed unless they are all but elastic.
    # Between walls that close in, it would leave endless speed, so there it leaves none.
    wall_speed = rows.wall_speed[: rows.pairs]
    after_a_jam = solids.restitution**_HITS_IN_A_JAM * ~rows.anywhere(wall_speed != 0)
    restitution = np.where(rows.anywhere(piles.jammed), after_a_jam, solids.restitution)
    leeway = problem.leeway.copy()
    np.copyto(leeway[: rows.pairs], -wall_speed - restitution * closing, where=bounces)
    return problem._replace(leeway=leeway, usual_solves=problem.usual_solves // 3)


def _hits(solids: Solids, piles: Piles, struck: np.ndarray, closing: Floats, duration: float) -> Found:
    a, normal, speed = piles.a[struck], piles.normal[struck], closing[struck]
    time = (piles.gap[struck] / speed).clip(0, duration)
    point = solids.position[a] + solids.velocity[a] * time - normal * solids.radius[a]
    return Found(time, a, piles.b[struck], point, normal, speed)
