"""A clip on the stage, and marking it. The stage's units are the clip's pixels, with y up."""

import bisect
import os
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import IO, Any

import numpy as np

from .. import checks as check
from ..tracks.video.frames import Frames
from ..tracks.video.marking import Marking
from ..tracks.video.opening import MOST_BYTES, TOO_LARGE
from ..tracks.video.simulated import simulated_video
from ..tracks.video.video import Pixel, Video, read_video
from .base import palette
from .base.controls import choice, number_box, slider, switch
from .base.files import Upload
from .base.fit_lab import FITTING, FitLab
from .base.screen import Screen

_FOLLOW, _BY_HAND = "follows the ball", "marks this frame"
_ONE, _TWO = "one ball", "a collision"
_RULE, MARKS = "#F0E442", ("#E0409A", palette.OTHER)  # colours that few rooms have
_WINDOW = "start_percent", "end_percent"


class ClipLab(FitLab):
    def __init__(self, video: Any, settings: Mapping[str, Any]) -> None:
        name = os.path.basename(video) if isinstance(video, str | os.PathLike) else "your video"
        video = (
            simulated_video() if video is None else video if isinstance(video, Video) else read_video(video)
        )
        self._given = "a simulated clip" if video.is_simulated else name, video
        super().__init__(
            {
                "frame": slider("Frame", 0, 0, 1, 1, whole=True),
                "click": choice("A click", [_FOLLOW, _BY_HAND], _FOLLOW),
                "strobe": switch("Strobe photograph"),
                "rule_length": number_box("Rule's length (m)", 1),
                "frame_rate": number_box("Slow motion: rate (/s)"),
                "turn_deg": slider("Turn (°)", 0, 0, 270, 90, whole=True),
                "measure": choice("Measure", [_ONE, _TWO], _ONE),
                "thing": choice("Now marking", ["A", "B"], "A"),
                "mass_a": number_box("Mass of A (kg)"),
                "mass_b": number_box("Mass of B (kg)"),
            },
            "A frame of the video, with the rule, the marks and their fit, with the motion plotted beside it.",
            f"{name} {len(video)} {video.size}",
            arrows_move_pointer=True,
            buttons=["back", "on", "undo", "delete", "cut"],
        )
        self.controls["frame_rate"].tooltip = "The true frames a second. With 0, the video's own times count"
        self._photo: tuple[Any, np.ndarray] | None = None  # what it shows, and the picture
        self._is_dragging = False
        self._uploaded: Video | None = None
        self._adopt(*self._given)
        self._open_lab(
            settings, Upload("Drop or choose a video", (MOST_BYTES, TOO_LARGE), self._begin, self._receive)
        )

    @property
    def video(self) -> Video:
        return self._marking.video

    def reset(self) -> None:
        """Take off the rule and the marks, and put the controls back. The video stays."""
        with self._one_redraw():
            self._change(Marking(self.video))
            self._put_back(name for name in self.controls if name != "frame")
            self._follow("turn_deg")

    @property
    def _frame(self) -> int:
        return min(round(self.controls["frame"].value), len(self.video) - 1)

    @property
    def _has_two(self) -> bool:
        return self.controls["measure"].value == _TWO

    @property
    def _thing(self) -> int:
        return self.controls["thing"].index if self._has_two else 0

    def _begin(self, name: str) -> None:
        with self._one_redraw():
            self._trouble = f"{name} is loading."

    def _receive(self, name: str, file: IO[bytes] | str) -> None:
        with self._one_redraw():
            try:
                if isinstance(file, str):
                    raise ValueError(file)
                video = Video(Frames(file))
            except (ValueError, ImportError) as error:
                return self._refuse(name, error)
            self._adopt(name, video)
            self._uploaded, self._touched, self._copy = video, True, self._kept.copy(name, file)
            self._put_back([*FITTING, "thing"])
            for control, value in ("frame_rate", 0), ("strobe", False), ("turn_deg", 0):
                self.controls[control].value = value
            self._restart()
        self._saved.update()

    def _adopt(self, name: str, video: Video) -> None:
        if self._uploaded:
            self._uploaded.close()  # which removes the temporary copy
        self._source, self._marking, self._uploaded, self._copy, self._turn_deg = (
            name,
            Marking(video),
            None,
            "",
            0,
        )
        self._history: deque[tuple[Marking, int, list[float]]] = deque(maxlen=100)
        self.controls["frame"].value, self.controls["frame"].max = 0, max(len(video) - 1, 1)

    def _start_afresh(self) -> None:
        with self._one_redraw():
            self._adopt(*self._given)
            self.reset()

    def _work(self) -> dict[str, Any]:
        marks = [
            [[frame, *map(float, each[frame])] for frame in sorted(each)] for each in self._marking.marks
        ]
        rule = [list(map(float, end)) for end in self._marking.rule]
        return super()._work() | {
            "turn_deg": self._turn_deg,
            "rule": rule,
            "marks": marks,
            "notes": self._marking.notes,
        }

    def _take_back(self, work: Mapping[str, Any]) -> None:
        if work["file"]:
            self._adopt(str(work["source"]), video := read_video(self._kept.file(work["file"])))
            self._uploaded, self._copy = video, work["file"]
        self._turn_to(work["turn_deg"])
        marks = tuple(
            {
                check.count("frame", frame, 0, len(self.video) - 1): _as_pixel(pixel)
                for frame, *pixel in work["marks"][thing]
            }
            for thing in (0, 1)
        )
        notes = tuple(tuple(map(str, work["notes"][thing])) for thing in (0, 1))
        self._marking = replace(
            self._marking, rule=tuple(map(_as_pixel, work["rule"][:2])), marks=marks, notes=notes
        )
        self.controls["turn_deg"].value = self._turn_deg

    def _follow(self, name: str) -> None:
        if name == "frame":
            self.controls["strobe"].value = False
        elif name == "turn_deg":
            self._turn_to(self.controls[name].value)
        if name not in ("frame", "click", "strobe", "graph", "thing"):
            self._restart()

    def _turn_to(self, turn_deg: float) -> None:
        if quarters := round((turn_deg - self._turn_deg) / 90):
            self._marking, self._turn_deg = self._marking.turned(quarters), self._turn_deg + 90 * quarters
            if self._marking.marks[0] and not self._has_two:
                self._fit_the_first_flight(self._marking.track(0, 1, self.controls["frame_rate"].value))
        self.controls["turn_deg"].value = self._turn_deg

    def _go_to(self, frame: int) -> None:
        self.controls["frame"].value, self._trouble = frame, ""
        self._follow("frame")

    def _change(self, marking: Marking) -> None:
        """It can be undone. The window keeps its frames, however many marks come or go."""
        self._history.append((self._marking, self._turn_deg, self._values(*_WINDOW)))
        old, new = (sorted(each.marks[0]) for each in (self._marking, marking))
        if old and len(old) != len(new):
            first, last = self._window(len(old))
            end = len(new) if last == len(old) - 1 else bisect.bisect(new, old[last])
            self._set_window(len(new), bisect.bisect_left(new, old[first]) if first else 0, end - 1)
        self._marking = marking

    def _tap(self, x: float, y: float) -> None:
        marking, pixel = self._marking, self._pixel(x, y)
        if len(marking.rule) < 2:
            self._change(marking.with_end(len(marking.rule), pixel))
        elif self.controls["click"].value == _BY_HAND:
            self._change(marking.with_mark(self._thing, self._frame, pixel))
            self._go_to(self._frame + 1)
        else:
            try:
                self._change(marking.followed(self._thing, self._frame, pixel, is_thrown=not self._has_two))
            except ValueError as error:
                self._trouble = f"Nothing was marked: {error} Or set “A click” to “{_BY_HAND}”."
                return self._unfold(self.controls["click"])
            if not self._has_two:
                self._fit_the_first_flight(self._marking.track(0, 1, self.controls["frame_rate"].value))
            elif not self._marking.marks[1]:
                self.controls["thing"].value = "B"
        self._restart()

    def _drag(self, handle: tuple[str, int], x: float, y: float) -> None:
        """It goes under the pointer, which is what the lens shows."""
        (kind, number), marking, pixel = handle, self._marking, self._pixel(*self._pointer or (x, y))
        if not self._is_dragging:
            self._change(marking)
        self._is_dragging = True
        self._marking = (
            marking.with_end(number, pixel)
            if kind == "rule"
            else marking.with_mark(self._thing, number, pixel)
        )

    def _drop(self, handle: Any) -> None:
        self._is_dragging = False
        self._restart()

    def _act(self, action: str) -> None:
        if action in ("back", "on"):
            self._go_to(self._frame + (1 if action == "on" else -1))
        elif action in ("delete", "cut"):
            after = self._frame + 1
            frames = range(self._frame, after) if action == "delete" else range(after, len(self.video))
            self._change(self._marking.without(self._thing, frames))
            self._restart()
        elif action == "undo" and self._history:
            self._marking, self._turn_deg, window = self._history.pop()
            self._restore({**dict(zip(_WINDOW, window, strict=True)), "turn_deg": self._turn_deg})
            if not self._marking.marks[0]:
                self.controls["thing"].value = "A"
            self._restart()

    def _pixel(self, x: float, y: float) -> Pixel:
        width, height = self.video.size
        return min(max(x, 0), width) - 0.5, height - min(max(y, 0), height) - 0.5

    def _place(self, pixel: Pixel) -> tuple[float, float]:
        return pixel[0] + 0.5, self.video.size[1] - pixel[1] - 0.5

    def _draw_photo(self, screen: Screen) -> None:
        screen.photo, screen.limits, self._notice = None, (0, 0, *self.video.size), ""
        marks = self._marking.marks[0]
        flashed = range(min(marks), max(marks) + 1) if len(marks) > 4 else range(len(self.video))
        shown = self.video, flashed if self.controls["strobe"].value else self._frame
        try:
            if self._photo is None or self._photo[0] != shown:
                is_strobe = self.controls["strobe"].value
                self._photo = (
                    shown,
                    self.video.strobe_of(flashed, small=True) if is_strobe else self.video.small(self._frame),
                )
            screen.photo = self._photo[1]
        except ValueError as error:
            self._notice = str(error)

    def _draw_marks(self, screen: Screen) -> None:
        marking, colors = self._marking, (palette.THIRD, MARKS[1]) if self._has_two else MARKS[:1]
        screen.line([self._place(end) for end in marking.rule] or np.empty((0, 2)), _RULE + "aa", width=1.5)
        for number, end in enumerate(marking.rule):
            self._draw_ring(screen, end, 8, _RULE)
            screen.handle(("rule", number), self._place(end))
        for thing, (marks, color) in enumerate(zip(marking.marks, colors, strict=False)):
            if not self.controls["strobe"].value:
                screen.dots([self._place(mark) for mark in marks.values()][:5000], color, 2.5)
            if self._frame in marks:
                self._draw_ring(screen, marks[self._frame], 12, color)
                x, y = self._place(marks[self._frame])
                screen.text((x, y + 26 * screen.pixel), "AB"[thing] * self._has_two)
                if thing == self._thing:
                    screen.handle(("mark", self._frame), (x, y))

    def _draw_ring(self, screen: Screen, pixel: Pixel, size: float, color: str) -> None:
        for radius, ink in (size + 1.5, "#000000aa"), (size, color):
            screen.circle(self._place(pixel), radius * screen.pixel, ink, fill=False)


def _as_pixel(value: Any) -> Pixel:
    column, row = check.point("pixel", value).tolist()
    return column, row
