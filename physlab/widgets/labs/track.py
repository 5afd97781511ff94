"""A table of measurements with its fits, for lesson 07."""

from collections.abc import Mapping
from typing import IO, Any

import numpy as np

from ... import checks as check
from ...tracks.fitting import Fit
from ...tracks.tables.reading import make_track
from ...tracks.tables.runs import Run, find_runs
from ...tracks.tables.sources import MOST_BYTES, TOO_LARGE
from ...tracks.track import Track, simulated_track
from ..view import palette
from ..view.controls import RESET, Choice, Switch, number_box
from ..view.lab import Lab, Upload
from ..view.screen import Screen
from ..view.tables import File
from .parts.fitting import BUTTONS, PARABOLAS_G, Fitting, G, readouts
from .parts.keeping import Keeping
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
    buttons = RESET, *BUTTONS
    upload = Upload("Drop or choose a file", MOST_BYTES, TOO_LARGE, takes_pasted_text=True)
    shares = ["fit"]
    may_loop = False  # a long track rightly takes time and memory

    def __init__(self, track: Track | None = None) -> None:
        self._given = simulated_track() if track is None else check.instance("track", track, Track)
        self.fitting = Fitting(self, lambda: self.fitting.fit_track(self._measure()))
        self.keeping = Keeping(self, "" if track is None else f"{track.name} {len(track)}")
        self.parts = self.fitting, self.keeping
        for name in "graph", "start_percent", "end_percent":
            self.fitting.controls[name].more = False
        self._adopt_given()

    @property
    def fit(self) -> Fit:
        """The last good result."""
        return self.fitting.fit

    def open(self) -> None:
        self.fitting.update()
        if not self.fitting.is_result:
            raise ValueError(*self.fitting.said)

    def reset(self) -> None:
        """A file stays, with the choices that it took to read it."""
        if self._is_given:
            super().reset()
        else:
            self.fitting.put_back()

    def start_afresh(self) -> None:
        self._adopt_given()
        self.reset()

    def download(self) -> File | None:
        return self.fitting.table()

    def work(self) -> dict[str, Any]:
        """A file's own runs and columns are no change from the defaults, so all its controls are kept."""
        work: dict[str, Any] = {"source": self.fitting.source, "file": self._copy}
        if not self._is_given:
            work["controls"] = {name: control.value for name, control in self.all_controls.items()}
        return work

    def take_back(self, work: Mapping[str, Any]) -> None:
        if work["file"]:
            self._adopt(str(work["source"]), find_runs(self.keeping.kept.file(work["file"])))
            self._is_given, self._copy = False, work["file"]
            self.set("run", work["controls"]["run"])
        self.fitting.refit()

    def receive(self, name: str, file: IO[bytes] | str) -> None:
        try:
            if isinstance(file, str):
                raise ValueError(file)
            runs = find_runs(file)
        except ValueError as error:
            return self.fitting.refuse(name, error)
        self._is_given, self._copy = False, self.keeping.kept.copy(name, file)
        self.fitting.put_back()
        self._adopt(name, runs)

    def _adopt_given(self) -> None:
        self._adopt(self._given.name or "your track", find_runs(self._given.to_csv()))
        self.fitting.take_the_first_flight(self._given)
        self._is_given, self._copy = True, ""

    def _adopt(self, name: str, runs: list[Run]) -> None:
        self.fitting.source = name
        self._runs = {f"{n} {run.name}".strip(): run for n, run in enumerate(runs, 1)}
        self.controls["run"].offer([_UNCHOSEN, *self._runs] if len(runs) > 1 else self._runs)
        self.frame_rate = self.scale = self.fitting.mass = self.fitting.diameter = 0
        self.y_down = False
        self.changed("run")

    def changed(self, name: str) -> None:
        if name == "run":
            run = self._runs.get(self.run)
            titles = [f"{n} {title[:40]}".strip() for n, title in enumerate(run.titles, 1)] if run else []
            for role, control in _COLUMNS.items():
                self.controls[control].offer(
                    [_NO_COLUMN[role], *titles], run.roles.get(role, -1) + 1 if run else 0
                )
            self.fitting.start_percent, self.fitting.end_percent = 0, 100
        if name != "graph":
            self.fitting.refit()

    def _measure(self) -> Track:
        if len(self._runs) > 1:
            self.controls["run"].more = False
        if (run := self._runs.get(self.run)) is None:
            raise ValueError(f"it has {len(self._runs)} runs. Choose one under Run")
        columns = [self.controls[name].index or None for name in _COLUMNS.values()]
        try:
            if columns[2] is None:
                raise ValueError(
                    "its headings do not say which columns to use. Choose those for t, x and y below"
                )
            return make_track(run, columns, self.frame_rate or None, self.scale or None, self.y_down)
        except ValueError:
            for name in _COLUMNS.values():
                self.controls[name].more = False
            raise

    def draw(self, screen: Screen) -> None:
        """The last good result, which is greyed if the controls now give none."""
        fitting, track, window = self.fitting, self.fitting.track, self.fit.track
        is_drop = track.x is None
        points = np.column_stack([track.t if track.x is None else track.x, track.y])
        spare = np.maximum(0.06 * np.ptp(points, axis=0), 1e-6)
        (left, bottom), (right, top) = points.min(axis=0) - spare, points.max(axis=0) + spare * (1, 3)
        screen.as_graph((left, bottom, right, top), "time (s)" if is_drop else "x (m)", "y (m)")
        screen.to_scale, screen.side, screen.is_stale = not is_drop, 0.42, not fitting.is_result
        screen.aside = "\n".join(filter(None, [*fitting.words(screen), self.keeping.kept.said]))
        screen.key, screen.readouts = (
            [("● marked points", "#B36B00"), ("• left out", palette.THIRD), *KEY],
            {},
        )
        is_used = (track.t >= window.t[0]) & (track.t <= window.t[-1])
        screen.dots(thinned(points[~is_used]), palette.THIRD, 3)
        screen.dots(thinned(points[is_used]), palette.OTHER)
        drops = (np.column_stack([fitting.times, path[:, 1]]) for path in fitting.paths)
        fitting.draw(screen, drops if is_drop else fitting.paths)
