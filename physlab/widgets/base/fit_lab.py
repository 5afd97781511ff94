"""The base of the labs that fit a measured throw: its window, graphs, readouts, doubts and table."""

import html
import math
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as w
import numpy as np

from ...tracks.advice import Setting, worded
from ...tracks.fitting import Fit, fit_flight, with_error
from ...tracks.track import Track
from . import palette
from .controls import number_box, slider, switch
from .figure import SliderFigure, new_canvas, png, show
from .files import Download
from .saved import Still

BALL = ("mass", "diameter")
FITTING = ("start_percent", "end_percent", "hold_gravity", "lift", *BALL)
READOUTS = (
    "g (m/s²)",
    "k (/m)",
    "l (/m)",
    "Parabola's g (m/s²)",
    "Typical miss, with drag",
    "Typical miss, parabola",
    "First speed (m/s)",
    "Terminal speed (m/s)",
    "Cd",
)


class FitLab(SliderFigure):
    """A lab implements `_measure` and `_draw`. While there is no result, nothing can be downloaded."""

    _later_readouts: tuple[str, ...] = READOUTS
    _source: str  # what is being fitted

    def __init__(self, controls: dict[str, w.Widget]) -> None:
        super().__init__(
            {
                "start_percent": slider("Window start (%)", 0, 0, 100, 1),
                "end_percent": slider("Window end (%)", 100, 0, 100, 1),
                "hold_gravity": switch("Hold g at 9.81 m/s²"),
                "lift": switch("Fit lift too, for a spinning ball"),
                **controls,
                "mass": number_box("Mass (kg)"),
                "diameter": number_box("Diameter (m)"),
            },
            "Left: the measured points, the fit with drag and a plain parabola. Right: what each fit misses by.",
        )
        self.add_class("physlab-fit")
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
        self._said, self._is_result = "", False
        self._download = Download(lambda: ("fit.csv", self._fit.to_csv()) if self._is_result else None)

    def _measure(self) -> Track:
        """The whole track. A ValueError says why there is none."""
        raise NotImplementedError

    def _lay_out(
        self, settings: Mapping[str, Any], buttons: Iterable[w.Widget] = (), more: Iterable[str] = ()
    ) -> None:
        super()._lay_out(settings, [*buttons, self._download], [*more, *BALL])
        self._rows = self.children[1]
        self._more = next(child for child in self.children if isinstance(child, w.Accordion))
        self.children = [self._status, self.children[0], self._doubts, *self.children[1:]]

    def _put_back(self, names: Iterable[str]) -> None:
        for name in names if self._opened else ():
            self.controls[name].value = self._defaults[name]

    def _control_for(self, setting: Setting) -> str:
        control = self.controls.get("hold_gravity" if setting.name == "gravity" else setting.name)
        if control is None:
            return str(setting)
        if isinstance(control, w.Checkbox):
            return f"“{control.description}” ticked"
        return f"“{control.description}”" + ("" if setting.value is None else f" set to {setting.value}")

    def _say(self, text: str, is_result: bool) -> None:
        self._said, self._is_result = text, is_result
        self._download.show(disabled=not is_result)
        self._status.value = message(text, "physlab-note" if is_result else "physlab-message")
        self._doubts.value = self._doubts.value if is_result else ""
        (self.remove_class if is_result else self.add_class)("physlab-stale")

    def _try_to_fit(self) -> dict[str, str] | None:
        """The readouts, or None after saying why there are none."""
        try:
            self._refit()
        except ValueError as error:
            cause = worded(error.args[0] if len(error.args) == 1 else str(error), self._control_for)
            self._say(f"No result yet for {self._source}: {cause}.", is_result=False)
            return None
        fit = self._fit
        speed = fit.terminal_speed if fit.drag_factor_interval[0] > 0 else None
        cd = fit.drag_coefficient
        texts = [
            with_error(fit.gravity, fit.gravity_error),
            with_error(fit.drag_factor, fit.drag_factor_error),
            with_error(fit.lift_factor, fit.lift_factor_error) if fit.lift_factor_error else "",
            with_error(fit.parabola.gravity, fit.parabola.gravity_error),
            f"{1000 * fit.rms_residual:.1f} mm",
            f"{1000 * fit.parabola.rms_residual:.1f} mm",
            f"{math.hypot(*fit.launch_velocity):.2f}",
            with_error(speed, fit.terminal_speed_error) if speed else "–",
            "needs mass and diameter" if cd is None else with_error(cd, fit.drag_coefficient_error),
        ]
        return {label: text for label, text in zip(READOUTS, texts, strict=True) if text}

    def _refit(self) -> None:
        track = self._measure()
        start, end, mass, diameter = self._values("start_percent", "end_percent", *BALL)
        if end < start:
            raise ValueError(f"the window ends at {end:g}%, before it starts at {start:g}%")
        first, last = (round(percent / 100 * (len(track) - 1)) for percent in (start, end))
        window = track.between(track.t[first], track.t[last])
        gravity = 9.81 if self.controls["hold_gravity"].value else None
        ball = {"mass": mass, "diameter": diameter} if mass and diameter else {}
        self._fit: Fit = fit_flight(window, gravity, lift=self.controls["lift"].value, **ball)
        name = ", ".join(filter(None, [self._source, track.name]))
        used = f"fitting {len(window)} of {len(track)} points, {window.t[0]:.3f} to {window.t[-1]:.3f} s."
        self._say(f"{name}: {used}\n{' '.join(track.notes)}".strip(), is_result=True)
        self._doubts.value = message("\n".join(self._warnings()))
        self._plot(np.column_stack([track.t if track.x is None else track.x, track.y]), first, last)

    def _warnings(self) -> list[str]:
        return [worded(doubt, self._control_for) for doubt in self._fit.warnings]

    def _as_left(self) -> Still:
        if not self._is_result:
            (blank := new_canvas(1, 1)).draw()
            return Still(png(blank), "No result.", {}, self._said)
        return super()._as_left()._replace(note=" ".join([self._said, *self._warnings()]))

    def _plot(self, points: np.ndarray, first: int, last: int) -> None:
        window = self._fit.track
        is_drop, times = window.x is None, np.linspace(window.t[0], window.t[-1], 100)
        if (label := "time (s)" if is_drop else "x (m)") != self._paths.get_xlabel():
            self._paths.xaxis.label.set_text(label)
            self._framed.clear()
        show(self._points, points[first : last + 1])
        show(self._left_out, np.delete(points, np.s_[first : last + 1], axis=0))
        in_view, largest = [points], 1e-3
        for fit, (path, *misses) in zip((self._fit.parabola, self._fit), self._curves, strict=True):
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


def message(text: str, style: str = "physlab-message") -> str:
    return f'<div class="{style}" role="status">{html.escape(text)}</div>'
