"""Labelled controls, and the box that holds them for both kinds of view."""

import html
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from ... import checks as check
from .static import static

READOUTS_TYPE = "application/vnd.physlab.readouts+json"


class _Slider(w.FloatSlider):
    # The kernel's echo of each value would stand in the queue ahead of the new picture.
    value = traitlets.CFloat().tag(sync=True, echo_update=False)


def slider(label: str, value: float, low: float, high: float, step: float, digits: int = 0) -> w.FloatSlider:
    return _Slider(value, min=low, max=high, step=step, description=label, readout_format=f".{digits}f")


def log_slider(label: str, value: float, low: float, high: float) -> w.FloatLogSlider:
    # With a step, the browser would snap a preset's value to the nearest one.
    return w.FloatLogSlider(
        value, min=math.log10(low), max=math.log10(high), step=None, description=label, readout_format=".3g"
    )


def choice(label: str, options: Iterable[str], value: str) -> w.Dropdown:
    return w.Dropdown(options=list(options), value=value, description=label)


def number_box(label: str) -> w.BoundedFloatText:
    return w.BoundedFloatText(0, min=0, max=1e6, step=None, description=label)


def switch(label: str, value: bool = False) -> w.Checkbox:
    return w.Checkbox(value, description=label, indent=False)


def button(label: str, action: Callable[[], None]) -> w.Button:
    widget = w.Button(description=label)
    widget.on_click(lambda _: action())
    return widget


def grid(widgets: Iterable[w.Widget]) -> w.Box:
    """Controls in as many columns as fit."""
    return w.Box(list(widgets)).add_class("physlab-controls")


def tiles(readouts: Mapping[str, str]) -> str:
    """Readouts as HTML. Labels and values stay text."""
    items = (f"<div><dt>{html.escape(k)}</dt><dd>{html.escape(v)}</dd></div>" for k, v in readouts.items())
    return f'<dl class="physlab-readouts">{"".join(items)}</dl>'


class _Dressing(anywidget.AnyWidget):
    """Brings the style sheet, and the names for screen readers that ipywidgets leaves off its sliders."""

    _esm = static("dressing.js")
    _css = static("physlab.css")
    summary = traitlets.Unicode().tag(sync=True)


class ControlledView(w.VBox):
    """Named controls that redraw a view, once for each change however many other controls follow it."""

    def __init__(self, controls: dict[str, w.Widget], summary: str) -> None:
        super().__init__()
        self.add_class("physlab")
        self.controls = controls
        self.readouts: dict[str, str] = {}
        self._summary = summary
        self._hidden: set[str] = set()
        self._opened = False
        self._changes_under_way = 0
        for name, control in controls.items():
            control.observe(lambda _, name=name: self._changed(name), "value")

    def reset(self) -> None:
        """Put everything back as it was when the view was made."""
        with self._one_redraw():
            for name, value in self._defaults.items():
                self.controls[name].value = value
            self._start_again()

    def _open(self, children: list[w.Widget], settings: Mapping[str, Any]) -> None:
        """Finish construction: lay out the view, apply the caller's settings and draw."""
        self.children = [*children, _Dressing(summary=self._summary)]
        self._opened = True
        with self._one_redraw():
            for name, value in settings.items():
                self._set(name, value)
                self._follow(name)
            self._defaults = {name: control.value for name, control in self.controls.items()}
            self._start_again()

    def _control_rows(self, buttons: Iterable[w.Widget], more: Iterable[str] = ()) -> list[w.Widget]:
        """The controls named in `more` start folded away."""
        first = [control for name, control in self.controls.items() if name not in more]
        rows = [grid([*first, w.HBox(list(buttons))] if buttons else first)]
        if more:
            rows.append(w.Accordion([grid(self.controls[name] for name in more)], titles=["More controls"]))
        return rows

    def _shown(self, readouts: Mapping[str, str]) -> dict[str, str]:
        return dict(readouts)

    def _set(self, name: str, value: Any) -> None:
        if name not in self.controls:
            raise TypeError(
                f"{type(self).__name__} has no control {name!r}; it has {', '.join(self.controls)}"
            )
        control = self.controls[name]
        if isinstance(control, w.FloatLogSlider):
            value = check.number(name, value, round(10**control.min, 9), round(10**control.max, 9))
        elif isinstance(control, w.FloatSlider | w.BoundedFloatText):
            value = check.number(name, value, control.min, control.max)
        elif isinstance(control, w.Checkbox):
            check.instance(name, value, bool)
        elif value not in control.options:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, control.options))}, got {value!r}")
        control.value = value

    def _values(self, *names: str) -> list[Any]:
        """The controls' values, with those of log sliders rounded to the digits that they show."""
        controls = (self.controls[name] for name in names)
        return [float(f"{c.value:.3g}") if isinstance(c, w.FloatLogSlider) else c.value for c in controls]

    def _changed(self, name: str) -> None:
        if self._opened and not self._changes_under_way:
            with self._one_redraw():
                self._follow(name)

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        """Change any number of controls, and draw once when the outermost such block ends."""
        self._changes_under_way += 1
        try:
            yield
        finally:
            self._changes_under_way -= 1
        if not self._changes_under_way:
            self._redraw()

    def _follow(self, name: str) -> None:
        """Bring other controls and the model into line with the control that changed."""

    def _start_again(self) -> None:
        self._restart()

    def _restart(self) -> None:
        """Forget whatever the view has gathered."""

    def _redraw(self) -> None:
        raise NotImplementedError

    def _still(self) -> tuple[bytes, dict[str, str]]:
        """A picture, and the readouts that go with it."""
        raise NotImplementedError

    def _description(self) -> str:
        return self._summary

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        # The picture is what a saved notebook shows before anything has run. The export adds the readouts.
        picture, readouts = self._still()
        return {
            **super()._repr_mimebundle_(**kwargs),
            "image/png": picture,
            READOUTS_TYPE: [list(pair) for pair in self._shown(readouts).items()],
            "text/plain": self._description(),
        }
