"""The video lab: what is measured from the marks on a clip, whether a throw or a collision."""

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from ...files import save_table
from ...libraries import IN_BROWSER
from ...tracks.advice import Setting
from ...tracks.collision import CollisionFit, results_of
from ...tracks.fitting import Fit
from ...tracks.measurement import A_BOUNCE, A_COLLISION, ClipMeasurement
from ...tracks.track import Track, points_of
from ...tracks.video.in_browser import forget, taken_in
from ...tracks.video.jobs import Job
from ...tracks.video.marking import Marking, Thing
from ...tracks.video.opening import MOST_BYTES, TOO_LARGE
from ...tracks.video.simulated import simulated_video
from ...tracks.video.video import Video, own_file, read_video
from ..view.controls import Button, Readout
from ..view.lab import Lab, Upload
from ..view.screen import Screen
from ..view.tables import File
from .parts import clip, fitting, records, scenery, track_graphs
from .parts.records import Records, Source

_OF_THE_EXPERIMENT = "measure", "rule_length", "mass_a", "mass_b"  # settings that a retake shares
_MOMENTA = "Momentum before", "Momentum after"
_SCALE = "Metres per pixel"
_OF_THE_FILMING = "frame_rate", "turn_deg"
_SIMULATED = "a simulated clip"
_SCENES = {A_BOUNCE: "bounce", A_COLLISION: "coins"}  # that open in place of the throw
_ROOM_FOR_A_KEY = 420  # pixels: on a narrower picture it would hide the rule
_IN_A_BROWSER = "Your film never leaves this device. Keep the camera still, with a rule where the ball flies."
_NO_ROOM = (
    "⚠ This browser has no room for the film itself. To see it another day, choose the same file again."
)


class VideoLab(Lab):
    """Mark a clip, and fit it. `video` is a Video or what `read_video` takes; without one, a simulated clip opens."""

    summary = (
        "A frame of the video, with the rule, the marks and their fit, with the motion plotted beside it."
    )
    readouts = (
        *fitting.readouts(first=[fitting.G, "Restitution"], g_label="Gravity (m/s²)"),
        *map(Readout, ["Time", "Marks", "Energy before", "Energy after"]),
        Readout(_SCALE, more=True, tells=["rule_length"]),
        *(Readout(name, label=f"{name} (x, y)") for name in _MOMENTA),
    )
    buttons = (
        *clip.BUTTONS,
        fitting.DOWNLOAD,
        Button("Download marks", "download_marks", more=True),
        Button("Mark this clip again", "mark_again", more=True),
        *records.BUTTONS,
    )
    upload = Upload(
        "Drop or choose a video",
        MOST_BYTES,
        TOO_LARGE,
        accept="video/*",
        stays_put=IN_BROWSER,
        note=_IN_A_BROWSER * IN_BROWSER,
    )
    unlinked = "record", "frame", "thing", "strobe"
    shares = "video", "track", "tracks", "fit", "source"
    may_loop = False  # a long clip rightly takes time and memory

    def __init__(self, video: Any = None) -> None:
        name = os.path.basename(video) if isinstance(video, str | os.PathLike) else "your video"
        self._arriving: tuple[str, str | bytes] | None = None  # a film's name, and what `taken_in` takes
        self._unkept: set[str] = set()  # the copies of films for which the browser had no room
        if IN_BROWSER and video is not None and not isinstance(video, Video):
            with own_file(video) as file:  # A cell cannot wait for the decoder, so it opens as if chosen.
                file.seek(0)
                self._arriving, video = (name, file.read()), None
        self._is_an_example = isinstance(video, Video) and isinstance(video.origin, str)
        self._has_no_clip = video is None
        video = (
            simulated_video() if video is None else video if isinstance(video, Video) else read_video(video)
        )
        given = _source_of(name, video)
        if not isinstance(video.origin, str):
            given = given._replace(opening=video.opening).to_copy(video.origin)
        self.fitting = fitting.Fitting(self, self._measure)
        self.clip = clip.Clip(self.fitting)
        self.records = Records(self, self.fitting, given, f"{name} {len(video)} {video.size}")
        self.parts = self.clip, self.fitting, self.records
        self.adopt(given, None)

    @property
    def measurement(self) -> ClipMeasurement:
        return self.fitting.measurement

    @property
    def source(self) -> str:
        return self.measurement.name

    @property
    def video(self) -> Video:
        return self.measurement.video

    @property
    def tracks(self) -> list[Track]:
        return list(self.measurement.outcome.tracks)

    @property
    def track(self) -> Track | None:
        return self.tracks[0] if self.tracks else None

    @property
    def fit(self) -> Fit | CollisionFit | None:
        return self.measurement.outcome.fit

    @property
    def _prefixes(self) -> list[str]:
        """Of what is said of each thing."""
        return ["A: ", "B: "] if self.clip.has_two else [""]

    def _measure(self, **settings: Any) -> ClipMeasurement:
        settings |= {name: getattr(self.clip, name) for name in (*_OF_THE_EXPERIMENT, *_OF_THE_FILMING)}
        return ClipMeasurement(self.records.source.name, self.clip.video, self.clip.marking, **settings)

    def open(self) -> None:
        if self._has_no_clip and self.clip.measure in _SCENES:
            self.records.give(self.read(_SIMULATED, None, scene=_SCENES[self.clip.measure]))

    def reset(self) -> None:
        """A new measurement of the same clip."""
        starts = {name: control.start for name, control in self.all_controls.items()}
        self.records.begin(self.records.source, starts | {"frame": self.clip.frame})

    def mark_again(self) -> None:
        """The same, but with what has been typed about the experiment."""
        kept = (*_OF_THE_EXPERIMENT, *_OF_THE_FILMING, "frame")
        values = {
            name: each.value if name in kept else each.start for name, each in self.all_controls.items()
        }
        self.records.begin(self.records.source, values)

    def receive_address(self, name: str, address: str) -> None:
        self._arriving = name, address

    def next_job(self) -> Job[None] | None:
        arriving, self._arriving = self._arriving, None
        return self._take_in(*arriving) if arriving else None

    def _take_in(self, name: str, film: str | bytes) -> Job[None]:
        try:
            card, is_kept = yield from taken_in(film)
        except ValueError as error:
            return self.receive(name, str(error))
        self.receive(name, card)
        if is_kept:
            self._unkept.discard(self.records.source.file)
        else:
            self._unkept.add(self.records.source.file)

    def receive(self, name: str, file: IO[bytes] | str) -> None:
        """Settings that were typed before anything was marked on the cell's own clip are meant for this one."""
        values = {name: control.value for name, control in self.all_controls.items()}
        carried = values | {"frame": 0, "thing": "A", "strobe": False}
        if self.clip.marking != Marking() or not self.records.is_given:
            carried |= self.fitting.starts() | dict.fromkeys(_OF_THE_FILMING, 0)
        if self._is_an_example and self.records.is_given:  # its own numbers are not those of a real film
            sizes = "rule_length", "mass_a", "mass_b"
            carried |= {size: 0 for size in sizes if values[size] == self.all_controls[size].start}
        self.records.receive(name, file, carried)

    def read(self, name: str, content: IO[bytes] | Path | None, **opening: Any) -> Source:
        return _source_of(name, read_video(content, **opening) if content else simulated_video(**opening))

    def adopt(self, source: Source, work: dict[str, Any] | None) -> None:
        video = source.data
        if not work:
            return self.clip.adopt(video, Marking())
        quarters = round(work["turn_deg"] / 90)
        marking, *earlier = (
            Marking.from_json(each, len(video)).turned(-quarters, video.turned(quarters).size)
            for each in (work, *work.get("undo", ()))
        )
        self.clip.adopt(video, marking, earlier)

    def work(self) -> dict[str, Any]:
        """With one step of Undo, since a stray click may have replaced every mark just before a reload."""
        quarters, size = self.measurement.quarters, self.clip.video.size
        undo = [marking.turned(quarters, size).as_json() for marking in self.clip.before_the_last_change]
        return {"turn_deg": 90 * quarters, **self.measurement.shown_marking.as_json(), "undo": undo}

    def download(self) -> File | None:
        if not isinstance(self.fit, CollisionFit):
            return None
        a, b = self.measurement.outcome.whole_tracks
        times, in_a, in_b = np.intersect1d(a.t, b.t, return_indices=True)
        columns = {"t (s)": times}
        for name, track, rows in ("A", a, in_a), ("B", b, in_b):
            columns |= dict(zip([f"x {name} (m)", f"y {name} (m)"], points_of(track)[rows].T, strict=True))
        return File("collision.csv", save_table(columns, None))

    def download_marks(self) -> File | None:
        """In pixels, so that it needs no rule and no fit."""
        measurement = self.measurement
        things = measurement.shown_marking.things[: 1 + measurement.is_collision]
        frames = sorted({frame for thing in things for frame in thing.marks})
        if not frames:
            self.fitting.trouble = "There are no marks to download yet."
            return None
        columns = {"frame": np.array(frames), "t (s)": measurement.timing.times[frames]}
        # `read_track` takes what stands before a colon for the name of a run.
        for name, thing in zip(self._prefixes, things, strict=True):
            across, down = np.transpose([thing.marks.get(frame, (np.nan, np.nan)) for frame in frames])
            columns |= {f"{name}x (px)": across, f"{name}y (px)": measurement.video.size[1] - down}
        return File("marks.csv", save_table(columns, None).replace("nan", ""))

    def _control_for(self, setting: Setting) -> str:
        if setting.name == "scale":
            return "the rule's length must be typed in metres"
        if setting.name in ("y_down", "turn_deg"):
            more = 180 if setting.name == "y_down" else setting.value
            setting = Setting("turn_deg", (90 * self.measurement.quarters + round(more or 0)) % 360)
        return self.fitting.control_for(setting)

    def draw(self, screen: Screen) -> None:
        measurement, fit = self.measurement, self.fit
        things = measurement.marking.things[: 1 + measurement.is_collision]
        screen.readouts = {
            "Time": f"{measurement.timing.times[self.clip.shown_frame]:.3f} s",
            "Marks": ", ".join(str(len(thing.marks)) for thing in things),
        }
        if fit:
            screen.readouts[_SCALE] = f"{measurement.scale:#.4g}"
        masses = ["mass_a", "mass_b"] if measurement.is_collision else ["mass"]
        sentences = [self.fitting.if_in_grams(screen, masses), *self._sentences(screen), self.records.said]
        sentences += [_NO_ROOM] * (self.records.source.file in self._unkept)
        screen.side, screen.aside = 0.3, self.fitting.words(screen, sentences, self._control_for)
        self.clip.draw_photo(screen)
        if isinstance(fit, CollisionFit):
            self._draw_collision(screen, fit)
        elif fit and self.clip.strobe:
            self.fitting.draw(screen, None)
        elif fit:
            self.fitting.draw(screen, lambda _, path: path / measurement.scale + (0.5, -0.5))
            screen.legend = [("● marks", clip.MARK), *track_graphs.KEY] * (screen.pixels[0] > _ROOM_FOR_A_KEY)
        elif measurement.in_pixels and len(measurement.in_pixels) > 1:
            track_graphs.heights(screen, measurement.in_pixels)
        screen.readouts |= self.fitting.restitution()
        used = fit.tracks if isinstance(fit, CollisionFit) else [fit.track] if fit else []
        self.clip.draw_marks(screen, used)

    def _sentences(self, screen: Screen) -> list[str]:
        """What is still to do comes first, since on a phone only the first few lines are in sight."""
        measurement, fit = self.measurement, self.fit
        names = self._prefixes
        things = list(zip(names, measurement.marking.things, strict=False))
        lost = [f"{name}{thing.stop} Click on it to go on." for name, thing in things if thing.is_lost]
        stops = [name + thing.stop for name, thing in things if thing.stop and not thing.is_lost]
        if isinstance(fit, Fit):
            lacks_its_bounce = measurement.measure == A_BOUNCE and not measurement.bounces
            no_bounce = [f"{measurement.name}: {_bounces_found(0)}"] * lacks_its_bounce
            return [*lost, *no_bounce, *self.fitting.sentences(), *stops]
        noted: Sequence[Track | Thing] = measurement.outcome.whole_tracks or [thing for _, thing in things]
        notes = [name + " ".join(each.notes) for name, each in zip(names, noted, strict=True) if each.notes]
        if fit:
            doubts = [f"⚠ {doubt}" for doubt in fit.warnings]
            kept = _momentum_kept(fit) if all(map(screen.shows, _MOMENTA)) else ""
            found = f"they meet at {fit.time:.3f} s. {kept}".strip() if not doubts else "check this result."
            result = [f"{measurement.name}: {found}", *doubts, " ".join(fit.notes)]
        elif measurement.measure == A_BOUNCE and measurement.in_pixels and len(measurement.marking.rule) < 2:
            result = [f"{measurement.name}: {_bounces_found(len(measurement.bounces))}"]
        else:
            result = self.fitting.sentences()
        return [*lost, *result, *stops, *notes]

    def _draw_collision(self, screen: Screen, fit: CollisionFit) -> None:
        graph, masses = self.fitting.graph, [self.clip.mass_a, self.clip.mass_b]
        whole_tracks = self.measurement.outcome.whole_tracks
        screen.readouts |= results_of(fit)
        if graph == "energy":
            track_graphs.collision_energy(screen, whole_tracks, masses)
        elif graph != track_graphs.GRAPHS[0]:
            track_graphs.motion(screen, graph, whole_tracks)
        else:
            momenta = np.c_[masses] * np.array([fit.velocities_before, fit.velocities_after])
            middle = fit.momentum_before / 2
            reach = np.max([scenery.momenta_reach(each, middle) for each in momenta], axis=0)
            for when, each in zip(("before", "after"), momenta, strict=True):
                scenery.momenta(screen, f"Momentum {when} (total dashed)", each, middle, reach)

    def description(self, screen: Screen) -> str:
        return f"A frame of {self.source}, and the fit of its marks."


def _source_of(name: str, video: Video) -> Source:
    if isinstance(video.origin, str):
        return Source(_SIMULATED, video, opening={"scene": video.origin})
    if key := video.key_in_browser:  # its copy is a card, and no video
        return Source(name, video, suffix=".film", forget=functools.partial(forget, key))
    return Source(name, video)


def _momentum_kept(fit: CollisionFit) -> str:
    """Only where the total is large enough for a share of it to mean something."""
    before, change = np.hypot(*fit.momentum_before), np.hypot(*(fit.momentum_after - fit.momentum_before))
    if before < 20 * np.hypot(*fit.momentum_before_error) or change > 0.05 * before:
        return ""
    return f"Momentum is kept to {change / before:.1%}."


def _bounces_found(count: int) -> str:
    if not count:
        return "no bounce is found. It takes three marks in the air on either side, and an upright picture."
    return f"{count} bounce{'s' * (count > 1)}. A restitution is a ratio of two speeds, so it needs no rule."
