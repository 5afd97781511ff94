"""The base of the labs that fit a measured throw: its window, graphs, readouts, doubts and table."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as w
import numpy as np

from ...checks import Floats
from ...tracks.advice import Setting, worded
from ...tracks.fitting import Fit, fit_flight, with_error
from ...tracks.track import Track
from . import palette
from .controls import number_box, slider, switch
from .files import Download
from .live import LiveCanvas
from .screen import Screen, round_up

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
KEY = [("╌ parabola", palette.IDEAL), ("━ with drag", palette.SUBJECT)]
_MOST_DRAWN = 1000  # points


class FitLab(LiveCanvas):
    """A lab implements `_measure` and `_draw`, and calls `_refit` whenever the measurement may have changed."""

    _controls_are_the_model = True
    _may_loop = False  # a long track or clip rightly takes time and memory
    _later_readouts: tuple[str, ...] = READOUTS
    _source: str  # what is being fitted

    def __init__(self, controls: dict[str, w.Widget], summary: str, **surface_options: Any) -> None:
        fitting = {
            "start_percent": slider("Window start (%)", 0, 0, 100, 1),
            "end_percent": slider("Window end (%)", 100, 0, 100, 1),
            "hold_gravity": switch("Hold g at 9.81 m/s²"),
            "lift": switch("Fit lift too, for a spinning ball"),
            "mass": number_box("Mass (kg), or 0"),
            "diameter": number_box("Diameter (m), or 0"),
        }
        super().__init__(controls | fitting, summary, **surface_options)
        self._said, self._is_result = "", False
        self._download = Download(lambda: ("fit.csv", self._fit.to_csv()) if self._is_result else None)

    def _measure(self) -> Track:
        """The whole track. A ValueError says why there is none."""
        raise NotImplementedError

    def _restart(self) -> None:
        self._refit()

    def _put_back(self, names: Iterable[str]) -> None:
        for name in names if self._opened else ():
            self.controls[name].value = self._defaults[name]

    def _control_for(self, setting: Setting) -> str:
        """Advice that names a control brings it out."""
        control = self.controls.get("hold_gravity" if setting.name == "gravity" else setting.name)
        if control is None:
            return str(setting)
        self._unfold(control)
        if isinstance(control, w.Checkbox):
            return f"“{control.description}” ticked"
        return f"“{control.description}”" + ("" if setting.value is None else f" set to {setting.value}")

    def _say(self, text: str, is_result: bool) -> None:
        self._said, self._is_result = text, is_result
        self._download.show(disabled=not is_result)

    def _refit(self) -> None:
        """If there is no result it says why, and `_fit` stays the last good one."""
        try:
            track = self._measure()
            start, end, mass, diameter = self._values("start_percent", "end_percent", *BALL)
            if end < start:
                raise ValueError(f"the window ends at {end:g}%, before it starts at {start:g}%")
            first, last = (round(percent / 100 * (len(track) - 1)) for percent in (start, end))
            window = track.between(track.t[first], track.t[last])
            gravity = 9.81 if self.controls["hold_gravity"].value else None
            ball = {"mass": mass, "diameter": diameter} if mass and diameter else {}
            self._fit: Fit = fit_flight(window, gravity, lift=self.controls["lift"].value, **ball)
        except ValueError as error:
            cause = worded(error.args[0] if len(error.args) == 1 else str(error), self._control_for)
            return self._say(f"No result yet for {self._source}: {cause}.", is_result=False)
        self._whole_track, self._times = track, np.linspace(window.t[0], window.t[-1], 60)
        self._paths = [fit.position(self._times) for fit in (self._fit.parabola, self._fit)]
        name = ", ".join(filter(None, [self._source, track.name]))
        used = f"fitting {len(window)} of {len(track)} points, {window.t[0]:.3f} to {window.t[-1]:.3f} s."
        doubts = [f"⚠ {worded(doubt, self._control_for)}" for doubt in self._fit.warnings]
        self._say("\n".join([f"{name}: {used}", *doubts, " ".join(track.notes)]).strip(), is_result=True)

    def _draw_paths(self, screen: Screen, paths: Iterable[Floats]) -> None:
        for path, (_, color) in zip(paths, KEY, strict=True):
            screen.line(path, color, width=2.5, dashed=color == palette.IDEAL)

    def _draw_misses(self, screen: Screen) -> None:
        fits, times = (self._fit.parabola, self._fit), self._fit.track.t
        reach = round_up(max(1e-3, *(1000 * abs(fit.residuals).max() for fit in fits)))
        for axis, name in enumerate("xy"):
            if name == "y" or self._fit.track.x is not None:
                graph = screen.panel(
                    f"Miss in {name} (mm)", (times[0], -reach, times[-1], reach), ("time (s)", "")
                )
                for fit, (_, color) in zip(fits, KEY, strict=True):
                    misses = thinned(np.column_stack([times, 1000 * fit.residuals[:, axis]]))
                    graph.line(misses, color, width=1.5, dashed=color == palette.IDEAL)
                    graph.dots(misses, color, 2.5)

    def _results(self) -> dict[str, str]:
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


def thinned(points: Floats) -> Floats:
    return points[:: math.ceil(len(points) / _MOST_DRAWN) or 1]
