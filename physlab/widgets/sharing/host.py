"""What a page's worker runs in place of a kernel. Once it is imported, every View is a plain one."""

import json
import sys
import types
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..view.plain import Message, PlainView


def start(task: str, post: Callable[[str, list[bytes]], None]) -> Callable[..., None] | str:
    """Returns what answers the page's requests, or why there is no view. link.js makes the task."""
    _stand_in_for_jupyter()
    given = json.loads(task)
    try:
        view = _lab(**given) if "lab" in given else _game(**given)
    except (ValueError, TypeError, ImportError) as error:
        return str(error)

    def tell(frame: Message, buffers: Sequence[bytes] = ()) -> None:
        post(json.dumps(frame), list(buffers))

    view.tell = tell
    return lambda request, *buffers: view.answer(json.loads(request), [each.to_py() for each in buffers])


def _lab(lab: str, pairs: Sequence[Sequence[str]], unpacked: Mapping[str, Any]) -> PlainView:
    from ..catalogue import opener
    from .links import hideable, opened, pairs_of, readouts_if_other

    view = opened(opener(lab), pairs, unpacked)
    view.lab.is_game = False  # it has Copy link instead

    def link(request: Message) -> Message:
        hidden = view.runner.screen.hidden
        choices = [(name, label, name in hidden) for name, label in hideable(view).items()]
        pairs = pairs_of(view, opener(lab), request["hide"])
        return {"pairs": pairs, "choices": choices, "otherwise": readouts_if_other(view, opener(lab))}

    view.services["link"] = link
    return view


def _game(**given: Any) -> PlainView:
    from .running import Game, view_of

    def share(request: Message) -> Message:
        from .giving import as_now_set, served

        return served(request, as_now_set(view, game))

    view = view_of(game := Game(**given), "this game")
    view.lab.is_game = True
    view.services |= dict.fromkeys(["share", "file"], share)
    return view


def _stand_in_for_jupyter() -> None:
    """For a game that uses `view.controls` or an exercise's module. Those need next to nothing of IPython."""

    def nothing(*_: Any, **__: Any) -> None:
        pass

    contents: dict[str, Any] = dict.fromkeys(
        ["get_ipython", "display", "clear_output", "DisplayHandle"], nothing
    )
    contents |= {"InteractiveShell": None}
    for name in "IPython", "IPython.core.getipython", "IPython.display", "IPython.core.interactiveshell":
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(contents)
    sys.modules["physlab.widgets.sharing.button"] = button = types.ModuleType("button")
    vars(button).update(share=nothing)
