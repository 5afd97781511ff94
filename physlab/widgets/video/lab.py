"""The video lab: a stage on which a clip is marked, above the fit of those marks."""

import io
import os
from typing import IO, Any

import ipywidgets as w
from PIL import Image

from ...tracks.fitting import Fit
from ...tracks.track import Track
from ...tracks.video.following import first_flight
from ...tracks.video.frames import Frames
from ...tracks.video.marking import Marking
from ...tracks.video.opening import MOST_BYTES, TOO_LARGE
from ...tracks.video.simulated import simulated_video
from ...tracks.video.video import Video, read_video
from ..base.controls import choice, grid, number_box, slider, switch
from ..base.files import Upload
from ..base.fit_lab import FITTING, READOUTS, FitLab
from ..base.saved import Still
from .stage import BY_HAND, FOLLOW, Stage

_VIEWING = ("frame", "click", "strobe")
_FILM = ("rule_length", "frame_rate")


class VideoLab(FitLab):
    """Mark a clip, and fit it. `video` is a Video or what `read_video` takes; without one, a simulated clip opens."""

    _later_readouts = (*READOUTS, "Time", "Marks", "Gravity (m/s²)")

    def __init__(self, video: Any = None, **settings: Any) -> None:
        controls = {
            "frame": slider("Frame", 0, 0, 1, 1, whole=True),
            "click": choice("A click", [FOLLOW, BY_HAND], FOLLOW),
            "strobe": switch("Strobe photograph"),
            "rule_length": number_box("Rule's length (m)", 1),
            "frame_rate": number_box("Slow motion: rate (/s)"),
        }
        controls[
            "frame_rate"
        ].tooltip = "For slow motion, the true frames a second. With 0, the video's own times count"
        super().__init__(controls)
        self._stage, self._failure, self._is_ours = Stage(controls, self._edited), "", False
        self.track: Track | None = None
        name = os.path.basename(video) if isinstance(video, str | os.PathLike) else "your video"
        if video is None:
            name, video = "a simulated clip", simulated_video()
        self._adopt(name, video if isinstance(video, Video) else read_video(video))
        self._lay_out(settings)
        self._more.titles = ["The ball (0 means not given)"]
        _, picture, _, *rows, dressing = self.children  # its words stand beside the stage instead
        self._rows.children = [child for child in self._rows.children if child not in controls.values()]
        upload = Upload("Drop or choose a video", (MOST_BYTES, TOO_LARGE), self._begin, self._receive)
        self.children = [
            upload,
            self._stage._surface,
            grid(controls.values()),
            w.VBox([picture, *rows]).add_class("physlab-below"),
            dressing,
        ]

    @property
    def video(self) -> Video | None:
        return self._stage.marking.video if self._stage.marking else None

    @property
    def fit(self) -> Fit | None:
        """None while there is no result."""
        return self._fit if self.readouts else None

    def reset(self) -> None:
        """Take off the rule and the marks, and put the controls back. The video stays."""
        with self._one_redraw():
            self._put_back(name for name in self.controls if name != "frame")
            if self.video:
                self._stage.marking, self._failure = Marking(self.video), ""

    def _begin(self, name: str) -> None:
        if self.video and self._is_ours:
            self.video.close()  # which removes the temporary copy
        with self._one_redraw():
            self._source, self._stage.marking, self._failure = name, None, "it is loading"
        self._saved.update()

    def _receive(self, name: str, file: IO[bytes] | str) -> None:
        with self._one_redraw():
            try:
                if isinstance(file, str):
                    raise ValueError(file)
                self._adopt(name, Video(Frames(file)))
                self._is_ours = True
                for control, value in {"frame_rate": 0, "strobe": False}.items():
                    self.controls[control].value = value
                self._put_back(FITTING)
            except (ValueError, ImportError) as error:
                self._failure = str(error)

    def _adopt(self, name: str, video: Video) -> None:
        self._source, self._failure, self._stage.marking = name, "", Marking(video)
        self.controls["frame"].value, self.controls["frame"].max = 0, max(len(video) - 1, 1)
        self._framed.clear()

    def _changed(self, name: str) -> None:
        if name not in _VIEWING:
            super()._changed(name)
        elif self._opened and not self._changes_under_way:  # no need to fit again
            with self._quietly():
                self._follow(name)
            self._show_stage()

    def _follow(self, name: str) -> None:
        if name == "frame":
            self.controls["strobe"].value = False
        elif name in _FILM:
            self._framed.clear()

    def _edited(self, followed: bool, failure: str) -> None:
        with self._one_redraw():
            self._failure = failure
            if followed and self._stage.marking:
                marking = self._stage.marking
                track = marking.video.track_of(marking.marks, 1, [])
                self.controls["start_percent"].value = 0
                self.controls["end_percent"].value = _percent(
                    first_flight(track.t, track.y) - 1, len(track) - 1
                )
                self._framed.clear()

    def _measure(self) -> Track:
        self.track = None
        if self._stage.marking is None:
            raise ValueError(self._failure)
        self.track = self._stage.marking.track(*self._values(*_FILM))
        return self.track

    def _draw(self) -> dict[str, str]:
        readouts = self._try_to_fit() or {}
        if self.track and not readouts:
            self._say(" ".join([self._said, *self.track.notes]), is_result=False)
        failed_click = [f"Nothing was marked: {self._failure}"] if self._failure and self.video else []
        is_shown = readouts and "g (m/s²)" not in self._hidden
        self._stage.results = {"Gravity (m/s²)": readouts["g (m/s²)"]} if is_shown else {}
        self._stage._hidden = self._hidden
        self._stage.said = "\n\n".join([*failed_click, self._said, *(self._warnings() if readouts else [])])
        self._show_stage()
        return readouts

    def _show_stage(self) -> None:
        if (
            not self._stage._changes_under_way
        ):  # else it is answering the page, and will draw when it has done
            self._stage._redraw()
        self._keep_picture()

    def _as_left(self) -> Still:
        """The stage, with the graphs under it."""
        still = super()._as_left()
        parts = [
            Image.open(io.BytesIO(png))
            for png in (self._stage._still()[0], *[still.picture] * bool(self.readouts))
        ]
        sheet = Image.new(
            "RGB", (max(part.width for part in parts), sum(part.height for part in parts)), "white"
        )
        for part, top in zip(parts, (0, parts[0].height), strict=False):
            sheet.paste(part, (0, top))
        sheet.save(file := io.BytesIO(), "png", compress_level=3)
        return still._replace(
            picture=file.getvalue(), description=f"A frame of {self._source}, and the fit of its marks."
        )


def _percent(part: int, whole: int) -> float:
    """With no more decimals than it takes to mean that part."""
    exact = 100 * part / whole if whole else 100
    return round(exact, 0 if whole < 100 else 3)
