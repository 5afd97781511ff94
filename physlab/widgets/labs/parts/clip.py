"""A clip on the stage, and marking it. The stage's units are the clip's pixels, with y up."""

import functools
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....tracks.measurement import A_BOUNCE, A_COLLISION, ONE_BALL, ClipMeasurement
from ....tracks.track import Track
from ....tracks.video.jobs import Job
from ....tracks.video.marking import Marking
from ....tracks.video.video import Pixel, Video, turned_pixel
from ...view import palette
from ...view.controls import Button, Choice, Slider, Switch, number_box
from ...view.lab import Part
from ...view.screen import Photo, Screen
from .fitting import Fitting
from .track_graphs import thinned

BUTTONS = (
    Button("◀ Frame", "go_back", ",", repeats=True),
    Button("Frame ▶", "go_on", ".", repeats=True),
    Button("Undo", "undo", "u"),
    Button("Delete mark", "delete_mark", "d", more=True),
    Button("Delete later marks", "delete_later_marks", "x", more=True),
)
_FOLLOW, _BY_HAND = "follows the ball", "marks this frame"
_STEPS = (  # by how many ends the rule has
    ["First click one end of the rule"],
    ["Now click the rule's other end", "Ring not on the rule? Press Undo"],
)
_ROOM_FOR_A_STEP = 180  # pixels: on a narrower picture its words could not be read
_RULE, MARK = "#F0E442", "#E0409A"  # colours that few rooms have
TWO_MARKS = palette.THIRD, palette.OTHER
_SAME_PLACE = 1 / 64  # of the picture: two clicks as near as this are one click made twice


class Clip(Part):
    frame = Slider("Frame", 0, 0, 1, 1, whole=True)
    click = Choice("A click", _FOLLOW, [_FOLLOW, _BY_HAND], more=True)
    strobe = Switch("Strobe photograph")
    measure = Choice("Measure", ONE_BALL, [ONE_BALL, A_BOUNCE, A_COLLISION])
    rule_length = number_box("Rule's length (m)", 1)
    frame_rate = number_box("Slow motion: rate (/s)", more=True)
    turn_deg = Slider("Turn (°)", 0, 0, 270, 90, whole=True, more=True)
    thing = Choice("Now marking", "A", ["A", "B"], more=True)
    mass_a = number_box("Mass of A (kg)", more=True)
    mass_b = number_box("Mass of B (kg)", more=True)

    def __init__(self, fitting: Fitting) -> None:
        self._fitting, self._is_dragging = fitting, False
        self.marking, self._history = Marking(), deque[Marking]()
        self._taps = deque[Pixel]()  # not yet acted on
        self._photo_of: object = None
        self._photo: Photo | str = ""  # or why there is none
        self._left: list[tuple[Marking, deque[Marking]]] = []  # so that Undo still works on coming back

    def adopt(self, video: Video, marking: Marking, earlier: Sequence[Marking] = ()) -> None:
        if self.marking != Marking():
            self._left.append((self.marking, self._history))
        self.video, self.marking = video, marking
        self._history = next(
            (was for left, was in reversed(self._left) if left == marking), deque(earlier, maxlen=100)
        )
        self._photo_of, self._photo = None, ""
        self.frame, self.controls["frame"].high = 0, max(len(video) - 1, 1)

    @property
    def _measurement(self) -> ClipMeasurement:
        return self._fitting.measurement

    @property
    def shown_frame(self) -> int:
        return min(round(self.frame), len(self.video) - 1)

    @property
    def before_the_last_change(self) -> list[Marking]:
        """Nothing, if there has been none."""
        return list(self._history)[-1:]

    @property
    def has_two(self) -> bool:
        return self.measure == A_COLLISION

    @property
    def _wants_the_rule(self) -> bool:
        return len(self.marking.rule) < 2 and self.measure != A_BOUNCE

    @property
    def _thing(self) -> int:
        return self.controls["thing"].index if self.has_two else 0

    def changed(self, name: str) -> None:
        if name == "frame":
            self.strobe = False
        if name == "measure" and self.has_two:
            self.thing = "B" if self.marking.things[0].marks else "A"

    def update(self) -> None:
        for name in "thing", "mass_a", "mass_b":
            self.controls[name].more = not self.has_two
        if self.frame_rate:
            self.controls["frame_rate"].more = False

    def change(self, marking: Marking) -> None:
        """It can be undone."""
        self._history.append(self.marking)
        self.marking, self._fitting.trouble = marking, ""

    def undo(self) -> None:
        if not self._history:
            self._fitting.trouble = "There is nothing more to undo."
            return
        undone, self.marking, self._fitting.trouble = self.marking, self._history.pop(), ""
        changed = [old != new for old, new in zip(undone.things, self.marking.things, strict=True)]
        self.thing = "AB"[changed.index(True)] if any(changed) else self.thing

    def go_on(self, frames: int = 1) -> None:
        self.frame, self.strobe, self._fitting.trouble = self.shown_frame + frames, False, ""

    def go_back(self) -> None:
        self.go_on(-1)

    def delete_mark(self) -> None:
        self.change(self.marking.without(self._thing, range(self.shown_frame, self.shown_frame + 1)))

    def delete_later_marks(self) -> None:
        self.change(self.marking.without(self._thing, range(self.shown_frame + 1, len(self.video))))

    def tap(self, x: float, y: float) -> None:
        self._taps.append(self._pixel(x, y))

    def next_job(self) -> Job[None] | None:
        if self._taps:
            return self._act_on(self._taps.popleft())
        marks = self.marking.things[0].marks
        flashed = range(min(marks), max(marks) + 1) if len(marks) > 4 else range(len(self.video))
        shown = flashed if self.strobe else self.shown_frame
        if self._photo_of == (wanted := (self.video, self.turn_deg, shown)):
            return None
        self._photo_of, self._photo = wanted, ""
        return self._develop(self._measurement.video, shown)

    def _develop(self, video: Video, shown: range | int) -> Job[None]:
        try:
            if isinstance(shown, range):
                pixels = yield from video.strobe_of(shown, video.small)
            else:
                pixels = yield from video.awaited(shown, "Finding the frame")
            self._photo = Photo(pixels, video.packed(pixels))
        except ValueError as error:
            self._photo = str(error)
        except GeneratorExit:  # it has been cancelled
            self.strobe = False
            raise

    def _act_on(self, pixel: Pixel) -> Job[None]:
        marking = self.marking
        if self._wants_the_rule:
            is_again = marking.rule and math.dist(marking.rule[0], pixel) < max(self.video.size) * _SAME_PLACE
            self.change(marking.with_end(0 if is_again else len(marking.rule), pixel))
        elif self.click == _BY_HAND:
            self.change(marking.with_mark(self._thing, self.shown_frame, pixel))
            self.go_on()
        else:
            try:
                self.change((yield from self._followed(pixel)))
            except ValueError as error:
                self._fitting.trouble = f"Nothing was marked: {error}"
            else:
                self._tell_of_what_came_off(marking)
                self._go_to_the_next_click()

    def _tell_of_what_came_off(self, before: Marking) -> None:
        old, new = (marking.things[self._thing].marks for marking in (before, self.marking))
        far = max(self.video.size) / 50
        if count := sum(frame not in new or math.dist(mark, new[frame]) > far for frame, mark in old.items()):
            self._fitting.trouble = f"That click replaced {count} earlier marks. Undo brings them back."
        if before.rule != self.marking.rule:
            self._fitting.trouble = (
                "That is marked. It had an end of the rule on it, so the rule is taken off."
            )

    def _followed(self, pixel: Pixel) -> Job[Marking]:
        try:
            new = yield from self.video.marks_from(self.shown_frame, pixel)
        except ValueError as error:
            self.controls["click"].more = False
            raise ValueError(f"{error} Or set “A click” to “{_BY_HAND}”.") from None
        travel = np.ptp(list(new.marks.values()), axis=0).max()
        if not self.has_two and len(new.marks) > 5 and travel < max(new.radius, 2):
            raise ValueError(
                "that does not move. Click on the ball. To move an end of the rule, drag its ring."
            )
        marking = self.marking.with_thing(self._thing, self.marking.things[self._thing].followed(new))
        if any(math.dist(end, pixel) < new.radius for end in marking.rule):  # it was clicked too soon
            marking = replace(marking, rule=())
        merge = marking.merges_at(new.radius) if self.has_two else None
        if merge is None:
            return marking
        other = "BA"[self._thing]
        if merge <= max(self.shown_frame, min(marking.things[1 - self._thing].marks)):
            raise ValueError(
                f"that is {other} already. Click on the other thing, or set “Now marking” to {other}."
            )
        return marking.stopped_at(merge)

    def _go_to_the_next_click(self) -> None:
        """To a thing that has no marks, or else to the first frame in which one was lost."""
        things = dict(zip("AB", self.marking.things[: 1 + self.has_two], strict=False))
        unmarked = [name for name, thing in things.items() if not thing.marks]
        lost = [(max(thing.marks) + 1, name) for name, thing in things.items() if thing.is_lost]
        if unmarked:
            self.thing = unmarked[0]
        elif lost:
            self.frame, self.thing = min(lost)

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

    def _pixel(self, x: float, y: float) -> Pixel:
        """Of the clip as it came, under this point of the stage."""
        size = width, height = self._measurement.video.size
        shown = min(max(x, 0), width) - 0.5, height - min(max(y, 0), height) - 0.5
        return turned_pixel(shown, -self._measurement.quarters, size)

    def draw_photo(self, screen: Screen) -> None:
        screen.photo, screen.limits = None, (0, 0, *self._measurement.video.size)
        if isinstance(self._photo, Photo):
            screen.photo = self._photo
        else:
            screen.notice = self._photo

    def draw_marks(self, screen: Screen, used: Sequence[Track]) -> None:
        """Marks outside the `used` tracks, if there are any, are smaller."""
        marking, times = self._measurement.shown_marking, self._measurement.timing.times
        height, colors = self._measurement.video.size[1], TWO_MARKS if self.has_two else [MARK]

        def place(pixel: Pixel) -> tuple[float, float]:
            return pixel[0] + 0.5, height - pixel[1] - 0.5

        ends = list(map(place, marking.rule))
        screen.line(ends or np.empty((0, 2)), _RULE + "aa", width=1.5)
        if len(ends) == 2 and self.rule_length and screen.shows("rule_length"):
            x, y = np.mean(ends, axis=0)
            is_upright = np.ptp(ends, axis=0).argmax() == 1
            right, up = (36, 0) if is_upright else (0, 14)
            screen.text((x + right * screen.pixel, y + up * screen.pixel), f"{self.rule_length:g} m")
        if self._wants_the_rule and not self.strobe:
            self._draw_step(screen, _STEPS[len(ends)])
        for number, end in enumerate(ends):
            _draw_ring(screen, end, 8, _RULE)
            screen.handle(("rule", number), end, functools.partial(self._drag, screen, number))
        for number, (thing, color) in enumerate(zip(marking.things, colors, strict=False)):
            if thing.marks and not self.strobe:
                places, when = np.array(list(map(place, thing.marks.values()))), times[list(thing.marks)]
                is_used = np.isin(when, used[number].t if used else when)
                screen.dots(thinned(places[~is_used]), color, 1.2)
                screen.dots(thinned(places[is_used]), color, 2.5)
            if self.shown_frame in thing.marks:
                x, y = place(thing.marks[self.shown_frame])
                _draw_ring(screen, (x, y), 12, color)
                screen.text((x, y + 26 * screen.pixel), "AB"[number] * self.has_two)
                if number == self._thing:
                    screen.handle("mark", (x, y), functools.partial(self._drag, screen, None))

    def _draw_step(self, screen: Screen, lines: Sequence[str]) -> None:
        """On the picture, since that is where the eyes are."""
        width, height = self._measurement.video.size
        if width / screen.pixel < _ROOM_FOR_A_STEP:
            return
        for number, line in enumerate(lines, 1):
            screen.text((width / 2, height - 1.3 * number * screen.font * screen.pixel), line, "white")


def _draw_ring(screen: Screen, place: tuple[float, float], size: float, color: str) -> None:
    for radius, ink in (size + 1.5, "#000000aa"), (size, color):
        screen.circle(place, radius * screen.pixel, ink, fill=False)
