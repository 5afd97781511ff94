"""A lab's controls as ipywidgets, for a program to set, observe and link. The page draws none of these."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w
import traitlets

from .controls import Choice, Control, Slider, nearest

_SHARED = {"description": "label", "disabled": "disabled"}  # a model's traits, and a control's names for them
_ENDS = {"max": "high", "min": "low", "step": "step"}


class _Slider(w.FloatSlider):
    """It refuses or rounds a value before any observer hears of it."""

    whole = traitlets.Bool()

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> float:
        return nearest(self.description, proposal["value"], self.min, self.max, self.whole)


class Models:
    """`take` hears of each value that a program sets, and `redraw` of its other changes."""

    def __init__(
        self,
        controls: Mapping[str, Control[Any]],
        take: Callable[[str, Any], None],
        redraw: Callable[[], None],
    ) -> None:
        self._controls, self._take, self._redraw = controls, take, redraw
        self._reshaping = False
        self.by_name = {name: _model(control) for name, control in controls.items()}
        self.follow_the_lab()
        for name, model in self.by_name.items():
            model.observe(lambda _, name=name: self._hear(name), ["value", *_traits(controls[name])])

    def follow_the_lab(self) -> None:
        for name, model in self.by_name.items():
            control, self._reshaping = self._controls[name], True  # new ends or options move a model's value
            try:
                for trait, attribute in _traits(control).items():
                    if getattr(model, trait) != getattr(control, attribute):
                        setattr(model, trait, getattr(control, attribute))
            finally:
                self._reshaping = False
            model.value = control.value

    def _hear(self, name: str) -> None:
        if self._reshaping:
            return
        model, control = self.by_name[name], self._controls[name]
        shape = {attribute: getattr(model, trait) for trait, attribute in _traits(control).items()}
        is_reshaped = any(getattr(control, attribute) != value for attribute, value in shape.items())
        vars(control).update(shape)
        if model.value != control.value:
            self._take(name, model.value)
        elif is_reshaped:
            self._redraw()


def _model(control: Control[Any]) -> w.Widget:
    if isinstance(control, Choice):
        return w.Dropdown(options=control.options)
    if isinstance(control, Slider) and control.log:
        ends = {"min": math.log10(control.low), "max": math.log10(control.high)}
        return w.FloatLogSlider(**ends, step=control.step, readout_format=".3g")
    if isinstance(control, Slider):
        return _Slider(
            min=control.low, max=control.high, whole=control.whole, readout_format=f".{control.digits}f"
        )
    return w.Checkbox()


def _traits(control: Control[Any]) -> dict[str, str]:
    if isinstance(control, Choice):
        return _SHARED | {"options": "options"}
    return _SHARED | (_ENDS if isinstance(control, Slider) and not control.log else {})
