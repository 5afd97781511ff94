"""One step of a world, in stretches: hold the piles, sweep from hit to hit, and tidy up."""

import math

import numpy as np

from .broad_phase import TooCrowded
from .hits import Found
from .neighbours import Neighbours
from .overlaps import balance_energy, separate
from .piles import Memory, hold_piles
from .solids import Solids
from .sweep import Sweep

MOST_ROUNDS = 2000
MOST_STRETCHES = 16


def advance(solids: Solids, dt: float, memory: Memory) -> tuple[list[Found], bool]:
    """Move the solids on by dt. Returns their hits, and whether the cap on work cut the step short."""
    found: list[Found] = []
    if not solids.count or not dt:
        return found, False
    left, rounds, parts = dt, MOST_ROUNDS, _parts(solids, dt)
    for _ in range(MOST_STRETCHES):
        duration = left / parts
        try:
            sweep, reached = _stretch(solids, duration, rounds, memory)
        except TooCrowded:
            parts *= 4
            continue
        found += [hits._replace(time=hits.time + (dt - left)) for hits in sweep.hits]
        left, rounds = left - reached, rounds - sweep.rounds
        if reached == duration:
            parts -= 1
        if not parts or not rounds:
            break
    return found, left > 0


def _parts(solids: Solids, dt: float) -> int:
    """Into how many stretches to cut a step, so that neighbours stay few and a soft contact sinks little."""
    radius, wanted = solids.radius[: solids.count], 1.0
    if solids.count > 200:
        wanted = dt * abs(solids.velocity[: solids.count]).mean() / (2 * radius.mean())
    if solids.radius.size > solids.count:
        wanted = max(wanted, dt * math.sqrt(solids.gravity / (0.1 * radius.min())))
    return max(1, math.ceil(min(wanted, MOST_STRETCHES / 2)))


def _stretch(solids: Solids, duration: float, rounds: int, memory: Memory) -> tuple[Sweep, float]:
    near, energies = Neighbours(solids, duration), solids.energies()
    piles = hold_piles(solids, near, duration, memory)
    sweep = Sweep(solids, near, piles, duration)
    reached = sweep.run(rounds)
    pressed = np.append(piles.rows, separate(solids, near))

    a, b = near.first, near.second
    memory.pressed, memory.slack, memory.jammed = (
        solids.keys(a[rows], b[rows]) for rows in (pressed, piles.slack_rows, sweep.jammed)
    )
    if pressed.size:
        adjusted = np.bincount(np.append(a[pressed], b[pressed]), minlength=solids.count) > 0
        joined = [(a[pressed], b[pressed]), *((hits.a, hits.b) for hits in sweep.hits)]
        balance_energy(solids, energies, np.concatenate(joined, axis=1), adjusted)
    return sweep, reached
