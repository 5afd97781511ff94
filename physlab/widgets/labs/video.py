"""The video lab: what is measured from the marks on a clip, whether a throw or a collision."""

import os
from collections.abc import Mapping
from typing import IO, Any

import numpy as np

from ...files import save_table
from ...tracks.advice import Setting
from ...tracks.collision import CollisionFit, fit_collision, results_of
from ...tracks.fitting import Fit
from ...tracks.track import Track, points_of
from ...tracks.video.frames import Frames
from ...tracks.video.marking import Marking
from ...tracks.video.opening import MOST_BYTES, TOO_LARGE
from ...tracks.video.simulated import simulated_video
from ...tracks.video.video import Video, read_video
from ..view.controls import Readout
from ..view.lab import Lab, Upload
from ..view.screen import Screen
from ..view.tables import File
from .parts import clip, fitting, scenery, track_graphs
from .parts.keeping import Keeping

_THINGS = "one thing, A", "the other, B"


class VideoLab(Lab):
    """Mark a clip, and fit it. `video` is a Video or what `read_video` takes; without one, a simulated clip opens."""

    summary = (
        "A frame of the video, with the rule, the marks and their fit, with the motion plotted beside it."
    )
    readouts = (
        *fitting.readouts(first=[fitting.G, "Restitution"], g_label="Gravity (m/s²)"),
        *map(Readout, ["Time", "Marks", "Momentum before", "Energy before", "Energy after"]),
        Readout("Momentum after"),
    )
    buttons = *clip.BUTTONS, *fitting.BUTTONS
    upload = Upload("Drop or choose a video", MOST_BYTES, TOO_LARGE)
    shares = "video", "track", "tracks", "fit"
    may_loop = False  # a long clip rightly takes time and memory

    def __init__(self, video: Any = None) -> None:
        name = os.path.basename(video) if isinstance(video, str | os.PathLike) else "your video"
        video = (
            simulated_video() if video is None else video if isinstance(video, Video) else read_video(video)
        )
        self._given = "a simulated clip" if video.is_simulated else name, video
        self.fitting = fitting.Fitting(self, self._measure)
        self.clip, self.keeping = clip.Clip(self.fitting), Keeping(self, f"{name} {len(video)} {video.size}")
        self.parts = self.clip, self.fitting, self.keeping
        self.tracks: list[Track] = []
        self._uploaded: Video | None = None
        self._adopt(*self._given)

    @property
    def video(self) -> Video:
        return self.clip.video

    @property
    def track(self) -> Track | None:
        return self.tracks[0] if self.tracks else None

    @property
    def fit(self) -> Fit | CollisionFit | None:
        """None while there is no result."""
        if not self.fitting.is_result:
            return None
        return self._collision if self.clip.has_two else self.fitting.fit

    def reset(self) -> None:
        """Take off the rule and the marks, and put the controls back. The video stays."""
        frame = self.clip.frame
        self.clip.change(Marking(self.video))
        super().reset()
        self.clip.turn_to(self.clip.turn_deg)
        self.clip.frame = frame

    def start_afresh(self) -> None:
        self._adopt(*self._given)
        self.reset()

    def receive(self, name: str, file: IO[bytes] | str) -> None:
        try:
            if isinstance(file, str):
                raise ValueError(file)
            video = Video(Frames(file))
        except (ValueError, ImportError) as error:
            return self.fitting.refuse(name, error)
        self._adopt(name, video)
        self._uploaded, self._copy = video, self.keeping.kept.copy(name, file)
        self.fitting.put_back()
        self.clip.thing, self.clip.frame_rate, self.clip.strobe, self.clip.turn_deg = "A", 0, False, 0

    def _adopt(self, name: str, video: Video) -> None:
        if self._uploaded:
            self._uploaded.close()  # which removes the temporary copy
        self.fitting.source, self._uploaded, self._copy = name, None, ""
        self.clip.adopt(video)
        self.fitting.refit()

    def work(self) -> dict[str, Any]:
        return {"source": self.fitting.source, "file": self._copy} | self.clip.work()

    def take_back(self, work: Mapping[str, Any]) -> None:
        if work["file"]:
            self._adopt(str(work["source"]), video := read_video(self.keeping.kept.file(work["file"])))
            self._uploaded, self._copy = video, work["file"]
        self.clip.take_back(work)

    def _measure(self) -> list[str]:
        self.tracks, marking = [], self.clip.marking
        asks = ["choose a frame in which the ball has left the hand, and click on the ball"]
        if self.clip.has_two:
            for name in "measure", "graph", "thing", "mass_a", "mass_b":
                self.all_controls[name].more = False
            asks = [
                f"choose a frame before they meet, and click on {name}"
                for name in ("one thing, A", "the other, B")
            ]
        scale = marking.scale(self.clip.rule_length)
        for thing, ask in enumerate(asks):
            if not marking.marks[thing]:
                raise ValueError(ask)
            self.tracks.append(marking.track(thing, scale, self.clip.frame_rate))
        return (
            self._fit_collision(*self.tracks) if self.clip.has_two else self.fitting.fit_track(*self.tracks)
        )

    def _fit_collision(self, a: Track, b: Track) -> list[str]:
        window, masses = self.fitting.in_window(a), (self.clip.mass_a, self.clip.mass_b)
        if not all(masses):
            raise ValueError("type both masses")
        self._collision = fit = fit_collision(window, b.between(window.t[0], window.t[-1]), *masses)
        notes = [f"{name}: {' '.join(track.notes)}" for name, track in (("A", a), ("B", b)) if track.notes]
        closest = f"{self.fitting.source}: closest at {fit.time:.3f} s."
        return [closest, *(f"⚠ {doubt}" for doubt in fit.warnings), *notes]

    def download(self) -> File | None:
        return self.fitting.table(self._collision_table if self.clip.has_two else None)

    def _collision_table(self) -> File:
        a, b = self.tracks
        times, in_a, in_b = np.intersect1d(a.t, b.t, return_indices=True)
        columns = {"t (s)": times}
        for name, track, rows in ("A", a, in_a), ("B", b, in_b):
            columns |= dict(zip([f"x {name} (m)", f"y {name} (m)"], points_of(track)[rows].T, strict=True))
        return File("collision.csv", save_table(columns, None))

    def _control_for(self, setting: Setting) -> str:
        if setting.name == "scale":
            return "the rule's length must be typed in metres"
        if setting.name in ("y_down", "turn_deg"):
            more = 180 if setting.name == "y_down" else setting.value
            setting = Setting("turn_deg", (self.clip.turned_deg + (more or 0)) % 360)
        return self.fitting.control_for(setting)

    def draw(self, screen: Screen) -> None:
        marking, is_result = self.clip.marking, self.fitting.is_result
        time = self.video.times[self.clip.shown_frame]
        counts = (str(len(marks)) for marks in marking.marks[: 1 + self.clip.has_two])
        screen.readouts, screen.side = {"Time": f"{time:.3f} s", "Marks": ", ".join(counts)}, 0.3
        notes = " ".join(note for track in self.tracks for note in track.notes) * (not is_result)
        words = *self.fitting.words(screen, self._control_for), self.keeping.kept.said, notes
        screen.aside = "\n".join(filter(None, words))
        self.clip.draw_photo(screen)
        if is_result and self.clip.has_two:
            self._draw_collision(screen)
        elif is_result and self.clip.strobe:
            self.fitting.draw(screen, [])
        elif is_result:
            scale = marking.scale(self.clip.rule_length)
            self.fitting.draw(screen, (path / scale + (0.5, -0.5) for path in self.fitting.paths))
            screen.key = [("● marks", clip.MARKS[0]), *track_graphs.KEY]
        self.clip.draw_marks(screen)

    def _draw_collision(self, screen: Screen) -> None:
        fit, graph, masses = self._collision, self.fitting.graph, [self.clip.mass_a, self.clip.mass_b]
        screen.readouts |= results_of(fit)
        if graph == "energy":
            track_graphs.collision_energy(screen, self.tracks, masses)
        elif graph != track_graphs.GRAPHS[0]:
            track_graphs.motion(screen, graph, self.tracks)
        else:
            momenta = np.c_[masses] * np.array([fit.velocities_before, fit.velocities_after])
            middle = fit.momentum_before / 2
            reach = np.max([scenery.momenta_reach(each, middle) for each in momenta], axis=0)
            for when, each in zip(("before", "after"), momenta, strict=True):
                scenery.momenta(screen, f"Momentum {when} (total dashed)", each, middle, reach)

    def description(self, screen: Screen) -> str:
        return f"A frame of {self.fitting.source}, and the fit of its marks."
