"""What a shared page's worker runs in place of a kernel.

ipywidgets is real. IPython and anywidget would double the wait, and a view needs next to nothing of them.
"""

import json
import sys
import types
from typing import Any

import comm

post = globals()["post"]  # from the worker


class Line(comm.BaseComm):
    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        post(json.dumps({"id": self.comm_id, **(data or {})}), list(buffers or ()))


def nothing(*_: Any, **__: Any) -> None:
    pass


def stand_in(name: str, **contents: Any) -> None:
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(contents)


def hear(text: str) -> None:
    message = json.loads(text)
    comm.get_comm_manager().comms[message["id"]].handle_msg({"content": {"data": message}, "buffers": []})


def start(code: str, name: str) -> str:
    comm.create_comm = Line
    stand_in("IPython", get_ipython=nothing)
    stand_in("IPython.core.getipython", get_ipython=nothing)
    stand_in("IPython.display", display=nothing, clear_output=nothing, DisplayHandle=nothing)
    stand_in("IPython.core.interactiveshell", InteractiveShell=None)

    import ipywidgets
    from traitlets import Unicode

    class AnyWidget(ipywidgets.DOMWidget):
        _model_name = Unicode("AnyModel").tag(sync=True)
        _esm = Unicode().tag(sync=True)
        _css = Unicode().tag(sync=True)

    stand_in("anywidget", AnyWidget=AnyWidget)
    from physlab.widgets.sharing.running import last_view

    try:
        return json.dumps({"view": last_view(code, name).model_id})
    except ValueError as error:
        return json.dumps({"error": str(error)})
