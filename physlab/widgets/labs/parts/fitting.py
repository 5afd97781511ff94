"""The fit of a measured throw: its settings, graphs, readouts and doubts."""

import functools
import math
from collections.abc import Callable, Collection, Iterable
from typing import Any

import numpy as np

from ....checks import Floats
from ....flight.bodies import EARTH
from ....tracks.advice import Advice, Measured, Setting, worded
from ....tracks.fitting import Fit, with_error
from ....tracks.measurement import Measurement
from ...view import palette
from ...view.controls import Button, Choice, Readout, Slider, Switch, number_box
from ...view.lab import Lab, Part
from ...view.screen import Screen
from ...view.tables import File
from . import track_graphs
from .track_graphs import GRAPHS, KEY

DOWNLOAD = Button("Download CSV", "download", more=True)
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
)
_MOST_BOUNCES = 8  # that are listed
_HEAVY = 2  # kg. A loaded cart is less, and the lightest coin's grams are more


def readouts(first: Collection[str], g_label: str = "") -> list[Readout]:
    return [
        Readout(name, more=name not in first, tells=[G] * (name == PARABOLAS_G), label=g_label * (name == G))
        for name in (*_READOUTS, "Restitution")
    ]


class Fitting(Part):
    graph = Choice("Graphs of", GRAPHS[0], GRAPHS, more=True)
    start_percent = Slider("Window start (%)", 0, 0, 100, 1, more=True)
    end_percent = Slider("Window end (%)", 100, 0, 100, 1, more=True)
    first_flight = Switch("Leave out a hold or a bounce", True, more=True)
    hold_gravity = Switch("Hold g at 9.81 m/s²", more=True)
    lift = Switch("Fit lift too, for a spinning ball", more=True)
    mass = number_box("Mass (kg), or 0", more=True)
    diameter = number_box("Diameter (m), or 0", more=True)

    def __init__(self, lab: Lab, measure: Callable[..., Measurement]) -> None:
        """`measure` makes the lab's measurement, given these settings as keywords."""
        self._lab, self._measure = lab, measure
        self._last: Measurement | None = None
        self.trouble = ""  # with the last thing that was tried

    @property
    def measurement(self) -> Any:
        """As the controls are now. An equal one is used again, since it has its results already."""
        now = self._measure(**{name: each.value for name, each in self.controls.items() if name != "graph"})
        if now != self._last:
            self._last = now
        return self._last

    def starts(self) -> dict[str, Any]:
        return {name: control.start for name, control in self.controls.items() if name != "graph"}

    def changed(self, name: str) -> None:
        self.trouble = ""

    def download(self) -> File | None:
        fit = self.measurement.outcome.fit
        if fit is None:
            self.trouble = "There is no result to download yet."
        return File("fit.csv", fit.to_csv()) if isinstance(fit, Fit) else None

    def sentences(self) -> list[str]:
        """On a flight's fit, or on why there is no fit."""
        name, (whole_tracks, tracks, fit, missing) = self.measurement.name, self.measurement.outcome
        if fit is None:
            return [Advice(f"No result yet for {name}: ", missing, ".")]
        whole, used = whole_tracks[0], fit.track
        span = f"fitting {len(used)} of {len(whole)} points, {used.t[0]:.3f} to {used.t[-1]:.3f} s"
        why = ", which is the first free flight" * (len(used) < len(tracks[0]))
        return [
            f"{', '.join(filter(None, [name, whole.name]))}: {span}{why}.",
            *(Advice("⚠ ", doubt) for doubt in fit.warnings),
            " ".join(whole.notes),
        ]

    def if_in_grams(self, screen: Screen, masses: Iterable[str]) -> str:
        """No fit can tell, since momentum is kept in any unit. `masses` are the names of controls."""
        mass = max((self._lab.all_controls[name].value for name in masses if screen.shows(name)), default=0)
        return f"⚠ Is it really {mass:g} kg? For {mass:g} grams, type {mass / 1000:g}." * (mass > _HEAVY)

    def words(
        self, screen: Screen, sentences: Iterable[str], setting_as: Callable[[Setting], str] | None = None
    ) -> str:
        say = functools.partial(self._say, screen, setting_as or self.control_for)
        return "\n".join(worded(sentence, say) for sentence in [self.trouble, *sentences] if sentence)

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

    def draw(self, screen: Screen, on_the_stage: Callable[[Floats, Floats], Floats] | None) -> None:
        """`on_the_stage` places a fitted path, given its times and its points."""
        (whole,), _, fit, _ = self.measurement.outcome
        times = np.linspace(fit.track.t[0], fit.track.t[-1], 60)
        for each, (_, color) in zip((fit.parabola, fit), KEY, strict=True):
            if on_the_stage:
                path = on_the_stage(times, each.position(times))
                screen.line(path, color, width=2.5, dashed=color == palette.IDEAL)
        if self.graph == GRAPHS[0]:
            track_graphs.residuals(screen, fit)
        elif self.graph == "energy":
            track_graphs.flight_energy(screen, whole, self.mass, EARTH.gravity)
        else:
            track_graphs.motion(screen, self.graph, [whole])
        screen.readouts |= self._results(fit)

    def restitution(self) -> dict[str, str]:
        texts = [with_error(*bounce[1:]) for bounce in self.measurement.bounces[:_MOST_BOUNCES]]
        return {"Restitution": ", ".join(texts)} if texts else {}

    def _results(self, fit: Fit) -> dict[str, str]:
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
        return {label: text for label, text in zip(_READOUTS, texts, strict=True) if text}
