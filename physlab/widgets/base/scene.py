"""What a live view shows, as plain shapes: packed for the browser, or drawn once for a saved notebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib import patches
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .figure import arrow, new_canvas, png

INK = "ink"  # the text colour of the reader's theme
_COLUMNS = {"circles": 3, "arrows": 4, "line": 2, "dashes": 2, "dots": 2, "labels": 2}


@dataclass
class Shapes:
    """Rows of circles (x, y, r), arrows (x, y, dx, dy), or (x, y) for a line, dashes, dots or labels."""

    kind: str
    color: str
    rows: ArrayLike
    texts: list[str] = field(default_factory=list)

    def array(self) -> np.ndarray:
        return np.asarray(self.rows, dtype="<f4").reshape(-1, _COLUMNS[self.kind])


@dataclass
class Panel:
    """Shapes within (left, bottom, right, top). With axis labels it is a graph; otherwise it is to scale."""

    caption: str
    limits: tuple[float, float, float, float]
    shapes: list[Shapes]
    axis_labels: tuple[str, str] | None = None


@dataclass
class Scene:
    """The first panel is the stage, which takes the pointer. A table's first row is its header."""

    panels: list[Panel]
    readouts: dict[str, str]
    table: list[list[str]] = field(default_factory=list)

    def pack(self) -> tuple[dict[str, Any], bytes]:
        """A description for JSON, and every shape's numbers in one binary buffer."""
        arrays, panels = [], []
        for panel in self.panels:
            shapes = []
            for group in panel.shapes:
                arrays.append(group.array())
                shapes.append([group.kind, group.color, arrays[-1].size, group.texts])
            limits = [float(limit) for limit in panel.limits]
            panels.append(
                {"caption": panel.caption, "limits": limits, "axes": panel.axis_labels, "shapes": shapes}
            )
        content = {"panels": panels, "readouts": list(self.readouts.items()), "table": self.table}
        return content, b"".join(array.tobytes() for array in arrays)

    def snapshot(self) -> bytes:
        """The panels as a PNG."""
        canvas = new_canvas()
        stage, *side = self.panels
        canvas.figure.set_layout_engine("constrained")
        layout = canvas.figure.add_gridspec(max(len(side), 1), 3)
        _draw(canvas.figure.add_subplot(layout[:, :2] if side else layout[:, :]), stage)
        for row, panel in enumerate(side):
            _draw(canvas.figure.add_subplot(layout[row, 2]), panel)
        canvas.draw()
        return png(canvas)


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20, ... so that a scale changes seldom."""
    power = 10 ** np.floor(np.log10(max(value, 1e-3)))
    return float(next(step * power for step in (1, 2, 5, 10) if step * power >= value))


def history_graph(caption: str, unit: str, color: str, history: Sequence[tuple[float, float]]) -> Panel:
    """The last five seconds of a positive quantity, from (time, value) rows."""
    rows = np.array(history)
    end = max(rows[-1, 0], 5)
    rows = rows[rows[:, 0] >= end - 5]
    limits = (end - 5, 0, end, round_up(1.1 * rows[:, 1].max()))
    return Panel(caption, limits, [Shapes("line", color, rows)], ("time (s)", unit))


def _draw(axes: Axes, panel: Panel) -> None:
    left, bottom, right, top = panel.limits
    axes.set(xlim=(left, right), ylim=(bottom, top))
    axes.set_title(panel.caption, fontsize=11)
    if panel.axis_labels:
        axes.set(xlabel=panel.axis_labels[0], ylabel=panel.axis_labels[1])
    else:
        axes.set(aspect="equal", xticks=[], yticks=[])
    for group in panel.shapes:
        rows, color = group.array(), "black" if group.color == INK else group.color
        if group.kind == "circles":
            for x, y, radius in rows:
                axes.add_patch(patches.Circle((x, y), radius, edgecolor=color, facecolor=(color, 0.6)))
        elif group.kind == "arrows":
            for row in rows:
                axes.plot(*arrow(row[:2], row[2:], (top - bottom) / 36).T, color=color, linewidth=2)
        elif group.kind == "labels":
            for (x, y), text in zip(rows, group.texts, strict=True):
                axes.text(x, y, text, color=color, ha="center", va="center", parse_math=False)
        else:
            axes.plot(
                *rows.T, {"line": "-", "dashes": "--", "dots": "."}[group.kind], color=color, markersize=2
            )
