"""Which of the things that look like the clicked one is it, by how they all move. A place is column + row·i.

Every way of sharing the matches out between the thing and its lookalikes has a doubt, and the least wins.
Arrays are of (thing, match), with the clicked thing first.
"""

from collections.abc import Sequence

import numpy as np

from .course import Mark, course_of, slack
from .look import LOOKALIKE, SAME, Match
from .outline import Outline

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
    # Had it stayed, it would look the same. A poor match there is only what was behind it.
    was = outline.at(marks[-1].place)
    matches = [match for match in matches if match.likeness > LOOKALIKE or was.distance(match.place) > 0.5]
    if not matches:
        return None
    crowd = _Crowd(matches, marks, stamp, missed, was, knock)
    totals, nowhere = crowd.totals()
    best = int(totals.argmin())
    lead = np.delete(totals, best).min(initial=nowhere) - totals[best]
    if lead < _CLEAR_LEAD * (1 + missed) or crowd.could_mislead(best):
        return None
    return matches[best], crowd.expects(best)


class _Crowd:
    """The thing and its lookalikes, with the doubt that each of them has become each match."""

    def __init__(
        self,
        matches: list[Match],
        marks: Sequence[Mark],
        stamp: float,
        missed: int,
        was: Outline,
        knock: float,
    ) -> None:
        self._last, self._is_first_step, self._missed, self._was = marks[-1], len(marks) == 1, missed, was
        self._places, self._likenesses = map(np.array, zip(*matches, strict=True))
        starts, self._were = map(np.array, zip(Match(was.centre, 1), *self._last.others, strict=True))
        course = course_of(marks, stamp)
        (glide, fall), leap = course.ahead, course.stride + 2 * was.radius + knock
        steps = np.array([glide - was.centre, *(_step(start, marks, stamp, leap) for start in starts[1:])])

        offsets = (starts + steps)[:, None] - self._places
        misses = np.minimum(abs(offsets), abs(offsets + fall - glide))
        self._undisturbed = (misses / slack(steps[:, None], was.radius)) ** 2
        self._turns, self._touches = _first_touch(starts, steps, was)
        disturbed = _SURPRISE + _FAR * np.log1p((abs(self._turns[:, None] - self._places) / leap) ** 2)
        disturbed[0] += _EACH_FRAME_UNSEEN * missed
        unlike = ((self._were[:, None] - self._likenesses) / _UNLIKE) ** 2
        self._doubts = np.minimum(self._undisturbed, disturbed) + unlike

    def totals(self) -> tuple[np.ndarray, float]:
        """If the thing takes each match, and each lookalike the best that is left; and if it takes none."""
        unseen = _UNSEEN * np.clip(2 * self._were - 0.8, 0, 1)  # a faint lookalike may well fade away
        totals, nowhere = self._doubts[0].copy(), unseen[0]
        apart = self._places[:, None] - self._places  # as (the thing's match, a lookalike's)
        for other in range(1, len(unseen)):
            pairs, hidden = np.where(apart == 0, np.inf, self._doubts[other]), unseen[other]
            if self._touches[
                other
            ]:  # things that hit keep their sides, and things that pass keep their courses
                has_passed = (apart * np.conj(self._turns[0] - self._turns[other])).real < 0
                pairs += has_passed * (_PASSING + self._undisturbed[0, :, None] + self._undisturbed[other])
            if self._touches[other] and self._were[other] > LOOKALIKE:  # if they overlap, no match is true
                pairs[self._was.at(0).distance(apart) < _OVERLAPPING] = np.inf
                hidden += _UNSEEN
            totals += pairs.min(axis=1, initial=hidden)
            nowhere += self._doubts[other].min(initial=unseen[other])
        return totals, nowhere

    def expects(self, match: int) -> bool:
        return not self._is_first_step and bool(self._undisturbed[0, match] < _SURPRISE)

    def could_mislead(self, match: int) -> bool:
        """Then it is better to leave the frame out."""
        likeness = self._likenesses[match]
        others = np.where(np.arange(len(self._places)) == match, 0, self._likenesses)
        has_company = any(self._was.distance(other.place) < 2 * _TOUCHING for other in self._last.others)
        if likeness < min(_GOOD, others.max()) or (likeness < _POOR and has_company):
            return True  # it may be two things that overlap, or the reflection of one that has gone
        if self._missed and likeness < SAME and others.max() > LOOKALIKE:
            return True  # out of sight, it may have bounced
        # A surprise is not believed if it went unseen in a crowd, or if a rival did just as was expected.
        is_disputed = bool(self._missed and self._last.rivals) or any(
            self._undisturbed[0, others > _GOOD] < 1
        )
        return is_disputed and not (self._is_first_step or self.expects(match))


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
