"""`View`: a widget, except on a page of its own, which starts sooner without Jupyter's libraries."""

import sys
from typing import TYPE_CHECKING

if "physlab.widgets.sharing.host" in sys.modules and not TYPE_CHECKING:
    from .plain import PlainView as View
else:
    from .widget import View

__all__ = ["View"]
