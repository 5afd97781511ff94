"""What a game is handed: somewhere to draw, its readouts and graphs, the time, and the player's input."""

import math
import reprlib
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import checks as check
from . import palette
from .drawing import Drawing, Limits
from .hiding import Hidden
from .keyboard import Keyboard
from .slips import no_such_attribute
from .tables import Table

MOST_READOUTS = 24
MOST_GRAPHS = 4
GRAPH_SECONDS = 5
MOST_SOUNDS = 6  # in one frame
SOUNDS = "hit", "coin", "shot", "win", "lose"  # which sound.js makes
_GRIP_PIXELS = 22
_KNOB_PIXELS = 13  # how near a knob must be, to be taken in place of the thing that it lies on
STILL_WIDTH, STILL_HEIGHT = 900, 420
STILL_ROW = 170  # the height of graphs that stand under the stage
STILL_MARGINS = 62, 44, 16, 8  # round numbered axes: left, bottom, right, top
Curves = dict[str, tuple[str, deque[tuple[float, float]]]]  # by name, a colour and the (time, value) rows


class Photo(NamedTuple):
    pixels: np.ndarray  # RGB
    file: bytes  # the same, for a page


class Handle(NamedTuple):
    x: float
    y: float
    radius: float
    drag: Callable[[float, float], None]


class Screen(Drawing):
    """The stage, in metres with y up. docs/games.md lists what is public."""

    _is_made = False

    def __init__(self, dt: float = 1 / 60, pixels: tuple[float, float] = (900, 420)) -> None:
        super().__init__((0, 0, 16, 9), to_scale=True)
        self.background = palette.PAPER
        self.dt, self.time = dt, 0.0
        self._pointer: tuple[float, float] | None = None
        self.gave_no_pointer = False  # was it asked for, and None, since the last wipe?
        self.pressed = self.clicked = False
        self.keyboard = Keyboard()
        self.shift = 0.0, 0.0  # how far the camera has moved
        self.sounds: list[tuple[str | float, float]] = []  # which the page has not yet been told of
        self.readouts: dict[str, str] = {}
        self.tables: list[Table] = []
        self.panels: list[Drawing] = []
        self.handles: dict[Any, Handle] = {}
        self.dragged: Handle | None = None
        self.hidden = Hidden()
        self.pixels = pixels  # the stage's width and height in the browser
        self.font = 14.0  # and the height of its usual text
        self.photo: Photo | None = None  # under the shapes and as large as the limits
        self.aside = ""  # sentences that stand beside the stage
        self.notice = ""  # and one that stands on it
        self.side = 0.27  # the share of the width that graphs and sentences take. With 0, they go underneath
        self.aspect = 1.15  # the stage is at least so many times wider than it is high
        self.boxed = True  # has it edges of its own? If not, the browser shows as much round it as fits
        self._histories: dict[str, Curves] = {}
        self._is_made = True

    if not TYPE_CHECKING:  # or mypy would let any name pass

        def __setattr__(self, name: str, value: Any) -> None:
            """A misspelt name would otherwise be a new attribute, which does nothing."""
            if self._is_made and name not in self.__dict__:
                ours = getattr(type(self), name, None)
                if ours is None:
                    raise no_such_attribute(self, name)
                if callable(ours):
                    raise AttributeError(
                        f"screen.{name} is called with brackets, and no `=`: screen.{name}(...)"
                    )
            object.__setattr__(self, name, value)

        def __getattr__(self, name: str) -> Any:
            raise no_such_attribute(self, name)

    def afresh(self, dt: float) -> "Screen":
        """A new screen on the same page."""
        new = Screen(dt, self.pixels)
        new.pressed, new.font, new.hidden, new.keyboard = self.pressed, self.font, self.hidden, self.keyboard
        new.keyboard.forget_tick()
        return new

    def shows(self, *names: str) -> bool:
        """May something be drawn that gives these controls or readouts away?"""
        return self.hidden.allows(names)

    @property
    def pointer(self) -> tuple[float, float] | None:
        """Where the mouse or finger is, if it is on the picture."""
        self.gave_no_pointer |= self._pointer is None
        return self._pointer

    @pointer.setter
    def pointer(self, place: tuple[float, float] | None) -> None:
        self._pointer = place

    @property
    def keys(self) -> set[str]:
        """The names of the keys that are down."""
        return self.keyboard.read().down

    @property
    def tapped(self) -> set[str]:
        """Those that went down since the last frame."""
        return self.keyboard.read().tapped

    @property
    def released(self) -> set[str]:
        """Those that came up since the last frame."""
        return self.keyboard.read().released

    @property
    def camera(self) -> tuple[float, float]:
        """The point at the picture's centre."""
        left, bottom, right, top = self.limits
        return (left + right) / 2 + self.shift[0], (bottom + top) / 2 + self.shift[1]

    @camera.setter
    def camera(self, center: ArrayLike) -> None:
        (x, y), (left, bottom, right, top) = check.point("camera", center).tolist(), self.limits
        self.shift = x - (left + right) / 2, y - (bottom + top) / 2

    @property
    def pixel(self) -> float:
        """About how many metres one pixel is."""
        left, bottom, right, top = self.limits
        return max((right - left) / self.pixels[0], (top - bottom) / self.pixels[1])

    def fill(self, left: float, bottom: float, right: float, top: float) -> None:
        """Show at least this much, and widen it to the stage's own shape: both ways across, and upwards."""
        self.boxed, self.limits = False, (left, bottom, right, top)
        width, height = (size * self.pixel for size in self.pixels)
        self.limits = (left + right - width) / 2, bottom, (left + right + width) / 2, bottom + height

    def as_graph(self, limits: Limits, x_label: str = "", y_label: str = "") -> None:
        """Make the stage itself a graph, whose axes have scales of their own."""
        self.limits, self.axis_labels = limits, (x_label, y_label)
        self.to_scale, self.boxed, self.background = False, False, ""

    def readout(self, label: str, value: Any) -> None:
        """Show a number, or anything else, with the picture. It stays until it is replaced."""
        label = str(label)[:80]
        if label not in self.readouts and len(self.readouts) == MOST_READOUTS:
            raise ValueError(
                f"there may be at most {MOST_READOUTS} readouts. Keep a label the same from frame to frame"
            )
        self.readouts[label] = _as_text(value)[:200]

    def graph(self, label: str, value: float | Mapping[str, float], color: Any = "blue") -> None:
        """Plot a number against time, beside the picture, or with {name: number} several, in their own colours."""
        label, curves = str(label)[:80], self._histories.get(str(label)[:80], {})
        if not curves and len(self._histories) == MOST_GRAPHS:
            raise ValueError(
                f"there may be at most {MOST_GRAPHS} graphs. Keep a label the same from frame to frame"
            )
        for name, number in value.items() if isinstance(value, Mapping) else [("", value)]:
            name, number = str(name)[:40], check.number("value", number)
            if name not in curves:
                if len(curves) == len(palette.SERIES):
                    raise ValueError(
                        f"a graph may have at most {len(curves)} curves. Keep a name the same from frame to frame"
                    )
                curves[name] = palette.code(palette.SERIES[len(curves)] if curves else color), deque()
            self._histories[label], (_, history) = curves, curves[name]
            if history and history[-1][0] == self.time:
                history.pop()
            history.append((self.time, number))
            while history[0][0] < self.time - GRAPH_SECONDS:
                history.popleft()

    def sound(self, sound: str | float, volume: float = 1) -> None:
        """Play "hit", "coin", "shot", "win", "lose", or a beep of so many hertz. A volume above 1 counts as 1."""
        if not isinstance(sound, str):
            sound = check.number("sound, as a pitch in hertz,", sound, 20, 20_000)
        elif sound not in SOUNDS:
            raise ValueError(
                f"sound must be {', '.join(map(repr, SOUNDS))} or a pitch in hertz, got {reprlib.repr(sound)}"
            )
        self.sounds = [*self.sounds, (sound, min(check.number("volume", volume, 0), 1))][-MOST_SOUNDS:]

    def handle(
        self,
        name: Any,
        position: ArrayLike,
        drag: Callable[[float, float], None],
        radius: float = 0,
        color: Any = None,
    ) -> None:
        """Let the player drag what is here, which calls drag(x, y). With a colour, a knob is drawn to show it.

        Name it after the control that it moves, or a tuple of them, and it is hidden when they are.
        """
        if not self.shows(*(name if isinstance(name, tuple) else [name])):
            return
        x, y = check.point("position", position).tolist()
        self.handles[name] = Handle(x, y, float(radius), drag)
        if color is not None:
            self.circle((x, y), 10 * self.pixel, "#ffffffcc")
            self.circle((x, y), 10 * self.pixel, color, fill=False)
            self.circle((x, y), 4 * self.pixel, color)

    def handle_at(self, x: float, y: float) -> Handle | None:
        """The nearest knob. Of things with a size of their own, the one on top, unless a centre is pointed at."""
        grip, found = _GRIP_PIXELS * self.pixel, []
        for handle in reversed(self.handles.values()):
            distance = math.hypot(handle.x - x, handle.y - y)
            if distance <= max(handle.radius, grip):
                is_pointed_at = handle.radius <= grip or distance <= 4 * self.pixel
                found.append((distance if is_pointed_at else _KNOB_PIXELS * self.pixel, handle))
        return min(found, key=lambda each: each[0])[1] if found else None

    def panel(self, caption: str, limits: Limits, axis_labels: tuple[str, str] | None = None) -> Drawing:
        """A further drawing beside the stage: a graph, or with no axes a picture to scale."""
        self.panels.append(Drawing(limits, caption, axis_labels, to_scale=axis_labels is None))
        return self.panels[-1]

    def wipe(self) -> None:
        super().wipe()
        self.panels, self.handles, self.tables, self.notice = [], {}, [], ""
        self.gave_no_pointer = False

    def described(self) -> dict[str, Any]:
        return super().described() | {"shift": self.shift}

    def still_size(self) -> tuple[int, int]:
        """The room that this stage has in a still picture."""
        width = STILL_WIDTH * (1 - max(self.side, 0.32) if self.side and len(self.drawings()) > 1 else 1)
        return round(width), round(
            STILL_HEIGHT if self.side else min(STILL_HEIGHT, 1.1 * width / self.aspect)
        )

    def still_pixels(self) -> tuple[float, float]:
        """And that within its axes."""
        left, bottom, right, top = STILL_MARGINS if self.axis_labels else (0, 0, 0, 0)
        width, height = self.still_size()
        return width - left - right, height - bottom - top

    def drawings(self) -> list[Drawing]:
        """The stage, and then all that stands beside it."""
        if "graphs" in self.hidden:
            return [self]
        return [
            self,
            *self.panels,
            *(_history_graph(label, curves) for label, curves in self._histories.items()),
        ]


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20, ... so that a scale changes seldom."""
    power = 10 ** np.floor(np.log10(max(value, 1e-9)))
    return float(next(step * power for step in (1, 2, 5, 10) if step * power >= value))


def _history_graph(label: str, curves: Curves) -> Drawing:
    lines = [(color, np.array(history)) for color, history in curves.values()]
    rows = np.vstack([line for _, line in lines])
    end, low, high = max(rows[:, 0].max(), GRAPH_SECONDS), rows[:, 1].min(), rows[:, 1].max()
    bottom = -round_up(-1.05 * low) if low < -1e-9 else 0
    top = round_up(1.05 * high) if high > 1e-9 else (0 if bottom else 1)
    graph = Drawing((end - GRAPH_SECONDS, bottom, end, top), label, ("time (s)", ""))
    graph.legend = [(name, color) for name, (color, _) in curves.items() if name]
    for color, line in lines:
        graph.line(line, color, width=2.5)
    return graph


def _as_text(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return f"{value:z.6g}"
    if (isinstance(value, Sequence) and not isinstance(value, str | bytes)) or getattr(value, "ndim", 0) == 1:
        return ", ".join(map(_as_text, islice(value, 20)))
    return str(value)
