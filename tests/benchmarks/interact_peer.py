"""A view's figure as it would be under `interact`: the same physics and lines, on a new pyplot figure."""

import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, interact

from physlab.widgets.view import snapshot


def under_interact(view, name):
    runner, control = view.runner, view.controls[name]

    def draw(value):
        runner.set(name, value)
        runner.paint()
        snapshot.paint_figure(plt.figure(dpi=100), runner.screen)
        plt.show()
        print(runner.screen.readouts)

    interact(draw, value=FloatSlider(control.value, min=control.min, max=control.max, step=control.step))
