"""Labelled controls, and the box that holds them in a view."""

import math
import reprlib
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as w
import numpy as np
import traitlets
from IPython.display import display

from ... import checks as check
from .saved import WIDGET_TYPE, SavedPicture, Still
from .script import Script

_PARTS = ("path", "graphs", "table")  # what `hide` may name, besides controls and readouts
_EXTRA = "physlab-extra"  # which is out of sight until "More controls" is pressed
# JupyterLab 4.4 has the page's messages answered in another thread than the cells, and both use the views.
ONE_AT_A_TIME = threading.RLock()


class _Slider(w.FloatSlider):
    # The kernel's echo of each value would stand in the queue ahead of the new picture.
    value = traitlets.CFloat().tag(sync=True, echo_update=False)
    # Told the step, the browser would snap every value to it, typed ones too. dressing.js steps the handle instead.
    step = traitlets.CFloat().tag(sync=True, to_json=lambda *_: 0)  # JupyterLite would drop a None
    digits = traitlets.Int()
    whole = traitlets.Bool()

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> float:
        value = min(max(float(f"{proposal['value']:.12g}"), self.min), self.max)
        return float(round(value)) if self.whole else value

    @traitlets.observe("value")
    def _show_every_digit(self, _: Any) -> None:
        self.readout_format = f".{max(self.digits, decimals(self.value))}f"


def decimals(value: float) -> int:
    """How many it takes to write the value to five significant digits."""
    return min(len(np.format_float_positional(value, 5, fractional=False).partition(".")[2]), 9)


def slider(
    label: str, value: float, low: float, high: float, step: float, digits: int = 0, *, whole: bool = False
) -> w.FloatSlider:
    """Dragging moves it by steps. Any value between its ends may be typed, unless it takes `whole` numbers."""
    control = _Slider(value, min=low, max=high, step=step, description=label, whole=whole)
    control.digits = digits
    control.readout_format = f".{max(digits, decimals(control.value))}f"
    return control


def slide(control: w.FloatSlider, value: float) -> None:
    """Move a slider as a hand would, to the nearest step."""
    control.value = round(control.min + control.step * round((value - control.min) / control.step), 9)


def log_slider(label: str, value: float, low: float, high: float) -> w.FloatLogSlider:
    # With a step, the browser would snap a preset's value to the nearest one.
    return w.FloatLogSlider(
        value, min=math.log10(low), max=math.log10(high), step=0, description=label, readout_format=".3g"
    )


def choice(label: str, options: Iterable[str], value: str) -> w.Dropdown:
    return w.Dropdown(options=list(options), value=value, description=label)


def number_box(label: str, value: float = 0) -> w.FloatSlider:
    """A slider with no track, so that every number is typed in the same way."""
    return slider(label, value, 0, 1e6, 0.001).add_class("physlab-number")


def switch(label: str, value: bool = False) -> w.Checkbox:
    return w.Checkbox(value, description=label, indent=False)


def button(label: str, action: Callable[[], None]) -> w.Button:
    widget = w.Button(description=label)
    widget.on_click(lambda _: action())
    return widget


class ControlledView(w.VBox):
    """Named controls that redraw a view, once for each change however many other controls follow it."""

    _has_fixed_readouts = True
    _first: tuple[str, ...] = ()  # the controls, buttons and readouts that it opens with, if not all of them
    _later_readouts: tuple[str, ...] = ()  # which it may not have when it opens

    def __init__(self, controls: dict[str, w.Widget], summary: str) -> None:
        super().__init__()
        self.add_class("physlab")
        self.controls = controls
        self.readouts: dict[str, str] = {}
        self._summary = summary
        self._hidden: set[str] = set()
        self._opened = False
        self._changes_under_way = 0
        self._saved = SavedPicture(self._as_left, lambda outputs: self._dressing.tell({"saved": outputs}))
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
        sliders = {
            control.description: [control.min, control.step] if isinstance(control, _Slider) else False
            for control in self.controls.values()
            if isinstance(control, _Slider | w.FloatLogSlider)
        }
        # It also brings the style sheet, leaves JupyterLab its shortcuts, and asks whether the kernel answers.
        files = "sliders.js", "shortcuts.js", "saving.js", "dressing.js", "physlab.css"
        self._dressing: Script = Script(files, self._hear, sliders=sliders, view=self.model_id)
        self.children = [*children, self._dressing]
        self._opened = True
        settings = dict(settings)
        self._hide(settings.pop("hide", ()))
        with self._one_redraw():
            for name, value in settings.items():
                self._set(name, value)
                self._follow(name)
            self._defaults = {name: control.value for name, control in self.controls.items()}
            self._start_again()
        known = dict.fromkeys([*self.controls, *self.readouts, *self._later_readouts, *_PARTS])
        if self._has_fixed_readouts and (unknown := self._hidden - known.keys()):
            raise ValueError(f"hide must list some of {', '.join(map(repr, known))}; got {min(unknown)!r}")

    def _hide(self, names: Any) -> None:
        names = [names] if isinstance(names, str) else names
        if not isinstance(names, Collection) or not all(isinstance(name, str) for name in names):
            raise TypeError(f"hide must be a list of names, got {reprlib.repr(names)}")
        self._hidden = set(names)
        for name in self._hidden & self.controls.keys():
            self.controls[name].layout.display = "none"

    def _hear(self, message: Mapping[str, Any], _buffers: Any) -> None:
        self._dressing.tell({})
        if message.get("arrived"):
            self._saved.bring_the_page_up_to_date()

    def _is_first(self, name: str) -> bool:
        return not self._first or name in self._first

    def _control_grid(self, buttons: Iterable[w.Widget], given: Collection[str]) -> w.Box:
        """In as many columns as fit. A control that the caller has set is among the first."""
        first = [control for name, control in self.controls.items() if self._is_first(name) or name in given]
        rest = [control for control in self.controls.values() if control not in first]
        rest += [w.HBox(list(buttons))] if buttons else []
        for extra in rest if self._first else ():
            extra.add_class(_EXTRA)
        return w.Box([*first, *rest]).add_class("physlab-controls")

    def _unfold(self, *controls: w.Widget) -> None:
        for control in controls:
            control.remove_class(_EXTRA)

    def _shown(self, readouts: Mapping[str, str]) -> dict[str, str]:
        return {label: text for label, text in readouts.items() if label not in self._hidden}

    def _set(self, name: str, value: Any) -> None:
        if name not in self.controls:
            raise TypeError(
                f"{type(self).__name__} has no control {name!r}; it has {', '.join(self.controls)}"
            )
        control = self.controls[name]
        if isinstance(control, w.FloatLogSlider):
            value = check.number(name, value, round(10**control.min, 9), round(10**control.max, 9))
        elif isinstance(control, w.FloatSlider):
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
        with ONE_AT_A_TIME:
            if self._opened and not self._changes_under_way:
                with self._one_redraw():
                    self._follow(name)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Change controls with nothing following them."""
        self._changes_under_way += 1
        try:
            yield
        finally:
            self._changes_under_way -= 1

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        """Change any number of controls, and draw once when the outermost such block ends."""
        with ONE_AT_A_TIME:
            with self._quietly():
                yield
            if not self._changes_under_way:
                self._redraw()
                self._keep_picture()

    def _keep_picture(self) -> None:
        self._saved.update_soon()

    def _follow(self, name: str) -> None:
        """Bring other controls and the model into line with the control that changed."""

    def _start_again(self) -> None:
        self._restart()

    def _restart(self) -> None:
        """Forget whatever the view has gathered."""

    def _redraw(self) -> None:
        raise NotImplementedError

    def _as_left(self) -> Still:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), **self._as_left().outputs()[0]}

    def _ipython_display_(self) -> None:
        display({WIDGET_TYPE: super()._repr_mimebundle_()[WIDGET_TYPE]}, raw=True)
        self._saved.display()
