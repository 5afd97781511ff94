"""The base of every slider view: one figure, a cached background, and only the changing artists redrawn."""

import base64
import struct
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as w
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ...checks import Floats
from .controls import ControlledView, button
from .script import Script

WIDTH, HEIGHT = 900, 360
FONT_SIZE = 12
_HEADROOM = 1.25


def new_canvas(width: int = WIDTH, height: int = HEIGHT) -> FigureCanvasAgg:
    """A figure that pyplot does not know of, so that it is neither shown twice nor kept alive."""
    return FigureCanvasAgg(Figure(figsize=(width / 100, height / 100), dpi=100, facecolor="white"))


def png(canvas: FigureCanvasAgg) -> bytes:
    """What is on the canvas now. Pillow tries row filters that cannot be turned off, and takes twice as long."""
    pixels = np.asarray(canvas.buffer_rgba())
    height, width, _ = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), dtype=np.uint8)  # each starts with 0, for "no filter"
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, 1), b"IEND"
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def circle(center: ArrayLike, radius: float) -> Floats:
    """Points round a circle."""
    angles = np.linspace(0, 2 * np.pi, 91)
    return np.add(center, radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1))


def arrow(tail: ArrayLike, vector: ArrayLike, head: float) -> Floats:
    """Points of one line that looks like an arrow on equal axes, and draws far faster than a patch."""
    start, along = complex(*np.asarray(tail)), complex(*np.asarray(vector))
    tip, barb = start + along, along * head / max(abs(along), 2 * head)
    points = np.array([start, tip, tip - barb * (1 + 0.5j), tip, tip - barb * (1 - 0.5j)])
    return np.stack([points.real, points.imag], axis=-1)


def show(line: Line2D, points: ArrayLike) -> None:
    """Give a line these (x, y) points: none, one or many."""
    line.set_data(*np.reshape(points, (-1, 2)).T)


def _add_panel(
    figure: Figure, box: tuple[int, int, int, int], xlabel: str, ylabel: str, **options: Any
) -> Axes:
    """Axes at (left, bottom, width, height) in pixels."""
    left, bottom, width, height = np.divide(box, (WIDTH, HEIGHT, WIDTH, HEIGHT))
    axes = figure.add_axes((left, bottom, width, height), **options)
    axes.set_xlabel(xlabel, fontsize=FONT_SIZE)
    axes.set_ylabel(ylabel, fontsize=FONT_SIZE)
    axes.tick_params(labelsize=FONT_SIZE - 1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e6")
    axes.set_axisbelow(True)
    return axes


def _add_legend(figure: Figure) -> None:
    """One key above all the panels, where it can never cover data."""
    figure.legend(
        loc="upper center",
        ncols=6,
        frameon=False,
        fontsize=FONT_SIZE,
        columnspacing=1.2,
        handletextpad=0.5,
        borderaxespad=0.1,
    )


class Graph:
    """A still picture with one pair of axes, in the style of the others."""

    def __init__(self, summary: str, xlabel: str, ylabel: str) -> None:
        self._summary, self._canvas = summary, new_canvas()
        self.axes = _add_panel(self._canvas.figure, (88, 52, 792, 273), xlabel, ylabel)

    def __repr__(self) -> str:
        return self._summary

    def _repr_png_(self) -> bytes:
        if not self._canvas.figure.legends:
            _add_legend(self._canvas.figure)
        self._canvas.draw()
        return png(self._canvas)


class SliderFigure(ControlledView):
    """A picture, its controls and its readouts. A view makes its lines, then implements `_draw`."""

    def __init__(self, controls: dict[str, w.Widget], summary: str) -> None:
        super().__init__(controls, summary)
        self._canvas = new_canvas()
        self._changing: list[Artist] = []
        self._background: Any = None
        self._framed: set[Axes] = set()
        self._picture, self._png = Script(["picture.js"], summary=summary), b""

    def _draw(self) -> dict[str, str]:
        """Update the lines from the controls, and return the readouts."""
        raise NotImplementedError

    def _lay_out(
        self, settings: Mapping[str, Any], buttons: Iterable[w.Widget] = (), more: Iterable[str] = ()
    ) -> None:
        rows = self._control_rows([button("Reset", self.reset), *buttons], more)
        self._open([self._picture, *rows], settings)

    def _panel(self, box: tuple[int, int, int, int], xlabel: str, ylabel: str, **options: Any) -> Axes:
        axes = _add_panel(self._canvas.figure, box, xlabel, ylabel, **options)
        axes.set_autoscale_on(False)
        return axes

    def _line(self, axes: Axes, color: str, style: str = "-", **options: Any) -> Line2D:
        """A line or set of markers that changes with the controls."""
        (line,) = axes.plot([], [], style, color=color, animated=True, **{"linewidth": 2.5, **options})
        self._changing.append(line)
        return line

    def _legend(self) -> None:
        _add_legend(self._canvas.figure)

    def _frame(self, axes: Axes, points: Iterable[ArrayLike], equal: bool = False) -> None:
        """Keep these points in view. The scale jumps seldom, since a moving scale hides the effect."""
        data = np.vstack([np.reshape(part, (-1, 2)) for part in points])
        low, high = data.min(axis=0), data.max(axis=0)
        view_low, view_high = np.transpose([axes.get_xlim(), axes.get_ylim()])
        filled = (high - low) / (view_high - view_low)
        inside = np.all((view_low <= low) & (high <= view_high))
        if axes in self._framed and inside and (filled.max() if equal else filled.min()) > 0.3:
            return
        span = np.maximum(high - low, 1e-9) * _HEADROOM
        if equal:
            pixels = axes.bbox.size
            span = pixels * (span / pixels).max()
        # Spare room goes where the data is likely to grow: away from the origin.
        share_below = np.maximum(-low, 0) / np.maximum(np.maximum(-low, 0) + np.maximum(high, 0), 1e-300)
        low = low - (span - (high - low)) * np.clip(share_below, 0.1 * equal, (0.9, 0.15))
        axes.set(xlim=(low[0], low[0] + span[0]), ylim=(low[1], low[1] + span[1]))
        self._framed.add(axes)
        self._background = None

    def _restart(self) -> None:
        self._framed.clear()

    def _redraw(self) -> None:
        self.readouts = self._draw()
        if self._background is None:
            self._canvas.draw()
            self._background = self._canvas.copy_from_bbox(self._canvas.figure.bbox)
        else:
            self._canvas.restore_region(self._background)
        for artist in self._changing:
            self._canvas.figure.draw_artist(artist)
        self._png, readouts = png(self._canvas), list(self._shown(self.readouts).items())
        self._picture.show(png=base64.b64encode(self._png).decode(), readouts=readouts)

    def _still(self) -> tuple[bytes, dict[str, str]]:
        return self._png, self.readouts


def fixed(value: float, digits: int = 3, sign: str = "") -> str:
    """A number to so many decimals, with no "-0.000"."""
    return f"{value:{sign}z.{digits}f}"


def draw_ground(axes: Axes) -> None:
    axes.axhspan(-1e5, 0, color="#ece7dc", zorder=0)
    axes.axhline(0, color="#8a8272", linewidth=1)
