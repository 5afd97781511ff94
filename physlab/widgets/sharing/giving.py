"""A game as a link or a file, once it has been tried."""

import importlib
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from ...libraries import IN_BROWSER
from ..view.plain import Message, PlainView
from .cells import Live, code_of_game
from .links import VERSION, packed
from .page import file_name, one_file, poster_of
from .python import PYODIDE
from .running import Game, trial, view_of

MOST_CHARACTERS = 1_000_000  # of code
LONGEST_LINK = 32_000  # characters


class Shared(NamedTuple):
    title: str
    hint: str
    code: str
    link: str  # what follows the #
    poster: dict[str, Any]
    error: str  # that the game has met in its first frame

    @property
    def file_name(self) -> str:
        return file_name(self.title)

    def file(self, where: str, site: str = "") -> str:
        return one_file(self.title, self.link, self.poster, where, site)


def tried(game: Game, name: str) -> Shared:
    """It runs the code, to find its view."""
    if len(game.code) > MOST_CHARACTERS:
        raise ValueError(f"{name} is longer than the limit of {MOST_CHARACTERS:,} characters")
    with trial():
        view = view_of(game, name)
        if view.lab.upload:
            raise ValueError(
                f"{name} ends with a lab that measures from files, which needs Jupyter. Try physlab site"
            )
        link = urlencode({"game": view.lab.title, "code": packed(game._asdict()), "v": VERSION})
        error = view.runner.message() if view.runner.error else ""
        return Shared(view.lab.title, view.lab.hint, game.code, link, poster_of(view.runner.posed()), error)


def as_now_set(view: PlainView, game: Game) -> Shared:
    """`game` is the code of this view."""
    controls = view.lab.all_controls
    moved = {name: control.value for name, control in controls.items() if control.value != control.start}
    shared = tried(game._replace(settings={**game.settings, **moved}), "your game")
    if shared.error:
        raise ValueError(f"mend {shared.title} before you share it. {shared.error}")
    if shared.title != view.lab.title:
        raise ValueError(
            f"{view.lab.title} was not made by a cell itself. Start it with play in a cell of its own"
        )
    return shared


def from_cells(view: PlainView, runs: Sequence[str], live: Live, skip: int) -> Shared:
    if not any(cell.strip() for cell in runs):
        raise ValueError("this kernel keeps no history of its cells. Run: physlab share GAME PAGE.html")
    return as_now_set(view, Game(code_of_game(runs, live), skip=skip))


def home() -> tuple[str, str]:
    """The address of the Pyodide that this Python came from, and that of its site, if it has one."""
    if not IN_BROWSER:
        return PYODIDE, ""
    python = importlib.import_module("physlab_browser").python
    return python.where, python.site


def served(request: Message, shared: Shared) -> Message:
    """The answer to the Share button, or to its Download."""
    if request["action"] == "file":
        return {"name": shared.file_name, "text": shared.file(*home())}
    is_short = len(shared.link) <= LONGEST_LINK
    return {
        "title": shared.title,
        "name": shared.file_name,
        "code": shared.code,
        "link": shared.link * is_short,
        "site": home()[1],
    }
