"""A screen as a still picture, for a saved notebook. It follows static/paint.js."""

import io
import math
import textwrap
import unicodedata
import warnings
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from . import palette
from .drawing import Drawing, Group
from .screen import STILL_MARGINS, STILL_ROW, STILL_WIDTH, Screen

_MARGINS = np.array(STILL_MARGINS)
_POINTS = 0.72  # in a pixel
_BRIGHTNESS = 0.3, 0.59, 0.11  # of red, green and blue
_HUGE = 20_000  # pixels. matplotlib takes for ever over a curve that is far larger


def snapshot(screen: Screen, message: str) -> bytes:
    figure = Figure(dpi=100)  # pyplot does not know of it, so it is neither shown twice nor kept alive
    paint_figure(figure, screen)
    if message:
        width = int(figure.bbox.width) // 10
        lines = [piece for line in _spelt(message).splitlines() for piece in textwrap.wrap(line, width)]
        frame = {"facecolor": "white", "edgecolor": palette.FORCE}
        figure.text(0.02, 0.96, "\n".join(lines), va="top", size=11, bbox=frame, parse_math=False)
    with warnings.catch_warnings(action="ignore"):  # of letters that the font lacks
        FigureCanvasAgg(figure).print_png(file := io.BytesIO(), pil_kwargs={"compress_level": 3})
    return file.getvalue()


def _boxes(stage: Screen, graphs: int) -> list[tuple[float, ...]]:
    """The corner and the size of the stage, and of each graph under its caption."""
    (width, height), (left, bottom, right, top) = stage.still_size(), stage.limits
    beside = STILL_WIDTH - width
    if stage.boxed:
        width = round(min(width, max(height * (right - left) / (top - bottom), 300)))
    if graphs and not stage.side:
        row = [(n * width / graphs, 0, width / graphs, STILL_ROW - 22) for n in range(graphs)]
        return [(0, STILL_ROW, width, height), *row]
    column = [
        (width + 4, height * (1 - (n + 1) / graphs), beside - 4, height / graphs - 22) for n in range(graphs)
    ]
    return [(0, 0, width, height), *column]


def paint_figure(figure: Figure, stage: Screen) -> None:
    drawings = stage.drawings()
    boxes = np.array(_boxes(stage, len(drawings) - 1), dtype=float)
    figure.set_size_inches((boxes[:, :2] + boxes[:, 2:]).max(axis=0) / figure.dpi)
    for drawing, box in zip(drawings, boxes, strict=True):
        margins = _MARGINS if drawing.axis_labels else np.zeros(4)
        corner, size = box[:2] + margins[:2], box[2:] - margins[:2] - margins[2:]
        axes = figure.add_axes(tuple(np.append(corner, size) / np.tile(figure.bbox.size, 2)))
        _paint(axes, drawing, size, centred=drawing is not stage or stage.boxed)


def _paint(axes: Axes, drawing: Drawing, size: np.ndarray, centred: bool) -> None:
    low, span = np.array(drawing.limits[:2], dtype=float), np.subtract(drawing.limits[2:], drawing.limits[:2])
    low += drawing.shift if isinstance(drawing, Screen) else 0
    if drawing.to_scale:
        spare = size * (span / size).max() - span
        low, span = low - spare * (0.5 if centred else np.array([0.5, 0])), span + spare
    axes.set(
        xlim=(low[0], low[0] + span[0]),
        ylim=(low[1], low[1] + span[1]),
        facecolor=drawing.background or "white",
    )
    axes.set_title(
        _spelt(drawing.caption),
        size=11,
        pad=4,
        loc="left",
        x=-50 / size[0] * bool(drawing.axis_labels),
        parse_math=False,
    )
    axes.spines[:].set_visible(False)
    if drawing.axis_labels:
        axes.set_xlabel(drawing.axis_labels[0], size=11, labelpad=2)
        axes.set_ylabel(drawing.axis_labels[1], size=11, labelpad=2)
        axes.tick_params(labelsize=10, length=0)
        rows = size[1] / (50 if drawing.to_scale else 28)
        axes.locator_params("x", nbins=max(int(size[0] / 50), 2), steps=[1, 2, 5, 10])
        axes.locator_params("y", nbins=max(int(rows), 2), steps=[1, 2, 5, 10])
        for axis, ticks in zip((axes.xaxis, axes.yaxis), drawing.ticks, strict=True):
            if ticks is not None:
                axis.set_ticks([place for place, _ in ticks], [label for _, label in ticks])
        axes.grid(color="#88888833")
        axes.set_axisbelow(True)
    else:
        axes.set(xticks=[], yticks=[])
    if isinstance(drawing, Screen) and drawing.photo is not None:
        left, bottom, right, top = drawing.limits
        axes.imshow(drawing.photo.pixels, extent=(left, right, bottom, top), aspect="auto")
    for order, group in enumerate(drawing.groups, 1):
        if len(group.numbers):
            _paint_group(axes, group, span / size, low + span / 2, order)
    if drawing.legend:
        texts, colors = zip(*drawing.legend, strict=True)
        rows = math.ceil(sum(8.5 * len(text) + 10 for text in texts) / size[0])
        axes.legend(
            [Line2D([], [], linewidth=0)] * len(texts), list(map(_as_label, texts)), labelcolor=colors,
            loc="upper right", ncols=math.ceil(len(texts) / rows), handlelength=0, handletextpad=0, columnspacing=1,
            borderaxespad=0.1, edgecolor="none", prop={"size": 14 * _POINTS, "weight": "bold"},
        ).set_zorder(len(drawing.groups) + 1)  # fmt: skip


def _paint_group(axes: Axes, group: Group, pixel: np.ndarray, middle: np.ndarray, order: int) -> None:
    (kind, color, width, look), rows = group.style, group.rows()
    start, rest = rows[:, :2], rows[:, 2:]
    lines: dict[str, Any] = {"color": color, "zorder": order, "capstyle": "round", "joinstyle": "round"}
    if kind == "circle":
        radii = rest[:, 0] * (pixel[0] if look == "dot" else 1)
        # A huge circle gives way to a smaller one, whose edge passes through the picture at the same place.
        excess, offsets = np.maximum(radii - _HUGE * pixel[0], 0), start - middle
        start = start - offsets * np.minimum(excess / (np.hypot(*offsets.T) + 1e-30), 1)[:, None]
        across = 2 * np.clip(radii, 1.2 * pixel[0], _HUGE * pixel[0]) * [[1], [pixel[1] / pixel[0]]]
        outlined = np.where(across[0] > 10 * pixel[0], 1.2, 0)
        fill = {"facecolor": color, "edgecolor": "#0005", "linewidth": outlined * _POINTS}
        ring = {"facecolor": "none", "edgecolor": color, "linewidth": width * _POINTS}
        discs = EllipseCollection(
            across[0], across[1], 0, units="xy", offsets=start, offset_transform=axes.transData, zorder=order,
            **(ring if look == "ring" else fill),
        )  # fmt: skip
        axes.add_collection(discs, autolim=False)
    elif kind == "capsule":
        ends = np.stack([start, rest[:, :2] + 1e-2 * pixel], axis=1)
        widths = np.clip(2 * rest[:, 2] / pixel[0], 3, _HUGE) * _POINTS
        axes.add_collection(LineCollection(list(ends), linewidths=widths, **lines), autolim=False)
    elif kind == "rect" or look == "filled":
        shapes = (
            start[:, None] + rest[:, None] * [(0, 0), (1, 0), (1, 1), (0, 1)] if kind == "rect" else [start]
        )
        axes.add_collection(PolyCollection(list(shapes), facecolor=color, zorder=order), autolim=False)
    elif kind == "line":
        dashes = (0, (7 / width, 6 / width)) if look == "dashed" and width else "solid"
        axes.add_collection(
            LineCollection([start], linewidths=width * _POINTS, linestyle=dashes, **lines), autolim=False
        )
    elif kind == "arrow":
        length = np.hypot(*(rest / pixel).T)[:, None] + 1e-9
        barb = rest * np.minimum(6 + 2.5 * width, 0.6 * length) / length
        neck, wing = start + rest - barb, 0.45 * barb[:, ::-1] * (-1, 1)
        shafts, heads = (
            np.stack([start, neck], axis=1),
            np.stack([start + rest, neck + wing, neck - wing], axis=1),
        )
        axes.add_collection(LineCollection(list(shafts), linewidths=width * _POINTS, **lines), autolim=False)
        axes.add_collection(PolyCollection(list(heads), facecolor=color, zorder=order), autolim=False)
    elif kind == "sprite":
        for row, emoji in zip(rows[:200], group.texts, strict=False):
            _paint_stand_in(axes, row, emoji, pixel[0], order)
    else:
        is_light = np.dot(to_rgb(color), _BRIGHTNESS) > 0.75
        outline = palette.INK if is_light else "#ffffffbb"
        halo = [withStroke(linewidth=2.5 * min(width, 1) ** 2 * max(width, 1) ** 0.5, foreground=outline)]
        for (x, y), text in zip(start[:200], group.texts, strict=False):
            axes.text(
                x, y, _spelt(text), color=color, size=14 * width * _POINTS, weight="bold", ha=look,
                va="center_baseline", parse_math=False, clip_on=True, zorder=order, path_effects=halo,
            )  # fmt: skip


def _paint_stand_in(axes: Axes, row: np.ndarray, emoji: str, pixel: float, order: int) -> None:
    """matplotlib has no emoji, so each is a disc with its name."""
    (x, y, size, angle_deg), name = row, _name(emoji[0]) if not emoji.isalnum() else emoji
    across, words = min(size / pixel, _HUGE), name.split()[:3]
    color = palette.SERIES[ord(emoji[0]) % 7]
    axes.scatter(x, y, (across * _POINTS) ** 2, ["white"], zorder=order)
    axes.scatter(x, y, (across * _POINTS) ** 2, [color + "44"], edgecolor=color, zorder=order)
    height = min(1.3 * across / max(map(len, words)), across / 4, 100)
    label, height = ("\n".join(words), height) if height >= 7 else (name[0].upper(), 0.6 * across)
    axes.text(
        x, y, label, size=max(height * _POINTS, 1), rotation=angle_deg, color=palette.INK, ha="center",
        va="center", parse_math=False, clip_on=True, zorder=order,
    )  # fmt: skip


def _name(symbol: str) -> str:
    return unicodedata.name(symbol, "?").lower()


def _spelt(text: str) -> str:
    """With its name for each emoji that would be a box."""
    font = get_font(findfont("DejaVu Sans"))
    return "".join(
        f"({_name(letter)})"
        if unicodedata.category(letter) == "So" and not font.get_char_index(ord(letter))
        else letter
        for letter in text.replace("\ufe0f", "").replace("\u200d", "")
    )


def _as_label(text: str) -> str:
    """A legend would take $ for mathematics, and leave out a name that starts with an underscore."""
    return "\u200b" + _spelt(text).replace("$", r"\$")
