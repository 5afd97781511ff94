"""A view's figure as it would be under `interact`: the same physics and lines, on a new pyplot figure."""

import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, interact
from matplotlib import patches

from physlab.widgets.base import snapshot
from physlab.widgets.base.live import LiveCanvas


def copy_panel(original, figure):
    axes = figure.add_axes(
        original.get_position(), xlabel=original.get_xlabel(), ylabel=original.get_ylabel()
    )
    axes.set(xlim=original.get_xlim(), ylim=original.get_ylim(), title=original.get_title("left"))
    axes.set(xticks=original.get_xticks(), yticks=original.get_yticks())
    axes.grid()
    for line in original.lines:
        style = {
            name: getattr(line, f"get_{name}")()
            for name in ("color", "ls", "lw", "marker", "ms", "label", "drawstyle")
        }
        axes.plot(*line.get_data(), **style)
    for disc in original.patches:
        if isinstance(disc, patches.Circle):
            axes.add_patch(patches.Circle(disc.center, disc.radius, fc=disc.get_fc(), label=disc.get_label()))
    axes.set(xlim=original.get_xlim(), ylim=original.get_ylim())


def under_interact(view, name):
    control = view.controls[name]
    view._redraw = lambda: None  # the view only computes; it draws nothing

    def draw(value):
        control.value = value
        if isinstance(view, LiveCanvas):
            view._paint()
            snapshot.paint_figure(plt.figure(dpi=100), view._screen.drawings(), boxed=False)
            readouts = view._screen.readouts
        else:
            readouts = view._draw()
            figure = plt.figure(figsize=view._canvas.figure.get_size_inches(), dpi=100)
            for axes in view._canvas.figure.axes:
                copy_panel(axes, figure)
            figure.legend(loc="upper center", ncols=6)
        plt.show()
        print(readouts)

    interact(draw, value=FloatSlider(control.value, min=control.min, max=control.max, step=control.step))
