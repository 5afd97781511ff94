"""The per-frame steppers against the true path, for lesson 05."""

import math

import numpy as np

from ...flight.passes import Path
from ...flight.steppers import step_article_faulty, step_euler, step_rk4, step_semi_implicit
from ...rules.races import stepped_throw, true_throw
from ...vectors import as_pairs
from ..view import palette
from ..view.controls import Choice, Readout, Slider
from ..view.drawing import log_ticks
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery

_RATES = (1, 2, 3, 5, 8, 15, 30, 60)
_STEPPERS = {  # each with its colour, and the mark that is its second cue
    "Euler": (step_euler, palette.SUBJECT, "●"),
    "semi-implicit": (step_semi_implicit, "#B36B00", "■"),
    "RK4": (step_rk4, "#B0508A", "▲"),
    "faulty code": (step_article_faulty, palette.INK, "✕"),
}


class StepperLab(Lab):
    """Steppers at a chosen frame rate, for a throw at 40 m/s and 45°."""

    summary = (
        "Four steppers against the true path, and a graph of their error against frame rate, on log axes."
    )
    frame_rate = Slider("Frames a second", 3, 1, 60, 1, whole=True)
    body = Choice("Body", "baseball", ["baseball", "pumpkin", "table-tennis ball"])
    readouts = [Readout(f"Error after 1 s: {name}") for name in _STEPPERS]

    def draw(self, screen: Screen) -> None:
        rate, body = round(self.frame_rate), self.body
        true_path = as_pairs(Path.of(true_throw(body), 81).places)
        reach, top = true_path.max(axis=0)
        scenery.landscape(screen, -0.15 * reach, 1.15 * reach, 1.4 * top)
        screen.fill(-0.15 * reach, -0.13 * reach, 1.15 * reach, 1.4 * top)  # a faulty path goes underground
        screen.axis_labels, screen.side = ("x (m)", "y (m)"), 0.38
        screen.legend = [("╌ true path", palette.IDEAL)]
        graph = screen.panel("Error after 1 s (m)", (-0.07, -11, 1.85, 4), ("frames a second", ""))
        graph.ticks = log_ticks([1, 3, 10, 30, 60]), log_ticks(10.0 ** np.arange(-9, 4, 3))
        rates = [*(other for other in _RATES if other < rate), rate]  # higher ones are there to be guessed
        for name, (step, color, mark) in _STEPPERS.items():
            path, error = stepped_throw(step, body, rate, True)
            screen.legend.append((f"{mark} {name}", color))
            screen.line(path, color)
            for place in path[1 :: math.ceil(rate / 4)][:30]:
                screen.text(place, mark, color, size=0.8)
            errors = np.log10([(other, stepped_throw(step, body, other, False)[1]) for other in rates])
            graph.line(errors[np.isfinite(errors[:, 1])], color)
            if math.isfinite(error):
                graph.text(np.log10([rate, error]), mark, color, size=1.3)
            screen.readout(
                f"Error after 1 s: {name}", f"{error:.3g} m" if math.isfinite(error) else "blew up"
            )
        screen.line(true_path, palette.IDEAL, dashed=True)
