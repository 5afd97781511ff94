"""Which of the things that look like the clicked one is it, by how they all move. A place is column + row·i."""

from typing import NamedTuple

import numpy as np

from .look import Match
from .outline import Outline

_UNSEEN = 13  # the doubt in saying that it is not there at all
_SURPRISE = 3  # and in saying that it bounced, or was hit
_FAR = 2.5
_UNLIKE = 0.15
_CLEAR_LEAD = 1.0
_GAP = 2
_SLACK = 0.5


class Mark(NamedTuple):
    frame: int
    stamp: float
    place: complex
    others: list[Match]  # the lookalikes that were near it


class Course(NamedTuple):
    """Where the last marks point."""

    last: complex
    ahead: np.ndarray  # if it glides on, or falls
    stride: float  # the longest of its recent steps


def course_of(marks: list[Mark], stamp: float) -> Course:
    places, stamps = (np.array([getattr(mark, name) for mark in marks[-4:]]) for name in ("place", "stamp"))
    wait, velocities = stamp - stamps[-1], np.diff(places) / np.diff(stamps)
    ahead = [places[-1] + velocity * wait for velocity in velocities[-1:]] or [places[-1]]
    if len(velocities) > 1:
        bend = (velocities[-1] - velocities[-2]) / (stamps[-1] - stamps[-3])
        ahead.append(ahead[0] + bend * wait * (stamp - stamps[-2]))
    return Course(places[-1], np.array(ahead), abs(velocities).max(initial=0) * wait)


def choose(matches: list[Match], marks: list[Mark], frame: int, stamp: float, outline: Outline, size: int, only_expected: bool) -> Match | None:
    if not matches:
        return None
    course, last, radius = course_of(marks, stamp), marks[-1], np.sqrt(outline.long * outline.short)
    places, likenesses = (np.array(each) for each in zip(*matches, strict=True))
    starts = np.array([last.place, *(other.place for other in last.others)])
    steps = np.array([course.ahead[0] - last.place, *(_step(other.place, marks, stamp, course.stride + 4 * radius) for other in last.others)])
    paths = starts + steps * np.linspace(0, 1, 20)[:, None]
    touches = (abs(paths[:, 1:] - paths[:, :1]) < 2 * radius).any(axis=1)
    turns = paths[touches.argmax()]
    misses = abs(paths[-1][:, None] - places)
    misses[0] = abs(course.ahead[:, None] - places).min(axis=0)
    slack = _SLACK * radius + 0.15 * abs(steps)[:, None] + 1
    leap = course.stride + 2 * radius + size / (40 if len(marks) > 1 else 10)
    undisturbed = (misses / slack) ** 2
    disturbed = _SURPRISE + _FAR * np.log1p((abs(turns[:, None] - places) / leap) ** 2)
    disturbed[0] += _GAP * (frame - last.frame - 1)
    was = np.array([1, *(other.likeness for other in last.others)])
    doubts = np.minimum(undisturbed, disturbed) + ((was[:, None] - likenesses) / _UNLIKE) ** 2
    unseen = _UNSEEN * np.clip((was - 0.4) / 0.5, 0, 1)
    # Column n: it takes match n, and each lookalike the best that is left. The last column: it takes none.
    doubts = np.column_stack([doubts, unseen])
    taken = np.where(np.diag([*[True] * len(matches), False]), np.inf, 0)
    totals = doubts[0] + (doubts[1:, None] + taken).min(axis=2).sum(axis=0)
    best, second = np.argsort(totals)[:2]
    DEBUG.append((frame, only_expected, [(np.round(m.place), round(m.likeness,2), round(float(t),1)) for m,t in zip(matches,totals)][:5], round(float(totals[-1]),1), np.round(course.ahead)))
    if best == len(matches) or totals[second] - totals[best] < _CLEAR_LEAD:
        return None
    if only_expected and (len(marks) == 1 or undisturbed[0, best] > _SURPRISE):
        return None
    return matches[best]


def _step(place: complex, marks: list[Mark], stamp: float, longest: float) -> complex:
    """A lookalike's, from the nearest one at the mark before."""
    if len(marks) < 2:
        return 0
    before, last = marks[-2:]
    step = min((place - other.place for other in before.others), key=abs, default=0)
    step *= (stamp - last.stamp) / (last.stamp - before.stamp)
    return step if abs(step) < longest else 0

from .look import DEBUG
