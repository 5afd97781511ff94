"""The least pushes that keep contacts from closing, with Coulomb friction.

Each contact that pushes is a very stiff damper, so one sparse solve gives every velocity, whatever the masses.
Contacts that would pull then let go, those that would close join in, and it is solved again.
"""

from typing import NamedTuple

import numpy as np

from ..checks import Floats
from ..libraries import load
from ..vectors import dot

_STIFFNESS = 1e8  # against the heaviest disc
_LIGHTEST = 1e-5  # against the same: any lighter, and rounding would swamp it
_MOST_DENSE = 120  # unknowns, two for each disc. So small a pile needs no sparse solver, and no SciPy
MOST_PASSES = 8
_PASSES_THAT_LET_GO = 4  # after these, contacts only join, so that it cannot go round in circles


class Contacts(NamedTuple):
    a: np.ndarray
    b: np.ndarray
    normal: np.ndarray
    may_close: Floats  # at this speed, since there is a gap
    friction: Floats


def least_pushes(
    contacts: Contacts, free: np.ndarray, mass: Floats, guess: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which contacts push, and the velocities that follow. `free` is what they would be with none."""
    pushing, velocity = _solve(contacts, free, mass, guess)
    moved = velocity != free
    if mass[moved] @ abs(velocity[moved]) ** 2 > mass[moved] @ abs(free[moved]) ** 2 * (1 + 1e-6):
        # Cut short, the search can lever a wedged disc out. With no gaps and no friction it cannot.
        none = np.zeros(contacts.a.size)
        return _solve(contacts._replace(may_close=none, friction=none), free, mass, guess)
    return pushing, velocity


def _solve(
    contacts: Contacts, free: np.ndarray, mass: Floats, guess: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    involved, (a, b) = np.unique([contacts.a, contacts.b], return_inverse=True)
    movable = np.isfinite(mass[involved])  # discs come before walls
    discs = involved[movable]
    weight = np.maximum(mass[discs] / mass[discs].max(), _LIGHTEST)
    b = np.minimum(b, discs.size)  # every wall is one more disc, which stays still
    normal, along, may_close = contacts.normal, 1j * contacts.normal, contacts.may_close
    tiny = 1e-7 * abs(free[discs]).max()

    pushing, rub = guess, np.zeros(a.size)
    stuck = (contacts.friction > 0) & guess
    for done in range(MOST_PASSES):
        on, gripping = np.flatnonzero(pushing), np.flatnonzero(stuck)
        known = rub * along - np.where(pushing, _STIFFNESS * may_close, 0) * normal
        momentum = weight * free[discs] + totals(a, b, known, discs.size + 1)[:-1]
        both = np.append(on, gripping)
        velocity = _damped(a[both], b[both], np.append(normal[on], along[gripping]), weight, momentum)
        closing = -dot(velocity[a] - velocity[b], normal) - may_close
        push, sliding = np.where(pushing, _STIFFNESS * closing, 0), dot(velocity[a], along)
        holds = push >= -tiny * weight[a] if done < _PASSES_THAT_LET_GO else True
        now_pushing = np.where(pushing, holds, closing > tiny)
        grip = contacts.friction * np.maximum(push, 0)
        slips = np.where(stuck, _STIFFNESS * abs(sliding) > grip, rub * sliding <= 0) | (grip == 0)
        now_rub = np.where(slips, np.where(rub == 0, -np.sign(sliding), np.sign(rub)) * grip, 0)
        if (
            (now_pushing == pushing).all()
            and (slips != stuck).all()
            and (abs(now_rub - rub) <= tiny * weight[a]).all()
        ):
            break
        pushing, stuck, rub = now_pushing, ~slips, now_rub
    result = free.copy()
    result[discs] = velocity[:-1]
    return abs(push) > tiny * weight[a], result


def totals(a: np.ndarray, b: np.ndarray, pushes: np.ndarray, size: int) -> np.ndarray:
    """Each solid's total, where a push acts on a and the opposite way on b."""
    total = np.zeros(size, dtype=complex)
    np.add.at(total, a, pushes)
    np.subtract.at(total, b, pushes)
    return total


def _damped(a: np.ndarray, b: np.ndarray, axis: np.ndarray, mass: Floats, momentum: np.ndarray) -> np.ndarray:
    """The velocities, with a 0 after them, when each (a, b) is joined by a damper along its axis."""
    size = 2 * mass.size
    moves = b < mass.size
    b = np.where(moves, b, a)
    place = np.array([2 * a, 2 * a + 1, 2 * b, 2 * b + 1])
    share = np.array([axis.real, axis.imag, -axis.real * moves, -axis.imag * moves])
    rows, columns = (np.append(part, np.arange(size)) for part in np.broadcast_arrays(place[:, None], place))
    values = np.append(_STIFFNESS * share[:, None] * share, np.repeat(mass, 2))
    if size <= _MOST_DENSE:
        dense = np.bincount(rows * size + columns, values, size**2).reshape(size, size)
        return np.append(np.linalg.solve(dense, momentum.view(float)).view(complex), 0)
    feature = "a large pile of discs"
    csc_array, splu = load("scipy.sparse", feature).csc_array, load("scipy.sparse.linalg", feature).splu
    matrix = csc_array((values, (rows, columns)), shape=(size, size))
    solver = splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    return np.append(solver.solve(momentum.view(float)).view(complex), 0)
