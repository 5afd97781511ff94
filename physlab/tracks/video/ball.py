"""What the ball looks like. A place is column + row·i."""

from dataclasses import dataclass

import numpy as np

from ...checks import Floats
from ...libraries import load
from .patches import Patch, Scene, sides
from .pictures import difference


@dataclass(frozen=True)
class Ball:
    colours: Floats  # one or two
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
        is_sharper = patch.cover > 1.15 and len(self.colours) == 1
        colours, truer = (patch.colour[None], patch.cover) if is_sharper else (self.colours, 1)
        return Ball(colours, area / truer, width, self.tint, patch.length - patch.width, opacity / truer)


def ball_at(scene: Scene, picture: np.ndarray, click: complex) -> tuple[Ball, Patch] | None:
    """The round, moving thing under the click, or just beside it. With it comes its patch."""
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
    palette = colour[None]
    for look in range(4):  # each finds its middle, and so better colours for the next
        patches = scene.patches(picture, palette, click, size / 5)
        patch = min(patches, key=lambda patch: abs(patch.place - click) - patch.length / 2, default=None)
        if patch is None or abs(patch.place - click) > 0.6 * patch.length + 0.012 * size:
            return None
        if look < 3:
            palette = np.array([patch.colour, *(_second_colour(scene, picture, patch) if look == 2 else [])])
    if not (patch and patch.is_whole and patch.solidity > 0.92 and patch.length < 4 * patch.width):
        return None
    return Ball(
        palette, patch.area, patch.width, patch.tint, patch.length - patch.width, patch.opacity
    ), patch


def _second_colour(scene: Scene, picture: np.ndarray, patch: Patch) -> list[Floats]:
    """If the patch is only part of something round, the colour of the rest, unless that is a shadow."""
    column, row = round(patch.place.real), round(patch.place.imag)
    change = difference(picture, scene.room)
    ndimage = load("scipy.ndimage", "following a ball")
    blobs, _ = ndimage.label(change > max(2 * scene.noise, 0.2 * change[row, column]))
    whole = blobs == (blobs[row, column] or -1)
    if not 1.3 * patch.area < whole.sum() < 6 * patch.area:
        return []
    (width, length), gaps = sides(whole), abs(picture[whole] - patch.colour).max(axis=1)
    rest = gaps > np.quantile(gaps, 0.8) - 1
    other, behind = picture[whole][rest].mean(axis=0), scene.room[whole][rest].mean(axis=0) + 1
    is_shadow = np.ptp(other / behind) < 0.12 and other.sum() < behind.sum()
    first, second = (
        shift / (np.linalg.norm(shift) + 1e-9) for shift in (patch.colour - behind, other - behind)
    )
    is_blur = first @ second > 0.9  # only a fainter first colour
    is_round = length < 1.5 * width and whole.sum() > 0.95 * np.pi / 4 * width * length
    return [other] if is_round and not (is_shadow or is_blur) else []
