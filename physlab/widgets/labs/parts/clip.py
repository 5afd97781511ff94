"""A clip on the stage, and marking it. The stage's units are the clip's pixels, with y up."""

import bisect
import functools
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .... import checks as check
from ....tracks.video.marking import Marking
from ....tracks.video.video import Pixel, Video
from ...view import palette
from ...view.controls import Button, Choice, Slider, Switch, number_box
from ...view.lab import Part
from ...view.screen import Screen
from .fitting import Fitting

BUTTONS = (
    Button("◀ Frame", "go_back", ",", repeats=True),
    Button("Frame ▶", "go_on", ".", repeats=True),
    Button("Undo", "undo", "u"),
    Button("Delete mark", "delete_mark", "d", more=True),
    Button("Delete later marks", "delete_later_marks", "x", more=True),
)
_FOLLOW, _BY_HAND = "follows the ball", "marks this frame"
_ONE, _TWO = "one ball", "a collision"
_RULE, MARKS = "#F0E442", ("#E0409A", palette.OTHER)  # colours that few rooms have


class Clip(Part):
    frame = Slider("Frame", 0, 0, 1, 1, whole=True)
    click = Choice("A click", _FOLLOW, [_FOLLOW, _BY_HAND], more=True)
    strobe = Switch("Strobe photograph")
    rule_length = number_box("Rule's length (m)", 1)
    frame_rate = number_box("Slow motion: rate (/s)", more=True)
    turn_deg = Slider("Turn (°)", 0, 0, 270, 90, whole=True, more=True)
    measure = Choice("Measure", _ONE, [_ONE, _TWO], more=True)
    thing = Choice("Now marking", "A", ["A", "B"], more=True)
    mass_a = number_box("Mass of A (kg)", more=True)
    mass_b = number_box("Mass of B (kg)", more=True)

    def __init__(self, fitting: Fitting) -> None:
        self._fitting, self._is_dragging = fitting, False
        self._photo: tuple[Any, np.ndarray] | None = None  # what it shows, and the picture

    def adopt(self, video: Video) -> None:
        self.marking, self.turned_deg = Marking(video), 0
        self._history: deque[tuple[Marking, int, float, float]] = deque(maxlen=100)
        self.frame, self.controls["frame"].high = 0, max(len(video) - 1, 1)

    @property
    def video(self) -> Video:
        return self.marking.video

    @property
    def shown_frame(self) -> int:
        return min(round(self.frame), len(self.video) - 1)

    @property
    def has_two(self) -> bool:
        return self.measure == _TWO

    @property
    def _thing(self) -> int:
        return self.controls["thing"].index if self.has_two else 0

    def work(self) -> dict[str, Any]:
        marks = [[[frame, *map(float, each[frame])] for frame in sorted(each)] for each in self.marking.marks]
        rule = [list(map(float, end)) for end in self.marking.rule]
        return {"turn_deg": self.turned_deg, "rule": rule, "marks": marks, "notes": self.marking.notes}

    def take_back(self, work: Mapping[str, Any]) -> None:
        self.turn_to(work["turn_deg"])
        marks = tuple(
            {
                check.count("frame", frame, 0, len(self.video) - 1): _as_pixel(pixel)
                for frame, *pixel in work["marks"][thing]
            }
            for thing in (0, 1)
        )
        notes = tuple(tuple(map(str, work["notes"][thing])) for thing in (0, 1))
        rule = tuple(map(_as_pixel, work["rule"][:2]))
        self.marking = replace(self.marking, rule=rule, marks=marks, notes=notes)

    def changed(self, name: str) -> None:
        if name == "frame":
            self.strobe = False
        elif name == "turn_deg":
            self.turn_to(self.turn_deg)
        if name not in ("frame", "click", "strobe", "graph", "thing"):
            self._fitting.refit()

    def turn_to(self, turn_deg: float) -> None:
        if quarters := round((turn_deg - self.turned_deg) / 90):
            self.marking, self.turned_deg = self.marking.turned(quarters), self.turned_deg + 90 * quarters
            if self.marking.marks[0] and not self.has_two:
                self._fitting.take_the_first_flight(self.marking.track(0, 1, self.frame_rate))
        self.turn_deg = self.turned_deg

    def change(self, marking: Marking) -> None:
        """It can be undone. The window keeps its frames, however many marks come or go."""
        fitting = self._fitting
        self._history.append((self.marking, self.turned_deg, fitting.start_percent, fitting.end_percent))
        old, new = (sorted(each.marks[0]) for each in (self.marking, marking))
        if old and len(old) != len(new):
            first, last = fitting.window(len(old))
            end = len(new) if last == len(old) - 1 else bisect.bisect(new, old[last])
            fitting.set_window(len(new), bisect.bisect_left(new, old[first]) if first else 0, end - 1)
        self.marking = marking
        fitting.refit()

    def undo(self) -> None:
        if self._history:
            fitting = self._fitting
            self.marking, self.turned_deg, fitting.start_percent, fitting.end_percent = self._history.pop()
            self.turn_deg, self.thing = self.turned_deg, self.thing if self.marking.marks[0] else "A"
            fitting.refit()

    def go_on(self, frames: int = 1) -> None:
        self.frame, self.strobe, self._fitting.trouble = self.shown_frame + frames, False, ""

    def go_back(self) -> None:
        self.go_on(-1)

    def delete_mark(self) -> None:
        self.change(self.marking.without(self._thing, range(self.shown_frame, self.shown_frame + 1)))

    def delete_later_marks(self) -> None:
        self.change(self.marking.without(self._thing, range(self.shown_frame + 1, len(self.video))))

    def tap(self, x: float, y: float) -> None:
        marking, pixel = self.marking, self._pixel(x, y)
        if len(marking.rule) < 2:
            self.change(marking.with_end(len(marking.rule), pixel))
        elif self.click == _BY_HAND:
            self.change(marking.with_mark(self._thing, self.shown_frame, pixel))
            self.go_on()
        else:
            self._follow(pixel)

    def _follow(self, pixel: Pixel) -> None:
        try:
            self.change(
                self.marking.followed(self._thing, self.shown_frame, pixel, is_thrown=not self.has_two)
            )
        except ValueError as error:
            self._fitting.trouble = f"Nothing was marked: {error} Or set “A click” to “{_BY_HAND}”."
            self.controls["click"].more = False
            return
        if not self.has_two:
            self._fitting.take_the_first_flight(self.marking.track(0, 1, self.frame_rate))
        elif not self.marking.marks[1]:
            self.thing = "B"

    def _drag(self, screen: Screen, end: int | None, x: float, y: float) -> None:
        """An end of the rule, or else this frame's mark. It goes under the pointer, which is what the lens shows."""
        marking, pixel = self.marking, self._pixel(*screen.pointer or (x, y))
        if not self._is_dragging:
            self.change(marking)
        self._is_dragging = True
        if end is None:
            self.marking = marking.with_mark(self._thing, self.shown_frame, pixel)
        else:
            self.marking = marking.with_end(end, pixel)

    def let_go(self) -> None:
        self._is_dragging = False
        self._fitting.refit()

    def _pixel(self, x: float, y: float) -> Pixel:
        width, height = self.video.size
        return min(max(x, 0), width) - 0.5, height - min(max(y, 0), height) - 0.5

    def _place(self, pixel: Pixel) -> tuple[float, float]:
        return pixel[0] + 0.5, self.video.size[1] - pixel[1] - 0.5

    def draw_photo(self, screen: Screen) -> None:
        video, marks = self.video, self.marking.marks[0]
        screen.photo, screen.limits = None, (0, 0, *video.size)
        flashed = range(min(marks), max(marks) + 1) if len(marks) > 4 else range(len(video))
        shown = video, flashed if self.strobe else self.shown_frame
        try:
            if self._photo is None or self._photo[0] != shown:
                photo = video.strobe_of(flashed, small=True) if self.strobe else video.small(self.shown_frame)
                self._photo = shown, photo
            screen.photo = self._photo[1]
        except ValueError as error:
            screen.notice = str(error)

    def draw_marks(self, screen: Screen) -> None:
        marking, colors = self.marking, (palette.THIRD, MARKS[1]) if self.has_two else MARKS[:1]
        screen.line([self._place(end) for end in marking.rule] or np.empty((0, 2)), _RULE + "aa", width=1.5)
        for number, end in enumerate(marking.rule):
            self._draw_ring(screen, end, 8, _RULE)
            screen.handle(("rule", number), self._place(end), functools.partial(self._drag, screen, number))
        for thing, (marks, color) in enumerate(zip(marking.marks, colors, strict=False)):
            if not self.strobe:
                screen.dots([self._place(mark) for mark in marks.values()][:5000], color, 2.5)
            if self.shown_frame in marks:
                self._draw_ring(screen, marks[self.shown_frame], 12, color)
                x, y = self._place(marks[self.shown_frame])
                screen.text((x, y + 26 * screen.pixel), "AB"[thing] * self.has_two)
                if thing == self._thing:
                    screen.handle("mark", (x, y), functools.partial(self._drag, screen, None))

    def _draw_ring(self, screen: Screen, pixel: Pixel, size: float, color: str) -> None:
        for radius, ink in (size + 1.5, "#000000aa"), (size, color):
            screen.circle(self._place(pixel), radius * screen.pixel, ink, fill=False)


def _as_pixel(value: Any) -> Pixel:
    column, row = check.point("pixel", value).tolist()
    return column, row
