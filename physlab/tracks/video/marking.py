"""A student's marks on a video: the two ends of the rule, and each thing in each frame."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..bounces import first_flight
from ..track import Track
from .video import SHAKES, Pixel, Video

Marks = dict[int, Pixel]


@dataclass(frozen=True)
class Marking:
    """Each change makes a new one, so that Undo need only keep the old."""

    video: Video
    rule: tuple[Pixel, ...] = ()
    marks: tuple[Marks, ...] = ({}, {})  # of the ball, and of a second thing
    notes: tuple[tuple[str, ...], ...] = ((), ())  # on the last following of each

    def with_end(self, number: int, pixel: Pixel) -> "Marking":
        return replace(self, rule=(*self.rule[:number], pixel, *self.rule[number + 1 :]))

    def with_mark(self, thing: int, frame: int, pixel: Pixel) -> "Marking":
        return self._with(thing, self.marks[thing] | {frame: pixel}, self.notes[thing])

    def without(self, thing: int, frames: range) -> "Marking":
        marks = {frame: mark for frame, mark in self.marks[thing].items() if frame not in frames}
        return self._with(thing, marks, (SHAKES,) * (SHAKES in self.notes[thing] and bool(marks)))

    def followed(self, thing: int, frame: int, pixel: Pixel, is_thrown: bool) -> "Marking":
        """Replaces the marks from this frame on. Earlier ones stay if this picks up a ball that was lost."""
        followed, old = self.video.marks_from(frame, pixel), self.marks[thing]
        found, notes = followed.marks, [followed.stop, *followed.notes]
        earlier = {number: mark for number, mark in old.items() if number < frame}
        is_new_start = frame in old and math.dist(old[frame], found[frame]) < 3
        if earlier and is_thrown and (is_new_start or not self._fly_alike(earlier, found)):
            earlier, notes = {}, [*notes, f"The marks before frame {frame} are off. Undo brings them back."]
        return self._with(thing, earlier | found, tuple(notes))

    def turned(self, quarters: int) -> "Marking":
        def turn(pixel: Pixel) -> Pixel:
            (column, row), (width, height) = pixel, self.video.size
            for _ in range(quarters % 4):
                column, row, width, height = row, width - 1 - column, height, width
            return column, row

        marks = tuple({frame: turn(mark) for frame, mark in each.items()} for each in self.marks)
        return replace(self, video=self.video.turned(quarters), rule=tuple(map(turn, self.rule)), marks=marks)

    def scale(self, rule_length: float) -> float:
        """Metres a pixel. A ValueError says what is still to do."""
        if len(self.rule) < 2:
            raise ValueError(f"click {'the other' if self.rule else 'one'} end of the rule")
        if math.dist(*self.rule) < 10:
            raise ValueError("drag the rule's ends apart")
        if not rule_length:
            raise ValueError("type the rule's length")
        return rule_length / math.dist(*self.rule)

    def track(self, thing: int, scale: float, frame_rate: float) -> Track:
        """With a frame rate of 0, the video's own times count."""
        timing = replace(self.video.timing, given_rate=frame_rate) if frame_rate else self.video.timing
        return timing.track(
            self.marks[thing], self.video.size[1], scale, self.notes[thing], not self.marks[1]
        )

    def _with(self, thing: int, marks: Marks, notes: tuple[str, ...]) -> "Marking":
        return replace(
            self,
            marks=tuple(marks if n == thing else old for n, old in enumerate(self.marks)),
            notes=tuple(notes if n == thing else old for n, old in enumerate(self.notes)),
        )

    def _fly_alike(self, earlier: Marks, later: Marks) -> bool:
        """Do the earlier marks fall as the later ones do? If not, the ball was still in the hand."""
        if len(earlier) > 1 and np.ptp(list(earlier.values()), axis=0).max() < 1:
            return False
        falls = []
        for marks in earlier, later:
            track = self.video.timing.track(marks, self.video.size[1], 1, [])
            if (count := first_flight(track.t, track.y)) < 5:
                return True  # too few to tell
            falls.append(np.polyfit(track.t[:count], track.y[:count], 2)[0])
        return abs(falls[0] - falls[1]) < 0.5 * abs(falls[1])
