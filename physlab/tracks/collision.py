"""Measure a collision from two tracks."""

from itertools import chain
from typing import Any

import numpy as np

from .. import checks as check
from ..checks import Floats
from ..vectors import as_complex, dot
from .fitting import MOST_POINTS, with_error
from .glides import AFTER, BEFORE, PLACE, SPEEDING_AFTER, SPEEDING_BEFORE, Glides, fit_glides
from .marks import moving_noise, on_a_steady_clock, only
from .meeting import LEAST, common_span, contacts, separations
from .strays import listed, strays_of
from .stretches import free_stretch
from .track import Track, points_of

_CLEARLY = 4  # standard errors
_NEVER_MEET = "They never seem to meet: they do not both change velocity where they are closest."
_NOT_GLIDES = (
    "The marks next to the collision do not lie on steady glides. A push or another hit may come too close to it, "
    "or the marks may be wrong there."
)
_MOMENTUM_CHANGES = (
    "Momentum seems not to be kept. Check the masses, and that the camera looks straight down."
)
_ENERGY_GAINED = (
    "They leave with more energy than they came with, which a collision cannot give them. Usually a spring was let "
    "go, one was spinning or still being pushed, the camera was tilted, or the frame rate changed."
)
_NEAR_MISS = "They also come close before this collision, but no hit shows there."
_RETIMED = "The times are uneven, but the motion shows that the frames were filmed evenly, so they are taken as even."


class CollisionFit:
    """Made by `fit_collision`. Arrays of shape (2, 2) have a row for each thing. Errors are standard errors."""

    def __init__(
        self, glides: Glides, masses: Floats, warnings: tuple[str, ...], notes: tuple[str, ...]
    ) -> None:
        self.tracks, self.warnings, self.notes = tuple(glides.tracks), warnings, notes
        self.time, self.time_error = glides.time, float(np.sqrt(glides.fit.covariance[-1, -1]))
        self.positions, self.positions_error = glides.of(lambda things: things[:, PLACE])
        self.velocities_before, self.velocities_before_error = glides.of(lambda things: things[:, BEFORE])
        self.velocities_after, self.velocities_after_error = glides.of(lambda things: things[:, AFTER])
        self.momentum_before, self.momentum_before_error = glides.of(
            lambda things: masses @ things[:, BEFORE]
        )
        self.momentum_after, self.momentum_after_error = glides.of(lambda things: masses @ things[:, AFTER])
        self.energy_before, self.energy_before_error = map(
            float, glides.of(lambda things: _energy(masses, things[:, BEFORE]))
        )
        self.energy_after, self.energy_after_error = map(
            float, glides.of(lambda things: _energy(masses, things[:, AFTER]))
        )
        self.restitution, self.restitution_error = _restitution(glides)

    def __repr__(self) -> str:
        results = (f"{label}: {text}" for label, text in results_of(self).items())
        return "\n".join([*results, *self.warnings, *self.notes])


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
    """The first collision of two gliding things. Their velocities are those just before and just after it."""
    given = [check.instance("track_a", track_a, Track), check.instance("track_b", track_b, Track)]
    masses = np.array(
        [check.number("mass_a", mass_a, check.SMALLEST), check.number("mass_b", mass_b, check.SMALLEST)]
    )
    if max(map(len, given)) > MOST_POINTS:
        raise ValueError(f"each track must have at most {MOST_POINTS:,} points: use track.between()")
    notes = []
    if min(map(len, given)) > 2 * LEAST and (steady := on_a_steady_clock(given)):
        given, notes = steady, [_RETIMED]
    tracks = [only(track, ~strays_of(track.t, points_of(track))) for track in given]
    if min(map(len, tracks)) <= 2 * LEAST or np.diff(common_span(tracks)) <= 0:
        raise ValueError(
            f"the two tracks must overlap in time, each with {LEAST} points before the collision and {LEAST} after"
        )
    extent = max(1e-30, *(np.ptp(points_of(track), axis=0).max() for track in tracks))
    # No lens is true to better than this share of the picture, so finer bends are not events.
    noise = max(0.0002 * extent, *map(moving_noise, tracks))
    if _are_one_thing(tracks, noise, extent):
        raise ValueError("the two tracks follow the same thing: give one track for each of the two things")

    for passed_over, contact in enumerate(contacts(tracks, noise)):
        stretches = [free_stretch(track, contact, noise, extent) for track in tracks]
        glides = fit_glides(stretches, contact.time, noise)
        if _do_meet(glides, masses):
            if passed_over:
                notes.append(_NEAR_MISS)
            notes += chain(*map(_left_out, "AB", given, tracks, glides.tracks))
            return CollisionFit(glides, masses, _doubts(glides, masses, noise, extent), tuple(notes))
    return CollisionFit(glides, masses, (_NEVER_MEET,), ())


def _are_one_thing(tracks: list[Track], noise: float, extent: float) -> bool:
    """Two clicks on one thing give tracks that keep a small, steady distance."""
    _, ways = separations(tracks)
    return bool(abs(ways).max() < 0.1 * extent and abs(ways - ways.mean()).max() < 6 * noise + 0.01 * extent)


def _left_out(name: str, given: Track, without_strays: Track, used: Track) -> list[str]:
    notes, (start, end) = [], used.t[[0, -1]]
    if start > without_strays.t[0]:
        notes.append(
            f"{name} is left out before {listed([start])}, when it was not yet on its glide into the collision."
        )
    if (touching := np.setdiff1d(without_strays.between(start, end).t, used.t)).size:
        when = f"at {listed(touching)}" if touching.size == 1 else f"between {listed(touching[[0, -1]])}"
        notes.append(f"{name} is left out {when}, when the two may be pushing each other.")
    if end < without_strays.t[-1]:
        notes.append(
            f"{name} is left out after {listed([end])}, when its glide from the collision changes or ends."
        )
    if (strays := np.setdiff1d(given.between(start, end).t, without_strays.t)).size:
        notes.append(f"{name} is left out at {listed(strays)}, where it is marked far from its path.")
    return notes


def _energy(masses: Floats, velocities: Floats) -> Floats:
    return masses @ np.square(velocities).sum(axis=1) / 2


def _changes(things: Floats) -> Floats:
    return things[:, AFTER] - things[:, BEFORE]


def _relative(things: Floats) -> np.ndarray:
    """The first thing's pairs less the second's, as x + iy."""
    return as_complex(things[0] - things[1])


def _restitution(glides: Glides) -> tuple[float, float]:
    """Parting speed over closing speed, along the line of centres.

    Rough rims turn the push from that line towards the approach, but never more than two thirds of the way. A push
    turned over three quarters shows that the marks are not centres, as with stickers on carts, and is itself the line.
    """

    def along_marks(things: Floats) -> Any:
        return -_relative(things)[PLACE]

    def along_push(things: Floats) -> Any:
        return _relative(things)[BEFORE] - _relative(things)[AFTER]

    approach = _relative(glides.things)[BEFORE]
    to_marks, to_push = (np.angle(way(glides.things) * approach.conj()) for way in (along_marks, along_push))
    line = along_marks if to_push * to_marks > to_marks**2 / 4 else along_push

    def ratio(things: Floats) -> Floats:
        speeds = dot(_relative(things), line(things))
        return -speeds[AFTER] / (speeds[BEFORE] or np.inf)

    value, error = glides.of(ratio)
    return float(value), float(error)


def _is_lopsided(glides: Glides, masses: Floats) -> bool:
    """Does the total momentum clearly change, and by over a tenth of the push?"""
    changes, _ = glides.of(_changes)
    gained, errors = glides.of(lambda things: masses @ _changes(things))
    push = (masses * np.hypot(*changes.T)).max()
    return bool((abs(gained) > _CLEARLY * errors).any() and np.hypot(*gained) > 0.1 * push)


def _do_meet(glides: Glides, masses: Floats) -> bool:
    """Do both change velocity? One is enough if the other is too heavy to show its share."""
    changes, errors = glides.of(_changes)
    fastest = abs(glides.things[:, [BEFORE, AFTER]]).max()
    is_changed = (abs(changes) > _CLEARLY * errors + 0.01 * fastest).any(axis=1)
    return bool(is_changed.all() or (is_changed.any() and not _is_lopsided(glides, masses)))


def _doubts(glides: Glides, masses: Floats, noise: float, extent: float) -> tuple[str, ...]:
    """Only the first that holds, since what comes later may follow from it."""
    if np.sqrt(np.mean(glides.fit.misses**2)) > max(3 * noise, 0.004 * extent):
        return (_NOT_GLIDES,)
    if _is_lopsided(glides, masses):
        return (_MOMENTUM_CHANGES,)
    if _gains_energy(glides):
        return (_ENERGY_GAINED,)
    return tuple(filter(None, [_friction(glides, 0), _friction(glides, 1)]))


def _gains_energy(glides: Glides) -> bool:
    """Do they part faster than they closed? Unlike the total energy, that does not depend on the masses."""
    closing, _ = glides.of(lambda things: abs(_relative(things)[BEFORE]))
    gained, error = glides.of(lambda things: abs(_relative(things)[AFTER]) - abs(_relative(things)[BEFORE]))
    return bool(gained > max(3 * error, 0.005 * closing))


def _friction(glides: Glides, thing: int) -> str:
    """Does a glide lose 40% of the speed at which they closed? A slow drift that dies away does not count."""
    things, errors = glides.things, glides.errors
    seconds = abs(glides.tracks[thing].t[[0, -1]] - glides.time)
    slowing, error = (pairs[thing, [SPEEDING_BEFORE, SPEEDING_AFTER], 0] for pairs in (-things, errors))
    is_much = (slowing > _CLEARLY * error) & (slowing * seconds > 0.4 * abs(_relative(things)[BEFORE]))
    if not is_much.any():
        return ""
    return (
        f"{'AB'[thing]} slows down a lot by friction, at {slowing[is_much].max():.2g} m/s². "
        "The fit allows for steady friction, but a smoother table would be surer."
    )
