"""Telling the ball from things that look like it, by how they all move. A place is column + row·i."""

import numpy as np

from ...libraries import load
from .marks import KNOCK, Mark, fall, velocity

_UNDISTURBED = 0.35  # widths from where it was heading


def not_the_ball(
    alike: tuple[complex, ...], marks: list[Mark], frame: int, time: float, width: float
) -> set[complex]:
    """Share the places out among the ball and the lookalikes that were beside it, so that all move least."""
    if not (marks[-1].others and alike):
        return set()
    places, paths = np.array(alike), _paths(marks, time, width)
    ends = [paths[-1], paths[-1] + fall(marks, time)]  # as they glide, or else fly
    misses = np.min([abs(end[:, None] - places) for end in ends], axis=0) / width
    # Unless one has gone on undisturbed, in front or behind, they part from where they touch.
    touches = (abs(paths[:, 1:] - paths[:, :1]) < width).any(axis=1)
    expected = paths[touches.argmax() if touches.any() and misses.min() > _UNDISTURBED else -1]
    assign = load("scipy.optimize", "following a ball").linear_sum_assignment
    things, chosen = assign(abs(expected[:, None] - places) ** 2)
    is_taken = misses[1:].min(axis=0) < 2 * _UNDISTURBED
    is_taken[chosen[things > 0]] = True
    if misses[0].min() < _UNDISTURBED:  # then it is that one, or none
        is_taken |= misses[0] > _UNDISTURBED
    if frame > marks[-1].frame + 1 and not _is_gliding(marks, time, width):
        # Out of sight it may have bounced, and so may they. Only its own flight can vouch for it.
        is_taken |= (abs(ends[1][0] - places) > 2 * _UNDISTURBED * width) | (not marks[-1].is_expected)
    return set(places[is_taken].tolist())


def _is_gliding(marks: list[Mark], time: float, width: float) -> bool:
    """Has it been going straight, at a steady speed or slowing down?"""
    step, bend = velocity(marks) * (time - marks[-1].time), fall(marks[-5::2], time)
    is_slowing = (bend * step.conjugate()).real < -0.95 * abs(bend * step)
    return marks[-1].is_expected and len(marks) > 2 and (abs(bend) < _UNDISTURBED * width or is_slowing)


def _paths(marks: list[Mark], time: float, width: float) -> np.ndarray:
    """As (moment, thing), with the ball first, if each went straight on until this time."""
    last, before = marks[-1], marks[-2:][0]
    starts, step = np.array([last.place, *last.others]), last.place - before.place
    earlier = [min(before.others, key=lambda old: abs(old - other), default=np.inf) for other in last.others]
    steps = starts - [before.place, *earlier]
    steps[abs(steps) > abs(step) + KNOCK * width] = step  # just come into sight, it may be a shadow
    return (
        starts + steps * np.linspace(0, (time - last.time) / (last.time - before.time or np.inf), 20)[:, None]
    )
