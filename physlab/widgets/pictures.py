"""Still pictures, as a lesson or an exercise shows them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..tracks.video.png import png
from .view import palette
from .view.drawing import Limits
from .view.saved import png_of
from .view.screen import Screen

_LONGEST_SIDE = 900  # pixels


@dataclass(repr=False)
class Picture:
    png: bytes
    description: str

    def __repr__(self) -> str:
        return self.description

    def _repr_png_(self) -> bytes:
        return self.png


def show_picture(picture: ArrayLike, description: str = "A picture.") -> Picture:
    """An array of (row, column), or of (row, column, colour), from 0 for dark to 255 for bright."""
    values = check.numbers("picture", picture)
    if not values.size or values.ndim < 2 or values.shape[2:] not in ((), (3,)):
        raise ValueError(
            f"picture must have the shape (rows, columns) or (rows, columns, 3), got {values.shape}"
        )
    shrink = -(-max(values.shape[:2]) // _LONGEST_SIDE)
    for axis in 0, 1:  # each pixel becomes the mean of a block
        starts = np.arange(0, values.shape[axis], shrink)
        counts = np.diff(starts, append=values.shape[axis])
        values = (np.add.reduceat(values, starts, axis).swapaxes(axis, -1) / counts).swapaxes(axis, -1)
    colours = values if values.ndim == 3 else np.dstack([values] * 3)
    return Picture(png(colours.clip(0, 255).round().astype(np.uint8), effort=6), str(description))


def new_graph(limits: Limits, *axis_labels: str) -> Screen:
    screen = Screen(0, (0, 0))
    screen.as_graph(limits, *axis_labels)
    return screen


def painted(screen: Screen, description: str) -> Picture | None:
    """None without matplotlib."""
    file = png_of(screen)
    return Picture(file, description) if file else None


def two_vectors(expected: ArrayLike, yours: ArrayLike) -> Picture | None:
    reach = 1.2 * np.abs(np.array([expected, yours])).max()
    if not 1e-15 < reach < 1e14:
        return None
    graph = new_graph((-reach, -reach, reach, reach), "x", "y")
    graph.to_scale, graph.boxed = True, True
    graph.legend = [("expected", palette.IDEAL), ("yours", palette.VELOCITY)]
    graph.arrow((0, 0), expected, palette.IDEAL, width=7)
    graph.arrow((0, 0), yours, palette.VELOCITY)
    return painted(graph, "The expected vector and yours, for that input.")
