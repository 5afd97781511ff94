"""What the clicked thing looks like, and where a picture looks like it. A place is column + row·i."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .outline import Outline, nearest, refit
from .pattern import Pattern, peaks
from .windows import Window, size_of

LOOKALIKE = 0.7  # the likeness of what could be taken for it
SAME = 0.85  # of what is hardly to be doubted
_UNCHANGED = 0.9  # and of a look that need not be learnt afresh
_FIRST = 0.3  # the first sight's share of the pattern, which keeps it from drifting
_CELLS, _FINE_CELLS = 4.5, 10  # to a radius
_PALETTE = 7  # colours
_MOST_MATCHES = 12
_TURNS = np.radians([45, 90, 135])
_TURN_COST = 0.05  # of likeness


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
    is_a_ball: bool  # by its outline, in any frame so far
    fade: float = 0.7  # of whatever has not changed since the click

    @property
    def outline(self) -> Outline:
        return self.latest.outline

    def matches(
        self, picture: np.ndarray, near: complex, reach: float, may_turn: bool = False
    ) -> list[Match]:
        """The places within reach that are more like it than any beside them, the best first."""
        pattern, centre, cell = self._pattern
        margin = cell * (len(pattern.weights) // 2 + 2) * (1 + 1j)
        window = Window.within(picture, near, reach, margin, cell)
        colours = self._faded(picture, window)
        heights = pattern.likeness(colours)
        for angle in _TURNS if may_turn and not self.outline.is_round else ():  # as a streak does, at a hit
            heights = np.maximum(heights, pattern.turned(angle).likeness(colours) - _TURN_COST)
        found: list[Match] = []
        for place, height in peaks(heights, window.corner + centre, cell):
            if all(self.outline.at(other.place).distance(place) > 1 for other in found):
                found.append(Match(place, height))
        return found[:_MOST_MATCHES]

    def seen_at(self, picture: np.ndarray, match: Match) -> tuple[complex, "Look"]:
        """Its best place, and its look from now on.

        A ball's centroid is its centre, however it spins. A cart's is blurred by its shadow and its wheels,
        so the match is better for as long as it looks the same.
        """
        if not self.is_a_ball:
            match = self._aligned(picture, match)
        old, is_unchanged = self.outline.at(match.place), match.likeness > _UNCHANGED
        if is_unchanged and not self.is_a_ball:
            return match.place, self
        fit = refit(old, picture, self.room)
        if abs(fit.outline.long / old.long - 1) > 0.1 or old.distance(fit.outline.centre) > 0.1:
            fit = refit(fit.outline, picture, self.room)
        new = fit.outline
        if not fit.is_neat or old.distance(new.centre) > 0.6 or abs(np.log(new.short / old.short)) > 0.3:
            return match.place, self
        if is_unchanged and abs(new.long / old.long - 1) < 0.05:
            return new.centre, self
        return new.centre, replace(
            self, latest=Sight(picture, new), is_a_ball=self.is_a_ball or fit.is_a_ball
        )

    def is_a_ball_like_it(self, picture: np.ndarray, place: complex) -> bool:
        own, middle = (
            colours_in(Sight(each, self.outline.at(centre).grown(0.6))).mean(axis=1)
            for each, centre in [(self.latest.picture, self.outline.centre), (picture, place)]
        )
        has_its_colour = bool(size_of(middle - own) < 0.2 * self.contrast)
        return has_its_colour and refit(self.outline.at(place), picture).is_a_ball

    def _aligned(self, picture: np.ndarray, match: Match) -> Match:
        likeness, places = raw_likeness(self.latest, picture, match.place, 0.4 * self.outline.long)
        closer = [Match(*peak) for peak in peaks(likeness, places[0, 0], abs(places[0, 1] - places[0, 0]))]
        return closer[0] if closer and closer[0].likeness > LOOKALIKE else match

    @cached_property
    def _pattern(self) -> tuple[Pattern, complex, int]:
        """It and a rim of what is round it; where its centre is, from the first cell; and the cells' size."""
        cell, wide = max(round(self.outline.short / _CELLS), 1), self.outline.grown(1.5, 2)
        colours, centre = np.float32(0), 0j
        for share, sight in (_FIRST, self.first), (1 - _FIRST, self.latest):
            window = Window.around(sight.outline.centre, wide.long * (1 + 1j), cell)
            colours = colours + share * self._faded(sight.picture, window)
            centre += share * (sight.outline.centre - window.corner)
        return Pattern(np.asarray(colours), _weights(wide, window)), centre, cell

    def _faded(self, picture: np.ndarray, window: Window) -> np.ndarray:
        """With whatever has not changed since the click faded, so that a cluttered room counts for little."""
        colours, room = window.colours(picture), window.colours(self.room)
        still = np.clip(1 - 2 * size_of(colours - room) / self.contrast, 0, 1)
        colours += self.fade * still * (self.backdrop - room)
        gaps = nearest(self._palette, colours.reshape(3, -1)).reshape(still.shape)
        foreign = np.clip(1.5 * (gaps / self.contrast - 0.9), 0, 1)
        return colours + foreign * (self.backdrop - colours)

    @cached_property
    def _palette(self) -> np.ndarray:
        """A few of its colours, each as unlike those before it as can be."""
        colours = np.hstack([colours_in(self.first), colours_in(self.latest)])
        palette = colours.mean(axis=1, keepdims=True)
        for _ in range(_PALETTE):
            palette = np.column_stack([palette, colours[:, nearest(palette, colours).argmax()]])
        return palette


def colours_in(sight: Sight) -> np.ndarray:
    outline = sight.outline
    window = Window.around(outline.centre, outline.half, max(round(outline.radius / _CELLS), 1))
    return window.colours(sight.picture)[:, outline.distance(window.places) < 0.8]


def raw_likeness(
    sight: Sight, picture: np.ndarray, near: complex, reach: float
) -> tuple[np.ndarray, np.ndarray]:
    """A close look, in fine cells and with nothing faded: the likeness at each place, and those places."""
    outline = sight.outline.grown(1.35, 2)
    cell = max(round(outline.short / _FINE_CELLS), 1)
    cut = Window.around(outline.centre, outline.half, cell)
    window = Window.around(near, outline.half + (reach + 2 * cell) * (1 + 1j), cell)
    likeness = Pattern(cut.colours(sight.picture), _weights(outline, cut)).likeness(window.colours(picture))
    rows, columns = likeness.shape
    return likeness, window.places[:rows, :columns] + outline.centre - cut.corner


def _weights(outline: Outline, window: Window) -> np.ndarray:
    """They fall off gently towards the outline."""
    return np.clip(2.5 * (1 - outline.distance(window.places)), 0, 1).astype(np.float32)
