"""The lessons' interactive views. Each takes its controls' starting values as keywords.

Each name loads when it is first used, so that a page imports only what its first frame needs.
"""

import importlib
from typing import Any

from .lab_list import LISTED

_MODULES = {
    **dict.fromkeys(["Button", "Choice", "Readout", "Slider", "Switch"], ".view.controls"),
    **dict.fromkeys(["show_folded", "show_source", "show_table"], ".text"),
    **dict.fromkeys(["time_aiming", "time_broad_phase", "time_gpu", "time_projectiles"], ".timing"),
    "Lab": ".view.lab",
    "View": ".view.view",
    "play": ".playing",
    "share": ".sharing.button",
    "show_picture": ".pictures",
}
__all__ = sorted([*LISTED, *_MODULES])  # noqa: PLE0605


def __getattr__(name: str) -> Any:
    if name in LISTED:
        return importlib.import_module(".catalogue", __name__).opener(name)
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
