"""How far a gliding thing's marks, and their times, can be trusted."""

from dataclasses import replace

import numpy as np

from ..checks import Floats
from .track import Track, points_of


def only(track: Track, is_kept: np.ndarray) -> Track:
    x = None if track.x is None else track.x[is_kept]
    return replace(track, t=track.t[is_kept], x=x, y=track.y[is_kept])


def moving_noise(track: Track) -> float:
    """A mark's typical slip, along its worse axis.

    In slow motion a slip persists for many frames. It then counts for more, as the means of runs of marks show.
    """
    rows, noises = np.column_stack([track.t, points_of(track)]), []
    for run in {1, len(track) // 50 + 1}:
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
        sum(_slips(track.t, points_of(track)).sum() for track in pair) for pair in (tracks, steady)
    )
    return steady if evened < 0.8 * stamped and abs(even - stamps).max() > 0.02 * np.median(steps) else None


def _slips(t: Floats, points: Floats) -> Floats:
    """How far each four marks are from a parabola, while the thing moves: marks at rest are far steadier."""
    fours = np.arange(len(t) - 3)[:, None] + np.arange(4)
    t, points = t[fours], points[fours]
    # Weights that cancel any parabola, however uneven the times.
    apart = (t[:, :, None] - t[:, None]) / np.ptp(t, axis=1)[:, None, None]
    weights = 1 / (apart + np.eye(4)).prod(axis=2)
    slips = np.einsum("nk,nkx->nx", weights / np.linalg.norm(weights, axis=1)[:, None], points)
    travel = np.hypot(*(points[:, -1] - points[:, 0]).T)
    return abs(slips[travel >= 0.1 * travel.max()])
