"""Lasting contact that hits cannot describe: discs that lie on each other, or are wedged between walls.

Their contacts are solved together at the start of a stretch. The discs that they hold then move steadily.
"""

from dataclasses import dataclass, field

import numpy as np

from ..vectors import dot
from .neighbours import Neighbours
from .pushes import Contacts, least_pushes
from .solids import Solids

_MOST_CONTACTS_A_DISC = 8  # beyond this it is a heap of overlaps, and no pile
_NO_GAP = (
    1e-4  # of a radius. Where more discs touch than are needed, smaller gaps only make the solver dither
)


def _none() -> np.ndarray:
    return np.empty(0, dtype=np.int64)


@dataclass
class Memory:
    """What the last stretch found, as keys of pairs. A key that has gone stale costs one soft hit its bounce."""

    pressed: np.ndarray = field(default_factory=_none)
    slack: np.ndarray = field(default_factory=_none)
    jammed: np.ndarray = field(default_factory=_none)


@dataclass
class Piles:
    held: np.ndarray  # for each solid
    rows: np.ndarray = field(default_factory=_none)  # the pairs that hold them
    slack_rows: np.ndarray = field(default_factory=_none)  # those that touch, and bear nothing


def hold_piles(solids: Solids, near: Neighbours, duration: float, memory: Memory) -> Piles:
    """Give the discs in piles the velocities that keep them from sinking into each other."""
    rows = _resting_rows(solids, near, duration, memory)
    if not 0 < rows.size <= _MOST_CONTACTS_A_DISC * solids.count:
        return Piles(np.zeros(solids.radius.size, dtype=bool))
    a, b = near.first[rows], near.second[rows]
    gap, normal = solids.contacts(a, b)
    contacts = Contacts(
        a,
        b,
        normal,
        np.where(gap > _NO_GAP * solids.radius[a], gap, 0) / duration,
        np.where(b < solids.count, 0, solids.friction),
    )
    falling = solids.velocity - 1j * solids.gravity * duration
    guess = ~np.isin(solids.keys(a, b), memory.slack)
    pushing, velocity = least_pushes(contacts, falling, solids.mass, guess)
    held = _in_a_pile(solids, a[pushing], b[pushing], normal[pushing])
    solids.velocity[held] = velocity[held]
    return Piles(held, rows[pushing & held[a]], rows[~pushing])


def _resting_rows(solids: Solids, near: Neighbours, duration: float, memory: Memory) -> np.ndarray:
    """The pairs that touch and stay so. One that closes is a hit, unless it was pressed together before."""
    fall = solids.gravity * duration
    if fall * duration < 1e-200 and not memory.jammed.size:
        return _none()
    a, b = near.first, near.second
    (gap, normal), keys = solids.contacts(a, b), solids.keys(a, b)
    parting = dot(solids.velocity[a] - solids.velocity[b], normal)
    stays = (
        np.maximum(parting, 0) ** 2 + 2 * solids.gravity * np.maximum(gap, 0)
        <= (2 * solids.softness * fall) ** 2
    )
    rows = np.flatnonzero(stays & (parting >= -3 * fall) & (fall > 0))
    rows = rows[(parting[rows] >= -1e-5 * fall) | np.isin(keys[rows], memory.pressed)]
    if memory.jammed.size:
        rows = np.union1d(rows, np.flatnonzero(np.isin(keys, memory.jammed)))
    elif not (b[rows] >= solids.count).any():
        return _none()  # they all fall together
    return rows[_in_a_pile(solids, a[rows], b[rows], normal[rows])[a[rows]]]


def _in_a_pile(solids: Solids, a: np.ndarray, b: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Which discs touch another, or walls that face different ways. The sweep slides the rest exactly."""
    size, pair = solids.radius.size, b < solids.count
    facing = np.hypot(np.bincount(a, normal.real, size), np.bincount(a, normal.imag, size))
    piled = facing < np.bincount(a, minlength=size) - 1e-6
    piled[a[pair]] = piled[b[pair]] = True
    return piled
