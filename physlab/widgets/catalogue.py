"""A lab by the name that users call, which gives a View."""

import functools
import importlib
import inspect
from collections.abc import Callable
from typing import Any

from .lab_list import LISTED
from .view.controls import Control
from .view.view import View


@functools.cache
def opener(name: str) -> Callable[..., View]:
    kind = getattr(importlib.import_module(f".labs.{LISTED[name].module}", __package__), name)
    own = inspect.signature(kind).parameters

    def open_lab(*given: Any, **settings: Any) -> View:
        lab = kind(*given, **{name: settings.pop(name) for name in own if name in settings})
        return View(lab, **settings)

    open_lab.__name__ = open_lab.__qualname__ = kind.__name__
    controls = [name for name, each in vars(kind).items() if isinstance(each, Control)]
    some = f", such as {', '.join(controls)}" if controls else ""
    open_lab.__doc__ = (
        f"{kind.__doc__}\n\nKeywords set its controls{some}. `hide` takes things off the screen."
    )
    return open_lab
