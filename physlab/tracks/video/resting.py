"""A thing that lies still for most of a clip becomes part of the empty room. These take it out again."""

import numpy as np

from ...libraries import load
from .patches import sides
from .pictures import difference


def without_disc_at(room: np.ndarray, click: complex) -> np.ndarray:
    """Without the round thing at the click, if there is one."""
    ndimage, row, column = load("scipy.ndimage", "following a ball"), round(click.imag), round(click.real)
    row, column = min(row, room.shape[0] - 1), min(column, room.shape[1] - 1)
    colour = np.median(room[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2], axis=(0, 1))
    gaps = difference(room, colour.astype(np.uint8))
    for tolerance in 90, 60, 40, 25:  # the widest that keeps it apart from what it lies on
        blobs, _ = ndimage.label(ndimage.binary_fill_holes(gaps < tolerance))
        disc = blobs == (blobs[row, column] or -1)
        if disc.sum() < room.size / 30 and _is_round(disc):
            return _painted_out(room, disc)
    return room


def without_discs_like(room: np.ndarray, colour: np.ndarray, width: float, contrast: float) -> np.ndarray:
    """Without those of this colour and size: the ball where it comes to rest, or its twin."""
    ndimage = load("scipy.ndimage", "following a ball")
    blobs, _ = ndimage.label(difference(room, colour.astype(np.uint8)) < contrast / 2)
    for number, box in enumerate(ndimage.find_objects(blobs), 1):
        if all(0.7 < (side.stop - side.start) / width < 1.4 for side in box) and _is_round(
            blobs[box] == number
        ):
            room = _painted_out(room, blobs == number)
    return room


def uncovered(room: np.ndarray, samples: list[np.ndarray], colour: np.ndarray, contrast: float) -> np.ndarray:
    """Where the room has this colour and two samples have not, what they show: a slow thing had lingered there."""
    ndimage, room = load("scipy.ndimage", "following a ball"), room.copy()
    where = difference(room, colour.astype(np.uint8)) < contrast / 2
    if 0 < where.mean() < 0.05 and len(samples) > 2:
        where = ndimage.binary_dilation(where, iterations=2)
        seen = np.array([sample[where] for sample in samples])
        second_furthest = difference(seen, colour.astype(np.uint8)).argsort(axis=0)[-2]
        room[where] = seen[second_furthest, np.arange(seen.shape[1])]
    return room


def _is_round(shape: np.ndarray) -> bool:
    if shape.sum() < 12:
        return False
    width, length = sides(shape)
    return length < 1.3 * width and shape.sum() > 0.96 * np.pi / 4 * width * length


def _painted_out(room: np.ndarray, disc: np.ndarray) -> np.ndarray:
    ndimage, room = load("scipy.ndimage", "following a ball"), room.copy()
    inside = ndimage.binary_dilation(disc, iterations=3)
    room[inside] = np.median(room[ndimage.binary_dilation(inside, iterations=3) & ~inside], axis=0)
    return room
