"""The kernel's resident memory after each lesson, and after many slider moves."""

import nbformat
from nbclient import NotebookClient

from physlab.kit.course import lessons

MEASURE = """
def _measure():
    import random
    import psutil
    from ipywidgets import FloatSlider
    from physlab.widgets import View

    views = [view for view in Out.values() if isinstance(view, View)]
    sliders = [c for view in views for c in view.controls.values() if isinstance(c, FloatSlider)]
    chance, sizes = random.Random(0), [psutil.Process().memory_info().rss]
    for _ in range(2):
        for _ in range(500):
            slider = chance.choice(sliders)
            slider.value = chance.uniform(slider.min, slider.max)
        sizes.append(psutil.Process().memory_info().rss)
    print(*(round(size / 1e6) for size in sizes))
_measure()
"""


def rows():
    for lesson in lessons():
        notebook = nbformat.read(lesson, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(MEASURE))
        NotebookClient(notebook, store_widget_state=False).execute()
        start, half, end = notebook.cells[-1].outputs[-1].text.split()
        yield f"{lesson.stem}: run, +500 moves, +1,000", f"{start}, {half}, {end} MB", "", ""
