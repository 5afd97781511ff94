"""The video lab: what is measured from the marks on a clip, whether a throw or a collision."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..files import save_table
from ..tracks.advice import Setting
from ..tracks.collision import CollisionFit, fit_collision, results_of
from ..tracks.fitting import Fit
from ..tracks.track import Track, points_of
from .base import scenery, track_graphs
from .base.fit_lab import READOUTS
from .base.screen import Screen
from .clip import MARKS, ClipLab

_COLLIDING = "Momentum before", "Momentum after", "Energy before", "Energy after"


class VideoLab(ClipLab):
    """Mark a clip, and fit it. `video` is a Video or what `read_video` takes; without one, a simulated clip opens."""

    _later_readouts = (*READOUTS, *_COLLIDING, "Time", "Marks", "Gravity (m/s²)")
    _first = (
        *("frame", "strobe", "rule_length", "back", "on", "undo"),
        *("Time", "Marks", "Gravity (m/s²)", "Restitution", *_COLLIDING),
    )

    def __init__(self, video: Any = None, **settings: Any) -> None:
        self.tracks: list[Track] = []
        super().__init__(video, settings)

    @property
    def track(self) -> Track | None:
        return self.tracks[0] if self.tracks else None

    @property
    def fit(self) -> Fit | CollisionFit | None:
        """None while there is no result."""
        if not self._is_result:
            return None
        return self._collision if self._has_two else self._fit

    def _measure(self) -> Track:
        self.tracks, (rule_length, frame_rate) = [], self._values("rule_length", "frame_rate")
        scale = self._marking.scale(rule_length)
        asks = ["choose a frame in which the ball has left the hand, and click on the ball"]
        if self._has_two:
            asks = [
                f"choose a frame before they meet, and click on {name}"
                for name in ("one thing, A", "the other, B")
            ]
        for thing, ask in enumerate(asks):
            if not self._marking.marks[thing]:
                raise ValueError(ask)
            self.tracks.append(self._marking.track(thing, scale, frame_rate))
        return self.tracks[0]

    def _fit_it(self) -> list[str]:
        if not self._has_two:
            return super()._fit_it()
        self._unfold(*(self.controls[name] for name in ("measure", "graph", "thing", "mass_a", "mass_b")))
        window, masses = self._in_window(self._measure()), self._values("mass_a", "mass_b")
        if not all(masses):
            raise ValueError("type both masses")
        other = self.tracks[1].between(window.t[0], window.t[-1])
        self._collision = fit = fit_collision(window, other, *masses)
        notes = [
            f"{name}: {' '.join(track.notes)}"
            for name, track in zip("AB", self.tracks, strict=True)
            if track.notes
        ]
        return [
            f"{self._source}: closest at {fit.time:.3f} s.",
            *(f"⚠ {doubt}" for doubt in fit.warnings),
            *notes,
        ]

    def _table(self) -> tuple[str, str]:
        if not self._has_two:
            return super()._table()
        a, b = self.tracks
        times, in_a, in_b = np.intersect1d(a.t, b.t, return_indices=True)
        columns = {"t (s)": times}
        for name, track, rows in ("A", a, in_a), ("B", b, in_b):
            columns |= dict(zip([f"x {name} (m)", f"y {name} (m)"], points_of(track)[rows].T, strict=True))
        return "collision.csv", save_table(columns, None)

    def _control_for(self, setting: Setting) -> str:
        if setting.name == "scale":
            return "the rule's length must be typed in metres"
        if setting.name in ("y_down", "turn_deg"):
            more = 180 if setting.name == "y_down" else setting.value
            setting = Setting("turn_deg", (self._turn_deg + (more or 0)) % 360)
        return super()._control_for(setting)

    def _shown(self, readouts: Mapping[str, str]) -> dict[str, str]:
        """What stands beside the results on the screen, and is no part of `readouts`."""
        time = self._marking.video.times_at(self.controls["frame_rate"].value)[self._frame]
        counts = (str(len(marks)) for marks in self._marking.marks[: 1 + self._has_two])
        names = {"g (m/s²)": "Gravity (m/s²)"}
        shown = {names.get(label, label): text for label, text in super()._shown(readouts).items()}
        return super()._shown({"Time": f"{time:.3f} s", "Marks": ", ".join(counts)} | shown)

    def _draw(self, screen: Screen) -> None:
        screen.readouts, screen.side = {}, 0.3
        notes = " ".join(note for track in self.tracks for note in track.notes) * (not self._is_result)
        screen.aside = "\n".join(filter(None, [self._aside(), notes]))
        self._draw_photo(screen)
        if self._is_result and self._has_two:
            self._draw_collision(screen)
        elif self._is_result:
            if not self.controls["strobe"].value:
                scale = self._marking.scale(self.controls["rule_length"].value)
                self._draw_paths(screen, (path / scale + (0.5, -0.5) for path in self._paths))
                screen.key = [("● marks", MARKS[0]), *track_graphs.KEY]
            self._draw_graphs(screen)
            screen.readouts = self._results()
        self._draw_marks(screen)

    def _draw_collision(self, screen: Screen) -> None:
        fit, (graph, *masses) = self._collision, self._values("graph", "mass_a", "mass_b")
        screen.readouts = results_of(fit)
        if graph == "energy":
            track_graphs.collision_energy(screen, self.tracks, masses)
        elif graph != track_graphs.GRAPHS[0]:
            track_graphs.motion(screen, graph, self.tracks)
        else:
            momenta = np.c_[masses] * np.array([fit.velocities_before, fit.velocities_after])
            middle = fit.momentum_before / 2
            reach = 1.2 * (abs(np.vstack([(0, 0), *momenta.cumsum(axis=1)]) - middle) * (1, 2)).max() + 1e-12
            for when, each in zip(("before", "after"), momenta, strict=True):
                scenery.momenta(screen, f"Momentum {when} (total dashed)", each, middle, reach)

    def _description(self) -> str:
        return f"A frame of {self._source}, and the fit of its marks."
