"""Which of the things that look like the clicked one is it, by how they all move. A place is column + row·i.

Every way of sharing the matches out between the thing and its lookalikes has a doubt, and the least wins.
Arrays are of (thing, match), with the clicked thing first.
"""

from collections.abc import Sequence

import numpy as np

from .course import Mark, course_of, slack
from .look import LOOKALIKE, SAME, Match
from .outline import Outline
from .look import DEBUG

_UNSEEN = 13  # the doubt in saying that it is not there at all
_SURPRISE = 3  # and in saying that it has bounced, or was hit
_FAR = 2.5  # more, if that took it a long way
_EACH_FRAME_UNSEEN = 2  # and if nobody saw it happen
_PASSING = 2  # the doubt in saying that two things went through one another
_UNLIKE = 0.15  # a change of likeness that makes a doubt of 1
_CLEAR_LEAD = 1
_POOR, _GOOD = 0.65, 0.8  # likeness
_OVERLAPPING, _TOUCHING = 1.6, 2.3  # radii between centres


def choose(
    matches: list[Match], marks: Sequence[Mark], stamp: float, missed: int, outline: Outline, knock: float
) -> tuple[Match, bool] | None:
    """The match that is clearly the thing, and whether it was expected. A hit may send it `knock` pixels."""
    course, last = course_of(marks, stamp), marks[-1]
    # Had it stayed, it would look the same. A poor match there is only what was behind it.
    matches = [m for m in matches if m.likeness > LOOKALIKE or outline.at(last.place).distance(m.place) > 0.5]
    if not matches:
        return None
    places, likenesses = map(np.array, zip(*matches, strict=True))
    starts, were = map(np.array, zip(Match(last.place, 1), *last.others, strict=True))
    leap = course.stride + 2 * outline.radius + knock
    steps = np.array([course.ahead[0] - last.place, *(_step(start, marks, stamp, leap) for start in starts[1:])])

    glides, fall = (starts + steps)[:, None] - places, course.ahead[1] - course.ahead[0]
    misses = np.minimum(abs(glides), abs(glides + fall))
    undisturbed = (misses / slack(steps[:, None], outline.radius)) ** 2
    turns, touches = _first_touch(starts, steps, outline)
    disturbed = _SURPRISE + _FAR * np.log1p((abs(turns[:, None] - places) / leap) ** 2)
    disturbed[0] += _EACH_FRAME_UNSEEN * missed
    doubts = np.minimum(undisturbed, disturbed) + ((were[:, None] - likenesses) / _UNLIKE) ** 2
    unseen = _UNSEEN * np.clip(2 * were - 0.8, 0, 1)  # a faint lookalike may well fade away

    totals, nowhere = doubts[0].copy(), unseen[0]
    for other in range(1, len(starts)):
        pairs = doubts[other] + np.diag(np.full(len(places), np.inf))  # as (our match, its match)
        if touches[other]:  # things that hit keep their sides, and things that pass keep their courses
            has_passed = ((places[:, None] - places) * np.conj(turns[0] - turns[other])).real < 0
            pairs += has_passed * (_PASSING + undisturbed[0, :, None] + undisturbed[other])
        hidden = unseen[other]
        if touches[other] and were[other] > LOOKALIKE:  # two that overlap have no true match between them
            pairs[outline.distance(outline.centre + places[:, None] - places) < _OVERLAPPING] = np.inf
            hidden += _UNSEEN
        totals += pairs.min(axis=1, initial=hidden)
        nowhere += doubts[other].min(initial=unseen[other])
    best = int(totals.argmin())
    DEBUG.append((round(stamp*30), [(np.round(m.place), round(m.likeness,2), round(float(t),1)) for m,t in zip(matches,totals)][:5], round(float(nowhere),1), np.round(course.ahead)))
    if totals[best] + _CLEAR_LEAD * (1 + missed) > np.delete(totals, best).min(initial=nowhere):
        return None

    is_expected = (undisturbed[0] < _SURPRISE) & (len(marks) > 1)
    is_rival = np.arange(len(places)) != best
    is_good_rival = is_rival & (likenesses > _GOOD)
    reasons_to_wait = (
        # A poor match may be two things that overlap, or the reflection of one that has gone.
        likenesses[best] < _GOOD and any(likenesses[is_rival] > likenesses[best]),
        likenesses[best] < _POOR and any(outline.at(last.place).distance(starts[1:]) < 2 * _TOUCHING),
        # Out of sight it may have bounced, so it must then look right, or be alone on its course.
        missed and likenesses[best] < SAME and (len(marks) == 1 or any(likenesses[is_rival] > LOOKALIKE)),
        # A surprise is not believed if it went unseen in a crowd, or if something like it did as expected.
        not is_expected[best] and missed and last.rivals,
        not is_expected[best] and len(marks) > 1 and any(undisturbed[0, is_good_rival] < 1),
        # At the first step, what comes from nowhere may be the thing, out from behind what was clicked.
        len(marks) == 1 and any(doubts[:, is_good_rival].argmin(axis=0) == 0),
    )
    return None if any(reasons_to_wait) else (matches[best], bool(is_expected[best]))


def _step(place: complex, marks: Sequence[Mark], stamp: float, leap: float) -> complex:
    """A lookalike's next step, if it came from the nearest one at the mark before."""
    if len(marks) < 2:
        return 0
    before, last = marks[-2], marks[-1]
    step = min((place - other.place for other in before.others), key=abs, default=0)
    step *= (stamp - last.stamp) / (last.stamp - before.stamp)
    return step if abs(step) < 1.5 * leap else 0


def _first_touch(starts: np.ndarray, steps: np.ndarray, outline: Outline) -> tuple[np.ndarray, np.ndarray]:
    """Where they all are when the clicked thing first touches another, or else now; and which it touches."""
    paths = starts + steps * np.linspace(0, 1, 20)[:, None]
    touches = outline.distance(outline.centre + paths - paths[:, :1]) < _TOUCHING
    moment = touches[:, 1:].any(axis=1).argmax()
    return paths[moment], touches[moment]
