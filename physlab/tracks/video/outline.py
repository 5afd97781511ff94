"""A thing's outline, from the colours that it has and its surroundings lack. A place is column + row·i."""

import math
from typing import NamedTuple

import numpy as np

from .windows import Window, size_of

_SMALLEST = 2.0  # pixels of radius
_GRAIN = 4.0  # a difference of colour that means nothing
_CELLS = 9  # to a radius
_SAMPLES = 48  # colours of its core, and as many of its rim
_NEAT = 0.9  # from which a centroid can be trusted
_ELLIPSE = 0.97  # which no box reaches


class Outline(NamedTuple):
    """An ellipse."""

    centre: complex
    long: float  # its two radii
    short: float
    along: complex = 1  # the direction of the long one

    @property
    def radius(self) -> float:
        """Of a circle with the same area."""
        return math.sqrt(self.long * self.short)

    @property
    def is_round(self) -> bool:
        return self.long < 1.4 * self.short

    def at(self, centre: complex) -> "Outline":
        return self._replace(centre=centre)

    def grown(self, times: float, pixels: float = 0) -> "Outline":
        return self._replace(long=times * self.long + pixels, short=times * self.short + pixels)

    def distance(self, places: np.ndarray | complex) -> np.ndarray:
        """From the centre, such that the outline is at 1."""
        offsets = (places - self.centre) * self.along.conjugate()
        return np.sqrt((offsets.real / self.long) ** 2 + (offsets.imag / self.short) ** 2)

    @property
    def half(self) -> complex:
        """How far it reaches across and down."""
        cos, sin = self.along.real, self.along.imag
        return complex(
            np.hypot(self.long * cos, self.short * sin), np.hypot(self.long * sin, self.short * cos)
        )


class Fit(NamedTuple):
    outline: Outline
    neatness: float  # 1 if the thing's colours fill the outline, and none lie outside it
    contrast: float

    @property
    def is_neat(self) -> bool:
        return self.neatness > _NEAT

    @property
    def is_a_ball(self) -> bool:
        """Or a puck or a round sticker, or the streak of one."""
        return self.neatness > (_NEAT if self.outline.is_round else _ELLIPSE)


def refit(guess: Outline, picture: np.ndarray, room: np.ndarray | None = None) -> Fit:
    """Moves the outline to the centroid and the spread of the thing's cover.

    A cell's cover is how much nearer its colour is to one of the thing's than to one of its surroundings.
    """
    wide = guess.grown(1.5, 3)
    window = Window.around(guess.centre, wide.half, max(round(guess.radius / _CELLS), 1))
    is_near = wide.distance(window.places) < 1
    places, colours = window.places[is_near], window.colours(picture)[:, is_near]
    own, others = _palettes(
        colours, guess.distance(places) < 0.8, guess.grown(1.15, 1.5).distance(places) > 1
    )
    if not (own.size and others.size):
        return Fit(guess, 0, 0)
    to_own, to_others = nearest(own, colours), nearest(others, colours)
    if room is not None:
        to_others = np.minimum(to_others, size_of(colours - window.colours(room)[:, is_near]))
    cover = np.clip(1.4 * to_others / (to_others + to_own + _GRAIN) - 0.2, 0, 1)
    outline = guess
    for _ in range(3):
        weights = cover * _within(outline.grown(1.2, 1), places, window.cell)
        if weights.sum() < 2:
            return Fit(guess, 0, 0)
        # A pattern inside it must not count.
        outline = spread(places, np.maximum(weights, _within(outline.grown(0.7), places, window.cell)))
    inside = _within(outline, places, window.cell)
    cover = np.maximum(cover, _within(outline.grown(0.7), places, window.cell))
    neatness = 2 * (cover @ inside) / (cover @ cover + inside @ inside)
    return Fit(outline, float(neatness), float(to_others @ inside / inside.sum()))


def nearest(palette: np.ndarray, colours: np.ndarray) -> np.ndarray:
    """How far each colour is from the nearest in the palette."""
    return np.sqrt(abs(_squared_gaps(palette, colours).min(axis=0)))


def _palettes(colours: np.ndarray, is_core: np.ndarray, is_rim: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Colours of the core that are far rarer in the rim, and the other colours of the rim."""
    core, rim = (
        colours[:, where[np.arange(_SAMPLES) * len(where) // _SAMPLES]]
        for where in (np.flatnonzero(is_core), np.flatnonzero(is_rim))
    )
    both = np.hstack([core, rim])
    gaps = np.sqrt(abs(_squared_gaps(both, both)))
    alike = np.exp(-((gaps / (0.4 * gaps.mean() + _GRAIN)) ** 2))
    is_own = alike[:_SAMPLES].sum(axis=0) > 3 * alike[_SAMPLES:].sum(axis=0)
    return core[:, is_own[:_SAMPLES]], rim[:, ~is_own[_SAMPLES:]]


def _squared_gaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """From each of the first colours to each of the second."""
    squares = -2 * first.T @ second
    squares += (first**2).sum(axis=0)[:, None]
    squares += (second**2).sum(axis=0)
    return squares


def _within(outline: Outline, places: np.ndarray, cell: int) -> np.ndarray:
    """The share of each cell that is inside."""
    return np.clip(0.5 + (1 - outline.distance(places)) * outline.short / cell, 0, 1)


def spread(places: np.ndarray, weights: np.ndarray) -> Outline:
    """The ellipse that is spread as these weights are."""
    shares = weights / weights.sum()
    centre = complex(shares @ places)
    size, stretch = shares @ abs(places - centre) ** 2, shares @ (places - centre) ** 2
    long, short = (max(np.sqrt(2 * abs(size + sign * abs(stretch))), _SMALLEST) for sign in (1, -1))
    return Outline(centre, long, short, np.exp(0.5j * np.angle(stretch)))
