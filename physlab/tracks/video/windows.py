"""A part of a picture, made as coarse as the size of the thing in it allows. A place is column + row·i."""

from typing import NamedTuple

import numpy as np

# Brightness, and two kinds of hue. Hue counts for more, since light and shade change it less.
_MIX = np.array([[0.4, 0.4, 0.4], [0.8, -0.8, 0], [0.45, 0.45, -0.9]], dtype=np.float32)


class Window(NamedTuple):
    top: int
    left: int
    rows: int  # of cells
    columns: int
    cell: int  # pixels across

    @classmethod
    def around(cls, place: complex, half: complex, cell: int) -> "Window":
        """Its middle cell is at this place, and it reaches `half` across and down from there."""
        across, down = int(np.ceil(half.real / cell)), int(np.ceil(half.imag / cell))
        corner = place - complex(across, down) * cell - (cell - 1) / 2 * (1 + 1j)
        return cls(round(corner.imag), round(corner.real), 2 * down + 1, 2 * across + 1, cell)

    @classmethod
    def within(
        cls, picture: np.ndarray, place: complex, reach: float, margin: complex, cell: int
    ) -> "Window":
        """As much of the picture as is within reach of this place, and a margin round that."""
        height, width, _ = picture.shape
        low, high = (
            complex(min(max(place.real + step, 0), width), min(max(place.imag + step, 0), height))
            for step in (-reach, reach)
        )
        return cls.around((low + high) / 2, (high - low) / 2 + margin, cell)

    @property
    def corner(self) -> complex:
        """The middle of the first cell."""
        return complex(self.left, self.top) + (self.cell - 1) / 2 * (1 + 1j)

    @property
    def places(self) -> np.ndarray:
        """The middle of each cell."""
        return self.corner + self.cell * (np.arange(self.columns) + 1j * np.arange(self.rows)[:, None])

    def colours(self, picture: np.ndarray) -> np.ndarray:
        """Each cell's mean, as (colour, row, column). Beyond the picture its edge is repeated."""
        cell, (height, width, _) = self.cell, picture.shape
        rows, columns = self.top + np.arange(self.rows * cell), self.left + np.arange(self.columns * cell)
        if self.top >= 0 and self.left >= 0 and rows[-1] < height and columns[-1] < width:
            part = picture[self.top : rows[-1] + 1, self.left : columns[-1] + 1]
        else:
            part = picture[rows.clip(0, height - 1)].take(columns.clip(0, width - 1), axis=1)
        strips = part.reshape(self.rows, cell, -1).sum(axis=1, dtype=np.uint16)
        # One product sums the strips' columns and mixes their colours.
        mix = np.hstack([_MIX / cell**2] * cell)
        return (mix @ strips.reshape(-1, 3 * cell).astype(np.float32).T).reshape(3, self.rows, self.columns)


def size_of(colours: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("i...,i...->...", colours, colours))
