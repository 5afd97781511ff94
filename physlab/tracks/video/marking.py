"""A student's marks on a video: the two ends of the rule, and the ball in each frame."""

import math
from dataclasses import dataclass, field

from ..track import Track
from .video import SHAKES, Pixel, Video


@dataclass
class Marking:
    video: Video
    rule: list[Pixel] = field(default_factory=list)
    marks: dict[int, Pixel] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # on the last following

    def follow(self, frame: int, pixel: Pixel) -> None:
        """Replaces the marks from this frame on, so that a lost ball can be picked up again."""
        found, self.notes = self.video.marks_from(frame, pixel)
        self.marks = {earlier: mark for earlier, mark in self.marks.items() if earlier < frame} | found

    def delete(self, frames: range) -> None:
        self.marks = {frame: mark for frame, mark in self.marks.items() if frame not in frames}
        self.notes = [note for note in self.notes if note == SHAKES and self.marks]  # the rest no longer hold

    def track(self, rule_length: float, frame_rate: float) -> Track:
        """A ValueError says what is still to do. With a frame rate of 0, the video's own times count."""
        if len(self.rule) < 2:
            raise ValueError(f"click {'the other' if self.rule else 'one'} end of the rule")
        if math.dist(*self.rule) < 10:
            raise ValueError("drag the rule's ends apart")
        if not rule_length:
            raise ValueError("type the rule's length")
        if not self.marks:
            raise ValueError("choose a frame in which the ball has left the hand, and click on the ball")
        return self.video.track_of(self.marks, rule_length / math.dist(*self.rule), self.notes, frame_rate)
