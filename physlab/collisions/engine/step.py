"""One step of a world, in stretches: piles go to the contact solver, and free discs from hit to hit."""

import math

import numpy as np

from ..broad_phase import TooCrowded
from ..hits import Found
from .neighbours import Neighbours, all_clear
from .overlaps import separate
from .piles import Lasting, find_piles, remember
from .solids import Solids
from .solver import Solver
from .sweep import Sweep

MOST_ROUNDS = 2000
MOST_STRETCHES = 32


def advance(solids: Solids, dt: float, lasting: Lasting) -> tuple[list[Found], Lasting, bool]:
    """Move the solids on by dt. Returns their hits, what stays pressed, and whether the cap cut the step short."""
    found: list[Found] = []
    if not solids.count or not dt:
        return found, lasting, False
    if all_clear(solids, dt):
        fall = -1j * solids.gravity * dt
        solids.position[: solids.count] += (solids.velocity[: solids.count] + fall / 2) * dt
        solids.velocity[: solids.count] += fall
        return found, Lasting(), False
    left, rounds, parts = dt, MOST_ROUNDS, _parts(solids, dt)
    for _ in range(MOST_STRETCHES):
        duration = left / parts
        try:
            sweep, lasting = _stretch(solids, duration, dt / 8, rounds, lasting)
        except TooCrowded:
            parts *= 16
            continue
        found += [hits._replace(time=hits.time + (dt - left)) for hits in sweep.hits]
        left, rounds = left - sweep.end, sweep.rounds_left
        if sweep.end == duration:
            parts -= 1
        if not parts or not rounds:
            break
    return found, lasting, left > 0


def _parts(solids: Solids, dt: float) -> int:
    """Into how many stretches to cut a step, so that neighbours stay few and a soft contact sinks little."""
    radius, wanted = solids.radius[: solids.count], 1.0
    if solids.count > 200:
        wanted = dt * abs(solids.velocity[: solids.count]).mean() / (2 * radius.mean())
    if solids.gravity and solids.radius.size > solids.count:
        wanted = max(wanted, dt * math.sqrt(solids.gravity / (0.1 * radius.min())))
    return max(1, math.ceil(min(wanted, 8)))


def _stretch(
    solids: Solids, duration: float, shortest: float, rounds: int, lasting: Lasting
) -> tuple[Sweep, Lasting]:
    near = Neighbours(solids, duration)
    piles = find_piles(solids, near, duration, lasting)
    held, velocity, start = np.zeros(solids.mass.size, dtype=bool), solids.velocity, solids.position
    if piles:
        solver = Solver(solids, piles)
        solver.run(duration)
        held, travel = solver.held, solver.after.position - start
        near.cover(held.nonzero()[0], abs(travel[held]))
        velocity = np.where(held, travel / duration, velocity)

    sweep = Sweep(solids, near, held, velocity, duration, shortest)
    sweep.run(rounds)
    if piles and not sweep.end:
        return sweep, lasting
    if piles and sweep.end < duration:
        solver.run(sweep.end)
    solids.position, solids.velocity = sweep.state()
    solids.span = solids.span + solids.swing * sweep.end
    a, b = sweep.pressed()
    force = np.zeros(a.size, dtype=complex)

    if piles:
        solids.position[held], solids.velocity[held] = (
            solver.after.position[held],
            solver.after.velocity[held],
        )
        is_fixed = np.append(np.full(solids.count, False), solids.wall_speeds == 0)
        guarded = held[near.first] & is_fixed[near.second]
        solids.turn_back(start, near.first[guarded], near.second[guarded])
        sweep.hits += solver.hits
        loaded = solver.force != 0
        a, b = np.append(a, solver.a[loaded]), np.append(b, solver.b[loaded])
        force = np.append(force, solver.force[loaded])
    separate(solids, near, held)
    return sweep, remember(solids, a, b, force)
