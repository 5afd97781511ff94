"""A measured throw with its fits, for lesson 07."""

import html
import math
from typing import Any

import ipywidgets as w
import numpy as np

from ..files import save_table
from ..tracks.advice import Setting, worded
from ..tracks.fitting import Fit, fit_flight, with_error
from ..tracks.tables.reading import make_track
from ..tracks.tables.runs import Run, find_runs
from ..tracks.tables.sources import TOO_LARGE
from ..tracks.track import simulated_track
from .base import palette
from .base.controls import button, choice, number_box, slider, switch
from .base.figure import SliderFigure, show
from .base.files import download_button, upload_input

_UNCHOSEN, _NO_X = "choose…", "none (a drop)"
_COLUMNS = {"t": "t_column", "x": "x_column", "y": "y_column"}
_READING = (*_COLUMNS.values(), "frame_rate", "scale", "y_down")
_BALL = ("mass", "diameter")


class TrackLab(SliderFigure):
    """Upload or paste a track, and fit it. `fit` is the last good result."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "start_percent": slider("Window start (%)", 0, 0, 100, 1),
                "end_percent": slider("Window end (%)", 100, 0, 100, 1),
                "run": choice("Run", [_UNCHOSEN], _UNCHOSEN),
                "hold_gravity": switch("Hold g at 9.81 m/s²"),
                **{
                    name: choice(f"Column for {role}", [_UNCHOSEN], _UNCHOSEN)
                    for role, name in _COLUMNS.items()
                },
                "y_down": switch("y points down"),
                "frame_rate": number_box("Frame rate (/s)"),
                "scale": number_box("Metres per unit"),
                "mass": number_box("Mass (kg)"),
                "diameter": number_box("Diameter (m)"),
            },
            "Left: the measured points, the fit with drag and a plain parabola. Right: what each fit misses by.",
        )
        self._paths = self._panel((88, 50, 440, 275), "x (m)", "y (m)")
        self._misses = [
            self._panel((650, 205, 235, 120), "", "x miss (mm)"),
            self._panel((650, 50, 235, 120), "time (s)", "y miss (mm)"),
        ]
        self._left_out = self._line(self._paths, palette.THIRD, "x", markersize=5, label="left out")
        self._points = self._line(self._paths, palette.OTHER, "o", markersize=6, label="marked points")
        self._curves = [
            [self._line(self._paths, color, style, linewidth=2, label=label)]
            + [self._line(axes, color, "." + style, linewidth=1) for axes in self._misses]
            for color, style, label in [
                (palette.IDEAL, "--", "parabola"),
                (palette.SUBJECT, "-", "with drag"),
            ]
        ]
        self._legend()
        self._status, self._doubts = w.HTML(), w.HTML()
        pasted = w.Textarea(description="Paste a table", rows=1, continuous_update=False)
        paste_button = button("Read pasted text", lambda: self._receive("pasted text", pasted.value.encode()))
        self._load_example()
        self._lay_out(
            settings, [download_button(lambda: ("fit.csv", self.fit.to_csv()))], more=[*_READING, *_BALL]
        )
        self._more = next(child for child in self.children if isinstance(child, w.Accordion))
        self._more.titles = ["Columns, units and the ball (0 means not given)"]
        sources = w.HBox([upload_input(self._receive), pasted, paste_button]).add_class("physlab-sources")
        self.children = [sources, self._status, *self.children, self._doubts]

    def reset(self) -> None:
        """Go back to the simulated track."""
        with self._one_redraw():
            self._load_example()
            super().reset()

    def _load_example(self) -> None:
        track = simulated_track()
        assert track.x is not None
        self._adopt(
            track.name, find_runs(save_table({"t (s)": track.t, "x (m)": track.x, "y (m)": track.y}, None))
        )

    def _receive(self, name: str, content: bytes | None) -> None:
        try:
            if content is None:
                raise ValueError(TOO_LARGE)
            runs = find_runs(content)
        except ValueError as error:
            self._complain(name, error)
            return
        with self._one_redraw():
            self._adopt(name, runs)

    def _adopt(self, name: str, runs: list[Run]) -> None:
        self._source, self._runs = name, {f"{n} {run.name}".strip(): run for n, run in enumerate(runs, 1)}
        self._offer("run", [_UNCHOSEN, *self._runs] if len(runs) > 1 else list(self._runs), 0)
        for control in "frame_rate", "scale", *_BALL:
            self.controls[control].value = 0
        self.controls["y_down"].value = False
        self._follow("run")

    def _offer(self, name: str, options: list[str], index: int) -> None:
        self.controls[name].options = options
        self.controls[name].index = index

    def _follow(self, name: str) -> None:
        if name == "run":
            run = self._runs.get(self.controls["run"].value)
            titles = [f"{n} {title[:40]}".strip() for n, title in enumerate(run.titles, 1)] if run else []
            for role, control in _COLUMNS.items():
                first = _NO_X if role == "x" else _UNCHOSEN
                self._offer(control, [first, *titles], run.roles.get(role, -1) + 1 if run else 0)
            self.controls["start_percent"].value, self.controls["end_percent"].value = 0, 100
        if name == "run" or name in _READING:
            self._framed.clear()

    def _complain(self, source: str, error: ValueError) -> None:
        cause = worded(error.args[0] if len(error.args) == 1 else str(error), self._control_for)
        self._status.value = _message(f"{source}: {cause}.\nStill showing {self._showing}.")

    def _control_for(self, setting: Setting) -> str:
        label = f"“{self.controls[setting.name].description}”"
        if setting.value is None:
            return label
        return f"{label} ticked" if setting.value is True else f"{label} set to {setting.value}"

    def _draw(self) -> dict[str, str]:
        try:
            self._refit()
        except ValueError as error:
            if not self.readouts:
                raise
            self._complain(self._source, error)
            return self.readouts
        fit = self.fit
        speed = fit.terminal_speed if fit.drag_factor_interval[0] > 0 else None
        cd = fit.drag_coefficient
        return {
            "g (m/s²)": with_error(fit.gravity, fit.gravity_error),
            "k (/m)": with_error(fit.drag_factor, fit.drag_factor_error),
            "Parabola's g (m/s²)": with_error(fit.parabola.gravity, fit.parabola.gravity_error),
            "Typical miss, with drag": f"{1000 * fit.rms_residual:.1f} mm",
            "Typical miss, parabola": f"{1000 * fit.parabola.rms_residual:.1f} mm",
            "First speed (m/s)": f"{math.hypot(*fit.launch_velocity):.2f}",
            "Terminal speed (m/s)": with_error(speed, fit.terminal_speed_error) if speed else "–",
            "Cd": "needs mass and diameter" if cd is None else with_error(cd, fit.drag_coefficient_error),
        }

    def _refit(self) -> None:
        run = self._runs.get(self.controls["run"].value)
        if run is None:
            raise ValueError(f"it has {len(self._runs)} runs. Choose one under Run")
        columns = [self.controls[name].index or None for name in _COLUMNS.values()]
        frame_rate, scale, mass, diameter = (
            value or None for value in self._values("frame_rate", "scale", *_BALL)
        )
        try:
            if columns[0] is None or columns[2] is None:
                raise ValueError("its columns have no names that we know. Choose those for t, x and y below")
            track = make_track(run, columns, frame_rate, scale, self.controls["y_down"].value)
        except ValueError:
            if self.readouts:
                self._more.selected_index = 0
            raise
        first, last = (
            round(p / 100 * (len(track) - 1)) for p in self._values("start_percent", "end_percent")
        )
        window = track.between(track.t[first], track.t[last])
        gravity = 9.81 if self.controls["hold_gravity"].value else None
        ball = {"mass": mass, "diameter": diameter} if mass and diameter else {}
        self.fit: Fit = fit_flight(window, gravity, **ball)

        self._showing = ", ".join(filter(None, [self._source, run.name]))
        used = (
            f"{self._showing}: fitting {len(window)} of {len(track)} points, {window.t[0]:.3f} to "
            f"{window.t[-1]:.3f} s."
        )
        self._status.value = _message(f"{used}\n{' '.join(track.notes)}", "physlab-note")
        self._doubts.value = _message(
            "\n".join(worded(doubt, self._control_for) for doubt in self.fit.warnings)
        )
        self._plot(np.column_stack([track.t if track.x is None else track.x, track.y]), first, last)

    def _plot(self, points: np.ndarray, first: int, last: int) -> None:
        window = self.fit.track
        is_drop, times = window.x is None, np.linspace(window.t[0], window.t[-1], 100)
        if (label := "time (s)" if is_drop else "x (m)") != self._paths.get_xlabel():
            self._paths.xaxis.label.set_text(label)
            self._framed.clear()
        show(self._points, points[first : last + 1])
        show(self._left_out, np.delete(points, np.s_[first : last + 1], axis=0))
        in_view, largest = [points], 1e-3
        for fit, (path, *misses) in zip((self.fit.parabola, self.fit), self._curves, strict=True):
            x, y = fit.position(times).T
            in_view.append(np.column_stack([times if is_drop else x, y]))
            show(path, in_view[-1])
            for line, residuals in zip(misses, 1000 * fit.residuals.T, strict=True):
                line.set_data(window.t, residuals)
                largest = max(largest, abs(residuals).max())
        self._misses[0].lines[0].set_visible(not is_drop)
        self._misses[0].lines[1].set_visible(not is_drop)
        self._frame(
            self._paths, [*in_view, points.min(axis=0) - 0.04 * np.ptp(points, axis=0)], equal=not is_drop
        )
        for axes in self._misses:
            self._frame(axes, [(times[0], -1.1 * largest), (times[-1], largest)])


def _message(text: str, style: str = "physlab-message") -> str:
    return f'<div class="{style}" role="status">{html.escape(text)}</div>'
