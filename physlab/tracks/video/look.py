"""What the clicked thing looks like, and where a picture looks like it. A place is column + row·i."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .outline import Outline, fits_at, merit, refit, nearest, colours_in
from .pattern import Pattern, peaks
from .pictures import difference, empty_room
from .windows import Window, size_of

LOOKALIKE = 0.7  # the likeness of what could be taken for it
_UNCHANGED = 0.9  # and of a look that need not be learnt afresh
_TWIN = 0.75
_NEAT = 0.9  # an outline's neatness, from which its centroid can be trusted
_PLAIN = 0.85  # its merit, from which no better one is looked for
_FADE = 0.7  # of the still room
_FIRST = 0.3  # the first sight's share of the pattern, which keeps it from drifting
_MOVED = 40  # a change of colour: any more counts the same, so that its faint parts count too
_CELLS, _FINE_CELLS = 4.5, 10  # to a radius
_MOST_MATCHES = 12
_TURNS = np.radians([45, 90, 135])
_TURN_COST = 0.05  # of likeness
DEBUG = []


class Match(NamedTuple):
    place: complex
    likeness: float  # 1 for the same look, and 0 for nothing in common


class Sight(NamedTuple):
    picture: np.ndarray
    outline: Outline


@dataclass(frozen=True)
class Look:
    first: Sight
    latest: Sight
    room: np.ndarray  # the first picture, with the thing and its twins painted out
    backdrop: np.ndarray  # the colour round it there, as a window of one cell gives it
    contrast: float  # between it and that
    was_round: bool  # in any frame so far

    @property
    def outline(self) -> Outline:
        return self.latest.outline

    def matches(self, picture: np.ndarray, near: complex, reach: float, may_turn: bool = False) -> list[Match]:
        """The places within reach that are more like it than any beside them, the best first."""
        pattern, centre, cell = self._pattern
        margin = cell * (len(pattern.weights) // 2 + 2) * (1 + 1j)
        window = Window.within(picture, near, reach, margin, cell)
        colours = self._faded(picture, window)
        heights = pattern.likeness(colours)
        for angle in _TURNS if may_turn and not self.outline.is_round else ():  # as a streak does, at a hit
            heights = np.maximum(heights, pattern.turned(angle).likeness(colours) - _TURN_COST)
        found: list[Match] = []
        for shift, height in peaks(heights):
            place = window.corner + cell * shift + centre
            if all(self.outline.at(other.place).distance(place) > 1 for other in found):
                found.append(Match(place, height))
        return found[:_MOST_MATCHES]

    def seen_at(self, picture: np.ndarray, match: Match) -> tuple[complex, "Look"]:
        """Its best place, and its look from now on.

        A ball's centroid is its centre, however it spins. A cart's is blurred by its shadow and its wheels,
        so the match is better for as long as it looks the same.
        """
        if not self.was_round:
            match = self._aligned(picture, match)
        old, is_unchanged = self.outline.at(match.place), match.likeness > _UNCHANGED
        if is_unchanged and not self.was_round:
            return match.place, self
        fit = refit(old, picture, self.room)
        if abs(fit.outline.long / old.long - 1) > 0.1 or old.distance(fit.outline.centre) > 0.1:
            fit = refit(fit.outline, picture, self.room)
        new = fit.outline
        DEBUG.append((round(fit.neatness,2), round(new.long,1), round(new.short,1), np.round(new.centre-match.place,1)))
        if fit.neatness < _NEAT or old.distance(new.centre) > 0.6 or abs(np.log(new.short / old.short)) > 0.3:
            return match.place, self
        if is_unchanged and abs(new.long / old.long - 1) < 0.05:
            return new.centre, self
        return new.centre, replace(self, latest=Sight(picture, new), was_round=self.was_round or new.is_round)

    def _aligned(self, picture: np.ndarray, match: Match) -> Match:
        """A closer look, in finer cells and with nothing faded."""
        outline = self.outline.grown(1.1, 2)
        cell = max(round(outline.short / _FINE_CELLS), 1)
        cut = Window.around(outline.centre, outline.half, cell)
        pattern = Pattern(cut.colours(self.latest.picture), _weights(outline, cut))
        window = Window.around(match.place, outline.half + (0.3 * outline.radius + 2 * cell) * (1 + 1j), cell)
        for shift, height in peaks(pattern.likeness(window.colours(picture)))[:1]:
            if height > LOOKALIKE:
                return Match(window.corner + cell * shift + outline.centre - cut.corner, height)
        return match

    @cached_property
    def _pattern(self) -> tuple[Pattern, complex, int]:
        """It and a rim of what is round it; where its centre is, from the first cell; and the cells' size."""
        cell, wide = max(round(self.outline.radius / _CELLS), 1), self.outline.grown(1.5, 2)
        colours, centre = np.float32(0), 0j
        for share, sight in (_FIRST, self.first), (1 - _FIRST, self.latest):
            window = Window.around(sight.outline.centre, wide.long * (1 + 1j), cell)
            colours = colours + share * self._faded(sight.picture, window)
            centre += share * (sight.outline.centre - window.corner)
        return Pattern(np.asarray(colours), _weights(wide, window)), centre, cell

    def _faded(self, picture: np.ndarray, window: Window) -> np.ndarray:
        """With whatever has not changed since the click faded, so that a cluttered room counts for little."""
        colours, room = window.colours(picture), window.colours(self.room)
        still = np.clip(1 - size_of(colours - room) / (0.5 * self.contrast), 0, 1)
        colours += _FADE * still * (self.backdrop - room)
        gaps = nearest(self._palette, colours.reshape(3, -1)).reshape(still.shape)
        foreign = np.clip(1.5 * (gaps / self.contrast - 0.9), 0, 1)
        return colours + foreign * (self.backdrop - colours)

    @cached_property
    def _palette(self) -> np.ndarray:
        return np.hstack([colours_in(sight.outline, sight.picture) for sight in (self.first, self.latest)])


def look_at(picture: np.ndarray, click: complex, samples: Callable[[], list[np.ndarray]]) -> Look | None:
    """The thing under the click. If its colours do not set it apart, its motion may."""
    fits, room = list(fits_at(picture, click)), picture
    if all(merit(fit, click) < _PLAIN for fit in fits):
        away = _away(picture, click, samples())
        moved = np.minimum(np.min([difference(picture, sample) for sample in away], axis=0), _MOVED)
        fits += fits_at(np.dstack([moved] * 3), click)
        room = np.where(moved[..., None] > _MOVED / 2, empty_room(away), picture)
    if not fits:
        return None
    fit = max(fits, key=lambda fit: merit(fit, click))
    outline, sight = fit.outline, Sight(picture, fit.outline)
    DEBUG.append(('first', 0, round(merit(fit,click),2), fit))
    paint = np.median(picture[_pixels(outline.grown(1.3, 2), picture, 0.85)], axis=0).astype(np.uint8)
    backdrop = Window(0, 0, 1, 1, 1).colours(paint[None, None])
    contrast = max(float(size_of(colours_in(outline, picture) - backdrop[:, 0]).mean()), fit.contrast)
    bare = np.broadcast_to(paint, picture.shape)
    look = Look(sight, sight, bare, backdrop, contrast, outline.is_round and fit.neatness > _NEAT)
    # Left in the room, a twin at rest would be faded, and then taken for the thing once it moved.
    twins = [match.place for match in look.matches(picture, click, np.inf) if match.likeness > _TWIN]
    room = room.copy()
    for place in outline.centre, *twins:
        room[_pixels(outline.at(place).grown(1.2, 2), picture)] = paint
    return replace(look, room=room)


def _weights(outline: Outline, window: Window) -> np.ndarray:
    """They fall off gently towards the outline."""
    return np.clip(2.5 * (1 - outline.distance(window.places)), 0, 1).astype(np.float32)


def _away(picture: np.ndarray, click: complex, samples: list[np.ndarray]) -> list[np.ndarray]:
    """The three samples in which the thing is most surely somewhere else."""
    radius = max(max(picture.shape) / 80, 1)
    near = _pixels(Outline(click, radius, radius), picture)
    return sorted(samples, key=lambda sample: -difference(picture[near], sample[near]).mean())[:3]


def _pixels(outline: Outline, picture: np.ndarray, hole: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns inside an outline, but for this share of it in the middle."""
    places = Window.around(outline.centre, outline.half, 1).places
    distances, (height, width, _) = outline.distance(places), picture.shape
    places = places[(hole <= distances) & (distances < 1)]
    return places.imag.astype(int).clip(0, height - 1), places.real.astype(int).clip(0, width - 1)
