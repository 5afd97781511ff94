"""How like a pattern each part of a picture is. Colours are arrays of (colour, row, column)."""

from typing import NamedTuple

import numpy as np

_WEAKEST = 0.4  # likeness that is worth a thought
_MOST_PEAKS = 36


class Pattern(NamedTuple):
    """It is square, so that it can be turned."""

    colours: np.ndarray
    weights: np.ndarray  # how much each cell counts

    def turned(self, angle: float) -> "Pattern":
        last = len(self.weights) - 1
        offsets = np.arange(last + 1) - last / 2
        sources = np.round((offsets + 1j * offsets[:, None]) * np.exp(1j * angle) + last / 2 * (1 + 1j))
        rows, columns = (part.astype(int).clip(0, last) for part in (sources.imag, sources.real))
        return Pattern(self.colours[:, rows, columns], self.weights[rows, columns])

    def likeness(self, colours: np.ndarray) -> np.ndarray:
        """2ab / (a² + b²) at each shift, where a is the pattern and b what lies under it, each less its mean.

        That is 1 only for the same shapes in the same colours, so a faint shadow of the thing scores less.
        """
        weights = self.weights / self.weights.sum()
        mean = (self.colours * weights).sum(axis=(1, 2), keepdims=True)
        a, b = self.colours - mean, colours - mean

        # The Fourier transform gives a weighted sum for every shift at once.
        shape = [_quick_length(n) for n in b.shape[1:]]
        kernels = np.fft.rfft2(np.concatenate([a * weights, weights[None]]), shape).conj()
        spectra = np.fft.rfft2(np.concatenate([b, (b**2).sum(axis=0)[None]]), shape)
        products = np.concatenate([(spectra[:3] * kernels[:3]).sum(axis=0)[None], spectra * kernels[3]])
        rows, columns = np.subtract(b.shape[1:], weights.shape) + 1
        ab, *means, squares = np.fft.irfft2(products, shape)[:, :rows, :columns]
        aa, bb = (a**2 * weights).sum(), squares - sum(each**2 for each in means)
        return 2 * ab / (aa + abs(bb) + 1e-3)


def peaks(heights: np.ndarray, corner: complex, cell: float) -> list[tuple[complex, float]]:
    """Each one's place, found between the cells by a parabola, and its height. The highest is first."""
    across = np.maximum(np.maximum(heights[:, :-2], heights[:, 2:]), heights[:, 1:-1])
    highest = np.maximum(np.maximum(across[:-2], across[2:]), across[1:-1])
    rows, columns = np.add(np.nonzero(heights[1:-1, 1:-1] >= np.maximum(highest, _WEAKEST)), 1)
    order = np.argsort(-heights[rows, columns])[:_MOST_PEAKS]
    rows, columns = rows[order], columns[order]
    top, places = heights[rows, columns], columns + 1j * rows
    for down, right in (0, 1), (1, 0):
        before, after = heights[rows - down, columns - right], heights[rows + down, columns + right]
        places += complex(right, down) * (after - before) / (4 * top - 2 * before - 2 * after + 1e-6)
    return list(zip((corner + cell * places).tolist(), top.tolist(), strict=True))


def _quick_length(n: int) -> int:
    """A length from n up that the Fourier transform is quick at."""
    unit = 2 ** max(n.bit_length() - 3, 0)
    return -(-n // unit) * unit
