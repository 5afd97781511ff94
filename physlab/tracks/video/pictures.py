"""What a still camera's pictures tell. A picture is an array of (row, column, colour)."""

import itertools
from collections.abc import Sequence

import numpy as np

from ...checks import Floats


def empty_room(pictures: Sequence[np.ndarray]) -> np.ndarray:
    """The median of each pixel. Sorting whole pictures by swaps is far quicker than `np.median`."""
    ranked = list(pictures)
    for last in range(len(ranked) - 1, len(ranked) // 2 - 1, -1):
        for n in range(last):
            ranked[n : n + 2] = np.minimum(ranked[n], ranked[n + 1]), np.maximum(ranked[n], ranked[n + 1])
    return ranked[len(ranked) // 2]


def difference(picture: np.ndarray, room: np.ndarray) -> np.ndarray:
    """How far each pixel is from the empty room, in whichever colour is furthest."""
    red, green, blue = np.moveaxis(np.maximum(picture, room) - np.minimum(picture, room), -1, 0)
    return np.maximum(np.maximum(red, green), blue)


class Strobe:
    """Each pixel of the photograph comes from the picture in which it differs most from the room."""

    def __init__(self, room: np.ndarray) -> None:
        self.room = room
        self.most = np.full(room.shape[:2], 25, dtype=np.uint8)  # a smaller difference is only noise

    def takes_from(self, picture: np.ndarray) -> np.ndarray:
        change = difference(picture, self.room)
        is_taken = change > self.most
        self.most = np.maximum(self.most, change)
        return is_taken


def copy_where(picture: np.ndarray, other: np.ndarray, where: np.ndarray) -> None:
    """`where` may be of a smaller copy. It is enlarged row by row, since a whole mask would be large, in 4K."""
    rows, columns = (
        np.arange(n) * known // n for n, known in zip(picture.shape[:2], where.shape, strict=True)
    )
    for row in np.flatnonzero(np.isin(rows, np.nonzero(where)[0])):
        np.copyto(picture[row], other[row], where=where[rows[row], columns, None])


def shake_in(pictures: Sequence[np.ndarray], room: np.ndarray) -> float:
    """At least how many pixels the camera moved. Nearly all of the room must agree, since a hanging rule may swing."""
    coarse = room[::4, ::4, 1].astype(np.float32)
    columns = np.nonzero(np.hypot(*np.gradient(coarse)) > 6)[1] if min(coarse.shape) > 1 else np.empty(0)
    if len(columns) < 3 or np.std(columns) < min(coarse.shape) / 30:
        return 0  # with every edge on one upright line, such a rule is all that there is to go by
    parts = itertools.product(
        *(itertools.pairwise(np.linspace(0, size, 4, dtype=int)) for size in room.shape[:2])
    )
    greens = [room[..., 1], *(picture[..., 1] for picture in pictures)]
    shifts = [
        _shifts(np.array([green[slice(*rows), slice(*columns)] for green in greens]))
        for rows, columns in parts
    ]
    known = [shift for shift in shifts if shift is not None]
    return float(np.quantile(known, 0.25, axis=0, method="lower").max()) if known else 0


def _shifts(greens: np.ndarray) -> Floats | None:
    """For each picture after the first: how much the first's edges have changed, over how sharp they are."""
    room, found = greens[0].astype(np.float32), []
    brighter = (
        np.median(greens[1:, ::6, ::6] - room[::6, ::6], axis=(1, 2))[:, None]
        if min(room.shape) > 1
        else None
    )
    for slope in np.gradient(room) if brighter is not None else ():
        edges = np.nonzero(abs(slope) > max(np.quantile(abs(slope[::2, ::2]), 0.99), 4))
        if (
            edges[0].size > 30 and (np.ptp(edges, axis=1) > np.divide(room.shape, 2)).any()
        ):  # not just a resting ball
            guesses = (greens[1:, edges[0], edges[1]] - room[edges] - brighter) / slope[edges]
            # After a small shift the edges agree on its direction. After a large one they only differ.
            found += [abs(np.median(guesses, axis=1)), np.median(abs(guesses), axis=1) / 3]
    return np.max(found, axis=0) if found else None
