"""A game's file as one web page."""

import sys
import tokenize
from pathlib import Path

from ..files import write_new
from ..widgets.sharing.cells import code_of_game, up_to_the_last_view
from ..widgets.sharing.giving import tried
from ..widgets.sharing.python import PYODIDE, distribution_address
from ..widgets.sharing.running import Game
from .course import UserError, as_text, read_lesson


def share(game: Path, page: Path, pyodide: str | None) -> None:
    taken = UserError(f"{page} exists already, and nothing is overwritten: choose another name")
    if page.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"PAGE.html must end in .html, or no browser will open it; got {page}")
    if page.exists():
        raise taken
    try:
        where = distribution_address(pyodide or PYODIDE)
        made = tried(Game(_code(game)), as_text(game.name))
    except ValueError as error:
        raise UserError(str(error)) from None
    if not write_new(page, made.file(where).encode(errors="replace")):
        raise taken
    if made.error:
        print(f"physlab: warning: the page will show this error. {made.error}", file=sys.stderr)
    print(f"{made.title} is in {page}. Open it in a browser, mail it, or put it on any web host.")


def _code(game: Path) -> str:
    if game.suffix.lower() == ".ipynb":
        cells = up_to_the_last_view(
            [cell.source for cell in read_lesson(game).cells if cell.cell_type == "code"]
        )
        return code_of_game(cells) if cells else ""
    if game.suffix.lower() != ".py":
        raise UserError(f"GAME must be a .py file or a notebook, got {game}")
    try:
        with tokenize.open(game) as file:
            return file.read()
    except (SyntaxError, UnicodeDecodeError):
        raise UserError(f"{game} is not text that Python can read: save it as UTF-8") from None
