"""Following a thing from frame to frame, in order. A place is column + row·i."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .choosing import choose
from .course import Mark, course_of, is_a_jump, last_apart
from .hitches import MOST_REPEATS
from .look import LOOKALIKE, SAME, Look, Match
from .outline import Outline

LEFT = "it has reached the edge of the picture"
LOST = "it cannot be made out for sure there"
_SHORT_GAP, _LONG_GAP = 2, 30  # frames out of sight
_FAINT = 0.5  # the likeness of one of two things that were clicked as one
_ELBOW_ROOM = 2.8  # radii: a lookalike that is nearer would be taken into its outline


class Shot(NamedTuple):
    frame: int
    stamp: float  # seconds of playback
    picture: np.ndarray


class Follower:
    """It is shown one shot after another, for as long as `goes_on` says so."""

    def __init__(self, look: Look, click: complex, first: Shot) -> None:
        self.look, self.why = look, LOST  # why there are no more places
        self._off_centre = click - look.outline.centre
        self._places, self._missed = {first.frame: look.outline.centre}, 0
        # The marks that steer it, with none of a repeated frame, and the pictures of the last two.
        self._marks = [Mark(first.frame, first.stamp, look.outline.centre, 1, [], True)]
        self._pictures = [first.picture]

    def sure_places(self) -> dict[int, complex]:
        """Its place in each frame in which it was found."""
        if len(self._marks) > 1 and not self._stands_alone(self._marks[-1]):
            self._forget(self._marks[-1].frame)
        # A ball is marked at its centre, and anything else where it was clicked: its outline may be only a part.
        offset = 0 if self.look.is_a_ball else self._off_centre
        return {frame: place + offset for frame, place in self._places.items()}

    def goes_on(self, shot: Shot) -> bool:
        outline, course = self.look.outline, course_of(self._marks, shot.stamp)
        is_leaving = not _is_inside(outline.at(course.ahead[0]), shot.picture)
        mark = self._search(shot, course.stride, may_leap=self._missed < _SHORT_GAP and not is_leaving)
        if mark and _is_inside(outline.at(mark.place), shot.picture):
            self.why, self._missed = LOST, 0
            return self._takes(self._refined(mark, shot.picture), shot.picture)
        if not self._missed and (mark or is_leaving):
            self.why = LEFT
        self._missed += 1
        last = self._marks[-1]
        is_steady = last.is_expected and course.stride < 4 * outline.short
        may_wait = is_steady and self.why == LOST and not last.rivals
        has_course = len(self._marks) > 1
        return has_course and self._missed <= (_LONG_GAP if may_wait else _SHORT_GAP)

    def _search(self, shot: Shot, stride: float, may_leap: bool) -> Mark | None:
        """First near by, which is quick and usually enough, and then ever more widely."""
        outline, far = self.look.outline, max(shot.picture.shape) / 3
        near = 1.2 * stride + 2 * (outline.long + outline.short) + 4
        wider = [2 * near, far] if may_leap and far > 2 * near else [2 * near]
        if len(self._marks) == 1:  # it could be going anywhere
            wider = wider[-1:]
            self._look_round(near)
        matches = self.look.matches(shot.picture, self._marks[-1].place, near)
        for match in matches:
            if match.likeness > SAME and self._coincide(match.place, self._marks[-1].place):
                return self._mark(shot, match, matches, True)
        mark = self._chosen(shot, matches)
        known = min(len(old.rivals) for old in self._marks[-2:])  # rivals, whose courses are known
        if mark and mark.is_expected and len(mark.rivals) <= known:
            return mark
        for reach in wider:
            self._look_round(reach + near)
            if mark := self._chosen(
                shot, self.look.matches(shot.picture, self._marks[-1].place, reach, True)
            ):
                return mark
        return None

    def _chosen(self, shot: Shot, matches: list[Match]) -> Mark | None:
        knock = max(shot.picture.shape) / (10 if len(self._marks) == 1 else 40)
        chosen = choose(matches, self._marks, shot.stamp, self._missed, self.look.outline, knock)
        return self._mark(shot, chosen[0], matches, chosen[1]) if chosen else None

    def _mark(self, shot: Shot, match: Match, matches: list[Match], is_expected: bool) -> Mark:
        return Mark(shot.frame, shot.stamp, *match, self._besides(match.place, matches), is_expected)

    def _besides(self, place: complex, matches: list[Match]) -> list[Match]:
        return [match for match in matches if self.look.outline.at(place).distance(match.place) > 1]

    def _look_round(self, reach: float) -> None:
        """Finds the lookalikes at the last two marks, so that they too have courses."""
        for n in range(-len(self._pictures), 0):
            matches = self.look.matches(self._pictures[n], self._marks[-1].place, reach, True)
            self._marks[n] = self._marks[n]._replace(others=self._besides(self._marks[n].place, matches))

    def _is_a_repeat(self, mark: Mark) -> bool:
        """Could it be? It has not moved, though it was going briskly; or nor has anything like it."""
        last, radius = self._marks[-1], self.look.outline.radius
        if mark.frame - last.frame > MOST_REPEATS or not self._coincide(mark.place, last.place):
            return False
        return course_of(self._marks, mark.stamp).stride > radius / 2 or all(
            any(abs(rival - other.place) < radius / 3 for other in last.others) for rival in mark.rivals
        )

    def _has_split(self, mark: Mark, picture: np.ndarray) -> bool:
        """If a second one comes from the place of the click, there is no telling which was meant."""
        look, start = self.look, self._marks[0].place
        for new in mark.others:
            if new.likeness > _FAINT and look.is_a_ball_like_it(picture, new.place):
                way = abs(new.place - start)
                before = replace(look, fade=0).matches(look.first.picture, new.place, way)
                if all(abs(new.place - old.place) > way for old in self._besides(start, before)):
                    return True
        return False

    def _coincide(self, place: complex, other: complex) -> bool:
        return abs(place - other) < 0.1 * self.look.outline.radius + 0.3

    def _refined(self, mark: Mark, picture: np.ndarray) -> Mark:
        if any(self.look.outline.at(mark.place).distance(rival) < _ELBOW_ROOM for rival in mark.rivals):
            return mark
        place, self.look = self.look.seen_at(picture, Match(mark.place, mark.likeness))
        return mark._replace(place=place)

    def _takes(self, mark: Mark, picture: np.ndarray) -> bool:
        """Unless it shows that the click, or the last marks, may be on something else."""
        last, radius = self._marks[-1], self.look.outline.radius
        if not self._is_a_repeat(mark):
            if len(self._marks) == 1 and not mark.is_expected and self._has_split(mark, picture):
                return False
            if apart := last_apart(self._marks, mark, radius):
                self._go_back_to(apart)
                return False
            if not last.is_expected and is_a_jump([*self._marks[-4:], mark], radius):
                self._go_back_to(last)
                return False
            self._marks.append(mark)
            self._pictures = [self._pictures[-1], picture]
        self._places[mark.frame] = mark.place
        return True

    def _stands_alone(self, last: Mark) -> bool:
        """No later mark vouches for the last, so it needs a fair likeness and two signs out of three."""
        is_on_course = last.is_expected and last.frame - 1 in self._places
        signs = [is_on_course, last.likeness >= SAME, not last.rivals]
        return last.likeness > LOOKALIKE and sum(signs) >= 2

    def _go_back_to(self, mark: Mark) -> None:
        """And further if that was a surprise, since no later mark is left to vouch for it."""
        while self._marks[-1].frame > mark.frame or not self._marks[-1].is_expected:
            self._forget(self._marks.pop().frame)

    def _forget(self, since: int) -> None:
        self._places = {frame: place for frame, place in self._places.items() if frame < since}


def _is_inside(outline: Outline, picture: np.ndarray) -> bool:
    """Once much of it is cut off, its centre cannot be found."""
    low, high = outline.centre - 0.8 * outline.half, outline.centre + 0.8 * outline.half
    height, width, _ = picture.shape
    return min(low.real, low.imag, width - 1 - high.real, height - 1 - high.imag) >= 0
