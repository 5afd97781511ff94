"""A student's marks on a video: the two ends of the rule, and each thing in each frame."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ... import checks as check
from .video import Followed, Pixel, turned_pixel

Marks = Mapping[int, Pixel]  # by frame
Size = tuple[int, int]


@dataclass(frozen=True)
class Thing:
    marks: Marks = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    stop: str = ""  # why there are no more marks
    is_lost: bool = False  # then another click would go on

    def until(self, frame: int) -> dict[int, Pixel]:
        return {number: mark for number, mark in self.marks.items() if number < frame}

    def with_marks(self, marks: Marks) -> "Thing":
        """What was said of its stop holds only while its last mark is the same."""
        if marks and max(marks) == max(self.marks, default=None):
            return replace(self, marks=marks)
        return Thing(marks, self.notes if marks else ())

    def followed(self, new: Followed) -> "Thing":
        """Marks on the same thing add up, in any order. Those that the new ones contradict come off."""
        start, found = min(new.marks), Thing(new.marks, tuple(new.notes), new.stop, new.is_lost)
        kept = dict(self.marks)
        if any(math.dist(kept[n], new.marks[n]) > 2 * new.radius for n in kept.keys() & new.marks.keys()):
            kept = self.until(start) if _leads_to(self.until(start), new) else {}
        if kept.keys() <= new.marks.keys():
            return found
        ending = self if max(kept) > max(new.marks) else found
        return replace(ending, marks=kept | new.marks, notes=tuple(dict.fromkeys(self.notes + found.notes)))


@dataclass(frozen=True)
class Marking:
    """Each change makes a new one, so that Undo need only keep the old."""

    rule: tuple[Pixel, ...] = ()
    things: tuple[Thing, ...] = (Thing(), Thing())  # the ball or A, and B

    def with_end(self, number: int, pixel: Pixel) -> "Marking":
        return replace(self, rule=(*self.rule[:number], pixel, *self.rule[number + 1 :]))

    def with_thing(self, number: int, thing: Thing) -> "Marking":
        return replace(self, things=(*self.things[:number], thing, *self.things[number + 1 :]))

    def with_mark(self, number: int, frame: int, pixel: Pixel) -> "Marking":
        thing = self.things[number]
        return self.with_thing(number, thing.with_marks({**thing.marks, frame: pixel}))

    def without(self, number: int, frames: range) -> "Marking":
        thing = self.things[number]
        marks = {frame: mark for frame, mark in thing.marks.items() if frame not in frames}
        return self.with_thing(number, thing.with_marks(marks))

    def merges_at(self, radius: float) -> int | None:
        """The frame from which the two things' marks stay in one place."""
        a, b = (thing.marks for thing in self.things)
        since = None
        for frame in sorted(a.keys() & b.keys(), reverse=True):
            if math.dist(a[frame], b[frame]) >= radius:
                break
            since = frame
        return since

    def stopped_at(self, frame: int) -> "Marking":
        """There is no telling which of the two has gone astray."""
        stop = f"Stopped at frame {frame}: A and B cannot be told apart."
        return replace(self, things=tuple(Thing(t.until(frame), t.notes, stop, True) for t in self.things))

    def turned(self, quarters: int, size: Size) -> "Marking":
        """As it is when its picture, of this size, is turned anticlockwise."""
        if not quarters % 4:
            return self
        return self._moved(lambda pixel: turned_pixel(pixel, quarters, size))

    def _moved(self, move: Callable[[Pixel], Pixel]) -> "Marking":
        things = (
            replace(t, marks={frame: move(mark) for frame, mark in t.marks.items()}) for t in self.things
        )
        return Marking(tuple(map(move, self.rule)), tuple(things))

    def as_json(self) -> dict[str, Any]:
        """docs/kept-work.md has the format."""
        return {
            "rule": [list(map(float, end)) for end in self.rule],
            "marks": [[[n, *map(float, t.marks[n])] for n in sorted(t.marks)] for t in self.things],
            "notes": [list(thing.notes) for thing in self.things],
            "stops": [[thing.stop, bool(thing.is_lost)] for thing in self.things],
        }

    @classmethod
    def from_json(cls, work: Mapping[str, Any], frames: int) -> "Marking":
        things = []
        for number in 0, 1:
            rows, (stop, is_lost) = work["marks"][number], work["stops"][number]
            marks = {check.count("frame", n, 0, frames - 1): _as_pixel(pixel) for n, *pixel in rows}
            things.append(Thing(marks, tuple(map(str, work["notes"][number])), str(stop), bool(is_lost)))
        return cls(tuple(map(_as_pixel, work["rule"][:2])), tuple(things))


def _leads_to(earlier: Marks, new: Followed) -> bool:
    """Could the thing have got from its last earlier mark to the new ones, at their pace?"""
    if not earlier:
        return False
    last, first, then = max(earlier), min(new.marks), sorted(new.marks)[:2][-1]
    step = math.dist(new.marks[first], new.marks[then]) / max(then - first, 1)
    return math.dist(earlier[last], new.marks[first]) < 2 * new.radius + 1.5 * step * (first - last)


def _as_pixel(value: Any) -> Pixel:
    column, row = check.point("pixel", value).tolist()
    return column, row
