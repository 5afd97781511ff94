"""Ground, cannon, target and banner, made of the same drawing calls that a student's game has."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ....vectors import as_pairs
from ...view import palette
from ...view.screen import Screen


class Look(NamedTuple):
    sky: str
    surface: str
    soil: str
    rock: str
    iron: str = palette.IRON
    ball: str = palette.SUBJECT


EARTH = Look(palette.SKY, palette.GRASS, palette.SOIL, palette.ROCK)
NOWHERE = Look(palette.PAPER, "#9AA5B1", "#D5DAE0", "#B4BCC6")
LOOKS = {
    "Earth": EARTH,
    "Moon": Look("#131927", "#8B8F96", "#C9CBCF", "#6F747C", iron="#B8C2CC", ball=palette.THIRD),
    "Mars": Look("#F6DFC4", "#B5583A", "#E3B191", "#C07F5E"),
    "Jupiter": Look("#F8ECD2", "#C79A62", "#EBD3AE", "#D2B48C"),
}


def landscape(screen: Screen, left: float, right: float, top: float) -> None:
    """Show at least this much sky, over a strip of ground."""
    pixel = max((right - left) / screen.pixels[0], top / max(screen.pixels[1] - 26, 26))
    screen.fill(left, -26 * pixel, right, top)
    ground(screen)


def ground(screen: Screen, look: Look = EARTH) -> None:
    """Sky above y = 0, and ground that runs on as far as the picture does."""
    screen.background, left, far = look.sky, screen.limits[0], 3000 * screen.pixel
    screen.rect((left - far, -far), (3 * far, far), look.soil)
    screen.rect((left - far, -6 * screen.pixel), (3 * far, 6 * screen.pixel), look.surface)


def clouds(screen: Screen, drift: float = 0) -> None:
    """`drift` is how far the wind has carried them."""
    left, _, right, top = screen.limits
    width = right - left
    for share, height, size in (0.1, 0.8, 0.03), (0.42, 0.9, 0.022), (0.72, 0.74, 0.034):
        x, size = left + (1.4 * share * width + drift) % (1.4 * width) - 0.2 * width, size * width
        puffs = np.array([(-1.1, 0, 0.6), (-0.3, 0.35, 0.95), (0.7, 0.15, 0.75), (1.4, 0, 0.6)])
        turn = np.exp(1j * np.linspace(0, np.pi, 12))
        for dx, lift, radius in puffs * size:
            dome = x + dx + 1j * height * top + radius * turn.real + 1j * (radius + lift) * turn.imag
            screen.line(as_pairs(dome), "white", fill=True)


def wind(screen: Screen, speed: float, time: float) -> None:
    """Gusts that drift across the sky, longer in a stronger wind."""
    if speed and screen.shows("wind"):
        (left, _, right, top), length = screen.limits, np.sign(speed) * (24 + 3 * abs(speed)) * screen.pixel
        gusts = np.arange(9)
        x = left + (0.38 * gusts * (right - left) + speed * time) % (right - left)
        screen.arrow(
            np.column_stack([x - length / 2, (0.14 + 0.085 * gusts) * top]), (length, 0), "#7FAFCF", width=2
        )
        screen.legend.append((f"wind, {abs(speed):g} m/s", "#3D7BA6"))


def cliff(screen: Screen, height: float, dot: float, look: Look = EARTH) -> None:
    """Rock to the left of x = 0. Its face leans back, so that a ball that is dropped from its edge falls clear."""
    if height > 0:
        back, edge, turf = -3000 * dot, -2 * dot, min(6 * dot, height)
        face = [(edge, height), (-15 * dot, 0.8 * height), (-11 * dot, 0.4 * height), (-16 * dot, 0)]
        screen.line([(back, 0), (back, height), *face], look.rock, fill=True)
        screen.rect((back, height - turf), (edge - back, turf), look.surface)


def cannon(screen: Screen, pivot: ArrayLike, angle_deg: float, size: float, look: Look = EARTH) -> None:
    """A barrel about 3 sizes long, on a wheel of radius `size`."""
    middle, heading = complex(*np.asarray(pivot)), np.exp(1j * np.radians(angle_deg)) * size
    breech = -0.5 + 0.72 * np.exp(1j * np.linspace(np.pi / 2, 3 * np.pi / 2, 9))
    barrel = np.append(breech, [2.5 - 0.5j, 2.5 - 0.66j, 2.95 - 0.66j, 2.95 + 0.66j, 2.5 + 0.66j, 2.5 + 0.5j])
    screen.line(as_pairs(middle + heading * barrel), look.iron, fill=True)
    screen.circle(pivot, size, "#B07A45")
    for spoke in np.exp(1j * np.pi * np.arange(3) / 3) * 0.9 * size:
        screen.line(as_pairs(np.array([middle - spoke, middle + spoke])), "#6B4423")
    screen.circle(pivot, 0.25 * size, "#6B4423")


def targets(screen: Screen, centers: ArrayLike, radius: float, color: str = palette.OTHER) -> None:
    for share, ring in (1, color), (0.66, "white"), (0.33, color):
        screen.circle(centers, share * radius, ring)


def banner(screen: Screen, text: str, color: str = palette.INK) -> None:
    left, bottom, right, top = screen.limits
    screen.text(((left + right) / 2, bottom + 0.78 * (top - bottom)), text, color, size=1.8)


def momenta_reach(each: np.ndarray, middle: np.ndarray) -> np.ndarray:
    """How far to show, across and up from `middle`, to hold these arrows from tip to tail."""
    across, up = 1.15 * abs(np.vstack([(0, 0), each.cumsum(axis=0)]) - middle).max(axis=0) + 1e-12
    return np.array([across, up + across / 5])


def momenta(screen: Screen, caption: str, each: np.ndarray, middle: np.ndarray, reach: np.ndarray) -> None:
    """A panel of momentum arrows, tip to tail."""
    tips, (left, bottom), (right, top) = each.cumsum(axis=0), middle - reach, middle + reach
    panel = screen.panel(caption, (left, bottom, right, top))
    panel.line(np.array([(0, 0), tips[-1]]) - (0, reach[0] / 8), palette.IDEAL, dashed=True)
    panel.arrow(tips[:-1], each[1:], palette.OTHER)
    panel.arrow((0, 0), each[0], palette.SUBJECT)
