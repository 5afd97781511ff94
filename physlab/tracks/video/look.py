"""What the clicked thing looks like, and where a picture looks like it. A place is column + row·i."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .outline import Outline, fits_at, merit, refit
from .pictures import difference
from .windows import Window, size_of

_NEAT = 0.9
_PLAIN = 0.85
_FADE = 0.7
_FIRST = 0.3
_WEAKEST = 0.4
_TWIN = 0.75
_MOST_MATCHES = 12


class Match(NamedTuple):
    place: complex
    likeness: float  # 1 for the same look, and 0 for nothing in common


class Sight(NamedTuple):
    picture: np.ndarray
    outline: Outline


@dataclass(frozen=True)
class Look:
    first: Sight
    latest: Sight  # in which its outline was neat
    room: np.ndarray  # the first picture, with the thing painted out
    backdrop: np.ndarray  # the colour round it there, as a picture of one pixel
    contrast: float

    def matches(self, picture: np.ndarray, near: complex, reach: float) -> list[Match]:
        """The places within reach that are more like it than any beside them, the best first."""
        outline = self.latest.outline
        cell = max(round(np.sqrt(outline.long * outline.short) / 4.5), 1)
        half = outline.grown(1.5, 2).half
        cuts = [Window.around(sight.outline.centre, half, cell) for sight in (self.first, self.latest)]
        pattern = _FIRST * self._shown(self.first.picture, cuts[0]) + (1 - _FIRST) * self._shown(self.latest.picture, cuts[1])
        corner = _FIRST * (self.first.outline.centre - cuts[0].places[0, 0]) + (1 - _FIRST) * (outline.centre - cuts[1].places[0, 0])
        weights = np.clip(2.5 * (1 - outline.grown(1.5, 2).distance(cuts[1].places)), 0, 1).astype(np.float32)
        height, width, _ = picture.shape
        low = complex(np.clip(near.real - reach, 0, width), np.clip(near.imag - reach, 0, height))
        high = complex(np.clip(near.real + reach, 0, width), np.clip(near.imag + reach, 0, height))
        window = Window.around((low + high) / 2, (high - low) / 2 + half + 2 * cell * (1 + 1j), cell)
        found: list[Match] = []
        for place, height in _peaks(likeness(self._shown(picture, window), pattern, weights)):
            place = window.places[0, 0] + cell * place + corner
            if all(outline._replace(centre=other.place).distance(place) > 1 for other in found):
                found.append(Match(place, height))
        return found[:_MOST_MATCHES]

    def seen_at(self, picture: np.ndarray, place: complex) -> tuple[complex, "Look"]:
        """Where its outline is neat, its centroid is the truer place, and its look there is worth learning."""
        old = self.latest.outline._replace(centre=place)
        fit = refit(old, picture, self.room)
        if abs(fit.outline.long / old.long - 1) > 0.1 or old.distance(fit.outline.centre) > 0.1:
            fit = refit(fit.outline, picture, self.room)
        new = fit.outline
        DEBUG.append((round(fit.neatness,2), round(new.long,1), round(new.short,1), np.round(new.centre-place,1)))
        if fit.neatness < _NEAT or old.distance(new.centre) > 0.6 or abs(np.log(new.short / old.short)) > 0.3:
            return place, self
        return new.centre, replace(self, latest=Sight(picture, new))

    def _shown(self, picture: np.ndarray, window: Window) -> np.ndarray:
        """With whatever has not changed since the click faded, so that a cluttered room counts for little."""
        colours, room = window.colours(picture), window.colours(self.room)
        still = np.clip(1 - size_of(colours - room) / (0.5 * self.contrast), 0, 1)
        return colours + _FADE * still * (self.backdrop - room)

DEBUG = []

def look_at(picture: np.ndarray, click: complex, empty_room: Callable[[], np.ndarray]) -> Look | None:
    """The thing under the click. If its colours do not set it apart, what differs from the empty room may."""
    fits, room = list(fits_at(picture, click)), picture
    if all(merit(fit, click) < _PLAIN for fit in fits):
        room = empty_room()
        fits += fits_at(np.repeat(np.minimum(difference(picture, room), 40)[..., None], 3, axis=2), click)
    if not fits:
        return None
    fit = max(fits, key=lambda fit: merit(fit, click))
    outline, sight = fit.outline, Sight(picture, fit.outline)
    DEBUG.append(('first', room is picture, round(merit(fit,click),2), fit))
    room = picture.copy()
    paint = np.median(picture[_pixels(outline.grown(1.3, 2), picture, 0.85)], axis=0)
    room[_pixels(outline.grown(1.2, 2), picture)] = paint
    backdrop = Window(0, 0, 1, 1, 1).colours(paint.astype(np.uint8)[None, None])
    raw = Look(sight, sight, np.broadcast_to(paint.astype(np.uint8), picture.shape), backdrop, fit.contrast)
    for twin in raw.matches(picture, click, max(picture.shape)):
        if twin.likeness > _TWIN:
            room[_pixels(outline._replace(centre=twin.place).grown(1.2, 2), picture)] = paint
    return replace(raw, room=room)


def _pixels(outline: Outline, picture: np.ndarray, hole: float = 0) -> tuple[np.ndarray, np.ndarray]:
    places = Window.around(outline.centre, outline.half, 1).places
    places = places[(outline.distance(places) < 1) & (outline.distance(places) >= hole)]
    return places.imag.astype(int).clip(0, picture.shape[0] - 1), places.real.astype(int).clip(0, picture.shape[1] - 1)


def likeness(colours: np.ndarray, pattern: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """2ab / (a² + b²) at each shift, where a is the pattern and b what lies under it, each less its mean."""
    shape = [_quick(n) for n in colours.shape[1:]]
    rows, columns = np.subtract(colours.shape[1:], weights.shape) + 1
    weights = weights / weights.sum()
    mean = (pattern * weights).sum(axis=(1, 2), keepdims=True)
    a, b = pattern - mean, colours - mean
    kernels = np.fft.rfft2(np.concatenate([a * weights, weights[None]]), shape).conj()
    spectra = np.fft.rfft2(np.concatenate([b, (b**2).sum(axis=0)[None]]), shape)
    products = np.concatenate([(spectra[:3] * kernels[:3]).sum(axis=0)[None], spectra * kernels[3]])
    ab, *means, squares = np.fft.irfft2(products, shape)[:, :rows, :columns]
    return 2 * ab / ((a**2 * weights).sum() + squares - sum(m**2 for m in means) + 1e-3)


def _quick(n: int) -> int:
    """A length from n up that the Fourier transform is quick at."""
    unit = 2 ** max(n.bit_length() - 3, 0)
    return -(-n // unit) * unit


def _peaks(heights: np.ndarray) -> list[tuple[complex, float]]:
    """The highest first, each placed between the cells by a parabola."""
    across = np.maximum(np.maximum(heights[:, :-2], heights[:, 2:]), heights[:, 1:-1])
    highest = np.maximum(np.maximum(across[:-2], across[2:]), across[1:-1])
    rows, columns = np.add(np.nonzero(heights[1:-1, 1:-1] >= np.maximum(highest, _WEAKEST)), 1)
    order = np.argsort(-heights[rows, columns])[: 3 * _MOST_MATCHES]
    rows, columns = rows[order], columns[order]
    top, places = heights[rows, columns], columns + 1j * rows
    for down, right in (0, 1), (1, 0):
        before, after = heights[rows - down, columns - right], heights[rows + down, columns + right]
        places += complex(right, down) * (after - before) / (4 * top - 2 * before - 2 * after + 1e-6)
    return list(zip(places.tolist(), top.tolist(), strict=True))
