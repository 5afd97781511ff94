"""A table of measurements with its fits, for lesson 07."""

import io
from pathlib import Path
from typing import IO, Any

import numpy as np

from ... import checks as check
from ...checks import Floats
from ...tracks.fitting import Fit
from ...tracks.measurement import TableMeasurement
from ...tracks.tables.runs import find_runs
from ...tracks.tables.sources import MOST_BYTES, TOO_LARGE
from ...tracks.track import Track, points_of, simulated_track
from ..view import palette
from ..view.controls import RESET, Choice, Switch, number_box
from ..view.lab import Lab, Upload
from ..view.screen import Screen
from .parts import records
from .parts.fitting import DOWNLOAD, PARABOLAS_G, Fitting, G, readouts
from .parts.records import Records, Source
from .parts.track_graphs import KEY, thinned

_UNCHOSEN = "choose…"
_COLUMNS = {"t": "t_column", "x": "x_column", "y": "y_column"}
_NO_COLUMN = {"t": "none (a row for each frame)", "x": "none (a drop)", "y": _UNCHOSEN}


class TrackLab(Lab):
    """Fit a `Track`, or one that is uploaded or pasted. Without one, a simulated throw opens."""

    summary = (
        "The measured points, the fit with drag and a plain parabola, with the motion plotted beside them."
    )
    run = Choice("Run", _UNCHOSEN, [_UNCHOSEN], more=True)
    t_column = Choice("Column for t", _UNCHOSEN, [_UNCHOSEN], more=True)
    x_column = Choice("Column for x", _UNCHOSEN, [_UNCHOSEN], more=True)
    y_column = Choice("Column for y", _UNCHOSEN, [_UNCHOSEN], more=True)
    y_down = Switch("y points down", more=True)
    frame_rate = number_box("Frame rate (/s)", more=True)
    scale = number_box("Metres per unit", more=True)
    readouts = readouts(first=[G, "k (/m)", "l (/m)", PARABOLAS_G, "Restitution"])
    buttons = RESET, DOWNLOAD, *records.BUTTONS
    upload = Upload("Drop or choose a file", MOST_BYTES, TOO_LARGE, takes_pasted_text=True)
    shares = "fit", "source"
    unlinked = "record", "run", *_COLUMNS.values()
    may_loop = False  # a long track rightly takes time and memory

    def __init__(self, track: Track | None = None) -> None:
        if track is None:
            source = self.read(simulated_track().name, None, seed=0)
        else:
            table = io.BytesIO(check.instance("track", track, Track).to_csv().encode())
            source = self.read(track.name or "your track", table).to_copy(table)
        self.fitting = Fitting(self, self._measure)
        self.records = Records(
            self, self.fitting, source, "" if track is None else f"{track.name} {len(track)}"
        )
        self.parts = self.fitting, self.records
        for name in "graph", "start_percent", "end_percent":
            self.fitting.controls[name].more = False
        self.adopt(source, None)

    @property
    def measurement(self) -> TableMeasurement:
        return self.fitting.measurement

    @property
    def source(self) -> str:
        return self.measurement.name

    @property
    def fit(self) -> Fit | None:
        return self.fitting.measurement.outcome.fit

    def _measure(self, **settings: Any) -> TableMeasurement:
        return TableMeasurement(
            self.records.source.name,
            self.records.source.data,
            run=list(self._runs).index(self.run) if self.run in self._runs else None,
            columns=tuple(self.controls[name].index or None for name in _COLUMNS.values()),
            y_down=self.y_down,
            scale=self.scale,
            frame_rate=self.frame_rate,
            **settings,
        )

    def open(self) -> None:
        if self.fit is None:
            raise ValueError(*self.fitting.sentences())

    def reset(self) -> None:
        """A file stays, with the choices that it took to read it."""
        starts = {name: control.start for name, control in self.controls.items() if self.records.is_given}
        for name, value in (starts | self.fitting.starts()).items():
            self.set(name, value)

    def receive(self, name: str, file: IO[bytes] | str) -> None:
        blank = dict.fromkeys(["frame_rate", "scale", "mass", "diameter"], 0) | {"y_down": False}
        self.records.receive(name, file, self.fitting.starts() | blank)

    def read(self, name: str, content: IO[bytes] | Path | None, **opening: Any) -> Source:
        return Source(name, find_runs(content or simulated_track(**opening).to_csv()), opening=opening)

    def adopt(self, source: Source, work: dict[str, Any] | None) -> None:
        self._runs = {f"{n} {run.name}".strip(): run for n, run in enumerate(source.data, 1)}
        self.controls["run"].offer([_UNCHOSEN, *self._runs] if len(self._runs) > 1 else self._runs)
        self.changed("run")

    def work(self) -> dict[str, Any]:
        return {}

    def changed(self, name: str) -> None:
        if name == "run":
            run = self._runs.get(self.run)
            titles = [f"{n} {title[:40]}".strip() for n, title in enumerate(run.titles, 1)] if run else []
            for role, control in _COLUMNS.items():
                self.controls[control].offer(
                    [_NO_COLUMN[role], *titles], run.roles.get(role, -1) + 1 if run else 0
                )

    def update(self) -> None:
        """Bring out the controls that the table needs."""
        if len(self._runs) > 1:
            self.controls["run"].more = False
        if self.run in self._runs and not self.measurement.outcome.whole_tracks:
            for name in _COLUMNS.values():
                self.controls[name].more = False

    def draw(self, screen: Screen) -> None:
        screen.side, screen.readouts = 0.42, {}
        sentences = [self.fitting.if_in_grams(screen, ["mass"]), *self.fitting.sentences(), self.records.said]
        screen.aside = self.fitting.words(screen, sentences)
        if not self.measurement.outcome.whole_tracks:
            screen.legend = []
            return screen.as_graph((0, 0, 1, 1), "x (m)", "y (m)")
        (track,), fit = self.measurement.outcome.whole_tracks, self.fit

        def on_the_stage(times: Floats, points: Floats) -> Floats:
            return np.column_stack([times, points[:, 1]]) if track.x is None else points

        points = on_the_stage(track.t, points_of(track))
        spare = np.maximum(0.06 * np.ptp(points, axis=0), 1e-6)
        (left, bottom), (right, top) = points.min(axis=0) - spare, points.max(axis=0) + spare * (1, 3)
        screen.as_graph((left, bottom, right, top), "time (s)" if track.x is None else "x (m)", "y (m)")
        screen.to_scale = track.x is not None
        screen.legend = [("● marked points", "#B36B00"), ("• left out", palette.THIRD), *KEY]
        if fit:
            self.fitting.draw(screen, on_the_stage)
        is_used = np.isin(track.t, fit.track.t if fit else [])
        screen.dots(thinned(points[~is_used]), palette.THIRD, 3)
        screen.dots(thinned(points[is_used]), palette.OTHER)
        screen.readouts |= self.fitting.restitution()
