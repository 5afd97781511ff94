"""Following a thing from frame to frame. A place is column + row·i."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .choosing import Mark, choose, course_of
from .look import Look

LEFT = "it has reached the edge of the picture"
_LOST = "it cannot be made out for sure there"


class Shot(NamedTuple):
    frame: int
    stamp: float
    picture: np.ndarray


def follow(look: Look, first: Shot, shots: Iterable[Shot]) -> tuple[list[Mark], str]:
    marks, seen = [Mark(first.frame, first.stamp, look.first.outline.centre, [])], [first]
    size = max(first.picture.shape)
    why = _LOST
    for shot in shots:
        outline, course, missed = look.latest.outline, course_of(marks, shot.stamp), shot.frame - marks[-1].frame - 1
        near = 1.2 * course.stride + 2 * outline.long + 2 * outline.short + 4
        is_leaving = not _is_inside(course.ahead[0], outline, shot.picture)
        if not missed:
            why = LEFT if is_leaving else _LOST
        reaches = [near] if len(marks) > 1 else []
        reaches += [2 * near] if len(marks) > 1 else []
        reaches += [size / 3] if (not is_leaving and size / 3 > 2 * near and missed < 2) or len(marks) == 1 else []
        for reach in reaches:
            if reach != near:
                for n in range(-len(seen), 0):
                    others = look.matches(seen[n].picture, course.last, reach + near)
                    marks[n] = marks[n]._replace(others=_besides(others, marks[n].place, outline))
            matches = look.matches(shot.picture, course.last, reach)
            if match := choose(matches, marks, shot.frame, shot.stamp, outline, size, reach == near):
                break
        if match and _is_inside(match.place, outline, shot.picture):
            place, look = look.seen_at(shot.picture, match.place)
            marks.append(Mark(shot.frame, shot.stamp, place, _besides(matches, match.place, outline)))
            seen = [seen[-1], shot]
        else:
            if match:
                why = LEFT
            if len(marks) == 1 or missed >= 30 or (missed >= 3 and course.stride > 4 * outline.short):
                break
    return marks, why


def _besides(matches, place, outline):
    return [match for match in matches if outline._replace(centre=place).distance(match.place) > 1]


def _is_inside(place, outline, picture):
    half = 0.8 * outline.half
    return half.real <= place.real <= picture.shape[1] - 1 - half.real and half.imag <= place.imag <= picture.shape[0] - 1 - half.imag
