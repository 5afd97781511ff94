"""How far a gliding thing's marks, and their times, can be trusted."""

from dataclasses import replace

import numpy as np

from ..checks import Floats
from .track import Track, points_of

_CLOCK_SPAN = 7  # marks, which is the fewest that a collision's track has


def only(track: Track, is_kept: np.ndarray) -> Track:
    x = None if track.x is None else track.x[is_kept]
    return replace(track, t=track.t[is_kept], x=x, y=track.y[is_kept])


def moving_noise(track: Track) -> float:
    """A mark's typical slip, along its worse axis.

    In slow motion a slip persists for many frames. It then counts for more, as the means of runs of marks show.
    """
    rows, noises = np.column_stack([track.t, points_of(track)]), []
    # A run is about an ordinary film's frame. Longer ones would mostly have a push or a hit in them.
    longest = np.clip(1 / 30 / np.median(np.diff(track.t)), len(track) // 100 + 1, len(track) // 50 + 1)
    for run in {1, round(longest)}:
        means = rows[: len(rows) // run * run].reshape(-1, run, 3).mean(axis=1)
        noises.append(1.48 * np.sqrt(run) * np.median(_slips(means[:, 0], means[:, 1:]), axis=0).max())
    return float(max(noises))


def on_a_steady_clock(tracks: list[Track]) -> list[Track] | None:
    """The tracks with evenly timed frames, if that makes their motion clearly smoother.

    A webcam films evenly, but its frames are stamped by a coarse clock, as in 32, 32, 32, 48 ms.
    """
    stamps = np.unique(np.concatenate([track.t for track in tracks]))
    steps = np.diff(stamps)
    frames = np.append(0, np.maximum(np.round(steps / np.median(steps) - 0.2), 1).cumsum())
    even = np.polynomial.Polynomial.fit(frames, stamps, 1)(frames)
    steady = [replace(track, t=np.interp(track.t, stamps, even)) for track in tracks]
    stamped, evened = (
        np.concatenate([np.hypot(*_slips(track.t, points_of(track), _CLOCK_SPAN).T) for track in pair])
        for pair in (tracks, steady)
    )
    # Judged stretch by stretch, so that neither the marks' own slips nor a hit hides the clock's.
    gains = (stamped - evened) / (stamped + evened + 1e-100)
    is_smoother = gains.sum() > 0.2 * abs(gains).sum()
    return steady if is_smoother and abs(even - stamps).max() > 0.02 * np.median(steps) else None


def _slips(t: Floats, points: Floats, count: int = 4) -> Floats:
    """How far each `count` marks in a row are from a parabola, while the thing moves: at rest they are far steadier."""
    rows = np.arange(len(t) - count + 1)[:, None] + np.arange(count)
    t, points = t[rows] - t[rows[:, :1]], points[rows] - points[rows[:, :1]]
    parabolas = np.linalg.qr((t / t[:, -1:])[..., None] ** np.arange(3)).Q
    misses = points - parabolas @ (parabolas.swapaxes(1, 2) @ points)
    travel = np.hypot(*points[:, -1].T)
    return np.linalg.norm(misses, axis=1)[travel >= 0.1 * travel.max()]
