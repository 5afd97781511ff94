"""A table of measurements with its fits, for lesson 07."""

import io
from collections.abc import Mapping
from typing import IO, Any

import ipywidgets as w
import numpy as np

from .. import checks as check
from ..tracks.fitting import Fit
from ..tracks.tables.reading import make_track
from ..tracks.tables.runs import Run, find_runs
from ..tracks.tables.sources import MOST_BYTES, TOO_LARGE
from ..tracks.track import Track, simulated_track
from .base import palette
from .base.controls import button, choice, number_box, switch
from .base.files import Upload
from .base.fit_lab import FITTING, FitLab
from .base.saved import Still
from .base.screen import Screen
from .base.track_graphs import KEY, thinned

_UNCHOSEN = "choose…"
_COLUMNS = {"t": "t_column", "x": "x_column", "y": "y_column"}
_NO_COLUMN = {"t": "none (a row for each frame)", "x": "none (a drop)", "y": _UNCHOSEN}
_UNITS = {"frame_rate": 0, "scale": 0, "y_down": False}


class TrackLab(FitLab):
    """Fit a `Track`, or one that is uploaded or pasted. Without one, a simulated throw opens."""

    _first = (
        "start_percent",
        "end_percent",
        "graph",
        "reset",
        "Restitution",
        "g (m/s²)",
        "k (/m)",
        "l (/m)",
        "Parabola's g (m/s²)",
    )

    def __init__(self, track: Track | None = None, **settings: Any) -> None:
        given = simulated_track() if track is None else check.instance("track", track, Track)
        super().__init__(
            {
                "run": choice("Run", [_UNCHOSEN], _UNCHOSEN),
                **{
                    name: choice(f"Column for {role}", [_UNCHOSEN], _UNCHOSEN)
                    for role, name in _COLUMNS.items()
                },
                "y_down": switch("y points down"),
                "frame_rate": number_box("Frame rate (/s)"),
                "scale": number_box("Metres per unit"),
            },
            "The measured points, the fit with drag and a plain parabola, with the motion plotted beside them.",
            "" if track is None else f"{track.name} {len(track)}",
            buttons=["reset"],
        )
        pasted = w.Textarea(description="Paste a table", rows=1, continuous_update=False)
        paste_button = button("Read pasted text", lambda: self._receive("pasted text", pasted.value.encode()))
        self._given = given
        self._adopt_given()
        upload = Upload("Drop or choose a file", (MOST_BYTES, TOO_LARGE), lambda _: None, self._receive)
        self._open_lab(settings, w.HBox([upload, pasted, paste_button]).add_class("physlab-sources"))
        if not hasattr(self, "_fit"):
            raise self._error or ValueError(self._said)

    @property
    def fit(self) -> Fit:
        """The last good result."""
        return self._fit

    def reset(self) -> None:
        """Put the fit's controls back. A file stays, with the choices that it took to read it."""
        with self._one_redraw():
            self._put_back(self.controls if self._is_given else FITTING)
            self._restart()

    def _adopt_given(self) -> None:
        self._adopt(self._given.name or "your track", find_runs(self._given.to_csv()))
        self._fit_the_first_flight(self._given)
        self._is_given, self._copy = True, ""

    def _start_afresh(self) -> None:
        with self._one_redraw():
            self._adopt_given()
            self.reset()

    def _take_back(self, work: Mapping[str, Any]) -> None:
        if work["file"]:
            self._adopt(str(work["source"]), find_runs(self._kept.file(work["file"])))
            self._is_given, self._copy = False, work["file"]

    def _state(self) -> dict[str, Any]:
        """A file's own runs and columns are no change from the defaults, so all its controls are kept."""
        values = {name: control.value for name, control in self.controls.items()}
        return super()._state() | ({} if self._is_given else {"controls": values})

    def _restore(self, values: Mapping[str, Any]) -> None:
        if "run" in values:
            self._set("run", values["run"])
            self._offer_columns()
        super()._restore(values)

    def _receive(self, name: str, content: IO[bytes] | bytes | str) -> None:
        """Text in place of the content says why that could not come."""
        with self._one_redraw():
            try:
                if isinstance(content, str):
                    raise ValueError(content)
                file = io.BytesIO(content) if isinstance(content, bytes) else content
                runs = find_runs(file)
            except ValueError as error:
                return self._refuse(name, error)
            self._is_given, self._touched, self._copy = False, True, self._kept.copy(name, file)
            self._put_back(FITTING)
            self._adopt(name, runs)
            self._restart()
        self._saved.update()

    def _adopt(self, name: str, runs: list[Run]) -> None:
        self._source, self._runs = name, {f"{n} {run.name}".strip(): run for n, run in enumerate(runs, 1)}
        self._offer("run", [_UNCHOSEN, *self._runs] if len(runs) > 1 else list(self._runs), 0)
        for control, value in {**_UNITS, "mass": 0, "diameter": 0}.items():
            self.controls[control].value = value
        self._offer_columns()

    def _offer(self, name: str, options: list[str], index: int) -> None:
        self.controls[name].options = options
        self.controls[name].index = index

    def _offer_columns(self) -> None:
        run = self._runs.get(self.controls["run"].value)
        titles = [f"{n} {title[:40]}".strip() for n, title in enumerate(run.titles, 1)] if run else []
        for role, control in _COLUMNS.items():
            self._offer(control, [_NO_COLUMN[role], *titles], run.roles.get(role, -1) + 1 if run else 0)
        self.controls["start_percent"].value, self.controls["end_percent"].value = 0, 100

    def _follow(self, name: str) -> None:
        if name == "run":
            self._offer_columns()
        if name != "graph":
            self._refit()

    def _draw(self, screen: Screen) -> None:
        """The last good result, which is greyed if the controls now give none."""
        (self.remove_class if self._is_result else self.add_class)("physlab-stale")
        track, window = self._whole_track, self._fit.track
        is_drop = track.x is None
        points = np.column_stack([track.t if track.x is None else track.x, track.y])
        spare = np.maximum(0.06 * np.ptp(points, axis=0), 1e-6)
        (left, bottom), (right, top) = points.min(axis=0) - spare, points.max(axis=0) + spare * (1, 3)
        screen.as_graph((left, bottom, right, top), "time (s)" if is_drop else "x (m)", "y (m)")
        screen.to_scale, screen.side, screen.aside = not is_drop, 0.42, self._aside()
        screen.key = [("● marked points", "#B36B00"), ("• left out", palette.THIRD), *KEY]
        is_used = (track.t >= window.t[0]) & (track.t <= window.t[-1])
        screen.dots(thinned(points[~is_used]), palette.THIRD, 3)
        screen.dots(thinned(points[is_used]), palette.OTHER)
        drops = (np.column_stack([self._times, path[:, 1]]) for path in self._paths)
        self._draw_paths(screen, drops if is_drop else self._paths)
        self._draw_graphs(screen)
        screen.readouts = self._results()

    def _as_left(self) -> Still:
        return super()._as_left() if self._is_result else Still(b"", "No result.", {}, self._said)

    def _measure(self) -> Track:
        run = self._runs.get(self.controls["run"].value)
        if len(self._runs) > 1:
            self._unfold(self.controls["run"])
        if run is None:
            raise ValueError(f"it has {len(self._runs)} runs. Choose one under Run")
        columns = [self.controls[name].index or None for name in _COLUMNS.values()]
        frame_rate, scale, y_down = self._values(*_UNITS)
        try:
            if columns[2] is None:
                raise ValueError(
                    "its headings do not say which columns to use. Choose those for t, x and y below"
                )
            return make_track(run, columns, frame_rate or None, scale or None, y_down)
        except ValueError:
            self._unfold(*(self.controls[name] for name in _COLUMNS.values()))
            raise
