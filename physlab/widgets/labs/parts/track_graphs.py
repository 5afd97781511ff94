"""The graphs beside a measuring lab's stage."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ....checks import Floats
from ....tracks.fitting import Fit
from ....tracks.track import Track, points_of
from ...view import palette
from ...view.drawing import Drawing
from ...view.screen import Screen, round_up

GRAPHS = "the fit", "position", "velocity", "energy"
KEY = [("╌ parabola", palette.IDEAL), ("━ with drag", palette.SUBJECT)]
_MOST_DRAWN = 1000  # points


def residuals(screen: Screen, fit: Fit) -> None:
    fits, times = (fit.parabola, fit), fit.track.t
    reach = round_up(max(1e-3, *(1000 * abs(each.residuals).max() for each in fits)))
    for axis, name in _axes(fit.track):
        graph = screen.panel(f"Miss in {name} (mm)", (times[0], -reach, times[-1], reach), ("time (s)", ""))
        for each, (_, color) in zip(fits, KEY, strict=True):
            _curve(graph, times, 1000 * each.residuals[:, axis], color, dashed=color == palette.IDEAL)


def motion(screen: Screen, kind: str, tracks: Sequence[Track]) -> None:
    """Position or velocity: a graph for each axis, with a curve for each thing."""
    for axis, name in _axes(tracks[0]):
        curves = {
            label: (track.t, (points_of(track) if kind == "position" else track.velocities)[:, axis])
            for label, track in zip("AB" if len(tracks) > 1 else [""], tracks, strict=True)
        }
        _graph(screen, f"{name} (m)" if kind == "position" else f"v{name} (m/s)", curves)


def heights(screen: Screen, in_pixels: Track) -> None:
    _graph(screen, "Height (pixels)", {"": (in_pixels.t, in_pixels.y)})


def flight_energy(screen: Screen, track: Track, mass: float, gravity: float) -> None:
    kinetic, height = _kinetic(track), gravity * (track.y - track.y.min())
    parts = {"kinetic": kinetic, "height": height, "total": kinetic + height}
    curves = {name: (track.t, (mass or 1) * part) for name, part in parts.items()}
    _graph(screen, f"Energy ({'J' if mass else 'J/kg'}), with g = {gravity:g}", curves)


def collision_energy(screen: Screen, tracks: Sequence[Track], masses: Sequence[float]) -> None:
    a, b = ((track.t, mass * _kinetic(track)) for track, mass in zip(tracks, masses, strict=True))
    _graph(screen, "Kinetic energy (J)", {"A": a, "B": b, "total": (a[0], a[1] + np.interp(a[0], *b))})


def thinned(points: Floats) -> Floats:
    return points[:: math.ceil(len(points) / _MOST_DRAWN) or 1]


def _kinetic(track: Track) -> Floats:
    return np.square(track.velocities).sum(axis=1) / 2


def _axes(track: Track) -> list[tuple[int, str]]:
    return [(1, "y")] if track.x is None else [(0, "x"), (1, "y")]


def _graph(screen: Screen, caption: str, curves: Mapping[str, tuple[Floats, Floats]]) -> None:
    times, values = (np.concatenate(part) for part in zip(*curves.values(), strict=True))
    low, high = min(values.min(), 0), max(values.max(), 0)
    spare = 0.05 * (high - low) or 1
    graph = screen.panel(caption, (times.min(), low - spare, times.max(), high + 5 * spare), ("time (s)", ""))
    graph.legend = [(name, color) for name, color in zip(curves, palette.SERIES, strict=False) if name]
    for curve, color in zip(curves.values(), palette.SERIES, strict=False):
        _curve(graph, *curve, color)


def _curve(graph: Drawing, times: Floats, values: Floats, color: str, dashed: bool = False) -> None:
    points = thinned(np.column_stack([times, values]))
    graph.line(points, color, width=1.5, dashed=dashed)
    graph.dots(points, color, 2.5)
