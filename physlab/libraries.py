"""Libraries that only some features need. Each loads when first used, so that the rest runs on NumPy alone."""

import importlib
from typing import Any

_TITLES = {"scipy": "SciPy"}


def load(module: str, feature: str) -> Any:
    """The module, such as "scipy.optimize", or an ImportError that says what needs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise ImportError(
            f"{feature} needs {_TITLES.get(package, package)} ({error}). "
            f"Run %pip install {package} in a cell, and restart the kernel",
            name=package,
        ) from error
