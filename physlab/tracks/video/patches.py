"""The patches of a picture that could be the ball. A place is column + row·i."""

import math
from typing import NamedTuple

import numpy as np

from ...checks import Floats
from ...libraries import load
from .pictures import difference

_FAINTEST = 0.15  # the least share of a pixel that counts as covered, however blurred the ball is
_MOST_PATCHES = 60


class Patch(NamedTuple):
    place: complex
    area: float  # in fully covered pixels, which blur does not change
    width: float
    length: float
    solidity: float  # 1 for an ellipse
    colour: Floats  # of its middle
    cover: float  # there
    tint: float  # how much of its change is not towards the ball's colour
    is_whole: bool  # not against something of the ball's own colour

    @property
    def opacity(self) -> float:
        return self.cover * self.length / self.width


class Scene(NamedTuple):
    room: np.ndarray
    noise: float

    def patches(
        self, picture: np.ndarray, colours: Floats, near: complex, reach: float, least: float = 2
    ) -> list[Patch]:
        """Those within reach whose pixels have moved from the room's colour towards one of these, if `least` wide."""
        top, left = (max(int(part - reach), 0) for part in (near.imag, near.real))
        window = np.s_[top : max(int(near.imag + reach) + 2, 0), left : max(int(near.real + reach) + 2, 0)]
        picture, room = picture[window], self.room[window]
        if not room.size:
            return []
        # Only the parts that have changed are worth the arithmetic.
        ndimage = load("scipy.ndimage", "following a ball")
        skip = max(int(least / 4), 1)
        changed = difference(picture[::skip], room[::skip])[:, ::skip] > self.noise
        regions = [
            (
                slice(skip * rows.start - skip + 1, skip * rows.stop),
                slice(skip * columns.start - skip + 1, skip * columns.stop),
            )
            for rows, columns in ndimage.find_objects(ndimage.label(changed)[0])
            if skip * min(rows.stop - rows.start, columns.stop - columns.start) >= least
        ]
        regions.sort(key=lambda box: -min(side.stop - side.start for side in box))
        found: list[Patch] = []
        for rows, columns in regions[:_MOST_PATCHES]:
            box = np.s_[max(rows.start - 3, 0) : rows.stop + 3, max(columns.start - 3, 0) : columns.stop + 3]
            corner = complex(left + box[1].start, top + box[0].start)
            for patch in self._patches_in(picture[box], room[box], colours, corner):
                if all(abs(patch.place - other.place) > patch.width / 2 for other in found):
                    found.append(patch)
        return found

    def _patches_in(
        self, picture: np.ndarray, room: np.ndarray, colours: Floats, corner: complex
    ) -> list[Patch]:
        change = picture.astype(np.float32) - room
        cover, aside, hidden = self._cover(change, colours[0].astype(np.float32) - room)
        for other in colours[1:]:
            more, further_aside, also_hidden = self._cover(change, other - room)
            cover, aside, hidden = (
                np.maximum(cover, more),
                np.minimum(aside, further_aside),
                hidden | also_hidden,
            )
        # A shadow, a reflection or a hand covers less than the ball, so each blob is cut at half its own height.
        ndimage = load("scipy.ndimage", "following a ball")
        smooth = ndimage.uniform_filter(cover, 3)
        blobs, _ = ndimage.label(smooth > _FAINTEST)
        heights = np.array(
            [
                np.inf,
                *(smooth[box][blobs[box] == n].max() for n, box in enumerate(ndimage.find_objects(blobs), 1)),
            ]
        )
        cores, _ = ndimage.label(smooth > 0.5 * heights[blobs])
        patches = []
        for number, box in enumerate(ndimage.find_objects(cores)[:_MOST_PATCHES], 1):
            wide = tuple(slice(max(side.start - 2, 0), side.stop + 2) for side in box)
            core = cores[wide] == number
            rim = ndimage.binary_dilation(core, iterations=2)
            weights = np.where(rim, np.minimum(cover[wide], smooth[wide][core].max()), 0)
            usual = _ranked(cover[wide][core], 0.5)
            if core.sum() < 3 or usual < _FAINTEST / 2:
                continue
            if any(
                side.start == 0 or side.stop == limit for side, limit in zip(box, cover.shape, strict=True)
            ):
                continue  # only part of it is here
            middle = core & (cover[wide] >= usual)
            # At its outline alone the ball's weight falls off. Its lit side must not count for more.
            outline = np.minimum(weights, _ranked(weights[core], 0.35) or 1)
            width, length = sides(core)
            patches.append(
                Patch(
                    corner + complex(wide[1].start, wide[0].start) + centre(outline),
                    float(weights.sum()),
                    width,
                    length,
                    core.sum() / (np.pi / 4 * width * length),
                    picture[wide][middle].mean(axis=0),
                    float(cover[wide][middle].mean()),
                    float(aside[wide][core].sum() / (_size(change[wide])[core].sum() + 1e-6)),
                    hidden[wide][rim].mean() < 0.06,
                )
            )
        return patches

    def _cover(self, change: Floats, contrast: Floats) -> tuple[Floats, Floats, np.ndarray]:
        """The share of each pixel that has the colour, what else has changed, and where the colour cannot be seen."""
        strength = _size(contrast) + 1e-6
        hidden = strength < max(2.5 * self.noise, 0.3 * _ranked(strength[::2, ::2], 0.5))
        along = np.einsum("ijk,ijk->ij", change, contrast) / strength
        aside = np.sqrt(np.maximum(_size(change) ** 2 - along**2, 0))
        return (
            np.where(hidden | (aside > 0.6 * along + self.noise), 0, np.clip(along / strength, 0, 2.5)),
            aside,
            hidden,
        )


def centre(weights: Floats) -> complex:
    """The weighted mean of the pixels' places."""
    across, down = (weights.sum(axis, float) @ np.arange(weights.shape[1 - axis]) for axis in (0, 1))
    return complex(across, down) / weights.sum(dtype=float)


def sides(shape: np.ndarray) -> tuple[float, float]:
    """The short and long diameters of the ellipse that is spread as this shape is."""
    rows, columns = np.nonzero(shape)
    offsets = columns + 1j * rows - complex(columns.mean(), rows.mean())
    spread, stretch = np.vdot(offsets, offsets).real / rows.size, abs(offsets @ offsets) / rows.size
    return 4 * math.sqrt((spread - stretch) / 2 + 1 / 12), 4 * math.sqrt((spread + stretch) / 2 + 1 / 12)


def _ranked(values: Floats, share: float) -> float:
    """The value that this share lie below. For so few, `np.quantile` takes ten times as long."""
    return np.sort(values, axis=None)[int(share * values.size)]


def _size(colours: Floats) -> Floats:
    return np.sqrt(np.einsum("ijk,ijk->ij", colours, colours))
