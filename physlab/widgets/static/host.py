"""What a shared page's worker runs in place of a kernel.

ipywidgets is real. IPython and anywidget would double the wait, and a view needs next to nothing of them.
"""

import json
import sys
import types
from collections.abc import Callable, Sequence
from typing import Any

post = globals()["post"]  # from the worker


def nothing(*_: Any, **__: Any) -> None:
    pass


def stand_in(name: str, **contents: Any) -> None:
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(contents)


def tell(frame: Any, buffers: Sequence[bytes] = ()) -> None:
    post(json.dumps(frame), list(buffers))


def start(code: str, name: str) -> Callable[[str], None] | str:
    """Returns what answers the page's requests, or why there is no view."""
    stand_in("IPython", get_ipython=nothing)
    stand_in("IPython.core.getipython", get_ipython=nothing)
    stand_in("IPython.display", display=nothing, clear_output=nothing, DisplayHandle=nothing)
    stand_in("IPython.core.interactiveshell", InteractiveShell=None)

    import ipywidgets

    stand_in("anywidget", AnyWidget=ipywidgets.DOMWidget)
    from physlab.widgets.sharing.running import last_view

    try:
        view = last_view(code, name)
    except ValueError as error:
        return str(error)
    view.tell = tell  # type: ignore[method-assign, assignment]
    return lambda request: view.answer(json.loads(request))
