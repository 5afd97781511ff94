"""What was clicked: its outline, and the room without it. A place is column + row·i."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from operator import itemgetter

import numpy as np

from .jobs import Job
from .look import SAME, Look, Sight, colours_in, raw_likeness
from .outline import Fit, Outline, refit, spread
from .pictures import difference
from .windows import Window, size_of

_PLAIN = 0.85  # an outline's merit, from which no better one is looked for
_GHOSTS = 0.05  # off the merit of an outline of motion, which may take in where the thing has been
_MOVED = 40  # a change of colour: any more counts the same, so that its faint parts count too
_FAINTEST = 10  # contrast
_THINNEST = 7  # times as long as it is wide: anything thinner is a line
_LARGEST = 1 / 6  # radius, of the picture's longer side
_TWIN = 0.75  # likeness


def look_at(picture: np.ndarray, click: complex, sampling: Job[list[np.ndarray]]) -> Job[Look | None]:
    """The thing under the click. If its colours do not set it apart, its motion among other frames may."""
    fits = [(_merit(fit, click), fit) for fit in fits_at(picture, click)]
    merit, fit = max(fits, key=itemgetter(0), default=(0, None))
    if fit and merit >= _PLAIN:
        return _in_its_room(_look(fit, picture))
    away = _away(picture, click, (yield from sampling))
    moved = np.min([difference(picture, sample) for sample in away], axis=0).clip(max=_MOVED)
    fits += [(_merit(fit, click) - _GHOSTS, fit) for fit in fits_at(np.dstack([moved] * 3), click)]
    outlines = [fit.outline for _, fit in sorted(fits, key=itemgetter(0), reverse=True)]
    has_moved = moved > _MOVED / 2
    for outline in chain(outlines, _moving_parts(has_moved, click)):
        if _is_distinct(outline, picture):
            look = _look(Fit(outline, 0, _FAINTEST), picture)
            return _in_its_room(look) if outline.is_round else look
    return None


def _look(fit: Fit, picture: np.ndarray) -> Look:
    """In a bare room of the colour round it."""
    outline, sight = fit.outline, Sight(picture, fit.outline)
    paint = np.median(picture[_pixels(outline.grown(1.3, 2), picture, 0.85)], axis=0).astype(np.uint8)
    backdrop = Window(0, 0, 1, 1, 1).colours(paint[None, None])
    contrast = max(float(size_of(colours_in(sight) - backdrop[:, 0]).mean()), fit.contrast)
    return Look(sight, sight, np.broadcast_to(paint, picture.shape), backdrop, contrast, fit.is_a_ball)


def _in_its_room(look: Look) -> Look:
    """That needs an outline round the whole of it, since what is not painted out would be faded."""
    picture, outline = look.first
    # Left in the room, a twin at rest would be faded, and then taken for the thing once it moved.
    twins = [match.place for match in look.matches(picture, outline.centre, np.inf) if match.likeness > _TWIN]
    room = picture.copy()
    for place in outline.centre, *twins:
        room[_pixels(outline.at(place).grown(1.2, 2), picture)] = look.room[0, 0]
    return replace(look, room=room)


def fits_at(picture: np.ndarray, click: complex) -> Iterator[Fit]:
    """What circles of every size round the click settle on."""
    largest = _LARGEST * max(picture.shape)
    for radius in np.geomspace(3, largest, 10):
        fit = Fit(Outline(click, radius, radius), 0, 0)
        for _ in range(5):
            fit = refit(fit.outline, picture)
            if not fit.neatness or fit.outline.grown(1.5, 3).distance(click) > 1:
                break
        outline = fit.outline
        is_clicked = outline.grown(1, 3).distance(click) < 1
        if is_clicked and fit.contrast > _FAINTEST and outline.long < min(largest, _THINNEST * outline.short):
            yield fit


def _moving_parts(has_moved: np.ndarray, click: complex) -> Iterator[Outline]:
    """For a thing with no outline at all: what has moved, within ever wider circles."""
    for radius in max(has_moved.shape) * np.geomspace(1 / 40, _LARGEST, 6):
        rows, columns = _pixels(Outline(click, radius, radius), has_moved)
        if has_moved[rows, columns].mean() < 0.15:
            break
        yield spread(columns + 1j * rows, has_moved[rows, columns]).grown(1.25)


def _merit(fit: Fit, click: complex) -> float:
    """Its neatness, less a little if it is faint, small, thin or clicked near its edge."""
    outline = fit.outline
    aside = float(outline.grown(1, 2).distance(click))
    clear = fit.neatness * fit.contrast / (fit.contrast + 3)
    return clear + 0.02 * np.log(outline.short) - 0.04 * np.log(outline.long / outline.short) - 0.1 * aside**2


def _is_distinct(outline: Outline, picture: np.ndarray) -> bool:
    """From what is beside it. A slice of something longer would slide along that."""
    if colours_in(Sight(picture, outline.grown(1.6, 2))).std(axis=1).max() < _FAINTEST / 2:
        return False  # only the ghost of something that is there in other frames
    likeness, places = raw_likeness(Sight(picture, outline), picture, outline.centre, outline.long)
    return likeness[outline.distance(places) > 0.5].max(initial=0) < SAME


def _away(picture: np.ndarray, click: complex, samples: list[np.ndarray]) -> list[np.ndarray]:
    """The three samples in which the thing is most surely somewhere else."""
    radius = max(max(picture.shape) / 80, 1)
    near = _pixels(Outline(click, radius, radius), picture)
    return sorted(samples, key=lambda sample: -difference(picture[near], sample[near]).mean())[:3]


def _pixels(outline: Outline, picture: np.ndarray, hole: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns inside an outline, but for this share of it in the middle."""
    places = Window.around(outline.centre, outline.half, 1).places
    distances, (height, width) = outline.distance(places), picture.shape[:2]
    places = places[(hole <= distances) & (distances < 1)]
    return places.imag.astype(int).clip(0, height - 1), places.real.astype(int).clip(0, width - 1)
