"""Finds the impulses of all contacts at once: Box2D's "solve", by Newton's method in place of passes.

The right velocities are those nearest to the free ones, by kinetic energy, at which no pair closes by more than
its leeway. Each contact is taken as a stiff spring about its last impulse (the method of multipliers). Given which
springs push, the velocities then solve linear equations. One solve carries a load through a whole pile whatever
its masses, where passes over the contacts would need about as many as the ratio of those masses.
"""

from typing import NamedTuple

import numpy as np

from ...checks import Floats
from ...vectors import dot
from .bands import solve_symmetric
from .rows import Rows

_SOLVED = 1e-7  # of the typical speed: an error so small needs no solve
_MOST_SOLVES = 40
_WIDEST_RATIO = 1e12  # of a stiffness to a mass, past which rounding would lose the mass


class Problem(NamedTuple):
    free: np.ndarray  # the velocities with no impulses
    leeway: Floats  # how quickly each row may close
    sinking: Floats  # how much more quickly is tolerated
    stiffness: Floats  # the least impulse for each unit of that speed
    typical_speed: float
    near_enough: float  # the share of it by which a row may be wrong, when the solves stop
    usual_solves: int  # more are made only while something sinks ten times too far


def find_impulses(
    rows: Rows, problem: Problem, velocity: np.ndarray, last: Floats
) -> tuple[np.ndarray, Floats]:
    """The velocities and impulses, starting from a guess at each."""
    slack = rows.parting(velocity) + problem.leeway
    low, high = rows.limits(last)
    unexplained = abs(problem.free + rows.kicks(last) - velocity).max()
    error = max(unexplained, _error(rows, last, slack, low, high))
    holds = (last > low) & (last < high)
    # An error in an impulse does nothing, but one in a speed would last, and keep the world awake.
    if max(error, 1e4 * abs(slack[holds]).max(initial=0)) <= _SOLVED * problem.typical_speed:
        return velocity, last

    # Where little is left to sort out, stiffer springs finish in fewer steps.
    firmness = min(max(0.01 * problem.typical_speed / (error + 1e-200), 1), 1000)
    impulse, stiffness = last, _stiffened(rows, problem, problem.stiffness * firmness, last)
    wanted = last - stiffness * slack  # by each spring, at the present velocities
    pushes = holds | ((wanted > low) & (wanted < high))
    for done in range(_MOST_SOLVES):
        given = np.where(pushes, wanted, wanted.clip(low, high))
        unbalanced = (problem.free + rows.kicks(given) - velocity)[:-1] * rows.mass[:-1]
        step = _newton_step(rows, stiffness, pushes, unbalanced)
        opening = rows.parting(step)
        drop, gain = stiffness * opening, dot(unbalanced, step[:-1]).sum()
        share = _best_share(wanted, drop, opening, pushes, low, high, gain) if done else 1
        impulse = impulse + share * (given - drop * pushes - impulse)
        velocity, wanted = velocity + share * step, wanted - share * drop
        if done < problem.usual_solves:  # limits that followed the loads for ever might never settle
            low, high = rows.limits(impulse)
        slack = (last - wanted) / stiffness
        sinks = (-slack / problem.sinking)[: rows.pairs].max()
        if done + 1 >= problem.usual_solves and sinks <= 10:
            break
        error = _error(rows, impulse, (impulse - wanted) / stiffness, low, high)
        if error <= problem.near_enough * problem.typical_speed:
            if sinks <= 1:
                break
            # The right springs push, but give too much. So set them afresh, about the impulses that they have now.
            last, stiffness = impulse, _stiffened(rows, problem, stiffness, impulse)
            wanted = last - stiffness * slack
        pushes = (wanted > low) & (wanted < high)
    return problem.free + rows.kicks(impulse), impulse


def _error(rows: Rows, impulse: Floats, slack: Floats, low: Floats, high: Floats) -> float:
    """The most that a disc's speed would change if its rows were put right one at a time."""
    return (abs(impulse - (impulse - rows.lighter * slack).clip(low, high)) / rows.lighter).max()


def _stiffened(rows: Rows, problem: Problem, stiffness: Floats, impulse: Floats) -> Floats:
    """Stiff enough to take as much again as these impulses, with a tenth of the sinking that is tolerated."""
    needed = 10 * impulse[rows.pair] / problem.sinking
    return np.minimum(np.maximum(stiffness, needed), _WIDEST_RATIO * rows.lighter)


def _newton_step(rows: Rows, stiffness: Floats, pushes: np.ndarray, unbalanced: np.ndarray) -> np.ndarray:
    """The change of velocities that takes up the unbalanced momentum, if just these rows push."""
    a, b, direction = rows.a[pushes], rows.b[pushes], rows.direction[pushes]
    back, b = direction * (b != rows.wall), np.where(b == rows.wall, a, b)
    unknowns = np.array([2 * a, 2 * a + 1, 2 * b, 2 * b + 1])  # x and y of each disc
    parts = np.array([direction.real, direction.imag, -back.real, -back.imag])
    ties, diagonal = (parts * stiffness[pushes])[:, None] * parts, np.arange(2 * rows.wall)
    step = solve_symmetric(
        np.concatenate([unknowns.repeat(4, axis=0).ravel(), diagonal]),
        np.concatenate([*[unknowns.ravel()] * 4, diagonal]),
        np.concatenate([ties.ravel(), rows.mass[:-1].repeat(2)]),
        unbalanced.view(float),
    )
    return np.concatenate([step.view(complex), [0]])


def _best_share(
    wanted: Floats, drop: Floats, opening: Floats, pushes: np.ndarray, low: Floats, high: Floats, gain: float
) -> float:
    """How much of a step to take, since rows start and stop pushing on the way. Whole steps could go in circles.

    The slope of what is minimised would rise steadily from -gain to 0 along the step, and each such row bends it.
    """
    after = wanted - drop
    (i,) = (((wanted > low) != (after > low)) | ((wanted < high) != (after < high))).nonzero()
    if not i.size:
        return 1
    bend = drop[i] * opening[i]
    begin, end = np.sort(((wanted[i] - np.array([low[i], high[i]])) / drop[i]).clip(0, 1), axis=0)
    shares = np.concatenate([[0], begin, end, [1]])
    bends = np.concatenate([[gain - bend @ pushes[i]], bend, -bend, [0]])
    order = shares.argsort(kind="stable")
    shares = shares[order]
    rise = (bends[order].cumsum()[:-1] * (shares[1:] - shares[:-1])).cumsum()
    return float(np.interp(gain, np.concatenate([[0], rise]), shares))
