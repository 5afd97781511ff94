"""The fit of a measured throw: its window, graphs, readouts and doubts."""

import functools
import math
from collections.abc import Callable, Collection, Iterable

import numpy as np

from ....checks import Floats
from ....tracks.advice import Advice, Measured, Setting, worded
from ....tracks.bounces import first_flight
from ....tracks.fitting import Fit, fit_flight, with_error
from ....tracks.track import Track
from ...view import palette
from ...view.controls import Button, Choice, Readout, Slider, Switch, number_box
from ...view.lab import Lab, Part
from ...view.screen import Screen
from ...view.tables import File
from . import track_graphs
from .track_graphs import GRAPHS, KEY

BUTTONS = Button("Download CSV", "download", more=True), Button("Start afresh", "start_afresh", more=True)
G, PARABOLAS_G = "g (m/s²)", "Parabola's g (m/s²)"
_QUOTED = {"gravity": G, "drag_factor": "k (/m)", "lift_factor": "l (/m)"}
_READOUTS = (
    *_QUOTED.values(),
    PARABOLAS_G,
    "Typical miss, with drag",
    "Typical miss, parabola",
    "First speed (m/s)",
    "Terminal speed (m/s)",
    "Cd",
    "Restitution",
)
_GRAVITY = 9.81
_MOST_BOUNCES = 8  # that are listed


def readouts(first: Collection[str], g_label: str = "") -> list[Readout]:
    return [
        Readout(name, more=name not in first, tells=[G] * (name == PARABOLAS_G), label=g_label * (name == G))
        for name in _READOUTS
    ]


class Fitting(Part):
    """`fit` is the last good one. While there is no result, the lab's words say why."""

    graph = Choice("Graphs of", GRAPHS[0], GRAPHS, more=True)
    start_percent = Slider("Window start (%)", 0, 0, 100, 1, more=True)
    end_percent = Slider("Window end (%)", 100, 0, 100, 1, more=True)
    hold_gravity = Switch("Hold g at 9.81 m/s²", more=True)
    lift = Switch("Fit lift too, for a spinning ball", more=True)
    mass = number_box("Mass (kg), or 0", more=True)
    diameter = number_box("Diameter (m), or 0", more=True)
    source: str  # what is being fitted
    fit: Fit

    def __init__(self, lab: Lab, measure: Callable[[], list[str]]) -> None:
        """`measure` fits, as a rule by way of `fit_track`, and returns sentences. Its ValueError says why it cannot."""
        self._lab, self._measure = lab, measure
        self.said: list[str] = []
        self.trouble = ""  # with the last thing that was tried
        self.is_result, self._is_due = False, True

    def refit(self) -> None:
        """The measurement may have changed."""
        self._is_due, self.trouble = True, ""

    def restart(self, screen: Screen) -> None:
        self.refit()

    def changed(self, name: str) -> None:
        self.trouble = ""

    def update(self) -> None:
        if self._is_due:
            self.is_result = False
            try:
                self.said, self.is_result = self._measure(), True
            except ValueError as error:
                cause = error.args[0] if len(error.args) == 1 else str(error)
                self.said = [Advice(f"No result yet for {self.source}: ", cause, ".")]
            self._is_due = False

    def refuse(self, name: str, cause: object) -> None:
        self.trouble = f"⚠ {name}: {cause}. Nothing has been changed."

    def put_back(self) -> None:
        for name, control in self.controls.items():
            if name != "graph":
                control.set(control.start)

    def window(self, count: int) -> tuple[int, int]:
        """Its first and last points."""
        return round(self.start_percent / 100 * (count - 1)), round(self.end_percent / 100 * (count - 1))

    def set_window(self, count: int, first: int, last: int) -> None:
        for name, index, only in ("start_percent", first, 0), ("end_percent", last, 100):
            percent = 100 * index / (count - 1) if count > 1 else only
            self.controls[name].set(round(percent, 0 if count < 100 else 3))  # digits enough to mean it

    def take_the_first_flight(self, track: Track) -> None:
        self.set_window(len(track), 0, first_flight(track.t, track.y) - 1)

    def in_window(self, track: Track) -> Track:
        if self.end_percent < self.start_percent:
            raise ValueError(
                f"the window ends at {self.end_percent:g}%, before it starts at {self.start_percent:g}%"
            )
        return track.between(*track.t[list(self.window(len(track)))])

    def fit_track(self, track: Track) -> list[str]:
        window = self.in_window(track)
        ball = {"mass": self.mass, "diameter": self.diameter} if self.mass and self.diameter else {}
        self.fit = fit_flight(window, _GRAVITY if self.hold_gravity else None, lift=self.lift, **ball)
        self.track, self.times = track, np.linspace(window.t[0], window.t[-1], 60)
        self.paths = [fit.position(self.times) for fit in (self.fit.parabola, self.fit)]
        self._bounces = track.bounces()
        name = ", ".join(filter(None, [self.source, track.name]))
        used = f"fitting {len(window)} of {len(track)} points, {window.t[0]:.3f} to {window.t[-1]:.3f} s."
        return [
            f"{name}: {used}",
            *(Advice("⚠ ", doubt) for doubt in self.fit.warnings),
            " ".join(track.notes),
        ]

    def table(self, make: Callable[[], File] | None = None) -> File | None:
        self.update()
        if self.is_result:
            return make() if make else File("fit.csv", self.fit.to_csv())
        self.trouble = "There is no result to download yet."
        return None

    def words(self, screen: Screen, setting_as: Callable[[Setting], str] | None = None) -> list[str]:
        say = functools.partial(self._say, screen, setting_as or self.control_for)
        return [self.trouble, *(worded(sentence, say) for sentence in self.said)]

    def _say(self, screen: Screen, setting_as: Callable[[Setting], str], part: Setting | Measured) -> str:
        if isinstance(part, Setting):
            return setting_as(part)
        return part.text if screen.shows(_QUOTED[part.name]) else "?"

    def control_for(self, setting: Setting) -> str:
        """Advice that names a control brings it out."""
        control = self._lab.all_controls.get("hold_gravity" if setting.name == "gravity" else setting.name)
        if control is None:
            return str(setting)
        control.more = False
        if isinstance(control, Switch):
            return f"“{control.label}” ticked"
        return f"“{control.label}”" + ("" if setting.value is None else f" set to {setting.value}")

    def draw(self, screen: Screen, paths: Iterable[Floats]) -> None:
        """`paths` are its own, in the stage's units."""
        for path, (_, color) in zip(paths, KEY, strict=False):
            screen.line(path, color, width=2.5, dashed=color == palette.IDEAL)
        if self.graph == GRAPHS[0]:
            track_graphs.residuals(screen, self.fit)
        elif self.graph == "energy":
            track_graphs.flight_energy(screen, self.track, self.mass, _GRAVITY)
        else:
            track_graphs.motion(screen, self.graph, [self.track])
        screen.readouts |= self._results()

    def _results(self) -> dict[str, str]:
        fit = self.fit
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
        return {label: text for label, text in zip(_READOUTS, texts, strict=True) if text}
