"""Fit two things' glides into a collision and out of it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..checks import Floats
from ..vectors import unit
from .kinks import Estimate, estimate
from .meeting import common_span
from .track import Track, points_of

# A thing's values are pairs: its place at the collision, and its velocity and acceleration on either side.
# An acceleration's pair is along the glide and across it.
PLACE, BEFORE, AFTER, SPEEDING_BEFORE, SPEEDING_AFTER = range(5)
_SHAPE = (2, 5, 2)


class Glides(NamedTuple):
    tracks: list[Track]
    time: float
    fit: Estimate  # the things' values, and last a change of the time

    def of(self, function: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        """A function of the values, which it gets as (thing, pair, axis), and its standard errors."""
        return self.fit.of(lambda values: function(values[:-1].reshape(_SHAPE)))


def fit_glides(tracks: list[Track], time: float, noise: float) -> Glides:
    """Each thing's two glides meet in one place, at a time that is shared and is sought near the one given.

    That holds for a long, springy push too, if its marks are left out: the time is then the push's middle.
    """
    seen = np.concatenate([points_of(track).ravel() for track in tracks])
    headings = np.array(
        [[_heading(track, way * (track.t - time) >= 0, noise) for way in (-1, 1)] for track in tracks]
    )
    is_needed = np.ones(_SHAPE, dtype=bool)
    is_needed[:, SPEEDING_BEFORE:] = headings.any(axis=2)[..., None] & [True, False]
    is_used, things, scatters = np.ones(_SHAPE, dtype=bool), np.zeros(_SHAPE), np.ones(len(seen))
    for stage in range(6):
        designs, rates = zip(
            *(_design(track, time, headings[n], n) for n, track in enumerate(tracks)), strict=True
        )
        later = -np.vstack(rates) @ things.ravel()
        columns = np.column_stack([np.vstack(designs) * is_used.ravel(), later])
        fit = estimate(columns / scatters[:, None], seen / scatters)
        fit = fit._replace(misses=fit.misses * scatters)
        things, time = (
            fit.values[:-1].reshape(_SHAPE),
            float(np.clip(time + fit.values[-1], *common_span(tracks))),
        )
        if stage == 2:
            # Friction is always allowed for. Any other acceleration, as on a sloping table, has to show itself.
            is_used = is_needed | (abs(things) > 3 * np.sqrt(fit.covariance.diagonal()[:-1]).reshape(_SHAPE))
        if stage == 3:
            scatters, persistence = _scatters(tracks, time, fit.misses, noise)
    return Glides(tracks, time, fit._replace(covariance=fit.covariance * persistence))


def _heading(track: Track, is_on_side: np.ndarray, noise: float) -> Floats:
    """The way that it moves, which friction opposes. For a thing at rest, (0, 0)."""
    t, points = track.t[is_on_side], points_of(track)[is_on_side]
    spread = t - t.mean()
    travel = spread @ (points - points[0]) / (spread @ spread) * np.ptp(t)
    return unit(travel) if np.hypot(*travel) > 6 * noise else np.zeros(2)


def _design(track: Track, time: float, headings: Floats, thing: int) -> tuple[Floats, Floats]:
    """For every x and y that was seen, how much of each value goes into it, and how fast that changes."""
    design, rates = np.zeros((2, len(track), 2, *_SHAPE))
    design[:, :, thing, PLACE] = np.eye(2)
    sides = (track.t < time, BEFORE, SPEEDING_BEFORE), (track.t >= time, AFTER, SPEEDING_AFTER)
    for (side, velocity, speeding), (x, y) in zip(sides, headings, strict=True):
        since, axes = track.t[side, None, None] - time, np.array([[x, -y], [y, x]]) if x or y else np.eye(2)
        design[side, :, thing, velocity], rates[side, :, thing, velocity] = since * np.eye(2), np.eye(2)
        design[side, :, thing, speeding], rates[side, :, thing, speeding] = since**2 / 2 * axes, since * axes
    return design.reshape(2 * len(track), -1), rates.reshape(2 * len(track), -1)


def _scatters(tracks: list[Track], time: float, misses: Floats, noise: float) -> tuple[Floats, float]:
    """The scatter of every x and y, and the factor by which misses that persist from mark to mark add variance.

    Each thing, side and axis has its own scatter, drawn towards the common one where its marks are few.
    """
    groups = np.concatenate(
        [4 * n + 2 * (track.t[:, None] >= time) + [0, 1] for n, track in enumerate(tracks)]
    ).ravel()
    common = np.mean(misses**2) + (1e-6 * noise) ** 2
    scatters = np.sqrt((np.bincount(groups, misses**2) + 8 * common) / (np.bincount(groups) + 8))[groups]
    slips = misses / scatters
    likeness = slips[2:] @ slips[:-2] / (slips @ slips + 1e-12)
    # The fit has taken up the slowest part of the slips, so what is left looks less persistent than it is.
    likeness = np.clip(likeness + 16 * (1 + likeness) / len(slips), 0, 0.9)
    return scatters, float((1 + likeness) / (1 - likeness))
