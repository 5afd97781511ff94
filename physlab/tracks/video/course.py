"""Where a thing's last marks point, and whether they lie on one path. A place is column + row·i."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .look import LOOKALIKE, Match

_HINDSIGHT = 6  # marks: it and a lookalike may be one blot for several frames


class Mark(NamedTuple):
    frame: int
    stamp: float
    place: complex
    likeness: float
    others: list[Match]  # near it
    is_expected: bool  # it is where the marks before it pointed

    @property
    def rivals(self) -> list[complex]:
        """Where the others are that could be taken for it."""
        return [other.place for other in self.others if other.likeness > LOOKALIKE]


class Course(NamedTuple):
    ahead: np.ndarray  # where it will be if it glides on, and if it falls
    stride: float  # the longest of its last steps, since the marks on either side of a bounce may be level


def course_of(marks: Sequence[Mark], stamp: float) -> Course:
    places = np.array([mark.place for mark in marks[-4:]])
    stamps = np.array([mark.stamp for mark in marks[-4:]])
    wait, velocities = stamp - stamps[-1], np.diff(places) / np.diff(stamps)
    glide = places[-1] + (velocities[-1] * wait if len(marks) > 1 else 0)
    bend = (velocities[-1] - velocities[-2]) / (stamps[-1] - stamps[-3]) if len(marks) > 2 else 0
    fall = bend * wait * (stamp - stamps[-2:][0])
    return Course(np.array([glide, glide + fall]), abs(velocities).max(initial=0) * wait)


def slack(step: np.ndarray | complex, radius: float) -> np.ndarray:
    """How far from the end of this step a thing may be, with no surprise."""
    return 0.5 * radius + 0.12 * np.abs(step) + 1


def is_a_jump(marks: Sequence[Mark], radius: float) -> bool:
    """A thing can turn, but not jump: its last two marks, run backwards, must meet those before, run on."""
    *earlier, surprise, after = marks
    last = earlier[-1]
    gap, leap = surprise.stamp - last.stamp, surprise.place - last.place
    new = (after.place - surprise.place) / (after.stamp - surprise.stamp) * gap
    if len(earlier) == 1 or not last.is_expected:  # its velocity there is not known
        return abs(leap) > 1.5 * radius + 2.2 * max(abs(new), abs(after.place - surprise.place)) + 1
    old = (last.place - earlier[-2].place) / (last.stamp - earlier[-2].stamp) * gap
    share, gaps = np.linspace(0, 1, 30)[:, None], np.array([0.5, 1, 2])  # a frame may be repeated or lost
    apart = abs(leap - gaps * (share * old + (1 - share) * new)).min()
    glide, fall = course_of(earlier, surprise.stamp).ahead
    return apart > 0.8 * radius + 0.3 * min(abs(new), abs(leap)) + abs(fall - glide) + 1


def last_apart(marks: Sequence[Mark], new: Mark, radius: float) -> Mark | None:
    """If its newest step goes on from a lookalike's path and not its own, the last mark that had both.

    One frame cannot tell a thing that has bounced from a lookalike that has come by. The step after can:
    run backwards, it leads to whichever of them made it.
    """
    *earlier, last = marks[-_HINDSIGHT - 1 :]
    crowded = [mark for mark in earlier if mark.rivals]
    if not crowded:
        return None
    step, bend = new.place - last.place, _usual_bend([*earlier, last])
    met = []
    for mark in crowded:
        back = step * (mark.stamp - last.stamp) / (new.stamp - last.stamp)
        fall = bend * (mark.stamp - last.stamp) * (mark.stamp - new.stamp)
        origins = last.place + back + np.array([[0], [fall]])  # if it glided, and if it fell
        own, *theirs = abs(origins - np.array([mark.place, *mark.rivals])).min(axis=0)
        if min(theirs) < min(own, slack(back if mark is earlier[-1] else step, radius)):
            met.append(mark)
    # Further back than one mark, a path may well cross a lookalike's once by chance.
    return met[-1] if len(met) > 1 or (met and met[-1] is earlier[-1]) else None


def _usual_bend(marks: Sequence[Mark]) -> complex:
    """Half its acceleration. A median leaves out the bounces."""
    places, stamps = np.array([mark.place for mark in marks]), np.array([mark.stamp for mark in marks])
    bends = np.diff(np.diff(places) / np.diff(stamps)) / (stamps[2:] - stamps[:-2])
    return complex(np.median(bends.real), np.median(bends.imag)) if len(bends) else 0
