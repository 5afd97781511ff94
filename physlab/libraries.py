"""Libraries that only some features need. Each loads when first used, so that the rest runs on NumPy alone."""

import importlib
import importlib.util
import sys
from typing import Any

from .student_code import off_the_clock

IN_BROWSER = sys.platform == "emscripten"
_TITLES = {"scipy": "SciPy", "sympy": "SymPy"}


def load(module: str, feature: str) -> Any:
    """The module, such as "scipy.optimize", or an ImportError that says what needs it."""
    package = module.partition(".")[0]
    title = _TITLES.get(package, package)
    with off_the_clock():
        if IN_BROWSER and not importlib.util.find_spec(package) and (trouble := _fetch(package)):
            raise ImportError(f"{feature} needs {title}, and {trouble}", name=package)
        try:
            return importlib.import_module(module)
        except ImportError as error:
            advice = f"Run %pip install {title.lower()} in a cell, and restart the kernel"
            raise ImportError(f"{feature} needs {title} ({error}). {advice}", name=package) from error


def _fetch(package: str) -> str:
    """Install it, or say why not. widgets/static/python.js does the work."""
    trouble = importlib.import_module("physlab_browser").fetch_library(package)
    importlib.invalidate_caches()
    return trouble
