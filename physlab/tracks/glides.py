"""Fit two things' glides into a collision and out of it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..checks import Floats
from ..vectors import length
from .kinks import Estimate, estimate
from .meeting import common_span
from .track import Track, points_of

# A thing's values are pairs: its place at the collision, and its velocity and acceleration on either side.
# An acceleration's pair is along the glide and across it.
PLACE, BEFORE, AFTER, SPEEDING_BEFORE, SPEEDING_AFTER = range(5)
_SHAPE = (2, 5, 2)
_ROUNDS = 3  # of solving, at each stage: the time, the headings and the stops depend on the answer
_DISAGREEMENT = 40  # variances of a mark, by which a stop must fit worse to be ruled out


class Glides(NamedTuple):
    tracks: list[Track]
    time: float
    fit: Estimate  # the things' values, and last a change of the time

    def of(self, function: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        """A function of the values, which it gets as (thing, pair, axis), and its standard errors."""
        return self.fit.of(lambda values: function(values[:-1].reshape(_SHAPE)))

    @property
    def things(self) -> Floats:
        return self.fit.values[:-1].reshape(_SHAPE)

    @property
    def errors(self) -> Floats:
        return np.sqrt(self.fit.covariance.diagonal()[:-1]).reshape(_SHAPE)


def fit_glides(tracks: list[Track], time: float, noise: float) -> Glides:
    """Each thing's two glides meet in one place, at a time that is shared and is sought near the one given.

    That holds for a long, springy push too, if its marks are left out: the time is then the push's middle.
    """
    model = _Model(tracks, time, noise)
    glides = model.solve()
    # Friction is always allowed for. Any other acceleration, as on a sloping table, has to show itself.
    is_friction = model.headings.any(axis=2, keepdims=True) & np.array([True, False])
    is_shown = abs(glides.things) > 3 * glides.errors
    model.is_used[:, SPEEDING_BEFORE:] = is_friction | is_shown[:, SPEEDING_BEFORE:]
    for thing in 0, 1:
        glides = _with_stop(model, glides, thing)
    model.scatters, persistence = _scatters(model.solve(), noise)
    glides = model.solve()
    return glides._replace(fit=glides.fit._replace(covariance=glides.fit.covariance * persistence))


class _Model:
    """A linear fit, with the parts that are not linear held at their latest values."""

    def __init__(self, tracks: list[Track], time: float, noise: float) -> None:
        self.tracks, self.time, self.noise = tracks, time, noise
        self.seen = np.concatenate([points_of(track).ravel() for track in tracks])
        self.scatters = np.full(len(self.seen), noise)
        self.things, self.is_used = np.zeros(_SHAPE), np.ones(_SHAPE, dtype=bool)
        self.headings = np.array([[_heading(track, time, way, noise) for way in (-1, 1)] for track in tracks])
        self.frictions = np.zeros(2)  # above 0 for a thing that slides to a stop among its marks

    def solve(self) -> Glides:
        for _ in range(_ROUNDS):
            columns = np.vstack([self._design(0), self._design(1)]) / self.scatters[:, None]
            # A slide that is over in a few frames shows only its length. Its speed then follows from the
            # friction, which is taken as known to a fifth.
            sliding = np.flatnonzero(self.frictions)
            known = np.eye(self.things.size + 1)[np.ravel_multi_index((sliding, SPEEDING_AFTER, 0), _SHAPE)]
            fit = estimate(
                np.vstack([columns, -5 * known / self.frictions[sliding, None]]),
                np.append(self.seen / self.scatters, np.full(sliding.size, 5)),
            )
            self.things = fit.values[:-1].reshape(_SHAPE)
            self.time = float(np.clip(self.time + fit.values[-1], *common_span(self.tracks)))
        misses = fit.misses[: len(self.seen)] * self.scatters
        return Glides(self.tracks, self.time, fit._replace(misses=misses))

    def _design(self, thing: int) -> Floats:
        """For each x and y of one thing, how much of each value goes into it."""
        since, headings = self.tracks[thing].t - self.time, self.headings[thing]
        if self.frictions[thing]:
            velocity, slowing = self.things[thing, AFTER], -self.things[thing, SPEEDING_AFTER, 0]
            slowing = max(slowing, self.frictions[thing] / 2)
            since = since.clip(max=max(np.hypot(*velocity) / slowing, np.sqrt(self.noise / slowing)))
            headings = np.array([headings[0], velocity / (length(velocity) + 1e-100)])
        places, rates = np.zeros((2, len(since), 2, *_SHAPE))
        places[:, :, thing, PLACE] = np.eye(2)
        sides = (since < 0, BEFORE, SPEEDING_BEFORE), (since >= 0, AFTER, SPEEDING_AFTER)
        for (side, moving, speeding), (x, y) in zip(sides, headings, strict=True):
            t, axes = since[side, None, None], np.array([[x, -y], [y, x]]) if x or y else np.eye(2)
            places[side, :, thing, moving], rates[side, :, thing, moving] = t * np.eye(2), np.eye(2)
            places[side, :, thing, speeding], rates[side, :, thing, speeding] = t**2 / 2 * axes, t * axes
        later = -(rates * self.things).sum(axis=(2, 3, 4))
        return np.column_stack([(places * self.is_used).reshape(later.size, -1), later.ravel()])


def _heading(track: Track, time: float, way: int, noise: float) -> Floats:
    """The way that it moves before the time or after it, which friction opposes. For a thing at rest, (0, 0)."""
    is_on_side = way * (track.t - time) >= 0
    t, points = track.t[is_on_side], points_of(track)[is_on_side]
    spread = t - t.mean()
    travel = spread @ (points - points[0]) / (spread @ spread) * np.ptp(t)
    return travel / length(travel) if length(travel) > 6 * noise else np.zeros(2)


def _with_stop(model: _Model, glides: Glides, thing: int) -> Glides:
    """Let a thing stop among its marks if the friction before the collision would stop it, and the marks agree."""
    slowings, errors = -glides.things[:, SPEEDING_BEFORE, 0], glides.errors[:, SPEEDING_BEFORE, 0]
    frictions = slowings * (slowings > 3 * errors) * model.headings[:, 0].any(axis=1)
    friction = frictions[thing] or frictions.max()
    if length(glides.things[thing, AFTER]) >= friction * (model.tracks[thing].t[-1] - glides.time):
        return glides
    was_used = model.is_used.copy()
    model.frictions[thing], model.is_used[thing, SPEEDING_AFTER] = friction, (True, False)
    model.solve()
    stopping = model.solve()
    misfit, stopping_misfit = (np.square(trial.fit.misses).sum() for trial in (glides, stopping))
    if stopping_misfit < misfit * (1 + _DISAGREEMENT / len(model.seen)):
        return stopping
    model.frictions[thing], model.is_used = 0, was_used
    return model.solve()


def _scatters(glides: Glides, noise: float) -> tuple[Floats, float]:
    """The scatter of every x and y, and the factor by which misses that persist from mark to mark add variance.

    Each thing, side and axis has its own scatter, drawn towards the common one where its marks are few.
    """
    sides = np.concatenate([2 * n + (track.t >= glides.time) for n, track in enumerate(glides.tracks)])
    groups, misses = (2 * sides[:, None] + [0, 1]).ravel(), glides.fit.misses
    common = np.mean(misses**2) + (1e-6 * noise) ** 2
    scatters = np.sqrt((np.bincount(groups, misses**2) + 8 * common) / (np.bincount(groups) + 8))[groups]
    slips = misses / scatters
    likeness = slips[2:] @ slips[:-2] / (slips @ slips + 1e-12)
    # The fit has taken up the slowest part of the slips, so what is left looks less persistent than it is.
    likeness = np.clip(likeness + 16 * (1 + likeness) / len(slips), 0, 0.9)
    return scatters, float((1 + likeness) / (1 - likeness))
