"""Measure a collision from two tracks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import checks as check
from ..checks import Floats
from ..libraries import load
from .fitting import MOST_POINTS, with_error
from .kinks import Estimate, estimate, noise_of
from .track import Track, points_of

_LEAST = 3  # points of each track, on each side of the collision
_CLEARLY = 4  # standard errors
# A thing's values are its place at the collision, its velocities before and after, and its slowing by friction.
_PLACE, _BEFORE, _AFTER, _SLOWING, _EACH = slice(0, 2), slice(2, 4), slice(4, 6), 6, 7


class CollisionFit:
    """Made by `fit_collision`. Arrays of shape (2, 2) have a row for each thing. Errors are standard errors."""

    def __init__(self, tracks: list[Track], masses: Floats, time: float, fit: Estimate) -> None:
        def measured(function: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
            return fit.of(lambda values: function(values[:-1].reshape(2, _EACH)))

        self.tracks, self.notes = tracks, ()
        self.time, self.time_error = time, float(np.sqrt(fit.covariance[-1, -1]))
        self.positions, self.positions_error = measured(lambda things: things[:, _PLACE])
        self.velocities_before, self.velocities_before_error = measured(lambda things: things[:, _BEFORE])
        self.velocities_after, self.velocities_after_error = measured(lambda things: things[:, _AFTER])
        self.momentum_before, self.momentum_before_error = measured(
            lambda things: masses @ things[:, _BEFORE]
        )
        self.momentum_after, self.momentum_after_error = measured(lambda things: masses @ things[:, _AFTER])
        self.energy_before, self.energy_before_error = map(
            float, measured(lambda things: _energy(masses, things[:, _BEFORE]))
        )
        self.energy_after, self.energy_after_error = map(
            float, measured(lambda things: _energy(masses, things[:, _AFTER]))
        )
        self.restitution, self.restitution_error = map(float, measured(_restitution))

        changes, errors = measured(lambda things: things[:, _AFTER] - things[:, _BEFORE])
        gained, gained_error = measured(lambda things: masses @ (things[:, _AFTER] - things[:, _BEFORE]))
        pushes, is_clear = masses * np.hypot(*changes.T), (abs(changes) > _CLEARLY * errors).any(axis=1)
        is_lopsided = (abs(gained) > _CLEARLY * gained_error).any() and np.hypot(*gained) > 0.1 * pushes.max()
        slowed = [
            _friction(name, track, time, *(part[n] for part in measured(lambda things: things)))
            for n, (name, track) in enumerate(zip("AB", tracks, strict=True))
        ]
        noise = max(noise_of(points_of(track)) for track in tracks)
        extent = max(np.ptp(points_of(track), axis=0).max() for track in tracks)
        if not is_clear.any() or (is_lopsided and not is_clear.all()):
            doubt = "They never seem to meet: they do not both change velocity where they are closest."
        elif np.sqrt(np.mean(fit.misses**2)) > max(3 * noise, 0.004 * extent):
            doubt = "They do more than glide and meet once. Leave out any push, edge or second collision."
        elif is_lopsided:
            doubt = (
                "Momentum seems not to be kept. Check the masses, and that the camera looks straight down."
            )
        else:
            doubt = ""
        self.warnings = tuple(filter(None, [doubt, *slowed]))

    def __repr__(self) -> str:
        return "\n".join([*(f"{label}: {text}" for label, text in results_of(self).items()), *self.warnings])


def results_of(fit: CollisionFit) -> dict[str, str]:
    """Coins are measured in grams, or their numbers would be mostly zeros."""
    scale, momentum, energy = (1000, "g·m/s", "mJ") if fit.energy_before < 0.01 else (1, "kg·m/s", "J")

    def text(values: Any, errors: Any, unit: str) -> str:
        return f"{', '.join(map(with_error, scale * np.ravel(values), scale * np.ravel(errors)))} {unit}"

    return {
        "Momentum before": text(fit.momentum_before, fit.momentum_before_error, momentum),
        "Momentum after": text(fit.momentum_after, fit.momentum_after_error, momentum),
        "Energy before": text(fit.energy_before, fit.energy_before_error, energy),
        "Energy after": text(fit.energy_after, fit.energy_after_error, energy),
        "Restitution": with_error(fit.restitution, fit.restitution_error),
    }


def fit_collision(track_a: Track, track_b: Track, mass_a: float, mass_b: float) -> CollisionFit:
    """Two things glide, meet once, and glide on. Their velocities are those just before and just after."""
    tracks = [check.instance("track_a", track_a, Track), check.instance("track_b", track_b, Track)]
    masses = np.array(
        [check.number("mass_a", mass_a, check.SMALLEST), check.number("mass_b", mass_b, check.SMALLEST)]
    )
    if max(map(len, tracks)) > MOST_POINTS:
        raise ValueError(f"each track must have at most {MOST_POINTS:,} points: use track.between()")
    if min(map(len, tracks)) < 2 * _LEAST + 1 or (span := _common_span(tracks))[0] >= span[1]:
        raise ValueError(
            f"the two tracks must overlap in time, each with {_LEAST} points before the collision and {_LEAST} after"
        )
    time = _closest(tracks, *span)
    for _ in range(2):  # what counts as before and after depends on the time
        gliding = [_gliding(track, time) for track in tracks]
        time = _best_time(gliding, time, _common_span(gliding))
    columns, seen = _design(gliding, time)
    things = estimate(columns, seen).values.reshape(2, _EACH)
    # The time's own column, so that its error counts too.
    later = [
        np.where(track.t[:, None] < time, -thing[_BEFORE], -thing[_AFTER])
        for track, thing in zip(gliding, things, strict=True)
    ]
    fit = estimate(np.column_stack([columns, np.vstack(later).ravel()]), seen)
    return CollisionFit(gliding, masses, time, fit._replace(values=np.append(things, 0)))


def _common_span(tracks: list[Track]) -> tuple[float, float]:
    """The times that have enough points of both on either side."""
    return max(track.t[_LEAST - 1] for track in tracks), min(track.t[-_LEAST] for track in tracks)


def _closest(tracks: list[Track], start: float, end: float) -> float:
    """When they first come about as close as they ever do, since they may stay together."""
    times = np.linspace(start, end, 1000)
    a, b = (np.interp(times, track.t, points_of(track) @ (1, 1j)) for track in tracks)
    gaps, noise = abs(a - b), max(noise_of(points_of(track)) for track in tracks)
    return float(times[np.argmax(gaps <= gaps.min() + 6 * noise + 0.01 * np.ptp(gaps))])


def _gliding(track: Track, time: float) -> Track:
    """Without the wait for a flick at its start, or the rest at its end. A thing that never moves is left whole."""
    points = points_of(track)
    blur, ends = 6 * noise_of(points) + 0.001 * np.ptp(points, axis=0).max(), []
    for on_this_side, places in (track.t < time, points), (track.t > time, points[::-1]):
        still = int(np.argmax(np.hypot(*(places - places[0]).T) > blur))
        room = np.count_nonzero(on_this_side) - _LEAST - 1
        ends.append(still if 2 <= still <= room else 0)
    return track.between(track.t[ends[0]], track.t[-1 - ends[1]])


def _best_time(tracks: list[Track], near: float, span: tuple[float, float]) -> float:
    def misfit(time: float) -> float:
        return float(np.square(estimate(*_design(tracks, time)).misses).sum())

    reach = (span[1] - span[0]) / 3
    trials = np.linspace(max(near - reach, span[0]), min(near + reach, span[1]), 21)
    best = int(np.argmin(list(map(misfit, trials))))
    bounds = sorted([trials[max(best - 1, 0)], trials[min(best + 1, 20)]])
    minimize = load("scipy.optimize", "fitting a collision").minimize_scalar
    return float(minimize(misfit, bounds=bounds, options={"xatol": 1e-7 * abs(reach) + 1e-15}).x)


def _design(tracks: list[Track], time: float) -> tuple[Floats, Floats]:
    """For every x and y that was seen, how much of each value goes into it."""
    blocks = []
    for n, track in enumerate(tracks):
        since, points = track.t - time, points_of(track)
        block = np.zeros((len(track), 2, 2, _EACH))
        block[:, :, n, _PLACE] = np.eye(2)
        for side, velocity in (since < 0, _BEFORE), (since >= 0, _AFTER):
            block[side, :, n, velocity] = since[side, None, None] * np.eye(2)
            block[side, :, n, _SLOWING] = -(since[side, None] ** 2) / 2 * _heading(since[side], points[side])
        blocks.append(block.reshape(-1, 2 * _EACH))
    return np.vstack(blocks), np.concatenate([points_of(track).ravel() for track in tracks])


def _heading(t: Floats, points: Floats) -> Floats:
    """The way that it moves, which friction opposes. For a thing at rest, (0, 0)."""
    if len(t) < 2:
        return np.zeros(2)
    spread, offsets = t - t.mean(), points - points.mean(axis=0)
    velocity = spread @ offsets / (spread @ spread)
    explained = velocity @ velocity * (spread @ spread)
    return (
        velocity / np.hypot(*velocity) if explained > 0.8 * np.square(offsets).sum() + 1e-24 else np.zeros(2)
    )


def _energy(masses: Floats, velocities: Floats) -> Floats:
    return masses @ np.square(velocities).sum(axis=1) / 2


def _restitution(things: Floats) -> Floats:
    """Parting speed over closing speed, along the push that they gave each other."""
    before, after = (things[0, side] - things[1, side] for side in (_BEFORE, _AFTER))
    push = after - before
    return after @ push / (-before @ push or np.inf)


def _friction(name: str, track: Track, time: float, values: Floats, errors: Floats) -> str:
    slowing, shares = values[_SLOWING], [0.0]
    for side, seconds in (_BEFORE, time - track.t[0]), (_AFTER, track.t[-1] - time):
        if (abs(values[side]) > _CLEARLY * errors[side]).any():
            shares.append(
                slowing * seconds / (np.hypot(*values[side]) + abs(slowing) * seconds * (side == _BEFORE))
            )
    if slowing < 3 * errors[_SLOWING] or max(shares) < 0.25:
        return ""
    return (
        f"{name} slows down a lot by friction, at {slowing:.2g} m/s². The fit allows for steady friction, "
        "but a smoother table would be surer."
    )
