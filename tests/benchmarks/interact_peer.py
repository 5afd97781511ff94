"""A view's figure as it would be under `interact`: the same physics and lines, on a new pyplot figure."""

import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, interact

from physlab.widgets.view import snapshot


def under_interact(view, name):
    control = view.controls[name]
    view._redraw = lambda: None  # the view only computes; it draws nothing

    def draw(value):
        control.value = value
        view._paint()
        snapshot.paint_figure(plt.figure(dpi=100), view.runner.screen)
        plt.show()
        print(view.runner.screen.readouts)

    interact(draw, value=FloatSlider(control.value, min=control.min, max=control.max, step=control.step))
