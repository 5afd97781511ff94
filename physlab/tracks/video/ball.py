"""What the ball looks like, and the patches of a picture that could be it. A place is column + row·i."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ...checks import Floats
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
        self, picture: np.ndarray, colour: Floats, near: complex, reach: float, least: float = 2
    ) -> list[Patch]:
        """Those within reach whose pixels have moved from the room's colour towards this one, if `least` wide."""
        top, left = (max(int(part - reach), 0) for part in (near.imag, near.real))
        window = np.s_[top : max(int(near.imag + reach) + 2, 0), left : max(int(near.real + reach) + 2, 0)]
        picture, room = picture[window], self.room[window]
        if not room.size:
            return []
        # Only the parts that have changed are worth the arithmetic.
        regions = ndimage.find_objects(ndimage.label(difference(picture, room) > self.noise)[0])
        regions = [box for box in regions if min(side.stop - side.start for side in box) >= least]
        regions.sort(key=lambda box: -min(side.stop - side.start for side in box))
        found: list[Patch] = []
        for rows, columns in regions[:_MOST_PATCHES]:
            box = np.s_[max(rows.start - 3, 0) : rows.stop + 3, max(columns.start - 3, 0) : columns.stop + 3]
            corner = complex(left + box[1].start, top + box[0].start)
            for patch in self._patches_in(picture[box], room[box], colour, corner):
                if all(abs(patch.place - other.place) > patch.width / 2 for other in found):
                    found.append(patch)
        return found

    def _patches_in(
        self, picture: np.ndarray, room: np.ndarray, colour: Floats, corner: complex
    ) -> list[Patch]:
        change, contrast = picture.astype(np.float32) - room, (colour - room).astype(np.float32)
        strength, moved = _size(contrast), _size(change)
        hidden = strength < max(2.5 * self.noise, 0.3 * np.median(strength))
        along = np.einsum("ijk,ijk->ij", change, contrast) / (strength + 1e-6)
        aside = np.sqrt(np.maximum(moved**2 - along**2, 0))
        cover = np.where(
            hidden | (aside > 0.6 * along + self.noise), 0, np.clip(along / (strength + 1e-6), 0, 2.5)
        )
        # A shadow, a reflection or a hand covers less than the ball, so each blob is cut at half its own height.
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
            if core.sum() < 3 or np.median(cover[wide][core]) < _FAINTEST / 2:
                continue
            if any(
                side.start == 0 or side.stop == limit for side, limit in zip(box, cover.shape, strict=True)
            ):
                continue  # only part of it is here
            middle = core & (cover[wide] >= np.median(cover[wide][core]))
            # At its outline alone the ball's weight falls off. Its lit side must not count for more.
            outline = np.minimum(weights, np.quantile(weights[core], 0.35) or 1)
            width, length = _sides(core)
            patches.append(
                Patch(
                    corner + complex(wide[1].start, wide[0].start) + centre(outline),
                    float(weights.sum()),
                    width,
                    length,
                    core.sum() / (np.pi / 4 * width * length),
                    picture[wide][middle].mean(axis=0),
                    float(cover[wide][middle].mean()),
                    float(aside[wide][core].sum() / (moved[wide][core].sum() + 1e-6)),
                    hidden[wide][rim].mean() < 0.06,
                )
            )
        return patches


def centre(weights: Floats) -> complex:
    """The weighted mean of the pixels' places."""
    rows, columns = np.indices(weights.shape)
    return complex(np.average(columns, weights=weights), np.average(rows, weights=weights))


def _sides(shape: np.ndarray) -> tuple[float, float]:
    """The short and long diameters of the ellipse that is spread as this shape is."""
    short, long = 4 * np.sqrt(np.linalg.eigvalsh(np.cov(np.nonzero(shape), bias=True)).clip(0) + 1 / 12)
    return float(short), float(long)


def _size(colours: Floats) -> Floats:
    return np.sqrt(np.einsum("ijk,ijk->ij", colours, colours))


@dataclass(frozen=True)
class Ball:
    colour: Floats
    area: float
    width: float
    tint: float
    blur: float  # how much longer than wide it last was
    opacity: float  # its cover, with that blur undone

    def unlikeness(self, patch: Patch, move: float) -> float:
        """About 1 for the ball itself. It may be blurred by as much as it has moved since the last frame."""
        blur = min(move, 1.6 * self.blur + 0.7 * self.width)
        stretch = max(patch.length - 1.25 * patch.width - blur, 0) / self.width
        fainter = np.log(self.opacity * patch.width / (patch.cover * min(patch.length, patch.width + blur)))
        misses = [
            np.log(patch.area / self.area) / 0.2,
            np.log((patch.width + 2) / (self.width + 2)) / 0.17,
            stretch / 0.25,
            max(fainter / 0.12, -fainter / 0.3),
            max(0.9 - patch.solidity, 0) / 0.1,
            max(patch.tint - self.tint, 0) / 0.12,
        ]
        return float(np.square(misses).sum()) if patch.is_whole else np.inf

    def after(self, patch: Patch) -> "Ball":
        """It changes a little with the light and its distance. A sharper sight of it shows its colour better."""
        area, width, opacity = (
            0.8 * getattr(self, name) + 0.2 * getattr(patch, name) for name in ("area", "width", "opacity")
        )
        colour, truer = (patch.colour, patch.cover) if patch.cover > 1.15 else (self.colour, 1)
        return Ball(colour, area / truer, width, self.tint, patch.length - patch.width, opacity / truer)


def ball_at(scene: Scene, picture: np.ndarray, click: complex) -> tuple[Ball, Patch, list[Patch]] | None:
    """The round, moving thing under the click, or just beside it. With it come its patch, and all those near."""
    size, patch = max(picture.shape), None
    rows, columns = np.nonzero(difference(picture, scene.room) > 2 * scene.noise)
    gaps = abs(columns + 1j * rows - click)
    if not gaps.size or gaps.min() > 0.012 * size:
        return None
    close = gaps <= gaps.min() + 2
    colours = picture[rows[close], columns[close]]
    colour = colours[
        difference(colours, scene.room[rows[close], columns[close]]).argsort()[len(colours) // 2 :]
    ].mean(axis=0)
    for _ in range(3):  # each look finds its middle, and so a better colour for the next
        patches = scene.patches(picture, colour, click, size / 5)
        patch = min(patches, key=lambda patch: abs(patch.place - click) - patch.length / 2, default=None)
        if patch is None or abs(patch.place - click) > 0.6 * patch.length + 0.012 * size:
            return None
        colour = patch.colour
    if not (patch and patch.is_whole and patch.solidity > 0.92 and patch.length < 4 * patch.width):
        return None
    return (
        Ball(colour, patch.area, patch.width, patch.tint, patch.length - patch.width, patch.opacity),
        patch,
        patches,
    )
