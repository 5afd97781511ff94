"""One frame of a video on the live canvas, to be marked. The stage's units are pixels, with y up."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w
import numpy as np

from ...tracks.video.marking import Marking
from ...tracks.video.video import Pixel
from ..base.live import LiveCanvas
from ..base.screen import Screen

FOLLOW, BY_HAND = "follows the ball", "marks this frame"
_RULE, _MARK = "#F0E442", "#E0409A"  # colours that few rooms have


class Stage(LiveCanvas):
    """It works by the lab's controls. `edited` hears of each change: whether it followed the ball, and any failure."""

    _may_loop = False  # following a long clip rightly takes time and memory

    def __init__(self, lab_controls: Mapping[str, w.Widget], edited: Callable[[bool, str], None]) -> None:
        super().__init__(
            {},
            "A frame of the video, with the rule and the ball's marks.",
            hint="Keys: arrows, and Space to click.",
            arrows_move_pointer=True,
            buttons=["back", "on", "delete", "cut"],
        )
        self._lab, self._edited = lab_controls, edited
        self.marking: Marking | None = None
        self.results: dict[str, str] = {}
        self.said, self._has_moved = "", False
        self._strobe: tuple[Any, np.ndarray] | None = None
        self._open([], {})

    @property
    def _frame(self) -> int:
        return round(self._lab["frame"].value)

    def _pixel(self, x: float, y: float) -> Pixel:
        _, _, width, height = self._screen.limits
        return min(max(x, 0), width) - 0.5, height - min(max(y, 0), height) - 0.5

    def _place(self, pixel: Pixel) -> tuple[float, float]:
        return pixel[0] + 0.5, self._screen.limits[3] - pixel[1] - 0.5

    def _tap(self, x: float, y: float) -> None:
        if self.marking is None:
            return
        marking, pixel, follows, failure = self.marking, self._pixel(x, y), False, ""
        if len(marking.rule) < 2:
            marking.rule.append(pixel)
        elif self._lab["click"].value == BY_HAND:
            marking.marks[self._frame] = pixel
            self._lab["frame"].value += 1
        else:
            try:
                marking.follow(self._frame, pixel)
                follows = True
            except ValueError as error:
                failure = f"{error} Or set “A click” to “{BY_HAND}”."
        self._edited(follows, failure)

    def _drag(self, handle: tuple[Any, int], x: float, y: float) -> None:
        """It goes under the pointer, which is what the lens shows."""
        held = self._screen.handles.get(handle, (x, y))[:2]
        self._has_moved |= math.dist((x, y), held) > 2 * self._screen.pixel
        if self.marking and self._pointer and self._has_moved:
            kind, number = handle
            (self.marking.rule if kind == "rule" else self.marking.marks)[number] = self._pixel(
                *self._pointer
            )

    def _drop(self, handle: Any) -> None:
        has_moved, self._has_moved = self._has_moved, False
        if has_moved or not self._pointer:
            self._edited(False, "")
        else:
            self._tap(*self._pointer)

    def _act(self, action: str) -> None:
        if action in ("back", "on"):
            self._lab["frame"].value += 1 if action == "on" else -1
        elif self.marking and action in ("delete", "cut"):
            after = self._frame + 1
            self.marking.delete(
                range(self._frame, after) if action == "delete" else range(after, len(self.marking.video))
            )
            self._edited(False, "")

    def _draw(self, screen: Screen) -> None:
        screen.photo, screen.readouts, self._notice = None, {}, ""
        screen.aside = self.said
        if self.marking is None:
            screen.limits = 0, 0, 16, 9
            screen.text((8, 4.5), "Drop a video here", size=1.6)
            return
        video, rule, marks = self.marking.video, self.marking.rule, self.marking.marks
        screen.limits = 0, 0, *video.size
        try:
            screen.photo = self._strobe_photo() if self._lab["strobe"].value else video.small(self._frame)
        except ValueError as error:
            self._notice = str(error)
        pixel = screen.pixel
        screen.line([self._place(end) for end in rule] or np.empty((0, 2)), _RULE + "aa", width=1.5)
        for number, end in enumerate(rule):
            _ring(screen, self._place(end), 8, _RULE)
            screen.handle(("rule", number), self._place(end))
        if not self._lab["strobe"].value:
            screen.circle([self._place(mark) for mark in marks.values()][:5000], 2.5 * pixel, _MARK)
        if self._frame in marks:
            _ring(screen, self._place(marks[self._frame]), 12, _MARK)
            screen.handle(("mark", self._frame), self._place(marks[self._frame]))
        rate = self._lab["frame_rate"].value
        time = self._frame / rate if rate else video.times[self._frame]
        screen.readouts = {"Time": f"{time:.3f} s", "Marks": str(len(marks)), **self.results}

    def _strobe_photo(self) -> np.ndarray:
        assert self.marking is not None
        video, marks = self.marking.video, self.marking.marks
        frames = range(min(marks), max(marks) + 1) if len(marks) > 4 else range(len(video))
        if self._strobe is None or self._strobe[0] != (video, frames):
            self._strobe = (video, frames), video.strobe_of(frames, small=True)
        return self._strobe[1]


def _ring(screen: Screen, place: tuple[float, float], pixels: float, color: str) -> None:
    for radius, ink in (pixels + 1.5, "#000000aa"), (pixels, color):
        screen.circle(place, radius * screen.pixel, ink, fill=False)
