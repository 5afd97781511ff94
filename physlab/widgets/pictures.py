"""Still pictures, as a lesson or an exercise shows them."""

import io
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks as check
from ..libraries import load
from .view import palette
from .view.drawing import Limits
from .view.saved import png_of
from .view.screen import Screen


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
    image = load("PIL.Image", "showing a picture").fromarray(values.clip(0, 255).round().astype(np.uint8))
    image.thumbnail((900, 900))
    image.save(file := io.BytesIO(), "png")
    return Picture(file.getvalue(), str(description))


def new_graph(limits: Limits, *axis_labels: str) -> Screen:
    screen = Screen(0, (0, 0))
    screen.as_graph(limits, *axis_labels)
    return screen


def painted(screen: Screen, description: str) -> Picture | None:
    """None without matplotlib."""
    png = png_of(screen)
    return Picture(png, description) if png else None


def two_vectors(expected: ArrayLike, yours: ArrayLike) -> Picture | None:
    reach = 1.2 * np.abs(np.array([expected, yours])).max()
    if not 1e-15 < reach < 1e14:
        return None
    graph = new_graph((-reach, -reach, reach, reach), "x", "y")
    graph.to_scale, graph.boxed = True, True
    graph.key = [("expected", palette.IDEAL), ("yours", palette.VELOCITY)]
    graph.arrow((0, 0), expected, palette.IDEAL, width=7)
    graph.arrow((0, 0), yours, palette.VELOCITY)
    return painted(graph, "The expected vector and yours, for that input.")
