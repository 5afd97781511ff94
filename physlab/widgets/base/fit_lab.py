"""The base of the labs that fit a measured throw: its window, graphs, readouts, doubts, table and kept work."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as w
import numpy as np

from ...checks import Floats
from ...tracks.advice import Setting, worded
from ...tracks.bounces import first_flight
from ...tracks.fitting import Fit, fit_flight, with_error
from ...tracks.track import Track
from . import palette, track_graphs
from .controls import button, choice, number_box, slider, switch
from .files import Download
from .kept import Kept
from .live import LiveCanvas
from .screen import Screen
from .track_graphs import GRAPHS, KEY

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
    "Restitution",
)
_GRAVITY = 9.81
_MOST_BOUNCES = 8  # that are listed


class FitLab(LiveCanvas):
    """A lab implements `_measure` and `_draw`, and calls `_refit` whenever the measurement may have changed."""

    _controls_are_the_model = True
    _may_loop = False  # a long track or clip rightly takes time and memory
    _later_readouts: tuple[str, ...] = READOUTS
    _source: str  # what is being fitted

    def __init__(
        self, controls: dict[str, w.Widget], summary: str, given: str, **surface_options: Any
    ) -> None:
        """`given` says what the cell gave it to measure."""
        fitting = {
            "graph": choice("Graphs of", GRAPHS, GRAPHS[0]),
            "start_percent": slider("Window start (%)", 0, 0, 100, 1),
            "end_percent": slider("Window end (%)", 100, 0, 100, 1),
            "hold_gravity": switch("Hold g at 9.81 m/s²"),
            "lift": switch("Fit lift too, for a spinning ball"),
            "mass": number_box("Mass (kg), or 0"),
            "diameter": number_box("Diameter (m), or 0"),
        }
        super().__init__(controls | fitting, summary, **surface_options)
        self._said, self._is_result = "", False
        self._trouble = self._copy = ""  # with the last thing that was tried, and the name of the kept file
        self._kept = Kept(f"{type(self).__name__} {given}")
        self._kept_from: dict[str, Any] = {}  # the state when it was last kept
        self._download = Download(lambda: self._table() if self._is_result else None)

    def _table(self) -> tuple[str, str]:
        return "fit.csv", self._fit.to_csv()

    def _measure(self) -> Track:
        """The whole track. A ValueError says why there is none."""
        raise NotImplementedError

    def _work(self) -> dict[str, Any]:
        """What must be kept besides the controls."""
        return {"source": self._source, "file": self._copy}

    def _take_back(self, work: Mapping[str, Any]) -> None:
        """Open the kept file, if there is one, and go back to that work."""
        raise NotImplementedError

    def _open_lab(self, settings: Mapping[str, Any], sources: w.Widget) -> None:
        self._lay_out(settings, [self._download, button("Start afresh", self._start_afresh)], above=[sources])
        self._kept_from = self._state()
        try:
            if state := self._kept.read():
                with self._one_redraw():
                    self._take_back(state)
                    self._restore(state["controls"])
                    self._kept_from, self._touched = self._state(), True
                    self._refit()
        except (OSError, ImportError, ValueError, LookupError, TypeError) as error:
            self._kept.give_up(error)
            self._start_afresh()

    def _restore(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self._set(name, value)

    def _start_afresh(self) -> None:
        """Go back to how the cell made it."""
        raise NotImplementedError

    def _state(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.controls.items()}
        changed = {name: value for name, value in values.items() if value != self._defaults[name]}
        return self._work() | {"controls": changed}

    def _redraw(self) -> None:
        if self._kept_from and (state := self._state()) != self._kept_from:
            self._kept_from = state
            self._kept.write(state)
        super()._redraw()

    def _changed(self, name: str) -> None:
        if not self._changes_under_way:
            self._trouble = ""
        super()._changed(name)

    def _refuse(self, name: str, cause: object) -> None:
        self._trouble = f"⚠ {name}: {cause}. Nothing has been changed."

    def _restart(self) -> None:
        self._trouble = ""
        self._refit()

    def _fit_the_first_flight(self, track: Track) -> None:
        self._set_window(len(track), 0, first_flight(track.t, track.y) - 1)

    def _set_window(self, count: int, first: int, last: int) -> None:
        for name, index, only in ("start_percent", first, 0), ("end_percent", last, 100):
            percent = 100 * index / (count - 1) if count > 1 else only
            self.controls[name].value = round(percent, 0 if count < 100 else 3)  # digits enough to mean it

    def _window(self, count: int) -> tuple[int, int]:
        """Its first and last points."""
        start, end = self._values("start_percent", "end_percent")
        return round(start / 100 * (count - 1)), round(end / 100 * (count - 1))

    def _in_window(self, track: Track) -> Track:
        start, end = self._values("start_percent", "end_percent")
        if end < start:
            raise ValueError(f"the window ends at {end:g}%, before it starts at {start:g}%")
        return track.between(*track.t[list(self._window(len(track)))])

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
            said = self._fit_it()
        except ValueError as error:
            cause = worded(error.args[0] if len(error.args) == 1 else str(error), self._control_for)
            return self._say(f"No result yet for {self._source}: {cause}.", is_result=False)
        self._say("\n".join(said).strip(), is_result=True)

    def _fit_it(self) -> list[str]:
        """Returns sentences about the fit."""
        track, (mass, diameter) = self._measure(), self._values(*BALL)
        window = self._in_window(track)
        gravity = _GRAVITY if self.controls["hold_gravity"].value else None
        ball = {"mass": mass, "diameter": diameter} if mass and diameter else {}
        self._fit: Fit = fit_flight(window, gravity, lift=self.controls["lift"].value, **ball)
        self._whole_track, self._times = track, np.linspace(window.t[0], window.t[-1], 60)
        self._paths = [fit.position(self._times) for fit in (self._fit.parabola, self._fit)]
        self._bounces = track.bounces()
        name = ", ".join(filter(None, [self._source, track.name]))
        used = f"fitting {len(window)} of {len(track)} points, {window.t[0]:.3f} to {window.t[-1]:.3f} s."
        doubts = [f"⚠ {worded(doubt, self._control_for)}" for doubt in self._fit.warnings]
        return [f"{name}: {used}", *doubts, " ".join(track.notes)]

    def _draw_paths(self, screen: Screen, paths: Iterable[Floats]) -> None:
        for path, (_, color) in zip(paths, KEY, strict=True):
            screen.line(path, color, width=2.5, dashed=color == palette.IDEAL)

    def _draw_graphs(self, screen: Screen) -> None:
        graph, mass = self._values("graph", "mass")
        if graph == GRAPHS[0]:
            track_graphs.residuals(screen, self._fit)
        elif graph == "energy":
            track_graphs.flight_energy(screen, self._whole_track, mass, _GRAVITY)
        else:
            track_graphs.motion(screen, graph, [self._whole_track])

    def _aside(self) -> str:
        return "\n".join(filter(None, [self._trouble, self._said, self._kept.said]))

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
        texts.append(", ".join(with_error(*bounce[1:]) for bounce in self._bounces[:_MOST_BOUNCES]))
        return {label: text for label, text in zip(READOUTS, texts, strict=True) if text}
