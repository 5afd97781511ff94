"""A clip to mark, with the fit of those marks. The stage's units are the clip's pixels, with y up."""

import math
import os
from collections.abc import Mapping
from typing import IO, Any

import numpy as np

from ..tracks.bounces import first_flight
from ..tracks.fitting import Fit
from ..tracks.track import Track
from ..tracks.video.frames import Frames
from ..tracks.video.marking import Marking
from ..tracks.video.opening import MOST_BYTES, TOO_LARGE
from ..tracks.video.simulated import simulated_video
from ..tracks.video.video import Pixel, Video, read_video
from .base.controls import choice, number_box, slider, switch
from .base.files import Upload
from .base.fit_lab import FITTING, KEY, READOUTS, FitLab
from .base.screen import Screen

_FOLLOW, _BY_HAND = "follows the ball", "marks this frame"
_RULE, _MARK = "#F0E442", "#E0409A"  # colours that few rooms have


class VideoLab(FitLab):
    """Mark a clip, and fit it. `video` is a Video or what `read_video` takes; without one, a simulated clip opens."""

    _later_readouts = (*READOUTS, "Time", "Marks", "Gravity (m/s²)")
    _first = ("frame", "strobe", "rule_length", "back", "on", "Time", "Marks", "Gravity (m/s²)")

    def __init__(self, video: Any = None, **settings: Any) -> None:
        super().__init__(
            {
                "frame": slider("Frame", 0, 0, 1, 1, whole=True),
                "click": choice("A click", [_FOLLOW, _BY_HAND], _FOLLOW),
                "strobe": switch("Strobe photograph"),
                "rule_length": number_box("Rule's length (m)", 1),
                "frame_rate": number_box("Slow motion: rate (/s)"),
            },
            "A frame of the video, with the rule, the marks and their fit, and graphs of what the fit misses by.",
            arrows_move_pointer=True,
            buttons=["back", "on", "delete", "cut"],
        )
        self.controls["frame_rate"].tooltip = "The true frames a second. With 0, the video's own times count"
        self.track: Track | None = None
        self._marking: Marking | None = None
        self._is_ours = False
        self._strobe: tuple[Any, np.ndarray] | None = None
        name = os.path.basename(video) if isinstance(video, str | os.PathLike) else "your video"
        if video is None:
            name, video = "a simulated clip", simulated_video()
        self._adopt(name, video if isinstance(video, Video) else read_video(video))
        upload = Upload("Drop or choose a video", (MOST_BYTES, TOO_LARGE), self._begin, self._receive)
        self._lay_out(settings, [self._download], above=[upload])

    @property
    def video(self) -> Video | None:
        return self._marking.video if self._marking else None

    @property
    def fit(self) -> Fit | None:
        """None while there is no result."""
        return self._fit if self._is_result else None

    def reset(self) -> None:
        """Take off the rule and the marks, and put the controls back. The video stays."""
        with self._one_redraw():
            self._put_back(name for name in self.controls if name != "frame")
            if self.video:
                self._marking, self._failure = Marking(self.video), ""
            self._refit()

    @property
    def _frame(self) -> int:
        return round(self.controls["frame"].value)

    def _begin(self, name: str) -> None:
        with self._one_redraw():
            if self.video and self._is_ours:
                self.video.close()  # which removes the temporary copy
            self._source, self._marking, self._failure, self._touched = name, None, "it is loading", True
            self._refit()
        self._saved.update()

    def _receive(self, name: str, file: IO[bytes] | str) -> None:
        with self._one_redraw():
            try:
                if isinstance(file, str):
                    raise ValueError(file)
                self._adopt(name, Video(Frames(file)))
                self._is_ours = True
                self.controls["frame_rate"].value, self.controls["strobe"].value = 0, False
                self._put_back(FITTING)
            except (ValueError, ImportError) as error:
                self._failure = str(error)
            self._refit()

    def _adopt(self, name: str, video: Video) -> None:
        self._source, self._failure = name, ""
        self._marking = Marking(video)
        self.controls["frame"].value, self.controls["frame"].max = 0, max(len(video) - 1, 1)

    def _follow(self, name: str) -> None:
        if name == "frame":
            self.controls["strobe"].value = False
        elif name not in ("click", "strobe"):
            self._refit()

    def _measure(self) -> Track:
        self.track = None
        if self._marking is None:
            raise ValueError(self._failure)
        self.track = self._marking.track(*self._values("rule_length", "frame_rate"))
        return self.track

    def _go_to(self, frame: int) -> None:
        self.controls["frame"].value = frame
        self._follow("frame")

    def _pixel(self, x: float, y: float) -> Pixel:
        _, _, width, height = self._screen.limits
        return min(max(x, 0), width) - 0.5, height - min(max(y, 0), height) - 0.5

    def _place(self, pixel: Any) -> tuple[float, float]:
        return pixel[0] + 0.5, self._screen.limits[3] - pixel[1] - 0.5

    def _tap(self, x: float, y: float) -> None:
        if self._marking is None:
            return
        marking, pixel, self._failure = self._marking, self._pixel(x, y), ""
        if len(marking.rule) < 2:
            marking.rule.append(pixel)
        elif self.controls["click"].value == _BY_HAND:
            marking.marks[self._frame] = pixel
            self._go_to(self._frame + 1)
        else:
            try:
                marking.follow(self._frame, pixel)
                self._fit_the_first_flight(marking.video.track_of(marking.marks, 1, []))
            except ValueError as error:
                self._failure = f"{error} Or set “A click” to “{_BY_HAND}”."
                self._unfold(self.controls["click"])
        self._refit()

    def _fit_the_first_flight(self, track: Track) -> None:
        last = len(track) - 1
        percent = 100 * (first_flight(track.t, track.y) - 1) / last if last else 100
        self.controls["start_percent"].value = 0
        self.controls["end_percent"].value = round(
            percent, 0 if last < 100 else 3
        )  # digits enough to mean it

    def _drag(self, handle: tuple[str, int], x: float, y: float) -> None:
        """It goes under the pointer, which is what the lens shows."""
        if self._marking and self._pointer:
            kind, number = handle
            (self._marking.rule if kind == "rule" else self._marking.marks)[number] = self._pixel(
                *self._pointer
            )

    def _drop(self, handle: Any) -> None:
        self._failure = ""
        self._refit()

    def _act(self, action: str) -> None:
        if action in ("back", "on"):
            self._go_to(self._frame + (1 if action == "on" else -1))
        elif self._marking and action in ("delete", "cut"):
            after, end = self._frame + 1, len(self._marking.video)
            self._marking.delete(range(self._frame, after) if action == "delete" else range(after, end))
            self._drop(None)

    def _shown(self, readouts: Mapping[str, str]) -> dict[str, str]:
        """What stands beside the results on the screen, and is no part of `readouts`."""
        beside = {}
        if self._marking:
            rate = self.controls["frame_rate"].value
            time = self._frame / rate if rate else self._marking.video.times[self._frame]
            beside = {"Time": f"{time:.3f} s", "Marks": str(len(self._marking.marks))}
        names = {"g (m/s²)": "Gravity (m/s²)"}
        shown = {names.get(label, label): text for label, text in super()._shown(readouts).items()}
        return super()._shown(beside | shown)

    def _draw(self, screen: Screen) -> None:
        screen.photo, screen.readouts, screen.side, self._notice = None, {}, 0.3, ""
        failed_click = f"Nothing was marked: {self._failure}" if self._failure and self.video else ""
        notes = " ".join(self.track.notes) if self.track and not self._is_result else ""
        screen.aside = "\n".join(filter(None, [failed_click, self._said, notes]))
        if self._marking is None:
            screen.limits = 0, 0, 16, 9
            screen.text((8, 4.5), "Drop a video here", size=1.6)
            return
        video = self._marking.video
        screen.limits = 0, 0, *video.size
        try:
            is_strobe = self.controls["strobe"].value
            screen.photo = self._strobe_photo(self._marking) if is_strobe else video.small(self._frame)
        except ValueError as error:
            self._notice = str(error)
        if self._is_result:
            pixels_a_metre = math.dist(*self._marking.rule) / self.controls["rule_length"].value
            if not is_strobe:
                self._draw_paths(screen, (pixels_a_metre * path + (0.5, -0.5) for path in self._paths))
                screen.key = [("● marks", _MARK), *KEY]
            self._draw_misses(screen)
            screen.readouts = self._results()
        self._draw_marks(screen, self._marking)

    def _draw_marks(self, screen: Screen, marking: Marking) -> None:
        screen.line([self._place(end) for end in marking.rule] or np.empty((0, 2)), _RULE + "aa", width=1.5)
        for number, end in enumerate(marking.rule):
            self._draw_ring(screen, ("rule", number), end, 8, _RULE)
        if not self.controls["strobe"].value:
            screen.dots([self._place(mark) for mark in marking.marks.values()][:5000], _MARK, 2.5)
        if self._frame in marking.marks:
            self._draw_ring(screen, ("mark", self._frame), marking.marks[self._frame], 12, _MARK)

    def _draw_ring(self, screen: Screen, handle: Any, pixel: Pixel, size: float, color: str) -> None:
        for radius, ink in (size + 1.5, "#000000aa"), (size, color):
            screen.circle(self._place(pixel), radius * screen.pixel, ink, fill=False)
        screen.handle(handle, self._place(pixel))

    def _strobe_photo(self, marking: Marking) -> np.ndarray:
        video, marks = marking.video, marking.marks
        frames = range(min(marks), max(marks) + 1) if len(marks) > 4 else range(len(video))
        if self._strobe is None or self._strobe[0] != (video, frames):
            self._strobe = (video, frames), video.strobe_of(frames, small=True)
        return self._strobe[1]

    def _description(self) -> str:
        return f"A frame of {self._source}, and the fit of its marks."
