"""Following a thing from frame to frame, in order. A place is column + row·i."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .choosing import choose
from .course import Mark, course_of, is_a_jump
from .look import LOOKALIKE, Look, Match
from .outline import Outline

LEFT = "it has reached the edge of the picture"
LOST = "it cannot be made out for sure there"
_MOST_REPEATS = 3  # frames in a row
_SHORT_GAP, _LONG_GAP = 2, 30  # frames out of sight


class Shot(NamedTuple):
    frame: int
    stamp: float  # seconds of playback
    picture: np.ndarray


def follow(look: Look, click: complex, first: Shot, shots: Iterable[Shot]) -> tuple[dict[int, complex], str]:
    """Its place in each frame in which it is found, and why there are no more."""
    follower = _Follower(look, first)
    for shot in shots:
        if not follower.goes_on(shot):
            break
    else:
        follower.why = ""
    sure_before = follower.sure_before
    offset = 0 if follower._look.was_round else click - look.outline.centre
    return {frame: place + offset for frame, place in follower.places.items() if frame < sure_before}, follower.why


class _Follower:
    def __init__(self, look: Look, first: Shot) -> None:
        self.places, self.why = {first.frame: look.outline.centre}, LOST
        self._look, self._pictures, self._seen = look, [first.picture], first.frame
        self._marks = [Mark(first.frame, first.stamp, look.outline.centre, 1, [], True)]  # those that steer it

    @property
    def sure_before(self) -> float:
        """Only the marks after a surprise can show that it was the same thing."""
        expected = max(n for n, mark in enumerate(self._marks) if mark.is_expected)
        doubted = self._marks[expected + 1 :]
        return min((mark.frame for mark in (doubted if self.why else doubted[-1:])), default=np.inf)

    def goes_on(self, shot: Shot) -> bool:
        outline, course = self._look.outline, course_of(self._marks, shot.stamp)
        missed, is_leaving = shot.frame - self._seen - 1, not _is_inside(course.ahead[0], outline, shot.picture)
        if not missed:
            self.why = LEFT if is_leaving else LOST
        mark = self._search(shot, course.stride, may_leap=missed < 2 and not is_leaving)
        if mark is None:
            is_crowded = any(other.likeness > LOOKALIKE for other in self._marks[-1].others)
            is_near = course.stride < 4 * outline.short
            may_wait = is_near and not is_crowded and self._marks[-1].is_expected
            return len(self.places) > 1 and missed < (_LONG_GAP if may_wait else _SHORT_GAP)
        if not _is_inside(mark.place, outline, shot.picture):
            self.why = LEFT
            return missed < _SHORT_GAP
        last, place = self._marks[-1], mark.place
        if all(other.likeness < LOOKALIKE or outline.at(place).distance(other.place) > 2.8 for other in mark.others):
            place, self._look = self._look.seen_at(shot.picture, Match(place, mark.likeness))
        mark = mark._replace(place=place)
        if not _is_still(mark, last, outline) or shot.frame - last.frame > _MOST_REPEATS:
            if not last.is_expected and is_a_jump([*self._marks[-3:], mark], outline.radius):
                self.why = LOST
                return False
            self._marks.append(mark)
            self._pictures = [self._pictures[-1], shot.picture]
        self.places[shot.frame], self._seen = place, shot.frame
        return True

    def _search(self, shot: Shot, stride: float, may_leap: bool) -> Mark | None:
        """Near by, which is quick; and ever more widely, unless it is there, as expected and on its own."""
        look, outline, size = self._look, self._look.outline, max(shot.picture.shape)
        near, is_first = 1.2 * stride + 2 * (outline.long + outline.short) + 4, len(self._marks) == 1
        reaches = [near, 2 * near] + ([size / 3] if may_leap and size / 3 > 2 * near else [])
        for reach in reaches:
            is_wide = reach > near
            if is_first and not is_wide:
                self._look_round(reach)
            if is_wide:
                self._look_round(reach + near)
            last = self._marks[-1]
            matches = look.matches(shot.picture, last.place, reach, is_wide)
            for match in matches[:3]:
                mark = Mark(shot.frame, shot.stamp, *match, _besides(matches, match.place, outline), True)
                if match.likeness > 0.85 and _is_still(mark, last, outline):
                    return mark
            if is_first and reach < reaches[-1]:
                continue
            missed, knock = shot.frame - self._seen - 1, size / (10 if is_first else 40)
            if chosen := choose(matches, self._marks, shot.stamp, missed, outline, knock):
                match, is_expected = chosen
                others = _besides(matches, match.place, outline)
                if is_wide or (is_expected and all(other.likeness < LOOKALIKE for other in others)):
                    return Mark(shot.frame, shot.stamp, *match, others, is_expected)
        return None

    def _look_round(self, reach: float) -> None:
        """Finds the lookalikes at the last two marks, so that they too have courses."""
        for n in range(-len(self._pictures), 0):
            mark = self._marks[n]
            matches = self._look.matches(self._pictures[n], self._marks[-1].place, reach, True)
            self._marks[n] = mark._replace(others=_besides(matches, mark.place, self._look.outline))


def _is_still(mark: Mark, last: Mark, outline: Outline) -> bool:
    """Neither it nor anything like it has moved: they are at rest, or the picture is repeated."""
    slack = 0.1 * outline.radius + 0.3
    others = (other.place for other in mark.others if other.likeness > LOOKALIKE)
    return abs(mark.place - last.place) < slack and all(
        any(abs(place - old.place) < slack for old in last.others) for place in others
    )


def _besides(matches: list[Match], place: complex, outline: Outline) -> list[Match]:
    return [match for match in matches if outline.at(place).distance(match.place) > 1]


def _is_inside(place: complex, outline: Outline, picture: np.ndarray) -> bool:
    margin, (height, width, _) = 0.8 * outline.half, picture.shape
    return margin.real <= place.real <= width - 1 - margin.real and margin.imag <= place.imag <= height - 1 - margin.imag
