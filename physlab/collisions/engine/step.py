"""One step of a world, cut into stretches of time. Each stretch has these stages, here with Box2D's names.

1. neighbours.py, the broad phase, lists the pairs that could meet.
2. piles.py, the narrow phase and the islands, finds the groups of discs that are in lasting contact.
3. solver.py, the contact solver, moves those piles.
4. sweep.py, continuous collision, takes the free discs from hit to hit.
5. overlaps.py, position correction, pushes overlaps apart.
"""

import math
from typing import NamedTuple

import numpy as np

from ...vectors import dot
from ..broad_phase import TooCrowded
from ..hits import Found
from .neighbours import Neighbours, clear_time
from .overlaps import separate
from .piles import Lasting, Piles, find_piles, remember
from .solids import Solids
from .solver import Motion, solve
from .sweep import Sweep

MOST_ROUNDS = 2000
MOST_STRETCHES = 32
_MOST_WIDENINGS = 3


class Outcome(NamedTuple):
    hits: list[Found]
    lasting: Lasting  # what stays pressed
    capped: bool


def advance(solids: Solids, dt: float, lasting: Lasting) -> Outcome:
    """Move the solids on by dt."""
    if not solids.count or not dt:
        return Outcome([], lasting, False)
    if solids.clear_time <= dt and not lasting.a.size:
        solids.clear_time = clear_time(solids)
    solids.clear_time -= dt
    if solids.clear_time > 0:
        fall = -1j * solids.gravity * dt
        solids.position[: solids.count] += (solids.velocity[: solids.count] + fall / 2) * dt
        solids.velocity[: solids.count] += fall
        return Outcome([], lasting, False)
    found: list[Found] = []
    left, rounds, parts, capped = dt, MOST_ROUNDS, _parts(solids, dt), False
    solids.usual_stretch = dt / parts
    for done in range(MOST_STRETCHES):
        duration = left / parts
        # Stretches cost little in a small world, so there the solver takes over from a jam at once.
        patience = 0 if done < min(128 // solids.count, 16) else dt / 8
        try:
            (hits, lasting, loses_energy), end, rounds = _stretch(solids, duration, patience, rounds, lasting)
        except TooCrowded:
            parts *= 16
            continue
        found += [some._replace(time=some.time + (dt - left)) for some in hits]
        left, capped = left - end, capped or loses_energy
        if end == duration:
            parts -= 1
        if not parts or not rounds:
            break
    return Outcome(found, lasting, capped or left > 0)


def _parts(solids: Solids, dt: float) -> int:
    """Into how many stretches to cut a step, so that neighbours stay few and nothing falls far in one."""
    radius, wanted = solids.radius[: solids.count], 1.0
    if solids.count > 200:
        wanted = dt * abs(solids.velocity[: solids.count]).mean() / (2 * radius.mean())
    if solids.gravity and solids.radius.size > solids.count:
        wanted = max(wanted, dt * math.sqrt(solids.gravity / (0.1 * radius.min())))
    return max(1, math.ceil(min(wanted, 8)))


def _stretch(
    solids: Solids, duration: float, patience: float, rounds: int, lasting: Lasting
) -> tuple[Outcome, float, int]:
    """Also gives when it ended, which may be early, and the rounds of hits that are left."""
    near, start, start_velocity = Neighbours(solids, duration), solids.position, solids.velocity
    held, velocity = np.zeros(solids.mass.size, dtype=bool), start_velocity.copy()
    if solved := _solve_piles(solids, near, duration, lasting):
        piles, motion = solved
        held[piles.discs], velocity[piles.discs] = True, motion.travel

    sweep = Sweep(solids, near, held, velocity, duration, patience)
    sweep.run(rounds, until=duration)
    if not patience and (until := sweep.first_wait) < sweep.end:
        # Hits after the jam were taken before it was seen, so start again.
        sweep = Sweep(solids, near, held, velocity, duration, patience)
        sweep.run(rounds, until)
    if solved and 0 < sweep.end < duration:
        motion = solve(solids, piles, sweep.end)
    elif solved and not sweep.end:
        motion = Motion(motion.travel, solids.velocity[piles.discs], piles.force, [], False)
    solids.position, solids.velocity = sweep.state()
    solids.span = solids.span + solids.swing * sweep.end
    a, b = sweep.pressed()
    hits, force, loses_energy = sweep.hits, np.zeros(a.size, dtype=complex), False

    if solved:
        solids.position[piles.discs] = start[piles.discs] + motion.travel * sweep.end
        solids.velocity[piles.discs] = motion.velocity
        _stop_at_fixed_walls(solids, near, held, start)
        hits, loses_energy = hits + motion.hits, motion.loses_energy
        kept = (motion.force != 0) | (piles.jammed & (not sweep.end))
        a, b = np.concatenate([a, piles.a[kept]]), np.concatenate([b, piles.b[kept]])
        force = np.concatenate([force, motion.force[kept]])
    separate(solids, near, held, before=(start, start_velocity))
    return Outcome(hits, remember(solids, a, b, force), loses_energy), sweep.end, sweep.rounds_left


def _solve_piles(
    solids: Solids, near: Neighbours, duration: float, lasting: Lasting
) -> tuple[Piles, Motion] | None:
    """A light disc may be squirted out faster than anything moved before. Its pile is then found again, wider."""
    if not lasting.a.size:
        return None
    speed = np.concatenate(
        [abs(solids.velocity[: solids.count]) + solids.gravity * duration, solids.wall_speeds]
    )
    for _ in range(_MOST_WIDENINGS + 1):
        if not (piles := find_piles(solids, near, speed, duration, lasting)):
            return None
        motion = solve(solids, piles, duration)
        solved = piles, motion
        actual = abs(motion.travel)
        near.cover(piles.discs, actual * duration)
        hasty = piles.discs[(actual - speed[piles.discs]) * duration > 0.1 * solids.radius[piles.discs]]
        if not hasty.size:
            break
        velocity = solids.velocity.copy()
        velocity[piles.discs] = motion.travel
        rows = near.rows_with(hasty)
        a, b = near.first[rows], near.second[rows]
        gap, normal, _ = solids.contacts(a, b)
        room = np.maximum(gap, 0) + 0.1 * solids.radius[a]
        if (dot(velocity[b] - velocity[a], normal) * duration < room).all():
            break
        speed[hasty] = 2 * abs(velocity[hasty])
    return solved


def _stop_at_fixed_walls(solids: Solids, near: Neighbours, held: np.ndarray, start: np.ndarray) -> None:
    """A disc that is crushed between walls has nowhere right to go, but must not come out behind a fixed one."""
    is_fixed = np.concatenate([np.full(solids.count, False), solids.wall_speeds == 0])
    guarded = held[near.first] & is_fixed[near.second]
    solids.turn_back(start, near.first[guarded], near.second[guarded])
