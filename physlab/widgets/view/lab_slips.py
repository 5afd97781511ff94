"""Slips in writing a lab, each of which would otherwise be silent or be blamed on something else."""

import inspect

from .controls import PLAY, STEP, Button, Control, Readout
from .lab import Lab


def refuse_slips(lab: Lab) -> None:
    if not isinstance(lab, Lab):
        kind = "a class" if isinstance(lab, type) else repr(lab)
        raise TypeError(f"View takes a lab of your own, made with brackets as in View(MyLab()); got {kind}")
    for name, theirs in vars(type(lab)).items():
        _refuse_a_clash(name, theirs)
    if not all(isinstance(readout, Readout) for readout in lab.readouts or ()):
        raise TypeError('readouts must be a list such as [Readout("Time"), Readout("Speed")]')
    for button in lab.buttons:
        _refuse_a_dead_button(lab, button)


def _refuse_a_clash(name: str, theirs: object) -> None:
    ours = inspect.getattr_static(Lab, name, None)
    if isinstance(theirs, Button):
        raise TypeError(f"a button goes in the list, as in buttons = [*Lab.buttons, {name}]")
    if isinstance(theirs, Control) and hasattr(Lab, name):
        raise TypeError(f"every lab has its own {name!r}, so choose another name for that control")
    if inspect.isfunction(ours) and inspect.isfunction(theirs) and not name.startswith("_"):
        wanted = list(inspect.signature(ours).parameters)
        try:
            inspect.signature(theirs).bind(*wanted)
        except TypeError:
            raise TypeError(
                f"a lab's {name} is called as {name}({', '.join(wanted)}). Give it those arguments or, "
                "if yours is for something else, another name"
            ) from None


def _refuse_a_dead_button(lab: Lab, button: Button) -> None:
    label, action, key, *_ = button
    is_ours = action in (PLAY.action, STEP.action) or button.restarts
    if not (isinstance(action, str) and (is_ours or any(hasattr(part, action) for part in lab.whole))):
        raise TypeError(
            f"the button {label!r} needs the name of a method of the lab, in quotes; got {action!r}"
        )
    if key and (key != key.lower() or len(key) > 1 or [other.key for other in lab.buttons].count(key) > 1):
        keys = ", ".join(f"{other.key} ({other.label})" for other in lab.buttons if other.key)
        raise ValueError(f"each button's key must be one small letter of its own; they are {keys}")
