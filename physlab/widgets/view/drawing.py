"""The drawing calls. They collect plain shapes, which a browser or matplotlib then paints."""

import array
import math
import reprlib
from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import checks as check
from ...checks import LARGEST, Floats
from ...collisions.contact import Circle
from ...collisions.wall import Wall
from ...collisions.world import World
from ...flight.passes import Path
from ...flight.trajectory import Trajectory
from ...vectors import as_pairs
from . import palette
from .slips import as_in

MOST_SHAPES = 20_000  # in one frame. Each point of a line counts as one
COLUMNS = {"circle": 3, "capsule": 5, "rect": 4, "arrow": 4, "line": 2, "text": 2, "sprite": 4}
Limits = tuple[float, float, float, float]  # left, bottom, right, top
Ticks = list[tuple[float, str]] | None  # None for round numbers
_PLAIN = int | float


class Style(NamedTuple):
    kind: str
    color: str
    width: float = 0  # of a line in pixels, or the size of text against the usual
    look: str = ""  # "dashed", "filled", "ring", "dot", "flipped", or where text lies against its position


class Group(NamedTuple):
    """Shapes of one style, drawn one after another."""

    style: Style
    numbers: array.array
    texts: list[str]

    def rows(self) -> np.ndarray:
        return np.array(self.numbers, dtype=float).reshape(-1, COLUMNS[self.style.kind])


class Drawing:
    """Shapes within `limits`. With `axis_labels` it has numbered axes, and unless `to_scale` it is a graph."""

    def __init__(
        self,
        limits: Limits,
        caption: str = "",
        axis_labels: tuple[str, str] | None = None,
        to_scale: bool = False,
    ) -> None:
        self.limits, self.caption, self.axis_labels, self.to_scale = limits, caption, axis_labels, to_scale
        self.background = ""
        self.ticks: tuple[Ticks, Ticks] = None, None
        self.legend: list[tuple[str, str]] = []  # coloured words along the top
        self.groups: list[Group] = []
        self._shapes = 0

    @as_in('(3, 4), 1, color="red", fill=False')
    def circle(self, center: ArrayLike, radius: ArrayLike, color: Any = "blue", *, fill: bool = True) -> None:
        """One disc, or with arrays many, which may have a colour each. Without `fill` it is a ring."""
        if _is_several(color):
            centers = _points("center", center)
            if len(color) != len(centers):
                raise ValueError(f"color must be one colour or {len(centers)}, got a list of {len(color)}")
            radii = check.one_each("radius", radius, len(centers), low=0)
            for place, size, own in zip(centers.tolist(), radii.tolist(), color, strict=True):
                self.circle(place, size, palette.code(own), fill=fill)
            return
        style = Style("circle", palette.code(color), 2, "" if fill else "ring")
        if _is_plain(center) and isinstance(radius, _PLAIN) and 0 <= radius <= LARGEST:
            self._group(style, 1).numbers.extend((*center, radius))
            return
        centers = _points("center", center)
        self._add(style, np.column_stack([centers, check.one_each("radius", radius, len(centers), low=0)]))

    def dots(self, points: ArrayLike, color: Any, pixels: float = 5) -> None:
        """Discs whose size is the same at any scale."""
        places = _points("points", points)
        style = Style("circle", palette.code(color), 0, "dot")
        self._add(style, np.column_stack([places, np.full(len(places), pixels)]))

    @as_in("[(0, 0), (3, 3)], width=4")
    def line(
        self,
        points: ArrayLike,
        color: Any = "blue",
        *,
        width: float = 2,
        dashed: bool = False,
        fill: bool = False,
    ) -> None:
        """A line through the points, `width` pixels wide. With `fill` it is the outline of a solid shape."""
        look = "filled" if fill else "dashed" if dashed else ""
        style = Style("line", palette.code(color), check.number("width", width, 0, 100), look)
        self._add(style, check.rows("points", points, MOST_SHAPES))

    @as_in('(3, 4), (2, 1), color="red"')
    def rect(self, corner: ArrayLike, size: ArrayLike, color: Any = "blue") -> None:
        """A rectangle, from its lower left corner and its (width, height)."""
        self._add(
            Style("rect", palette.code(color)),
            np.append(check.point("corner", corner), check.point("size", size)),
        )

    @as_in("(3, 4), (2, 1), width=4")
    def arrow(self, tail: ArrayLike, vector: ArrayLike, color: Any = "green", *, width: float = 3) -> None:
        """An arrow from `tail` to `tail` + `vector`, or with arrays many."""
        tails = _points("tail", tail)
        rows = np.hstack([tails, check.one_point_each("vector", vector, len(tails))])
        self._add(Style("arrow", palette.code(color), check.number("width", width, 0, 100)), rows)

    @as_in('(3, 4), "Hello", size=2')
    def text(
        self,
        position: ArrayLike,
        text: Any,
        color: Any = palette.INK,
        *,
        size: float = 1,
        align: str = "center",
    ) -> None:
        """Text at a position. `size` is against the usual size, and `align` is left, center or right."""
        if align not in ("left", "center", "right"):
            raise ValueError(f"align must be 'left', 'center' or 'right', got {align!r}")
        style = Style("text", palette.code(color), check.number("size", size, 0.1, 20), align)
        self._add(style, check.point("position", position)).texts.append(str(text)[:200])

    @as_in('(3, 4), "🚀", size=2')
    def sprite(
        self, center: ArrayLike, emoji: str, size: float = 1, angle_deg: float = 0, *, flip: bool = False
    ) -> None:
        """An emoji, `size` metres across, turned anticlockwise. With `flip` it faces the other way."""
        if not isinstance(emoji, str) or not 0 < len(emoji) <= 16 or "." in emoji:
            raise ValueError(f'emoji must be one emoji in quotes, such as "🚀", got {reprlib.repr(emoji)}')
        shape = check.number("size", size, 0), check.number("angle_deg", angle_deg) % 360
        row = np.append(check.point("center", center), shape)
        self._add(Style("sprite", palette.INK, look="flipped" if flip else ""), row).texts.append(emoji)

    def draw(self, thing: World | Wall | Circle | Trajectory, color: Any = None) -> None:
        """A World with its walls, a Wall, a Circle, or the path of a Trajectory. A World takes {tag: color}."""
        chosen = "blue" if color is None else color
        if isinstance(thing, World):
            thing.check()
            self._walls(thing.walls, None)
            if isinstance(color, Mapping):
                chosen = [
                    color.get(tag, "blue") if isinstance(tag, Hashable) else "blue" for tag in thing.tags
                ]
            self.circle(thing.positions, thing.radii, chosen)
        elif isinstance(thing, Wall):
            self._walls([thing], color)
        elif isinstance(thing, Circle):
            self.circle(thing.center, thing.radius, chosen)
        elif isinstance(thing, Trajectory):
            self._count(np.size(thing.flight_time))
            for path in Path.of(thing, 81).places.reshape(81, -1).T:
                self.line(as_pairs(path), chosen)
        else:
            raise TypeError(
                f"thing must be a World, Wall, Circle or Trajectory, got a {type(thing).__name__}"
            )

    @property
    def is_full(self) -> bool:
        return self._shapes > MOST_SHAPES

    def wipe(self) -> None:
        self.groups, self.legend, self._shapes = [], [], 0

    def described(self) -> dict[str, Any]:
        """For paint.js, which takes the `numbers` apart from this."""
        return {
            "caption": self.caption,
            "limits": [float(limit) for limit in self.limits],
            "axes": self.axis_labels,
            "toScale": self.to_scale,
            "background": self.background,
            "ticks": self.ticks,
            "key": self.legend,
            "shapes": [[*group.style, len(group.numbers), group.texts] for group in self.groups],
        }

    def numbers(self) -> bytes:
        return b"".join(group.numbers for group in self.groups)

    def _walls(self, walls: list[Wall], color: Any) -> None:
        group = self._group(
            Style("capsule", palette.code(palette.IRON if color is None else color)), len(walls)
        )
        for wall in walls:
            group.numbers.extend(wall.numbers)

    def _add(self, style: Style, rows: Floats) -> Group:
        group = self._group(style, rows.size // COLUMNS[style.kind])
        group.numbers.frombytes(rows.astype(np.float32).tobytes())
        return group

    def _group(self, style: Style, shapes: int) -> Group:
        self._count(shapes)
        if style.kind == "line" or not self.groups or self.groups[-1].style != style:
            self.groups.append(Group(style, array.array("f"), []))
        return self.groups[-1]

    def _count(self, shapes: int) -> None:
        self._shapes += max(shapes, 1)
        if self.is_full:
            raise ValueError(
                f"one frame may have at most {MOST_SHAPES:,} shapes and points. "
                "Is the `yield` inside the loop, and does a list grow for ever?"
            )


def log_ticks(values: Iterable[float]) -> Ticks:
    """For an axis along which the logarithms are drawn."""
    return [(math.log10(value), f"{value:g}".replace("e-0", "e-")) for value in values]


def _is_several(color: Any) -> bool:
    """Numbers alone are one colour's red, green and blue."""
    return isinstance(color, list | tuple | np.ndarray) and not (len(color) and isinstance(color[0], Real))


def _is_plain(point: Any) -> bool:
    """One good point? NumPy's checks would take ten times as long, and a game may draw hundreds."""
    try:
        x, y = point if isinstance(point, tuple | list | np.ndarray) else ()
    except (TypeError, ValueError):
        return False
    return isinstance(x, _PLAIN) and isinstance(y, _PLAIN) and abs(x) <= LARGEST and abs(y) <= LARGEST


def _points(name: str, value: Any) -> Floats:
    """One point, or any number of them, as rows."""
    if isinstance(value, list) and not value:
        return np.empty((0, 2))
    return check.points(name, value).reshape(-1, 2)
